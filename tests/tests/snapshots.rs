//! Keeps what `shirr-opt` prints for each file under `snapshots/` in a `.snap` file beside it.

use std::path::Path;

use libtest_mimic::{Arguments, Failed, Trial};
use shirr_cli::Failure;
use shirr_tests::{Case, files};

fn check(case: &Case, path: &Path) -> Result<(), Failed> {
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let mut job = case.job(&["--split-input-file"])?;
    match job.compile(case.source.clone(), &mut output, &mut errors) {
        Ok(()) | Err(Failure::Reported) => output.extend(errors),
        Err(failure) => return Err(failure.into()),
    }
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(path.parent().ok_or("a file is in a folder")?);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let name = path.file_stem().ok_or("a file has a name")?.to_string_lossy().into_owned();
    settings.bind(|| insta::assert_snapshot!(name, String::from_utf8_lossy(&output)));
    Ok(())
}

fn main() -> std::io::Result<std::process::ExitCode> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots");
    let mut trials = Vec::new();
    for path in files(&folder)? {
        let case = Case::read(&folder, &path)?;
        trials.push(Trial::test(case.source.name.to_string(), move || check(&case, &path)));
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}
