//! The rules, which offer ways to get each illegal tensor in its storage type.
//!
//! A tensor `t` has two classes: `bits(t)`, any stored tensor that truncates to it, and `zext(t)`,
//! the one whose upper bits are zero. Where those are known to be zero the two classes merge, and
//! that spreads from op to op with no mask ever offered.

use egg::Id;
use rustc_hash::FxHashMap;
use shirr_arith::{EXTUI, TRUNCI};
use shirr_ir::{ElementFlow, Module, Op, Region, Role, Site, Traits, Value, ValueDef};
use smallvec::SmallVec;

use super::known::{Known, is_loaded};
use super::sites::{Place, Sites, group_of};
use super::terms::{Kind, OpIndex, Root, Terms};
use super::{Options, casts, illegal_width, is_illegal, storage_type};

/// A named identity on storage types.
pub struct Rule {
    /// Its name in traces and reports.
    pub name: &'static str,
    /// The two sides that it says are equal.
    pub identity: &'static str,
    /// When they are.
    pub conditions: &'static str,
    /// Adds its alternatives for an op, and tells whether that settles the op.
    apply: fn(&mut Saturation<'_>, Op) -> bool,
}

/// The rules, in the order in which each op tries them.
pub static RULES: &[Rule] = &[
    Rule {
        name: "store-truncation",
        identity: "bits(trunci x) = x, and zext(trunci x) = x",
        conditions: "x has the storage type; for zext, its upper bits are known to be zero",
        apply: truncation,
    },
    Rule {
        name: "store-extension",
        identity: "extui t = zext(t)",
        conditions: "the result has the storage type of t",
        apply: extension,
    },
    Rule {
        name: "store-op",
        identity: "bits(op(t..)) = op(bits(t)..), and zext(op(t..)) = op(zext(t)..)",
        conditions: "the op declares its element flow; its scalars are cast where they meet it",
        apply: stored_op,
    },
];

/// The classes of an illegal tensor.
#[derive(Clone, Copy)]
struct Forms {
    bits: Id,
    extended: Id,
    /// Whether the tensor also exists in its own type, as an argument or from an opaque op.
    is_kept: bool,
}

impl Forms {
    /// The forms of a tensor that is stored with zero upper bits.
    fn clean(class: Id) -> Self {
        Self { bits: class, extended: class, is_kept: false }
    }
}

/// Which form of a tensor control flow hands on. A loop makes a cycle, which extraction cannot
/// price node by node, so each convention gets an e-graph of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handover {
    Bits,
    Extended,
}

struct Saturation<'m> {
    module: &'m Module,
    options: Options,
    handover: Handover,
    terms: Terms,
    forms: FxHashMap<Value, Forms>,
    known: Known<'m>,
    /// For each region of several blocks, whether all its branches declare their element flow.
    branches: FxHashMap<Region, bool>,
}

/// Applies the rules to `ops`. Each only adds to the forms of the op's results, so one sweep does.
pub(super) fn saturate(module: &Module, ops: &[Op], options: Options, handover: Handover) -> Terms {
    let mut saturation = Saturation {
        module,
        options,
        handover,
        terms: Terms::default(),
        forms: FxHashMap::default(),
        known: Known::new(module),
        branches: FxHashMap::default(),
    };
    for &op in ops {
        match RULES.iter().find(|rule| (rule.apply)(&mut saturation, op)) {
            Some(rule) => tracing::trace!(rule = rule.name, op = module.def(op).name, "offered"),
            None => saturation.forbid(op),
        }
    }
    saturation.terms
}

/// Whether `op` is a cast between two tensor types that are stored alike.
pub(super) fn is_free_cast(module: &Module, op: Op) -> bool {
    let stored = |value| storage_type(module.ty(value)).unwrap_or(module.ty(value));
    (module.is(op, &TRUNCI) || module.is(op, &EXTUI))
        && stored(module.operands(op)[0]) == stored(module.result(op))
}

