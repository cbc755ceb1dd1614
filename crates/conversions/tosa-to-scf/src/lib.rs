//! Lowers TOSA control flow to scf.
