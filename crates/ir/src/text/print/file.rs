//! A whole file: aliases, ops and the resource section.

use std::io::{self, Write};
use std::ops::Range;

use super::names::ValueNames;
use super::{INDENT, Printer};
use crate::constants::ResourceGroup;
use crate::{Blob, Module, Spelling};

/// A generous guess, so that the buffer is rarely copied. What is never touched costs no memory.
const BYTES_PER_OP: usize = 256;

/// How a module is printed.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    /// Print every op in generic form.
    pub generic: bool,
    /// Print the ops alone, with no aliases and no resource section.
    pub local_scope: bool,
    /// Print locations.
    pub debug_info: bool,
    /// Elide constants with more elements than this.
    pub elide_larger_than: Option<u64>,
    /// The spelling of every op, in place of its own.
    pub spelling: Option<Spelling>,
}

/// Writes a verified module as `mlir-opt` does; any module can be written in generic form.
/// `out` gets few, large writes.
pub fn print(module: &Module, options: &PrintOptions, out: &mut dyn Write) -> io::Result<()> {
    let mut printer = Printer::new(module, *options);
    printer.out.reserve(BYTES_PER_OP * module.op_capacity());
    printer.names = ValueNames::new(module, options.generic);
    if options.generic && !options.local_scope {
        printer.visit_generic(module.root());
    }
    let mut ops = printer.part(Printer::root);
    let head;
    // Distinct attributes are numbered from the top of the file, aliases included.
    if printer.aliases.settle() || !printer.distinct.is_empty() {
        printer.out.clear();
        printer = Printer {
            out: printer.out,
            names: printer.names,
            aliases: printer.aliases,
            ..Printer::new(module, *options)
        };
        head = printer.part(|printer| printer.alias_definitions(false));
        ops = printer.part(Printer::root);
    } else {
        head = printer.part(|printer| printer.alias_definitions(false));
    }
    let tail = printer.part(|printer| {
        if !options.local_scope {
            printer.alias_definitions(true);
            printer.resource_section();
            printer.str("\n");
        }
    });
    [head, ops, tail].into_iter().try_for_each(|part| printer.flush(part, out))
}

impl Printer<'_> {
    /// The part of the buffer that `write` fills.
    fn part(&mut self, write: impl FnOnce(&mut Self)) -> Range<usize> {
        let start = self.out.len();
        write(self);
        start..self.out.len()
    }

    fn root(&mut self) {
        self.op(self.module.root());
        self.str("\n");
    }

    /// Writes a part of the buffer, with the blobs that go inside it.
    pub(super) fn flush(&self, part: Range<usize>, out: &mut dyn Write) -> io::Result<()> {
        const CHUNK: usize = 128 << 10;
        let mut start = part.start;
        let mut digits = Vec::new();
        for (at, blob) in self.splices.iter().filter(|splice| part.contains(&splice.0)) {
            out.write_all(&self.out[std::mem::replace(&mut start, *at)..*at])?;
            match blob {
                Blob::Hex(digits) => out.write_all(digits)?,
                Blob::Raw(bytes) => bytes.chunks(CHUNK).try_for_each(|chunk| {
                    digits.resize(2 * chunk.len(), 0);
                    const_hex::encode_to_slice_upper(chunk, &mut digits)
                        .expect("the size is right");
                    out.write_all(&digits)
                })?,
            }
        }
        out.write_all(&self.out[start..part.end])
    }

    /// `name: { .. }` with each item on a line of its own.
    fn section<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        each: impl FnMut(&mut Self, T),
    ) {
        self.name(name).str(": {").lines(items, each).str("}");
    }

    fn lines<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        self.indent += INDENT;
        for (position, item) in items.into_iter().enumerate() {
            each(self.str(if position > 0 { "," } else { "" }).newline(), item);
        }
        self.indent -= INDENT;
        self.newline()
    }

    fn resource_section(&mut self) {
        let constants = &self.module.constants;
        let used: Vec<_> = self
            .resources
            .iter()
            .filter_map(|key| constants.resources.get_key_value(key))
            .collect();
        // `None` stands for the builtin dialect's group.
        let groups = |is_external: bool| {
            let foreign = constants
                .foreign
                .iter()
                .filter(|group| group.is_external == is_external && !group.entries.is_empty());
            let builtin = (!is_external && !used.is_empty()).then_some(None);
            builtin.into_iter().chain(foreign.map(Some)).collect::<Vec<Option<&ResourceGroup>>>()
        };
        let sections = [("dialect_resources", groups(false)), ("external_resources", groups(true))];
        let mut sections = sections.into_iter().filter(|section| !section.1.is_empty()).peekable();
        if sections.peek().is_none() {
            return;
        }
        self.str("\n{-#").lines(sections, |printer, (name, groups)| {
            printer.section(name, groups, |printer, group| match group {
                None => printer.section("builtin", &used, |printer, (key, (alignment, blob))| {
                    let header = format_args!(": \"0x{:08X}", alignment.swap_bytes());
                    printer.name(key.as_str()).display(header).splice(blob.clone()).str("\"");
                }),
                Some(group) => {
                    printer.section(group.owner.as_str(), &group.entries, |printer, (key, text)| {
                        printer.name(key.as_str()).str(": ").out.extend_from_slice(text);
                    })
                }
            });
        });
        self.str("#-}\n");
    }
}
