//! The state of a program that is being generated, and what all kinds of step need from it.
//!
//! Programs are written as text, so that they owe nothing to the builders that the passes use.

use std::fmt::{self, Display};
use std::iter::zip;

use fastrand::Rng;

use super::program::{Program, Statement, names};
use super::{compute, layouts, tosa};

/// An element type.
pub type Element = &'static str;

/// The element types, the likelier ones more than once.
pub const ELEMENTS: &[Element] = &[
    "f32", "f32", "f32", "f32", "i32", "i32", "i8", "i8", "i1", "i1", "f16", "bf16", "f64", "i16",
    "i64", "i4", "i7", "i33",
];

/// The most elements that a step starts from, by [`Dim::estimate`].
const MAX_COUNT: i64 = 800;

pub fn is_float(element: Element) -> bool {
    !element.starts_with('i')
}

pub fn width(element: Element) -> u32 {
    element.trim_start_matches(char::is_alphabetic).parse().expect("elements end in their width")
}

/// Joins items with commas.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

#[derive(Clone, PartialEq)]
pub enum Dim {
    Static(i64),
    /// Equal formulas are equal extents. One that is a single word comes from an argument.
    Dynamic(String),
}

impl Dim {
    pub fn known(&self) -> Option<i64> {
        if let Self::Static(extent) = *self { Some(extent) } else { None }
    }

    /// The extent that `f` gives from two others; `symbol` tells it from other formulas.
    pub fn combine(&self, symbol: &str, other: &Self, f: impl Fn(i64, i64) -> i64) -> Self {
        match (self, other) {
            (&Self::Static(a), &Self::Static(b)) => Self::Static(f(a, b)),
            _ => Self::Dynamic(format!("({} {symbol} {})", self.formula(), other.formula())),
        }
    }

    /// A guess at the extent, which grows with its formula.
    fn estimate(&self) -> i64 {
        self.known().unwrap_or_else(|| 5 + 2 * self.formula().matches(' ').count() as i64)
    }

    fn formula(&self) -> String {
        match self {
            Self::Static(extent) => extent.to_string(),
            Self::Dynamic(formula) => formula.clone(),
        }
    }
}

pub fn fixed(shape: &[i64]) -> Vec<Dim> {
    shape.iter().copied().map(Dim::Static).collect()
}

pub fn tensor_type(dims: &[Dim], element: Element) -> String {
    let extent = |dim: &Dim| dim.known().map_or("?x".into(), |extent| format!("{extent}x"));
    format!("tensor<{}{element}>", dims.iter().map(extent).collect::<String>())
}

/// A tensor value. It displays as its name.
#[derive(Clone)]
pub struct Tensor {
    pub name: String,
    pub dims: Vec<Dim>,
    pub element: Element,
}

impl Tensor {
    pub fn ty(&self) -> String {
        tensor_type(&self.dims, self.element)
    }

    pub fn rank(&self) -> usize {
        self.dims.len()
    }

    /// The extents, if all are static.
    pub fn shape(&self) -> Option<Vec<i64>> {
        self.dims.iter().map(Dim::known).collect()
    }
}

impl Display for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// `%a, %b : A, B`.
pub fn typed(tensors: &[Tensor]) -> String {
    format!("{} : {}", list(tensors), list(tensors.iter().map(Tensor::ty)))
}

/// Adds a statement, or gives up if the values at hand do not suit it.
pub type Step = fn(&mut Generator) -> Option<Tensor>;

pub struct Generator {
    pub rng: Rng,
    program: Program,
    /// The statement that is being written.
    text: String,
    names: usize,
    /// The tensors in scope, oldest first.
    pub pool: Vec<Tensor>,
    /// For each dynamic extent, a tensor and a dimension that have it.
    sources: Vec<(Tensor, usize)>,
    /// The layouts used so far, so that later packs and unpacks can match them.
    pub packings: Vec<layouts::Packing>,
    /// The element types of this program; few, so that values meet.
    elements: Vec<Element>,
    has_dynamic_shapes: bool,
    steps: Vec<Step>,
    pub depth: usize,
}

/// The program of a seed.
pub fn generate(seed: u64) -> Program {
    let mut rng = Rng::with_seed(seed);
    // Each program has its own mix of steps, so that rare combinations come up.
    let mut steps = vec![compute::elementwise as Step];
    for family in [compute::STEPS, layouts::STEPS, tosa::STEPS] {
        let share = [0.0, 0.3, 0.6][rng.usize(..3)];
        steps.extend(family.iter().filter(|_| rng.f64() < share));
    }
    if rng.bool() {
        steps.extend(
            [layouts::pack, layouts::unpack, layouts::pack, layouts::unpack, compute::elementwise]
                .map(|step| step as Step),
        );
    }
    let elements = (0..rng.usize(1..4)).map(|_| ELEMENTS[rng.usize(..ELEMENTS.len())]).collect();
    let mut g = Generator {
        has_dynamic_shapes: rng.u32(..3) == 0,
        rng,
        program: Program::default(),
        text: String::new(),
        names: 0,
        pool: Vec::new(),
        sources: Vec::new(),
        packings: Vec::new(),
        elements,
        steps,
        depth: 0,
    };
    for _ in 0..g.rng.usize(2..14) {
        g.statement();
    }
    g.finish()
}

