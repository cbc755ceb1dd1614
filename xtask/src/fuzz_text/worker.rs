//! Running inputs, in the process that may die of one.

use std::io::Write;

use shirr::Pipeline;
use shirr::ir::{self, Module, ParseOptions, PrintOptions, Source, Spelling};
use shirr::rewrite::Optimizer;
use shirr::rewrite::target::Target;

use super::samples::Samples;
use crate::Result;

/// The line for an input that was accepted.
pub const VALID: &str = "valid";

const GENERIC: PrintOptions = PrintOptions {
    generic: true,
    local_scope: false,
    debug_info: false,
    elide_larger_than: None,
    spelling: None,
};

/// Each accepted input goes through one of these, for a machine if one is named.
const PIPELINES: [(&str, Option<Target>); 7] = [
    ("optimize", None),
    ("optimize,decompose", Some(Target::X86_64_V3)),
    ("simplify", None),
    ("lower-tosa,decompose", None),
    ("legalize-types", None),
    ("propagate-layouts", None),
    ("convert-elementwise-to-linalg,linalg-generalize-named-ops,fuse", None),
];

/// Checks inputs without end, and writes a line after each. It exits on the first fault.
pub fn run(samples: &Samples, seed: u64, from: u64) -> Result {
    std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
    let mut out = std::io::stdout().lock();
    for number in from.. {
        let source = Source::new("input", samples.input(seed, number));
        ir::check_expected(&source, None);
        match read(&source) {
            Ok(module) => {
                check_round_trips(&module)?;
                check_passes(module, number)?;
                writeln!(out, "{VALID}")?;
            }
            Err(_) => writeln!(out, "refused")?,
        }
    }
    Ok(())
}

/// A verified module, or the text of its diagnostic.
pub fn read(source: &Source) -> std::result::Result<Module, String> {
    ir::parse(shirr::registry(), source.clone(), &ParseOptions { allow_unregistered: true })
        .and_then(|module| ir::verify(&module).map(|()| module))
        .map_err(|diagnostic| diagnostic.render(source))
}

fn text(module: &Module, options: &PrintOptions) -> Vec<u8> {
    let mut text = Vec::new();
    ir::print(module, options, &mut text).expect("a vector takes any write");
    text
}

/// A module in generic form.
pub fn generic(module: &Module) -> Vec<u8> {
    text(module, &GENERIC)
}

/// Checks that passes either refuse `module` or leave a valid program.
fn check_passes(mut module: Module, number: u64) -> Result {
    let (passes, target) = PIPELINES[number as usize % PIPELINES.len()].clone();
    let mut optimizer = Optimizer::default();
    target.into_iter().for_each(|target| optimizer.set_target(target));
    let steps = passes.parse::<Pipeline>()?.steps;
    if steps.iter().all(|step| step.run(&mut module, &mut optimizer).is_ok()) {
        ir::verify(&module).map_err(|fault| format!("after {passes}: {}", fault.message))?;
    }
    Ok(())
}

/// Checks that each way of printing gives text that reads back as the same program.
fn check_round_trips(module: &Module) -> Result {
    let custom = PrintOptions::default();
    // The generic form need not show an op's spelling, so programs are compared in one: the one in
    // which a named op and its `linalg.elementwise` form are the same.
    let latest = PrintOptions { spelling: Some(Spelling::Llvm24), ..custom };
    let meaning = |module: &Module| String::from_utf8_lossy(&text(module, &latest)).into_owned();
    let original = meaning(module);
    let ways = [
        ("custom form", custom),
        ("generic form", GENERIC),
        ("custom form with locations", PrintOptions { debug_info: true, ..custom }),
        ("LLVM 22's spelling", PrintOptions { spelling: Some(Spelling::Llvm22), ..custom }),
        ("LLVM 24's spelling", latest),
    ];
    for (way, options) in ways {
        let copy = read(&Source::new("output", text(module, &options))).map_err(|error| {
            let (_, message) = error.split_once("error: ").unwrap_or_default();
            format!("{way} is refused: {message}")
        })?;
        // Another spelling may take other ops, and reading simplifies affine expressions again.
        let is_fixed = |line: &&str| {
            !line.contains("affine_") && !line.contains("#map") && !line.contains("#set")
        };
        let copy = meaning(&copy);
        let mut lines = original.lines().filter(is_fixed).zip(copy.lines().filter(is_fixed));
        if let Some((before, after)) =
            lines.find(|pair| pair.0 != pair.1).filter(|_| options.spelling.is_none())
        {
            let op = before.split([' ', '"']).find(|word| word.contains('.')).unwrap_or_default();
            return Err(format!("{way} changes {op}\n{before}\n{after}").into());
        }
    }
    Ok(())
}
