//! The suites that time the compiler itself.

use std::fs;
use std::process::Command;

use shirr::ir::Source;
use shirr::rewrite::Optimizer;

use super::inputs::Input;
use super::measure::{Cost, figure, geometric_mean, milliseconds, paired};
use super::shapes::SHAPES;
use super::{Bench, chart, stock};
use crate::Result;
use crate::workspace::{self, table};

/// Each generated workload, and the stock pipeline that is made for it.
const WORKLOADS: [(&str, &str); 3] = [("tosa", "fuse"), ("packed", "layout"), ("masks", "masks")];

/// Each pass, a workload that exercises it, and the stock passes that do its job.
const PASSES: [(&str, &str, &str); 8] = [
    ("--lower-tosa", "tosa", "lower"),
    ("--convert-elementwise-to-linalg", "masks", "convert-elementwise-to-linalg"),
    ("--linalg-generalize-named-ops", "packed", "linalg-generalize-named-ops"),
    ("--legalize-types", "masks", "types"),
    ("--propagate-layouts", "packed", "test-linalg-data-layout-propagation,canonicalize,cse"),
    ("--simplify", "packed", "canonicalize,cse"),
    ("--fuse", "packed", "fusion"),
    // Upstream decomposes only through the transform dialect, so printing is the mark.
    ("--decompose", "packed", "print"),
];

struct Race {
    name: String,
    peer: &'static str,
    ours: Cost,
    theirs: Cost,
}

impl Race {
    fn run(bench: &Bench, input: Input, flags: &str, peer: &'static str) -> Result<Self> {
        let commands = [bench.shirr_opt(flags), stock::command(peer)?];
        let [ours, theirs] = paired(commands, &input.path, &bench.inputs.scratch)?;
        let race = Self { name: input.name, peer, ours, theirs };
        eprintln!("{flags} {}: {:.1}x", race.name, race.speed_up());
        Ok(race)
    }

    fn speed_up(&self) -> f64 {
        self.theirs.milliseconds / self.ours.milliseconds
    }

    fn memory_share(&self) -> f64 {
        self.ours.megabytes / self.theirs.megabytes
    }
}

fn summary(races: &[Race]) -> String {
    let header =
        ["Input", "Stock pipeline", "shirr ms", "Stock ms", "Speed-up", "shirr MB", "Stock MB"];
    let rows = races.iter().map(|race| {
        let Race { name, peer, ours, theirs } = race;
        let figures = [
            ours.milliseconds,
            theirs.milliseconds,
            race.speed_up(),
            ours.megabytes,
            theirs.megabytes,
        ];
        [name.clone(), format!("`{peer}`")].into_iter().chain(figures.map(figure)).collect()
    });
    format!(
        "{}\nIn geometric mean: {}x faster, in {} of the memory.\n",
        table(&header, rows),
        figure(geometric_mean(races.iter().map(Race::speed_up))),
        figure(geometric_mean(races.iter().map(Race::memory_share)))
    )
}

pub fn text(bench: &Bench) -> Result<String> {
    let mut inputs = Vec::from_iter(bench.inputs.tiny());
    for (kind, functions) in [("tosa", 1), ("packed", 1), ("tosa", 500), ("bodies", 1)] {
        inputs.extend(bench.inputs.synthetic(kind, 100_000, functions)?);
    }
    inputs.extend(bench.inputs.models("torch", "vit")?);
    inputs.extend(bench.inputs.filled_models("resnet18.tosa")?);
    let races = inputs.into_iter().map(|input| Race::run(bench, input, "", "print"));
    Ok(summary(&races.collect::<Result<Vec<_>>>()?))
}

pub fn passes(bench: &Bench) -> Result<String> {
    let mut races = Vec::new();
    for (flag, kind, peer) in PASSES {
        if let Some(input) = bench.inputs.synthetic(kind, 10_000, 1)? {
            let name = format!("`{flag}` on {}", input.name);
            races.push(Race::run(bench, Input { name, ..input }, flag, peer)?);
        }
    }
    Ok(summary(&races))
}