impl Generator {
    fn statement(&mut self) {
        let start = self.pool.len();
        self.step();
        let is_argument =
            |name: &String| self.program.arguments.iter().any(|argument| argument.0 == *name);
        let made = self.pool[start..].iter().filter(|tensor| !is_argument(&tensor.name));
        let defines = made.map(|tensor| (tensor.name.clone(), tensor.ty())).collect();
        self.program.statements.push(Statement { defines, text: std::mem::take(&mut self.text) });
    }

    /// Takes one random step, whose result is the last of the pool.
    pub fn step(&mut self) -> Tensor {
        loop {
            let step = self.steps[self.rng.usize(..self.steps.len())];
            if let Some(result) = step(self) {
                return result;
            }
        }
    }

    /// Returns the values that nothing uses, and a few that something does.
    fn finish(mut self) -> Program {
        let Program { statements, results, .. } = &mut self.program;
        for (at, statement) in statements.iter().enumerate() {
            let later = || statements[at + 1..].iter().flat_map(|later| names(&later.text));
            let Some(last) = statement.defines.last() else { continue };
            if !later().any(|name| name == last.0) || self.rng.u32(..10) == 0 {
                results.push(last.clone());
            }
        }
        self.program
    }

    pub fn one_in(&mut self, n: u32) -> bool {
        self.rng.u32(..n) == 0
    }

