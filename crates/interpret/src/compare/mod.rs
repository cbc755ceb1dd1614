//! Whether two programs compute the same, judged on seeded inputs.

mod difference;
mod draw;
mod extents;

pub use difference::Difference;
use difference::{Leeway, count_agreeing};
use draw::Draw;
use extents::{Extents, RANK, Setback};
use rustc_hash::FxHashMap;
use shirr_ir::{Attr, DYNAMIC, Module, Op, Shape};

use crate::error::{Error, ErrorKind, Result, fault};
use crate::machine::{Outputs, Request, RunOptions, functions, invoke};
use crate::ops::MemoryKey;
use crate::tensor::{Tensor, checked_count, filled};

/// How many ops one run may take. Drawn loop bounds can be enormous.
const MAX_STEPS: u64 = 1 << 22;
/// The most elements in one drawn input.
const MAX_INPUT: i64 = 1 << 26;
/// How many sets of dynamic extents are tried to find one that works, and then a varied one.
const TRIALS: [usize; 2] = [200, 24];
/// The first guess at a dynamic extent.
const NOMINAL_EXTENT: i64 = 3;
/// One value in so many is special, in successive draws. Sparse ones survive long reductions.
const RARITIES: [u32; 3] = [4, 64, 2];

/// How to compare two programs.
#[derive(Clone, Copy)]
pub struct CompareOptions<'a> {
    /// Decides every input.
    pub seed: u64,
    /// How many sets of inputs each function gets. The first has ordinary values only.
    pub draws: usize,
    /// The one function to compare, in place of all the public ones.
    pub entry: Option<&'a str>,
    /// IREE's convention: a binding whose load is truncated holds zero-extended values.
    pub zero_extended_loads: bool,
    /// Is told of the progress of each run, as in [`RunOptions`].
    pub progress: Option<&'a dyn Fn(u64, u64)>,
}

impl Default for CompareOptions<'_> {
    fn default() -> Self {
        Self { seed: 0, draws: 3, entry: None, zero_extended_loads: false, progress: None }
    }
}

/// What a successful comparison covered.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// The number of functions that were compared.
    pub functions: usize,
    /// The number of elements that agreed, other than NaNs.
    pub elements: u64,
    /// The functions of the first program that gave nothing to compare, each with the reason.
    pub skipped: Vec<(String, Box<Error>)>,
}

/// Why two programs are not known to agree.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CompareError {
    /// They differ.
    #[error("@{function}: {difference}")]
    Differ {
        /// The function's name.
        function: String,
        /// The first difference.
        difference: Box<Difference>,
        /// The inputs that show it, as [`run`](crate::run) takes them.
        inputs: Vec<Tensor>,
    },
    /// No function gave a value other than NaN. Each comes with the reason.
    #[error("nothing was compared")]
    Nothing(Vec<(String, Box<Error>)>),
}

/// Runs the public functions of `before`, and those of the same names in `after`, on the same
/// inputs. Where `before` is undefined, the inputs are drawn again from narrower ranges.
pub fn compare(
    before: &Module,
    after: &Module,
    options: &CompareOptions,
) -> Result<Comparison, CompareError> {
    let entry = options.entry.map(|name| name.trim_start_matches('@'));
    let has_public = functions(before).any(|function| function.2);
    let is_wanted = |name, is_public| entry.map_or(is_public || !has_public, |entry| entry == name);
    let counterparts: FxHashMap<_, _> =
        functions(after).map(|(op, ..)| (symbol_path(after, op), op)).collect();
    let mut comparison = Comparison::default();
    for (function, name, _) in
        functions(before).filter(|function| is_wanted(function.1, function.2))
    {
        let _span = tracing::debug_span!("compare", name).entered();
        let counterpart = counterparts.get(&symbol_path(before, function)).copied();
        let mut pair = Pair {
            modules: [before, after],
            function,
            counterpart,
            name,
            options,
            leeway: Leeway::of(before, function),
            elements: 0,
        };
        match pair.compare() {
            Ok(()) => comparison.functions += 1,
            Err(Stop::Differ(error)) => return Err(error),
            Err(Stop::Skip(reason)) => comparison.skipped.push((name.into(), reason.at(function))),
        }
        comparison.elements += pair.elements;
    }
    if comparison.functions == 0 {
        Err(CompareError::Nothing(comparison.skipped))
    } else {
        Ok(comparison)
    }
}

