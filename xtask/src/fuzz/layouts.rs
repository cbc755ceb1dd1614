//! The steps that move elements: packs, transposes, pads, reshapes and slices.

use super::generator::{Dim, Generator, Step, Tensor, list};

pub const STEPS: &[Step] = &[
    pack,
    unpack,
    transpose,
    transpose,
    broadcast,
    pad,
    collapse,
    expand,
    slice,
    insert_slice,
    concat,
    hide_extent,
];

/// How a shape is tiled.
#[derive(Clone)]
pub struct Packing {
    plain: Vec<Dim>,
    outer: Vec<usize>,
    /// Each tiled dimension, and its tile. A dynamic tile is a constant that the type hides.
    tiles: Vec<(usize, i64, bool)>,
}

fn ceil_div(a: i64, b: i64) -> i64 {
    (a + b - 1) / b
}

impl Packing {
    fn new(g: &mut Generator, plain: &[Dim]) -> Self {
        let rank = plain.len();
        let outer = if g.one_in(3) { g.permutation(rank) } else { (0..rank).collect() };
        let tile = |g: &mut Generator, dim: usize| {
            let sizes = [1, 2, 2, 3, 4, 4, 8];
            let whole: Vec<_> = sizes
                .into_iter()
                .filter(|size| plain[dim].known().is_none_or(|n| n % size == 0))
                .collect();
            (dim, if g.one_in(3) { g.choose(&sizes) } else { g.choose(&whole) }, g.one_in(16))
        };
        let count = g.rng.usize(1..=2);
        let tiles = g.permutation(rank).into_iter().take(count).map(|dim| tile(g, dim)).collect();
        let packing = Self { plain: plain.into(), outer, tiles };
        g.packings.push(packing.clone());
        packing
    }

    /// The tile of a dimension, as an extent.
    fn tile(&self, dim: usize) -> Option<Dim> {
        let &(_, size, is_hidden) = self.tiles.iter().find(|tile| tile.0 == dim)?;
        Some(if is_hidden { Dim::Dynamic(format!("({size})")) } else { Dim::Static(size) })
    }

    fn packed(&self) -> Vec<Dim> {
        let outer = self.outer.iter().map(|&dim| match self.tile(dim) {
            Some(tile) => self.plain[dim].combine("/", &tile, ceil_div),
            None => self.plain[dim].clone(),
        });
        outer.chain(self.tiles.iter().filter_map(|tile| self.tile(tile.0))).collect()
    }

    fn is_padded(&self) -> bool {
        self.tiles
            .iter()
            .any(|&(dim, size, _)| self.plain[dim].known().is_none_or(|n| n % size != 0))
    }

    /// The sizes of the tiles, and the op's attributes.
    fn clauses(&self, g: &mut Generator) -> (Vec<String>, String) {
        let size = |&(_, size, is_hidden): &(usize, i64, bool)| {
            if is_hidden { g.index(size) } else { size.to_string() }
        };
        let sizes: Vec<_> = self.tiles.iter().map(size).collect();
        let outer = if self.outer.is_sorted() && g.rng.bool() {
            String::new()
        } else {
            format!("outer_dims_perm = [{}] ", list(&self.outer))
        };
        let tiled = list(self.tiles.iter().map(|tile| tile.0));
        let text = format!("{outer}inner_dims_pos = [{tiled}] inner_tiles = [{}]", list(&sizes));
        (sizes, text)
    }
}

pub fn pack(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(1..=4);
    let earlier = g.packings.iter().rfind(|packing| packing.plain == x.dims).cloned();
    let packing = earlier.filter(|_| !g.one_in(4)).unwrap_or_else(|| Packing::new(g, &x.dims));
    let (dims, (tiles, clauses)) = (packing.packed(), packing.clauses(g));
    let outer_size = |&dim: &usize| match packing.tiles.iter().find(|tile| tile.0 == dim) {
        Some(&(_, tile, _)) => {
            let (extent, tile) = (g.extent(&x.dims[dim]), g.index(tile));
            g.op(format_args!("arith.ceildivui {extent}, {tile} : index"))
        }
        None => g.size(&x.dims[dim]),
    };
    let sizes: Vec<_> = packing.outer.iter().map(outer_size).chain(tiles).collect();
    let dest = g.empty_of(&dims, &sizes, x.element);
    let padding = match packing.is_padded() || g.one_in(8) {
        true => format!("padding_value({} : {}) ", g.constant(x.element), x.element),
        false => String::new(),
    };
    Some(g.tensor_op(
        &dims,
        x.element,
        format_args!("linalg.pack {x} {padding}{clauses} into {dest} : {} ->", x.ty()),
    ))
}

pub fn unpack(g: &mut Generator) -> Option<Tensor> {
    let packings = g.packings.clone();
    let packing_of =
        |tensor: &Tensor| packings.iter().rfind(|packing| packing.packed() == tensor.dims);
    let (x, packing) = match g.find(|tensor| packing_of(tensor).is_some()).filter(|_| !g.one_in(5))
    {
        Some(x) => (x.clone(), packing_of(&x)?.clone()),
        None => {
            let like = g.pick(1..=4);
            let packing = Packing::new(g, &like.dims);
            (g.argument(&packing.packed(), like.element), packing)
        }
    };
    let ((_, clauses), dest) = (packing.clauses(g), g.empty(&packing.plain, x.element));
    Some(g.tensor_op(
        &packing.plain,
        x.element,
        format_args!("linalg.unpack {x} {clauses} into {dest} : {} ->", x.ty()),
    ))
}

