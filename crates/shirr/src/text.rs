//! Reading and writing MLIR with the enabled dialects and the default options.

use std::sync::LazyLock;

use shirr_ir::{Diagnostic, Module, ParseOptions, PrintOptions, Registry, Source};

/// A fault in a program, with the text that it points into. It displays as `mlir-opt`'s errors do.
#[derive(Debug, thiserror::Error)]
#[error("{}", diagnostic.render(input).trim_end())]
pub struct InputError {
    /// What is wrong, and where.
    pub diagnostic: Box<Diagnostic>,
    /// The program's text.
    pub input: Source,
}

/// The registry of [`DIALECTS`](crate::DIALECTS).
pub fn registry() -> &'static Registry {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(|| Registry::new(crate::DIALECTS));
    &REGISTRY
}

/// Parses and verifies a program.
pub fn read(input: Source) -> Result<Module, InputError> {
    read_with(registry(), input)
}

/// Parses and verifies a program in the dialects of `registry`.
pub fn read_with(registry: &Registry, input: Source) -> Result<Module, InputError> {
    shirr_ir::parse(registry, input.clone(), &ParseOptions::default())
        .and_then(|module| shirr_ir::verify(&module).map(|()| module))
        .map_err(|diagnostic| InputError { diagnostic, input })
}

/// A program's text. [`shirr_ir::print`] streams it, and takes options.
pub fn write(module: &Module) -> String {
    let mut text = Vec::new();
    shirr_ir::print(module, &PrintOptions::default(), &mut text).expect("a vector takes any write");
    // The strict conversion is the quick one, and keeps the buffer.
    String::from_utf8(text).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into())
}
