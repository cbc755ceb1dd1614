//! Building generics from operands that may be splats or broadcast.

use shirr_ir::{AffineExpr, AffineMap, Builder, Op, Result, Size, Type, Value};
use shirr_linalg::{Indexing, IteratorKind};
use shirr_scalar::ScalarOp::{MinUI, SubI};
use shirr_tensor::ExpandShape;
use shirr_tosa_lowering::{Arithmetic, Lowering, Scalar};
use smallvec::SmallVec;

/// How a generic's body gets one of its inputs.
pub(crate) enum Input {
    /// It is the same at every point.
    Uniform(Scalar),
    /// Through an indexing map.
    Mapped(Value, AffineMap),
    /// By `tensor.extract`, because only the run time knows which dimensions broadcast. Each has its
    /// loop, if any, and its extent, if that may be 1.
    Stretched(Value, Vec<(Option<usize>, Option<Size>)>),
}

impl Input {
    /// Operand `index`, broadcast to loops of `sizes`. Its dimensions are those of the last loops.
    pub(crate) fn operand(cx: &mut Lowering<'_>, index: usize, sizes: &[Size]) -> Result<Self> {
        if let Some(constant) = cx.splat(index) {
            return Ok(Self::Uniform(constant));
        }
        let tensor = cx.operand(index)?;
        Ok(Self::broadcast(cx, tensor, sizes))
    }

    /// `tensor` broadcast to loops of `sizes`. Its dimensions are those of the last loops.
    pub(crate) fn broadcast(cx: &mut Lowering<'_>, tensor: Value, sizes: &[Size]) -> Self {
        let own = cx.sizes(tensor);
        let read = |(axis, &size): (usize, &Size)| match (axis + sizes.len()).checked_sub(own.len())
        {
            Some(at) if sizes[at] == size => (Some(at), None),
            Some(at) if size != Size::Static(1) => (Some(at), size.value().map(Size::Dynamic)),
            _ => (None, None),
        };
        let reads = own.iter().enumerate().map(read);
        if reads.clone().any(|(_, extent)| extent.is_some()) {
            return Self::Stretched(tensor, reads.collect());
        }
        let results = reads.map(|(at, _)| at.map_or_else(|| 0.into(), AffineExpr::dim));
        Self::mapped(cx, tensor, AffineMap::new(sizes.len(), 0, results))
    }

    /// `tensor` through `map`. An `expand_shape` that only adds unit dimensions, as the one after a
    /// reduction does, is folded into the map.
    fn mapped(cx: &mut Lowering<'_>, tensor: Value, map: AffineMap) -> Self {
        let Some(expand) = cx.defining_op(tensor).and_then(|op| ExpandShape::of(cx, op)) else {
            return Self::Mapped(tensor, map);
        };
        let (shape, source) = (cx.ty(tensor).shape(), cx.operands(expand.op)[0]);
        let kept = shirr_tensor::reassociation(cx, expand.op).into_iter().map(|group| {
            let mut wide = group.iter().filter(|&&axis| shape[axis] != 1);
            let axis = *wide.next().unwrap_or(&group[0]);
            wide.next().is_none().then(|| map.results()[axis])
        });
        match kept.collect::<Option<SmallVec<[_; 6]>>>() {
            Some(results) => {
                cx.disposable_value(tensor);
                Self::Mapped(source, AffineMap::new(map.dims(), 0, results))
            }
            None => Self::Mapped(tensor, map),
        }
    }
}

/// The position of the loop `dim`, inside a body.
pub(crate) fn position(b: &mut Builder<'_>, dim: usize) -> Scalar {
    Scalar::Value(Type::index(), shirr_linalg::index(b, dim))
}

/// The element of `tensor` at computed indices.
pub(crate) fn extract(b: &mut Builder<'_>, tensor: Value, indices: &[Scalar]) -> Scalar {
    let indices: SmallVec<[Value; 6]> = indices.iter().map(|&index| b.emit(index)).collect();
    let element = shirr_tensor::extract(b, tensor, &indices);
    Scalar::of(b, element)
}

