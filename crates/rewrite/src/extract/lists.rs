//! Many short lists in one allocation.

use std::ops::{Index, Range};

/// A list of lists, numbered from zero.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    items: Vec<T>,
    bounds: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0] }
    }
}

impl<T> Lists<T> {
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.bounds.push(self.items.len());
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|list| &self[list])
    }

    fn range(&self, list: usize) -> Range<usize> {
        self.bounds[list]..self.bounds[list + 1]
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts `(list, item)` pairs into `count` lists, keeping the order within each.
    pub fn bucket(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut bounds = vec![0; count + 2];
        pairs.clone().for_each(|(list, _)| bounds[list + 2] += 1);
        for list in 2..bounds.len() {
            bounds[list] += bounds[list - 1];
        }
        let mut items = vec![T::default(); bounds[count + 1]];
        pairs.for_each(|(list, item)| {
            items[bounds[list + 1]] = item;
            bounds[list + 1] += 1;
        });
        bounds.pop();
        Self { items, bounds }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, list: usize) -> &[T] {
        &self.items[self.range(list)]
    }
}

/// The connected components of a graph, given each vertex's edges to earlier ones. A component is
/// in ascending order, and is the list at the position of its last vertex; other lists are empty.
pub(crate) fn components(edges: impl Iterator<Item = impl Iterator<Item = usize>>) -> Lists<usize> {
    let mut leader = Vec::new();
    for (latest, earlier) in edges.enumerate() {
        leader.push(latest);
        for mut vertex in earlier {
            while vertex != latest {
                vertex = std::mem::replace(&mut leader[vertex], latest);
            }
        }
    }
    for vertex in (0..leader.len()).rev() {
        leader[vertex] = leader[leader[vertex]];
    }
    Lists::bucket(leader.len(), leader.iter().copied().zip(0..))
}
