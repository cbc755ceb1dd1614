//! The report as JSON, in full.

use serde_json::{Value, json};
use shirr_ir::Position;

use super::digest::Digest;
use super::{BlockReport, Search, Sketch};

pub(super) fn report(digest: &Digest<'_>) -> Value {
    let rules = digest.rules.iter().map(|uses| {
        let places: Vec<_> = uses.places.iter().map(|&place| location(Some(place))).collect();
        json!({ "rule": uses.rule, "count": uses.count, "locations": places })
    });
    let kept = digest.kept.iter().map(|kept| {
        json!({
            "op": kept.op.name,
            "type": kept.op.ty.to_string(),
            "cost": kept.op.cost,
            "location": location(digest.position(kept.op.loc)),
            "reason": kept.reason,
        })
    });
    json!({
        "file": digest.file,
        "cost_before": digest.before,
        "cost_after": digest.after,
        "search": search(&digest.search),
        "rules": Value::from_iter(rules),
        "kept_conversions": Value::from_iter(kept),
        "blocks": Value::from_iter(digest.report.blocks.iter().map(|each| block(digest, each))),
    })
}

fn location(place: Option<Position>) -> Value {
    place.map_or(Value::Null, |Position { line, column }| json!({ "line": line, "column": column }))
}

fn search(search: &Search) -> Value {
    json!({
        "saturated": !search.hit_budget,
        "classes": search.classes,
        "nodes": search.nodes,
        "cost": search.cost,
        "lower_bound": search.lower_bound,
        "fixed_cost": search.fixed_cost,
        "gap": search.gap(),
        "groups": search.groups,
        "pruned_groups": search.pruned_groups,
    })
}

fn block(digest: &Digest<'_>, block: &BlockReport) -> Value {
    json!({
        "title": block.title,
        "location": location(digest.position(block.loc)),
        "cost_before": block.before.cost(),
        "cost_after": block.after.cost(),
        "search": search(&block.search),
        "before": ops(digest, &block.before),
        "after": ops(digest, &block.after),
    })
}

fn ops(digest: &Digest<'_>, sketch: &Sketch) -> Value {
    Value::from_iter(sketch.ops.iter().map(|op| {
        json!({
            "op": op.name,
            "detail": op.detail,
            "type": op.ty.to_string(),
            "cost": op.cost,
            "inputs": op.inputs,
            "location": location(digest.position(op.loc)),
        })
    }))
}
