//! Allocating, reading and writing buffers.

use shirr_ir::constraints::{ANY, ANY_MEMREF, BOOL_ATTR, I64_ATTR, INDEX, MEMREF};
use shirr_ir::{
    Attr, AttrData, AttrDef, DYNAMIC, Module, Names, Op, OpDef, Result, Spelling, Syntax, Traits,
    Type, TypeRule, Value, count_dynamic, ensure, ops, shapes_agree,
};

use crate::strides::placement;

const ALIGNMENT: AttrDef = AttrDef::optional(
    "alignment",
    I64_ATTR.confined(
        "64-bit signless integer attribute whose value is positive and whose value is a power of \
         two > 0",
        |attr| attr.as_int().is_some_and(|bytes| bytes > 0 && bytes.count_ones() == 1),
    ),
);

const ACCESS_ATTRS: &[AttrDef] =
    &[ALIGNMENT, AttrDef::optional_or("nontemporal", BOOL_ATTR, || Attr::bool(false))];

/// The ops whose end frees what `memref.alloca` allocates inside them.
const STACK_SCOPES: &[&str] = &["func.func", "util.func", "scf.for", "scf.forall", "scf.parallel"];

const ALLOCATION: OpDef = OpDef {
    attrs: &[ALIGNMENT],
    traits: Traits::SEGMENTED_OPERANDS,
    syntax: Syntax::Spelled(&[
        (Spelling::Llvm22, "`(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)"),
        (
            Spelling::Llvm24,
            "`(` $sizes `)` (`` `[` $symbols^ `]`)? (`alignment` `=` $alignment^)? attr-dict
             `:` type($memref)",
        ),
    ]),
    verify: verify_allocation,
    ..OpDef::EMPTY
};

/// The rule that the port `element` has the element type of the port `memref`.
const fn holds(element: &'static str, description: &'static str) -> TypeRule {
    TypeRule::Derived { from: "memref", to: element, derive: Type::element, description }
}

ops! {
    pub(crate) static OPS;

    /// Allocates a buffer on the heap.
    Alloc ALLOC "memref.alloc" (sizes: many INDEX, symbols: many INDEX) -> (memref: one MEMREF) {
        result_names: Names::Fixed("alloc"),
        ..ALLOCATION
    }

    /// Allocates a buffer that lasts until the function or loop around it ends.
    Alloca ALLOCA "memref.alloca" (sizes: many INDEX, symbols: many INDEX) -> (memref: one MEMREF) {
        result_names: Names::Fixed("alloca"),
        verify: |module, op| {
            ensure!(
                module,
                op,
                module.ancestors(op).any(|outer| STACK_SCOPES.contains(&module.def(outer).name)),
                "requires an ancestor op with AutomaticAllocationScope trait"
            );
            verify_allocation(module, op)
        },
        ..ALLOCATION
    }

    /// Frees a buffer.
    Dealloc DEALLOC "memref.dealloc" (memref: one ANY_MEMREF) -> () {
        syntax: Syntax::Format("$memref attr-dict `:` type($memref)"),
        ..OpDef::EMPTY
    }

    /// Reads one element.
    Load LOAD "memref.load" (memref: one MEMREF, indices: many INDEX) -> (result: one ANY) {
        attrs: ACCESS_ATTRS,
        types: &[holds("result", "result type matches element type of 'memref'")],
        syntax: Syntax::Spelled(&[
            (Spelling::Llvm22, "$memref `[` $indices `]` attr-dict `:` type($memref)"),
            (
                Spelling::Llvm24,
                "$memref `[` $indices `]`
                 oilist(`alignment` `(` $alignment `)` | `nontemporal` `(` $nontemporal `)`)
                 attr-dict `:` type($memref)",
            ),
        ]),
        verify: |module, op| {
            let load = Load { module, op };
            verify_indices(module, op, "load", load.memref(), load.indices())
        },
        ..OpDef::EMPTY
    }

    /// Writes one element.
    Store STORE "memref.store" (value: one ANY, memref: one MEMREF, indices: many INDEX) -> () {
        attrs: ACCESS_ATTRS,
        types: &[holds("value", "type of 'value' matches element type of 'memref'")],
        syntax: Syntax::Spelled(&[
            (Spelling::Llvm22, "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"),
            (
                Spelling::Llvm24,
                "$value `,` $memref `[` $indices `]`
                 oilist(`alignment` `(` $alignment `)` | `nontemporal` `(` $nontemporal `)`)
                 attr-dict `:` type($memref)",
            ),
        ]),
        verify: |module, op| {
            let store = Store { module, op };
            verify_indices(module, op, "store", store.memref(), store.indices())
        },
        ..OpDef::EMPTY
    }

    /// Copies every element of one buffer to another.
    CopyOp COPY "memref.copy" (source: one ANY_MEMREF, target: one ANY_MEMREF) -> () {
        syntax: Syntax::Format(
            "$source `,` $target attr-dict `:` type($source) `to` type($target)",
        ),
        verify: |module, op| {
            let [from, to] = [0, 1].map(|at| module.ty(module.operands(op)[at]));
            let same = from.element() == to.element();
            ensure!(module, op, same, "requires the same element type for all operands");
            ensure!(module, op, shapes_agree(from, to), "requires the same shape for all operands");
            Ok(())
        },
        ..OpDef::EMPTY
    }
}

fn verify_allocation(module: &Module, op: Op) -> Result<()> {
    let alloc = Alloc { module, op };
    let ty = module.ty(alloc.memref());
    ensure!(
        module,
        op,
        alloc.sizes().len() == count_dynamic(ty.shape()),
        "dimension operand count does not equal memref dynamic dimension count"
    );
    let expected = match placement(ty).0.map(Attr::data) {
        Some(AttrData::Map(map)) => map.symbols(),
        Some(AttrData::Strided { strides, offset }) => {
            count_dynamic(strides) + usize::from(*offset == DYNAMIC)
        }
        _ => 0,
    };
    let given = alloc.symbols().len();
    ensure!(
        module,
        op,
        given == expected,
        "symbol operand count does not equal memref symbol count: expected {expected}, got {given}"
    );
    Ok(())
}

fn verify_indices(module: &Module, op: Op, what: &str, memref: Value, at: &[Value]) -> Result<()> {
    let (rank, given) = (module.ty(memref).rank(), at.len());
    ensure!(
        module,
        op,
        rank == given,
        "incorrect number of indices for {what}, expected {rank} but got {given}"
    );
    Ok(())
}