pub fn optimize(bench: &Bench) -> Result<String> {
    let inputs = &bench.inputs;
    let mut races = Vec::new();
    for (kind, peer) in WORKLOADS {
        for (ops, functions) in [(1_000, 1), (20_000, 1), (20_000, 100)] {
            let input = inputs.synthetic(kind, ops, functions)?;
            races.extend(input.map(|input| Race::run(bench, input, "-O", peer)).transpose()?);
        }
    }
    let mut rest = Vec::from_iter(inputs.tiny());
    for (kind, _) in SHAPES {
        // Stock fusion is quadratic on chains, so the scaling suite has the larger sizes.
        rest.extend(inputs.synthetic(kind, 1_000, 1)?);
    }
    rest.extend(inputs.models("tflite", "")?);
    rest.extend(inputs.models("torch", "")?);
    rest.extend(inputs.filled_models("")?);
    for input in rest {
        races.push(Race::run(bench, input, "-O", "fuse")?);
    }
    if bench.writes_docs {
        let bars: Vec<_> = races.iter().map(|race| (race.name.as_str(), race.speed_up())).collect();
        let chart =
            chart::bars("shirr-opt --optimize: times faster than the stock pipeline", &bars);
        fs::write(workspace::path("docs/benchmarks.svg"), chart)?;
    }
    Ok(summary(&races))
}

pub fn scaling(bench: &Bench) -> Result<String> {
    let workloads = WORKLOADS.iter().flat_map(|&(kind, _)| [(kind, usize::MAX), (kind, 200)]);
    let mut rows = Vec::new();
    for (kind, per_function) in workloads.chain(SHAPES.map(|shape| (shape.0, usize::MAX))) {
        let mut previous = None;
        for ops in [2_000_usize, 20_000, 200_000] {
            let functions = ops.div_ceil(per_function);
            let Some(input) = bench.inputs.synthetic(kind, ops, functions)? else { continue };
            let [cost] = paired([bench.shirr_opt("-O")], &input.path, &bench.inputs.scratch)?;
            let growth =
                previous.replace(cost).map_or([String::new(), String::new()], |before: Cost| {
                    [cost.milliseconds / before.milliseconds, cost.megabytes / before.megabytes]
                        .map(figure)
                });
            let costs = [input.name, figure(cost.milliseconds), figure(cost.megabytes)];
            rows.push(costs.into_iter().chain(growth).collect());
        }
    }
    Ok(table(&["Input", "ms", "MB", "Growth in time", "Growth in memory"], rows))
}

pub fn library(bench: &Bench) -> Result<String> {
    let mut inputs = Vec::from_iter(bench.inputs.tiny());
    inputs.extend(bench.inputs.models("tflite", "resnet8_int8")?);
    inputs.extend(bench.inputs.filled_models("mobilenet")?);
    inputs.extend(bench.inputs.synthetic("packed", 1_000, 1)?);
    let pipeline: shirr::Pipeline = "optimize".parse()?;
    let mut rows = Vec::new();
    for Input { name, path } in inputs {
        let source = Source::new(&name, fs::read(&path)?);
        let (read, mut module) = milliseconds(|| Ok(shirr::read(source)?))?;
        let (optimize, ()) =
            milliseconds(|| Ok(pipeline.run(&mut module, &mut Optimizer::default())?))?;
        let (write, text) = milliseconds(|| Ok(shirr::write(&module)))?;
        let optimized = bench.inputs.scratch.join("optimized.mlir");
        fs::write(&optimized, text)?;
        let mut compare = Command::new(bench.binaries.join("shirr-run"));
        compare.arg(path).arg("--compare").arg(optimized);
        let (compare, _) = milliseconds(|| workspace::output(&mut compare))?;
        rows.push([name].into_iter().chain([read, optimize, write, compare].map(figure)).collect());
    }
    let header =
        ["Input", "`read` ms", "`Pipeline::run` ms", "`write` ms", "`shirr-run --compare` ms"];
    Ok(table(&header, rows))
}
