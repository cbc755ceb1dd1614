//! The ways in which a command fails, and their exit statuses.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Why a command did not do its job.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The program is at fault.
    #[error(transparent)]
    Input(#[from] shirr::InputError),
    /// The input is at fault in some other way, which the text explains.
    #[error("{0}")]
    Explained(String),
    /// The input is at fault, and the user has been told.
    #[error("")]
    Reported,
    /// A file could not be read or written.
    #[error("error: cannot {action} '{}': {cause}", path.display())]
    File {
        /// `read` or `write`.
        action: &'static str,
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The command line is at fault, or asks for help.
    #[error(transparent)]
    Usage(#[from] clap::Error),
}

impl Failure {
    pub(crate) fn file(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { action, path: path.into(), cause }
    }

    /// Tells the user, and gives the exit status: 1 for the input, 2 for the usage.
    pub(crate) fn report(self) -> ExitCode {
        match self {
            Self::Usage(error) => error.exit(),
            // The reader, such as `head`, has all that it wants.
            Self::File { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Reported => {}
            _ => _ = writeln!(io::stderr(), "{}", self.to_string().trim_end()),
        }
        ExitCode::FAILURE
    }
}
