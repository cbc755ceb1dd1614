//! Turns elementwise ops on tensors into `linalg.generic`.
