//! Running bodies on values, with poison, and checking a goal on every input.

use shirr::rewrite::body::{Body, Kind};
use shirr::rewrite::scalar::Relation;
use shirr::scalar::{Operation, ScalarOp, ScalarType, Undefined};

use super::goal::{Goal, operation, scalar};

/// A value, or why there is none. A trap reaches everything that depends on it.
pub type Outcome = Result<u128, Undefined>;

const POISON: Outcome = Err(Undefined::Poison);
const TRAP: Outcome = Err(Undefined::Trap);

/// A body that is ready to run.
pub struct Machine<'b> {
    body: &'b Body,
    operations: Vec<Option<Operation>>,
    /// The latest outcome of each instruction.
    pub outcomes: Vec<Outcome>,
}

impl<'b> Machine<'b> {
    pub fn new(body: &'b Body) -> Self {
        let operations = body.insts().iter().map(|inst| operation(body, inst)).collect();
        Self { body, operations, outcomes: vec![POISON; body.insts().len()] }
    }

    /// Runs the instruction at `position`, whose operands have run.
    pub fn step(&mut self, position: usize, arguments: &[Outcome]) {
        let inst = &self.body.insts()[position];
        let operand =
            |at: usize| inst.operands.get(at).map_or(Ok(0), |value| self.outcomes[value.index()]);
        self.outcomes[position] = match (inst.kind, &self.operations[position]) {
            (Kind::Argument(at), _) => arguments[at as usize],
            (Kind::Constant(bits), _) => Ok(bits),
            (_, Some(operation)) => apply(operation, [0, 1, 2].map(operand)),
            _ => unreachable!("goals have only arithmetic"),
        };
    }
}

fn apply(operation: &Operation, operands: [Outcome; 3]) -> Outcome {
    match operands {
        [Ok(a), Ok(b), Ok(c)] => operation.eval(&[a, b, c]),
        _ if operands.contains(&TRAP) => TRAP,
        [Ok(condition), a, b] if operation.op == ScalarOp::Select => {
            if condition == 1 {
                a
            } else {
                b
            }
        }
        // Poison could be whichever value traps.
        [_, Ok(by), _] if operation.op.can_trap() => {
            let traps = |first| operation.eval(&[first, by]) == TRAP;
            if traps(0) || traps(operation.result.sign_bit()) { TRAP } else { POISON }
        }
        _ if operation.op.can_trap() => TRAP,
        _ => POISON,
    }
}

/// Whether `new` may stand for `old`. Any NaN equals any NaN.
pub fn refines(ty: ScalarType, old: Outcome, new: Outcome) -> bool {
    match (old, new) {
        (Ok(a), Ok(b)) => a == b || ty.float().is_some_and(|kind| kind.is_nan(a) && kind.is_nan(b)),
        (POISON, _) => new != TRAP,
        _ => old == TRAP,
    }
}

/// What checking every input of a goal found.
#[derive(Debug, PartialEq)]
pub enum Verdict {
    Holds,
    /// It fails on these arguments.
    Fails(Vec<Outcome>),
    /// It has more inputs than the budget.
    TooLarge,
}

/// The arguments are bound in turn, constants first, so that a condition rules values out as soon
/// as all its variables have one.
struct Search<'g> {
    goal: &'g Goal,
    machine: Machine<'g>,
    order: Vec<usize>,
    /// For each instruction, how many of `order` must be bound before it can run.
    levels: Vec<usize>,
    /// For each number of bound arguments, the instructions that can then run.
    stages: Vec<Vec<usize>>,
    arguments: Vec<Outcome>,
    budget: u64,
}

/// Checks `goal` on all inputs, poison among them, unless that means trying over `budget` values.
pub fn exhaust(goal: &Goal, budget: u64) -> Verdict {
    let mut order: Vec<usize> = (0..goal.is_constant.len()).collect();
    order.sort_by_key(|&argument| !goal.is_constant[argument]);
    let (mut levels, mut stages) = (Vec::new(), vec![Vec::new(); order.len() + 1]);
    for (position, inst) in goal.body.insts().iter().enumerate() {
        let level = match inst.kind {
            Kind::Argument(at) => {
                1 + order.iter().take_while(|&&other| other != at as usize).count()
            }
            _ => inst.operands.iter().map(|operand| levels[operand.index()]).max().unwrap_or(0),
        };
        levels.push(level);
        stages[level].push(position);
    }
    let (machine, arguments) = (Machine::new(&goal.body), vec![POISON; order.len()]);
    Search { goal, machine, order, levels, stages, arguments, budget }
        .bind(0)
        .err()
        .unwrap_or(Verdict::Holds)
}

impl Search<'_> {
    fn bind(&mut self, level: usize) -> Result<(), Verdict> {
        for &position in &self.stages[level] {
            self.machine.step(position, &self.arguments);
        }
        let fails = |at: usize| self.levels[at] == level && self.machine.outcomes[at] == Ok(0);
        if self.goal.conditions().iter().any(|condition| fails(condition.index())) {
            return Ok(());
        }
        let Some(&argument) = self.order.get(level) else {
            return if self.sides_agree() {
                Ok(())
            } else {
                Err(Verdict::Fails(self.arguments.clone()))
            };
        };
        let width = |&argument: &usize| scalar(self.goal.body.arguments()[argument]).width();
        let can_prune = self
            .goal
            .conditions()
            .iter()
            .any(|at| (level + 1..self.order.len()).contains(&self.levels[at.index()]));
        let certain =
            if can_prune { width(&argument) } else { self.order[level..].iter().map(width).sum() };
        if 1_u64.checked_shl(certain).is_none_or(|count| count > self.budget) {
            return Err(Verdict::TooLarge);
        }
        let count = 1 << width(&argument);
        self.budget -= count;
        let poison = (!self.goal.is_constant[argument]).then_some(POISON);
        (0..count.into()).map(Ok).chain(poison).try_for_each(|value| {
            self.arguments[argument] = value;
            self.bind(level + 1)
        })
    }

    fn sides_agree(&self) -> bool {
        let ty = scalar(self.goal.body[self.goal.sides()[0]].ty);
        let unsigned =
            |bits| if self.goal.ignores_zero_sign() && bits == ty.sign_bit() { 0 } else { bits };
        let [lhs, rhs] =
            self.goal.sides().map(|side| self.machine.outcomes[side.index()].map(unsigned));
        refines(ty, lhs, rhs) && (self.goal.relation == Relation::Refines || refines(ty, rhs, lhs))
    }
}
