//! Test cases: parts of `.mlir` files, with headers in their comments.

use std::io;
use std::path::{Path, PathBuf};

use shirr::ir::Source;
use shirr_cli::opt::{Job, Tool};

/// The `.mlir` files under `folder`, in the order of their names.
pub fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths: Vec<_> =
        entries.map(|entry| entry.map(|e| e.into_path())).collect::<Result<_, _>>()?;
    Ok(paths.into_iter().filter(|path| path.extension().is_some_and(|e| e == "mlir")).collect())
}

/// One program.
#[derive(Clone)]
pub struct Case {
    /// Its text, named by its file's path below the suite's folder.
    pub source: Source,
    /// Its flags, if it has no `Passes` header.
    pub default_flags: &'static [&'static str],
}

impl Case {
    /// The whole of the file at `path`, which is below `folder`.
    pub fn read(folder: &Path, path: &Path) -> io::Result<Self> {
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
        Ok(Self { source: Source::new(&name, std::fs::read(path)?), default_flags: &[] })
    }

    /// The parts between `// -----` lines.
    pub fn split(&self) -> impl Iterator<Item = Self> {
        self.source.split("// -----").into_iter().map(|source| Self { source, ..*self })
    }

    /// The file and line at which it starts, and what it says of itself.
    pub fn name(&self) -> String {
        let before = &self.source.text[..self.source.range.start];
        let line = before.split(|&byte| byte == b'\n').count();
        format!("{}:{line} {}", self.source.name, self.header("What").unwrap_or_default())
    }

    /// The values of its `// key: value` lines.
    pub fn headers(&self, key: &str) -> impl Iterator<Item = &str> {
        let lines = self.source.bytes().utf8_chunks().flat_map(|chunk| chunk.valid().lines());
        lines.filter_map(move |line| {
            let comment = line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix("// ")?;
            Some(comment.strip_prefix(key)?.strip_prefix(':')?.trim())
        })
    }

    /// The value of its first `// key: value` line.
    pub fn header(&self, key: &str) -> Option<&str> {
        self.headers(key).next()
    }

    /// The flags in its `Passes` header.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        let lines = self.header("Passes").map_or(self.default_flags.to_vec(), |line| vec![line]);
        lines.into_iter().flat_map(str::split_whitespace)
    }

    /// What `shirr-opt` does with its flags and `more`.
    pub fn job(&self, more: &[&str]) -> Result<Job, String> {
        Tool::default().job(self.flags().chain(more.iter().copied())).map_err(|e| e.to_string())
    }
}
