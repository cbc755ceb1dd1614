//! Random modules, built through the API, come back from their text unchanged.

use std::collections::HashMap;

use fastrand::Rng;
use shirr_ir::{
    AffineExpr, AffineMap, Attr, AttrData, Block, Builder, DYNAMIC, Dict, Elements, FloatKind, Loc,
    Location, Module, Name, OpDef, OpState, PrintOptions, Region, Signedness, Type, TypeData,
    Value,
};

use crate::{demo, read, write};

struct Maker(Rng);

impl Maker {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.usize(..items.len())]
    }

    fn several<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.0.usize(..=most)).map(|_| make(self)).collect()
    }

    fn scalar(&mut self) -> Type {
        use FloatKind::{BF16, F4E2M1FN, F8E4M3FN, F8E8M0FNU, F16, F32, F64, TF32};
        let signedness =
            self.pick(&[Signedness::Signless, Signedness::Signed, Signedness::Unsigned]);
        match self.0.u8(..5) {
            0 => Type::index(),
            1 | 2 => {
                Type::float(self.pick(&[F4E2M1FN, F8E4M3FN, F8E8M0FNU, BF16, F16, TF32, F32, F64]))
            }
            _ => Type::new(TypeData::Int {
                width: self.pick(&[1, 3, 8, 32, 48, 64, 128]),
                signedness,
            }),
        }
    }

    fn bits(&mut self, ty: Type) -> u128 {
        self.0.u128(..) >> (128 - ty.width().unwrap())
    }

    fn ty(&mut self, depth: u32) -> Type {
        let shape = self.several(3, |maker| maker.pick(&[0, 1, 7, DYNAMIC]));
        match self.0.u8(..if depth == 0 { 4 } else { 6 }) {
            0 | 1 => self.scalar(),
            2 => Type::tensor(&shape, self.scalar()),
            3 => Type::memref(&shape, self.scalar()),
            4 => Type::new(TypeData::Tuple(self.several(18, |maker| maker.ty(depth - 1)))),
            _ => Type::function(
                &self.several(2, |m| m.ty(depth - 1)),
                &self.several(2, |m| m.ty(depth - 1)),
            ),
        }
    }

    fn name(&mut self) -> String {
        let mut name = self
            .several(3, |maker| maker.pick(&['a', '7', '.', ' ', '"', '\\', '\n', 'é', '}', '>']));
        name.push('x');
        name.into_iter().collect()
    }

    fn attr(&mut self, module: &Module, depth: u32) -> Attr {
        let scalar = self.scalar();
        match self.0.u8(..if depth == 0 { 9 } else { 11 }) {
            0 | 1 => Attr::from_bits(scalar, self.bits(scalar)),
            2 => Attr::bytes(&self.several(5, |maker| maker.0.u8(..)), None),
            3 => Attr::symbol(&self.name()),
            4 => self.ty(1).into(),
            5 => Attr::int_array(64, &self.several(3, |maker| maker.0.i64(..))),
            6 => {
                let result = |m: &mut Self| {
                    (AffineExpr::dim(m.0.usize(..2)) * m.0.i64(-3..4)).floor_div(2) + m.0.i64(-3..4)
                };
                AffineMap::new(2, 0, self.several(2, result)).into()
            }
            7 => Location::Named {
                name: Attr::string(&self.name()),
                child: Location::Unknown.into(),
            }
            .into(),
            8 => {
                let ty = Type::tensor(&self.several(3, |maker| maker.pick(&[0, 1, 2, 11])), scalar);
                let (count, stride) =
                    (ty.element_count().unwrap(), Elements::stride(scalar).unwrap());
                let bytes = (0..count)
                    .flat_map(|_| self.bits(scalar).to_le_bytes().into_iter().take(stride));
                module.dense(ty, bytes.collect::<Vec<u8>>())
            }
            9 => Attr::array(self.several(3, |maker| maker.attr(module, depth - 1))),
            _ => self.dict(module, depth - 1).into(),
        }
    }

    fn dict(&mut self, module: &Module, depth: u32) -> Dict {
        Dict::new(self.several(2, |maker| (Name::new(&maker.name()), maker.attr(module, depth))))
    }

    /// Adds ops that use and extend `visible`.
    fn ops(&mut self, module: &mut Module, block: Block, visible: &mut Vec<Value>, depth: u32) {
        visible.extend(module.arguments(block));
        for _ in 0..self.0.usize(..5) {
            let state = match self.0.u8(..if visible.is_empty() { 1 } else { 4 }) {
                0 => {
                    let ty = self.scalar();
                    OpState::new(&demo::CONSTANT)
                        .attr("value", Attr::from_bits(ty, self.bits(ty)))
                        .result(ty)
                }
                1 => {
                    let (value, hints) =
                        (self.pick(visible), Attr::case(&demo::HINTS, self.0.u32(1..8)));
                    OpState::new(&demo::ADD)
                        .operands(&[value; 2])
                        .attr("hints", hints)
                        .result(module.ty(value))
                }
                _ => {
                    let mut state = OpState::new(OpDef::unregistered("x.op"))
                        .operands(&self.several(3, |maker| maker.pick(visible)))
                        .results(self.several(3, |maker| maker.ty(2)));
                    state.regions = self
                        .several(2.min(depth as usize), |m| m.region(module, visible, depth - 1))
                        .into();
                    state
                }
            };
            let state = state.attrs(self.dict(module, 2));
            let op = Builder::at_end(module, block, Loc::UNKNOWN).op(state);
            visible.extend(module.results(op));
        }
    }

    /// Blocks that each may use what the entry block defines.
    fn region(&mut self, module: &mut Module, visible: &[Value], depth: u32) -> Region {
        let region = module.create_region();
        let blocks =
            self.several(3, |maker| module.create_block(maker.several(2, |maker| maker.ty(1))));
        let mut shared = visible.to_vec();
        for &block in &blocks {
            module.append_block(region, block);
            let mut own = shared.clone();
            self.ops(module, block, if block == blocks[0] { &mut shared } else { &mut own }, depth);
            let mut branch = OpState::new(OpDef::unregistered("x.branch"));
            branch.successors =
                self.several(blocks.len() - 1, |maker| maker.pick(&blocks[1..])).into();
            Builder::at_end(module, block, Loc::UNKNOWN).op(branch);
        }
        region
    }
}

