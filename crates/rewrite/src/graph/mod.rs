//! A block as a graph of tensor ops.
