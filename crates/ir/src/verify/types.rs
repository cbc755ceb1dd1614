//! The checks on the number and types of an op's operands and results.

use std::ops::Range;

use crate::text::{Group, port_named};
use crate::{Arity, Attr, DYNAMIC, Module, Op, Port, Result, Type, TypeData, TypeRule, ensure};

pub(super) fn check_counts(module: &Module, op: Op) -> Result<()> {
    let def = module.def(op);
    let sides = [
        ("operand", def.operands, module.operands(op).len()),
        ("result", def.results, module.results(op).len()),
    ];
    for (side, ports, count) in sides {
        let is_segmented = side == "operand" && def.has(crate::Traits::SEGMENTED_OPERANDS);
        if is_segmented || Port::admit_count(ports, count) {
            continue;
        }
        let fixed = ports.iter().filter(|port| port.arity == Arity::One).count();
        let message = match fixed {
            _ if count > fixed && fixed < ports.len() => {
                format!("expected {side} groups of one size, but found {count} {side}s")
            }
            _ if fixed < ports.len() => {
                format!("expected {fixed} or more {side}s, but found {count}")
            }
            0 => format!("requires zero {side}s"),
            1 if side == "operand" => "requires a single operand".to_owned(),
            1 => "requires one result".to_owned(),
            _ => format!("expected {fixed} {side}s, but found {count}"),
        };
        return Err(module.error(op, message));
    }
    Ok(())
}

pub(super) fn check_types(module: &Module, op: Op) -> Result<()> {
    let (def, operands, results) = (module.def(op), module.operands(op), module.results(op));
    for (at, port) in def.operands.iter().enumerate() {
        check_port(module, op, "operand", port, module.operand_range(op, at), |at| {
            module.ty(operands[at])
        })?;
    }
    for (at, port) in def.results.iter().enumerate() {
        let range = crate::module::group_range(def.results, at, results.len());
        check_port(module, op, "result", port, range, |at| module.ty(results.get(at)))?;
    }
    def.types.iter().try_for_each(|rule| check_rule(module, op, rule))
}

#[inline]
fn check_port(
    module: &Module,
    op: Op,
    side: &str,
    port: &Port,
    range: Range<usize>,
    type_at: impl Fn(usize) -> Type,
) -> Result<()> {
    let (start, count) = (range.start, range.len());
    let (fits, allowed) = match port.arity {
        Arity::One => (count == 1, "1"),
        Arity::Optional => (count <= 1, "0 or 1"),
        Arity::Many => (true, ""),
    };
    ensure!(
        module,
        op,
        fits,
        "{side} group starting at #{start} requires {allowed} element, but found {count}"
    );
    for index in range {
        let (ty, description) = (type_at(index), port.constraint.description);
        ensure!(
            module,
            op,
            (port.constraint.accepts)(ty),
            "{side} #{index} must be {}{description}, but got '{ty}'",
            if port.arity == Arity::Many { "variadic of " } else { "" }
        );
    }
    Ok(())
}

fn types_in(module: &Module, op: Op, group: Group) -> impl Iterator<Item = Type> {
    group.values(module, op).map(|value| module.ty(value))
}

/// The types of the port or the attribute called `name`.
fn types_named(module: &Module, op: Op, name: &str) -> impl Iterator<Item = Type> {
    let group = port_named(module.def(op), name);
    let attr = if group.is_none() { module.attr(op, name).and_then(Attr::ty) } else { None };
    group.into_iter().flat_map(move |group| types_in(module, op, group)).chain(attr)
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

fn check_rule(module: &Module, op: Op, rule: &TypeRule) -> Result<()> {
    let operands = || types_in(module, op, Group::AllOperands);
    match *rule {
        TypeRule::AllSame => {
            let holds = all_equal(operands().chain(types_in(module, op, Group::AllResults)));
            ensure!(module, op, holds, "requires the same type for all operands and results");
        }
        TypeRule::SameOperands => {
            ensure!(
                module,
                op,
                all_equal(operands()),
                "requires all operands to have the same type"
            );
        }
        TypeRule::Same(names) => {
            let holds = all_equal(names.iter().flat_map(|name| types_named(module, op, name)));
            ensure!(
                module,
                op,
                holds,
                "failed to verify that all of {{{}}} have same type",
                names.join(", ")
            );
        }
        TypeRule::Derived { from, to, derive, description } => {
            let expected = types_named(module, op, from).next().map(derive);
            let holds = all_equal(expected.into_iter().chain(types_named(module, op, to)));
            ensure!(module, op, holds, "failed to verify that {description}");
        }
    }
    Ok(())
}

/// Checks that an op which maps over elements has operands and results of one shape. Operands may
/// be scalars beside them.
pub(super) fn check_elementwise(module: &Module, op: Op) -> Result<()> {
    let is_mapped = |ty: &Type| ty.is_tensor() || ty.is_vector();
    let operands = || types_in(module, op, Group::AllOperands).filter(is_mapped);
    let results = || types_in(module, op, Group::AllResults).filter(is_mapped);
    let Some(first) = operands().next() else {
        ensure!(
            module,
            op,
            results().next().is_none(),
            "if a result is non-scalar, then at least one operand must be non-scalar"
        );
        return Ok(());
    };
    ensure!(
        module,
        op,
        results().next().is_some(),
        "if an operand is non-scalar, then there must be at least one non-scalar result"
    );
    ensure!(
        module,
        op,
        results().count() == module.results(op).len(),
        "if an operand is non-scalar, then all results must be non-scalar"
    );

    let all = || operands().chain(results());
    let kind = |ty: Type| match *ty.data() {
        TypeData::Vector { scalable, .. } => (Some(scalable), Some(ty.rank())),
        _ => (None, ty.ranked_shape().map(<[i64]>::len)),
    };
    let extents_agree =
        |dim: usize| all_equal(all().map(|ty| ty.shape()[dim]).filter(|&extent| extent != DYNAMIC));
    ensure!(
        module,
        op,
        all_equal(all().map(kind)) && (0..first.rank()).all(extents_agree),
        "all non-scalar operands/results must have the same shape and base type"
    );
    Ok(())
}
