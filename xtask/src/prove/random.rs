//! Simplifies random bodies, and compares them with the originals on random inputs.
//!
//! Half the steps of a body are the left side of some statement, so that rules apply and interact.

use fastrand::Rng;
use rayon::prelude::*;
use shirr::rewrite::body::{Body, BodyBuilder, Kind, Ref};
use shirr::rewrite::scalar::{Facts, Rule, Simplifier, rules};
use shirr::scalar::ScalarType::{Float, Index, Int};
use shirr::scalar::{Flags, FloatKind, ScalarOp, ScalarType, Undefined};

use super::all_ops;
use super::concrete::{Machine, Outcome, refines};
use super::goal::{Goal, scalar, typings};

/// A body has the types of one of these lists.
const PALETTES: &[&[ScalarType]] = &[
    &[Int(1), Int(8), Int(32)],
    &[Int(1), Int(3), Int(7)],
    &[Int(1), Int(33), Int(64), Index],
    &[Int(1), Int(48), Int(128)],
    &[Int(1), Int(8), Int(32), Float(FloatKind::F32)],
    &[Int(1), Int(16), Float(FloatKind::F16), Float(FloatKind::F32)],
    &[Int(1), Int(4), Float(FloatKind::BF16), Float(FloatKind::F64)],
];
const INPUTS: usize = 24;
const MAX_STEPS: usize = 12;

/// What bodies with some types are made of.
struct Palette {
    types: &'static [ScalarType],
    ops: Vec<(ScalarOp, Vec<ScalarType>, ScalarType)>,
    /// The goals of each statement that holds bit for bit.
    statements: Vec<Vec<Goal>>,
}

fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

fn number(rng: &mut Rng, ty: ScalarType) -> u128 {
    let power = 1_u128 << rng.u32(..ty.width());
    let special = [0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 6.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    let bits = match (rng.u8(..6), ty.float()) {
        (0, _) => rng.u128(..),
        (1 | 2, Some(kind)) => kind.from_f64(f64::from(rng.i16(-600..600)) / 4.0),
        (_, Some(kind)) => kind.from_f64(*pick(rng, &special)),
        (1, None) => power,
        (2, None) => *pick(rng, &[power - 1, power.wrapping_neg(), ty.sign_bit(), ty.mask() >> 1]),
        (3, None) => rng.i128(-130..260) as u128,
        (_, None) => rng.i128(-1..4) as u128,
    };
    bits & ty.mask()
}

struct Generator<'a> {
    rng: Rng,
    palette: &'a Palette,
    builder: BodyBuilder,
    values: Vec<Ref>,
}

impl Generator<'_> {
    fn operand(&mut self, ty: ScalarType, is_constant: bool) -> Ref {
        let fitting =
            self.values.iter().rev().filter(|&&value| scalar(self.builder[value].ty) == ty);
        let recent: Vec<Ref> = fitting.take(self.rng.usize(1..5)).copied().collect();
        match self.rng.choice(recent) {
            Some(value) if !is_constant && self.rng.u8(..6) > 0 => value,
            _ if is_constant || self.rng.bool() => {
                self.builder.constant(ty.into(), number(&mut self.rng, ty))
            }
            _ => {
                self.values.push(self.builder.argument(ty.into()));
                self.values[self.values.len() - 1]
            }
        }
    }

    fn step(&mut self) -> Ref {
        let palette = self.palette;
        if self.rng.bool() {
            let goals = pick(&mut self.rng, &palette.statements);
            let goal = pick(&mut self.rng, goals);
            let variables = goal.body.arguments().iter().zip(&goal.is_constant);
            let arguments: Vec<_> = variables
                .map(|(&ty, &is_constant)| self.operand(scalar(ty), is_constant))
                .collect();
            return self.builder.inline(&goal.body, &arguments, &[])[0];
        }
        let (op, types, result) = pick(&mut self.rng, &palette.ops);
        let operands: Vec<_> = types.iter().map(|&ty| self.operand(ty, false)).collect();
        let promises = [Flags::NSW, Flags::NUW, Flags::EXACT, Flags::NNAN, Flags::NINF];
        let flags =
            if self.rng.u8(..8) == 0 { *pick(&mut self.rng, &promises) } else { Flags::NONE };
        self.builder.push(Kind::Scalar(*op, flags), &operands, (*result).into())
    }

    fn body(mut self) -> Body {
        for &ty in self.palette.types {
            self.values.push(self.builder.argument(ty.into()));
        }
        let mut yields = Vec::new();
        for remaining in (0..self.rng.usize(1..=MAX_STEPS)).rev() {
            let value = self.step();
            self.values.push(value);
            yields.extend((remaining == 0 || self.rng.u8(..4) == 0).then_some(value));
        }
        self.builder.finish(&yields)
    }
}

