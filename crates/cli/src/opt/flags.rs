//! The command line of `shirr-opt`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueEnum};
use clap_complete::Shell;
use shirr::ir::{ParseOptions, PrintOptions, Spelling};
use shirr::passes::Pass;
use shirr::rewrite::target::Target;
use shirr::{Pipeline, Step};

use super::Tool;

const PIPELINE: &str = "pass-pipeline";
const PASSES: &str = "Passes, run in the order given";

const EXAMPLES: &str = "\
Examples:
  shirr-opt -O model.mlir -o model.opt.mlir     Lower and optimise
  shirr-opt -O --target=native model.mlir       Choose layouts for this machine too
  shirr-opt -O --check --report model.mlir      Test the result, and say what changed
  shirr-opt --syntax=llvm24 model.mlir          Respell for IREE 3.14

Long flags also take one dash. Exit status: 0 done, 1 the input is at fault, 2 the usage is.";

#[derive(Clone, Copy, ValueEnum)]
enum Syntax {
    Llvm22,
    Llvm24,
}

#[derive(Args)]
pub(super) struct Flags {
    /// The MLIR to read
    #[arg(value_name = "FILE", default_value = "-")]
    pub input: PathBuf,
    /// Where to write; a file is replaced only on success
    #[arg(short, value_name = "OUT", default_value = "-")]
    pub output: PathBuf,
    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL")]
    pub completions: Option<Shell>,

    /// With -O: choose layouts and loop orders for a machine, then decompose
    #[arg(long, help_heading = "Optimising")]
    #[arg(value_parser = PossibleValuesParser::new(Target::NAMES).try_map(|name| name.parse::<Target>()))]
    pub target: Option<Target>,
    /// Interpret input and output on seeded inputs, and fail if they differ
    #[arg(long, help_heading = "Optimising")]
    pub check: bool,
    /// Say what changed and what it costs: on stderr, or in a text, .json or .html file
    #[arg(long, help_heading = "Optimising", value_name = "FILE", require_equals = true)]
    pub report: Option<Option<PathBuf>>,
    /// Write the tensor e-graph as DOT, or as egraph-serialize .json
    #[arg(long, help_heading = "Optimising", value_name = "FILE")]
    pub dump_egraph: Option<PathBuf>,

    /// Treat the parts between markers as separate programs
    #[arg(long, help_heading = "Reading", value_name = "MARKER")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "// -----")]
    pub split_input_file: Option<String>,
    /// Keep generic ops of unknown dialects
    #[arg(long, help_heading = "Reading")]
    allow_unregistered_dialect: bool,

    /// The spelling of the output; by default each op keeps its own
    #[arg(long, help_heading = "Printing")]
    syntax: Option<Syntax>,
    /// Print every op in generic form
    #[arg(long, help_heading = "Printing")]
    mlir_print_op_generic: bool,
    /// Print no aliases
    #[arg(long, help_heading = "Printing")]
    mlir_print_local_scope: bool,
    /// Print locations
    #[arg(long, help_heading = "Printing")]
    mlir_print_debuginfo: bool,
    /// Leave out constants of more than N elements
    #[arg(long, help_heading = "Printing", value_name = "N")]
    mlir_elide_elementsattrs_if_larger: Option<u64>,

    /// Match errors against the input's `expected-error` comments
    #[arg(long, help_heading = "Testing")]
    pub verify_diagnostics: bool,
    /// Check that the input prints and parses back to itself
    #[arg(long, help_heading = "Testing")]
    pub verify_roundtrip: bool,
    /// Verify after every pass, not only after the last
    #[arg(long, help_heading = "Testing")]
    pub verify_each: bool,
    /// Print the program on stderr after each pass
    #[arg(long, help_heading = "Testing")]
    pub mlir_print_ir_after_all: bool,
    /// Print the time of each phase on stderr
    #[arg(long, help_heading = "Testing")]
    pub mlir_timing: bool,
    /// Use one thread; the output is the same
    #[arg(long, help_heading = "Testing")]
    pub mlir_disable_threading: bool,
}

impl Flags {
    pub(super) fn parse_options(&self) -> ParseOptions {
        ParseOptions { allow_unregistered: self.allow_unregistered_dialect }
    }

    pub(super) fn print_options(&self) -> PrintOptions {
        PrintOptions {
            generic: self.mlir_print_op_generic,
            local_scope: self.mlir_print_local_scope,
            debug_info: self.mlir_print_debuginfo,
            elide_larger_than: self.mlir_elide_elementsattrs_if_larger,
            spelling: self.syntax.map(|syntax| match syntax {
                Syntax::Llvm22 => Spelling::Llvm22,
                Syntax::Llvm24 => Spelling::Llvm24,
            }),
        }
    }
}

