//! E-graph rewrites, cost model, extraction and fusion for tensor programs.
//!
//! [`Optimizer`] runs the whole of it. Each block becomes a [`graph::Graph`], which passes through
//! [`fold`], the e-graph of [`tensor`], [`fuse`] and [`simplify`], priced by a [`cost::CostModel`].
//!
//! ```
//! use shirr_ir::{Builder, Loc, Module, Type};
//! use shirr_rewrite::{Optimizer, Phases};
//!
//! let mut module = Module::new();
//! let (root, square) = (module.root(), Type::tensor(&[4, 4], Type::int(8)));
//! let top = module.body(root).unwrap();
//! shirr_func::func(&mut Builder::at_end(&mut module, top, Loc::UNKNOWN), "twice", &[square], |b, x| {
//!     let dest = shirr_tensor::empty(b, square, &[]);
//!     let once = shirr_linalg::transpose(b, x[0], dest, &[1, 0]);
//!     [shirr_linalg::transpose(b, once, dest, &[1, 0])]
//! });
//!
//! Optimizer::default().run(&mut module, root, Phases::All);
//! assert!(module.walk(root).all(|op| !module.is(op, &shirr_linalg::TRANSPOSE)));
//! ```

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
