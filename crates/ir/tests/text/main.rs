//! Tests of MLIR text, with a small dialect of their own.

mod demo;
mod diagnostics;
mod formats;
mod grammar;
mod random;

use shirr_ir::{Module, ParseOptions, PrintOptions, Registry, Source};

/// A verified module, or its rendered diagnostic.
fn read(text: impl AsRef<[u8]>) -> Result<Module, String> {
    let source = Source::new("in.mlir", text.as_ref().to_vec());
    let options = ParseOptions { allow_unregistered: true };
    shirr_ir::parse(&Registry::new(&[&demo::DIALECT]), source.clone(), &options)
        .and_then(|module| shirr_ir::verify(&module).map(|()| module))
        .map_err(|diagnostic| diagnostic.render(&source))
}

fn write(module: &Module, options: PrintOptions) -> String {
    let mut text = Vec::new();
    shirr_ir::print(module, &options, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[track_caller]
fn reprint_with(text: &str, options: PrintOptions) -> String {
    write(&read(text).unwrap_or_else(|error| panic!("{error}")), options)
}

#[track_caller]
fn reprint(text: &str) -> String {
    reprint_with(text, PrintOptions::default())
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, message: &str) {
    let Err(error) = read(&text) else {
        panic!("accepted: {}", String::from_utf8_lossy(text.as_ref()));
    };
    assert!(error.contains(message), "expected `{message}` in: {error}");
}
