//! Goals as SMT-LIB queries, and asking Z3.
//!
//! Instruction `n` has a value `vn`, and flags `pn` for poison and `tn` for a trap in it or below.
//! Z3 is bounded by its own count of steps, so its answers do not depend on the machine's speed.

use std::fmt::Write;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::process::Command;

use shirr::rewrite::body::Kind;
use shirr::rewrite::scalar::Relation;
use shirr::scalar::{Flags, FloatPredicate, IntPredicate, Operation, Part, ScalarOp, ScalarType};

use super::goal::{Goal, operation, scalar};
use crate::{Result, workspace};

const TACTIC: &str =
    "(then simplify propagate-values solve-eqs fpa2bv simplify ackermannize_bv bit-blast sat)";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Satisfiable,
    Unsatisfiable,
    GaveUp,
}

/// The two questions about a goal.
pub struct Queries {
    /// Is there an input on which the statement is wrong?
    pub violation: String,
    /// Is there one on which it applies and has a value?
    pub example: String,
}

fn format_of(ty: ScalarType) -> Option<String> {
    ty.float().map(|kind| format!("{} {}", kind.width() - kind.precision(), kind.precision()))
}

fn bit_vector(ty: ScalarType, bits: u128) -> String {
    format!("(_ bv{bits} {})", ty.width())
}

fn from_bits(ty: ScalarType, bits: &str) -> String {
    format_of(ty).map_or(bits.into(), |format| format!("((_ to_fp {format}) {bits})"))
}

fn resize(value: &str, from: u32, to: u32, is_signed: bool) -> String {
    match to.checked_sub(from) {
        Some(more) => {
            format!("((_ {}_extend {more}) {value})", if is_signed { "sign" } else { "zero" })
        }
        None => format!("((_ extract {} 0) {value})", to - 1),
    }
}

/// The value of an op on `a`, `b` and `c`, if the solver has a theory for it.
fn value(operation: &Operation) -> Option<String> {
    use ScalarOp::*;
    let Operation { op, operands: [from, ..], result, .. } = *operation;
    let (width, number) = (from.width(), |bits: u32| bit_vector(from, bits.into()));
    let (zero, one) = (number(0), number(1));
    let truth = |test: &str| format!("(ite {test} #b1 #b0)");
    let is_set = |bit: u32| format!("(= ((_ extract {bit} {bit}) a) #b1)");
    let wide = |op: &str, is_signed| {
        let [a, b] = ["a", "b"].map(|name| resize(name, width, 2 * width, is_signed));
        format!("((_ extract {} {width}) ({op} {a} {b}))", 2 * width - 1)
    };
    let extreme = |below: &str, (a_is_nan, b_is_nan), [a, b]: [&str; 2]| {
        let first = format!("(or ({below} a b) (and (fp.eq a b) (fp.is{a} a) (fp.is{b} b)))");
        format!("(ite (fp.isNaN a) {a_is_nan} (ite (fp.isNaN b) {b_is_nan} (ite {first} a b)))")
    };
    let to_float = format_of(result).unwrap_or_default();
    Some(match op {
        AddI | AddUIExtended(Part::First) => "(bvadd a b)".into(),
        SubI => "(bvsub a b)".into(),
        MulI | MulSIExtended(Part::First) | MulUIExtended(Part::First) => "(bvmul a b)".into(),
        AddUIExtended(_) => truth("(bvult (bvadd a b) a)"),
        MulSIExtended(_) => wide("bvmul", true),
        MulUIExtended(_) => wide("bvmul", false),
        DivUI => "(bvudiv a b)".into(),
        DivSI => "(bvsdiv a b)".into(),
        RemUI => "(bvurem a b)".into(),
        RemSI => "(bvsrem a b)".into(),
        CeilDivUI => format!("(bvadd (bvudiv a b) (ite (= (bvurem a b) {zero}) {zero} {one}))"),
        CeilDivSI | FloorDivSI => {
            let (step, signs) =
                if op == CeilDivSI { ("bvadd", "bvsge") } else { ("bvsub", "bvslt") };
            let rounds =
                format!("(and (distinct (bvsrem a b) {zero}) ({signs} (bvxor a b) {zero}))");
            format!("({step} (bvsdiv a b) (ite {rounds} {one} {zero}))")
        }
        AndI => "(bvand a b)".into(),
        OrI => "(bvor a b)".into(),
        XOrI => "(bvxor a b)".into(),
        ShLI => "(bvshl a b)".into(),
        ShRUI => "(bvlshr a b)".into(),
        ShRSI => "(bvashr a b)".into(),
        MinSI => "(ite (bvslt a b) a b)".into(),
        MaxSI => "(ite (bvslt a b) b a)".into(),
        MinUI => "(ite (bvult a b) a b)".into(),
        MaxUI => "(ite (bvult a b) b a)".into(),
        AbsI => format!("(ite (bvslt a {zero}) (bvneg a) a)"),
        Cttz => (0..width).rev().fold(number(width), |rest, bit| {
            format!("(ite {} {} {rest})", is_set(bit), number(bit))
        }),
        CtPop => (0..width).fold(zero.clone(), |sum, bit| {
            format!("(bvadd {sum} (ite {} {one} {zero}))", is_set(bit))
        }),
        Select => "(ite (= a #b1) b c)".into(),
        CmpI(IntPredicate::Eq) => truth("(= a b)"),
        CmpI(IntPredicate::Ne) => truth("(distinct a b)"),
        CmpI(predicate) => truth(&format!("(bv{} a b)", predicate.name())),
        ExtUI | TruncI | IndexCastUI => resize("a", width, result.width(), false),
        ExtSI | IndexCast => resize("a", width, result.width(), true),
        NegF => "(fp.neg a)".into(),
        AbsF => "(fp.abs a)".into(),
        AddF => "(fp.add RNE a b)".into(),
        SubF => "(fp.sub RNE a b)".into(),
        MulF => "(fp.mul RNE a b)".into(),
        DivF => "(fp.div RNE a b)".into(),
        MinimumF => extreme("fp.lt", ("a", "b"), ["Negative", "Positive"]),
        MaximumF => extreme("fp.gt", ("a", "b"), ["Positive", "Negative"]),
        MinNumF => extreme("fp.lt", ("b", "a"), ["Negative", "Positive"]),
        MaxNumF => extreme("fp.gt", ("b", "a"), ["Positive", "Negative"]),
        Ceil => "(fp.roundToIntegral RTP a)".into(),
        Floor => "(fp.roundToIntegral RTN a)".into(),
        Round => "(fp.roundToIntegral RNA a)".into(),
        RoundEven => "(fp.roundToIntegral RNE a)".into(),
        Trunc => "(fp.roundToIntegral RTZ a)".into(),
        IsNaN => truth("(fp.isNaN a)"),
        IsNormal => truth("(fp.isNormal a)"),
        CmpF(predicate) => truth(&float_comparison(predicate)),
        ExtF | TruncF => format!("((_ to_fp {to_float}) RNE a)"),
        // Z3 has no signed conversions of one bit.
        SIToFP => format!("((_ to_fp {to_float}) RNE {})", resize("a", width, width.max(8), true)),
        UIToFP => format!("((_ to_fp_unsigned {to_float}) RNE a)"),
        FPToSI => {
            let wide = result.width().max(8);
            resize(&format!("((_ fp.to_sbv {wide}) RTZ a)"), wide, result.width(), true)
        }
        FPToUI => format!("((_ fp.to_ubv {}) RTZ a)", result.width()),
        _ => return None,
    })
}

