//! Constant folding of whole subgraphs.
