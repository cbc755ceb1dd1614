//! The programs that are measured. Generated ones are kept under `target/bench`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::shapes::{self, SHAPES};
use crate::{Result, workspace};

/// A program in a file.
pub struct Input {
    pub name: String,
    pub path: PathBuf,
}

/// Makes inputs. Each method leaves out what is filtered, or needs an absent reference folder.
pub struct Inputs {
    reference: Option<PathBuf>,
    filter: String,
    seed: u32,
    pub scratch: PathBuf,
}

impl Inputs {
    pub fn new(reference: Option<PathBuf>, filter: String, seed: u32) -> Result<Self> {
        let scratch = workspace::path("target/bench");
        fs::create_dir_all(&scratch)?;
        Ok(Self { reference, filter, seed, scratch })
    }

    /// A script among the reference tools.
    pub fn tool(&self, name: &str) -> Option<Command> {
        let mut python = Command::new("python3");
        python.arg("-B").arg(self.reference.as_ref()?.join("tools").join(name));
        Some(python)
    }

    fn kept(&self, name: String, path: PathBuf) -> Option<Input> {
        name.contains(&self.filter).then_some(Input { name, path })
    }

    fn generated(
        &self,
        name: String,
        text: impl FnOnce() -> Result<String>,
    ) -> Result<Option<Input>> {
        let path =
            self.scratch.join(format!("{}-{}.mlir", name.replace([' ', ','], "_"), self.seed));
        let input = self.kept(name, path);
        if let Some(input) = input.as_ref().filter(|input| !input.path.exists()) {
            fs::write(&input.path, text()?)?;
        }
        Ok(input)
    }

    /// The small network that the README optimises.
    pub fn tiny(&self) -> Option<Input> {
        self.kept("tiny network".into(), workspace::path("tests/models/keyword.mlir"))
    }

    /// One of [`SHAPES`], or a workload of the reference generator, of `ops` ops in all.
    pub fn synthetic(&self, kind: &str, ops: usize, functions: usize) -> Result<Option<Input>> {
        let split =
            if functions > 1 { format!(" in {functions} functions") } else { String::new() };
        let name = format!("{kind}, {ops} ops{split}");
        if let Some(shape) = SHAPES.into_iter().find(|shape| shape.0 == kind) {
            return self.generated(name, || Ok(shapes::program(shape, ops)));
        }
        let Some(mut tool) = self.tool("make_workload.py") else { return Ok(None) };
        tool.arg(kind).arg(format!("--ops={}", ops / functions));
        tool.arg(format!("--functions={functions}")).arg(format!("--seed={}", self.seed));
        self.generated(name, || workspace::output(&mut tool))
    }

    /// The models of one front end as they are printed, whose names contain `part`.
    pub fn models(&self, front_end: &str, part: &str) -> Result<Vec<Input>> {
        Ok(self
            .model_files(front_end, part)?
            .filter_map(|(name, path)| self.kept(name, path))
            .collect())
    }

    /// The PyTorch models whose names contain `part`, with seeded weights for the elided ones.
    pub fn filled_models(&self, part: &str) -> Result<Vec<Input>> {
        let fill = |(name, path)| {
            let mut tool = self.tool("fill_weights.py")?;
            self.generated(format!("{name} with weights"), || workspace::output(tool.arg(path)))
                .transpose()
        };
        self.model_files("torch", part)?.filter_map(fill).collect()
    }

    fn model_files(
        &self,
        front_end: &str,
        part: &str,
    ) -> Result<impl Iterator<Item = (String, PathBuf)>> {
        let folder =
            self.reference.as_ref().map(|folder| folder.join("corpus/models").join(front_end));
        let paths =
            folder.map(|folder| shirr_tests::files(&folder)).transpose()?.unwrap_or_default();
        let named =
            paths.into_iter().filter_map(|p| Some((p.file_stem()?.to_str()?.to_owned(), p)));
        Ok(named.filter(move |(name, _)| name.contains(part)))
    }
}
