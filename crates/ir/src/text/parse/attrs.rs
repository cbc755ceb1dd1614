//! The builtin attributes, dictionaries, and the short forms that formats use.

use rustc_hash::FxHashSet;

use super::{Parser, fail};
use crate::{Attr, AttrData, AttrForm, Dict, EnumDef, Name, OpDef, OpState, Result, Shape, Type};

impl Parser<'_> {
    /// An attribute.
    pub fn attr(&mut self) -> Result<Attr> {
        self.typed_attr(None)
    }

    /// An attribute written without `: type`.
    pub fn attr_of(&mut self, ty: Type) -> Result<Attr> {
        self.typed_attr(Some(ty))
    }

    fn typed_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        match self.peek() {
            b'0'..=b'9' | b'-' => self.number_attr(ty),
            b'"' => {
                let bytes = self.string_bytes()?;
                Ok(Attr::bytes(&bytes, self.attr_type(ty)?))
            }
            b'[' => self.memoized(b']', |parser| &mut parser.attr_memo, Self::array),
            b'{' => self.dict().map(Attr::from),
            b'@' => self.symbol_ref(),
            b'#' => self.extended_attr(ty),
            _ if self.at_type() => self.ty().map(Attr::from),
            _ => self.nested(|parser| parser.keyword_attr(ty)),
        }
    }

    fn keyword_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let start = self.mark();
        match self.keyword().unwrap_or_default() {
            "true" => Ok(Attr::bool(true)),
            "false" => Ok(Attr::bool(false)),
            "unit" => Ok(Attr::unit()),
            "dense" => self.dense(ty),
            "dense_resource" => self.dense_resource(ty),
            "sparse" => self.sparse(ty),
            "array" => self.between("<", ">", Self::dense_array),
            "affine_map" => self.between("<", ">", Self::affine_map).map(Attr::from),
            "affine_set" => self.between("<", ">", Self::integer_set),
            "strided" => self.between("<", ">", Self::strided),
            "loc" => self.between("(", ")", Self::location),
            "distinct" => self.distinct(),
            _ => {
                self.rewind(start);
                Err(self.expected("attribute value"))
            }
        }
    }

    /// `given`, or else an optional `: type`.
    pub(super) fn attr_type(&mut self, given: Option<Type>) -> Result<Option<Type>> {
        if given.is_none() && self.eat(":") { self.nested(Self::ty).map(Some) } else { Ok(given) }
    }

    fn array(&mut self) -> Result<Attr> {
        Ok(Attr::new(AttrData::Array(self.list("[", "]", Self::attr)?)))
    }

    fn symbol_ref(&mut self) -> Result<Attr> {
        let mut path = smallvec::smallvec![self.symbol()?];
        while self.eat("::") {
            path.push(self.symbol()?);
        }
        Ok(Attr::new(AttrData::Symbol(path)))
    }

    fn strided(&mut self) -> Result<Attr> {
        let strides = Shape::from_slice(&self.list("[", "]", Self::int_or_dynamic)?);
        let mut offset = 0;
        if self.eat(",") {
            self.expect("offset")?;
            self.expect(":")?;
            offset = self.int_or_dynamic()?;
        }
        Ok(Attr::new(AttrData::Strided { strides, offset }))
    }

    fn distinct(&mut self) -> Result<Attr> {
        let loc = self.loc();
        let Some(id) = self.between("[", "]", Self::number)?.magnitude() else {
            fail!(loc, "expected an unsigned 64-bit integer");
        };
        let referent =
            self.between(
                "<",
                ">",
                |parser| {
                    if parser.at(">") { Ok(Attr::unit()) } else { parser.attr() }
                },
            )?;
        let attr = Attr::new(AttrData::Distinct { id, referent });
        if *self.distinct.entry(id).or_insert(attr) != attr {
            fail!(loc, "referenced attribute does not match previous definition");
        }
        Ok(attr)
    }

    /// A bare case, or flags between commas.
    pub fn case(&mut self, def: &'static EnumDef) -> Result<u32> {
        let mut value = 0;
        loop {
            let loc = self.loc();
            let Some(case) = self.name("a case").ok().and_then(|name| def.value(name.as_str()))
            else {
                let message =
                    format_args!("expected {} to be one of: {}", def.name, def.keywords());
                return Err(self.error_at(loc, message));
            };
            value |= case;
            if def.separator.is_none() || !(self.eat(",") || self.eat("|")) {
                return Ok(value);
            }
        }
    }

    /// An attribute in one of the forms that formats use.
    pub fn attr_in(&mut self, form: AttrForm) -> Result<Attr> {
        match form {
            AttrForm::Number(ty) => self.attr_of(ty()),
            AttrForm::Unit => Ok(Attr::unit()),
            AttrForm::SymbolName => self.symbol_name(),
            AttrForm::Full => self.attr(),
            _ if self.at("#") => self.attr(),
            AttrForm::Ints(width) => {
                let (loc, values) = (self.loc(), self.ints()?);
                if values.iter().any(|value| !matches!(value >> (width - 1), 0 | -1)) {
                    return Err(self.error_at(loc, "integer value too large"));
                }
                Ok(Attr::int_array(width, &values))
            }
            AttrForm::Case(def) => Ok(Attr::case(def, self.between("<", ">", |p| p.case(def))?)),
            AttrForm::Keyword(def) => Ok(Attr::case(def, self.case(def)?)),
            AttrForm::I32Keyword(def) => Ok(Attr::int(Type::int(32), self.case(def)?)),
            AttrForm::IntKeyword(def) => Ok(Attr::i64(self.case(def)?.into())),
        }
    }

    /// Whether an attribute in `form` is next.
    pub(super) fn at_attr_in(&self, form: AttrForm) -> bool {
        match form {
            AttrForm::Unit => true,
            AttrForm::SymbolName => self.at("@"),
            AttrForm::Ints(_) => self.at("["),
            AttrForm::Case(_) => self.at("<"),
            AttrForm::Keyword(def) | AttrForm::IntKeyword(def) | AttrForm::I32Keyword(def) => {
                self.peek_keyword().is_some_and(|keyword| def.value(keyword).is_some())
            }
            AttrForm::Full | AttrForm::Number(_) => {
                matches!(self.peek(), b'"' | b'[' | b'@' | b'#')
                    || self.at_number()
                    || matches!(
                        self.word(),
                        b"true"
                            | b"false"
                            | b"dense"
                            | b"dense_resource"
                            | b"sparse"
                            | b"affine_map"
                    )
            }
        }
    }

    fn dict(&mut self) -> Result<Dict> {
        self.memoized(
            b'}',
            |parser| &mut parser.dict_memo,
            |parser| parser.entries(|p, _| p.attr()),
        )
    }

    /// `{name = value, name}`, with each value read by `value`.
    fn entries(&mut self, value: impl Fn(&mut Self, Name) -> Result<Attr>) -> Result<Dict> {
        let entries = self.list("{", "}", |parser| {
            let (loc, name) = (parser.loc(), parser.name("attribute name")?);
            if name.as_str().is_empty() {
                fail!(loc, "expected valid attribute name");
            }
            Ok((loc, name, if parser.eat("=") { value(parser, name)? } else { Attr::unit() }))
        })?;
        let dict = Dict::new(entries.iter().map(|&(_, name, attr)| (name, attr)));
        let mut seen = FxHashSet::default();
        if dict.entries().len() < entries.len()
            && let Some((loc, name, _)) = entries.iter().find(|entry| !seen.insert(entry.1))
        {
            fail!(*loc, "duplicate key '{name}' in dictionary attribute");
        }
        Ok(dict)
    }

    /// `{..}`; empty if there is no brace.
    #[inline]
    pub fn optional_dict(&mut self) -> Result<Dict> {
        if self.at("{") { self.dict() } else { Ok(Dict::default()) }
    }

    /// Adds an optional `{..}` to `state`.
    #[inline]
    pub fn attr_dict(&mut self, state: &mut OpState) -> Result<()> {
        if self.at("{") {
            state.add_attrs(self.dict()?);
        }
        Ok(())
    }

    /// Adds an optional `attributes {..}` to `state`.
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result<()> {
        if self.eat("attributes") {
            state.add_attrs(self.dict()?);
        }
        Ok(())
    }

    /// Adds an optional `{..}` to `state`, in which the op's enumerations may be bare cases.
    pub fn attr_dict_with_bare_enums(&mut self, state: &mut OpState) -> Result<()> {
        if !self.at("{") {
            return Ok(());
        }
        // What a bare case means depends on the op, so only text without any is remembered.
        let start = self.mark();
        let def: &OpDef = state.def;
        let dict = self.dict().or_else(|_| {
            self.rewind(start);
            self.entries(|parser, name| match def.attr(name.as_str()).map(|a| a.constraint.form) {
                Some(AttrForm::Case(def) | AttrForm::Keyword(def)) if !parser.word().is_empty() => {
                    parser.attr_in(AttrForm::Keyword(def))
                }
                _ => parser.nested(Self::attr),
            })
        })?;
        state.add_attrs(dict);
        Ok(())
    }

    /// `<{..}>`; empty if there is no angle bracket.
    pub fn optional_properties(&mut self) -> Result<Dict> {
        if self.at("<") { self.between("<", ">", Self::dict) } else { Ok(Dict::default()) }
    }
}
