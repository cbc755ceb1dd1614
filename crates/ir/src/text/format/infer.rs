//! Planning how to find the types that a format leaves out.

use std::convert::identity;

use super::{Group, Inference, TypeSource, port_named};
use crate::{OpDef, Port, Type, TypeRule};

/// The steps that give a type to each port that is not in `typed`.
pub(super) fn plan(def: &'static OpDef, typed: &[Group]) -> Result<Vec<Inference>, String> {
    let operands = def
        .operands
        .iter()
        .zip(0..)
        .map(|(port, at)| (port, Group::Operand(at), Group::AllOperands));
    let results =
        def.results.iter().zip(0..).map(|(port, at)| (port, Group::Result(at), Group::AllResults));
    let (mut known, mut unknown) = (Vec::new(), Vec::new());
    for (port, group, all) in operands.chain(results) {
        let is_typed = typed.contains(&group) || typed.contains(&all);
        if is_typed { &mut known } else { &mut unknown }.push((port, group));
    }

    let mut steps = Vec::new();
    while !unknown.is_empty() {
        let found = unknown
            .iter()
            .enumerate()
            .find_map(|(at, (port, _))| Some((at, source(def, port, &known)?)));
        let (at, (source, derive)) =
            found.ok_or(format!("gives no type for ${}", unknown[0].0.name))?;
        steps.push(Inference { port: unknown[at].1, source, derive });
        known.push(unknown.remove(at));
    }
    Ok(steps)
}

type Derivation = (TypeSource, fn(Type) -> Type);

fn source(def: &'static OpDef, port: &Port, known: &[(&Port, Group)]) -> Option<Derivation> {
    if let Some(only) = port.constraint.only {
        return Some((TypeSource::Fixed(only()), identity));
    }
    let named = |name: &'static str| match port_named(def, name) {
        Some(group) => {
            known.iter().any(|known| known.1 == group).then_some(TypeSource::Port(group))
        }
        None => def.attr(name).map(|_| TypeSource::Attr(name)),
    };
    def.types.iter().find_map(|rule| -> Option<Derivation> {
        match *rule {
            TypeRule::AllSame => Some((TypeSource::Port(known.first()?.1), identity)),
            TypeRule::SameOperands if def.operands.iter().any(|own| own.name == port.name) => {
                let operand = known.iter().find(|known| matches!(known.1, Group::Operand(_)))?;
                Some((TypeSource::Port(operand.1), identity))
            }
            TypeRule::Same(names) if names.contains(&port.name) => {
                Some((names.iter().copied().find_map(named)?, identity))
            }
            TypeRule::Derived { from, to, derive, .. } if to == port.name => {
                Some((named(from)?, derive))
            }
            _ => None,
        }
    })
}
