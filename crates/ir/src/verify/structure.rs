//! The checks that an op's definition states: its attributes, regions, successors and place.

use super::{symbols, types};
use crate::text::{Group, port_named};
use crate::{Arity, Block, Diagnostic, Module, Op, Result, SEGMENT_SIZES, Traits, ensure};

pub(super) fn check_op(module: &Module, op: Op) -> Result<()> {
    let def = module.def(op);
    check_place(module, op)?;
    if def.has(Traits::UNREGISTERED) {
        return Ok(());
    }
    check_regions(module, op)?;
    let (expected, found) = (def.successors.len(), module.successors(op).len());
    ensure!(module, op, expected == found, "requires {expected} successors but found {found}");
    if def.has(Traits::SEGMENTED_OPERANDS) {
        check_segments(module, op)?;
    }
    types::check_counts(module, op)?;
    check_attrs(module, op)?;
    types::check_types(module, op)?;
    check_forwarded(module, op)?;
    if def.has(Traits::SYMBOL) {
        symbols::check_symbol(module, op)?;
    }
    Ok(())
}

fn check_place(module: &Module, op: Op) -> Result<()> {
    let (def, is_last) = (module.def(op), module.next_op(op).is_none());
    if !def.parents.is_empty()
        && !module
            .parent_op(op)
            .is_some_and(|parent| def.parents.contains(&module.def(parent).name))
    {
        let choice = if def.parents.len() > 1 { "to be one of " } else { "" };
        return Err(module
            .error(op, format_args!("expects parent op {choice}'{}'", def.parents.join(", "))));
    }
    ensure!(
        module,
        op,
        is_last || !def.has(Traits::TERMINATOR),
        "must be the last operation in the parent block"
    );
    for &successor in module.successors(op) {
        ensure!(
            module,
            op,
            is_last,
            "operation with block successors must terminate its parent block"
        );
        let region = module.parent_block(op).and_then(|block| module.parent_region(block));
        ensure!(
            module,
            op,
            module.parent_region(successor) == region,
            "branching to block of a different region"
        );
        if let Some(owner) = module.parent_op(op) {
            let is_entry = region.and_then(|region| module.entry_block(region)) == Some(successor);
            ensure!(module, owner, !is_entry, "entry block of region may not have predecessors");
        }
    }
    Ok(())
}

fn check_regions(module: &Module, op: Op) -> Result<()> {
    let (defs, regions) = (module.def(op).regions, module.regions(op));
    let fixed = defs.iter().filter(|def| def.arity == Arity::One).count();
    match fixed {
        _ if regions.len() == fixed => {}
        _ if fixed < defs.len() => {
            ensure!(module, op, regions.len() > fixed, "expected {fixed} or more regions")
        }
        0 => return Err(module.error(op, "requires zero regions")),
        1 => return Err(module.error(op, "requires one region")),
        _ => return Err(module.error(op, format_args!("expected {fixed} regions"))),
    }
    for (index, &region) in regions.iter().enumerate() {
        let def = &defs[index.min(defs.len() - 1)];
        let ((least, most), count) = (def.blocks, module.blocks(region).len());
        ensure!(
            module,
            op,
            most != 1 || count <= 1,
            "expects region #{index} to have 0 or 1 blocks"
        );
        ensure!(
            module,
            op,
            (least..=most).contains(&count),
            "region #{index} ('{}') failed to verify constraint: region with {}{} blocks",
            def.name,
            if least == most {
                ""
            } else if count < least {
                "at least "
            } else {
                "at most "
            },
            count.clamp(least, most)
        );
    }
    Ok(())
}

fn check_segments(module: &Module, op: Op) -> Result<()> {
    let ports = module.def(op).operands;
    let sizes =
        module.attr(op, SEGMENT_SIZES).filter(|&attr| crate::constraints::I32_ARRAY.admits(attr));
    let Some(sizes) = sizes.and_then(crate::Attr::as_ints) else {
        return Err(
            module.error(op, format_args!("requires dense i32 array attribute '{SEGMENT_SIZES}'"))
        );
    };
    ensure!(
        module,
        op,
        sizes.len() == ports.len(),
        "'{SEGMENT_SIZES}' attribute for specifying operand segments must have {} elements, but got {}",
        ports.len(),
        sizes.len()
    );
    ensure!(
        module,
        op,
        sizes.iter().all(|&size| size >= 0),
        "'{SEGMENT_SIZES}' attribute cannot have negative elements"
    );
    let (count, total) = (module.operands(op).len(), sizes.iter().sum::<i64>());
    ensure!(
        module,
        op,
        count as i64 == total,
        "operand count ({count}) does not match with the total size ({total}) specified in attribute '{SEGMENT_SIZES}'"
    );
    Ok(())
}

fn check_attrs(module: &Module, op: Op) -> Result<()> {
    let attrs = module.attrs(op);
    for def in module.def(op).attrs {
        match attrs.get(def.name) {
            None => ensure!(module, op, !def.required, "requires attribute '{}'", def.name),
            Some(attr) => ensure!(
                module,
                op,
                def.constraint.admits(attr),
                "attribute '{}' failed to satisfy constraint: {}",
                def.name,
                def.constraint.description
            ),
        }
    }
    Ok(())
}

fn check_forwarded(module: &Module, op: Op) -> Result<()> {
    let def = module.def(op);
    for (index, (name, &successor)) in def.forwarded.iter().zip(module.successors(op)).enumerate() {
        let Some(Group::Operand(port)) = port_named(def, name) else {
            unreachable!("`forwarded` names operand ports");
        };
        let (operands, arguments) = (module.operand_group(op, port), module.arguments(successor));
        ensure!(
            module,
            op,
            operands.len() == arguments.len(),
            "branch has {} operands for successor #{index}, but target block has {}",
            operands.len(),
            arguments.len()
        );
        if let Some(at) =
            operands.iter().zip(arguments).position(|(&a, &b)| module.ty(a) != module.ty(b))
        {
            return Err(module.error(
                op,
                format_args!("type mismatch for bb argument #{at} of successor #{index}"),
            ));
        }
    }
    Ok(())
}

/// Checks that a block of `owner` ends as it must.
pub(super) fn check_terminator(module: &Module, owner: Op, block: Block) -> Result<()> {
    let def = module.def(owner);
    let is_only_block =
        module.parent_region(block).is_some_and(|region| module.blocks(region).len() == 1);
    if is_only_block && def.traits.intersects(Traits::NO_TERMINATOR | Traits::UNREGISTERED) {
        return Ok(());
    }
    let Some(last) = module.last_op(block) else {
        return Err(module.error(
            owner,
            "expects a non-empty block (empty block: expect at least a terminator)",
        ));
    };
    let found = module.def(last);
    if let Some(expected) = def.implicit_terminator.filter(|&expected| expected != found) {
        let (expected, found) = (expected.name, found.name);
        let error = module.error(
            owner,
            format_args!("expects regions to end with '{expected}', found '{found}'"),
        );
        let note = format_args!(
            "in custom textual format, the absence of terminator implies '{expected}'"
        );
        return Err(error.note(module.loc(owner), note));
    }
    if !found.traits.intersects(Traits::TERMINATOR | Traits::UNREGISTERED) {
        return Err(Diagnostic::new(
            module.loc(last),
            format_args!("block with no terminator, has '{}'", found.name),
        ));
    }
    Ok(())
}
