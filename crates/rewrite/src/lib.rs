//! E-graph rewrites, cost model, extraction and fusion for tensor programs.

pub mod body;
pub mod cost;
pub mod extract;
pub mod fold;
pub mod fuse;
pub mod graph;
mod optimizer;
pub mod report;
pub mod scalar;
pub mod simplify;
pub mod target;
pub mod tensor;
pub mod types;

pub use optimizer::{Optimizer, Phases};