fn symbol_path(module: &Module, function: Op) -> Vec<Option<Attr>> {
    let nested = module.ancestors(function).filter(|&op| op != module.root());
    nested.map(|op| module.attr(op, "sym_name")).collect()
}

enum Stop {
    Differ(CompareError),
    Skip(Box<Error>),
}

/// A run of the first program that gave outputs.
struct Reference {
    inputs: Vec<(MemoryKey, Tensor)>,
    outputs: Outputs,
    draw: Draw,
}

/// One function in both programs.
struct Pair<'a> {
    modules: [&'a Module; 2],
    function: Op,
    counterpart: Option<Op>,
    name: &'a str,
    options: &'a CompareOptions<'a>,
    leeway: Leeway,
    elements: u64,
}

impl Pair<'_> {
    fn compare(&mut self) -> Result<(), Stop> {
        let (module, seed) = (self.modules[0], self.options.seed);
        let ordinary = Draw::ordinary(seed);
        let search = |trials, spread| {
            extents::search(module, trials, |extents| self.references(&ordinary, extents, spread))
        };
        let (mut extents, references) = search(TRIALS[0], 0).map_err(Stop::Skip)?;
        if references.iter().all(|reference| reference.outputs.iter().next().is_none()) {
            return Err(Stop::Skip(fault!(Undefined, "has no results to compare")));
        }
        // Equal extents would hide a mix-up of dimensions.
        let varied = (extents.len() > 1).then(|| search(TRIALS[1], 2).ok()).flatten();
        let reason = references.last().and_then(|last| last.outputs.require_defined().err());
        self.check(references, &mut extents)?;
        if let Some((varied, references)) = varied.filter(|varied| varied.0 != extents) {
            extents = varied;
            self.check(references, &mut extents)?;
        }
        for (round, rarity) in (1..self.options.draws as u64).zip(RARITIES.into_iter().cycle()) {
            let seed = seed.wrapping_add(round << 32);
            // Near the extremes, another rounding can make any difference at all.
            let draws = if self.leeway.ignores_rounding {
                Draw::ordinary(seed)
            } else {
                Draw::mixed(seed, rarity)
            };
            let references = self.references(&draws, &mut extents, 0).unwrap_or_default();
            self.check(references, &mut extents)?;
        }
        let nothing = || fault!(Undefined, "gives no values to compare, or only NaNs");
        if self.elements == 0 { Err(Stop::Skip(reason.unwrap_or_else(nothing))) } else { Ok(()) }
    }

    /// Tries `draws` in turn until the first program's outputs are worth comparing. The runs with
    /// partly defined outputs on the way count too.
    fn references(
        &self,
        draws: &[Draw],
        extents: &mut Extents,
        spread: i64,
    ) -> Result<Vec<Reference>, Setback> {
        let (mut references, mut furthest) = (Vec::new(), None::<Setback>);
        for (tries, &draw) in (1..).zip(draws) {
            let mut inputs = Vec::new();
            let mut supplier = |request: &Request| {
                let tensor = self.input(request, &draw, extents, spread)?;
                inputs.push((request.key, tensor.clone()));
                Ok(tensor)
            };
            let (outcome, steps) =
                invoke(self.modules[0], self.function, &mut supplier, self.run_options(1));
            let has_no_choice = inputs.iter().all(|input| input.1.count() == 0);
            let is_last = match outcome {
                Ok(outputs) => {
                    let has_numbers = draw.special_floats.is_some()
                        || count_agreeing(&outputs, &outputs, self.leeway).is_ok_and(|n| n > 0);
                    // Narrower inputs can cure poison that arithmetic made, but no other.
                    let origin = outputs.require_defined().err().and_then(|error| error.origin);
                    let is_computed = |op| {
                        self.modules[0]
                            .operands(op)
                            .iter()
                            .any(|&v| !self.modules[0].ty(v).is_index())
                    };
                    let is_enough = origin.map_or(
                        has_numbers || outputs.iter().all(|output| output.count() == 0),
                        |op| !is_computed(op),
                    );
                    references.push(Reference { inputs, outputs, draw });
                    is_enough
                }
                Err(error) => {
                    // A few integers may be sizes or loop bounds.
                    let is_small_int =
                        |input: &Tensor| input.count() <= 8 && !input.element_type().is_float();
                    let may_pass = match error.kind {
                        ErrorKind::Undefined => true,
                        ErrorKind::Extents(_) | ErrorKind::Limit => {
                            inputs.iter().any(|input| is_small_int(&input.1))
                        }
                        ErrorKind::Unsupported | ErrorKind::Input => false,
                    };
                    let drawn = inputs.iter().map(|input| input.1.count()).sum::<i64>() * tries;
                    let earlier = furthest.filter(|earlier| earlier.steps > steps);
                    furthest = Some(Setback {
                        drawn,
                        ..earlier.unwrap_or(Setback { error, steps, drawn })
                    });
                    !may_pass
                }
            };
            if is_last || has_no_choice {
                break;
            }
        }
        furthest.filter(|_| references.is_empty()).map_or(Ok(references), Err)
    }

    fn check(&mut self, references: Vec<Reference>, extents: &mut Extents) -> Result<(), Stop> {
        for Reference { inputs, outputs, draw } in references {
            let mut supplier =
                |request: &Request| match inputs.iter().find(|input| input.0 == request.key) {
                    Some((_, input)) if request.admits(input) => Ok(input.clone()),
                    Some((_, input)) => Err(fault!(Input, "does not accept {}", input.ty())),
                    None => self.input(request, &draw, extents, 0),
                };
            // A lowering may take many more ops to do the same.
            let run =
                |function| invoke(self.modules[1], function, &mut supplier, self.run_options(64)).0;
            let difference = match self.counterpart.map(run) {
                None => Difference::Signature,
                Some(Err(error)) if error.kind == ErrorKind::Limit => {
                    return Err(Stop::Skip(fault!(Limit, "in the second program {error}")));
                }
                Some(Err(error)) => Difference::Fails(error),
                Some(Ok(found)) => match count_agreeing(&outputs, &found, self.leeway) {
                    Ok(count) => {
                        self.elements += count;
                        continue;
                    }
                    Err(difference) => difference,
                },
            };
            let (function, inputs) =
                (self.name.into(), inputs.into_iter().map(|input| input.1).collect());
            return Err(Stop::Differ(CompareError::Differ {
                function,
                difference: difference.into(),
                inputs,
            }));
        }
        Ok(())
    }

    fn run_options(&self, allowance: u64) -> RunOptions<'_> {
        RunOptions {
            max_steps: Some(MAX_STEPS * allowance),
            progress: self.options.progress.map(|report| report as _),
        }
    }

    /// Draws one input. A new dynamic extent is up to three times `spread` above the nominal one.
    fn input(
        &self,
        request: &Request,
        draw: &Draw,
        extents: &mut Extents,
        spread: i64,
    ) -> Result<Tensor> {
        let Request { key, element, .. } = *request;
        let mut choose = |dim| {
            let guess =
                if dim == RANK { 2 } else { NOMINAL_EXTENT + spread * (extents.len() as i64 % 4) };
            *extents.entry((key, dim)).or_insert(guess)
        };
        let declared =
            request.shape.clone().unwrap_or_else(|| filled(choose(RANK).min(6) as usize, DYNAMIC));
        let is_size =
            element.is_index() || (matches!(key, MemoryKey::PushConstant(_)) && element.is_int());
        if declared.is_empty() && is_size {
            return Tensor::splat(element, &[], choose(0) as u128);
        }
        let resolve =
            |(dim, &extent): (usize, &i64)| if extent == DYNAMIC { choose(dim) } else { extent };
        let shape: Shape = declared.iter().enumerate().map(resolve).collect();
        let count = checked_count(&shape)?;
        if count > MAX_INPUT {
            return Err(fault!(
                Limit,
                "needs an input of {count} elements; the limit is {MAX_INPUT}"
            ));
        }
        let binding = request.op.filter(|_| self.options.zero_extended_loads);
        draw.tensor(
            key,
            element,
            &shape,
            binding.map_or(u128::MAX, |op| truncation_mask(self.modules[0], op)),
        )
    }
}

/// The bits of a binding's elements that survive where a load of it is truncated.
fn truncation_mask(module: &Module, subspan: Op) -> u128 {
    let users =
        |op| module.results(op).flat_map(|result| module.uses(result)).map(|usage| usage.op);
    let truncations =
        users(subspan).flat_map(users).filter(|&op| module.is(op, &shirr_arith::TRUNCI));
    let types = truncations.filter_map(|op| module.ty(module.result(op)).element().scalar());
    types.fold(u128::MAX, |mask, ty| mask & ty.mask())
}
