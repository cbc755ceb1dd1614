//! Checks every scalar rule and transfer function, and writes the rule reference.

mod concrete;
mod goal;
mod random;
mod reference;
mod smt;
#[cfg(test)]
mod tests;
mod transfers;

use std::collections::BTreeSet;

use rayon::prelude::*;
use shirr::rewrite::scalar::{Facts, Meaning, Rule, Statement, Term, mirror, rules};
use shirr::scalar::FloatKind::{BF16, F8E4M3, F16, F32, F64};
use shirr::scalar::ScalarType::{Float, Index, Int};
use shirr::scalar::{Flags, FloatPredicate, IntPredicate, ScalarOp, ScalarType};

use crate::{Result, workspace};
use concrete::{Verdict, exhaust};
use goal::Goal;
use smt::{Answer, Queries, Solver};

const SOLVER_TYPES: &[ScalarType] =
    &[Int(1), Int(8), Int(16), Int(32), Int(64), Index, Float(F16), Float(F32)];
/// A chain of float casts needs three widths, and two formats of one width.
const MORE_FLOATS: &[ScalarType] = &[Float(BF16), Float(F64)];
/// The types at which inputs are few, and at which a small literal wraps.
const NARROW_TYPES: &[ScalarType] = &[Int(1), Int(2), Int(3), Float(F8E4M3)];

/// Z3's steps for one query: enough for a statement unless it has wide products or quotients, and
/// enough to show that a sum of `f16` commutes.
const STATEMENT_STEPS: u32 = 4_000_000;
const MIRROR_STEPS: u32 = 12_000_000;

/// How many values may be tried for a goal at narrow types, and for one that Z3 leaves open.
const NARROW_BUDGET: u64 = 1 << 17;
const FALLBACK_BUDGET: u64 = 1 << 25;

/// Checks every scalar rule with Z3 and the analyses exhaustively, and rewrites `docs/rules.md`.
#[derive(clap::Args)]
pub struct Args {
    /// Check only the rules whose names contain this, and write nothing
    filter: Option<String>,
    /// Fail if the page is stale, and write nothing
    #[arg(long, conflicts_with = "filter")]
    check: bool,
    /// Instead, compare this many random bodies before and after simplification
    #[arg(long, value_name = "COUNT", conflicts_with_all = ["filter", "check"])]
    random: Option<u64>,
}

/// How some goals were checked. Each is listed by its widest type.
#[derive(Clone, Debug, Default)]
struct Evidence {
    proved: BTreeSet<ScalarType>,
    undecided: BTreeSet<ScalarType>,
    unmodelled: BTreeSet<ScalarType>,
    exhausted: BTreeSet<ScalarType>,
}

impl Evidence {
    /// A type counts as proved only if nothing at it is open.
    fn and(mut self, other: &Self) -> Self {
        self.proved.extend(&other.proved);
        self.undecided.extend(&other.undecided);
        self.unmodelled.extend(&other.unmodelled);
        self.exhausted.extend(&other.exhausted);
        self.proved.retain(|ty| !self.undecided.contains(ty) && !self.unmodelled.contains(ty));
        self
    }
}

fn name_of(ty: ScalarType) -> String {
    shirr::ir::Type::from(ty).to_string()
}

/// Every op, with each of its predicates and results.
fn all_ops() -> impl Iterator<Item = ScalarOp> {
    let results = ScalarOp::ALL.iter().flat_map(|op| [op.result(0), op.result(1)]);
    let integer = IntPredicate::ALL.iter().copied().map(ScalarOp::CmpI);
    let float = FloatPredicate::ALL.iter().copied().map(ScalarOp::CmpF);
    results.chain(integer).chain(float).collect::<BTreeSet<_>>().into_iter()
}

/// Whether a pattern needs a flag that allows a result other than the interpreter's.
fn is_licensed(pattern: &Term) -> bool {
    let licences = Flags::NSZ | Flags::CONTRACT;
    matches!(pattern.word.meaning, Meaning::Flagged(flags) if flags.intersects(licences))
        || pattern.operands.iter().any(is_licensed)
}

/// Runs `goal` on every input. Says whether they were few enough.
fn run_all(goal: &Goal, budget: u64) -> Result<bool> {
    match exhaust(goal, budget) {
        Verdict::Fails(arguments) => {
            Err(format!("wrong on {:?} = {arguments:x?}", goal.body.arguments()).into())
        }
        verdict => Ok(verdict == Verdict::Holds),
    }
}

