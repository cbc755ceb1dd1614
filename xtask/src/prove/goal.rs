//! A statement at one choice of types, as a straight-line program that both checkers read.
//!
//! Its right side and conditions are built by the code that builds them for the rewriter.

use shirr::ir::Type;
use shirr::rewrite::body::{Body, BodyBuilder, Inst, Kind, Ref};
use shirr::rewrite::scalar::{
    Algebra, Bindings, Meaning, Relation, Statement, Term, VARIABLES, is_well_typed, mirror,
};
use shirr::scalar::{Flags, Operation, ScalarOp, ScalarType};

/// One thing to prove.
pub struct Goal {
    /// It has an argument for each variable, and yields the two sides and then the conditions.
    pub body: Body,
    pub relation: Relation,
    /// For each argument, whether it is a constant, which is never poison.
    pub is_constant: Vec<bool>,
}

pub fn scalar(ty: Type) -> ScalarType {
    ty.scalar().expect("goals have only scalars")
}

/// The typed op of an instruction, if it has one.
pub fn operation(body: &Body, inst: &Inst) -> Option<Operation> {
    let Kind::Scalar(op, flags) = inst.kind else { return None };
    let types: Vec<_> = inst.operands.iter().map(|&operand| scalar(body[operand].ty)).collect();
    Some(Operation::new(op, flags, &types, scalar(inst.ty)))
}

/// Every way of typing `op` with operands from `types` and this result.
pub fn typings(op: ScalarOp, result: ScalarType, types: &[ScalarType]) -> Vec<Vec<ScalarType>> {
    let mut lists = vec![Vec::new()];
    for _ in 0..op.arity() {
        let longer =
            |list: &Vec<_>| types.iter().map(|&ty| [&list[..], &[ty]].concat()).collect::<Vec<_>>();
        lists = lists.iter().flat_map(longer).collect();
    }
    lists.retain(|operands| is_well_typed(op, operands, result));
    lists
}

/// A goal that is partly built.
#[derive(Clone, Default)]
struct Draft {
    builder: BodyBuilder,
    bindings: Bindings,
    is_constant: Vec<bool>,
}

impl Draft {
    /// Every way of building `pattern`, with these flags, as a value of type `ty`.
    fn patterns(
        mut self,
        pattern: &Term,
        flags: Flags,
        ty: ScalarType,
        types: &[ScalarType],
    ) -> Vec<(Self, Ref)> {
        match (pattern.word.meaning, pattern.operands) {
            (Meaning::Named, [name, inner]) => {
                let mut drafts = self.patterns(inner, flags, ty, types);
                let slot = name.slot().expect("a name is a variable");
                drafts.iter_mut().for_each(|(draft, value)| draft.bindings[slot] = Some(*value));
                return drafts;
            }
            (Meaning::Flagged(more), [inner]) => {
                return self.patterns(inner, flags | more, ty, types);
            }
            (meaning @ (Meaning::Value(slot) | Meaning::Constant(slot)), _)
                if self.bindings[slot].is_none() =>
            {
                self.bindings[slot] = Some(self.builder.argument(ty.into()));
                self.is_constant.push(matches!(meaning, Meaning::Constant(_)));
            }
            _ => {}
        }
        if pattern.operands.is_empty() {
            let bindings = self.bindings;
            return pattern
                .evaluate(&mut self, &bindings, ty)
                .map(|value| (self, value))
                .into_iter()
                .collect();
        }
        let mut drafts = Vec::new();
        for op in pattern.roots() {
            for operand_types in typings(op, ty, types) {
                let mut partial = vec![(self.clone(), Vec::new())];
                for (operand, ty) in pattern.operands.iter().zip(operand_types) {
                    let extend = |(draft, values): (Self, Vec<Ref>)| {
                        let built = draft.patterns(operand, Flags::NONE, ty, types).into_iter();
                        built.map(move |(draft, value)| (draft, [&values[..], &[value]].concat()))
                    };
                    partial = partial.into_iter().flat_map(extend).collect();
                }
                drafts.extend(partial.into_iter().map(|(mut draft, operands)| {
                    let value = draft.op(op, flags, &operands, ty);
                    (draft, value)
                }));
            }
        }
        drafts
    }

