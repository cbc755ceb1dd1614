// What: Nested modules, casts, and values outside any function.
module @outer attributes {demo.note = "kept"} {
  %0:2 = builtin.unrealized_conversion_cast to i32, tuple<f32, none>
  %1 = unrealized_conversion_cast %0#0 : i32 to ui32
  module @inner attributes {sym_visibility = "private"} {
    func.func private @f(memref<?x4xf32, strided<[?, 1], offset: ?>, 2>, vector<[4]x2xi1>)
  }
}

// -----

// What: Every kind of builtin attribute, with aliases and locations.
#shift = affine_map<(i, j)[n] -> (i * 2 + j floordiv n, i - (i floordiv 4) * 4)>
!table = tensor<2x2xf16>
func.func private @f(!table) attributes {
  a = [1, 2.5, true, "s\0A", unit, !table, @f, {inner}], b = #shift,
  c = affine_set<(i)[n] : (i <= n, i mod 2 == 0)>, d = array<f32: 1.0, 0x7FC00000>,
  e = dense<[(1, 2), (3, -4)]> : tensor<2xcomplex<i4>>, f = sparse<[[0, 1]], [0.5]> : !table,
  g = distinct[4]<7 : i200>, h = loc(callsite("a" at fused<"why">["b", "c.py":1:2 to 3:4])),
  i = dense<["x", "y"]> : tensor<2x!llvm.ptr>, j = #gpu.address_space<workgroup>
} loc(#late)
#late = loc("f"("model.py":7:1))

// -----

// What: Hex, packed i1 and resource constants give their elements.
// Entry: @constants
// Expect: 2xi16=1,-2
// Expect: 3xi1=1,0,1
// Expect: 2xi8=5,-1
func.func @constants() -> (tensor<2xi16>, tensor<3xi1>, tensor<2xi8>) {
  %hex = arith.constant dense<"0x0100feFF"> : tensor<2xi16>
  %packed = arith.constant dense<"0x05"> : tensor<3xi1>
  %resource = arith.constant dense_resource<weights> : tensor<2xi8>
  return %hex, %packed, %resource : tensor<2xi16>, tensor<3xi1>, tensor<2xi8>
}
{-# dialect_resources: { builtin: { weights: "0x0100000005FF" } } #-}

// -----

// What: A block may use a value that a block further down defines.
// Entry: @later
// Expect: i32=14
func.func @later() -> i32 {
  cf.br ^define
^use:
  %sum = arith.addi %seven, %seven : i32
  return %sum : i32
^define:
  %seven = arith.constant 7 : i32
  cf.br ^use
}

// -----

// What: A cast needs a result.
// Expect-error: expected at least one result
"builtin.unrealized_conversion_cast"() : () -> ()

// -----

// What: A module's own attributes belong to dialects.
// Expect-error: dialect-prefixed names
module attributes {plain} {}

// -----

// What: A module takes no arguments.
// Expect-error: region should have no arguments
module {
^entry(%x: i1):
}

// -----

// What: A symbol is defined directly in a symbol table.
// Expect-error: symbol's parent must have the SymbolTable trait
func.func @outer() {
  func.func private @inner()
  return
}

// -----

// What: Unknown dialects' types need a flag.
// Expect-error: --allow-unregistered-dialect
func.func private @f(!mystery.type)