/// Checks the goals that `goals_at` gives for a list of types.
fn prove(
    solver: &Solver,
    types: &[ScalarType],
    goals_at: impl Fn(&[ScalarType]) -> Vec<Goal>,
) -> Result<Evidence> {
    for goal in goals_at(NARROW_TYPES) {
        run_all(&goal, NARROW_BUDGET)?;
    }
    let goals = goals_at(types);
    let queries: Vec<_> = goals.iter().map(Queries::of).collect();
    // `index` and `i64` ask the same.
    let asked: BTreeSet<_> = queries.iter().flatten().map(|queries| &*queries.violation).collect();
    let asked = Vec::from_iter(asked);
    let answers = solver.check(&asked)?;
    let mut evidence = Evidence::default();
    for (goal, queries) in goals.iter().zip(&queries) {
        let answer = queries
            .as_ref()
            .map(|queries| answers[asked.partition_point(|&query| query < &*queries.violation)]);
        match answer {
            Some(Answer::Satisfiable) => {
                return Err(format!("Z3 refutes it at {:?}", goal.body.arguments()).into());
            }
            Some(Answer::Unsatisfiable) => &mut evidence.proved,
            Some(Answer::GaveUp) => &mut evidence.undecided,
            None => &mut evidence.unmodelled,
        }
        .insert(goal.widest());
        if answer != Some(Answer::Unsatisfiable)
            && goal.widest().width() <= 16
            && !run_all(goal, FALLBACK_BUDGET)?
        {
            return Err(format!("no check settles it at {:?}", goal.body.arguments()).into());
        }
    }
    if !evidence.undecided.is_empty() || !evidence.unmodelled.is_empty() {
        let mut skipped = BTreeSet::new();
        for goal in goals.iter().filter(|goal| (8..=16).contains(&goal.widest().width())) {
            if run_all(goal, FALLBACK_BUDGET)? { &mut evidence.exhausted } else { &mut skipped }
                .insert(goal.widest());
        }
        evidence.exhausted.retain(|ty| !skipped.contains(ty));
    }
    if evidence.proved.is_empty() && evidence.exhausted.is_empty() {
        return Err("nothing checks it".into());
    }
    let examples = goals.iter().zip(&queries).filter(|(goal, _)| !goal.conditions().is_empty());
    let mut examples =
        examples.filter_map(|(_, queries)| Some(&*queries.as_ref()?.example)).peekable();
    if examples.peek().is_some()
        && examples
            .all(|query| solver.check(&[query]).is_ok_and(|answer| answer != [Answer::Satisfiable]))
    {
        return Err("its conditions never hold".into());
    }
    Ok(evidence.and(&Evidence::default()))
}

fn prove_statement(solver: &Solver, statement: &Statement) -> Result<Evidence> {
    let more = if statement.to_string().contains("fcast") { MORE_FLOATS } else { &[] };
    prove(solver, &[SOLVER_TYPES, more].concat(), |types| Goal::all(statement, types))
}

pub fn run(args: Args) -> Result {
    if let Some(count) = args.random {
        println!("{count} bodies agree; {} got cheaper", random::check(count, &[])?);
        return Ok(());
    }
    let solver = Solver::new(STATEMENT_STEPS)?;
    let chosen =
        rules::all().filter(|rule| rule.name.contains(args.filter.as_deref().unwrap_or("")));
    let statements: Vec<_> =
        chosen.flat_map(|rule| rule.statements().map(|statement| (rule.name, statement))).collect();
    let outcomes: Vec<_> = statements
        .par_iter()
        .with_max_len(1)
        .map(|&(name, statement)| {
            let outcome = prove_statement(&solver, statement);
            (name, outcome.inspect_err(|error| eprintln!("{name}: {statement}\n    {error}")).ok())
        })
        .collect();
    let failures = outcomes.iter().filter(|outcome| outcome.1.is_none()).count();
    if failures > 0 || statements.is_empty() {
        return Err(format!("{failures} of {} statements failed", statements.len()).into());
    }
    println!("{} statements hold", statements.len());
    if args.filter.is_some() {
        return Ok(());
    }
    let solver = Solver::new(MIRROR_STEPS)?;
    let images = all_ops().collect::<Vec<_>>().into_par_iter().filter(|&op| mirror(op).is_some());
    let mirrors = images.map(|op| {
        prove(&solver, SOLVER_TYPES, |types| Goal::mirror_images(op, types))
            .map_err(|error| format!("the mirror image of {op:?}: {error}").into())
    });
    let mirrors =
        mirrors.collect::<Result<Vec<_>>>()?.iter().fold(Evidence::default(), Evidence::and);
    let cases = transfers::check(NARROW_TYPES, Some(F16), Facts::of)?;
    println!("the transfer functions hold in {cases} cases");
    let evidence = |rule: &Rule| {
        let own = outcomes.iter().filter(|outcome| outcome.0 == rule.name);
        own.filter_map(|outcome| outcome.1.as_ref()).fold(Evidence::default(), Evidence::and)
    };
    workspace::refresh(
        "docs/rules.md",
        &reference::page(evidence, &mirrors, cases)?,
        args.check,
        "prove",
    )
}
