//! From a block to a [`Body`], and back.

use rustc_hash::FxHashMap;
use shirr_ir::{
    Attr, Block, Builder, Loc, Module, Op, OpDef, OpState, Region, Traits, Type, TypeData, Value,
};
use shirr_math::scalar_state;
use shirr_scalar::{Flags, ScalarOp};
use smallvec::SmallVec;

use super::{Body, BodyBuilder, Inst, Kind, Ref, Refs};

/// The outer values that a body reads, in the order that it numbers them.
pub type Captures = SmallVec<[Value; 2]>;

/// What `op` computes, if [`Kind::Scalar`] says everything about it but its shape.
pub(crate) fn arithmetic(module: &Module, op: Op) -> Option<(ScalarOp, Flags)> {
    let computed = shirr_arith::scalar_op(module, op)?;
    let mut values = module.operands(op).iter().copied().chain(module.results(op));
    (values.all(|value| is_plain(module.ty(value).element()))
        && module.discardable_attrs(op).entries().is_empty())
    .then_some(computed)
}

struct Importer<'m> {
    module: &'m Module,
    builder: BodyBuilder,
    values: FxHashMap<Value, Ref>,
    captures: Captures,
}

impl Importer<'_> {
    fn value(&mut self, value: Value) -> Ref {
        *self.values.entry(value).or_insert_with(|| {
            let ty = self.module.ty(value);
            match scalar_constant(self.module, value) {
                Some(bits) => self.builder.constant(ty, bits),
                None => {
                    self.captures.push(value);
                    self.builder.capture(ty)
                }
            }
        })
    }

    fn operands(&mut self, op: Op) -> Refs {
        self.module.operands(op).iter().map(|&operand| self.value(operand)).collect()
    }

    fn op(&mut self, op: Op) -> Option<()> {
        let (module, def) = (self.module, self.module.def(op));
        let results = module.results(op);
        if !def.has(Traits::PURE) || !module.regions(op).is_empty() || results.is_empty() {
            return None;
        }
        let first = results.get(0);
        if matches!(module.ty(first).data(), TypeData::Tuple(_)) {
            return None;
        }
        let operands = self.operands(op);
        let kind = if let Some(bits) = scalar_constant(module, first) {
            Kind::Constant(bits)
        } else if def == &shirr_linalg::INDEX {
            Kind::Index(module.attr(op, "dim")?.as_int()? as u32)
        } else if let Some((op, flags)) =
            arithmetic(module, op).filter(|_| !module.ty(first).is_shaped())
        {
            Kind::Scalar(op, flags)
        } else {
            Kind::Other(def, module.attrs(op))
        };
        let tuple = (matches!(kind, Kind::Other(..)) && results.len() > 1).then(|| {
            let types = results.clone().map(|result| module.ty(result)).collect();
            self.builder.push(kind, &operands, Type::new(TypeData::Tuple(types)))
        });
        for (position, result) in results.enumerate() {
            let ty = module.ty(result);
            let value = match (kind, tuple) {
                (_, Some(tuple)) => self.builder.push(Kind::Result(position as u32), &[tuple], ty),
                (Kind::Scalar(op, flags), _) => {
                    self.builder.push(Kind::Scalar(op.result(position), flags), &operands, ty)
                }
                _ => self.builder.push(kind, &operands, ty),
            };
            self.values.insert(result, value);
        }
        Some(())
    }
}

fn scalar_constant(module: &Module, value: Value) -> Option<u128> {
    module.constant(value).filter(|_| is_plain(module.ty(value)))?.as_bits()
}

/// Whether `ty` is a signless scalar whose values [`Kind::Constant`] can hold.
pub(crate) fn is_plain(ty: Type) -> bool {
    ty.width().is_some_and(|width| (1..=128).contains(&width)) && ty.signless() == ty
}