    pub fn choose<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    pub fn permutation(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..length).collect();
        self.rng.shuffle(&mut order);
        order
    }

    pub fn element(&mut self) -> Element {
        self.elements[self.rng.usize(..self.elements.len())]
    }

    pub fn dim(&mut self) -> Dim {
        if self.has_dynamic_shapes && self.one_in(3) {
            return Dim::Dynamic(format!("n{}", self.rng.u32(..3)));
        }
        Dim::Static(self.choose(&[1, 2, 3, 4, 4, 5, 6, 8, 8, 12, 16]))
    }

    pub fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    pub fn line(&mut self, text: impl Display) {
        self.text += &format!("{:indent$}{text}\n", "", indent = 2 * self.depth);
    }

    /// Writes an op with one result, which stays out of the pool.
    pub fn op(&mut self, text: impl Display) -> String {
        let name = self.name();
        self.line(format_args!("{name} = {text}"));
        name
    }

    /// Writes an op whose text ends in its result type, which is appended.
    pub fn tensor_op(&mut self, dims: &[Dim], element: Element, text: impl Display) -> Tensor {
        let name = self.op(format_args!("{text} {}", tensor_type(dims, element)));
        self.offer(Tensor { name, dims: dims.into(), element })
    }

    /// Writes an op in destination style: `head ins(..) outs(..) tail`.
    pub fn update(
        &mut self,
        head: impl Display,
        inputs: &[Tensor],
        output: Tensor,
        tail: impl Display,
    ) -> Tensor {
        let name = self.op(format_args!(
            "{head} ins({}) outs({output} : {}) {tail}",
            typed(inputs),
            output.ty()
        ));
        self.offer(Tensor { name, ..output })
    }

    /// Lets later steps use a tensor.
    pub fn offer(&mut self, tensor: Tensor) -> Tensor {
        let dynamic = (0..tensor.rank()).filter(|&at| tensor.dims[at].known().is_none());
        self.sources.extend(dynamic.map(|at| (tensor.clone(), at)));
        self.pool.push(tensor.clone());
        tensor
    }

    /// Writes a region's contents, whose values go out of scope afterwards.
    pub fn nested<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let (pool, sources, packings) = (self.pool.len(), self.sources.len(), self.packings.len());
        self.depth += 1;
        let outcome = body(self);
        self.depth -= 1;
        self.pool.truncate(pool);
        self.sources.truncate(sources);
        self.packings.truncate(packings);
        outcome
    }

    pub fn scalar_argument(&mut self, ty: impl Display) -> String {
        let name = self.name();
        self.program.arguments.push((name.clone(), ty.to_string()));
        name
    }

    pub fn argument(&mut self, dims: &[Dim], element: Element) -> Tensor {
        let name = self.scalar_argument(tensor_type(dims, element));
        self.offer(Tensor { name, dims: dims.into(), element })
    }

    /// A recent tensor that `suits`, if there is one.
    pub fn find(&mut self, suits: impl Fn(&Tensor) -> bool) -> Option<Tensor> {
        let count = |tensor: &Tensor| tensor.dims.iter().map(Dim::estimate).product::<i64>();
        let is_small = |tensor: &&Tensor| count(tensor) <= MAX_COUNT && tensor.rank() <= 6;
        let found: Vec<_> =
            self.pool.iter().filter(is_small).filter(|tensor| suits(tensor)).collect();
        let back = if self.rng.u32(..3) == 0 { self.rng.usize(..found.len().max(1)) } else { 0 };
        found.into_iter().nth_back(back).cloned()
    }

    /// A tensor with a rank in `ranks`; now and then, a new argument.
    pub fn pick(&mut self, ranks: std::ops::RangeInclusive<usize>) -> Tensor {
        let found = self.find(|tensor| ranks.contains(&tensor.rank()));
        found.filter(|_| !self.one_in(12)).unwrap_or_else(|| {
            let rank = self.rng.usize(1..=3).clamp(*ranks.start(), *ranks.end());
            let (dims, element) =
                ((0..rank).map(|_| self.dim()).collect::<Vec<_>>(), self.element());
            self.argument(&dims, element)
        })
    }

    /// A tensor of exactly this type: an old one, a constant, an argument or a computed one.
    pub fn partner(&mut self, dims: &[Dim], element: Element) -> Tensor {
        let found = self.find(|tensor| tensor.dims == dims && tensor.element == element);
        if let Some(found) = found.filter(|_| !self.one_in(3)) {
            return found;
        }
        let is_derived = |dim: &Dim| dim.formula().starts_with('(');
        match dims.iter().map(Dim::known).collect::<Option<Vec<_>>>() {
            Some(shape) if self.one_in(3) => {
                let values = self.dense(&shape, element);
                self.tensor_op(dims, element, format_args!("arith.constant {values} :"))
            }
            _ if dims.iter().any(is_derived) => compute::iota(self, dims, element),
            _ => self.argument(dims, element),
        }
    }

    /// A number that rewrites are likely to care about.
    pub fn literal(&mut self, element: Element) -> String {
        if is_float(element) {
            return self
                .choose(&[
                    "0.0", "-0.0", "1.0", "-1.0", "0.5", "2.0", "6.0", "-2.5", "127.0", "0.1",
                ])
                .into();
        }
        let most = (1_i128 << (width(element) - 1)) - 1;
        match self.choose(&[0, 0, 1, 1, -1, 2, 3, 7, -5, 100, 127, -128, 255, most, -most - 1]) {
            value if element == "i1" => (value & 1).to_string(),
            value => value.clamp(-most - 1, most).to_string(),
        }
    }

    pub fn constant(&mut self, element: Element) -> String {
        let value = self.literal(element);
        self.op(format_args!("arith.constant {value} : {element}"))
    }

    pub fn dense(&mut self, shape: &[i64], element: Element) -> String {
        fn nest(g: &mut Generator, shape: &[i64], element: Element) -> String {
            let Some((&extent, inner)) = shape.split_first() else { return g.literal(element) };
            format!("[{}]", list((0..extent).map(|_| nest(g, inner, element))))
        }
        let is_splat = self.one_in(3) || shape.iter().product::<i64>() > 300;
        format!("dense<{}>", nest(self, if is_splat { &[] } else { shape }, element))
    }

    pub fn index(&mut self, value: i64) -> String {
        self.op(format_args!("arith.constant {value} : index"))
    }

    /// An extent as an `index` value.
    pub fn extent(&mut self, dim: &Dim) -> String {
        if let Some(extent) = dim.known() {
            return self.index(extent);
        }
        let mut sources =
            self.sources.iter().filter(|(tensor, at)| tensor.dims[*at] == *dim).cloned();
        let found = if self.rng.bool() { sources.next() } else { sources.next_back() };
        let (tensor, at) =
            found.unwrap_or_else(|| (self.argument(std::slice::from_ref(dim), "i8"), 0));
        let position = self.index(at as i64);
        self.op(format_args!("tensor.dim {tensor}, {position} : {}", tensor.ty()))
    }

    /// An extent as an entry in a list of sizes.
    pub fn size(&mut self, dim: &Dim) -> String {
        dim.known().map_or_else(|| self.extent(dim), |extent| extent.to_string())
    }

    pub fn empty(&mut self, dims: &[Dim], element: Element) -> Tensor {
        let sizes: Vec<_> = dims.iter().map(|dim| self.size(dim)).collect();
        self.empty_of(dims, &sizes, element)
    }

    pub fn empty_of(&mut self, dims: &[Dim], sizes: &[String], element: Element) -> Tensor {
        let dynamic =
            zip(dims, sizes).filter(|(dim, _)| dim.known().is_none()).map(|(_, size)| size);
        let name = self.op(format_args!(
            "tensor.empty({}) : {}",
            list(dynamic),
            tensor_type(dims, element)
        ));
        Tensor { name, dims: dims.into(), element }
    }

    pub fn filled(&mut self, dims: &[Dim], element: Element) -> Tensor {
        let (value, empty) = (self.constant(element), self.empty(dims, element));
        let ty = empty.ty();
        self.tensor_op(
            dims,
            element,
            format_args!("linalg.fill ins({value} : {element}) outs({empty} : {ty}) ->"),
        )
    }

    /// The first value of a reduction.
    pub fn initial(&mut self, dims: &[Dim], element: Element) -> Tensor {
        if self.one_in(3) { self.partner(dims, element) } else { self.filled(dims, element) }
    }
}