fn truncation(s: &mut Saturation<'_>, op: Op) -> bool {
    let module = s.module;
    if !module.is(op, &TRUNCI) || !is_free_cast(module, op) {
        return false;
    }
    let (source, result) = (module.operands(op)[0], module.result(op));
    let width = illegal_width(module.ty(result)).expect("it is narrower than its storage");
    let fits =
        s.known.fits(source, width) || s.options.loads_are_extended && is_loaded(module, source);
    let forms = match is_illegal(module.ty(source)) {
        true => s.forms(source),
        false => Forms::clean(s.legal(source)),
    };
    let forms = if fits {
        Forms { is_kept: false, ..forms }
    } else {
        let bits = s.terms.add(Kind::LowBits, [forms.bits]);
        s.dirty(result, bits)
    };
    s.define(result, forms);
    s.terms.casts.push((op, None));
    true
}

fn extension(s: &mut Saturation<'_>, op: Op) -> bool {
    let module = s.module;
    if !module.is(op, &EXTUI) || !is_free_cast(module, op) {
        return false;
    }
    let (extended, result) = (s.forms(module.operands(op)[0]).extended, module.result(op));
    s.define(result, Forms::clean(extended));
    let replacement = (!is_illegal(module.ty(result))).then_some(extended);
    s.terms.casts.push((op, replacement));
    true
}

fn stored_op(s: &mut Saturation<'_>, op: Op) -> bool {
    let module = s.module;
    let sites = match module.parent_block(op).and_then(|block| module.parent_region(block)) {
        Some(region) if !module.successors(op).is_empty() && !s.knows_branches(region) => {
            Some(Sites::fixed(module, op))
        }
        _ => Sites::of(module, op).filter(|_| casts::can_store_value(module, op)),
    };
    let Some(sites) = sites else { return false };
    let index = s.terms.ops.len() as OpIndex;
    let operands: SmallVec<[(Place, Id); 4]> =
        sites.operands().map(|(_, place)| (place, s.operand(place))).collect();
    let plain = s.terms.add(Kind::Stored(index), operands.iter().map(|operand| operand.1));

    // A result's upper bits come from the operands of its group; casts in a body leave them zero.
    let mut dirty_groups: SmallVec<[usize; 2]> = SmallVec::new();
    let mut cleaned: SmallVec<[Id; 4]> = SmallVec::new();
    let result_groups: SmallVec<[usize; 2]> =
        sites.results().filter_map(|result| group_of(result.role)).collect();
    for &(place, class) in &operands {
        cleaned.push(match place.role {
            Role::Carries(group) if !s.is_clean(place.value) && result_groups.contains(&group) => {
                dirty_groups.push(group);
                s.forms(place.value).extended
            }
            _ => class,
        });
    }
    let clean = (!dirty_groups.is_empty()).then(|| {
        let clean = s.terms.add(Kind::Stored(index), cleaned);
        let is_ranked = sites.tensors.iter().all(|place| module.ty(place.value).is_ranked_tensor());
        if module.def(op).has(Traits::ELEMENTWISE_MAPPABLE) && is_ranked {
            s.terms.offer(clean, Kind::Lanewise(index), operands.iter().map(|operand| operand.1));
        }
        s.terms.offer(plain, Kind::LowBits, [clean]);
        clean
    });

    for Place { role, value, .. } in sites.results() {
        let is_dirty = group_of(role).is_some_and(|group| dirty_groups.contains(&group));
        if role == Role::Fixed {
            let forms = s.kept(value);
            s.define(value, forms);
            continue;
        }
        let stored = s.terms.add(Kind::Retyped(value), [plain]);
        let forms = match clean.filter(|_| is_dirty) {
            _ if role == Role::Forwarded => s.forwarded(value, stored),
            None => Forms::clean(stored),
            Some(clean) => {
                let forms = s.dirty(value, stored);
                s.terms.offer(forms.extended, Kind::Retyped(value), [clean]);
                forms
            }
        };
        s.define(value, forms);
    }
    s.terms.ops.push(Root { op, sites, class: plain });
    true
}

