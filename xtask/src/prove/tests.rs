//! The checks that need no solver, and that each of them can fail.

use std::collections::BTreeSet;

use shirr::rewrite::scalar_rules;
use shirr::scalar::Operation;

use super::*;

static WRONG: &[Rule] = scalar_rules! {
    /// Each of these is a fault that some compiler has had.
    wrong {
        addf(x, 0) == x;
        mulf(x, 0) => 0;
        select(c, x, FALSE) => andi(c, x);
        subi(x, x) == 0;
        extui(trunci(x)) == x;
        select(olt(x, y), x, y) == minimumf(x, y);
        maxnumf(x, MINUS_INF) == x;
        shli(shli(x, A), B) == shli(x, addi(A, B));
    }
};

fn holds_when_narrow(statement: &Statement, budget: u64) -> bool {
    Goal::all(statement, NARROW_TYPES).iter().all(|goal| run_all(goal, budget).is_ok())
}

#[test]
fn wrong_rules_are_rejected() {
    for statement in WRONG[0].statements() {
        assert!(!holds_when_narrow(statement, NARROW_BUDGET), "{statement}");
    }
}

#[test]
#[ignore = "needs z3"]
fn the_solver_refutes_wrong_rules() {
    let solver = Solver::new(STATEMENT_STEPS).unwrap();
    for statement in WRONG[0].statements() {
        let queries: Vec<_> =
            Goal::all(statement, SOLVER_TYPES).iter().filter_map(Queries::of).collect();
        let queries: Vec<_> = queries.iter().map(|queries| &*queries.violation).collect();
        assert!(solver.check(&queries).unwrap().contains(&Answer::Satisfiable), "{statement}");
    }
}

#[test]
fn built_in_rules_hold_at_narrow_types() {
    for statement in rules::all().flat_map(Rule::statements) {
        assert!(holds_when_narrow(statement, 600), "{statement}");
    }
}

#[test]
fn rule_names_are_distinct() {
    let names: BTreeSet<_> = rules::all().map(|rule| rule.name).collect();
    assert_eq!(names.len(), rules::all().count());
}

#[test]
fn transfer_functions_hold_at_narrow_types() {
    assert!(transfers::check(&[Int(1), Int(2)], None, Facts::of).unwrap() > 0);
}

#[test]
fn a_wrong_transfer_function_is_rejected() {
    let adds_nothing = |operation: &Operation, operands: &[&Facts]| match operation.op {
        ScalarOp::AddI => *operands[0],
        _ => Facts::Unknown,
    };
    assert!(transfers::check(&[Int(2)], None, adds_nothing).is_err());
}

#[test]
fn random_bodies_keep_their_results() {
    let cheaper = random::check(2000, &[]).unwrap_or_else(|fault| panic!("{fault}"));
    assert!(cheaper > 1000, "only {cheaper} got cheaper");
}

#[test]
fn random_bodies_expose_wrong_rules() {
    assert!(random::check(500, WRONG).is_err());
}
