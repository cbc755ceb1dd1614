//! Functions and their returns.

use shirr_ir::constraints::{ANY, DICT_ARRAY, FUNCTION_TYPE_ATTR, STRING_ATTR, UNIT_ATTR};
use shirr_ir::{
    Attr, AttrDef, Block, Builder, Module, Op, OpDef, OpState, RegionDef, Result, Syntax, Traits,
    Type, Types, Value, ensure, ops,
};

use crate::signature::{parse, print};

pub(crate) const ARG_ATTRS: AttrDef = AttrDef::optional("arg_attrs", DICT_ARRAY);
pub(crate) const RES_ATTRS: AttrDef = AttrDef::optional("res_attrs", DICT_ARRAY);
pub(crate) const NO_INLINE: AttrDef = AttrDef::optional("no_inline", UNIT_ATTR);

ops! {
    pub(crate) static OPS;

    /// Defines a function, or declares one if it has no body.
    Func FUNC "func.func" () -> () {
        attrs: &[
            AttrDef::required("sym_name", STRING_ATTR),
            AttrDef::required("function_type", FUNCTION_TYPE_ATTR),
            AttrDef::optional("sym_visibility", STRING_ATTR),
            ARG_ATTRS,
            RES_ATTRS,
            NO_INLINE,
        ],
        regions: &[RegionDef::any("body")],
        traits: Traits::ISOLATED_FROM_ABOVE.union(Traits::SYMBOL),
        syntax: Syntax::Custom { parse, print },
        default_dialect: "func",
        verify: verify_func,
        ..OpDef::EMPTY
    }

    /// Ends a function with its results.
    Return RETURN "func.return" (operands: many ANY) -> () {
        traits: Traits::TERMINATOR,
        parents: &["func.func"],
        syntax: Syntax::Format("attr-dict ($operands^ `:` type($operands))?"),
        verify: verify_return,
        ..OpDef::EMPTY
    }
}

impl<'m> Func<'m> {
    /// The functions anywhere inside `root`, or `root` itself if it is one.
    pub fn all(module: &'m Module, root: Op) -> impl Iterator<Item = Self> {
        let next = move |&op: &Op| match module.is(op, &FUNC) {
            true => module.next_skipping_regions(op, root),
            false => module.next_in_preorder(op, root),
        };
        std::iter::successors(Some(root), next).filter_map(|op| Self::of(module, op))
    }

    /// Its name, without the `@`; empty if that is not UTF-8.
    pub fn name(self) -> &'static str {
        self.module.attr(self.op, "sym_name").and_then(Attr::as_str).unwrap_or_default()
    }

    /// Whether it can be called from outside the module.
    pub fn is_public(self) -> bool {
        self.module.attr(self.op, "sym_visibility").is_none_or(|v| v.as_str() == Some("public"))
    }

    /// Its function type.
    pub fn ty(self) -> Type {
        let ty = self.module.attr(self.op, "function_type").and_then(Attr::as_type);
        ty.expect("a verified function has a type")
    }

    /// The types of its arguments.
    pub fn input_types(self) -> &'static [Type] {
        self.ty().as_function().unwrap_or_default().0
    }

    /// The types of its results.
    pub fn result_types(self) -> &'static [Type] {
        self.ty().as_function().unwrap_or_default().1
    }

    /// Its entry block, unless it is a declaration.
    pub fn body(self) -> Option<Block> {
        self.module.body(self.op)
    }
}

/// Inserts a function of one block. `body` builds it from the arguments, and gives the results.
pub fn func<R: AsRef<[Value]>>(
    b: &mut Builder<'_>,
    name: &str,
    inputs: &[Type],
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Op {
    let mut results = Types::new();
    let region = b.region(inputs.iter().copied(), |b, arguments| {
        let values = body(b, arguments);
        results.extend(values.as_ref().iter().map(|&value| b.ty(value)));
        b.op(OpState::new(&RETURN).operands(values.as_ref()));
    });
    let state = OpState::new(&FUNC).attr("sym_name", Attr::string(name));
    b.op(state.attr("function_type", Type::function(inputs, &results)).region(region))
}

fn verify_func(module: &Module, op: Op) -> Result<()> {
    let func = Func { module, op };
    let inputs = func.input_types();
    verify_attr_list(module, op, ARG_ATTRS.name, "argument", inputs.len())?;
    verify_attr_list(module, op, RES_ATTRS.name, "result", func.result_types().len())?;
    let Some(body) = func.body() else { return Ok(()) };
    let arguments = module.arguments(body);
    ensure!(
        module,
        op,
        arguments.len() == inputs.len(),
        "entry block must have {} arguments to match function signature",
        inputs.len()
    );
    for (at, (&argument, &expected)) in arguments.iter().zip(inputs).enumerate() {
        let ty = module.ty(argument);
        ensure!(
            module,
            op,
            ty == expected,
            "type of entry block argument #{at}('{ty}') must match the type of the corresponding \
             argument in function signature('{expected}')"
        );
    }
    Ok(())
}

/// Checks the dictionaries of a function's `count` arguments or results.
fn verify_attr_list(module: &Module, op: Op, name: &str, what: &str, count: usize) -> Result<()> {
    let Some(dicts) = module.attr(op, name).and_then(Attr::as_array) else { return Ok(()) };
    ensure!(
        module,
        op,
        dicts.len() == count,
        "expects {what} attribute array to have the same number of elements as the number of \
         function {what}s, got {}, but expected {count}",
        dicts.len()
    );
    let mut entries = dicts.iter().filter_map(|dict| dict.as_dict()).flat_map(|d| d.entries());
    let all_prefixed = entries.all(|(name, _)| name.as_str().contains('.'));
    ensure!(module, op, all_prefixed, "{what}s may only have dialect attributes");
    Ok(())
}

fn verify_return(module: &Module, op: Op) -> Result<()> {
    let func = Func { module, op: module.parent_op(op).expect("the parent is checked") };
    let (operands, expected) = (module.operands(op), func.result_types());
    ensure!(
        module,
        op,
        operands.len() == expected.len(),
        "has {} operands, but enclosing function (@{}) returns {}",
        operands.len(),
        func.name(),
        expected.len()
    );
    for (at, (&operand, &expected)) in operands.iter().zip(expected).enumerate() {
        let ty = module.ty(operand);
        ensure!(
            module,
            op,
            ty == expected,
            "type of return operand {at} ('{ty}') doesn't match function result type \
             ('{expected}') in function @{}",
            func.name()
        );
    }
    Ok(())
}
