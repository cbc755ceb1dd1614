//! `loc(..)`.

use super::tokens::ascii;
use super::{Parser, fail};
use crate::{Attr, AttrData, Loc, Location, Result};

/// A `loc(#alias)` whose alias is defined further down, as printers put them.
pub(super) struct LateLocation<'a> {
    owner: Loc,
    alias: &'a [u8],
    written_at: Loc,
}

fn checked(attr: Attr, loc: Loc) -> Result<Attr> {
    match attr.data() {
        AttrData::Location(_) => Ok(attr),
        _ => fail!(loc, "expected location, but found '{attr}'"),
    }
}

impl Parser<'_> {
    /// Reads an optional `loc(..)` for the op or argument at `owner`.
    #[inline]
    pub(super) fn trailing_location(&mut self, owner: Loc) -> Result<()> {
        if self.eat("loc") { self.between("(", ")", |parser| parser.locate(owner)) } else { Ok(()) }
    }

    fn locate(&mut self, owner: Loc) -> Result<()> {
        if self.at("#") {
            let (written_at, alias) = (self.loc(), self.suffix()?);
            self.late_locations.push(LateLocation { owner, alias, written_at });
        } else {
            // Locations are printed as aliases again, so their expansion does not add up.
            let expanded = self.aliases.expanded;
            let location = self.location()?;
            self.aliases.expanded = expanded;
            self.module.locations.insert(owner, location);
        }
        Ok(())
    }

    pub(super) fn resolve_late_locations(&mut self) -> Result<()> {
        for LateLocation { owner, alias, written_at } in std::mem::take(&mut self.late_locations) {
            let Some(attr) = self.aliases.attr(alias) else {
                fail!(written_at, "operation location alias was never defined: #{}", ascii(alias));
            };
            self.module.locations.insert(owner, checked(attr, written_at)?);
        }
        Ok(())
    }

    /// What is inside `loc(..)`.
    pub(super) fn location(&mut self) -> Result<Attr> {
        if self.at("#") {
            let loc = self.loc();
            return checked(self.attr()?, loc);
        }
        Ok(self.nested(Self::location_data)?.into())
    }

    fn location_data(&mut self) -> Result<Location> {
        if self.eat("unknown") {
            Ok(Location::Unknown)
        } else if self.eat("callsite") {
            self.between("(", ")", |parser| {
                let callee = parser.location()?;
                parser.expect("at")?;
                Ok(Location::CallSite { callee, caller: parser.location()? })
            })
        } else if self.eat("fused") {
            let metadata = self.at("<").then(|| self.between("<", ">", Self::attr)).transpose()?;
            Ok(fuse(&self.list("[", "]", Self::location)?, metadata))
        } else if self.at("\"") {
            let name = self.string()?;
            if self.eat(":") {
                return self.file_location(name);
            }
            let child = self.at("(").then(|| self.between("(", ")", Self::location)).transpose()?;
            Ok(Location::Named { name, child: child.unwrap_or_else(|| Location::Unknown.into()) })
        } else {
            Err(self.expected("location instance"))
        }
    }

    /// `line`, `line:column`, `line:column to :column` or `line:column to line:column`.
    fn file_location(&mut self, file: Attr) -> Result<Location> {
        let line = self.coordinate()?;
        let start = (line, if self.eat(":") { self.coordinate()? } else { 0 });
        let mut end = start;
        if self.eat("to") {
            if !self.at(":") {
                end.0 = self.coordinate()?;
            }
            self.expect(":")?;
            end.1 = self.coordinate()?;
        }
        Ok(Location::File { file, start, end })
    }

    fn coordinate(&mut self) -> Result<u32> {
        let number = if self.peek().is_ascii_digit() { self.number()?.magnitude() } else { None };
        number.ok_or_else(|| self.expected("integer line or column number in FileLineColRange"))
    }
}

/// As MLIR does, flattens fusions with the same metadata and drops repeated and unknown parts.
fn fuse(written: &[Attr], metadata: Option<Attr>) -> Location {
    let mut parts = indexmap::IndexSet::<Attr, rustc_hash::FxBuildHasher>::default();
    for &part in written {
        match part.as_location() {
            Some(Location::Fused { parts: inner, metadata: own }) if *own == metadata => {
                parts.extend(inner);
            }
            Some(Location::Unknown) => {}
            _ => drop(parts.insert(part)),
        }
    }
    let mut parts: Vec<Attr> = parts.into_iter().collect();
    if parts.is_empty() {
        parts.push(Location::Unknown.into());
    }
    match (&parts[..], metadata) {
        ([only], None) => only.as_location().expect("the parts are locations").clone(),
        _ => Location::Fused { parts, metadata },
    }
}
