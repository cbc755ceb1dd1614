//! Ops that stand for several loop nests: softmax and the Winograd transforms.

use shirr_ir::constraints::{I64_ATTR, RANKED_TENSOR, SHAPED};
use shirr_ir::{
    Attr, AttrConstraint, AttrDef, AttrForm, DYNAMIC, EnumDef, Module, Op, OpDef, Result, Syntax,
    Traits, TypeConstraint, ensure, ops,
};

use crate::destination::SECOND_PORT;
use crate::layout::are_compatible;
use crate::verify_destination;

const RANK_4: TypeConstraint =
    TypeConstraint::new("4D tensor of any type values", |ty| ty.is_tensor() && ty.rank() == 4);
const RANK_6: TypeConstraint =
    TypeConstraint::new("6D tensor of any type values", |ty| ty.is_tensor() && ty.rank() == 6);

/// The Winograd algorithms F(m, r), for `m` outputs of a filter of `r` taps.
static FMR: EnumDef = EnumDef::new("linalg.fmr", &[("F_2_3", 0), ("F_4_3", 1), ("F_2_5", 2)]);

const WINOGRAD: OpDef = OpDef {
    attrs: &[AttrDef::required(
        "fmr",
        AttrConstraint::of_form(
            "allowed 32-bit signless integer cases: 0, 1, 2",
            AttrForm::I32Keyword(&FMR),
        ),
    )],
    traits: Traits::PURE,
    syntax: Syntax::Format(
        "attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)` \
         `outs` `(` $output `:` type($output) `)` `->` type($result)",
    ),
    interfaces: &[&SECOND_PORT],
    ..OpDef::EMPTY
};

ops! {
    pub(crate) static OPS;

    /// Exponentiates each element, and scales each row along one dimension to sum to 1.
    Softmax SOFTMAX "linalg.softmax"
    (input: one SHAPED, output: one SHAPED) -> (results: many RANKED_TENSOR) {
        attrs: &[AttrDef::required("dimension", I64_ATTR)],
        traits: Traits::PURE_IF_CONTENTS_ARE,
        syntax: Syntax::Format(
            "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` \
             `outs` `(` $output `:` type($output) `)` (`->` type($results)^)?",
        ),
        verify: verify_softmax,
        interfaces: &[&SECOND_PORT],
        ..OpDef::EMPTY
    }

    /// Takes an FHWC filter to the Winograd domain.
    WinogradFilterTransform WINOGRAD_FILTER_TRANSFORM "linalg.winograd_filter_transform"
    (input: one RANK_4, output: one RANK_4) -> (result: one RANK_4) {
        verify: verify_filter_transform,
        ..WINOGRAD
    }

    /// Takes the tiles of an NHWC image to the Winograd domain.
    WinogradInputTransform WINOGRAD_INPUT_TRANSFORM "linalg.winograd_input_transform"
    (input: one RANK_4, output: one RANK_6) -> (result: one RANK_6) {
        verify: verify_input_transform,
        ..WINOGRAD
    }

    /// Takes tiles from the Winograd domain, and adds them to an NHWF image.
    WinogradOutputTransform WINOGRAD_OUTPUT_TRANSFORM "linalg.winograd_output_transform"
    (input: one RANK_6, output: one RANK_4) -> (result: one RANK_4) {
        verify: verify_output_transform,
        ..WINOGRAD
    }
}

impl Softmax<'_> {
    /// The dimension along which the elements sum to 1.
    pub fn dimension(self) -> usize {
        self.module.attr(self.op, "dimension").and_then(Attr::as_int).unwrap_or_default() as usize
    }
}

/// The shapes of the input and the output, whose elements must be alike.
fn shapes(module: &Module, op: Op) -> Result<[&'static [i64]; 2]> {
    let [input, output] = [0, 1].map(|position| module.ty(module.operands(op)[position]));
    ensure!(
        module,
        op,
        input.element() == output.element(),
        "failed to verify that input and output have same element type"
    );
    verify_destination(module, op)?;
    Ok([input.shape(), output.shape()])
}

fn verify_softmax(module: &Module, op: Op) -> Result<()> {
    let [input, output] = shapes(module, op)?;
    ensure!(module, op, are_compatible(input, output), "incompatible output shape");
    let dimension = Softmax { module, op }.dimension();
    ensure!(module, op, dimension < input.len(), "incorrect dimension specified");
    Ok(())
}

/// The op's `m` and `r`, and the extent of a transformed tile.
fn sizes(module: &Module, op: Op) -> [i64; 3] {
    let fmr = module.attr(op, "fmr").and_then(Attr::as_int).unwrap_or_default();
    let (m, r) = [(2, 3), (4, 3), (2, 5)][fmr as usize];
    [m, r, m + r - 1]
}

fn verify_output(module: &Module, op: Op, expected: &[i64], found: &[i64]) -> Result<()> {
    ensure!(module, op, are_compatible(expected, found), "the output shape is not expected");
    Ok(())
}

fn verify_filter_transform(module: &Module, op: Op) -> Result<()> {
    let ([filter, output], [_, r, tile]) = (shapes(module, op)?, sizes(module, op));
    for (axis, extent) in [("height", filter[1]), ("width", filter[2])] {
        ensure!(
            module,
            op,
            [r, 1].contains(&extent),
            "expect filter {axis} either equals to r or 1"
        );
    }
    ensure!(module, op, filter[1..3] != [1, 1], "expect either filter height or width equals to r");
    let [height, width] = [1, 2].map(|dim| if filter[dim] == r { tile } else { 1 });
    verify_output(module, op, &[height, width, filter[3], filter[0]], output)
}

fn verify_input_transform(module: &Module, op: Op) -> Result<()> {
    let ([image, output], [m, r, tile]) = (shapes(module, op)?, sizes(module, op));
    let [(height, rows), (width, columns)] = [0, 1].map(|axis| match image[1 + axis] {
        DYNAMIC => (tile, DYNAMIC),
        extent if output[axis] == 1 => (1, extent),
        extent => (tile, (extent - (r - 1)) / m),
    });
    verify_output(module, op, &[height, width, rows, columns, image[0], image[3]], output)
}

fn verify_output_transform(module: &Module, op: Op) -> Result<()> {
    let ([tiles, output], [m, _, tile]) = (shapes(module, op)?, sizes(module, op));
    let extent = |axis: usize, name: &str| match (tiles[axis], tiles[2 + axis]) {
        (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
        (1, count) => Ok(count),
        (found, count) if found == tile => Ok(count.saturating_mul(m)),
        _ => Err(module.error(op, format!("expect input {name} equals to input tile size"))),
    };
    let expected = [tiles[4], extent(0, "height")?, extent(1, "width")?, tiles[5]];
    verify_output(module, op, &expected, output)
}
