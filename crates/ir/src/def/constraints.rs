//! Type and attribute constraints that many dialects share.

use crate::{Type, TypeConstraint};

/// Any type.
pub const ANY: TypeConstraint = TypeConstraint::new("any type", |_| true);

/// `index`.
pub const INDEX: TypeConstraint =
    TypeConstraint { description: "index", accepts: Type::is_index, only: Some(Type::index) };
