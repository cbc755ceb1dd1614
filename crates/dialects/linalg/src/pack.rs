//! `linalg.pack` and `linalg.unpack`, which older files call `tensor.pack` and `tensor.unpack`.

use shirr_ir::constraints::{ANY, I64_ARRAY, INDEX, RANKED_TENSOR};
use shirr_ir::{
    Attr, AttrDef, Builder, DYNAMIC, ElementFlow, Module, Names, Op, OpDef, OpState, Result, Role,
    Shape, Site, Spelling, Syntax, Traits, Type, TypeRule, Value, count_dynamic, ensure, ops,
};

use crate::destination::SECOND_PORT;
use crate::layout::{INNER_DIMS, OUTER_PERM, TILES, are_compatible};
use crate::{PackLayout, are_distinct_dims};

const RELAYOUT: OpDef = OpDef {
    attrs: &[
        AttrDef::optional_or(OUTER_PERM, I64_ARRAY, || Attr::int_array(64, &[])),
        AttrDef::required(INNER_DIMS, I64_ARRAY),
        AttrDef::required(TILES, I64_ARRAY),
    ],
    traits: Traits::PURE,
    types: &[TypeRule::Derived {
        from: "dest",
        to: "result",
        derive: |ty| ty,
        description: "result type matches type of dest",
    }],
    interfaces: &[
        &SECOND_PORT,
        &ElementFlow(|module, op, site| match site {
            Site::Operand(1) => Role::Overwritten(0),
            _ => (ElementFlow::UNIFORM.0)(module, op, site),
        }),
    ],
    ..OpDef::EMPTY
};

macro_rules! syntax {
    ($padding:literal) => {
        Syntax::Format(concat!(
            "$source ",
            $padding,
            "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos \
             `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) \
             `into` $dest attr-dict `:` type($source) `->` type($dest)"
        ))
    };
}

ops! {
    pub(crate) static OPS;

    /// Cuts a tensor into tiles, which become its innermost dimensions, and pads partial ones.
    Pack PACK "linalg.pack" (
        source: one RANKED_TENSOR,
        dest: one RANKED_TENSOR,
        padding_value: opt ANY,
        inner_tiles: many INDEX,
    ) -> (result: one RANKED_TENSOR) {
        aliases: &[("tensor.pack", Spelling::Legacy)],
        traits: Traits::PURE.union(Traits::SEGMENTED_OPERANDS),
        syntax: syntax!("(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? "),
        result_names: Names::Fixed("pack"),
        verify: verify_pack,
        ..RELAYOUT
    }

    /// Joins the tiles of a packed tensor, and drops their padding.
    Unpack UNPACK "linalg.unpack"
    (source: one RANKED_TENSOR, dest: one RANKED_TENSOR, inner_tiles: many INDEX)
    -> (result: one RANKED_TENSOR) {
        aliases: &[("tensor.unpack", Spelling::Legacy)],
        syntax: syntax!(""),
        result_names: Names::Fixed("unpack"),
        verify: |module, op| {
            let view = Unpack { module, op };
            let (plain, packed) = (module.ty(view.dest()), module.ty(view.source()));
            verify_layout(module, op, view.inner_tiles(), plain, packed).map(drop)
        },
        ..RELAYOUT
    }
}

impl Pack<'_> {
    /// The layout of the result.
    pub fn layout(self) -> PackLayout {
        PackLayout::of(self.module, self.op)
    }
}

impl Unpack<'_> {
    /// The layout of the source.
    pub fn layout(self) -> PackLayout {
        PackLayout::of(self.module, self.op)
    }
}

/// Builds a `linalg.pack`, with a value in `dynamic_tiles` for each dynamic tile of the layout.
pub fn pack(
    b: &mut Builder<'_>,
    source: Value,
    dest: Value,
    layout: &PackLayout,
    dynamic_tiles: &[Value],
    padding: Option<Value>,
) -> Value {
    let state = OpState::new(&PACK).operand(source).operand(dest).operands(padding.as_slice());
    b.value(state.operands(dynamic_tiles).attrs(layout.attrs()).result(b.ty(dest)))
}

