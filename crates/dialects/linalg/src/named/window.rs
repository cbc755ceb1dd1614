//! Convolutions and pooling, and the notation in which tables write indexing maps.

use shirr_ir::{
    AffineExpr, AffineMap, AttrConstraint, AttrData, AttrDef, Dict, Module, Name, Op, OpDef,
    Result, Shape, Type, ensure,
};
use smallvec::smallvec;

use super::{Body, MEMOIZED_MAPS, NAMED, named_ops};
use crate::functions::{self, Cast};
use crate::indexing::{Maps, maps_attr, maps_in};
use crate::structured::StructuredDef;
use crate::{Indexing, Structured};

/// Indexing in the manner of einsum, such as `"mnk: mk kn mn"`: a letter for each loop, then the
/// letters of each operand, or `_` for a scalar. Loops that the destination lacks are reductions.
///
/// A capital is a window's loop. The first operand reads `h * stride + H * dilation` for its `h`.
pub(super) struct Notation(pub(super) &'static str);

impl Notation {
    pub(super) fn maps(&self, [strides, dilations]: &[Shape; 2]) -> Maps {
        let (loops, operands) = self.0.split_once(": ").expect("a notation lists its loops");
        let dim = |letter: char| loops.find(letter).map(AffineExpr::dim);
        let mut axes = 0..;
        let mut index = |operand: usize, letter: char| {
            let position = dim(letter)?;
            let offset = dim(letter.to_ascii_uppercase()).filter(|_| operand == 0);
            let Some((offset, axis)) = offset.and_then(|o| Some((o, axes.next()?))) else {
                return Some(position);
            };
            let step = |steps: &Shape| steps.get(axis).copied().unwrap_or(1);
            Some(position * step(strides) + offset * step(dilations))
        };
        let maps = operands.split(' ').enumerate().map(|(operand, letters)| {
            AffineMap::new(loops.len(), 0, letters.chars().filter_map(|c| index(operand, c)))
        });
        maps.collect()
    }
}

/// The interface of ops that have a [`Notation`].
pub(super) const BY_NOTATION: StructuredDef = StructuredDef {
    indexing: |module, op| {
        let notation = module.def(op).interface::<Notation>().expect("the op has a notation");
        Indexing::reducing(&notation.maps(&steps(module, op)))
    },
};

/// The fields of ops whose maps MLIR caches in an attribute.
pub(super) const MEMOIZING: OpDef = OpDef {
    verify: verify_memoized_maps,
    generic_attrs: Some(|module, op, _| {
        let maps = Structured::of(module, op).map(|view| maps_attr(view.maps()));
        Dict::new(maps.map(|maps| (Name::new(MEMOIZED_MAPS), maps)))
    }),
    ..NAMED
};

const STEPS: [&str; 2] = ["strides", "dilations"];

const fn step_attrs<const AXES: i64>(description: &'static str) -> [AttrDef; 2] {
    let constraint = AttrConstraint::new(description, |attr| {
        matches!(*attr.data(), AttrData::Dense { ty, .. }
            if ty.element() == Type::int(64) && ty.shape() == [AXES])
    });
    [AttrDef::optional(STEPS[0], constraint), AttrDef::optional(STEPS[1], constraint)]
}

/// The attributes of ops with strides and dilations along so many axes.
static STEP_ATTRS: [&[AttrDef]; 4] = [
    &[],
    &step_attrs::<1>("64-bit signless int elements attribute of shape [1]"),
    &step_attrs::<2>("64-bit signless int elements attribute of shape [2]"),
    &step_attrs::<3>("64-bit signless int elements attribute of shape [3]"),
];

/// The strides and the dilations of a convolution or pooling op; empty for any other op.
pub fn steps(module: &Module, op: Op) -> [Shape; 2] {
    let def = module.def(op);
    let axes = STEP_ATTRS.iter().position(|attrs| std::ptr::eq(*attrs, def.attrs)).unwrap_or(0);
    STEPS.map(|name| {
        let given = def.attr(name).and_then(|_| module.elements(module.attr(op, name)?));
        given.map_or_else(|| smallvec![1; axes], |elements| elements.ints().collect())
    })
}

/// The attributes of a convolution or pooling op.
pub fn window_attrs(module: &Module, strides: &[i64], dilations: &[i64]) -> Dict {
    Dict::new(STEPS.into_iter().zip([strides, dilations]).map(|(name, values)| {
        let ty = Type::tensor(&[values.len() as i64], Type::int(64));
        (Name::new(name), module.dense_ints(ty, values.iter().copied()))
    }))
}

/// MLIR trusts cached maps, so ones that differ from the op's own would change its meaning.
fn verify_memoized_maps(module: &Module, op: Op) -> Result<()> {
    let Some((cached, view)) = module.attr(op, MEMOIZED_MAPS).zip(Structured::of(module, op))
    else {
        return Ok(());
    };
    let cached = maps_in(Some(cached));
    ensure!(
        module,
        op,
        cached.iter().skip(1).all(|map| map.is_projected_permutation()),
        "expected output/filter indexing maps to be projected permutations"
    );
    ensure!(
        module,
        op,
        cached.first() == view.maps().first(),
        "unexpected input index map for convolutions"
    );
    ensure!(module, op, *cached == *view.maps(), "has '{MEMOIZED_MAPS}' that are not its own");
    Ok(())
}

macro_rules! windows {
    ($($summary:literal $body:expr => { $($def:ident $name:literal $axes:literal $notation:literal)* })*) => {
        named_ops! { OPS: $($(
            $def $name concat!($summary, ", indexed `", $notation, "`."),
            [BY_NOTATION, Notation($notation), $body] { attrs: STEP_ATTRS[$axes], ..MEMOIZING }
        )*)* }
    };
}

windows! {
    "A convolution" Body::MultiplyAdd => {
        CONV_1D "conv_1d" 0 "wW: w W w"
        CONV_2D "conv_2d" 0 "hwHW: hw HW hw"
        CONV_3D "conv_3d" 0 "dhwDHW: dhw DHW dhw"
        CONV_1D_NWC_WCF "conv_1d_nwc_wcf" 1 "nwfWc: nwc Wcf nwf"
        CONV_1D_NCW_FCW "conv_1d_ncw_fcw" 1 "nfwcW: ncw fcW nfw"
        CONV_2D_NHWC_HWCF "conv_2d_nhwc_hwcf" 2 "nhwfHWc: nhwc HWcf nhwf"
        CONV_2D_NHWC_FHWC "conv_2d_nhwc_fhwc" 2 "nhwfHWc: nhwc fHWc nhwf"
        CONV_2D_NCHW_FCHW "conv_2d_nchw_fchw" 2 "nfhwcHW: nchw fcHW nfhw"
        CONV_2D_NGCHW_FGCHW "conv_2d_ngchw_fgchw" 2 "ngfhwcHW: ngchw fgcHW ngfhw"
        CONV_2D_NGCHW_GFCHW "conv_2d_ngchw_gfchw" 2 "ngfhwcHW: ngchw gfcHW ngfhw"
        CONV_2D_NHWGC_GFHWC "conv_2d_nhwgc_gfhwc" 2 "nhwgfHWc: nhwgc gfHWc nhwgf"
        CONV_3D_NDHWC_DHWCF "conv_3d_ndhwc_dhwcf" 3 "ndhwfDHWc: ndhwc DHWcf ndhwf"
        CONV_3D_NCDHW_FCDHW "conv_3d_ncdhw_fcdhw" 3 "nfdhwcDHW: ncdhw fcDHW nfdhw"
    }
    "A convolution with zero points" Body::Quantized => {
        CONV_2D_NHWC_HWCF_Q "conv_2d_nhwc_hwcf_q" 2 "nhwfHWc: nhwc HWcf _ _ nhwf"
        CONV_2D_NHWC_FHWC_Q "conv_2d_nhwc_fhwc_q" 2 "nhwfHWc: nhwc fHWc _ _ nhwf"
        CONV_2D_NCHW_FCHW_Q "conv_2d_nchw_fchw_q" 2 "nfhwcHW: nchw fcHW _ _ nfhw"
        CONV_2D_NGCHW_GFCHW_Q "conv_2d_ngchw_gfchw_q" 2 "ngfhwcHW: ngchw gfcHW _ _ ngfhw"
        CONV_2D_NHWGC_GFHWC_Q "conv_2d_nhwgc_gfhwc_q" 2 "nhwgfHWc: nhwgc gfHWc _ _ nhwgf"
        CONV_3D_NDHWC_DHWCF_Q "conv_3d_ndhwc_dhwcf_q" 3 "ndhwfDHWc: ndhwc DHWcf _ _ ndhwf"
    }
    "A convolution of each channel alone" Body::MultiplyAdd => {
        DEPTHWISE_CONV_1D_NWC_WC "depthwise_conv_1d_nwc_wc" 1 "nwcW: nwc Wc nwc"
        DEPTHWISE_CONV_1D_NCW_CW "depthwise_conv_1d_ncw_cw" 1 "nwcW: ncw cW ncw"
        DEPTHWISE_CONV_1D_NWC_WCM "depthwise_conv_1d_nwc_wcm" 1 "nwcmW: nwc Wcm nwcm"
        DEPTHWISE_CONV_2D_NHWC_HWC "depthwise_conv_2d_nhwc_hwc" 2 "nhwcHW: nhwc HWc nhwc"
        DEPTHWISE_CONV_2D_NCHW_CHW "depthwise_conv_2d_nchw_chw" 2 "nhwcHW: nchw cHW nchw"
        DEPTHWISE_CONV_2D_NHWC_HWCM "depthwise_conv_2d_nhwc_hwcm" 2 "nhwcmHW: nhwc HWcm nhwcm"
        DEPTHWISE_CONV_3D_NDHWC_DHWC "depthwise_conv_3d_ndhwc_dhwc" 3 "ndhwDHWc: ndhwc DHWc ndhwc"
        DEPTHWISE_CONV_3D_NCDHW_CDHW "depthwise_conv_3d_ncdhw_cdhw" 3 "ndhwDHWc: ncdhw cDHW ncdhw"
        DEPTHWISE_CONV_3D_NDHWC_DHWCM "depthwise_conv_3d_ndhwc_dhwcm" 3
            "ndhwmDHWc: ndhwc DHWcm ndhwcm"
    }
    "A convolution of each channel alone, with zero points" Body::Quantized => {
        DEPTHWISE_CONV_2D_NHWC_HWC_Q "depthwise_conv_2d_nhwc_hwc_q" 2 "nhwcHW: nhwc HWc _ _ nhwc"
        DEPTHWISE_CONV_2D_NHWC_HWCM_Q "depthwise_conv_2d_nhwc_hwcm_q" 2
            "nhwcmHW: nhwc HWcm _ _ nhwcm"
    }
    "The sum of each window" Body::Pool(functions::ADD, Cast::Signed) => {
        POOLING_NWC_SUM "pooling_nwc_sum" 1 "nwcW: nwc W nwc"
        POOLING_NCW_SUM "pooling_ncw_sum" 1 "ncwW: ncw W ncw"
        POOLING_NHWC_SUM "pooling_nhwc_sum" 2 "nhwcHW: nhwc HW nhwc"
        POOLING_NCHW_SUM "pooling_nchw_sum" 2 "nchwHW: nchw HW nchw"
        POOLING_NDHWC_SUM "pooling_ndhwc_sum" 3 "ndhwcDHW: ndhwc DHW ndhwc"
    }
    "The maximum of each window" Body::Pool(functions::MAX, Cast::Signed) => {
        POOLING_NWC_MAX "pooling_nwc_max" 1 "nwcW: nwc W nwc"
        POOLING_NCW_MAX "pooling_ncw_max" 1 "ncwW: ncw W ncw"
        POOLING_NHWC_MAX "pooling_nhwc_max" 2 "nhwcHW: nhwc HW nhwc"
        POOLING_NCHW_MAX "pooling_nchw_max" 2 "nchwHW: nchw HW nchw"
        POOLING_NDHWC_MAX "pooling_ndhwc_max" 3 "ndhwcDHW: ndhwc DHW ndhwc"
    }
    "The minimum of each window" Body::Pool(functions::MIN, Cast::Signed) => {
        POOLING_NWC_MIN "pooling_nwc_min" 1 "nwcW: nwc W nwc"
        POOLING_NHWC_MIN "pooling_nhwc_min" 2 "nhwcHW: nhwc HW nhwc"
        POOLING_NDHWC_MIN "pooling_ndhwc_min" 3 "ndhwcDHW: ndhwc DHW ndhwc"
    }
    "The unsigned maximum of each window" Body::Pool(functions::MAX_UNSIGNED, Cast::Unsigned) => {
        POOLING_NWC_MAX_UNSIGNED "pooling_nwc_max_unsigned" 1 "nwcW: nwc W nwc"
        POOLING_NHWC_MAX_UNSIGNED "pooling_nhwc_max_unsigned" 2 "nhwcHW: nhwc HW nhwc"
    }
    "The unsigned minimum of each window" Body::Pool(functions::MIN_UNSIGNED, Cast::Unsigned) => {
        POOLING_NWC_MIN_UNSIGNED "pooling_nwc_min_unsigned" 1 "nwcW: nwc W nwc"
        POOLING_NHWC_MIN_UNSIGNED "pooling_nhwc_min_unsigned" 2 "nhwcHW: nhwc HW nhwc"
    }
}
