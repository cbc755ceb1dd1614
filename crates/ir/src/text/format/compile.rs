//! Reading the format notation. Spaces depend only on the format, so they are placed here.

use super::{AttrUse, DictStyle, Element, Format, FormatError, Group, infer, port_named};
use crate::{AttrForm, Name, OpDef};

type Result<T> = std::result::Result<T, String>;

struct Compiler {
    def: &'static OpDef,
    rest: &'static str,
    written: Vec<Name>,
    /// The groups whose operands are written, and those whose types are.
    named: Vec<Group>,
    typed: Vec<Group>,
    /// The element before the last `^`.
    anchor: Option<Element>,
    open_groups: usize,
    /// Whether a space may follow the last element.
    allows_space: bool,
    after_punctuation: bool,
}

pub(super) fn compile(
    def: &'static OpDef,
    text: &'static str,
) -> std::result::Result<Format, FormatError> {
    let compiler = Compiler {
        def,
        rest: text.trim_start(),
        written: Vec::new(),
        named: Vec::new(),
        typed: Vec::new(),
        anchor: None,
        open_groups: 0,
        allows_space: true,
        after_punctuation: false,
    };
    compiler.format().map_err(|problem| FormatError { op: def.name, problem })
}

impl Compiler {
    fn format(mut self) -> Result<Format> {
        let elements = self.elements()?;
        if !self.rest.is_empty() {
            return Err(format!("has a stray `{}`", self.rest));
        }
        for (position, port) in self.def.operands.iter().enumerate() {
            if ![Group::Operand(position), Group::AllOperands]
                .iter()
                .any(|g| self.named.contains(g))
            {
                return Err(format!("leaves out ${}", port.name));
            }
        }
        let inferences = infer::plan(self.def, &self.typed)?;
        Ok(Format { elements, written: self.written, inferences })
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(format!("needs `{token}` before `{}`", self.rest))
        }
    }

    fn word(&mut self) -> &'static str {
        let rest = self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_-".contains(c));
        let word = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest.trim_start();
        word
    }

    fn parenthesized<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("(")?;
        let value = inner(self)?;
        self.expect(")")?;
        Ok(value)
    }

    fn elements(&mut self) -> Result<Vec<Element>> {
        let mut elements = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with([')', '|']) {
            if let Some(rest) = self.rest.strip_prefix('`') {
                let (text, rest) = rest.split_once('`').ok_or("has an unclosed literal")?;
                self.rest = rest.trim_start();
                self.literal(text, &mut elements);
                continue;
            }
            let element =
                if self.rest.starts_with('(') { self.optional()? } else { self.directive()? };
            match element {
                Element::Dict(_) => self.after_punctuation = false,
                Element::Optional { .. } | Element::Clauses(_) => {}
                Element::Attr(AttrUse { form: AttrForm::Unit, .. }) => {}
                _ => {
                    elements.extend(
                        (self.allows_space || !self.after_punctuation).then_some(Element::Space),
                    );
                    (self.allows_space, self.after_punctuation) = (true, false);
                }
            }
            if self.eat("^") {
                self.anchor = Some(element.clone());
            }
            elements.push(element);
        }
        Ok(elements)
    }

    fn literal(&mut self, text: &'static str, elements: &mut Vec<Element>) {
        match text {
            "\n" | "\\n" => elements.push(Element::Newline),
            "" | " " => {
                elements.extend((text == " ").then_some(Element::Space));
                (self.allows_space, self.after_punctuation) = (false, text.is_empty());
            }
            _ => {
                let is_one_of = |set: &str| text.len() == 1 && set.contains(text);
                let hugs = is_one_of(if self.after_punctuation { ">)}]," } else { "<>(){}[]," });
                elements.extend((self.allows_space && !hugs).then_some(Element::Space));
                elements.push(Element::Literal(text));
                self.allows_space = !is_one_of("<({[");
                self.after_punctuation = !text.starts_with(|c: char| c.is_alphabetic() || c == '_');
            }
        }
    }

    fn group(&mut self) -> Result<Vec<Element>> {
        self.open_groups += 1;
        let elements = self.elements();
        self.open_groups -= 1;
        elements
    }

    fn optional(&mut self) -> Result<Element> {
        let outer = self.anchor.take();
        let then = self.parenthesized(Self::group)?;
        let anchor = std::mem::replace(&mut self.anchor, outer).ok_or("has a group with no `^`")?;
        let otherwise =
            if self.eat(":") { self.parenthesized(Self::elements)? } else { Vec::new() };
        self.expect("?")?;
        Ok(Element::Optional { anchor: Box::new(anchor), then, otherwise })
    }

    fn clauses(&mut self) -> Result<Element> {
        let mut clauses = Vec::new();
        loop {
            let then = self.group()?;
            let is_variable =
                |element: &&Element| !matches!(element, Element::Space | Element::Literal(_));
            let anchor =
                Box::new(then.iter().find(is_variable).ok_or("has an empty clause")?.clone());
            clauses.push(Element::Optional { anchor, then, otherwise: Vec::new() });
            if !self.eat("|") {
                return Ok(Element::Clauses(clauses));
            }
        }
    }

    fn directive(&mut self) -> Result<Element> {
        if self.eat("$") {
            return self.variable();
        }
        Ok(match self.word() {
            "attr-dict" => Element::Dict(DictStyle::Plain),
            "attr-dict-with-keyword" => Element::Dict(DictStyle::WithKeyword),
            "attr-dict-with-bare-enums" => Element::Dict(DictStyle::BareEnums),
            "operands" => {
                self.named.push(Group::AllOperands);
                Element::Operands(Group::AllOperands)
            }
            "type" => Element::Types(self.parenthesized(Self::typed_group)?),
            "functional-type" => self.parenthesized(|compiler| {
                let inputs = compiler.typed_group()?;
                compiler.expect(",")?;
                Ok(Element::FunctionalType(inputs, compiler.typed_group()?))
            })?,
            "qualified" => match self.parenthesized(Self::directive)? {
                Element::Attr(attr) => Element::Attr(AttrUse { form: AttrForm::Full, ..attr }),
                other => other,
            },
            "oilist" => self.parenthesized(Self::clauses)?,
            "custom" => {
                self.expect("<")?;
                let name = self.word();
                self.expect(">")?;
                self.parenthesized(|compiler| compiler.custom(name))?
            }
            other => return Err(format!("has no directive `{other}` before `{}`", self.rest)),
        })
    }

    fn custom(&mut self, name: &str) -> Result<Element> {
        let directive = self.def.directives.iter().find(|directive| directive.name == name);
        match self.directive()? {
            Element::Attr(attr) if directive.is_some() => {
                Ok(Element::Attr(AttrUse { directive, ..attr }))
            }
            Element::Operands(Group::Operand(port))
                if name == "DynamicIndexList"
                    && self.eat(",")
                    && let Element::Attr(attr) = self.directive()? =>
            {
                Ok(Element::MixedList(port, attr))
            }
            _ => Err(format!("has no directive `{name}` for those arguments")),
        }
    }

    fn variable(&mut self) -> Result<Element> {
        let name = self.word();
        if let Some(group @ Group::Operand(_)) = port_named(self.def, name) {
            self.named.push(group);
            Ok(Element::Operands(group))
        } else if let Some(def) = self.def.attr(name) {
            let name = Name::new(name);
            self.written.push(name);
            let may_be_left_out = !def.required && def.default.is_none() && self.open_groups == 0;
            Ok(Element::Attr(AttrUse {
                def,
                name,
                form: def.constraint.form,
                directive: None,
                may_be_left_out,
            }))
        } else if let Some(position) =
            self.def.regions.iter().position(|region| region.name == name)
        {
            Ok(Element::Region(position))
        } else if let Some(position) = self.def.successors.iter().position(|&own| own == name) {
            Ok(Element::Successor(position))
        } else {
            Err(format!("names ${name}, which the op does not have"))
        }
    }

    fn typed_group(&mut self) -> Result<Group> {
        let is_port = self.eat("$");
        let group = match self.word() {
            "operands" if !is_port => Group::AllOperands,
            "results" if !is_port => Group::AllResults,
            name => port_named(self.def, name).ok_or(format!("has no port `{name}`"))?,
        };
        self.typed.push(group);
        Ok(group)
    }
}
