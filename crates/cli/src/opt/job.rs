//! What one command line does to a file.

use std::io::{self, Write};
use std::path::Path;

use shirr::interpret::CompareOptions;
use shirr::ir::{self, Diagnostic, Module, PrintOptions, Registry, Source};
use shirr::rewrite::report::Report;
use shirr::{InputError, Pipeline};

use super::Tool;
use super::flags::{self, Flags};
use super::phases::Phases;
use crate::{Failure, files, run, terminal};

/// Inputs of this size may take a second or more.
const LONG_INPUT_BYTES: usize = 16 << 20;

const NOTHING_TO_REPORT: &str = "warning: no block was optimised; --report and --dump-egraph \
    describe --optimize, --propagate-layouts and --fuse";

/// A parsed command line, ready to compile programs.
pub struct Job {
    tool: Tool,
    registry: Registry,
    flags: Flags,
    pipeline: Pipeline,
    phases: Phases,
}

impl Job {
    pub(super) fn new(mut tool: Tool, flags: Flags, pipeline: Pipeline) -> Self {
        let registry = Registry::new(&tool.dialects);
        if let Some(target) = &flags.target {
            tool.optimizer.set_target(target.clone());
        }
        if flags.report.is_some() || flags.dump_egraph.is_some() {
            let wants_egraphs = flags.dump_egraph.is_some();
            tool.optimizer.report = Some(Report { wants_egraphs, ..Report::default() });
        }
        Self { tool, registry, flags, pipeline, phases: Phases::default() }
    }

    /// Reads the input file and writes the output file.
    pub fn run(mut self) -> Result<(), Failure> {
        if let Some(shell) = self.flags.completions {
            return terminal::print_completions(shell, flags::command(&self.tool));
        }
        if self.flags.mlir_disable_threading {
            // A program that embeds the command may have sized the pool already.
            _ = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
        }
        let input = files::read(&self.flags.input)?;
        self.phases.is_long = input.text.len() >= LONG_INPUT_BYTES;
        files::write(&self.flags.output.clone(), |out| {
            self.compile(input.clone(), out, &mut io::stderr())?;
            self.write_report(&input)
        })?;
        if self.flags.mlir_timing {
            _ = write!(io::stderr(), "{}", self.phases);
        }
        Ok(())
    }