/// The outcome of each yield; a trap anywhere is the outcome of all.
fn run(body: &Body, arguments: &[Outcome], hides_nan_bits: bool) -> Vec<Outcome> {
    let mut machine = Machine::new(body);
    for (position, inst) in body.insts().iter().enumerate() {
        machine.step(position, arguments);
        if let (Kind::Scalar(ScalarOp::Bitcast | ScalarOp::CopySign, _), Some(&last), true) =
            (inst.kind, inst.operands.last(), hides_nan_bits)
            && let (Some(kind), Ok(bits)) =
                (scalar(body[last].ty).float(), machine.outcomes[last.index()])
            && kind.is_nan(bits)
        {
            machine.outcomes[position] = machine.outcomes[position].and(Err(Undefined::Poison));
        }
    }
    let trap = machine.outcomes.iter().find(|&&outcome| outcome == Err(Undefined::Trap));
    body.yields().iter().map(|value| *trap.unwrap_or(&machine.outcomes[value.index()])).collect()
}

/// Checks the body that `seed` gives, and says whether it got cheaper.
fn check_one(palettes: &[Palette], mut simplifier: Simplifier, seed: u64) -> Result<bool, String> {
    let mut rng = Rng::with_seed(seed);
    let palette = pick(&mut rng, palettes);
    let body =
        Generator { rng: rng.fork(), palette, builder: BodyBuilder::new(), values: Vec::new() }
            .body();
    let (mut columns, mut facts) = (Vec::new(), Vec::new());
    for ty in body.arguments().iter().map(|&ty| scalar(ty)) {
        let is_known = rng.bool();
        let values: Vec<_> = (0..if is_known { rng.usize(1..5) } else { INPUTS })
            .map(|_| number(&mut rng, ty))
            .collect();
        facts.push(if is_known {
            Facts::covering(ty, values.iter().copied())
        } else {
            Facts::Unknown
        });
        columns.push(values);
    }
    let simplified = simplifier.simplify(&body, &facts);
    let new = simplified.body.as_ref().unwrap_or(&body);
    let fault = |what: String| {
        Err(format!(
            "seed {seed}: {what}\nrules: {:?}\nbefore: {body:?}\nafter: {new:?}",
            simplified.rules
        ))
    };
    if new.cost() > body.cost() {
        return fault("it got dearer".into());
    }
    for _ in 0..INPUTS {
        let value = |column: &Vec<u128>| {
            if rng.u8(..32) == 0 { Err(Undefined::Poison) } else { Ok(*pick(&mut rng, column)) }
        };
        let arguments: Vec<_> = columns.iter().map(value).collect();
        let outcomes = run(&body, &arguments, true).into_iter().zip(run(new, &arguments, false));
        for (((before, after), ty), facts) in
            outcomes.zip(body.result_types().map(scalar)).zip(&simplified.results)
        {
            if !refines(ty, before, after)
                || before.and(after).is_ok_and(|bits| !facts.admits(ty, bits))
            {
                return fault(format!(
                    "{arguments:?} gave {before:?}, and now {after:?} with {facts:?}"
                ));
            }
        }
    }
    Ok(new.cost() < body.cost())
}

/// Checks `count` bodies under the built-in rules and `extra`. Gives how many got cheaper.
pub fn check(count: u64, extra: &'static [Rule]) -> Result<usize, String> {
    let palette = |&types: &&'static [ScalarType]| {
        let typed = |op| {
            types.iter().flat_map(move |&ty| {
                typings(op, ty, types).into_iter().map(move |from| (op, from, ty))
            })
        };
        let statements = rules::all().chain(extra).flat_map(Rule::statements);
        let exact = statements.filter(|statement| !super::is_licensed(&statement.lhs));
        let statements = exact
            .map(|statement| Goal::all(statement, types))
            .filter(|goals| !goals.is_empty())
            .collect();
        Palette { types, ops: all_ops().flat_map(typed).collect(), statements }
    };
    let palettes: Vec<_> = PALETTES.par_iter().map(palette).collect();
    let mut simplifier = Simplifier::default();
    simplifier.add_rules(extra);
    let outcomes: Vec<_> = (0..count)
        .into_par_iter()
        .map(|seed| check_one(&palettes, simplifier.clone(), seed))
        .collect();
    outcomes.into_iter().map(|outcome| outcome.map(usize::from)).sum()
}
