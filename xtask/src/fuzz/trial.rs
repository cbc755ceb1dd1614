//! What must hold of a program once passes have run on it.

use std::fmt::{self, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

use shirr::Pipeline;
use shirr::interpret::{CompareError, CompareOptions, Difference, compare};
use shirr::ir::{Module, Source};
use shirr::rewrite::Optimizer;
use shirr::rewrite::report::{BlockReport, Report};

const TARGETS: &[&str] = &["x86-64-v3", "x86-64-v4", "aarch64"];

/// Each program takes one of these too, so that no pass hides behind those after it.
const SINGLE_PASSES: &[&[&str]] = &[
    &["simplify"],
    &["propagate-layouts"],
    &["fuse"],
    &["decompose"],
    &["lower-tosa"],
    &["lower-tosa", "simplify"],
    &["lower-tosa", "propagate-layouts"],
    &["lower-tosa", "legalize-types"],
    &["lower-tosa", "convert-elementwise-to-linalg", "linalg-generalize-named-ops", "fuse"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The generator is at fault.
    InvalidInput,
    /// The program is undefined on every draw, which is nobody's fault.
    NothingCompared,
    Panic,
    /// A pass gave an error, or a program that does not verify.
    Refused,
    Unreadable,
    WrongResult,
    DearerTheSecondTime,
}

#[derive(Debug)]
pub struct Fault {
    pub kind: Kind,
    pub detail: String,
}

fn fault<E: Display>(kind: Kind) -> impl Fn(E) -> Fault {
    move |detail| Fault { kind, detail: detail.to_string() }
}

/// Passes, and the machine that they optimise for. It displays as the flags of `shirr-opt`.
#[derive(Clone, Copy)]
pub struct Route {
    passes: &'static [&'static str],
    target: Option<&'static str>,
}

impl Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.passes.join(" --"))?;
        self.target.map_or(Ok(()), |target| write!(f, " --target={target}"))
    }
}

impl Route {
    const OPTIMIZE: Self = Self { passes: &["optimize"], target: None };

    /// The routes that the program of `seed` takes.
    pub fn all_for(seed: u64) -> impl Iterator<Item = Self> {
        let single =
            Self { passes: SINGLE_PASSES[seed as usize % SINGLE_PASSES.len()], target: None };
        let target = Some(TARGETS[(seed / 2) as usize % TARGETS.len()]);
        [single, Self::OPTIMIZE, Self { target, ..Self::OPTIMIZE }].into_iter()
    }

    pub fn try_on(self, text: &str, seed: u64) -> Result<(), Fault> {
        catch_unwind(AssertUnwindSafe(|| self.check(text, seed))).unwrap_or_else(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            Err(fault(Kind::Panic)(message.or(panic.downcast_ref().copied()).unwrap_or("panicked")))
        })
    }

    fn check(self, text: &str, seed: u64) -> Result<(), Fault> {
        let read = |text: String| shirr::read(Source::new("fuzz.mlir", text));
        let original = read(text.into()).map_err(fault(Kind::InvalidInput))?;
        let output = self.apply(original.clone(), &mut Optimizer::default())?;
        let once = read(shirr::write(&output)).map_err(fault(Kind::Unreadable))?;
        same_results(&original, &once, seed)?;
        if self.passes != Self::OPTIMIZE.passes || self.target.is_some() {
            return Ok(());
        }
        let mut optimizer = Optimizer::default();
        optimizer.report = Some(Report::default());
        same_results(&original, &self.apply(once, &mut optimizer)?, seed)?;
        let blocks = optimizer.report.unwrap_or_default().blocks;
        let total = |cost: fn(&BlockReport) -> u64| blocks.iter().map(cost).sum::<u64>();
        let (before, after) =
            (total(|block| block.before.cost()), total(|block| block.after.cost()));
        if after > before {
            return Err(fault(Kind::DearerTheSecondTime)(format!(
                "the cost rose from {before} to {after}"
            )));
        }
        Ok(())
    }

    fn apply(self, mut module: Module, optimizer: &mut Optimizer) -> Result<Module, Fault> {
        if let Some(target) = self.target {
            optimizer.set_target(target.parse().map_err(fault(Kind::InvalidInput))?);
        }
        let pipeline: Pipeline =
            self.passes.join(",").parse().map_err(fault(Kind::InvalidInput))?;
        pipeline.run(&mut module, optimizer).map_err(fault(Kind::Refused))?;
        Ok(module)
    }
}

fn same_results(before: &Module, after: &Module, seed: u64) -> Result<(), Fault> {
    match compare(before, after, &CompareOptions { seed, ..CompareOptions::default() }) {
        Ok(_) => Ok(()),
        Err(error @ CompareError::Nothing(_)) => Err(fault(Kind::NothingCompared)(error)),
        Err(CompareError::Differ { difference, .. }) => Err(match *difference {
            Difference::Fails(error) => fault(Kind::WrongResult)(error.diagnostic(after)),
            other => fault(Kind::WrongResult)(other),
        }),
    }
}