    fn write_report(&self, input: &Source) -> Result<(), Failure> {
        let Some(report) = &self.tool.optimizer.report else { return Ok(()) };
        if report.blocks.is_empty() {
            _ = writeln!(io::stderr(), "{NOTHING_TO_REPORT}");
        }
        let has_extension =
            |path: &Path, wanted| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(wanted));
        match &self.flags.report {
            None => {}
            Some(None) => _ = write!(io::stderr(), "{}", report.text(input)),
            Some(Some(path)) if has_extension(path, "json") => {
                files::write_all(path, report.json(input))?
            }
            Some(Some(path)) if has_extension(path, "html") => {
                files::write_all(path, report.html(input))?
            }
            Some(Some(path)) => files::write_all(path, report.text(input))?,
        }
        match &self.flags.dump_egraph {
            None => Ok(()),
            Some(path) if has_extension(path, "json") => {
                files::write_all(path, report.egraph_json())
            }
            Some(path) => files::write_all(path, report.egraph_dot()),
        }
    }

    /// Compiles each program in `input` to `out`. Faults go to `errors`, and do not stop the rest.
    pub fn compile(
        &mut self,
        input: Source,
        out: &mut dyn Write,
        errors: &mut dyn Write,
    ) -> Result<(), Failure> {
        let marker = self.flags.split_input_file.clone().filter(|marker| !marker.is_empty());
        let parts = marker.as_ref().map_or_else(|| vec![input.clone()], |m| input.split(m));
        let path = self.flags.output.clone();
        let failed = Failure::file("write", &path);
        let mut outcome = Ok(());
        for (position, part) in parts.into_iter().enumerate() {
            if let Some(marker) = marker.as_ref().filter(|_| position > 0) {
                writeln!(out, "{marker}").map_err(&failed)?;
            }
            let (module, mut faults) = match self.transform(part.clone()) {
                Ok(module) => (Some(module), Vec::new()),
                Err(failure) => (None, vec![failure]),
            };
            if self.flags.verify_diagnostics {
                faults = unmet_expectations(&part, faults.pop());
            }
            for fault in faults {
                _ = writeln!(errors, "{fault}");
                outcome = Err(Failure::Reported);
            }
            if let Some(module) = module {
                let options = self.flags.print_options();
                self.phases.time("print", || ir::print(&module, &options, out)).map_err(&failed)?;
            }
        }
        out.flush().map_err(&failed)?;
        outcome
    }

    /// Parses and verifies one program, and runs the passes on it.
    pub fn transform(&mut self, input: Source) -> Result<Module, Failure> {
        let located = |diagnostic| InputError { diagnostic, input: input.clone() };
        let mut module = self.read(input.clone())?;
        if self.flags.verify_roundtrip {
            self.check_roundtrip(&module, false).map_err(located)?;
        }
        let original = self.flags.check.then(|| module.clone());
        self.run_passes(&mut module).map_err(located)?;
        if let Some(original) = original {
            let zero_extended_loads = self.pipeline.has("iree-codegen-type-propagation");
            let options = CompareOptions { zero_extended_loads, ..CompareOptions::default() };
            run::check(&original, &module, &options)?;
        }
        Ok(module)
    }

    /// Parses and verifies one program.
    pub fn read(&mut self, input: Source) -> Result<Module, Failure> {
        let located = |diagnostic| InputError { diagnostic, input: input.clone() };
        let parse = || ir::parse(&self.registry, input.clone(), &self.flags.parse_options());
        let module = self.phases.time("parse", parse).map_err(located)?;
        self.phases.time("verify", || ir::verify(&module)).map_err(located)?;
        Ok(module)
    }

    fn run_passes(&mut self, module: &mut Module) -> ir::Result<()> {
        for (position, step) in self.pipeline.steps.iter().enumerate() {
            self.phases.time(step.pass.name, || step.run(module, &mut self.tool.optimizer))?;
            let is_shown = self.flags.mlir_print_ir_after_all;
            if is_shown || self.flags.verify_each || position + 1 == self.pipeline.steps.len() {
                self.phases.time("verify", || ir::verify(module))?;
            }
            if is_shown {
                let mut errors = io::stderr().lock();
                _ = writeln!(errors, "// -----// IR Dump After {} //----- //", step.pass.name);
                _ = ir::print(module, &self.flags.print_options(), &mut errors);
            }
        }
        Ok(())
    }

    /// Fails unless `module` reads back as itself from its custom and its generic form. Unless
    /// `is_exact`, the custom form may leave out defaults that were given, such as a step of 1.
    pub fn check_roundtrip(&mut self, module: &Module, is_exact: bool) -> ir::Result<()> {
        let text = |module: &Module, generic| {
            let mut text = Vec::new();
            let options = PrintOptions { generic, ..PrintOptions::default() };
            ir::print(module, &options, &mut text).expect("a vector takes any write");
            Source::new("printed", text)
        };
        let printed = [false, true].map(|generic| text(module, generic));
        for (form, generic) in [("custom", false), ("generic", true)] {
            let compares_generic = generic || is_exact;
            let expected = &printed[usize::from(compares_generic)].text;
            let fault = match self.read(printed[usize::from(generic)].clone()) {
                Ok(copy) if text(&copy, compares_generic).text == *expected => continue,
                Ok(_) => "it reads back as another program".into(),
                Err(failure) => failure.to_string(),
            };
            let message = format!("the {form} form does not round-trip: {fault}");
            return Err(Diagnostic::new(module.loc(module.root()), message));
        }
        Ok(())
    }
}

/// Where what happened differs from the `expected-*` comments of `input`.
fn unmet_expectations(input: &Source, fault: Option<Failure>) -> Vec<Failure> {
    let found = match fault {
        Some(Failure::Input(error)) => Some(error.diagnostic),
        Some(other) => return vec![other],
        None => None,
    };
    let locate = |diagnostic| InputError { diagnostic: Box::new(diagnostic), input: input.clone() };
    ir::check_expected(input, found.as_deref()).into_iter().map(|d| locate(d).into()).collect()
}
