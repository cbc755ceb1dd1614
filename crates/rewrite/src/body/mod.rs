//! Scalar region bodies as flat, comparable values.
