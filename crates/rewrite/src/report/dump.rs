//! The e-graphs, for other tools: Graphviz's DOT, and the JSON of the `egraph-serialize` crate.
//!
//! All blocks go into one graph, so each name starts with its block's number.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use serde_json::{Map, Value, json};

use super::{EGraph, Report};

/// The positions of each class's nodes.
fn members(egraph: &EGraph) -> BTreeMap<usize, Vec<usize>> {
    let mut classes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (position, node) in egraph.nodes.iter().enumerate() {
        classes.entry(node.class).or_default().push(position);
    }
    classes
}

pub(super) fn json(report: &Report) -> Value {
    let (mut nodes, mut roots) = (Map::new(), Vec::new());
    for (block, egraph) in report.blocks.iter().map(|block| &block.egraph).enumerate() {
        let members = members(egraph);
        let (node_id, class_id) = (|id| format!("b{block}n{id}"), |id| format!("b{block}c{id}"));
        for (position, node) in egraph.nodes.iter().enumerate() {
            // The format names a class by any one of its nodes.
            let children =
                node.children.iter().filter_map(|class| Some(node_id(members.get(class)?[0])));
            let entry = json!({
                "op": node.label,
                "children": Value::from_iter(children),
                "eclass": class_id(node.class),
                "cost": node.cost.unwrap_or_default(),
                "subsumed": node.cost.is_none(),
            });
            nodes.insert(node_id(position), entry);
        }
        roots.extend(egraph.roots.iter().map(|&class| class_id(class)));
    }
    json!({ "nodes": nodes, "root_eclasses": roots, "class_data": {} })
}

pub(super) struct Dot<'r>(pub(super) &'r Report);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph egraph {{\n  compound=true\n  node [shape=box fontname=monospace]")?;
        for (block, egraph) in self.0.blocks.iter().map(|block| &block.egraph).enumerate() {
            let members = members(egraph);
            for (class, positions) in &members {
                writeln!(f, "  subgraph cluster_b{block}c{class} {{\n    style=dashed")?;
                for &position in positions {
                    let node = &egraph.nodes[position];
                    let label = node.label.replace('\\', "\\\\").replace('"', "\\\"");
                    let cost = node.cost.map_or("forbidden".into(), |cost| format!("cost {cost}"));
                    let style =
                        if node.is_chosen { " style=filled fillcolor=lightblue" } else { "" };
                    writeln!(f, "    b{block}n{position} [label=\"{label}\\n{cost}\"{style}]")?;
                }
                writeln!(f, "  }}")?;
            }
            for (position, node) in egraph.nodes.iter().enumerate() {
                for (class, nodes) in node.children.iter().filter_map(|c| members.get_key_value(c))
                {
                    write!(f, "  b{block}n{} -> b{block}n{position}", nodes[0])?;
                    if *class != node.class {
                        write!(f, " [ltail=cluster_b{block}c{class}]")?;
                    }
                    writeln!(f)?;
                }
            }
        }
        writeln!(f, "}}")
    }
}
