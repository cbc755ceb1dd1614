//! Optimises random programs, and compares their results in the interpreter.

mod compute;
mod generator;
mod layouts;
mod program;
mod scalars;
mod tosa;
mod trial;

use std::collections::BTreeMap;
use std::path::PathBuf;

use rayon::prelude::*;
use trial::{Fault, Route};

/// Optimises random programs, and compares their results in the interpreter.
#[derive(clap::Args)]
pub struct Args {
    /// How many programs to try.
    #[arg(long, default_value_t = 2000)]
    count: u64,
    /// The seed of the first program; the others follow it.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Where the shrunk failures go.
    #[arg(long, default_value = "target/fuzz")]
    out: PathBuf,
    /// Print the programs instead of trying them.
    #[arg(long)]
    print: bool,
}

/// How many failures of one kind are shrunk and saved.
const SAVED_PER_KIND: usize = 4;

/// The first route on which the program of `seed` fails.
fn first_fault(seed: u64) -> Option<(Route, Fault)> {
    let text = generator::generate(seed).to_string();
    Route::all_for(seed).find_map(|route| Some((route, route.try_on(&text, seed).err()?)))
}

pub fn run(args: Args) -> crate::Result {
    let seeds = args.seed..args.seed.saturating_add(args.count);
    if args.print {
        seeds.for_each(|seed| println!("{}// -----", generator::generate(seed)));
        return Ok(());
    }
    // A panic is reported as a fault, once, rather than at each step of shrinking.
    std::panic::set_hook(Box::new(|_| {}));
    let faults: Vec<_> =
        seeds.into_par_iter().filter_map(|seed| Some((seed, first_fault(seed)?))).collect();

    let is_vacuous = |fault: &Fault| fault.kind == trial::Kind::NothingCompared;
    let (vacuous, faults): (Vec<_>, Vec<_>) =
        faults.into_iter().partition(|(_, (_, fault))| is_vacuous(fault));

    let mut counts = BTreeMap::new();
    for (seed, (route, fault)) in &faults {
        let count = counts.entry((route.to_string(), fault.kind)).or_insert(0);
        *count += 1;
        if *count <= SAVED_PER_KIND {
            save_shrunk(&args, *seed, *route, fault)?;
        }
    }
    for ((route, kind), count) in counts {
        println!("{count:6} {kind:?} after {route}");
    }
    let (vacuous, failed) = (vacuous.len(), faults.len());
    let clean = args.count as usize - vacuous - failed;
    println!(
        "{clean} programs clean, {vacuous} with no defined result to compare, {failed} failed"
    );
    if failed == 0 { Ok(()) } else { Err("some programs failed".into()) }
}

fn save_shrunk(args: &Args, seed: u64, route: Route, original: &Fault) -> crate::Result {
    let fault_of = |program: &program::Program| route.try_on(&program.to_string(), seed).err();
    let program = generator::generate(seed)
        .shrink(|other| fault_of(other).is_some_and(|fault| fault.kind == original.kind));
    let detail = fault_of(&program).map_or(original.detail.clone(), |fault| fault.detail);
    let (path, summary) =
        (args.out.join(format!("{seed}.mlir")), detail.lines().next().unwrap_or_default());
    std::fs::create_dir_all(&args.out)?;
    std::fs::write(&path, format!("// What: {summary}\n// Passes: {route}\n{program}"))?;
    println!("{}: {route}: {summary}", path.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_of_programs_is_optimised_correctly() {
        const SAMPLE: u64 = 200;
        let faults: Vec<_> =
            (0..SAMPLE).filter_map(|seed| Some((seed, first_fault(seed)?.1))).collect();
        assert!(
            faults.iter().all(|(_, fault)| fault.kind == trial::Kind::NothingCompared),
            "{faults:#?}"
        );
        assert!(faults.len() as u64 <= SAMPLE / 20, "too few programs have a result");
    }

    #[test]
    fn shrinking_keeps_only_what_the_failure_needs() {
        let has_pack = |program: &program::Program| program.to_string().contains("linalg.pack");
        let mut programs = (0..).map(generator::generate);
        let program =
            programs.find(|p| has_pack(p) && p.statements.len() > 8).expect("seeds are endless");
        let shrunk = program.shrink(has_pack);
        assert_eq!((shrunk.statements.len(), shrunk.results.len()), (1, 1), "{shrunk}");
    }
}
