//! What a dispatch gets from outside, from IREE's `hal` dialect: bindings, constants and its place
//! in the grid of workgroups.
//!
//! ```
//! use shirr_ir::Registry;
//!
//! let registry = Registry::new(&[&shirr_hal::DIALECT]);
//! assert_eq!(registry.op("hal.interface.binding.subspan").unwrap().0, &shirr_hal::SUBSPAN);
//! ```

mod interface;
mod layout;

use shirr_ir::Dialect;

pub use interface::*;

/// The dialect, for a registry.
pub static DIALECT: Dialect = Dialect {
    name: "hal",
    ops: &[interface::OPS],
    enums: &[&layout::DESCRIPTOR_TYPE],
    attrs: &[&layout::BINDING, &layout::LAYOUT],
    is_partial: true,
    ..Dialect::EMPTY
};
