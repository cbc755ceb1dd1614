//! The stock pipelines that shirr is compared with.

use std::path::PathBuf;
use std::process::Command;

use crate::{Result, workspace};

const CLEAN: &str = "canonicalize,cse";
const FOLD: &str = "tosa-layerwise-constant-fold{aggressive-reduce-constant=true}";

/// Each pipeline's passes. `@name` stands for the passes of another.
const PIPELINES: [(&str, &[&str]); 9] = [
    (
        "lower",
        &[
            "tosa-optional-decompositions,canonicalize,tosa-to-linalg-named,tosa-to-linalg",
            "tosa-to-arith{include-apply-rescale=true},tosa-to-tensor,tosa-to-scf",
            CLEAN,
        ],
    ),
    ("tidy", &[CLEAN, FOLD, "tosa-reduce-transposes", CLEAN, FOLD, "@lower"]),
    ("fusion", &["linalg-fuse-elementwise-ops", CLEAN]),
    ("fuse", &["@tidy", "@fusion"]),
    (
        "max",
        &[
            "@tidy",
            "linalg-generalize-named-ops",
            "@fusion",
            "linalg-fold-unit-extent-dims",
            CLEAN,
            "linalg-inline-scalar-operands",
            "@fusion",
        ],
    ),
    ("layout", &["test-linalg-data-layout-propagation", CLEAN, "@fusion"]),
    ("blocked", &["@tidy", "linalg-block-pack-matmul{block-factors=32,32,32}", CLEAN, "@layout"]),
    ("types", &["convert-elementwise-to-linalg,iree-codegen-type-propagation"]),
    (
        "masks",
        &["convert-elementwise-to-linalg", "@fusion", "iree-codegen-type-propagation", CLEAN],
    ),
];

fn passes(name: &str) -> String {
    let Some((_, parts)) = PIPELINES.iter().find(|pipeline| pipeline.0 == name) else {
        return name.into();
    };
    let expand = |part: &&str| part.strip_prefix('@').map_or_else(|| (*part).into(), passes);
    parts.iter().map(expand).collect::<Vec<String>>().join(",")
}

/// The peer's command for a named pipeline, a single pass, or `print` for none.
pub fn command(name: &str) -> Result<Command> {
    let passes = passes(name);
    let mut command = Command::new("mlir-opt-22");
    if passes.contains("iree-") {
        command = Command::new(iree_program("compiler/_mlir_libs/iree-opt")?);
    }
    if name != "print" {
        command.arg(format!("--pass-pipeline=builtin.module(func.func({passes}))"));
    }
    Ok(command)
}

/// A native program inside IREE's Python packages; their launchers would add Python's start-up.
pub fn iree_program(inside: &str) -> Result<PathBuf> {
    let find = ["-c", "import iree; print(list(iree.__path__)[0])"];
    Ok(PathBuf::from(workspace::output(Command::new("python3").args(find))?.trim()).join(inside))
}
