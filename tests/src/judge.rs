//! What it takes for a case to pass.

use shirr::interpret::{self, Tensor};
use shirr::ir::Module;
use shirr::scalar::ScalarType;
use shirr_cli::Failure;

use crate::Case;

/// What a case with expected values goes through after its own passes; each must keep them.
const ROUTES: [&[&str]; 4] =
    [&[], &["--lower-tosa", "--decompose"], &["--optimize"], &["--optimize", "--target=x86-64-v4"]];

/// Passes, or says why not.
pub type Verdict<T = ()> = Result<T, String>;

impl Case {
    /// Checks the case against its headers. Gives each program that came out of it.
    pub fn judge(&self) -> Verdict<Vec<Module>> {
        if let Some(expected) = self.header("Expect-error") {
            let found = self.refusal()?;
            let is_named = found.contains(expected);
            return is_named
                .then(Vec::new)
                .ok_or_else(|| format!("expected '{expected}', got: {found}"));
        }
        let has_values = self.header("Expect").is_some();
        let mut modules =
            vec![self.checked("as written", |job| job.read(self.source.clone()), &[])?];
        for route in
            &ROUTES[..if has_values { ROUTES.len() } else { usize::from(self.flags().count() > 0) }]
        {
            let stage = ["after"].into_iter().chain(self.flags()).chain(route.iter().copied());
            let stage = stage.collect::<Vec<_>>().join(" ");
            modules.push(self.checked(&stage, |job| job.transform(self.source.clone()), route)?);
        }
        Ok(modules)
    }

    /// The messages with which the compiler refuses the case, or else the interpreter does.
    pub fn refusal(&self) -> Verdict<String> {
        let diagnostic = match self.job(&[])?.transform(self.source.clone()) {
            Err(Failure::Input(error)) => error.diagnostic,
            Err(other) => return Ok(other.to_string()),
            Ok(_) if self.header("Entry").or(self.header("Input")).is_none() => {
                return Err("accepted".into());
            }
            Ok(module) => return self.run(&module).err().ok_or_else(|| "accepted and ran".into()),
        };
        // The excerpt is left out, or a case could meet its expectation by quoting itself.
        let notes = diagnostic.notes.iter().map(|(_, note)| note.as_str());
        Ok([diagnostic.message.as_str()].into_iter().chain(notes).collect::<Vec<_>>().join("; "))
    }

    fn checked(
        &self,
        stage: &str,
        make: impl FnOnce(&mut shirr_cli::opt::Job) -> Result<Module, Failure>,
        route: &[&str],
    ) -> Verdict<Module> {
        let check = || {
            let mut job = self.job(route)?;
            let module = make(&mut job).map_err(|failure| failure.to_string())?;
            // Described cases are written with no defaults that the custom form leaves out.
            let is_exact = self.header("What").is_some();
            job.check_roundtrip(&module, is_exact).map_err(|diagnostic| diagnostic.message)?;
            if self.header("Expect").is_some() {
                self.compare(&self.run(&module)?)?;
            }
            Ok(module)
        };
        check().map_err(|why: String| format!("{stage}: {why}"))
    }

    fn values(&self, key: &str) -> Verdict<Vec<Tensor>> {
        self.headers(key)
            .map(|text| text.parse().map_err(|e| format!("bad {key} header: {e}")))
            .collect()
    }

    fn run(&self, module: &Module) -> Verdict<Vec<Tensor>> {
        let entry = self.header("Entry").map(|name| name.trim_start_matches('@'));
        interpret::run(module, entry, &self.values("Input")?)
            .map_err(|e| e.diagnostic(module).message)
    }

    fn compare(&self, results: &[Tensor]) -> Verdict {
        let expected = self.values("Expect")?;
        if results.len() != expected.len() {
            return Err(format!("{} results, not {}", results.len(), expected.len()));
        }
        let tolerance = self.header("Tolerance").map(Tolerance::parse).transpose()?;
        let differs = |&(got, want): &(&Tensor, &Tensor)| {
            got != want && !tolerance.is_some_and(|tolerance| tolerance.covers(got, want))
        };
        match results.iter().zip(&expected).find(differs) {
            Some((got, want)) => Err(format!("got {got}, not {want}")),
            None => Ok(()),
        }
    }
}

#[derive(Clone, Copy)]
struct Tolerance {
    relative: f64,
    absolute: f64,
}

impl Tolerance {
    fn parse(text: &str) -> Verdict<Self> {
        let bound = |key| {
            let value = text.split_whitespace().find_map(|word| word.strip_prefix(key));
            value.unwrap_or("0").parse().map_err(|_| format!("bad Tolerance header: {text}"))
        };
        Ok(Self { relative: bound("rel=")?, absolute: bound("abs=")? })
    }

    fn covers(self, got: &Tensor, want: &Tensor) -> bool {
        let ScalarType::Float(kind) = want.scalar_type() else { return false };
        let is_near = |(got, want): (f64, f64)| match got.is_finite() && want.is_finite() {
            true => (got - want).abs() <= self.absolute + self.relative * want.abs(),
            false => got == want || (got.is_nan() && want.is_nan()),
        };
        let floats = |tensor: &Tensor| {
            tensor.bits().flatten().map(|bits| kind.to_f64(bits)).collect::<Vec<_>>()
        };
        got.ty() == want.ty()
            && got.is_defined()
            && floats(got).into_iter().zip(floats(want)).all(is_near)
    }
}
