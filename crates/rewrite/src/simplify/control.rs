//! Control flow whose course is known, and affine ops on constants.

use shirr_ir::{Attr, Block, Builder, Module, Op, OpState, Shape, Value};
use shirr_scf as scf;
use smallvec::{SmallVec, smallvec};

use super::{NamedFold, Replacement, integer};

pub(super) static FOLDS: &[NamedFold] = &[
    (&scf::IF, "decided-if", decided_if),
    (&scf::IF, "if-as-select", if_as_select),
    (&scf::INDEX_SWITCH, "decided-switch", decided_switch),
    (&scf::EXECUTE_REGION, "single-block-region", single_block_region),
    (&scf::FOR, "short-loop", short_loop),
    (&scf::FOR, "idle-carried-value", idle_carried_values),
    (&scf::IF, "unused-result", unused_if_results),
    (&shirr_cf::COND_BR, "decided-branch", decided_branch),
    (&shirr_cf::ASSERT, "true-assertion", true_assertion),
    (&shirr_affine::APPLY, "constant-affine", constant_affine),
    (&shirr_affine::MIN, "constant-affine", constant_affine),
    (&shirr_affine::MAX, "constant-affine", constant_affine),
];

fn yielded(module: &Module, block: Block) -> &[Value] {
    module.operands(module.last_op(block).expect("the block ends in a yield"))
}

/// Moves the ops of `block` to the builder's place, and gives the values that it yielded.
fn inline(b: &mut Builder<'_>, block: Block, arguments: &[Value]) -> Replacement {
    for (position, &value) in arguments.iter().enumerate() {
        let argument = b.arguments(block)[position];
        b.replace_uses(argument, value);
    }
    let point = b.point;
    while let Some(op) = b.first_op(block).filter(|&op| Some(op) != b.last_op(block)) {
        b.insert(point, op);
    }
    yielded(b, block).into()
}

/// Inlines the region at `position`; an empty one does nothing.
fn inline_region(b: &mut Builder<'_>, op: Op, position: usize) -> Replacement {
    b.entry_block(b.regions(op)[position]).map(|block| inline(b, block, &[])).unwrap_or_default()
}

fn decided_if(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let condition = integer(b, b.operands(op)[0])?;
    Some(inline_region(b, op, usize::from(condition == 0)))
}

/// Both branches only yield, so nothing is hoisted.
fn if_as_select(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let only_yield = |position: usize| {
        let block = b.entry_block(b.regions(op)[position])?;
        (b.first_op(block) == b.last_op(block)).then(|| Replacement::from(yielded(b, block)))
    };
    let (arms, condition) = (only_yield(0)?.into_iter().zip(only_yield(1)?), b.operands(op)[0]);
    Some(
        arms.map(|(if_true, if_false)| shirr_arith::select(b, condition, if_true, if_false))
            .collect(),
    )
}

fn decided_switch(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let chosen = integer(b, b.operands(op)[0])?;
    let case = b.ints_attr(op, "cases").iter().position(|&case| case == chosen);
    Some(inline_region(b, op, case.map_or(0, |case| case + 1)))
}

fn single_block_region(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let [block] = *b.blocks(b.regions(op)[0]) else { return None };
    let yields = b.last_op(block).is_some_and(|last| b.is(last, &scf::YIELD));
    (yields && b.attr(op, "no_inline").is_none()).then(|| inline(b, block, &[]))
}

/// A loop that runs once or never.
fn short_loop(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let (&[lower, upper, step], inits) = b.operands(op).split_first_chunk()?;
    let (ty, is_unsigned) = (b.ty(lower).scalar()?, b.attr(op, "unsignedCmp").is_some());
    let number = |value| {
        let bits = b.constant(value)?.as_bits()?;
        if is_unsigned { i128::try_from(bits).ok() } else { Some(ty.signed(bits)) }
    };
    let distance = if lower == upper { 0 } else { number(upper)?.checked_sub(number(lower)?)? };
    if distance <= 0 {
        return Some(inits.into());
    }
    let arguments: Replacement = [lower].iter().chain(inits).copied().collect();
    let body = b.body(op)?;
    (distance <= number(step)?).then(|| inline(b, body, &arguments))
}

