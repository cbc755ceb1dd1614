//! Allocation, access and views of the MLIR `memref` dialect, for shirr.
//!
//! ```
//! use shirr_ir::Type;
//! use shirr_memref::Strides;
//!
//! let layout = Strides::of(Type::memref(&[2, 3, 4], Type::int(8))).unwrap();
//! assert_eq!(layout.strides[..], [12, 4, 1]);
//! ```

mod buffers;
mod strides;
mod views;

use shirr_ir::Dialect;

pub use buffers::*;
pub use strides::Strides;
pub use views::*;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect {
    name: "memref",
    ops: &[buffers::OPS, views::OPS],
    is_partial: true,
    ..Dialect::EMPTY
};
