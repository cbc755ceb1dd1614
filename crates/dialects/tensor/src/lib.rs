//! The MLIR `tensor` dialect for shirr.
//!
//! Each op has a static definition, a view, and a builder named after it.
//!
//! ```
//! use shirr_ir::{Builder, Loc, Module, Size, Type};
//!
//! let mut module = Module::new();
//! let body = module.body(module.root()).unwrap();
//! let b = &mut Builder::at_end(&mut module, body, Loc::UNKNOWN);
//! let matrix = shirr_tensor::empty(b, Type::tensor(&[2, 3], Type::int(8)), &[]);
//! let row = shirr_tensor::collapse_shape(b, matrix, &[[0, 1][..].into()]);
//! assert_eq!(shirr_tensor::size(b, row, 0), Size::Static(6));
//! ```

mod access;
mod create;
mod extents;
mod gather;
mod grow;
mod reshape;
mod slices;

use shirr_ir::Dialect;

pub use access::*;
pub use create::*;
pub use extents::*;
pub use gather::*;
pub use grow::*;
pub use reshape::*;
pub use slices::*;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect {
    name: "tensor",
    ops: &[
        access::OPS,
        create::OPS,
        extents::OPS,
        gather::OPS,
        grow::OPS,
        reshape::OPS,
        slices::OPS,
    ],
    ..Dialect::EMPTY
};
