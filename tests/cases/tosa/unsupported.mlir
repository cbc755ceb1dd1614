// What: a custom operator
// Passes: --lower-tosa
// Expect-error: only its own back end knows
func.func @main(%a: tensor<2xf32>) {
  %0 = tosa.custom %a {operator_name = "blur", domain_name = "demo", implementation_attrs = ""} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// What: an integer exponential
// Passes: --lower-tosa
// Expect-error: does not support elements of type 'i32'
func.func @main(%a: tensor<2xi32>) {
  %0 = tosa.exp %a : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

// What: a rank that nothing implies
// Passes: --lower-tosa
// Expect-error: the rank of operand #0 is unknown
func.func @main(%a: tensor<*xf32>) {
  %0 = tosa.abs %a : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

// What: a slice past the end
// Passes: --lower-tosa
// Expect-error: cannot take 2 elements from position 3
func.func @main(%a: tensor<4xf32>) {
  %b = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %a, %b, %c : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return
}

// -----

// What: matrices that do not meet
// Passes: --lower-tosa
// Expect-error: the contracted dimension
func.func @main(%a: tensor<1x1x2xf32>, %b: tensor<1x3x1xf32>) {
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<1x1x2xf32>, tensor<1x3x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  return
}

// -----

// What: a result that inference contradicts
// Passes: --lower-tosa
// Expect-error: it computes 'tensor<4xf32>'
func.func @main(%a: tensor<2xf32>) {
  %b = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.tile %a, %b : (tensor<2xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return
}

// -----

// What: a short table
// Passes: --lower-tosa
// Expect-error: needs 256 entries
func.func @main(%a: tensor<2xi8>, %b: tensor<16xi8>) {
  %0 = tosa.table %a, %b : (tensor<2xi8>, tensor<16xi8>) -> tensor<2xi8>
  return
}

// -----

// What: a tile that overflows
// Passes: --lower-tosa
// Expect-error: overflowing size
func.func @main(%a: tensor<2x2xf32>) {
  %b = tosa.const_shape {values = dense<[1099511627776, 1099511627776]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.tile %a, %b : (tensor<2x2xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

// What: a reshape by attribute
// Expect-error: pre-1.0 TOSA
func.func @main(%a: tensor<4xf32>) {
  %0 = tosa.reshape %a {new_shape = array<i64: 2, 2>} : (tensor<4xf32>) -> tensor<2x2xf32>
  return
}

// -----

// What: a shift by attribute
// Expect-error: the shift is now an operand
func.func @main(%a: tensor<2xi32>, %b: tensor<2xi32>) {
  %0 = tosa.mul %a, %b {shift = 0 : i8} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

// What: a convolution without zero points
// Expect-error: zero points are now operands
func.func @main(%a: tensor<1x4x4x1xf32>, %b: tensor<2x1x1x1xf32>, %c: tensor<2xf32>) {
  %0 = tosa.conv2d %a, %b, %c {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

// What: a quoted mode
// Expect-error: pre-1.0 TOSA
func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  %0 = tosa.maximum %a, %b {nan_mode = "IGNORE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// What: a retired operator
// Expect-error: pre-1.0 TOSA
func.func @main(%a: tensor<1x2xf32>, %b: tensor<1x2xf32>, %c: tensor<1xf32>) {
  %0 = tosa.fully_connected %a, %b, %c : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  return
}

// -----

// What: a constant with the older attribute
// Expect-error: 'value' is now 'values'
func.func @main() {
  %0 = "tosa.const"() {value = dense<1> : tensor<2xi8>} : () -> tensor<2xi8>
  return
}

// -----

// What: variables
// Passes: --lower-tosa
// Expect-error: variables keep state between calls
tosa.variable @total = dense<0.0> : tensor<2xf32>
tosa.variable @history : tensor<?xf32>
func.func @main() {
  %0 = tosa.variable_read @total : tensor<2xf32>
  tosa.variable_write @history, %0 : tensor<2xf32>
  return
}

// -----

// What: a slice from the least integer
// Passes: --lower-tosa
// Expect-error: the shape in operand #1 cannot be worked out
func.func @main(%a: tensor<?xf32>) -> tensor<?xf32> {
  %b = tosa.const_shape {values = dense<-9223372036854775808> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %a, %b, %c : (tensor<?xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
