//! The suites that judge the compiler's output, with the reference tools and with IREE.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use shirr::ir::{Attr, DYNAMIC, Source};

use super::inputs::Input;
use super::measure::{figure, geometric_mean};
use super::{Bench, stock};
use crate::Result;
use crate::workspace::{self, table};

const BASELINES: [&str; 3] = ["tidy", "fuse", "blocked"];

/// How often each of two builds runs, in turn, so that a slow spell of the machine hits both.
const IREE_ROUNDS: usize = 30;

/// Compiles `input` to a scratch file called `name`.
fn compiled(bench: &Bench, mut command: Command, input: &Path, name: &str) -> Result<PathBuf> {
    let output = bench.inputs.scratch.join(name);
    workspace::output(command.arg(input).arg("-o").arg(&output))?;
    Ok(output)
}

/// Runs a reference tool on `files`, and gives the numbers in its line about each.
fn judge(bench: &Bench, tool: &str, files: &[PathBuf]) -> Result<Vec<Vec<f64>>> {
    let text =
        workspace::output(bench.inputs.tool(tool).ok_or("--reference is needed")?.args(files))?;
    Ok(text
        .lines()
        .map(|line| line.split(' ').filter_map(|word| word.parse().ok()).collect())
        .collect())
}

pub fn traffic(bench: &Bench) -> Result<String> {
    let mut cases = Vec::new();
    for (kind, peer) in [("packed", "layout"), ("tosa", "max"), ("masks", "masks")] {
        cases.extend(bench.inputs.synthetic(kind, 300, 1)?.map(|input| (input, peer, peer)));
    }
    cases.extend(
        bench.inputs.filled_models(".tosa")?.into_iter().map(|input| (input, "fuse", "tidy")),
    );
    let mut rows = Vec::new();
    for (Input { name, path }, peer, scalar_peer) in cases {
        let files = [
            compiled(bench, bench.shirr_opt("-O"), &path, "ours.mlir")?,
            compiled(bench, stock::command(peer)?, &path, "bytes.mlir")?,
            compiled(bench, stock::command(scalar_peer)?, &path, "scalar.mlir")?,
        ];
        let [ours, bytes, scalar] = &judge(bench, "traffic.py", &files)?[..] else {
            return Err("traffic.py gave too few lines".into());
        };
        let figures = [
            ours[0] / 1e6,
            bytes[0] / 1e6,
            bytes[0] / ours[0],
            ours[1] / bytes[1],
            ours[2] / scalar[2],
        ];
        rows.push([name, format!("`{peer}`")].into_iter().chain(figures.map(figure)).collect());
    }
    let header = [
        "Input",
        "Stock pipeline",
        "Overhead MB",
        "Stock's",
        "Times lower",
        "Total bytes over stock's",
        "Scalar ops over stock's",
    ];
    Ok(table(&header, rows))
}

fn runnable_models(bench: &Bench) -> Result<Vec<Input>> {
    let mut models = bench.inputs.models("tflite", "")?;
    models.extend(bench.inputs.filled_models(".tosa")?);
    models.retain(|model| !["hello_world", "vit"].iter().any(|name| model.name.starts_with(name)));
    Ok(models)
}

pub fn run_time(bench: &Bench) -> Result<String> {
    let (mut rows, mut speed_ups) = (Vec::new(), Vec::new());
    for Input { name, path } in runnable_models(bench)? {
        let mut files: Vec<PathBuf> = Vec::new();
        for peer in BASELINES {
            let file = compiled(bench, stock::command(peer)?, &path, &format!("{peer}.mlir"))?;
            // With no matmul to pack, `blocked` gives what `fuse` gives.
            if files.last().map(fs::read).transpose()? != Some(fs::read(&file)?) {
                files.push(file);
            }
        }
        files.push(compiled(bench, bench.shirr_opt("-O --target=native"), &path, "ours.mlir")?);
        let mut times: Vec<_> =
            judge(bench, "time_programs.py", &files)?.iter().map(|line| line[0]).collect();
        let ours = times.pop().ok_or("time_programs.py printed nothing")?;
        let best = times.into_iter().fold(f64::INFINITY, f64::min);
        eprintln!("{name}: {:.1}x", best / ours);
        speed_ups.push(best / ours);
        rows.push([name].into_iter().chain([ours, best, best / ours].map(figure)).collect());
    }
    let table = table(&["Model", "shirr ms", "Fastest stock ms", "Speed-up"], rows);
    Ok(format!(
        "{table}\nIn geometric mean: {}x faster.\n",
        figure(geometric_mean(speed_ups.into_iter()))
    ))
}

pub fn under_iree(bench: &Bench) -> Result<String> {
    // IREE fails on the `tidy` output of the int8 ResNet, whose softmax has a dynamic batch.
    let chosen = ["resnet8_f32", "vww_f32", "mobilenet", "minilm", "resnet18", "unet"];
    let mut rows = Vec::new();
    for Input { name, path } in runnable_models(bench)? {
        if !chosen.iter().any(|prefix| name.starts_with(prefix)) {
            continue;
        }
        let tidy = compiled(bench, stock::command("tidy")?, &path, "tidy.mlir")?;
        let mut runs = Vec::new();
        for (flags, file, built) in [("-O", &path, "ours.vmfb"), ("", &tidy, "tidy.vmfb")] {
            let respell = bench.shirr_opt(&format!("{flags} --syntax=llvm24"));
            runs.push(iree_run(bench, &compiled(bench, respell, file, "iree.mlir")?, built)?);
        }
        let mut times = [f64::INFINITY; 2];
        for which in (0..2).cycle().take(2 * IREE_ROUNDS) {
            times[which] = times[which].min(iree_milliseconds(&mut runs[which])?);
        }
        let [ours, theirs] = times;
        rows.push([name].into_iter().chain([ours, theirs, ours / theirs].map(figure)).collect());
    }
    Ok(table(&["Model", "From `shirr-opt -O`, ms", "From stock `tidy`, ms", "Ratio"], rows))
}

/// Has IREE build `program`, and gives the command that times it on inputs of all ones.
fn iree_run(bench: &Bench, program: &Path, name: &str) -> Result<Command> {
    let mut compile = Command::new(stock::iree_program("compiler/_mlir_libs/iree-compile")?);
    compile.args([
        "--iree-hal-target-device=local",
        "--iree-hal-local-target-device-backends=llvm-cpu",
    ]);
    compile.arg("--iree-llvmcpu-target-cpu=host");
    let built = compiled(bench, compile, program, name)?;

    let module = shirr::read(Source::new("program", fs::read(program)?))?;
    let signature = module.walk(module.root()).find_map(|op| module.attr(op, "function_type"));
    let (arguments, _) =
        signature.and_then(Attr::as_type).and_then(|ty| ty.as_function()).ok_or("no function")?;
    let mut run = Command::new(stock::iree_program("_runtime_libs/iree-benchmark-module")?);
    run.args(["--device=local-sync", "--function=main"]);
    run.args(["--benchmark_min_time=0.02s", "--benchmark_format=json", "--time_unit=ms"]);
    run.arg(format!("--module={}", built.display()));
    for ty in arguments {
        let extents = ty.shape().iter().map(|&n| format!("{}x", if n == DYNAMIC { 1 } else { n }));
        run.arg(format!("--input={}{}=1", extents.collect::<String>(), ty.element()));
    }
    Ok(run)
}

fn iree_milliseconds(run: &mut Command) -> Result<f64> {
    let report: serde_json::Value = serde_json::from_str(&workspace::output(run)?)?;
    Ok(report["benchmarks"][0]["real_time"].as_f64().ok_or("IREE reported no time")?)
}
