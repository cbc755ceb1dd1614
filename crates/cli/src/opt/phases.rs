//! Showing which phase is running, and how long each took.

use std::fmt;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The time spent in each phase so far.
#[derive(Default)]
pub(super) struct Phases {
    times: IndexMap<&'static str, Duration>,
    /// Whether phases may take long enough to deserve a spinner.
    pub is_long: bool,
}

impl Phases {
    pub(super) fn time<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let _spinner = (self.is_long && io::stderr().is_terminal()).then(|| spinner(name));
        let _span = tracing::debug_span!("phase", name).entered();
        let start = Instant::now();
        let result = work();
        *self.times.entry(name).or_default() += start.elapsed();
        result
    }
}

fn spinner(name: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} {msg} {elapsed}").expect("a valid template");
    let spinner = ProgressBar::new_spinner().with_style(style).with_message(name);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner.with_finish(ProgressFinish::AndClear)
}

impl fmt::Display for Phases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: Duration = self.times.values().sum();
        writeln!(f, "Execution time report")?;
        self.times.iter().chain([(&"total", &total)]).try_for_each(|(name, time)| {
            let share = 100.0 * time.div_duration_f64(total);
            writeln!(f, "{:10.4} s ({share:5.1}%)  {name}", time.as_secs_f64())
        })
    }
}
