//! The `hal.interface` ops.
//!
//! Today each names the pipeline's layout. In the older form, a binding names its set and its
//! descriptor type, and a constant only its position; printed for LLVM 24, such an op gets the
//! smallest layout that covers it.

use shirr_ir::constraints::{ANY, ARRAY_ATTR, I32_ATTR, INDEX, INDEX_ATTR};
use shirr_ir::{
    Attr, AttrConstraint, AttrDef, AttrForm, Module, Names, Op, OpDef, OpState, Parser, Printer,
    Result, Spelling, Syntax, Traits, Type, ensure, ops, verify_dynamic_sizes,
};

use crate::layout::{
    DESCRIPTOR_FLAGS, DESCRIPTOR_TYPE, LAYOUT, is_a, parse_flags, print_flags, uniform_layout,
};

/// The most bindings or constants that a dispatch may have.
pub const MAX_ORDINALS: i64 = 4096;

const ORDINAL: AttrConstraint = INDEX_ATTR.confined("index attribute from 0 to 4095", |attr| {
    attr.as_int().is_some_and(|ordinal| (0..MAX_ORDINALS).contains(&ordinal))
});

const LAYOUT_ATTR: AttrDef = AttrDef::optional(
    "layout",
    AttrConstraint::new("executable entry point layout specification", |attr| is_a(attr, &LAYOUT)),
);

const ALIGNMENT: AttrDef = AttrDef::optional("alignment", INDEX_ATTR);

const WORKGROUP: OpDef = OpDef {
    attrs: &[
        AttrDef::required(
            "dimension",
            INDEX_ATTR.confined("index attribute from 0 to 2", |attr| {
                matches!(attr.as_int(), Some(0..3))
            }),
        ),
        AttrDef::optional("upper_bound", INDEX_ATTR),
    ],
    traits: Traits::PURE,
    syntax: Syntax::Format(
        "`[` $dimension `]` (`upper_bound` $upper_bound^)? attr-dict `:` type($result)",
    ),
    result_names: Names::With(|module, op, _, name| {
        let kind = module.def(op).name.trim_start_matches("hal.interface.workgroup.");
        name.extend(["workgroup_", kind, "_", ["x", "y", "z"][number(module, op, "dimension")]]);
    }),
    ..OpDef::EMPTY
};

ops! {
    pub(crate) static OPS;

    /// Gives one of the dispatch's buffers, from a byte offset on.
    Subspan SUBSPAN "hal.interface.binding.subspan"
    (byte_offset: opt INDEX, dynamic_dims: many INDEX) -> (result: one ANY) {
        attrs: &[
            LAYOUT_ATTR,
            AttrDef::optional("set", ORDINAL),
            AttrDef::required("binding", ORDINAL),
            AttrDef::optional(
                "descriptor_type",
                AttrConstraint::of_form("valid DescriptorType", AttrForm::Keyword(&DESCRIPTOR_TYPE)),
            ),
            ALIGNMENT,
            AttrDef::optional("descriptor_flags", I32_ATTR),
        ],
        traits: Traits::PURE.union(Traits::SEGMENTED_OPERANDS),
        syntax: Syntax::Custom { parse: parse_subspan, print: print_subspan },
        verify: verify_subspan,
        ..OpDef::EMPTY
    }

    /// Gives one of the dispatch's constants.
    ConstantLoad CONSTANT_LOAD "hal.interface.constant.load" () -> (result: one ANY) {
        attrs: &[
            LAYOUT_ATTR,
            AttrDef::required("ordinal", ORDINAL),
            ALIGNMENT,
            AttrDef::optional("values", ARRAY_ATTR),
        ],
        traits: Traits::PURE,
        syntax: Syntax::Custom { parse: parse_constant, print: print_constant },
        ..OpDef::EMPTY
    }

    /// Gives the workgroup's position along one axis of the grid.
    WorkgroupId WORKGROUP_ID "hal.interface.workgroup.id" () -> (result: one INDEX) { ..WORKGROUP }

    /// Gives the number of workgroups along one axis of the grid.
    WorkgroupCount WORKGROUP_COUNT "hal.interface.workgroup.count" () -> (result: one INDEX) {
        ..WORKGROUP
    }

    /// Gives the number of invocations along one axis of a workgroup.
    WorkgroupSize WORKGROUP_SIZE "hal.interface.workgroup.size" () -> (result: one INDEX) {
        ..WORKGROUP
    }
}

impl Subspan<'_> {
    /// The descriptor set, which is 0 unless the older form names another.
    pub fn set(self) -> usize {
        number(self.module, self.op, "set")
    }

    /// The binding's position in its set.
    pub fn binding(self) -> usize {
        number(self.module, self.op, "binding")
    }
}

impl ConstantLoad<'_> {
    /// The constant's position.
    pub fn ordinal(self) -> usize {
        number(self.module, self.op, "ordinal")
    }
}

fn number(module: &Module, op: Op, name: &str) -> usize {
    module.attr(op, name).and_then(Attr::as_int).unwrap_or_default() as usize
}