impl Saturation<'_> {
    /// Requires an op that no rule has a form for, so that extraction names it.
    fn forbid(&mut self, op: Op) {
        let illegal = self.terms.add(Kind::Illegal(self.terms.ops.len() as OpIndex), []);
        self.terms.ops.push(Root { op, sites: Sites::fixed(self.module, op), class: illegal });
        for result in self.module.results(op) {
            self.define(result, Forms::clean(illegal));
        }
    }

    /// The class that an op on storage types takes for an illegal operand.
    fn operand(&mut self, Place { role, value, .. }: Place) -> Id {
        let forms = self.forms(value);
        match role {
            Role::Fixed | Role::Shape if forms.is_kept => self.terms.add(Kind::Kept(value), []),
            Role::Fixed => self.terms.add(Kind::Truncated(value), [forms.bits]),
            Role::Forwarded if self.handover == Handover::Extended => forms.extended,
            Role::Number => forms.extended,
            _ => forms.bits,
        }
    }

    /// The class of a legal value, which may be an extension that is going away.
    fn legal(&mut self, value: Value) -> Id {
        let extension = self
            .module
            .defining_op(value)
            .filter(|&op| self.module.is(op, &EXTUI) && is_free_cast(self.module, op));
        match extension {
            Some(_) => self.forms(value).extended,
            None => self.terms.add(Kind::Kept(value), []),
        }
    }

    /// The forms of a tensor whose upper bits are unknown, so that `zext(t)` is a mask of `bits`.
    fn dirty(&mut self, value: Value, bits: Id) -> Forms {
        Forms { bits, extended: self.terms.add(Kind::Masked(value), [bits]), is_kept: false }
    }

    /// The forms of a tensor that control flow hands on as `stored`.
    fn forwarded(&mut self, value: Value, stored: Id) -> Forms {
        match self.handover {
            Handover::Bits => self.dirty(value, stored),
            Handover::Extended => Forms::clean(stored),
        }
    }

    /// The forms of a tensor that keeps its type.
    fn kept(&mut self, value: Value) -> Forms {
        Forms { is_kept: true, ..Forms::clean(self.terms.add(Kind::Extended(value), [])) }
    }

    fn is_clean(&mut self, value: Value) -> bool {
        let Forms { bits, extended, .. } = self.forms(value);
        self.terms.egraph.find(bits) == self.terms.egraph.find(extended)
    }

    /// Records the forms of a value, and merges them with those that earlier users assumed.
    fn define(&mut self, value: Value, forms: Forms) {
        if let Some(assumed) = self.forms.insert(value, forms) {
            self.terms.egraph.union(assumed.bits, forms.bits);
            self.terms.egraph.union(assumed.extended, forms.extended);
        }
    }

    fn forms(&mut self, value: Value) -> Forms {
        if let Some(&forms) = self.forms.get(&value) {
            return forms;
        }
        let forms = match self.module.value_def(value) {
            ValueDef::Argument(..) if self.is_forwarded(value) => {
                let stored = self.terms.add(Kind::Retyped(value), []);
                self.forwarded(value, stored)
            }
            ValueDef::Argument(..) => self.kept(value),
            _ => {
                let [bits, extended] = [false, true]
                    .map(|is_extended| self.terms.add(Kind::Pending { value, is_extended }, []));
                Forms { bits, extended, is_kept: false }
            }
        };
        self.forms.insert(value, forms);
        forms
    }

    /// Whether a block's argument comes from control flow that declares its element flow.
    fn is_forwarded(&mut self, argument: Value) -> bool {
        let module = self.module;
        let ValueDef::Argument(block, at) = module.value_def(argument) else { return false };
        let region = module.parent_region(block).expect("the block is in the module");
        if module.entry_block(region) != Some(block) {
            return self.knows_branches(region);
        }
        let owner = module.block_owner(block).expect("the block is in the module");
        let role = |flow: &ElementFlow| flow.0(module, owner, Site::Argument(at as usize));
        module.def(owner).interface().map(role) == Some(Role::Forwarded)
    }

    fn knows_branches(&mut self, region: Region) -> bool {
        let module = self.module;
        *self.branches.entry(region).or_insert_with(|| {
            module.blocks(region).iter().filter_map(|&block| module.last_op(block)).all(|last| {
                module.successors(last).is_empty()
                    || module.def(last).interface::<ElementFlow>().is_some()
            })
        })
    }
}