/// An attribute's content, which does not depend on where its module keeps the elements.
fn content(module: &Module, attr: Attr) -> String {
    match attr.data() {
        AttrData::Dense { .. } => format!("{:?}", module.elements(attr)),
        AttrData::Array(items) => {
            format!("{:?}", items.iter().map(|&item| content(module, item)).collect::<Vec<_>>())
        }
        AttrData::Dict(dict) => dict
            .entries()
            .iter()
            .map(|entry| format!("({}={})", entry.0, content(module, entry.1)))
            .collect(),
        data => format!("{data:?}"),
    }
}

/// Each op, with values and blocks numbered as they are met. The printer plays no part in it.
fn outline(module: &Module) -> Vec<String> {
    let (mut values, mut blocks) = (HashMap::new(), HashMap::new());
    let describe = |op| {
        let inner = || module.regions(op).iter().flat_map(|&region| module.blocks(region));
        let mentioned =
            module.operands(op).iter().chain(inner().flat_map(|&block| module.arguments(block)));
        let mentioned = mentioned.copied().chain(module.results(op)).map(|value| {
            let next = values.len();
            (*values.entry(value).or_insert(next), module.ty(value))
        });
        let targets = inner().chain(module.successors(op)).map(|&block| {
            let next = blocks.len();
            (*blocks.entry(block).or_insert(next), module.ops(block).count())
        });
        let attrs = content(module, module.attrs(op).into());
        format!(
            "{:?} {attrs} {:?} {:?}",
            module.def(op),
            mentioned.collect::<Vec<_>>(),
            targets.collect::<Vec<_>>()
        )
    };
    module.walk(module.root()).map(describe).collect()
}

/// Whether `target` can be reached from block 0 without entering `avoided`.
fn reaches(edges: &[[usize; 2]], target: usize, avoided: usize) -> bool {
    let (mut seen, mut waiting) = (vec![false; edges.len()], vec![0]);
    while let Some(block) = waiting.pop() {
        if block != avoided && !std::mem::replace(&mut seen[block], true) {
            waiting.extend(edges[block]);
        }
    }
    seen[target]
}

#[test]
fn a_use_is_valid_if_no_path_to_it_avoids_the_definition() {
    let mut rng = Rng::with_seed(0);
    for _ in 0..500 {
        let count = rng.usize(3..20);
        let edges: Vec<_> =
            (0..count).map(|from| [(from + 1).min(count - 1), rng.usize(1..count)]).collect();
        let (definer, user) = (rng.usize(..count), rng.usize(..count));
        let block = |(at, [first, second]): (usize, &[usize; 2])| {
            let definition = if at == definer { "%v = demo.constant 1" } else { "" };
            let using = if at == user { "demo.add %v, %v : i64" } else { "" };
            format!("^{at}: {definition} {using} \"x.branch\"()[^{first}, ^{second}] : () -> ()\n")
        };
        let text =
            format!("demo.graph {{\n{}}}", edges.iter().enumerate().map(block).collect::<String>());
        assert_eq!(read(&text).is_ok(), !reaches(&edges, user, definer), "{text}");
    }
}

#[test]
fn random_modules_round_trip() {
    for seed in 0..200 {
        let mut module = Module::new();
        let body = module.body(module.root()).unwrap();
        Maker(Rng::with_seed(seed)).ops(&mut module, body, &mut Vec::new(), 2);
        let (generic, local_scope, debug_info) = (seed % 2 == 1, seed % 3 == 1, seed % 5 == 1);
        let options = PrintOptions { generic, local_scope, debug_info, ..PrintOptions::default() };
        let text = write(&module, options);
        let copy = read(&text).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_eq!(outline(&copy), outline(&module), "seed {seed}");
        assert_eq!(write(&copy, options), text, "seed {seed}");
    }
}
