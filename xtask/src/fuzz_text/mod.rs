//! Feeds mutated text to the parser, the verifier and the printer.
//!
//! Input number `n` depends only on the seed, `n` and the sample files, so any finding can be made
//! again. Inputs run in a child process, which writes a line as it finishes each one. That
//! way a stack overflow or a failed allocation is a finding like any other.

mod mutate;
mod samples;
mod worker;

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::{Result, workspace};
use samples::Samples;

/// How long one input may take before it counts as a hang.
const PATIENCE: Duration = Duration::from_secs(20);

/// How far the worker's memory may grow on one input, in bytes.
const MEMORY: u64 = 256 << 20;

/// Feeds mutated text to the parser, the verifier and the printer.
#[derive(clap::Args)]
pub struct Args {
    /// How long to run.
    #[arg(long, default_value_t = 600)]
    seconds: u64,
    /// Selects the sequence of inputs.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The number of the first input.
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// More folders of `.mlir` files to mutate, beside `tests/`.
    #[arg(long)]
    corpus: Vec<PathBuf>,
    /// Runs the inputs, for another process that watches.
    #[arg(long, hide = true)]
    worker: bool,
}

pub fn run(args: Args) -> Result {
    let folders = [workspace::path("tests")].into_iter().chain(args.corpus.iter().cloned());
    let samples = Samples::read(folders)?;
    if args.worker {
        return worker::run(&samples, args.seed, args.from);
    }

    let findings = workspace::path("target/fuzz-text");
    fs::create_dir_all(&findings)?;
    let deadline = Instant::now() + Duration::from_secs(args.seconds);
    let (mut tally, mut causes) = (Tally { next: args.from, valid: 0 }, BTreeSet::new());
    while let Some(cause) = watch(&args, deadline, &mut tally)? {
        let path = findings.join(format!("{}-{}.mlir", args.seed, tally.next));
        // The first line of a report names the place or the kind of the fault.
        if causes.insert(cause.lines().next().unwrap_or_default().to_owned()) {
            fs::write(&path, samples.input(args.seed, tally.next))?;
            println!("{}: {cause}", path.display());
        }
        tally.next += 1;
    }
    let (inputs, faults) = (tally.next - args.from, causes.len());
    println!("{inputs} inputs, {} of them valid; {faults} kinds of fault", tally.valid);
    if faults == 0 { Ok(()) } else { Err("the inputs above cause faults".into()) }
}

struct Tally {
    /// The number of the input that has not yet finished.
    next: u64,
    valid: u64,
}

/// Runs a worker until the deadline, or until an input stops it; then gives the cause.
fn watch(args: &Args, deadline: Instant, tally: &mut Tally) -> Result<Option<String>> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([
        "fuzz-text",
        "--worker",
        &format!("--seed={}", args.seed),
        &format!("--from={}", tally.next),
    ]);
    for folder in &args.corpus {
        command.arg("--corpus").arg(folder);
    }
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (sender, verdicts) = mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().expect("the output is piped"));
    std::thread::spawn(move || {
        stdout.lines().map_while(|line| line.ok()).try_for_each(|line| sender.send(line))
    });

    let (mut since, mut baseline) = (Instant::now(), None);
    let cause = loop {
        match verdicts.recv_timeout(Duration::from_millis(50)) {
            Ok(verdict) => {
                tally.next += 1;
                tally.valid += u64::from(verdict == worker::VALID);
                (since, baseline) = (Instant::now(), None);
                if since > deadline {
                    break None;
                }
            }
            Err(RecvTimeoutError::Timeout) if since.elapsed() > PATIENCE => {
                break Some("hang".to_owned());
            }
            Err(RecvTimeoutError::Timeout) => {
                let resident = resident_bytes(child.id());
                if resident > *baseline.get_or_insert(resident) + MEMORY {
                    break Some("runaway allocation".to_owned());
                }
            }
            Err(RecvTimeoutError::Disconnected) => {
                let mut report = String::new();
                child.stderr.take().expect("the errors are piped").read_to_string(&mut report)?;
                break Some(format!("{}\n({})", report.trim(), child.wait()?));
            }
        }
    };
    child.kill()?;
    child.wait()?;
    Ok(cause)
}

/// The memory that a process holds, where the system has `/proc`; 0 elsewhere.
fn resident_bytes(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kilobytes =
        |line: &str| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<u64>().ok();
    status.lines().find_map(kilobytes).unwrap_or(0) << 10
}