fn float_comparison(predicate: FloatPredicate) -> String {
    use std::cmp::Ordering::{Equal, Greater, Less};
    let orders = [
        (Some(Less), "(fp.lt a b)"),
        (Some(Equal), "(fp.eq a b)"),
        (Some(Greater), "(fp.gt a b)"),
        (None, "(fp.isNaN a) (fp.isNaN b)"),
    ];
    let tests: Vec<_> =
        orders.iter().filter(|order| predicate.holds(order.0)).map(|order| order.1).collect();
    format!("(or false {})", tests.join(" "))
}

/// When an op gives poison, where `r` is its value and `pa` says that `a` is poison.
fn poison(operation: &Operation) -> Option<String> {
    use ScalarOp::*;
    let Operation { op, flags, operands: [from, ..], result } = *operation;
    let own = match (op, from.float()) {
        (Select, _) => return Some("(or pa (ite (= a #b1) pb pc))".into()),
        (ShLI | ShRUI | ShRSI, _) => format!("(bvuge b {})", bit_vector(from, from.width().into())),
        (FPToSI | FPToUI, Some(kind)) => {
            let end = 2_f64.powi(result.width() as i32 - i32::from(op == FPToSI));
            let start = if op == FPToSI { -end } else { 0.0 };
            let [start, end] =
                [start, end].map(|x| from_bits(from, &bit_vector(from, kind.from_f64(x))));
            let whole = "(fp.roundToIntegral RTZ a)";
            format!(
                "(or (fp.isInfinite a) (not (and (fp.geq {whole} {start}) (fp.lt {whole} {end}))))"
            )
        }
        (AddF | SubF | MulF | DivF, _) if flags.contains(Flags::NNAN) => "(fp.isNaN r)".into(),
        _ if flags.can_poison() => return None,
        _ => "false".into(),
    };
    Some(format!("(or pa pb pc {own})"))
}

fn trap(operation: &Operation) -> String {
    use ScalarOp::*;
    let ty = operation.result;
    let [zero, least, ones] = [0, ty.sign_bit(), ty.mask()].map(|bits| bit_vector(ty, bits));
    match operation.op {
        DivUI | CeilDivUI | RemUI => format!("pb (= b {zero})"),
        op if op.can_trap() => format!("pb (= b {zero}) (and (= b {ones}) (or pa (= a {least})))"),
        _ => String::new(),
    }
}

