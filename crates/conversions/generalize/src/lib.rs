//! Turns named Linalg ops into `linalg.generic`.
