//! Timing whole processes, and summarising ratios.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::{Result, workspace};

const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 21;
/// Rounds stop once they have taken this long, since some peers need several seconds.
const ENOUGH: Duration = Duration::from_secs(2);

/// What a process costs.
#[derive(Clone, Copy)]
pub struct Cost {
    pub milliseconds: f64,
    pub megabytes: f64,
}

/// Runs each command on `input` in turn, writing a new file, and gives each one's median time.
/// A first round under GNU `time` finds the peak memory and warms the page cache.
pub fn paired<const N: usize>(
    mut commands: [Command; N],
    input: &Path,
    scratch: &Path,
) -> Result<[Cost; N]> {
    let (output, memory) = (scratch.join("output.mlir"), scratch.join("memory"));
    let mut megabytes = [0.0; N];
    for (command, megabytes) in commands.iter_mut().zip(&mut megabytes) {
        command.arg(input).arg("-o").arg(&output);
        let mut timed = Command::new("time");
        timed.args(["-f", "%M", "-o"]).arg(&memory).arg(command.get_program());
        workspace::output(timed.args(command.get_args()))?;
        *megabytes = fs::read_to_string(&memory)?.trim().parse::<f64>()? / 1024.0;
    }
    let mut times = [const { Vec::new() }; N];
    let start = Instant::now();
    while times[0].len() < FEWEST_ROUNDS
        || (times[0].len() < MOST_ROUNDS && start.elapsed() < ENOUGH)
    {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            fs::remove_file(&output)?;
            times.push(milliseconds(|| workspace::output(command))?.0);
        }
    }
    Ok(std::array::from_fn(|i| Cost {
        milliseconds: median(&mut times[i]),
        megabytes: megabytes[i],
    }))
}

/// How long `work` takes, and its result.
pub fn milliseconds<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let start = Instant::now();
    let result = work()?;
    Ok((start.elapsed().as_secs_f64() * 1e3, result))
}

fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / count).exp()
}

/// A figure with about three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}
