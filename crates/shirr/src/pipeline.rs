//! Sequences of passes, in the notation of `--pass-pipeline`.

use std::str::FromStr;

use shirr_ir::{Module, Op, Result};
use shirr_rewrite::Optimizer;

use crate::passes::{self, Pass, PassContext};

/// Why a pipeline's text was refused.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum PipelineError {
    /// The text is not a pipeline.
    #[error("malformed pass pipeline: {0}")]
    Malformed(&'static str),
    /// No pass has this name.
    #[error("'{name}' does not refer to a pass{}", nearest.map(|n| format!("; did you mean '{n}'?")).unwrap_or_default())]
    UnknownPass {
        /// The name as it was written.
        name: String,
        /// A similar name of a pass.
        nearest: Option<&'static str>,
    },
    /// Passes are nested under a name that no registered op has.
    #[error("cannot nest passes under '{0}'; use 'builtin.module', 'func.func' or 'any'")]
    UnknownAnchor(String),
    /// The pass does not have this option, or does not honour this value.
    #[error("pass '{pass}' does not support '{option}'; it takes {supported}")]
    UnsupportedOption {
        /// The pass's name.
        pass: &'static str,
        /// The option as it was written.
        option: String,
        /// What the pass takes.
        supported: String,
    },
}

/// The ops that passes may be nested under; `any` stands for both of the others.
const ANCHORS: [&str; 3] = ["builtin.module", "func.func", "any"];

/// One pass with its options, and the ops that it runs on.
#[derive(Clone)]
pub struct Step {
    /// The pass.
    pub pass: &'static Pass,
    options: Vec<(&'static str, &'static str)>,
    /// The names of the ops to descend through, below the outermost module.
    path: Vec<&'static str>,
}

impl Step {
    /// `pass` on the whole module, with options written as `name=value name=value`.
    pub fn new(pass: &'static Pass, options: &str) -> Result<Self, PipelineError> {
        let mut values: Vec<_> = pass.options.iter().map(|o| (o.name, o.values[0])).collect();
        for written in options.split_whitespace() {
            let (name, value) = written.split_once('=').unwrap_or((written, "true"));
            let position = pass.options.iter().position(|option| option.name == name);
            let chosen = position.and_then(|position| {
                let mut known = pass.options[position].values.iter();
                let is_written = |known: &&&str| {
                    **known == value || matches!((**known, value), ("true", "1") | ("false", "0"))
                };
                Some((position, *known.find(is_written)?))
            });
            let (position, value) = chosen.ok_or_else(|| unsupported(pass, written))?;
            values[position].1 = value;
        }
        Ok(Self { pass, options: values, path: Vec::new() })
    }

    /// Runs the pass on each op that it is nested under.
    pub fn run(&self, module: &mut Module, optimizer: &mut Optimizer) -> Result<()> {
        let _span = tracing::info_span!("pass", name = self.pass.name).entered();
        let mut context = PassContext { optimizer, options: &self.options };
        self.roots(module).into_iter().try_for_each(|op| (self.pass.run)(module, op, &mut context))
    }

    fn roots(&self, module: &Module) -> Vec<Op> {
        let mut roots = vec![module.root()];
        for (depth, &anchor) in self.path.iter().enumerate() {
            let children = || {
                let bodies = roots.iter().filter_map(|&parent| module.body(parent));
                bodies.flat_map(|body| module.ops(body))
            };
            let is_anchor = |&op: &Op| {
                let name = module.def(op).name;
                name == anchor || (anchor == "any" && ANCHORS.contains(&name))
            };
            // Passes look at one function at a time, and one run shares its tables among them.
            if depth + 1 == self.path.len() && children().all(|op| is_anchor(&op)) {
                break;
            }
            roots = children().filter(is_anchor).collect();
        }
        roots
    }
}

fn unsupported(pass: &Pass, option: &str) -> PipelineError {
    let options = pass.options.iter().map(|o| format!("{}={}", o.name, o.values.join("|")));
    let options: Vec<_> = options.collect();
    let supported = if options.is_empty() { "no options".into() } else { options.join(", ") };
    PipelineError::UnsupportedOption { pass: pass.name, option: option.into(), supported }
}

