//! The checkout, and running other programs in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Result;

/// `relative`, from the top of the checkout.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(relative)
}

/// A cargo command for this workspace.
pub fn cargo(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments).current_dir(path("."));
    command
}

/// What a command prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let run = command.stderr(Stdio::inherit()).output();
    let run = run.map_err(|error| format!("cannot run {program}: {error}"))?;
    if !run.status.success() {
        return Err(format!("{command:?} failed: {}", run.status).into());
    }
    Ok(String::from_utf8(run.stdout)?)
}

/// Writes a generated file or, with `check`, fails if `cargo xtask <task>` would change it.
pub fn refresh(relative: &str, contents: &str, check: bool, task: &str) -> Result {
    if !check {
        return Ok(fs::write(path(relative), contents)?);
    }
    if fs::read_to_string(path(relative)).is_ok_and(|current| current == contents) {
        return Ok(());
    }
    Err(format!("{relative} is stale; run `cargo xtask {task}`").into())
}

/// A Markdown table.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut text = format!("| {} |\n|{}\n", header.join(" | "), "---|".repeat(header.len()));
    for row in rows {
        let cells: Vec<_> = row.iter().map(|cell| cell.replace('|', "\\|")).collect();
        text += &format!("| {} |\n", cells.join(" | "));
    }
    text
}

/// Replaces what stands between `<!-- name -->` and `<!-- /name -->` in a page.
pub fn with_section(page: &str, name: &str, contents: &str) -> Result<String> {
    let (open, close) = (format!("<!-- {name} -->\n"), format!("<!-- /{name} -->"));
    let missing = || format!("the page has no section called {name}");
    let (before, rest) = page.split_once(&open).ok_or_else(missing)?;
    let (_, after) = rest.split_once(&close).ok_or_else(missing)?;
    Ok([before, &open, contents, &close, after].concat())
}