impl Body {
    /// The body of a block that ends in a yield, and the outer values that it reads. Outer scalar
    /// constants are copied in. There is none if an op has an effect or a region.
    pub fn import(module: &Module, block: Block) -> Option<(Self, Captures)> {
        let mut builder = BodyBuilder::new();
        let arguments = module.arguments(block).iter();
        let values = arguments.map(|&value| (value, builder.argument(module.ty(value)))).collect();
        let mut importer = Importer { module, builder, values, captures: Captures::new() };
        let around = module.loc(module.block_owner(block)?);
        let terminator = module.last_op(block)?;
        for op in module.ops(block).take_while(|&op| op != terminator) {
            let loc = module.loc(op);
            importer.builder.loc = if loc == around { Loc::UNKNOWN } else { loc };
            importer.op(op)?;
        }
        importer.builder.loc = Loc::UNKNOWN;
        let yields = importer.operands(terminator);
        Some((importer.builder.finish(&yields), importer.captures))
    }

    /// Makes a region that reads `captures` and ends in the op `terminator`. Only the captures that
    /// it reads need be valid.
    pub fn emit(
        &self,
        builder: &mut Builder<'_>,
        captures: &[Value],
        terminator: &'static OpDef,
    ) -> Region {
        self.emit_with(builder, captures, terminator, &mut shirr_arith::constant)
    }

    /// As [`Self::emit`], where `constant` gives each constant's value, which may be an outer one.
    pub fn emit_with(
        &self,
        builder: &mut Builder<'_>,
        captures: &[Value],
        terminator: &'static OpDef,
        constant: &mut dyn FnMut(&mut Builder<'_>, Attr) -> Value,
    ) -> Region {
        builder.region(self.arguments.iter().copied(), |builder, arguments| {
            let yields = self.emit_ops(builder, arguments, captures, None, constant);
            builder.op(OpState::new(terminator).operands(&yields));
        })
    }

    /// Inserts the ops and gives the yielded values. With `lanes`, a tensor or vector type, each op
    /// works on that shape; the body must then be all arithmetic.
    pub fn emit_ops(
        &self,
        builder: &mut Builder<'_>,
        arguments: &[Value],
        captures: &[Value],
        lanes: Option<Type>,
        constant: &mut dyn FnMut(&mut Builder<'_>, Attr) -> Value,
    ) -> SmallVec<[Value; 4]> {
        let around = builder.loc;
        let mut values = SmallVec::<[Value; 32]>::with_capacity(self.insts.len());
        // The two results of an op are two instructions, and one op again here.
        let mut pairs = FxHashMap::default();
        for (position, Inst { kind, ty, operands: refs }) in self.insts.iter().enumerate() {
            builder.loc = self.location(position).unwrap_or(around);
            let ty = lanes.map_or(*ty, |lanes| lanes.with_element(*ty));
            let operands: SmallVec<[_; 4]> = refs.iter().map(|at| values[at.index()]).collect();
            values.push(match *kind {
                Kind::Argument(position) => arguments[position as usize],
                Kind::Capture(position) => captures[position as usize],
                Kind::Constant(bits) => constant(
                    builder,
                    if ty.is_shaped() { Attr::splat(ty, bits) } else { Attr::from_bits(ty, bits) },
                ),
                Kind::Index(dim) => shirr_linalg::index(builder, dim as usize),
                Kind::Scalar(op, flags) => match op.part() {
                    None => builder.value(scalar_state(op, flags).operands(&operands).result(ty)),
                    Some(part) => {
                        let pair = *pairs.entry((op.result(0), flags, refs)).or_insert_with(|| {
                            let first = builder.ty(operands[0]);
                            let has_carry = matches!(op, ScalarOp::AddUIExtended(_));
                            let second =
                                if has_carry { first.with_element(Type::bool()) } else { first };
                            builder.op(scalar_state(op, flags)
                                .operands(&operands)
                                .results([first, second]))
                        });
                        builder.results(pair).get(part as usize)
                    }
                },
                Kind::Other(def, attrs) => {
                    let mut state = OpState::new(def).attrs(attrs);
                    state.operands.extend_from_slice(&operands);
                    builder.value(match ty.data() {
                        TypeData::Tuple(types) => state.results(types.iter().copied()),
                        _ => state.result(ty),
                    })
                }
                Kind::Result(position) => {
                    let op = builder.defining_op(operands[0]).expect("a tuple is an op's results");
                    builder.results(op).get(position as usize)
                }
            });
        }
        builder.loc = around;
        self.yields.iter().map(|value| values[value.index()]).collect()
    }
}
