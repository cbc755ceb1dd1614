//! The scalar e-graph, its analyses and its rules.
