//! The dominator tree of a region, by the semi-NCA algorithm. Nothing here recurses.

use rustc_hash::FxHashMap;

use crate::{Block, Module};

/// The blocks that `entry` reaches, each after its dominators and with its depth in their tree.
pub(super) fn preorder(module: &Module, entry: Block) -> Vec<(Block, usize)> {
    // Number the blocks depth first.
    let mut numbers: FxHashMap<Block, usize> = FxHashMap::default();
    let (mut blocks, mut parents, mut predecessors) =
        (Vec::new(), Vec::new(), Vec::<Vec<usize>>::new());
    let mut edges = vec![(0, entry)];
    while let Some((from, block)) = edges.pop() {
        let number = *numbers.entry(block).or_insert(blocks.len());
        if number == blocks.len() {
            blocks.push(block);
            parents.push(from);
            predecessors.push(Vec::new());
            let successors = module.last_op(block).map_or(&[][..], |op| module.successors(op));
            edges.extend(successors.iter().rev().map(|&successor| (number, successor)));
        }
        predecessors[number].push(from);
    }

    let mut children = vec![Vec::new(); blocks.len()];
    for (block, dominator) in dominators(&parents, &predecessors).into_iter().enumerate().skip(1) {
        children[dominator].push(block);
    }

    let (mut order, mut waiting) = (Vec::new(), vec![(0, 0)]);
    while let Some((block, depth)) = waiting.pop() {
        order.push((blocks[block], depth));
        waiting.extend(children[block].iter().rev().map(|&child| (child, depth + 1)));
    }
    order
}

/// A block's dominator is the first dominator of its parent that is not past its semidominator.
fn dominators(parents: &[usize], predecessors: &[Vec<usize>]) -> Vec<usize> {
    let (mut dominators, mut depths) = (vec![0], vec![0]);
    // Skew-binary shortcuts up the tree make each search logarithmic.
    let mut jumps = vec![0];
    for (block, semidominator) in
        semidominators(parents, predecessors).into_iter().enumerate().skip(1)
    {
        let mut above = parents[block];
        while above > semidominator {
            above = if jumps[above] > semidominator { jumps[above] } else { dominators[above] };
        }
        let (near, far) = (jumps[above], jumps[jumps[above]]);
        jumps.push(if depths[above] + depths[far] == 2 * depths[near] { far } else { above });
        depths.push(depths[above] + 1);
        dominators.push(above);
    }
    dominators
}

fn semidominators(parents: &[usize], predecessors: &[Vec<usize>]) -> Vec<usize> {
    let mut semi: Vec<usize> = (0..parents.len()).collect();
    // For each finished block, an ancestor and the least semidominator on the way up to it.
    let (mut ancestors, mut least) = (parents.to_vec(), semi.clone());
    let mut path = Vec::new();
    for block in (1..parents.len()).rev() {
        for &predecessor in &predecessors[block] {
            let mut top = predecessor;
            while top > block && ancestors[top] > block {
                path.push(top);
                top = ancestors[top];
            }
            while let Some(lower) = path.pop() {
                least[lower] = least[lower].min(least[top]);
                ancestors[lower] = ancestors[top];
                top = lower;
            }
            semi[block] = semi[block].min(least[predecessor]);
        }
        least[block] = semi[block];
    }
    semi
}
