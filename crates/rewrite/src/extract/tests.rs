//! The extractor against exhaustive search, and on graphs of awkward size.

use fastrand::Rng;

use super::{Choice, Problem, Solution, Unextractable};

/// The cost of the cheapest program, by trying every node for every class that is needed.
fn exhaustive(problem: &Problem, choice: &mut Choice) -> Option<u64> {
    let children = choice.iter().flatten().flat_map(|&node| &problem.children[node]);
    let Some(&open) = problem.roots.iter().chain(children).find(|&&class| choice[class].is_none())
    else {
        return problem.program(choice).map(|program| program.cost);
    };
    let nodes = (0..problem.class_of.len()).filter(|&node| problem.class_of[node] == open);
    let costs = nodes.filter_map(|node| {
        choice[open] = Some(node);
        exhaustive(problem, choice)
    });
    let best = costs.min();
    choice[open] = None;
    best
}

/// Arbitrary nodes, with cycles, self-references, and forbidden and free ones among them.
fn tangle(rng: &mut Rng, classes: usize) -> Problem {
    let mut problem = Problem::new(classes);
    for class in 0..classes {
        for index in 0..rng.usize(1..4) {
            let limit = if index == 0 { class } else { classes };
            let children: Vec<_> =
                (0..rng.usize(index.min(1)..3).min(limit)).map(|_| rng.usize(..limit)).collect();
            let cost = (rng.u8(..12) != 0).then(|| rng.u64(..40).saturating_sub(4));
            let node = problem.add_node(class, cost, children);
            if index == 0 {
                problem.start_with(node);
            }
        }
    }
    problem.add_root(classes - 1);
    problem.add_root(rng.usize(..classes));
    problem
}

/// A residual network in which every value can be computed in, and converted between, several
/// layouts.
fn layered(rng: &mut Rng, values: usize, layouts: usize, variants: usize) -> Problem {
    let mut problem = Problem::new(values * layouts);
    for value in 0..values {
        let class = |value: usize, layout: usize| value * layouts + layout;
        let operands: Vec<_> = (1..=value.min(rng.usize(1..3)))
            .map(|n| value - rng.usize(n..=value.min(n * n)))
            .collect();
        let fixed = (value == 0 || rng.u8(..4) == 0).then(|| rng.usize(..layouts));
        let (work, bytes) = (rng.u64(5..60), rng.u64(10..50));
        for layout in 0..layouts {
            for variant in (0..variants).filter(|_| fixed.is_none_or(|fixed| fixed == layout)) {
                let children =
                    operands.iter().map(|&operand| class(operand, (layout + variant) % layouts));
                problem.add_node(class(value, layout), Some(work + 7 * variant as u64), children);
            }
            if layout != 0 {
                problem.add_node(class(value, layout), Some(bytes), [class(value, 0)]);
                problem.add_node(class(value, 0), Some(bytes), [class(value, layout)]);
            }
        }
    }
    problem.add_root((values - 1) * layouts);
    problem
}

/// Checks the certificate of each problem, and returns the share that were solved optimally.
fn share_optimal(count: u64, generate: impl Fn(&mut Rng) -> Problem) -> f64 {
    let optimal = (0..count).filter(|&seed| {
        let mut problem = generate(&mut Rng::with_seed(seed));
        problem.ask_for_proof();
        let optimum = exhaustive(&problem, &mut vec![None; problem.classes()]);
        let Ok(solution) = problem.solve() else {
            assert_eq!(optimum, None, "seed {seed}");
            return true;
        };
        let optimum = optimum.expect("a solution is a program");
        assert_eq!(
            problem.program(&solution.choice).map(|program| program.cost),
            Some(solution.cost),
            "seed {seed}"
        );
        assert!(solution.lower_bound <= optimum || solution.pruned_groups > 0, "seed {seed}");
        assert!(solution.start_cost.is_none_or(|start| solution.cost <= start), "seed {seed}");
        solution.cost == optimum
    });
    optimal.count() as f64 / count as f64
}

#[test]
fn matches_exhaustive_search_on_tangles() {
    let share = share_optimal(3000, |rng| {
        let classes = rng.usize(1..13);
        tangle(rng, classes)
    });
    assert!(share > 0.995, "{share}");
}

#[test]
fn matches_exhaustive_search_on_layouts() {
    let share = share_optimal(200, |rng| layered(rng, 4, 3, 2));
    assert!(share > 0.995, "{share}");
}

#[test]
fn six_layouts_are_certified_without_pruning() {
    for seed in 0..3 {
        let mut problem = layered(&mut Rng::with_seed(seed), 60, 6, 2);
        let unproven = problem.solve().unwrap();
        problem.ask_for_proof();
        let Solution { cost, lower_bound, pruned_groups, order, .. } = problem.solve().unwrap();
        assert_eq!((pruned_groups, order), (0, unproven.order));
        assert!(cost - lower_bound <= cost / 100, "seed {seed}: {cost} against {lower_bound}");
    }
}

#[test]
fn oversized_groups_are_pruned_and_still_solved() {
    for (layouts, variants) in [(20, 2), (8, 6)] {
        let solution = layered(&mut Rng::with_seed(1), 10, layouts, variants).solve().unwrap();
        assert!(solution.pruned_groups > 0);
    }
}

#[test]
fn a_long_chain_can_share_one_value() {
    let length = 50_000;
    let mut problem = Problem::new(length + 2);
    problem.add_node(0, Some(1000), []);
    problem.add_node(1, Some(0), []);
    for class in 2..length + 2 {
        let plain = problem.add_node(class, Some(3), [class - 1]);
        problem.start_with(plain);
        problem.add_node(class, Some(2), [class - 1, 0]);
    }
    problem.add_root(length + 1);
    let solution = problem.solve().unwrap();
    assert_eq!(solution.cost, 1000 + 2 * length as u64);
}

#[test]
fn ties_keep_the_start_while_the_rest_improves() {
    let mut problem = Problem::new(4);
    for class in 0..2 {
        let leaf = problem.add_node(class, Some(1), []);
        problem.start_with(leaf);
    }
    problem.add_node(2, Some(5), [0]);
    let (tied, dear) = (problem.add_node(2, Some(5), [1]), problem.add_node(3, Some(9), [2]));
    let cheap = problem.add_node(3, Some(4), [2]);
    [tied, dear].into_iter().for_each(|node| problem.start_with(node));
    problem.add_root(3);
    let solution = problem.solve().unwrap();
    assert_eq!((solution.start_cost, solution.order), (Some(15), vec![1, tied, cheap]));
}

#[test]
fn names_the_class_without_an_allowed_node() {
    let mut problem = Problem::new(3);
    problem.add_node(0, None, []);
    problem.add_node(1, Some(1), [0]);
    problem.add_node(2, Some(1), [1]);
    problem.add_root(2);
    assert_eq!(problem.solve().unwrap_err(), Unextractable { class: 2, culprit: 0 });
}
