//! Pipeline layouts: how many constants a dispatch has, and which bindings.

use shirr_ir::{Attr, AttrData, EnumDef, Parametric, Parser, Printer, Result, Type};

pub(crate) static DESCRIPTOR_TYPE: EnumDef =
    EnumDef::new("hal.descriptor_type", &[("uniform_buffer", 6), ("storage_buffer", 7)]);

/// The names of a binding's flags, lowest bit first.
pub(crate) const DESCRIPTOR_FLAGS: &[&str] = &["ReadOnly", "Indirect"];
const LAYOUT_FLAGS: &[&str] = &["Indirect"];

/// Its parameters are a descriptor type and flags.
pub(crate) static BINDING: Parametric = Parametric {
    name: "hal.pipeline.binding",
    aliases: &[],
    alias_name: "",
    parse: |p| {
        p.between("<", ">", |p| {
            let kind = Attr::case(&DESCRIPTOR_TYPE, p.case(&DESCRIPTOR_TYPE)?);
            Ok(vec![kind, if p.eat(",") { parse_flags(p, DESCRIPTOR_FLAGS)? } else { flags(0) }])
        })
    },
    print: |p, parameters| {
        p.str("<").case(&DESCRIPTOR_TYPE, parameters[0].as_case().unwrap_or_default());
        if parameters[1] != flags(0) {
            print_flags(p.str(", "), DESCRIPTOR_FLAGS, parameters[1]);
        }
        p.str(">");
    },
};

/// Its parameters are the number of constants, an array of bindings, and flags.
pub(crate) static LAYOUT: Parametric = Parametric {
    name: "hal.pipeline.layout",
    aliases: &[],
    alias_name: "#pipeline_layout",
    parse: parse_layout,
    print: |p, parameters| {
        p.str("<");
        if let Some(constants @ 1..) = parameters[0].as_int() {
            p.str("constants = ").int(constants).str(", ");
        }
        p.str("bindings = ").attr(parameters[1]);
        if parameters[2] != flags(0) {
            print_flags(p.str(", flags = "), LAYOUT_FLAGS, parameters[2]);
        }
        p.str(">");
    },
};

fn flags(bits: i64) -> Attr {
    Attr::int(Type::int(32), bits)
}

/// A layout with `constants`, and with so many `bindings` of the descriptor type `kind`.
pub(crate) fn uniform_layout(constants: i64, bindings: usize, kind: Attr) -> Attr {
    let binding = Attr::new(AttrData::Dialect { def: &BINDING, parameters: vec![kind, flags(0)] });
    let bindings = Attr::array(std::iter::repeat_n(binding, bindings));
    let parameters = vec![Attr::i64(constants), bindings, flags(0)];
    Attr::new(AttrData::Dialect { def: &LAYOUT, parameters })
}

pub(crate) fn is_a(attr: Attr, kind: &Parametric) -> bool {
    matches!(attr.data(), AttrData::Dialect { def, .. } if *def == kind)
}

fn parse_layout(p: &mut Parser<'_>) -> Result<Vec<Attr>> {
    let mut parameters = vec![Attr::i64(0), Attr::array([]), flags(0)];
    p.list("<", ">", |p| {
        let key = p.keyword()?;
        p.expect("=")?;
        match key {
            "constants" => parameters[0] = Attr::i64(p.int()?),
            "bindings" => parameters[1] = Attr::array(p.list("[", "]", parse_binding)?),
            "flags" => parameters[2] = parse_flags(p, LAYOUT_FLAGS)?,
            _ => return Err(p.error("expected constants, bindings or flags")),
        }
        Ok(())
    })?;
    Ok(parameters)
}

fn parse_binding(p: &mut Parser<'_>) -> Result<Attr> {
    if p.at("<") {
        return Ok(Attr::new(AttrData::Dialect { def: &BINDING, parameters: (BINDING.parse)(p)? }));
    }
    let binding = Some(p.attr()?).filter(|&attr| is_a(attr, &BINDING));
    binding.ok_or_else(|| p.error("expected a #hal.pipeline.binding"))
}

/// Reads `None`, `Flag` or `"Flag|Flag"`.
pub(crate) fn parse_flags(p: &mut Parser<'_>, names: &[&str]) -> Result<Attr> {
    let text = if p.peek() == b'"' { p.string()?.as_str().unwrap_or("") } else { p.keyword()? };
    let bit = |name: &str| Some(1 << names.iter().position(|&known| known == name.trim())?);
    let mut bits = text.split('|').filter(|&name| name != "None").map(bit);
    let bits = bits.try_fold(0, |all, bit: Option<i64>| Some(all | bit?));
    bits.map(flags)
        .ok_or_else(|| p.error(format_args!("expected flags among {}", names.join(", "))))
}

pub(crate) fn print_flags(p: &mut Printer<'_>, names: &[&str], flags: Attr) {
    let bits = flags.as_int().unwrap_or_default();
    let set = (0..names.len()).filter(|bit| bits >> bit & 1 == 1).map(|bit| names[bit]);
    match set.collect::<Vec<_>>()[..] {
        [] => p.str("None"),
        [name] => p.str(name),
        ref several => p.str("\"").str(&several.join("|")).str("\""),
    };
}
