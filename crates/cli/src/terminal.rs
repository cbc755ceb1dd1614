//! What both commands show besides their results: traces and shell completions.

use std::io;
use std::path::Path;

use clap_complete::Shell;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::format::FmtSpan;

use crate::{Failure, files};

/// Shows the spans and events that `RUST_LOG` selects.
pub(crate) fn start_tracing() {
    if let Ok(filter) = EnvFilter::try_from_default_env() {
        let format = tracing_subscriber::fmt().with_span_events(FmtSpan::CLOSE);
        // A program that embeds the command may have a subscriber of its own.
        _ = format.with_env_filter(filter).with_writer(io::stderr).try_init();
    }
}

/// Prints the completion script of `command`.
pub(crate) fn print_completions(shell: Shell, mut command: clap::Command) -> Result<(), Failure> {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    files::write_all(Path::new("-"), script)
}
