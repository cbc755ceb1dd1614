//! The programs that inputs are made from.

use std::path::PathBuf;

use fastrand::Rng;
use shirr::ir::Source;
use shirr_tests::Case;

use super::{mutate, worker};
use crate::Result;

/// Longer cases slow the search and add little.
const LONGEST: usize = 8 << 10;

/// Test cases, without their comment lines.
pub struct Samples(Vec<Vec<u8>>);

impl Samples {
    pub fn read(folders: impl Iterator<Item = PathBuf>) -> Result<Self> {
        let mut texts = Vec::new();
        for folder in folders {
            for path in shirr_tests::files(&folder)? {
                for case in Case::read(&folder, &path)?.split() {
                    let lines = case.source.bytes().split_inclusive(|&byte| byte == b'\n');
                    let code = lines.filter(|line| !line.trim_ascii_start().starts_with(b"//"));
                    texts.push(code.flatten().copied().collect::<Vec<u8>>());
                }
            }
        }
        texts.retain(|text| text.len() <= LONGEST && !text.trim_ascii().is_empty());
        if texts.is_empty() { Err("there are no cases to mutate".into()) } else { Ok(Self(texts)) }
    }

    /// The input with this number.
    pub fn input(&self, seed: u64, number: u64) -> Vec<u8> {
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number);
        let mut pick = || &self.0[rng.usize(..self.0.len())];
        let (mut text, donor) = (pick().clone(), pick());
        // In generic form, a mutation gets past an op's parser and reaches its verifier.
        if rng.bool()
            && let Ok(module) = worker::read(&Source::new("sample", text.clone()))
        {
            text = worker::generic(&module);
        }
        for _ in 0..*rng.choice(&[1, 1, 1, 2, 2, 4]).expect("there are choices") {
            text = mutate::once(&mut rng, &text, donor);
        }
        text
    }
}