/// Defines each instruction. A float whose bits are known also has them as `bn`, NaN or not.
fn definitions(goal: &Goal) -> Option<String> {
    let (mut text, mut has_bits) = (String::new(), Vec::new());
    for (n, inst) in goal.body.insts().iter().enumerate() {
        let ty = scalar(inst.ty);
        let bits_sort = format!("(_ BitVec {})", ty.width());
        let sort =
            format_of(ty).map_or(bits_sort.clone(), |format| format!("(_ FloatingPoint {format})"));
        let operands = [0, 1, 2].map(|at| {
            inst.operands.get(at).or(inst.operands.first()).map_or(n, |value| value.index())
        });
        let [a, b, c] = operands;
        let names = format!("(a v{a}) (b v{b}) (c v{c}) (pa p{a}) (pb p{b}) (pc p{c})");
        let (bits, is_poison, traps) = match (inst.kind, operation(&goal.body, inst)) {
            (Kind::Argument(at), _) => {
                writeln!(text, "(declare-const x{at} {bits_sort}) (declare-const px{at} Bool)")
                    .ok()?;
                let is_poison =
                    if goal.is_constant[at as usize] { "false".into() } else { format!("px{at}") };
                (Ok(format!("x{at}")), is_poison, "false".into())
            }
            (Kind::Constant(bits), _) => (Ok(bit_vector(ty, bits)), "false".into(), "false".into()),
            (_, operation) => {
                let operation = operation?;
                let bits = match operation.op {
                    ScalarOp::Bitcast if has_bits[a] => Ok(format!("b{a}")),
                    ScalarOp::Bitcast => Ok(format!("(fp.to_ieee_bv v{a})")),
                    _ if ty.float().is_none() => {
                        Ok(format!("(let ({names}) {})", value(&operation)?))
                    }
                    _ => Err(format!("(let ({names}) {})", value(&operation)?)),
                };
                let is_poison = format!("(let ({names} (r v{n})) {})", poison(&operation)?);
                (
                    bits,
                    is_poison,
                    format!("(let ({names}) (or t{a} t{b} t{c} {}))", trap(&operation)),
                )
            }
        };
        has_bits.push(bits.is_ok());
        if let Ok(bits) = &bits {
            writeln!(text, "(define-fun b{n} () {bits_sort} {bits})").ok()?;
        }
        let value = bits.err().unwrap_or_else(|| from_bits(ty, &format!("b{n}")));
        writeln!(text, "(define-fun v{n} () {sort} {value})").ok()?;
        writeln!(text, "(define-fun p{n} () Bool {is_poison}) (define-fun t{n} () Bool {traps})")
            .ok()?;
    }
    Some(text)
}

impl Queries {
    /// The questions about `goal`, if the solver has a theory for each of its ops.
    pub fn of(goal: &Goal) -> Option<Self> {
        let mut setting = definitions(goal)?;
        // The analyses say nothing about poison, so a condition that is poison rules nothing out.
        for n in goal.conditions().iter().map(|condition| condition.index()) {
            writeln!(setting, "(assert (or p{n} t{n} (= v{n} #b1)))").ok()?;
        }
        let [l, r] = goal.sides().map(|side| side.index());
        let zeros =
            if goal.ignores_zero_sign() { format!("(fp.eq v{l} v{r})") } else { String::new() };
        let refines = |l, r| {
            format!(
                "(or t{l} (and (not t{r}) (or p{l} (and (not p{r}) (or (= v{l} v{r}) {zeros})))))"
            )
        };
        let back = if goal.relation == Relation::Equal { refines(r, l) } else { String::new() };
        Some(Self {
            violation: format!("{setting}(assert (not (and {} {back})))", refines(l, r)),
            example: format!("{setting}(assert (not (or p{l} t{l})))"),
        })
    }
}

/// Asks Z3. Its answers are kept under `target/`, by the text of the question.
pub struct Solver {
    version: String,
    steps: u32,
}

impl Solver {
    /// A solver that may take this many steps on one query.
    pub fn new(steps: u32) -> Result<Self> {
        fs::create_dir_all(workspace::path("target/z3"))?;
        Ok(Self { steps, version: workspace::output(Command::new("z3").arg("--version"))? })
    }

    /// The answer to each query.
    pub fn check(&self, queries: &[&str]) -> Result<Vec<Answer>> {
        let mut script = format!("(set-option :rlimit {})\n", self.steps);
        for query in queries {
            writeln!(script, "(push)\n{query}\n(check-sat-using {TACTIC})\n(pop)")?;
        }
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((&self.version, &script));
        let kept = workspace::path(&format!("target/z3/{key:016x}"));
        let output = fs::read_to_string(&kept).or_else(|_| -> Result<String> {
            let file = tempfile::NamedTempFile::new()?;
            fs::write(&file, &script)?;
            let output = String::from_utf8(Command::new("z3").arg(file.path()).output()?.stdout)?;
            Ok(output)
        })?;
        let answer = |line| match line {
            "sat" => Ok(Answer::Satisfiable),
            "unsat" => Ok(Answer::Unsatisfiable),
            "unknown" => Ok(Answer::GaveUp),
            _ => Err(format!("z3 says: {line}")),
        };
        let answers = output.lines().map(answer).collect::<std::result::Result<Vec<_>, _>>()?;
        if answers.len() != queries.len() {
            return Err("z3 stopped early".into());
        }
        fs::write(kept, output)?;
        Ok(answers)
    }
}
