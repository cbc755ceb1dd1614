//! The MLIR `iree_linalg_ext` dialect for shirr.