fn kept<T: Copy>(items: &[T], keep: &[bool]) -> SmallVec<[T; 8]> {
    items.iter().zip(keep).filter(|(_, keep)| **keep).map(|(item, _)| *item).collect()
}

/// Gives the results of `new` in place of those of the kept results, and `dropped` for the others.
fn spread(module: &Module, new: Op, keep: &[bool], dropped: &[Value]) -> Replacement {
    let mut results = module.results(new);
    let pick = |(&keep, &dropped): (&bool, &Value)| {
        if keep { results.next().unwrap_or(dropped) } else { dropped }
    };
    keep.iter().zip(dropped).map(pick).collect()
}

/// A carried value that the loop passes on unchanged, or that nothing reads.
fn idle_carried_values(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let body = b.body(op)?;
    let (arguments, inits) =
        (Replacement::from(b.arguments(body)), Replacement::from(&b.operands(op)[3..]));
    let carried = arguments[1..].iter().zip(&inits).zip(yielded(b, body)).zip(b.results(op));
    let keep: SmallVec<[bool; 8]> = carried
        .map(|(((argument, init), next), result)| {
            next != argument && next != init && (b.is_used(*argument) || b.is_used(result))
        })
        .collect();
    if !keep.contains(&false) {
        return None;
    }
    let mut state = b.state(op);
    state.operands.truncate(3);
    state.operands.extend(kept(&inits, &keep));
    state.result_types = kept(&state.result_types, &keep).into_iter().collect();
    let types: SmallVec<[_; 8]> =
        [b.ty(arguments[0])].into_iter().chain(state.result_types.clone()).collect();
    let region = b.region(types, |b, new| {
        let mut carried = new[1..].iter();
        let values = keep
            .iter()
            .zip(&inits)
            .map(|(&keep, init)| if keep { carried.next().unwrap_or(init) } else { init });
        let values: Replacement = new[..1].iter().chain(values).copied().collect();
        let next = inline(b, body, &values);
        b.op(OpState::new(&scf::YIELD).operands(&kept(&next, &keep)));
    });
    let new = b.op(state.region(region));
    Some(spread(b, new, &keep, &inits))
}

fn unused_if_results(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let keep: SmallVec<[bool; 8]> = b.results(op).map(|result| b.is_used(result)).collect();
    if !keep.contains(&false) {
        return None;
    }
    let mut state = b.state(op);
    state.result_types = kept(&state.result_types, &keep).into_iter().collect();
    for position in 0..2 {
        let old = b.regions(op)[position];
        let region = b.take_region(old);
        let end =
            b.entry_block(region).and_then(|block| b.last_op(block)).expect("both branches yield");
        let values = kept(b.operands(end), &keep);
        b.set_operands(end, &values);
        state.regions.push(region);
    }
    // Any value can stand for a result that is unused.
    let unused = vec![state.operands[0]; keep.len()];
    let new = b.op(state);
    Some(spread(b, new, &keep, &unused))
}

fn decided_branch(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let taken = usize::from(integer(b, b.operands(op)[0])? == 0);
    let branch = OpState::new(&shirr_cf::BR).operands(b.operand_group(op, 1 + taken));
    let branch = branch.successor(b.successors(op)[taken]);
    b.op(branch);
    Some(Replacement::new())
}

fn true_assertion(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    (integer(b, b.operands(op)[0])? != 0).then(Replacement::new)
}

fn constant_affine(b: &mut Builder<'_>, op: Op) -> Option<Replacement> {
    let map = b.attr(op, "map").and_then(Attr::as_map)?;
    let operands: Shape =
        b.operands(op).iter().map(|&value| integer(b, value)).collect::<Option<_>>()?;
    let (dims, symbols) = operands.split_at(map.dims());
    let values: Shape =
        map.results().iter().map(|expr| expr.eval(dims, symbols)).collect::<Option<_>>()?;
    let value =
        if b.is(op, &shirr_affine::MIN) { values.iter().min() } else { values.iter().max() };
    Some(smallvec![shirr_arith::index(b, *value?)])
}
