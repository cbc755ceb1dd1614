// What: integer ops refuse floats
// Expect-error: must be signless-integer-like
func.func @f(%a: f32) {
  %0 = arith.muli %a, %a : f32
  return
}

// -----

// What: float ops refuse integers
// Expect-error: must be floating-point-like
func.func @f(%i: i32) {
  %0 = arith.negf %i : i32
  return
}

// -----

// What: elementwise ops refuse buffers
// Expect-error: must be floating-point-like
func.func @f(%row: memref<8xf32>) {
  %0 = arith.addf %row, %row : memref<8xf32>
  return
}

// -----

// What: a constant is signless
// Expect-error: integer return type must be signless
func.func @f() {
  %0 = arith.constant 3 : si8
  return
}

// -----

// What: a constant has its value's type
// Expect-error: have same type
func.func @f() {
  %0 = "arith.constant"() <{value = 1 : i8}> : () -> i16
  return
}

// -----

// What: a constant is not a string
// Expect-error: value must be an integer, float, or elements attribute
func.func @f() {
  %0 = arith.constant "one" : i8
  return
}

// -----

// What: a scalable constant is a splat
// Expect-error: initializing scalable vectors
func.func @f() {
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

// What: a comparison has a known predicate
// Expect-error: failed to satisfy constraint
func.func @f(%i: i32) {
  %0 = "arith.cmpi"(%i, %i) <{predicate = 10}> : (i32, i32) -> i1
  return
}

// -----

// What: a comparison has operands of one type
// Expect-error: requires all operands to have the same type
func.func @f(%i: i32, %l: i64) {
  %0 = "arith.cmpi"(%i, %l) <{predicate = 0}> : (i32, i64) -> i1
  return
}

// -----

// What: a comparison keeps the shape
// Expect-error: result type has i1 element type and same shape
func.func @f(%t: tensor<4xf32>) {
  %0 = "arith.cmpf"(%t, %t) <{predicate = 1}> : (tensor<4xf32>, tensor<4xf32>) -> i1
  return
}

// -----

// What: an extension widens
// Expect-error: are cast incompatible
func.func @f(%i: i32) {
  %0 = arith.extui %i : i32 to i32
  return
}

// -----

// What: a truncation narrows
// Expect-error: are cast incompatible
func.func @f(%b: i8) {
  %0 = arith.trunci %b : i8 to i16
  return
}

// -----

// What: a float extension between formats of one width
// Expect-error: are cast incompatible
func.func @f(%h: f16) {
  %0 = arith.extf %h : f16 to bf16
  return
}

// -----

// What: an index cast has one index
// Expect-error: are cast incompatible
func.func @f(%i: i32) {
  %0 = arith.index_cast %i : i32 to i64
  return
}

// -----

// What: a bitcast keeps the width
// Expect-error: are cast incompatible
func.func @f(%d: f64) {
  %0 = arith.bitcast %d : f64 to i32
  return
}

// -----

// What: a cast keeps the shape
// Expect-error: requires the same shape
func.func @f(%ti: tensor<4xi32>) {
  %0 = arith.sitofp %ti : tensor<4xi32> to tensor<5xf32>
  return
}

// -----

// What: a cast keeps each extent static
// Expect-error: same tensor dimensions
func.func @f(%ti: tensor<4xi32>) {
  %0 = arith.sitofp %ti : tensor<4xi32> to tensor<?xf32>
  return
}

// -----

// What: a select has three operands
// Expect-error: expected 3 operands
func.func @f(%a: f32, %c: i1) {
  %0 = arith.select %c, %a : f32
  return
}

// -----

// What: a select's condition has the result's shape
// Expect-error: condition is signless i1 or has matching shape
func.func @f(%a: f32, %tc: tensor<4xi1>) {
  %0 = arith.select %tc, %a, %a : tensor<4xi1>, f32
  return
}

// -----

// What: a carry is a bit
// Expect-error: must be bool-like
func.func @f(%i: i32) {
  %0:2 = arith.addui_extended %i, %i : i32, i8
  return
}

// -----

// What: a cast keeps the encoding
// Expect-error: are cast incompatible
func.func @f(%x: tensor<4xi8>) {
  %0 = arith.extui %x : tensor<4xi8> to tensor<4xi16, "tiled">
  return
}