/// Passes to run in order. `"builtin.module(func.func(lower-tosa,cse))".parse()` makes one from the
/// built-in passes; the outer `builtin.module` may be left out.
#[derive(Clone, Default)]
pub struct Pipeline {
    /// The passes.
    pub steps: Vec<Step>,
}

impl Pipeline {
    /// Reads a pipeline whose passes are among `passes`.
    pub fn parse(mut text: &str, passes: &[&'static Pass]) -> Result<Self, PipelineError> {
        use PipelineError::{Malformed, UnknownAnchor};
        let (mut steps, mut open) = (Vec::new(), Vec::new());
        loop {
            let (name, rest) = text.split_at(text.find(['(', ')', '{', ',']).unwrap_or(text.len()));
            let name = name.trim();
            if let Some(inside) = rest.strip_prefix('(') {
                let anchor = ANCHORS.into_iter().find(|&anchor| anchor == name);
                open.push(anchor.ok_or_else(|| UnknownAnchor(name.into()))?);
                text = inside;
                continue;
            }
            let (options, rest) = match rest.strip_prefix('{') {
                Some(inside) => inside.split_once('}').ok_or(Malformed("expected '}'"))?,
                None => ("", rest),
            };
            if !name.is_empty() {
                let outer = open.first().is_some_and(|&anchor| anchor != "func.func");
                let path = open[usize::from(outer)..].to_vec();
                steps.push(Step { path, ..Step::new(find(name, passes)?, options)? });
            }
            text = rest.trim_start();
            while let Some(rest) = text.strip_prefix(')') {
                open.pop().ok_or(Malformed("unbalanced ')'"))?;
                text = rest.trim_start();
            }
            if text.is_empty() {
                return if open.is_empty() {
                    Ok(Self { steps })
                } else {
                    Err(Malformed("expected ')'"))
                };
            }
            text = text.strip_prefix(',').ok_or(Malformed("expected ',' between passes"))?;
        }
    }

    /// Whether the pass called `name` is among the steps.
    pub fn has(&self, name: &str) -> bool {
        self.steps.iter().any(|step| step.pass.name == name)
    }

    /// Runs the passes on a verified module, and verifies the result.
    pub fn run(&self, module: &mut Module, optimizer: &mut Optimizer) -> Result<()> {
        self.steps.iter().try_for_each(|step| step.run(module, optimizer))?;
        shirr_ir::verify(module)
    }
}

impl FromStr for Pipeline {
    type Err = PipelineError;

    fn from_str(text: &str) -> Result<Self, PipelineError> {
        Self::parse(text, &passes::all().collect::<Vec<_>>())
    }
}

fn find(name: &str, passes: &[&'static Pass]) -> Result<&'static Pass, PipelineError> {
    passes.iter().copied().find(|pass| pass.names().any(|known| known == name)).ok_or_else(|| {
        let names = passes.iter().flat_map(|pass| pass.names());
        PipelineError::UnknownPass { name: name.into(), nearest: shirr_ir::suggest(name, names) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(text: &str) -> Vec<String> {
        let pipeline: Pipeline = text.parse().unwrap();
        pipeline.steps.iter().map(|s| format!("{}:{}", s.path.join("/"), s.pass.name)).collect()
    }

    #[test]
    fn nesting_gives_each_pass_its_path() {
        assert_eq!(
            steps(
                "builtin.module( func.func(lower-tosa, decompose), optimize,builtin.module(any(fuse)))"
            ),
            ["func.func:lower-tosa", "func.func:decompose", ":optimize", "builtin.module/any:fuse"]
        );
        assert_eq!(steps("func.func(fuse)"), ["func.func:fuse"]);
        assert!(steps("builtin.module()").is_empty());
    }

    #[test]
    fn faults_are_named() {
        for (text, message) in [
            ("builtin.module(fuse", "expected ')'"),
            ("fuse)", "unbalanced ')'"),
            ("fuse{", "expected '}'"),
            ("gpu.module(fuse)", "cannot nest passes under 'gpu.module'"),
            ("optimise", "did you mean 'optimize'?"),
            ("decompose{fast=true}", "does not support 'fast=true'; it takes no options"),
        ] {
            let error = text.parse::<Pipeline>().err().unwrap().to_string();
            assert!(error.contains(message), "{text}: {error}");
        }
    }
}
