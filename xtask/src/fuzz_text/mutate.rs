//! Mutations of text. Most keep it well formed, so that they get as far as the verifier.

use std::ops::Range;

use fastrand::Rng;

const NUMBERS: &str = "0 0 1 1 2 3 -1 -2 7 64 65 129 255 2147483647 2147483648 -2147483648 \
    4294967296 4611686018427387904 9223372036854775807 -9223372036854775807 \
    -9223372036854775808 18446744073709551616 ? ? 0.0 1.0e400 0x7FC00000";

const TYPES: &str = "i0 i1 i4 i8 ui8 si32 i32 i48 i64 i129 index f16 bf16 f32 f64 f80 f8E4M3FN none \
    complex<f32> tensor<f32> tensor<*xf32> tensor<*xi8> tensor<0xi32> tensor<?xf32> tensor<1xi8> \
    tensor<?x?xi1> tensor<2x0x3xf32> tensor<?x?x?x?xf32> tensor<4611686018427387904xi8> \
    tensor<2xindex> tensor<2xvector<2xf32>> tensor<2xcomplex<f32>> vector<4xf32> vector<[2]xi1> \
    memref<f32> memref<*xf32> memref<?x4xf32> tuple<> !quant.any<i8> !tosa.shape<0>";

const ATTRIBUTES: &str = "unit true [] [[]] [1] [[0],[0]] {} \"\" @f array<i64> array<i32> \
    array<i64:-1> array<i32:0,0> array<i64:9223372036854775807,1> dense<>:tensor<0xi32> \
    dense<0>:tensor<4294967296xindex> dense_resource<k>:tensor<1xi32> sparse<>:tensor<2xf32> \
    affine_map<()->()> affine_map<(a)[b]->(b,a*-1)> 1:i200 -1 loc(unknown) #a.b<c>";

/// What a span of text is. A mutation puts one of the same kind in its place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Number,
    Value,
    Type,
    /// A word with a dot, such as an op's name.
    Name,
    Word,
    /// What follows `= ` in a dictionary, or an item between commas.
    Item,
    Line,
    Byte,
}

const KINDS: [Kind; 11] = {
    use Kind::{Byte, Item, Line, Name, Number, Type, Value, Word};
    [Number, Number, Value, Type, Type, Name, Word, Item, Item, Line, Byte]
};

/// The end of the balanced text from `start`: the first of `stops` that is outside brackets.
fn balanced_end(text: &[u8], start: usize, stops: &[u8]) -> usize {
    let mut depth = 0;
    let is_end = |&at: &usize| {
        match text[at] {
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b'>' if at > 0 && text[at - 1] == b'-' => {}
            b')' | b']' | b'}' | b'>' => depth -= 1,
            _ => {}
        }
        depth < 0 || (depth == 0 && stops.contains(&text[at]))
    };
    (start..text.len()).find(is_end).unwrap_or(text.len())
}

/// The span of `kind` that starts at `start`, if there is one.
fn span_at(text: &[u8], start: usize, kind: Kind) -> Option<Range<usize>> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
    let (before, rest) = text.split_at(start);
    let run = |skip: usize, accepts: &dyn Fn(&u8) -> bool| {
        skip + rest[skip..].iter().take_while(|b| accepts(b)).count()
    };
    let last = before.last().unwrap_or(&b'\n');
    let word =
        if is_word(last) || b"%#^@!".contains(last) { &[] } else { &rest[..run(0, &is_word)] };
    let is_scalar = matches!(word, [b'i' | b'f', b'0'..=b'9', ..] | b"index");
    let length = match kind {
        Kind::Number if !is_word(last) && *last != b'%' || b"xd".contains(last) => {
            run(0, &u8::is_ascii_digit)
        }
        Kind::Value if rest[0] == b'%' => run(1, &is_word),
        Kind::Type if is_scalar || matches!(word, b"tensor" | b"memref" | b"vector") => {
            balanced_end(text, start, b" ,\n") - start
        }
        Kind::Name if word.contains(&b'.') && word[0].is_ascii_alphabetic() => word.len(),
        Kind::Word => word.len(),
        Kind::Item if b"([{,:".contains(last) || before.ends_with(b"= ") => {
            balanced_end(text, start, b",\n") - start
        }
        Kind::Line if *last == b'\n' => {
            (balanced_end(text, start, b"\n") + 1).min(text.len()) - start
        }
        Kind::Byte => 1,
        _ => 0,
    };
    (length > 0).then_some(start..start + length)
}

fn any_span(rng: &mut Rng, text: &[u8], kind: Kind) -> Option<Range<usize>> {
    let first = rng.usize(..=text.len());
    (first..text.len()).chain(0..first).find_map(|start| span_at(text, start, kind))
}

/// `text` with one mutation, which may take a part of `donor`.
pub fn once(rng: &mut Rng, text: &[u8], donor: &[u8]) -> Vec<u8> {
    let kind = KINDS[rng.usize(..KINDS.len())];
    let Some(span) = any_span(rng, text, kind) else { return text.to_vec() };
    let (before, old, after) = (&text[..span.start], &text[span.clone()], &text[span.end..]);
    let listed = |rng: &mut Rng, list: &'static str| {
        rng.choice(list.split(' ').collect::<Vec<_>>()).unwrap_or_default().as_bytes().to_vec()
    };
    let new = match (kind, rng.u8(..8)) {
        (Kind::Number, ..6) => listed(rng, NUMBERS),
        (Kind::Type, ..4) => listed(rng, TYPES),
        (Kind::Item, 0 | 1) if before.ends_with(b"= ") => listed(rng, ATTRIBUTES),
        (Kind::Item, 2) => [old, b",", old].concat(),
        (Kind::Item, 3 | 4) if after.starts_with(b",") => return [before, &after[1..]].concat(),
        (Kind::Item, 3 | 4) => {
            return [before.strip_suffix(b",").unwrap_or(before), after].concat();
        }
        (Kind::Line | Kind::Word | Kind::Byte, 0 | 1) => Vec::new(),
        (Kind::Line, 2) => old.repeat(2),
        (Kind::Byte, 2) => return before.to_vec(),
        (Kind::Byte, 3) => old.repeat(rng.usize(2..2000)),
        (Kind::Byte, 4) => vec![rng.u8(..)],
        _ => {
            let source = if kind == Kind::Value || rng.bool() { text } else { donor };
            any_span(rng, source, kind).map_or(old, |span| &source[span]).to_vec()
        }
    };
    if !matches!(kind, Kind::Type | Kind::Number) || rng.bool() {
        return [before, &new, after].concat();
    }
    // A type or an extent that changes everywhere keeps definitions and uses in agreement.
    let (mut changed, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let is_old = text[at..].starts_with(old)
            && span_at(text, at, kind).is_some_and(|own| own.len() == old.len());
        changed.extend_from_slice(if is_old { &new } else { &text[at..=at] });
        at += if is_old { old.len() } else { 1 };
    }
    changed
}
