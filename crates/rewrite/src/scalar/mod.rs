//! Scalar rules over range, known-bits and float analyses.
//!
//! A body is first rewritten one way, by folding and by the rules that cannot make it dearer. Only
//! if a speculative rule then applies is it saturated in an e-graph, and the cheapest form taken.
//!
//! ```
//! use shirr_ir::{ScalarType, Type};
//! use shirr_rewrite::body::BodyBuilder;
//! use shirr_rewrite::scalar::{Facts, Simplifier};
//! use shirr_scalar::ScalarOp;
//!
//! let (mut builder, ty) = (BodyBuilder::new(), Type::int(32));
//! let operands = [builder.argument(ty), builder.constant(ty, 127)];
//! let clamped = builder.scalar(ScalarOp::MinSI, &operands, ty);
//! let body = builder.finish(&[clamped]);
//!
//! let small = Facts::signed_range(ScalarType::Int(32), 0, 100);
//! let simplified = Simplifier::default().simplify(&body, &[small]);
//! assert_eq!(simplified.body.unwrap().forwarded(0), Some(0));
//! ```

mod directed;
mod evaluate;
mod extract;
mod facts;
mod matcher;
mod rule;
pub mod rules;
mod saturate;
pub mod words;

use std::sync::{Arc, LazyLock};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

pub use evaluate::{Algebra, Bindings, is_well_typed};
pub use facts::{Facts, FloatFacts, IntFacts, is_analysed};
pub use matcher::mirror;
pub use rule::{Meaning, Relation, Rule, Statement, Term, VARIABLES, Word};

use crate::body::Body;
use directed::Rewritten;
use matcher::RuleIndex;
use saturate::Alternatives;

/// How often a body may go through the e-graph while that keeps making it cheaper.
const MAX_SATURATIONS: usize = 8;

/// What [`Simplifier::simplify`] found.
#[derive(Clone, Debug, Default)]
pub struct Simplified {
    /// The new body, if it differs. It has the same arguments and captures, and is never dearer.
    pub body: Option<Body>,
    /// What is known about each yield.
    pub results: SmallVec<[Facts; 1]>,
    /// The names of the rules that changed it, each once.
    pub rules: Vec<&'static str>,
    /// For each new instruction, the position of the one in the input that it came from.
    origins: SmallVec<[u32; 16]>,
}

/// A set of rules, and what they have made of each body so far.
#[derive(Clone, Debug)]
pub struct Simplifier {
    index: Arc<RuleIndex>,
    seen: IndexSet<Body, FxBuildHasher>,
    outcomes: FxHashMap<(usize, Vec<Facts>), Simplified>,
}

impl Default for Simplifier {
    /// A simplifier with the built-in rules.
    fn default() -> Self {
        static BUILT_IN: LazyLock<Arc<RuleIndex>> = LazyLock::new(|| {
            let mut index = RuleIndex::default();
            rules::all().for_each(|rule| index.add(rule));
            Arc::new(index)
        });
        Self { index: BUILT_IN.clone(), seen: IndexSet::default(), outcomes: FxHashMap::default() }
    }
}

impl Simplifier {
    /// Adds rules, which are tried after the others. Their soundness is the caller's to check.
    pub fn add_rules(&mut self, rules: &'static [Rule]) {
        rules.iter().for_each(|rule| Arc::make_mut(&mut self.index).add(rule));
        self.outcomes.clear();
    }

    /// Simplifies `body`, given facts about its first arguments. The work is done once for each
    /// distinct body and facts.
    pub fn simplify(&mut self, body: &Body, arguments: &[Facts]) -> Simplified {
        let known =
            arguments.iter().rposition(|facts| *facts != Facts::Unknown).map_or(0, |at| at + 1);
        let position =
            self.seen.get_index_of(body).unwrap_or_else(|| self.seen.insert_full(body.clone()).0);
        let outcome = self.outcomes.entry((position, arguments[..known].to_vec()));
        let mut outcome = outcome.or_insert_with(|| simplify(&self.index, body, arguments)).clone();
        if let Some(simplified) = &mut outcome.body {
            simplified.locate(body, &outcome.origins);
        }
        outcome
    }
}

fn simplify(index: &RuleIndex, input: &Body, arguments: &[Facts]) -> Simplified {
    let origins = (0..input.insts().len() as u32).collect();
    let mut outcome = Simplified { origins, ..Simplified::default() };
    let Rewritten { mut body, mut unexplored } =
        directed::rewrite(index, input, arguments, &mut outcome);
    for _ in 0..MAX_SATURATIONS {
        let Some(facts) = unexplored else { break };
        let alternatives = Alternatives::of(index, &body, facts);
        let Some(cheaper) = extract::cheaper(&body, &alternatives, &mut outcome) else {
            break;
        };
        Rewritten { body, unexplored } =
            directed::rewrite(index, &cheaper, arguments, &mut outcome);
    }
    outcome.rules.sort_unstable();
    outcome.rules.dedup();
    outcome.body = (body != *input).then_some(body);
    outcome
}
