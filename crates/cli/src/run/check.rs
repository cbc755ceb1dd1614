//! Comparing two programs, and telling the user the outcome.

use std::io::{self, Write};

use shirr::interpret::{self, CompareError, CompareOptions, Comparison, Difference, Tensor};
use shirr::ir::Module;

use super::progress::Progress;
use super::{located, values};
use crate::Failure;

/// Compares two programs on seeded inputs, and warns of each function that it had to skip. If they
/// differ, the failure says where, and the inputs are saved in a new temporary folder.
pub fn check(
    before: &Module,
    after: &Module,
    options: &CompareOptions,
) -> Result<Comparison, Failure> {
    let outcome = {
        let progress = Progress::new("comparing");
        let report = |done, total| progress.report(done, total);
        interpret::compare(before, after, &CompareOptions { progress: Some(&report), ..*options })
    };
    let explanation = match outcome {
        Ok(comparison) => {
            for (name, reason) in &comparison.skipped {
                let reason = reason.diagnostic(before);
                _ = writeln!(io::stderr(), "warning: @{name} was not compared: {reason}");
            }
            return Ok(comparison);
        }
        Err(CompareError::Nothing(skipped)) => {
            let reasons =
                skipped.iter().map(|(_, reason)| format!("{}\n", located(before, reason)));
            format!(
                "{}error: nothing was compared: no function ran and gave a number",
                reasons.collect::<String>()
            )
        }
        Err(CompareError::Differ { function, difference, inputs }) => {
            let cause = match &*difference {
                Difference::Fails(error) => format!("{}\n", located(after, error)),
                _ => String::new(),
            };
            let flags = save_inputs(&inputs)?;
            format!(
                "{cause}error: the programs differ in @{function}: {difference}\n\
                 note: to see it again, run either with: shirr-run FILE --entry={function}{flags}"
            )
        }
    };
    Err(Failure::Explained(explanation))
}

/// Saves each input, and returns the flags that read them back.
fn save_inputs(inputs: &[Tensor]) -> Result<String, Failure> {
    if inputs.is_empty() {
        return Ok(String::new());
    }
    let folder = tempfile::Builder::new().prefix("shirr-inputs-").tempdir();
    let folder = folder.map_err(Failure::file("write", &std::env::temp_dir()))?.keep();
    let save = |(position, input): (usize, &Tensor)| {
        let path = folder.join(format!("{position}.{}", values::extension_for(input)));
        values::save(input, &path).map(|()| format!(" --input=@{}", path.display()))
    };
    inputs.iter().enumerate().map(save).collect()
}
