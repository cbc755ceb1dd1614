//! The names of values and blocks.
//!
//! A region is numbered before the regions inside it, and those all start from where it ended.
//! In generic form the numbers never go back, and sibling regions are numbered last to first.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::Printer;
use crate::{Block, Module, Name, Names, Op, Region, Value};

/// `%stem`, `%stem_number`, `%argnumber` or `%number`, and `#index` in a group of results.
#[derive(Clone, Copy, Default)]
struct ValueName {
    stem: Option<Name>,
    number: Option<std::num::NonZeroU32>,
    index: u32,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    values: u32,
    arguments: u32,
    conflicts: u32,
}

/// The name of each value and block.
#[derive(Default)]
pub(super) struct ValueNames {
    values: SecondaryMap<Value, ValueName>,
    blocks: SecondaryMap<Block, u32>,
    /// The stem of numbered arguments, which takes no underscore.
    arg: Option<Name>,
}

struct Numberer<'m> {
    module: &'m Module,
    is_generic: bool,
    names: ValueNames,
    next: Counters,
    /// The stems in use without a number, and the order in which they were taken.
    taken: FxHashSet<Name>,
    trail: Vec<Name>,
    /// The regions that wait for those around them to be numbered.
    waiting: Vec<(Op, Region)>,
    hint: String,
}

/// Takes a counter's value, stored plus one so that no number is zero.
fn take(counter: &mut u32) -> Option<std::num::NonZeroU32> {
    *counter += 1;
    std::num::NonZeroU32::new(*counter)
}

impl ValueNames {
    pub fn new(module: &Module, is_generic: bool) -> Self {
        let mut names = Self { arg: Some(Name::new("arg")), ..Self::default() };
        names.values.resize(module.value_capacity());
        let mut numberer = Numberer {
            module,
            is_generic,
            names,
            next: Counters::default(),
            taken: FxHashSet::default(),
            trail: Vec::new(),
            waiting: Vec::new(),
            hint: String::new(),
        };
        for &region in module.regions(module.root()) {
            numberer.region(module.root(), region);
        }
        numberer.names
    }
}

impl Numberer<'_> {
    fn region(&mut self, owner: Op, region: Region) {
        let module = self.module;
        let (outer, trail, waiting) = (self.next, self.trail.len(), self.waiting.len());
        for (&block, number) in module.blocks(region).iter().zip(0..) {
            self.names.blocks[block] = number;
            for (position, &argument) in module.arguments(block).iter().enumerate() {
                self.names.values[argument] = if number > 0 {
                    self.numbered()
                } else if let Some(name) =
                    self.hinted(module.def(owner).argument_names, owner, position)
                {
                    name
                } else {
                    ValueName {
                        stem: self.names.arg,
                        number: take(&mut self.next.arguments),
                        index: 0,
                    }
                };
            }
            for op in module.ops(block) {
                self.results(op);
                self.waiting.extend(module.regions(op).iter().map(|&region| (op, region)));
            }
        }
        while self.waiting.len() > waiting {
            let (op, inner) = self.waiting.pop().expect("the list is not empty");
            self.region(op, inner);
        }
        if !self.is_generic {
            self.next = outer;
        }
        for stem in self.trail.drain(trail..) {
            self.taken.remove(&stem);
        }
    }

    /// Each named result starts a group. In a group of several, indices count from 1.
    fn results(&mut self, op: Op) {
        let mut previous: Option<Value> = None;
        for (position, result) in self.module.results(op).enumerate() {
            let hinted = self.hinted(self.module.def(op).result_names, op, position);
            self.names.values[result] = match (hinted, previous) {
                (Some(name), _) => name,
                (None, None) => self.numbered(),
                (None, Some(previous)) => {
                    let name = &mut self.names.values[previous];
                    name.index = name.index.max(1);
                    ValueName { index: name.index + 1, ..*name }
                }
            };
            previous = Some(result);
        }
    }

    fn numbered(&mut self) -> ValueName {
        ValueName { stem: None, number: take(&mut self.next.values), index: 0 }
    }

    fn hinted(&mut self, names: Names, op: Op, position: usize) -> Option<ValueName> {
        self.hint.clear();
        let hint = match names {
            _ if self.is_generic => return None,
            Names::Fixed(name) if position == 0 => name,
            Names::Numbered | Names::Fixed(_) => return None,
            Names::With(write) => {
                write(self.module, op, position, &mut self.hint);
                Some(self.hint.as_str()).filter(|hint| !hint.is_empty())?
            }
        };
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte);
        let needs_prefix = hint == "arg" || hint.starts_with(|first: char| first.is_ascii_digit());
        let stem = if hint.bytes().all(is_plain) && !needs_prefix {
            Name::new(hint)
        } else {
            let escape = |byte| match byte {
                b' ' => "_".to_owned(),
                _ if is_plain(byte) => char::from(byte).to_string(),
                _ => format!("{byte:X}"),
            };
            Name::new(&format!("_{}", hint.bytes().map(escape).collect::<String>()))
        };

        // A stem that looks numbered always gets a number of its own, so that no two names meet.
        let bare = stem.as_str().trim_end_matches(|last: char| last.is_ascii_digit());
        let looks_numbered =
            bare.len() < stem.as_str().len() && (bare == "arg" || bare.ends_with('_'));
        let is_free = !looks_numbered && self.taken.insert(stem);
        self.trail.extend(is_free.then_some(stem));
        let number = if is_free { None } else { take(&mut self.next.conflicts) };
        Some(ValueName { stem: Some(stem), number, index: 0 })
    }
}

impl Printer<'_> {
    /// A value's name.
    pub fn value(&mut self, value: Value) -> &mut Self {
        match self.group_name(value) {
            0 => self,
            index => self.str("#").int((index - 1).into()),
        }
    }

    /// Writes the name that a value shares with its group, and gives its index.
    fn group_name(&mut self, value: Value) -> u32 {
        let ValueName { stem, number, index } = self.names.values[value];
        self.str("%");
        if let Some(stem) = stem {
            self.str(stem.as_str());
        }
        match number {
            Some(number) if stem.is_none() || stem == self.names.arg => {
                self.int((number.get() - 1).into())
            }
            Some(number) => self.str("_").int((number.get() - 1).into()),
            None if stem.is_none() => self.str("<<UNKNOWN SSA VALUE>>"),
            None => self,
        };
        index
    }

    /// `%a, %b:2 = `; nothing for no results.
    pub(super) fn result_names(&mut self, op: Op) {
        let mut results = self.module.results(op);
        while let Some(first) = results.next() {
            if self.group_name(first) > 0 {
                let rest =
                    results.clone().take_while(|&next| self.names.values[next].index > 1).count();
                results.split_off_front(rest as u32);
                self.str(":").int(1 + rest as i64);
            }
            self.str(if results.is_empty() { " = " } else { ", " });
        }
    }

    /// `^bb1`.
    pub fn successor(&mut self, block: Block) -> &mut Self {
        let number = self.names.blocks[block];
        self.str("^bb").int(number.into())
    }
}
