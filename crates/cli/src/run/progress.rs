//! A progress bar, which appears only on a terminal and only once a run has taken a while.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(300);

/// The bar is cleared when this is dropped.
pub(super) struct Progress(ProgressBar);

impl Progress {
    pub(super) fn new(activity: &str) -> Self {
        let template = format!("{activity} {{wide_bar}} {{pos}}/{{len}} ops, {{elapsed}}");
        let style = ProgressStyle::with_template(&template).expect("the template is valid");
        Self(ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub(super) fn report(&self, done: u64, total: u64) {
        if self.0.elapsed() > DELAY {
            self.0.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
        }
    }
}