/// Builds a `linalg.unpack`, with a value in `dynamic_tiles` for each dynamic tile of the layout.
pub fn unpack(
    b: &mut Builder<'_>,
    source: Value,
    dest: Value,
    layout: &PackLayout,
    dynamic_tiles: &[Value],
) -> Value {
    let state = OpState::new(&UNPACK).operand(source).operand(dest);
    b.value(state.operands(dynamic_tiles).attrs(layout.attrs()).result(b.ty(dest)))
}

/// Gives the layout, with the tiles that constant operands give filled in.
fn verify_layout(
    module: &Module,
    op: Op,
    dynamic_tiles: &[Value],
    plain: Type,
    packed: Type,
) -> Result<PackLayout> {
    let (layout, rank) = (PackLayout::of(module, op), plain.rank());
    let (outer_perm, tiles) = (module.ints_attr(op, OUTER_PERM), layout.tiles.len());
    let expected = count_dynamic(&layout.tiles);
    ensure!(module, op, dynamic_tiles.len() == expected, "expected {expected} dynamic tile values");
    let mut constants = dynamic_tiles.iter().map(|&tile| module.constant(tile)?.as_int());
    let known = |&tile| if tile == DYNAMIC { constants.next()? } else { Some(tile) };
    let known: Shape = layout.tiles.iter().map(known).map(|t| t.unwrap_or(DYNAMIC)).collect();
    let checks = [
        (!known.contains(&0), "invalid zero tile factor"),
        (known.iter().all(|&tile| tile > 0 || tile == DYNAMIC), "invalid negative tile factor"),
        (are_distinct_dims(&layout.inner_dims, rank), "invalid inner_dims_pos vector"),
        (are_distinct_dims(outer_perm, rank), "invalid outer_dims_perm vector"),
        ([0, rank].contains(&outer_perm.len()), "outer_dims_perm must be a permutation or empty"),
        (
            tiles <= rank,
            "tiling factors must be less than or equal to the input rank for pack or output rank \
             for unpack",
        ),
        (
            tiles == layout.inner_dims.len(),
            "tiling factors must equal the number of dimensions to tile",
        ),
    ];
    for (holds, message) in checks {
        ensure!(module, op, holds, "{message}");
    }
    ensure!(
        module,
        op,
        packed.rank() == rank + tiles,
        "packed rank != (unpacked rank + num tiling factors), got {} != {}",
        packed.rank(),
        rank + tiles
    );
    ensure!(
        module,
        op,
        packed.shape()[rank..] == *layout.tiles,
        "mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type"
    );
    let shape = layout.packed_shape(plain.shape());
    ensure!(
        module,
        op,
        are_compatible(&shape, packed.shape()) && plain.element() == packed.element(),
        "expected '{}' for the packed domain value, got '{packed}'",
        Type::tensor(&shape, plain.element())
    );
    Ok(PackLayout { tiles: known, ..layout })
}

fn verify_pack(module: &Module, op: Op) -> Result<()> {
    let view = Pack { module, op };
    let (plain, packed) = (module.ty(view.source()), module.ty(view.dest()));
    let layout = verify_layout(module, op, view.inner_tiles(), plain, packed)?;
    if let Some(padding) = view.padding_value() {
        let (expected, found) = (plain.element(), module.ty(padding));
        ensure!(
            module,
            op,
            expected == found,
            "expected padding_value has '{expected}' but got: '{found}'"
        );
        return Ok(());
    }
    for (&dim, &tile) in layout.inner_dims.iter().zip(&layout.tiles) {
        let extent = plain.shape()[dim as usize];
        let count = packed.shape()[layout.outer_position(dim as usize)];
        let divisor = if tile == DYNAMIC { count } else { tile };
        ensure!(
            module,
            op,
            extent == DYNAMIC
                || divisor == DYNAMIC
                || extent.checked_rem(divisor).unwrap_or(extent) == 0,
            "invalid tile factor or output size provided. Only full tiles are supported when \
             padding_value is not set"
        );
    }
    Ok(())
}