/// The flags of `tool`, with one for each of its passes.
pub(super) fn command(tool: &Tool) -> Command {
    let passes = tool.passes.iter().map(|pass| {
        Arg::new(pass.name)
            .long(pass.name)
            .short((pass.name == "optimize").then_some('O'))
            .visible_aliases(pass.aliases)
            .help(pass_help(pass))
            .value_name("OPTIONS")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("")
    });
    let pipeline = Arg::new(PIPELINE)
        .long(PIPELINE)
        .value_name("PIPELINE")
        .help("Passes as `builtin.module(func.func(name{option=value},..))`");
    let passes =
        passes.chain([pipeline]).map(|arg| arg.action(ArgAction::Append).help_heading(PASSES));
    Flags::augment_args(Command::new(tool.name).args(passes))
        .about("Reads MLIR, runs passes on it and prints it; with no pass it only verifies")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(EXAMPLES)
        .args_override_self(true)
}

/// The summary of `pass`, then a line for each option.
fn pass_help(pass: &Pass) -> String {
    let options = pass.options.iter().map(|o| format!("\n  {}={}", o.name, o.values.join("|")));
    options.fold(pass.summary.into(), |help, line| help + &line)
}

/// The help, without the values that switches, and passes that have no options, also accept.
fn help(tool: &Tool) -> clap::Error {
    let is_bare = |arg: &Arg| {
        tool.passes.iter().any(|pass| pass.options.is_empty() && arg.get_id() == pass.name)
    };
    command(tool)
        .mut_args(|arg| if is_bare(&arg) { as_switch(arg) } else { arg })
        .try_get_matches_from([tool.name, "--help"])
        .expect_err("clap returns help as an error")
}

fn as_switch(arg: Arg) -> Arg {
    arg.action(ArgAction::SetTrue).num_args(0).require_equals(false).value_name(None)
}

/// Replaces clap's advice on an argument that it does not know, which is to pass it as a file.
fn with_tip(mut error: clap::Error, arguments: &[OsString]) -> clap::Error {
    let tip = match error.get(ContextKind::InvalidArg) {
        _ if error.get(ContextKind::SuggestedArg).is_some() => None,
        Some(ContextValue::String(name)) if name.starts_with('-') => {
            Some("no pass or flag has this name; --help lists them all")
        }
        _ if arguments.iter().any(|argument| argument == "--report") => {
            Some("to write the report to a file, use --report=FILE")
        }
        _ => Some("only one file is read; name the output with -o"),
    };
    if let Some(tip) = tip {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error.remove(ContextKind::Usage);
    error
}

/// Reads the arguments that follow the program's name.
pub(super) fn parse(
    tool: &Tool,
    arguments: impl IntoIterator<Item = OsString>,
) -> Result<(Flags, Pipeline), clap::Error> {
    let mut command = command(tool).mut_args(take_truth_values).no_binary_name(true);
    let arguments: Vec<_> = arguments.into_iter().map(with_two_dashes).collect();
    let matches = command.try_get_matches_from_mut(&arguments).map_err(|e| match e.kind() {
        ErrorKind::DisplayHelp => help(tool),
        ErrorKind::UnknownArgument => with_tip(e, &arguments),
        _ => e,
    })?;
    let pipeline =
        pipeline(tool, &matches).map_err(|e| command.error(ErrorKind::InvalidValue, e))?;
    let flags = Flags::from_arg_matches(&matches)?;
    if flags.target.is_some() && !pipeline.has("optimize") {
        return Err(command.error(ErrorKind::MissingRequiredArgument, "--target needs --optimize"));
    }
    Ok((flags, pipeline))
}

/// LLVM's tools take `--flag=false` and `--flag=0`.
fn take_truth_values(arg: Arg) -> Arg {
    if !matches!(arg.get_action(), ArgAction::SetTrue) {
        return arg;
    }
    arg.num_args(0..=1).require_equals(true).value_parser(BoolishValueParser::new())
}

fn with_two_dashes(argument: OsString) -> OsString {
    let name = argument.to_str().and_then(|text| text.split('=').next()?.strip_prefix('-'));
    if name.is_some_and(|name| name.len() > 1 && !name.starts_with('-')) {
        return [OsString::from("-"), argument].into_iter().collect();
    }
    argument
}

fn pipeline(tool: &Tool, matches: &ArgMatches) -> Result<Pipeline, shirr::PipelineError> {
    let given = |name| {
        let positions = matches.indices_of(name).into_iter().flatten();
        positions.zip(matches.get_many::<String>(name).into_iter().flatten())
    };
    let mut steps = Vec::new();
    for &pass in &tool.passes {
        for (position, options) in given(pass.name) {
            steps.push((position, Step::new(pass, options)?));
        }
    }
    for (position, text) in given(PIPELINE) {
        steps.extend(Pipeline::parse(text, &tool.passes)?.steps.into_iter().map(|s| (position, s)));
    }
    steps.sort_by_key(|&(position, _)| position);
    Ok(Pipeline { steps: steps.into_iter().map(|(_, step)| step).collect() })
}
