//! The ops of the MLIR `affine` dialect that evaluate a map, for shirr.
//!
//! ```
//! use shirr_ir::{AffineExpr, AffineMap, Builder, Loc, Module, Type};
//!
//! let mut module = Module::new();
//! let (_, block) = module.create_body([Type::index()]);
//! let extent = module.arguments(block)[0];
//! let tiles = AffineMap::new(0, 1, [AffineExpr::symbol(0).ceil_div(8)]);
//! let b = &mut Builder::at_end(&mut module, block, Loc::UNKNOWN);
//! let count = shirr_affine::apply(b, tiles, &[extent]);
//! assert_eq!(shirr_affine::map(&module, module.defining_op(count).unwrap()), tiles);
//! ```

use shirr_ir::constraints::{INDEX, MAP_ATTR};
use shirr_ir::{
    AffineMap, Attr, AttrDef, Builder, Dialect, Module, Op, OpDef, OpState, Parser, Printer,
    Result, Syntax, Traits, Type, Value, ensure, ops,
};

/// The dialect, for a registry.
pub static DIALECT: Dialect =
    Dialect { name: "affine", ops: &[OPS], is_partial: true, ..Dialect::EMPTY };

const EVALUATION: OpDef = OpDef {
    attrs: &[AttrDef::required("map", MAP_ATTR)],
    traits: Traits::PURE,
    syntax: Syntax::Custom { parse, print },
    verify,
    ..OpDef::EMPTY
};

ops! {
    static OPS;

    /// Gives the one result of a map, from its dimensions and then its symbols.
    Apply APPLY "affine.apply" (inputs: many INDEX) -> (result: one INDEX) { ..EVALUATION }

    /// Gives the least result of a map.
    Min MIN "affine.min" (inputs: many INDEX) -> (result: one INDEX) { ..EVALUATION }

    /// Gives the greatest result of a map.
    Max MAX "affine.max" (inputs: many INDEX) -> (result: one INDEX) { ..EVALUATION }
}

/// The map of one of this dialect's ops.
pub fn map(module: &Module, op: Op) -> AffineMap {
    module.attr(op, "map").and_then(Attr::as_map).expect("the op has a map")
}

/// Inserts an `affine.apply`.
pub fn apply(b: &mut Builder<'_>, map: AffineMap, inputs: &[Value]) -> Value {
    b.value(OpState::new(&APPLY).attr("map", map).operands(inputs).result(Type::index()))
}

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    let map = p.attr()?;
    let mut inputs = p.list("(", ")", Parser::operand)?;
    if state.def == &APPLY && map.as_map().is_some_and(|map| map.dims() != inputs.len()) {
        return Err(p.error("dimension or symbol index mismatch"));
    }
    if p.at("[") {
        inputs.extend(p.list("[", "]", Parser::operand)?);
    }
    state.attrs.push(("map".into(), map));
    state.result_types.push(Type::index());
    p.add_operands_of(state, &inputs, Type::index())?;
    p.attr_dict(state)
}

fn print(p: &mut Printer<'_>, op: Op) {
    let map = map(p.module, op);
    let (dims, symbols) = p.module.operands(op).split_at(map.dims());
    p.str(" ").attr(map.into()).str("(").values(dims).str(")");
    if !symbols.is_empty() {
        p.str("[").values(symbols).str("]");
    }
    p.attr_dict(op, &["map"]);
}

fn verify(module: &Module, op: Op) -> Result<()> {
    let map = map(module, op);
    ensure!(
        module,
        op,
        module.operands(op).len() == map.dims() + map.symbols(),
        "operand count and affine map dimension and symbol count must match"
    );
    let results = map.results().len();
    ensure!(module, op, results == 1 || !module.is(op, &APPLY), "mapping must produce one value");
    ensure!(module, op, results > 0, "affine map expect at least one result");
    Ok(())
}
