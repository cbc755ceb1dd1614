//! A whole file: aliases, ops and the resource section.

use std::ops::Range;

use super::{Current, Parser, fail, regions, values};
use crate::builtin::MODULE;
use crate::constants::ResourceGroup;
use crate::text::foreign;
use crate::{Loc, Module, Name, Registry, Result, Source, limits};

/// What the parser accepts.
#[derive(Clone, Copy, Debug, Default)]
pub struct ParseOptions {
    /// Keep ops of unknown dialects, if they are in generic form.
    pub allow_unregistered: bool,
}

/// Reads a module. It is not yet verified.
pub fn parse(registry: &Registry, source: Source, options: &ParseOptions) -> Result<Module> {
    const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
    if source.range.end > limits::FILE_SIZE {
        fail!(Loc::UNKNOWN, "the input is larger than 4 GiB");
    }
    if let Some(cause) = foreign::other_format(source.bytes()) {
        fail!(Loc::at(source.range.start), "{cause}");
    }
    let mut module = Module::new();
    module.source = source.clone();
    let block = module.body(module.root()).expect("a new module has a body");
    let mut parser = Parser {
        module: &mut module,
        registry,
        options: *options,
        text: &source.text[..source.range.end],
        at: source.range.start,
        last_end: source.range.start,
        current: Current { custom: None, loc: Loc::UNKNOWN, block, default_dialect: "builtin" },
        values: values::Scopes::new(source.range.len()),
        labels: vec![regions::Labels::default()],
        aliases: Default::default(),
        late_locations: Vec::new(),
        distinct: Default::default(),
        has_reserved: false,
        has_lower_hex: false,
        depth: 0,
        deepest: 0,
        type_memo: Default::default(),
        attr_memo: Default::default(),
        dict_memo: Default::default(),
    };
    parser.advance(if source.bytes().starts_with(BYTE_ORDER_MARK) {
        BYTE_ORDER_MARK.len()
    } else {
        0
    });
    parser.file()?;

    // A file that is one module needs none around it.
    if let Some(only) = module.first_op(block)
        && module.next_op(only).is_none()
        && module.is(only, &MODULE)
    {
        module.set_root(only);
    } else if source.range.start > 0 {
        module.set_loc(module.root(), Loc::at(source.range.start));
    }
    Ok(module)
}

impl Parser<'_> {
    fn file(&mut self) -> Result<()> {
        while !self.rest().is_empty() {
            match self.peek() {
                b'#' | b'!' => self.alias_definition()?,
                _ if self.at("{-#") => drop(self.list("{-#", "#-}", Self::metadata)?),
                _ => self.op()?,
            }
        }
        self.values.check_resolved()?;
        self.close_labels()?;
        self.resolve_late_locations()
    }

    /// `name: { entry, entry }`, with each entry read by `entry`.
    fn section(&mut self, entry: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.expect(":")?;
        self.list("{", "}", entry).map(drop)
    }

    fn metadata(&mut self) -> Result<()> {
        let loc = self.loc();
        let is_external = match self.keyword()? {
            "dialect_resources" => false,
            "external_resources" => true,
            other => fail!(loc, "unknown key '{other}' in file metadata dictionary"),
        };
        self.section(|parser| {
            let (loc, owner) = (parser.loc(), parser.name("identifier key for 'resource' entry")?);
            if !is_external
                && parser.registry.dialect(owner.as_str()).is_none()
                && !foreign::is_known_dialect(owner.as_str())
            {
                fail!(loc, "dialect '{owner}' is unknown");
            }
            if !is_external && owner.as_str() == "builtin" {
                return parser.section(Self::builtin_resource);
            }
            let mut entries = Vec::new();
            parser.section(|parser| {
                let key = parser.name("identifier key for 'resource' entry")?;
                parser.expect(":")?;
                let start = parser.at;
                if !is_external {
                    parser.resource_digits(key)?;
                } else if !parser.eat("true") && !parser.eat("false") {
                    parser.string_bytes()?;
                }
                entries.push((key, parser.module.source.text.slice(start..parser.last_end)));
                Ok(())
            })?;
            parser.module.constants.foreign.push(ResourceGroup { is_external, owner, entries });
            Ok(())
        })
    }

    fn resource_digits(&mut self, key: Name) -> Result<Range<usize>> {
        let Some(digits) = self.hex_string() else {
            fail!(self.loc(), "expected hex string blob for key '{key}'");
        };
        Ok(digits)
    }

    /// `key: "0x..."`, whose first four bytes are the alignment.
    fn builtin_resource(&mut self) -> Result<()> {
        let key = self.name("identifier key for 'resource' entry")?;
        self.expect(":")?;
        let loc = self.loc();
        let digits = self.resource_digits(key)?;
        let Some(Ok(header)) = self.text[digits.clone()].get(..8).map(const_hex::decode_to_array)
        else {
            fail!(
                loc,
                "expected hex string blob for key '{key}' to encode alignment in first 4 bytes"
            );
        };
        let alignment = u32::from_le_bytes(header);
        if alignment != 0 && !alignment.is_power_of_two() {
            fail!(
                loc,
                "expected hex string blob for key '{key}' to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}"
            );
        }
        let blob = self.hex_blob(digits.start + 8..digits.end);
        self.module.constants.resources.insert(key, (alignment, blob));
        Ok(())
    }
}