    /// Two ops that both have `contract` may skip the rounding between them, and here they do.
    fn op(&mut self, op: ScalarOp, flags: Flags, operands: &[Ref], ty: ScalarType) -> Ref {
        let first = self.builder[operands[0]].clone();
        if (op, flags) == (ScalarOp::ExtF, Flags::CONTRACT)
            && first.kind == Kind::Scalar(ScalarOp::TruncF, Flags::CONTRACT)
            && self.type_of(first.operands[0]) == ty
        {
            return first.operands[0];
        }
        self.builder.push(Kind::Scalar(op, flags), operands, ty.into())
    }

    /// The goal, unless the rest is ill typed or a condition fails on the types alone.
    fn finish(mut self, statement: &Statement, lhs: Ref) -> Option<Goal> {
        let mut bindings = self.bindings;
        bindings[VARIABLES - 1] = Some(lhs);
        let ty = self.type_of(lhs);
        let mut yields = vec![lhs, statement.rhs.evaluate(&mut self, &bindings, ty)?];
        for condition in statement.conditions {
            let holds = condition.evaluate(&mut self, &bindings, ScalarType::Int(1));
            yields.push(holds.filter(|&holds| self.builder[holds].kind != Kind::Constant(0))?);
        }
        let body = self.builder.finish(&yields);
        Some(Goal { body, relation: statement.relation, is_constant: self.is_constant })
    }
}

impl Algebra for Draft {
    type Value = Ref;

    fn type_of(&self, value: Ref) -> ScalarType {
        scalar(self.builder[value].ty)
    }

    fn variable(&self, value: Ref) -> Ref {
        value
    }

    fn constant(&mut self, ty: ScalarType, bits: u128) -> Ref {
        self.builder.constant(ty.into(), bits)
    }

    fn apply(&mut self, operation: &Operation, operands: &[Ref]) -> Ref {
        let bits: Option<Vec<_>> =
            operands.iter().map(|&at| self.builder[at].kind.constant()).collect();
        match bits.map(|bits| operation.eval(&bits)) {
            Some(Ok(bits)) => self.constant(operation.result, bits),
            _ => self.op(operation.op, operation.flags, operands, operation.result),
        }
    }
}

impl Goal {
    /// `statement` at each choice from `types` at which it applies.
    pub fn all(statement: &Statement, types: &[ScalarType]) -> Vec<Self> {
        let lhs = types
            .iter()
            .flat_map(|&ty| Draft::default().patterns(&statement.lhs, Flags::NONE, ty, types));
        lhs.filter_map(|(draft, lhs)| draft.finish(statement, lhs)).collect()
    }

    /// That `op` equals its mirror image, which patterns match in its place.
    pub fn mirror_images(op: ScalarOp, types: &[ScalarType]) -> Vec<Self> {
        let Some(image) = mirror(op) else { return Vec::new() };
        let typed = types
            .iter()
            .flat_map(|&ty| typings(op, ty, types).into_iter().map(move |from| (from[0], ty)));
        let goal = |(from, ty): (ScalarType, ScalarType)| {
            let mut builder = BodyBuilder::new();
            let [a, b] = [from.into(); 2].map(|ty| builder.argument(ty));
            let sides = [(op, [a, b]), (image, [b, a])]
                .map(|(op, operands)| builder.scalar(op, &operands, ty.into()));
            Self {
                body: builder.finish(&sides),
                relation: Relation::Equal,
                is_constant: vec![false; 2],
            }
        };
        typed.map(goal).collect()
    }

    pub fn sides(&self) -> [Ref; 2] {
        [self.body.yields()[0], self.body.yields()[1]]
    }

    pub fn conditions(&self) -> &[Ref] {
        &self.body.yields()[2..]
    }

    /// Whether the left side lets a zero have either sign.
    pub fn ignores_zero_sign(&self) -> bool {
        let root = self.body[self.sides()[0]].kind;
        matches!(root, Kind::Scalar(_, flags) if flags.contains(Flags::NSZ))
    }

    /// The widest type among the variables and the result.
    pub fn widest(&self) -> ScalarType {
        let types = self.body.arguments().iter().copied().chain([self.body[self.sides()[0]].ty]);
        types.map(scalar).max_by_key(|&ty| (ty.width(), ty)).expect("there is a result")
    }
}