fn transpose(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(2..=6);
    let order = g.permutation(x.rank());
    let output =
        g.empty(&order.iter().map(|&dim| x.dims[dim].clone()).collect::<Vec<_>>(), x.element);
    Some(g.update(
        "linalg.transpose",
        &[x],
        output,
        format_args!("permutation = [{}]", list(order)),
    ))
}

fn broadcast(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(0..=3);
    let (mut dims, added) = (x.dims.clone(), g.rng.usize(..=x.rank()));
    dims.insert(added, g.dim());
    let output = g.empty(&dims, x.element);
    Some(g.update("linalg.broadcast", &[x], output, format_args!("dimensions = [{added}]")))
}

/// `dim + amount`.
fn grown(dim: &Dim, amount: i64) -> Dim {
    if amount == 0 { dim.clone() } else { dim.combine("+", &Dim::Static(amount), |a, b| a + b) }
}

fn pad(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(1..=5);
    let [low, high] = [(); 2]
        .map(|()| (0..x.rank()).map(|_| g.choose(&[0, 0, 0, 0, 1, 2, 4])).collect::<Vec<_>>());
    let dims: Vec<_> = (0..x.rank()).map(|at| grown(&x.dims[at], low[at] + high[at])).collect();
    let (value, indices) =
        (g.constant(x.element), list((0..x.rank()).map(|_| g.name() + ": index")));
    let body = format!("{{ ^bb0({indices}): tensor.yield {value} : {} }}", x.element);
    Some(g.tensor_op(
        &dims,
        x.element,
        format_args!(
            "tensor.pad {x} low[{}] high[{}] {body} : {} to",
            list(low),
            list(high),
            x.ty()
        ),
    ))
}

/// The groups of a reshape between `rank` dimensions and one fewer, that joins `first` to the next.
fn groups(rank: usize, first: usize) -> String {
    let group =
        |dim| if dim == first { format!("[{dim}, {}]", dim + 1) } else { format!("[{dim}]") };
    format!("[{}]", list((0..rank).filter(|&dim| dim != first + 1).map(group)))
}

fn collapse(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(2..=6);
    let (mut dims, first) = (x.dims.clone(), g.rng.usize(..x.rank() - 1));
    let inner = dims.remove(first + 1);
    dims[first] = dims[first].combine("*", &inner, |a, b| a * b);
    Some(g.tensor_op(
        &dims,
        x.element,
        format_args!("tensor.collapse_shape {x} {} : {} into", groups(x.rank(), first), x.ty()),
    ))
}

fn expand(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(1..=5);
    let (mut dims, first) = (x.dims.clone(), g.rng.usize(..x.rank()));
    let extent = dims[first].known();
    let factor =
        g.choose(&(1..=4).filter(|factor| extent.unwrap_or(1) % factor == 0).collect::<Vec<_>>());
    dims[first] = extent.map_or(dims[first].clone(), |extent| Dim::Static(extent / factor));
    dims.insert(first + g.rng.usize(..2), Dim::Static(factor));
    let (sizes, groups) = (list(dims.iter().map(|dim| g.size(dim))), groups(dims.len(), first));
    Some(g.tensor_op(
        &dims,
        x.element,
        format_args!("tensor.expand_shape {x} {groups} output_shape [{sizes}] : {} into", x.ty()),
    ))
}

/// A random slice of `x`: its shape, and its offsets, sizes and strides as text.
fn random_slice(g: &mut Generator, x: &Tensor) -> (Vec<Dim>, String) {
    let (mut dims, mut offsets, mut strides) =
        (x.dims.clone(), vec![0; x.rank()], vec![1; x.rank()]);
    for (at, dim) in dims.iter_mut().enumerate() {
        if let Some(extent) = dim.known().filter(|_| g.rng.bool()) {
            (offsets[at], strides[at]) =
                (if g.rng.bool() { 0 } else { g.rng.i64(0..extent) }, g.choose(&[1, 1, 1, 2]));
            *dim = Dim::Static(g.rng.i64(1..=ceil_div(extent - offsets[at], strides[at])));
        }
    }
    let text = format!(
        "[{}] [{}] [{}]",
        list(offsets),
        list(dims.iter().map(|dim| g.size(dim))),
        list(strides)
    );
    if g.one_in(3) {
        dims.retain(|dim| dim.known() != Some(1));
    }
    (dims, text)
}

fn slice(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(1..=6);
    let (dims, slice) = random_slice(g, &x);
    Some(g.tensor_op(
        &dims,
        x.element,
        format_args!("tensor.extract_slice {x}{slice} : {} to", x.ty()),
    ))
}

fn insert_slice(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(1..=6);
    let (dims, slice) = random_slice(g, &x);
    let part = g.partner(&dims, x.element);
    Some(g.tensor_op(
        &x.dims,
        x.element,
        format_args!("tensor.insert_slice {part} into {x}{slice} : {} into", part.ty()),
    ))
}

fn concat(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(1..=5);
    let (mut dims, axis) = (x.dims.clone(), g.rng.usize(..x.rank()));
    if g.rng.bool() {
        dims[axis] = g.dim();
    }
    let y = g.partner(&dims, x.element);
    dims[axis] = x.dims[axis].combine("+", &y.dims[axis], |a, b| a + b);
    Some(g.tensor_op(
        &dims,
        x.element,
        format_args!("tensor.concat dim({axis}) {x}, {y} : ({}, {}) ->", x.ty(), y.ty()),
    ))
}

fn hide_extent(g: &mut Generator) -> Option<Tensor> {
    let x = g.pick(1..=6);
    let (mut dims, axis) = (x.dims.clone(), g.rng.usize(..x.rank()));
    dims[axis] = Dim::Dynamic(format!("({})", dims[axis].known()?));
    Some(g.tensor_op(&dims, x.element, format_args!("tensor.cast {x} : {} to", x.ty())))
}
