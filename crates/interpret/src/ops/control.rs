//! Calls, branches and the structured control flow of `scf`.

use std::iter::zip;

use shirr_ir::{Attr, Block, Shape};

use super::tensor::slice_of;
use crate::error::{Result, fault, require};
use crate::machine::{Call, Item, Machine};
use crate::tensor::{Element, checked_count, points, scalar_type};

/// Where a terminator goes within its region, and the arguments of that block.
pub(crate) fn branch(call: &Call) -> Result<Option<(Block, Vec<Item>)>> {
    let (successor, arguments) = match call.module.def(call.op).name {
        "cf.br" => (0, call.group(0)),
        "cf.cond_br" if call.items[0].condition()? => (0, call.group(1)),
        "cf.cond_br" => (1, call.group(2)),
        "ub.unreachable" => return Err(fault!(Undefined, "is reached")),
        _ if call.module.successors(call.op).is_empty() => return Ok(None),
        _ => return call.unsupported(),
    };
    Ok(Some((call.module.successors(call.op)[successor], arguments.to_vec())))
}

pub(super) fn execute(machine: &mut Machine, call: Call) -> Result<Vec<Item>> {
    let (module, op) = (call.module, call.op);
    match module.def(op).name {
        "func.call" | "util.call" => {
            let callee = machine.lookup(op, call.attr("callee"))?;
            Ok(machine.run_function(callee, call.items)?.items)
        }
        "func.call_indirect" if let Item::Function(callee) = call.items[0] => {
            Ok(machine.run_function(callee, call.group(1).to_vec())?.items)
        }
        "cf.assert" => {
            let message = call.attr("msg").and_then(Attr::as_str).unwrap_or_default();
            require!(call.items[0].condition()?, "failed: {message}");
            Ok(Vec::new())
        }
        "scf.if" => run_arm(machine, &call, call.items[0].condition()?),
        "scf.index_switch" => {
            let value = call.int(0)?;
            let case = call.ints_attr("cases").iter().position(|&case| case == value);
            machine.run_nested(op, case.map_or(0, |case| case + 1), Vec::new())
        }
        "scf.execute_region" => machine.run_nested(op, 0, Vec::new()),
        "scf.for" => for_loop(machine, call),
        "scf.while" => {
            let mut carried = call.items;
            loop {
                carried = machine.run_nested(op, 0, carried)?;
                if !carried.remove(0).condition()? {
                    return Ok(carried);
                }
                carried = machine.run_nested(op, 1, carried)?;
            }
        }
        "scf.parallel" => parallel(machine, &call),
        "scf.forall" => forall(machine, &call),
        _ => call.unsupported(),
    }
}

/// Runs the first region of a conditional op, or else the second, which may be empty.
fn run_arm(machine: &mut Machine, call: &Call, is_first: bool) -> Result<Vec<Item>> {
    let arm = usize::from(!is_first);
    match call.module.entry_block(call.module.regions(call.op)[arm]) {
        Some(_) => machine.run_nested(call.op, arm, Vec::new()),
        None => Ok(Vec::new()),
    }
}

fn for_loop(machine: &mut Machine, mut call: Call) -> Result<Vec<Item>> {
    let ty = scalar_type(call.operand_type(0))?;
    let bound = |operand| -> Result<i128> {
        let value = call.int(operand)?.into();
        Ok(if call.attr("unsignedCmp").is_some() { ty.wrap(value) as i128 } else { value })
    };
    let (mut position, end, step) = (bound(0)?, bound(1)?, bound(2)?);
    require!(step > 0, "expected a positive step, got {step}");
    let mut carried = call.items.split_off(3);
    while position < end {
        carried.insert(0, Item::Scalar(Element::from(ty.wrap(position))));
        carried = machine.run_nested(call.op, 0, carried)?;
        position += step;
    }
    Ok(carried)
}

/// The induction variables of each iteration of a parallel loop nest.
fn iterations(lower: Shape, upper: Shape, steps: Shape) -> Result<impl Iterator<Item = Vec<Item>>> {
    require!(steps.iter().all(|&step| step > 0), "expected positive steps, got {steps:?}");
    let trips = |dim: usize| {
        let span = upper[dim].saturating_sub(lower[dim]).max(0);
        span.unsigned_abs().div_ceil(steps[dim].unsigned_abs()) as i64
    };
    let trips: Shape = (0..steps.len()).map(trips).collect();
    checked_count(&trips)?;
    Ok(points(&trips).map(move |point| {
        (0..point.len()).map(|dim| Item::index(lower[dim] + point[dim] * steps[dim])).collect()
    }))
}

fn parallel(machine: &mut Machine, call: &Call) -> Result<Vec<Item>> {
    let mut totals = call.group(3).to_vec();
    for variables in iterations(call.ints(0)?, call.ints(1)?, call.ints(2)?)? {
        let reduce = machine.run_region(call.module.regions(call.op)[0], variables)?;
        for (region, (total, item)) in zip(&mut totals, reduce.items).enumerate() {
            *total = machine.run_nested(reduce.op, region, vec![total.clone(), item])?.remove(0);
        }
    }
    Ok(totals)
}

fn forall(machine: &mut Machine, call: &Call) -> Result<Vec<Item>> {
    let module = call.module;
    let Some(body) = module.body(call.op) else { return call.unsupported() };
    let bounds = |name, port| call.mixed(call.ints_attr(name), port);
    let (lower, upper) = (bounds("staticLowerBound", 0)?, bounds("staticUpperBound", 1)?);
    let shared = &module.arguments(body)[lower.len()..];
    let mut outputs = call.group(3).to_vec();
    for mut arguments in iterations(lower, upper, bounds("staticStep", 2)?)? {
        arguments.extend(outputs.iter().cloned());
        let terminator = machine.run_block(body, arguments)?.op;
        let writes = module.body(terminator).into_iter().flat_map(|block| module.ops(block));
        let mut writes = writes.map(|op| machine.call(op)).collect::<Result<Vec<_>>>()?;
        shared.iter().for_each(|&argument| machine.forget(argument));
        for write in &mut writes {
            let target = module.operands(write.op)[1];
            let output = shared.iter().position(|&argument| argument == target);
            let Some(output) = output.map(|at| &mut outputs[at]) else { return call.unsupported() };
            drop(write.take_tensor(1));
            let tensor =
                std::mem::replace(output, Item::index(0)).into_tensor(module.ty(target))?;
            let updated =
                slice_of(write, 2).and_then(|slice| tensor.insert(&slice, &write.tensor(0)?));
            *output = updated.map_err(|error| error.at(write.op))?.into();
        }
    }
    Ok(outputs)
}
