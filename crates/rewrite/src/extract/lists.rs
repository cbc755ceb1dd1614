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
