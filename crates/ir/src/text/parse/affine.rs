//! Affine maps and integer sets.

use rustc_hash::FxHashMap;

use super::{Parser, fail};
use crate::{AffineExpr, AffineMap, AffineOp, Attr, AttrData, IntegerSet, Result, limits};

/// The dimensions and symbols that expressions may name.
#[derive(Default)]
struct Inputs<'a> {
    names: FxHashMap<&'a str, AffineExpr>,
    dims: usize,
    symbols: usize,
    /// How many operators the current expression has so far.
    operators: u32,
}

impl<'a> Parser<'a> {
    /// `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        let mut inputs = self.affine_inputs()?;
        self.expect("->")?;
        let results = self.list("(", ")", |parser| {
            inputs.operators = 0;
            parser.affine_sum(&mut inputs)
        })?;
        Ok(AffineMap::new(inputs.dims, inputs.symbols, results))
    }

    /// `(d0)[s0] : (d0 >= s0)`.
    pub(super) fn integer_set(&mut self) -> Result<Attr> {
        let mut inputs = self.affine_inputs()?;
        self.expect(":")?;
        let mut constraints =
            self.list("(", ")", |parser| parser.affine_constraint(&mut inputs))?;
        if constraints.is_empty() {
            constraints.push((AffineExpr::constant(0), true));
        }
        let (results, is_equality): (Vec<_>, _) = constraints.into_iter().unzip();
        let constraints = AffineMap::new(inputs.dims, inputs.symbols, results);
        Ok(Attr::new(AttrData::Set(IntegerSet { constraints, is_equality })))
    }

    fn affine_constraint(&mut self, inputs: &mut Inputs<'a>) -> Result<(AffineExpr, bool)> {
        inputs.operators = 0;
        let left = self.affine_sum(inputs)?;
        let relation = self.peek();
        if !((self.eat(">") || self.eat("<") || self.eat("=")) && self.eat("=")) {
            fail!(
                self.loc(),
                "expected '== affine-expr' or '>= affine-expr' at end of affine constraint"
            );
        }
        let right = self.affine_sum(inputs)?;
        Ok((if relation == b'<' { right - left } else { left - right }, relation == b'='))
    }

    fn affine_inputs(&mut self) -> Result<Inputs<'a>> {
        let mut names = FxHashMap::default();
        let mut declare = |parser: &mut Self, open, close, make: fn(usize) -> AffineExpr| {
            let first = names.len();
            let declared = parser.list(open, close, |parser| {
                let loc = parser.loc();
                let name = parser.keyword().map_err(|_| parser.expected("bare identifier"))?;
                if names.insert(name, make(names.len() - first)).is_some() {
                    fail!(loc, "redefinition of identifier '{name}'");
                }
                Ok(())
            });
            declared.map(|declared| declared.len())
        };
        let dims = declare(self, "(", ")", AffineExpr::dim)?;
        let symbols = if self.at("[") { declare(self, "[", "]", AffineExpr::symbol)? } else { 0 };
        Ok(Inputs { names, dims, symbols, operators: 0 })
    }

    fn count_operator(&self, inputs: &mut Inputs<'a>) -> Result<()> {
        inputs.operators += 1;
        if inputs.operators > limits::AFFINE_OPERATORS {
            let limit = limits::AFFINE_OPERATORS;
            fail!(self.loc(), "affine expression nests more than {limit} operators");
        }
        Ok(())
    }

    fn affine_sum(&mut self, inputs: &mut Inputs<'a>) -> Result<AffineExpr> {
        let mut sum = self.affine_product(inputs)?;
        loop {
            let is_minus = self.eat("-");
            if !is_minus && !self.eat("+") {
                return Ok(sum);
            }
            self.count_operator(inputs)?;
            let term = self.affine_product(inputs)?;
            sum = if is_minus { sum - term } else { sum + term };
        }
    }

    fn affine_product(&mut self, inputs: &mut Inputs<'a>) -> Result<AffineExpr> {
        const OPERATORS: [AffineOp; 4] =
            [AffineOp::Mul, AffineOp::FloorDiv, AffineOp::CeilDiv, AffineOp::Mod];
        let mut left = self.affine_operand(inputs)?;
        loop {
            let loc = self.loc();
            let Some(op) = OPERATORS.into_iter().find(|op| self.eat(op.symbol())) else {
                return Ok(left);
            };
            self.count_operator(inputs)?;
            let right = self.affine_operand(inputs)?;
            if op == AffineOp::Mul && !right.is_symbolic() && !left.is_symbolic() {
                fail!(
                    loc,
                    "non-affine expression: at least one of the multiply operands has to be either a constant or symbolic"
                );
            }
            if op != AffineOp::Mul && !right.is_symbolic() {
                let op = op.symbol();
                fail!(
                    loc,
                    "non-affine expression: right operand of {op} has to be either a constant or symbolic"
                );
            }
            left = AffineExpr::binary(op, left, right);
        }
    }

    fn affine_operand(&mut self, inputs: &mut Inputs<'a>) -> Result<AffineExpr> {
        let loc = self.loc();
        if self.at("(") {
            self.nested(|parser| parser.between("(", ")", |parser| parser.affine_sum(inputs)))
        } else if self.eat("-") {
            self.count_operator(inputs)?;
            Ok(self.nested(|parser| parser.affine_operand(inputs))? * -1)
        } else if self.at_number() {
            match self.number()?.magnitude() {
                Some(value) => Ok(AffineExpr::constant(value)),
                None => fail!(loc, "constant too large for index"),
            }
        } else {
            let name = self.keyword().map_err(|_| self.expected("affine expression"))?;
            match inputs.names.get(name) {
                Some(&input) => Ok(input),
                None => fail!(loc, "use of undeclared identifier '{name}'"),
            }
        }
    }
}
