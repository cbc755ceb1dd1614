//! The limits on input. Text that passes one is refused with a message that names it.

/// How deep regions may nest.
pub const REGION_DEPTH: u32 = 256;

/// How deep types, attributes, locations and affine parentheses may nest, aliases included.
pub const ATTRIBUTE_DEPTH: u32 = 256;

/// How many operators one affine expression may have.
pub const AFFINE_OPERATORS: u32 = 1024;

/// How many digits an integer literal may have.
pub const INTEGER_DIGITS: usize = 4096;

/// The widest integer type, in bits.
pub const INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// The widest element of a `dense<..>` constant, in bits.
pub const ELEMENT_WIDTH: u32 = 4096;

/// The largest file, in bytes.
pub const FILE_SIZE: usize = u32::MAX as usize - 1;

/// How many bytes of text the uses of aliases may stand for, in a file of `length` bytes.
pub const fn alias_expansion(length: usize) -> usize {
    (64 << 20) + 256 * length
}
