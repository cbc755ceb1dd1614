//! IREE's dispatch tensors: buffers that a dispatch loads tensors from and stores them to.
//!
//! They began in the `flow` dialect and moved to `iree_tensor_ext`. Each op, and the type, has both
//! names.
//!
//! ```
//! use shirr_flow::{Access, binding_type, bound_type};
//! use shirr_ir::Type;
//!
//! let bytes = Type::tensor(&[4], Type::int(8));
//! assert_eq!(bound_type(binding_type(Access::ReadOnly, bytes)), Some(bytes));
//! ```

use shirr_ir::constraints::{INDEX, RANKED_TENSOR};
use shirr_ir::{
    Attr, Dialect, Module, Op, OpDef, Parametric, Parser, Printer, Result, Slice, Spelling, Syntax,
    Traits, Type, TypeConstraint, TypeData, Value, ensure, ops, verify_dynamic_sizes,
};

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect {
    name: "iree_tensor_ext",
    ops: &[OPS],
    types: &[&DISPATCH_TENSOR],
    is_partial: true,
    ..Dialect::EMPTY
};

/// What a dispatch may do with a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Load from it.
    ReadOnly,
    /// Load from it and store to it.
    ReadWrite,
    /// Store to it.
    WriteOnly,
}

const ACCESSES: [(&str, Access); 3] = [
    ("readonly", Access::ReadOnly),
    ("readwrite", Access::ReadWrite),
    ("writeonly", Access::WriteOnly),
];

static DISPATCH_TENSOR: Parametric = Parametric {
    name: "iree_tensor_ext.dispatch.tensor",
    aliases: &[("flow.dispatch.tensor", Spelling::Legacy)],
    alias_name: "",
    parse: parse_type,
    print: print_type,
};

/// The type of a binding that holds a `tensor`.
pub fn binding_type(access: Access, tensor: Type) -> Type {
    Type::new(TypeData::Dialect { def: &DISPATCH_TENSOR, parameters: parameters(access, tensor) })
}

fn parameters(access: Access, tensor: Type) -> Vec<Attr> {
    vec![Attr::i64(access as i64), tensor.into()]
}

fn parts(parameters: &[Attr]) -> Option<((&'static str, Access), Type)> {
    let &[access, tensor] = parameters else { return None };
    Some((*ACCESSES.get(access.as_int()? as usize)?, tensor.as_type()?))
}

fn binding_parts(binding: Type) -> Option<(Access, Type)> {
    match binding.data() {
        TypeData::Dialect { def, parameters } if **def == DISPATCH_TENSOR => {
            parts(parameters).map(|((_, access), tensor)| (access, tensor))
        }
        _ => None,
    }
}

/// The tensor type that a binding holds, if `binding` is the type of one.
pub fn bound_type(binding: Type) -> Option<Type> {
    Some(binding_parts(binding)?.1)
}

/// What may be done with a binding, if `binding` is the type of one.
pub fn access(binding: Type) -> Option<Access> {
    Some(binding_parts(binding)?.0)
}

/// The type of a binding like `binding` that holds a `tensor`. Any other type stays as it is.
pub fn with_bound_type(binding: Type, tensor: Type) -> Type {
    access(binding).map_or(binding, |access| binding_type(access, tensor))
}

fn parse_type(p: &mut Parser<'_>) -> Result<Vec<Attr>> {
    p.between("<", ">", |p| {
        let found = ACCESSES.into_iter().find(|(keyword, _)| p.eat(keyword));
        let (_, access) =
            found.ok_or_else(|| p.error("expected readonly, readwrite or writeonly"))?;
        p.expect(":")?;
        let tensor = p.ty()?;
        if !tensor.is_ranked_tensor() {
            return Err(p.error(format_args!("expected a ranked tensor type, got '{tensor}'")));
        }
        Ok(parameters(access, tensor))
    })
}

fn print_type(p: &mut Printer<'_>, parameters: &[Attr]) {
    if let Some(((keyword, _), tensor)) = parts(parameters) {
        p.str("<").str(keyword).str(":").ty(tensor).str(">");
    }
}

const BINDING: TypeConstraint = TypeConstraint::new("dispatch.tensor", |ty| access(ty).is_some());

const ACCESS: OpDef =
    OpDef { attrs: Slice::ATTRS, traits: Traits::SEGMENTED_OPERANDS, ..OpDef::EMPTY };

macro_rules! syntax {
    ($operands:literal, $types:literal) => {
        Syntax::Format(concat!(
            $operands,
            " `,` `offsets` `=` custom<DynamicIndexList>($offsets, $static_offsets) \
              `,` `sizes` `=` custom<DynamicIndexList>($sizes, $static_sizes) \
              `,` `strides` `=` custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` ",
            $types
        ))
    };
}

ops! {
    static OPS;

    /// Reads a slice of a binding as a tensor.
    Load LOAD "iree_tensor_ext.dispatch.tensor.load" (
        source: one BINDING,
        source_dims: many INDEX,
        offsets: many INDEX,
        sizes: many INDEX,
        strides: many INDEX,
    ) -> (result: one RANKED_TENSOR) {
        aliases: &[("flow.dispatch.tensor.load", Spelling::Legacy)],
        syntax: syntax!("$source", "type($source) (`{` $source_dims^ `}`)? `->` type($result)"),
        verify: |module, op| {
            let load = Load { module, op };
            verify_access(module, op, load.source(), load.source_dims(), load.result())
        },
        ..ACCESS
    }

    /// Writes a tensor to a slice of a binding.
    Store STORE "iree_tensor_ext.dispatch.tensor.store" (
        value: one RANKED_TENSOR,
        target: one BINDING,
        target_dims: many INDEX,
        offsets: many INDEX,
        sizes: many INDEX,
        strides: many INDEX,
    ) -> () {
        aliases: &[("flow.dispatch.tensor.store", Spelling::Legacy)],
        syntax: syntax!(
            "$value `,` $target",
            "type($value) `->` type($target) (`{` $target_dims^ `}`)?"
        ),
        verify: |module, op| {
            let store = Store { module, op };
            verify_access(module, op, store.target(), store.target_dims(), store.value())
        },
        ..ACCESS
    }
}

fn verify_access(
    module: &Module,
    op: Op,
    binding: Value,
    dims: &[Value],
    part: Value,
) -> Result<()> {
    let whole = bound_type(module.ty(binding)).expect("the port's constraint holds");
    verify_dynamic_sizes(module, op, whole, dims)?;
    Slice::verify(module, op, whole.rank())?;
    let part = module.ty(part);
    ensure!(
        module,
        op,
        part.rank() <= whole.rank(),
        "expected a tensor of at most rank {}, got '{part}'",
        whole.rank()
    );
    Ok(())
}