/// Reads `keyword(value)` into the attribute `name`, if the keyword is next.
fn clause(p: &mut Parser<'_>, state: &mut OpState, keyword: &str, name: &str) -> Result<bool> {
    let is_next = p.eat(keyword);
    if is_next {
        let form = state.def.attr(name).expect("the op has the attribute").constraint.form;
        let value = p.between("(", ")", |p| p.attr_in(form))?;
        state.set_attr(name, value);
    }
    Ok(is_next)
}

/// Writes ` keyword(value)` for each of the attributes that the op has.
fn print_clauses(p: &mut Printer<'_>, op: Op, clauses: &[(&str, &str)]) {
    let module = p.module;
    for &(keyword, name) in clauses {
        if let Some((def, value)) = module.def(op).attr(name).zip(module.attr(op, name)) {
            p.str(" ").str(keyword).str("(").attr_in(def.constraint.form, value).str(")");
        }
    }
}

fn print_type(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let others = module.discardable_attrs(op).entries().iter().copied();
    p.optional_dict(others).str(" : ").ty(module.ty(module.result(op)));
}

fn parse_type(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    p.attr_dict(state)?;
    p.expect(":")?;
    state.result_types.push(p.ty()?);
    Ok(())
}

const DESCRIPTOR: [(&str, &str); 3] =
    [("set", "set"), ("binding", "binding"), ("type", "descriptor_type")];

fn parse_subspan(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    if !clause(p, state, "layout", "layout")? {
        state.spelling = Some(Spelling::Legacy);
    }
    for (keyword, name) in DESCRIPTOR.into_iter().chain([("alignment", "alignment")]) {
        clause(p, state, keyword, name)?;
    }
    let offset = p.eat("offset").then(|| p.between("(", ")", Parser::operand)).transpose()?;
    p.add_operands_of(state, offset.as_slice(), Type::index())?;
    if p.eat("flags") {
        let flags = p.between("(", ")", |p| parse_flags(p, DESCRIPTOR_FLAGS))?;
        state.set_attr("descriptor_flags", flags);
    }
    parse_type(p, state)?;
    let dims = p.at("{").then(|| p.between("{", "}", Parser::operands)).transpose()?;
    p.add_operands_of(state, &dims.unwrap_or_default(), Type::index())
}

fn print_subspan(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let subspan = Subspan { module, op };
    match module.attr(op, "descriptor_type") {
        Some(kind) if p.spelling(op) == Spelling::Llvm24 && subspan.set() == 0 => {
            p.str(" layout(").attr(uniform_layout(0, subspan.binding() + 1, kind)).str(")");
            print_clauses(p, op, &[("binding", "binding")]);
        }
        _ => {
            print_clauses(p, op, &[("layout", "layout")]);
            print_clauses(p, op, &DESCRIPTOR);
        }
    }
    print_clauses(p, op, &[("alignment", "alignment")]);
    if let Some(offset) = subspan.byte_offset() {
        p.str(" offset(").value(offset).str(")");
    }
    if let Some(flags) = module.attr(op, "descriptor_flags") {
        print_flags(p.str(" flags("), DESCRIPTOR_FLAGS, flags);
        p.str(")");
    }
    print_type(p, op);
    if !subspan.dynamic_dims().is_empty() {
        p.str("{").values(subspan.dynamic_dims()).str("}");
    }
}

fn verify_subspan(module: &Module, op: Op) -> Result<()> {
    let has = |name| module.attr(op, name).is_some();
    ensure!(
        module,
        op,
        has("layout") || (has("set") && has("descriptor_type")),
        "expected a layout, or else a set and a descriptor type"
    );
    let subspan = Subspan { module, op };
    let ty = module.ty(subspan.result());
    let ty = shirr_flow::bound_type(ty).unwrap_or(ty);
    verify_dynamic_sizes(module, op, ty, subspan.dynamic_dims())
}

const HINTS: [(&str, &str); 2] = [("alignment", "alignment"), ("values", "values")];

fn parse_constant(p: &mut Parser<'_>, state: &mut OpState) -> Result<()> {
    if clause(p, state, "layout", "layout")? {
        clause(p, state, "ordinal", "ordinal")?;
    } else {
        state.spelling = Some(Spelling::Legacy);
        state.set_attr("ordinal", p.between("[", "]", |p| p.attr_in(ORDINAL.form))?);
    }
    for (keyword, name) in HINTS {
        clause(p, state, keyword, name)?;
    }
    parse_type(p, state)
}

fn print_constant(p: &mut Printer<'_>, op: Op) {
    let module = p.module;
    let ordinal = ConstantLoad { module, op }.ordinal() as i64;
    let is_newest = p.spelling(op) == Spelling::Llvm24;
    let smallest = || is_newest.then(|| uniform_layout(ordinal + 1, 0, Attr::unit()));
    match module.attr(op, "layout").or_else(smallest) {
        Some(layout) => p.str(" layout(").attr(layout).str(") ordinal(").int(ordinal).str(")"),
        None => p.str("[").int(ordinal).str("]"),
    };
    print_clauses(p, op, &HINTS);
    print_type(p, op);
}
