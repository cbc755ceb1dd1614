//! The `ops!` macro, which adds a typed view to each definition.

/// Defines ops: for each a static [`OpDef`](crate::OpDef) and a view with an accessor per port.
/// The first line names a static list of them all, for [`Dialect::ops`](crate::Dialect::ops).
///
/// ```
/// use shirr_ir::constraints::{ANY, INDEX};
/// use shirr_ir::{OpDef, Traits, ops};
///
/// ops! {
///     pub static TABLE_OPS;
///
///     /// Reads one item of a table.
///     Lookup LOOKUP "demo.lookup" (table: one ANY, at: many INDEX) -> (item: one ANY) {
///         traits: Traits::PURE,
///         ..OpDef::EMPTY
///     }
/// }
///
/// assert_eq!(LOOKUP.operands[1].name, "at");
/// ```
#[macro_export]
macro_rules! ops {
    ($visibility:vis static $list:ident; $(
        $(#[doc = $doc:literal])+
        $view:ident $def:ident $name:literal
        ($($operand:ident: $operand_arity:ident $operand_type:expr),* $(,)?)
        -> ($($result:ident: $result_arity:ident $result_type:expr),* $(,)?)
        { $($fields:tt)* }
    )*) => {
        /// The definitions of one family of ops.
        $visibility static $list: &[&$crate::OpDef] = &[$(&$def),*];
        $(
            $(#[doc = $doc])+
            pub static $def: $crate::OpDef = $crate::OpDef {
                name: $name,
                summary: concat!($($doc),+).trim_ascii(),
                operands: &[$($crate::Port::$operand_arity(stringify!($operand), $operand_type)),*],
                results: &[$($crate::Port::$result_arity(stringify!($result), $result_type)),*],
                $($fields)*
            };

            #[doc = concat!("A view of a `", $name, "` op.")]
            #[derive(Clone, Copy)]
            pub struct $view<'m> {
                /// The module that holds the op.
                pub module: &'m $crate::Module,
                /// The op.
                pub op: $crate::Op,
            }

            impl<'m> $view<'m> {
                /// Views `op`, if it is of this kind.
                #[inline]
                pub fn of(module: &'m $crate::Module, op: $crate::Op) -> Option<Self> {
                    module.is(op, &$def).then_some(Self { module, op })
                }

                $crate::ops!(@ports 'm operand 0; $($operand $operand_arity)*);
                $crate::ops!(@ports 'm result 0; $($result $result_arity)*);
            }
        )*
    };
    (@ports $m:lifetime $side:ident $at:expr;) => {};
    (@ports $m:lifetime $side:ident $at:expr; $port:ident $arity:ident $($rest:ident)*) => {
        $crate::ops!(@port $m $side $arity $port $at);
        $crate::ops!(@ports $m $side $at + 1; $($rest)*);
    };
    (@port $m:lifetime operand one $port:ident $at:expr) => {
        #[doc = concat!("The `", stringify!($port), "` operand.")]
        #[inline]
        pub fn $port(self) -> $crate::Value {
            self.module.operand_group(self.op, $at)[0]
        }
    };
    (@port $m:lifetime operand opt $port:ident $at:expr) => {
        #[doc = concat!("The `", stringify!($port), "` operand, if it is given.")]
        #[inline]
        pub fn $port(self) -> Option<$crate::Value> {
            self.module.operand_group(self.op, $at).first().copied()
        }
    };
    (@port $m:lifetime operand many $port:ident $at:expr) => {
        #[doc = concat!("The `", stringify!($port), "` operands.")]
        #[inline]
        pub fn $port(self) -> &$m [$crate::Value] {
            self.module.operand_group(self.op, $at)
        }
    };
    (@port $m:lifetime result one $port:ident $at:expr) => {
        #[doc = concat!("The `", stringify!($port), "` result.")]
        #[inline]
        pub fn $port(self) -> $crate::Value {
            self.module.result_group(self.op, $at).get(0)
        }
    };
    (@port $m:lifetime result opt $port:ident $at:expr) => {
        #[doc = concat!("The `", stringify!($port), "` result, if there is one.")]
        #[inline]
        pub fn $port(self) -> Option<$crate::Value> {
            self.module.result_group(self.op, $at).next()
        }
    };
    (@port $m:lifetime result many $port:ident $at:expr) => {
        #[doc = concat!("The `", stringify!($port), "` results.")]
        #[inline]
        pub fn $port(self) -> $crate::Values {
            self.module.result_group(self.op, $at)
        }
    };
}
