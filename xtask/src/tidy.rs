//! Checks the layering of the crates, and that every module says what it is for.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{Result, workspace};

/// The folders under `crates`, lowest first. A crate depends only on its own layer and those below.
const LAYERS: [&str; 8] =
    ["scalar", "ir", "dialects", "conversions", "interpret", "rewrite", "shirr", "cli"];

/// The only dialects that use others: their ops' attributes or bodies are made of them.
const DIALECT_USES: [(&str, &[&str]); 7] = [
    ("shirr-hal", &["shirr-flow"]),
    ("shirr-index", &["shirr-arith"]),
    ("shirr-linalg", &["shirr-arith", "shirr-math"]),
    ("shirr-linalg-ext", &["shirr-linalg"]),
    ("shirr-math", &["shirr-arith"]),
    ("shirr-tensor", &["shirr-arith"]),
    ("shirr-util", &["shirr-func"]),
];

/// Libraries that belong to one layer.
const CONFINED: [(&str, &str); 5] = [
    ("egg", "rewrite"),
    ("clap", "cli"),
    ("mimalloc", "cli"),
    ("memmap2", "cli"),
    ("indicatif", "cli"),
];

pub fn run() -> Result {
    let metadata =
        workspace::output(&mut workspace::cargo(&["metadata", "--no-deps", "--format-version=1"]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut faults = Vec::new();
    for package in items(&metadata["packages"]) {
        let Some(own) = layer(&package["manifest_path"]) else { continue };
        let user = package["name"].as_str().unwrap_or_default();
        for dependency in items(&package["dependencies"]).filter(|d| d["kind"].is_null()) {
            let name = dependency["name"].as_str().unwrap_or_default();
            if !may_depend((user, own), (name, layer(&dependency["path"]))) {
                faults.push(format!("{user} may not depend on {name}"));
            }
        }
    }
    for folder in ["crates", "tests", "xtask"] {
        for entry in walkdir::WalkDir::new(workspace::path(folder)).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|e| e == "rs") && !fs::read(&path)?.starts_with(b"//!")
            {
                faults.push(format!("{} does not open with `//!`", path.display()));
            }
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn layer(path: &Value) -> Option<usize> {
    let inside = Path::new(path.as_str()?).strip_prefix(workspace::path("crates")).ok()?;
    LAYERS.iter().position(|layer| inside.starts_with(layer))
}

fn may_depend((user, own): (&str, usize), (name, layer): (&str, Option<usize>)) -> bool {
    match layer {
        None => CONFINED.iter().all(|&(library, home)| library != name || home == LAYERS[own]),
        Some(layer) if layer == own && LAYERS[own] == "dialects" => {
            DIALECT_USES.iter().any(|&(dialect, uses)| dialect == user && uses.contains(&name))
        }
        Some(layer) => layer <= own,
    }
}

#[test]
fn dependencies_point_down() {
    let tosa = ("shirr-tosa", 2);
    assert!(may_depend(tosa, ("shirr-ir", Some(1))));
    assert!(!may_depend(tosa, ("shirr-linalg", Some(2))));
    assert!(!may_depend(tosa, ("shirr-rewrite", Some(5))));
    assert!(!may_depend(tosa, ("egg", None)));
}
