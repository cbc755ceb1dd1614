//! E-graph rewrites, cost model, extraction and fusion for tensor programs.
