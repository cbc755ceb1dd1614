//! Times scheduled kernels under the stock back end, and fits [`Target::picoseconds`] to them.

mod samples;

use std::fs;
use std::path::Path;
use std::process::Command;

use shirr::ir::Source;
use shirr::rewrite::graph::{Graph, Tables};
use shirr::rewrite::target::{self, Target, Work};

use crate::Result;
use crate::workspace::{self, table};

const KINDS: usize = Work::KINDS.len();

/// From tensors to LLVM, as docs/running-models.md does it.
const BACK_END: &str = "--pass-pipeline=builtin.module(\
    one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map},\
    convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,\
    convert-to-llvm,reconcile-unrealized-casts)";

/// Where Debian's `libmlir-22-dev` puts the library that has `rtclock`.
const CLOCK_LIBRARY: &str = "/usr/lib/llvm-22/lib/libmlir_c_runner_utils.so";

/// The work of one scheduled kernel, and the picoseconds that it took.
type Measurement = ([f64; KINDS], f64);

pub fn run() -> Result {
    let native = Target::native();
    // Machines with fewer registers or none to spare give the same kernels other schedules.
    let variants = [2, 12, native.vector_registers]
        .map(|vector_registers| Target { vector_registers, ..native.clone() });
    let scratch = tempfile::tempdir()?;
    let mut measurements = Vec::new();
    for sample in samples::all() {
        let mut programs = Vec::new();
        for target in &variants {
            let mut module = shirr::read(Source::new(&sample.name, sample.program.clone()))?;
            let function = module.walk(module.root()).nth(1).and_then(|op| module.body(op));
            let block = function.ok_or("a sample starts with its kernel's function")?;
            let mut graph = Graph::import(&module, block, Tables::default());
            let [work] = target::schedule(&mut graph, target)[..] else {
                return Err(format!("{} is not one kernel", sample.name).into());
            };
            graph.emit(&mut module, block);
            let program = shirr::write(&module);
            if !programs.contains(&program) {
                let measured = picoseconds(&program, scratch.path())?;
                let estimated = work.picoseconds(&native);
                eprintln!(
                    "{}: {:.1} µs, estimated {:.1}",
                    sample.name,
                    measured / 1e6,
                    estimated / 1e6
                );
                measurements.push((work.amounts(), measured));
                programs.push(program);
            }
        }
    }

    let (built_in, fitted) = (native.picoseconds.amounts(), fit(&measurements));
    let row = |name: &str, values: [f64; 2]| {
        vec![name.into(), format!("{:.2}", values[0]), format!("{:.2}", values[1])]
    };
    let weights = (0..KINDS).map(|kind| row(Work::KINDS[kind], [built_in[kind], fitted[kind]]));
    let errors =
        [("median error, as a factor", 50), ("90th percentile", 90)].map(|(name, percentile)| {
            row(name, [built_in, fitted].map(|w| error(&measurements, w, percentile)))
        });
    println!(
        "{} kernels\n\n{}",
        measurements.len(),
        table(&["Picoseconds", "Built in", "Fitted"], weights.chain(errors))
    );
    Ok(())
}

/// The least time that the kernel of `program` takes.
fn picoseconds(program: &str, scratch: &Path) -> Result<f64> {
    let (tensors, llvm) = (scratch.join("tensors.mlir"), scratch.join("llvm.mlir"));
    fs::write(&tensors, program)?;
    workspace::output(Command::new("mlir-opt-22").arg(BACK_END).arg(tensors).arg("-o").arg(&llvm))?;
    let mut runner = Command::new("mlir-runner-22");
    runner.args(["-O3", "--entry-point-result=i64"]);
    runner.arg(format!("--shared-libs={CLOCK_LIBRARY}"));
    Ok(workspace::output(runner.arg(llvm))?.trim().parse()?)
}

fn estimate(amounts: &[f64; KINDS], weights: [f64; KINDS]) -> f64 {
    amounts.iter().zip(weights).map(|(amount, weight)| amount * weight).sum()
}

/// The positive weights with the least squared error in the logarithm, by coordinate descent.
/// Plain relative error would favour estimates that are too low.
fn fit(measurements: &[Measurement]) -> [f64; KINDS] {
    let mut weights = [1.0; KINDS];
    for kind in (0..KINDS).cycle().take(KINDS * 5_000) {
        let (mut slope, mut curvature) = (0.0, f64::MIN_POSITIVE);
        for (amounts, time) in measurements {
            let estimated = estimate(amounts, weights);
            let share = amounts[kind] / estimated;
            slope += share * (estimated / time).ln();
            curvature += share * share;
        }
        weights[kind] = (weights[kind] - slope / curvature).max(weights[kind] / 2.0);
    }
    weights
}

/// The factor by which estimates are off, in either direction, at a percentile.
fn error(measurements: &[Measurement], weights: [f64; KINDS], percentile: usize) -> f64 {
    let factor =
        |(amounts, time): &Measurement| (estimate(amounts, weights) / time).ln().abs().exp();
    let mut factors: Vec<_> = measurements.iter().map(factor).collect();
    factors.sort_by(f64::total_cmp);
    factors[factors.len() * percentile / 100]
}

#[test]
fn fitting_recovers_exact_weights() {
    let truth = [3.0, 0.0, 7.0, 1.0, 2.0, 5.0, 0.5, 4.0];
    let mut random = fastrand::Rng::with_seed(1);
    let amounts = std::iter::repeat_with(|| std::array::from_fn(|_| f64::from(random.u8(..))));
    let measurements: Vec<_> =
        amounts.take(30).map(|amounts| (amounts, estimate(&amounts, truth))).collect();
    assert!(
        fit(&measurements).iter().zip(truth).all(|(found, wanted)| (found - wanted).abs() < 1e-3)
    );
}