fn stretched(
    b: &mut Builder<'_>,
    tensor: Value,
    reads: &[(Option<usize>, Option<Size>)],
) -> Scalar {
    let index = |&(at, extent): &(Option<usize>, Option<Size>)| {
        let index = at.map_or(Scalar::index(0), |at| position(b, at));
        extent.map_or(index, |extent| {
            let last = b.with(SubI, extent.into(), 1);
            b.apply(MinUI, [index, last])
        })
    };
    let indices: Vec<Scalar> = reads.iter().map(index).collect();
    extract(b, tensor, &indices)
}

/// A generic that writes `outs` through `out_map`; the loops that the map leaves out are reductions.
/// `body` gets the inputs and then the outputs.
pub(crate) fn generic<const N: usize>(
    cx: &mut Lowering<'_>,
    inputs: &[Input],
    outs: [Value; N],
    out_map: AffineMap,
    body: impl FnOnce(&mut Builder<'_>, &[Scalar]) -> [Scalar; N],
) -> Op {
    let mapped = inputs.iter().filter_map(|input| match *input {
        Input::Mapped(tensor, map) => Some((tensor, map)),
        _ => None,
    });
    let (ins, mut maps): (SmallVec<[Value; 4]>, SmallVec<[AffineMap; 6]>) = mapped.unzip();
    maps.extend([out_map; N]);
    let kind = |dim| match out_map.results().iter().any(|result| result.as_dim() == Some(dim)) {
        true => IteratorKind::Parallel,
        false => IteratorKind::Reduction,
    };
    let iterators: SmallVec<[IteratorKind; 8]> = (0..out_map.dims()).map(kind).collect();
    shirr_linalg::generic(cx, &ins, &outs, Indexing::new(&maps, &iterators), |b, arguments| {
        let mut arguments = arguments.iter();
        let mut scalars: SmallVec<[Scalar; 6]> = SmallVec::new();
        for input in inputs {
            scalars.push(match input {
                Input::Uniform(scalar) => *scalar,
                Input::Mapped(..) => Scalar::of(b, *arguments.next().expect("one for each of ins")),
                Input::Stretched(tensor, reads) => stretched(b, *tensor, reads),
            });
        }
        scalars.extend(arguments.map(|&argument| Scalar::of(b, argument)));
        body(b, &scalars).map(|result| b.emit(result))
    })
}

/// A new tensor, each of whose elements `body` computes from the inputs.
pub(crate) fn map(
    cx: &mut Lowering<'_>,
    inputs: &[Input],
    sizes: &[Size],
    element: Type,
    body: impl FnOnce(&mut Builder<'_>, &[Scalar]) -> Scalar,
) -> Value {
    let out = cx.empty(sizes, element);
    let op = generic(cx, inputs, [out], AffineMap::identity(sizes.len()), |b, x| [body(b, x)]);
    cx.result(op)
}

/// `tensor` as an input that is read at the point itself.
pub(crate) fn whole(cx: &Lowering<'_>, tensor: Value) -> Input {
    Input::Mapped(tensor, AffineMap::identity(cx.ty(tensor).rank()))
}

/// A new tensor that holds `value` everywhere.
pub(crate) fn filled(cx: &mut Lowering<'_>, sizes: &[Size], value: Scalar) -> Value {
    let (out, value) = (cx.empty(sizes, value.ty()), cx.share(value));
    shirr_linalg::fill(cx, value, out)
}

/// Replaces the current op by a map over the operands at `indices`, broadcast to its result.
pub(crate) fn map_operands(
    cx: &mut Lowering<'_>,
    indices: impl IntoIterator<Item = usize>,
    body: impl FnOnce(&mut Builder<'_>, &[Scalar]) -> Scalar,
) -> Result<()> {
    let (sizes, element) = (cx.result_sizes()?, cx.result_element()?);
    let inputs = indices.into_iter().map(|index| Input::operand(cx, index, &sizes));
    let inputs: SmallVec<[Input; 3]> = inputs.collect::<Result<_>>()?;
    let result = map(cx, &inputs, &sizes, element, body);
    cx.finish(&[result])
}
