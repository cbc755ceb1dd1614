// What: an empty tensor
// Expect-error: must be tosa-conformant tensor of number values
func.func @main(%a: tensor<0xf32>) {
  %0 = tosa.abs %a : (tensor<0xf32>) -> tensor<0xf32>
  return
}

// -----

// What: a unary op that changes the shape
// Expect-error: requires the same shape
func.func @main(%a: tensor<2xf32>) {
  %0 = tosa.abs %a : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

// What: mixed element types
// Expect-error: requires the same element type
func.func @main(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

// What: compared element types differ
// Expect-error: requires the same element type for all operands
func.func @main(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  %0 = tosa.equal %a, %b : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xi1>
  return
}

// -----

// What: operands of two ranks
// Expect-error: operands don't have matching ranks
func.func @main(%a: tensor<2xf32>, %b: tensor<1x2xf32>) {
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return
}

// -----

// What: shapes that do not broadcast
// Expect-error: broadcast-compatible shapes
func.func @main(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

// What: a result that is not the broadcast
// Expect-error: not broadcast compatible
func.func @main(%a: tensor<2xf32>, %b: tensor<1xf32>) {
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  return
}

// -----

// What: arms of two types
// Expect-error: same element type
func.func @main(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<2xi8>) {
  %0 = tosa.select %a, %b, %c : (tensor<2xi1>, tensor<2xf32>, tensor<2xi8>) -> tensor<2xf32>
  return
}

// -----

// What: clamp bounds of another type
// Expect-error: attributes types are incompatible
func.func @main(%a: tensor<2xi8>) {
  %0 = tosa.clamp %a {min_val = 0 : i32, max_val = 1 : i32} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

// What: unsigned clamp bounds out of order
// Expect-error: expected min_val <= max_val
func.func @main(%a: tensor<2xui8>) {
  %0 = tosa.clamp %a {min_val = 200 : ui8, max_val = 1 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  return
}

// -----

// What: a NaN upper bound
// Expect-error: should not be 'NaN'
func.func @main(%a: tensor<2xf16>) {
  %0 = tosa.clamp %a {min_val = 0.0 : f16, max_val = 0x7E00 : f16} : (tensor<2xf16>) -> tensor<2xf16>
  return
}

// -----

// What: a shifted float product
// Expect-error: require shift to be 0
func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  %c = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %b, %c : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

// What: a narrowing product
// Expect-error: invalid data type size
func.func @main(%a: tensor<2xi32>, %b: tensor<2xi32>) {
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %b, %c : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

// What: a product of two ranks
// Expect-error: a and b operands don't have matching ranks
func.func @main(%a: tensor<2xi32>, %b: tensor<1x2xi32>) {
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %a, %b, %c : (tensor<2xi32>, tensor<1x2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

// What: a zero point for i16
// Expect-error: zero point must be zero
func.func @main(%a: tensor<2xi16>) {
  %b = "tosa.const"() <{values = dense<1> : tensor<1xi16>}> : () -> tensor<1xi16>
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.negate %a, %b, %c : (tensor<2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<2xi16>
  return
}

// -----

// What: a zero point of another type
// Expect-error: its zero point are the same element type
func.func @main(%a: tensor<2xi16>) {
  %b = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.negate %a, %b, %c : (tensor<2xi16>, tensor<1xi8>, tensor<1xi16>) -> tensor<2xi16>
  return
}

// -----

// What: a table that changes the shape
// Expect-error: doesn't match dim(input, 0)
func.func @main(%a: tensor<2xi8>, %b: tensor<256xi8>) {
  %0 = tosa.table %a, %b : (tensor<2xi8>, tensor<256xi8>) -> tensor<3xi8>
  return
}

// -----

// What: a float rescale
// Expect-error: to have integer element type
func.func @main(%a: tensor<2xf32>) {
  %b = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %e = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xf32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

// What: a multiplier of the wrong width
// Expect-error: expect i16 element type for multiplier
func.func @main(%a: tensor<2xi8>) {
  %b = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %e = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

// What: too few multipliers
// Expect-error: expect shape of { 2 } for multiplier
func.func @main(%a: tensor<2xi8>) {
  %b = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %e = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

// What: channels of a scalar
// Expect-error: at least rank 1 when per_channel
func.func @main(%a: tensor<i8>) {
  %b = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %d = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %e = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<i8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<i8>
  return
}

// -----

// What: a zero point of unsigned i16
// Expect-error: of 0 or 32768
func.func @main(%a: tensor<2xi16>) {
  %b = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %d = "tosa.const"() <{values = dense<5> : tensor<1xi16>}> : () -> tensor<1xi16>
  %e = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<2xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

// What: a negative reduction axis
// Expect-error: must not be negative
func.func @main(%a: tensor<2xf32>) {
  %0 = tosa.reduce_sum %a {axis = -1 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return
}

// -----

// What: a reduction axis past the rank
// Expect-error: to be larger than reduce axis
func.func @main(%a: tensor<2xf32>) {
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return
}

// -----

// What: an axis that is not reduced
// Expect-error: reduced dimension size to be 1
func.func @main(%a: tensor<2xf32>) {
  %0 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

// What: a reduction that changes another axis
// Expect-error: inferred type(s)
func.func @main(%a: tensor<2x3xf32>) {
  %0 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x4xf32>
  return
}

// -----

// What: a float argmax
// Expect-error: not of integer type
func.func @main(%a: tensor<2xf32>) {
  %0 = tosa.argmax %a {axis = 0 : i32} : (tensor<2xf32>) -> tensor<f32>
  return
}

// -----

// What: an argmax that keeps its axis
// Expect-error: expected output shape
func.func @main(%a: tensor<2x3xf32>) {
  %0 = tosa.argmax %a {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xi32>
  return
}

// -----

// What: a zero dilation
// Expect-error: dilation values to be >= 1
func.func @main(%a: tensor<1x4x4x1xf32>, %b: tensor<2x1x1x1xf32>, %c: tensor<2xf32>) {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 0, 1>} : (tensor<1x4x4x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

// What: a stride that does not divide
// Expect-error: wholly divisible by stride_x
func.func @main(%a: tensor<1x4x4x1xf32>, %b: tensor<2x1x1x1xf32>, %c: tensor<2xf32>) {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x2x2xf32>
  return
}

// -----

// What: a convolution of the wrong width
// Expect-error: calculated output width
func.func @main(%a: tensor<1x4x4x1xf32>, %b: tensor<2x1x1x1xf32>, %c: tensor<2xf32>) {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x3x2xf32>
  return
}

// -----

// What: a padding that overflows
// Expect-error: overflows
func.func @main(%a: tensor<1x4x4x1xf32>, %b: tensor<2x1x1x1xf32>, %c: tensor<2xf32>) {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 9223372036854775807, 9223372036854775807, 9223372036854775807, 9223372036854775807>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

// What: a narrow accumulator
// Expect-error: accumulator type for f32 tensor is not f32
func.func @main(%a: tensor<1x4x4x1xf32>, %b: tensor<2x1x1x1xf32>, %c: tensor<2xf32>) {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f16, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

// What: too few biases
// Expect-error: bias channels expected
func.func @main(%a: tensor<1x4x4x1xf32>, %b: tensor<2x1x1x1xf32>, %c: tensor<2xf32>) {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x3xf32>
  return
}

// -----

// What: integer weights for a float input
// Expect-error: float or not together
func.func @main(%a: tensor<1x4x4x1xf32>, %b: tensor<2x1x1x1xi8>, %c: tensor<2xf32>) {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x1x1x1xi8>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

// What: a crop of a whole kernel
// Expect-error: expected out_pad_top > -KH
func.func @main(%a: tensor<1x4x4x1xf32>, %b: tensor<2x1x1x1xf32>, %c: tensor<2xf32>) {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e {acc_type = f32, out_pad = array<i64: -1, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x4x2xf32>
  return
}

// -----

// What: a transposed convolution of the wrong height
// Expect-error: but got 4 != (4 - 1) * 2 + 0 + 0 + 1
func.func @main(%a: tensor<1x4x4x1xf32>, %b: tensor<2x1x1x1xf32>, %c: tensor<2xf32>) {
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %e = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x4x4x1xf32>, tensor<2x1x1x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  return
}

// -----

// What: padding as wide as the window
// Expect-error: less than the width of the kernel
func.func @main(%a: tensor<1x4x4x1xf32>) {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 2, 0>} : (tensor<1x4x4x1xf32>) -> tensor<1x3x5x1xf32>
  return
}

// -----

// What: a pool of the wrong height
// Expect-error: calculated output height
func.func @main(%a: tensor<1x4x4x1xf32>) {
  %b = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.avg_pool2d %a, %b, %c {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, acc_type = f32} : (tensor<1x4x4x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x3x1xf32>
  return
}

// -----

// What: a matrix zero point of another type
// Expect-error: a and a_zp have the same element type
func.func @main(%a: tensor<1x1x1xi8>, %b: tensor<1x1x1xi8>) {
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %d = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<1x1x1xi8>, tensor<1x1x1xi8>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xi32>
  return
}

// -----

// What: a join of ragged tensors
// Expect-error: same sizes on non-axis dimensions
func.func @main(%a: tensor<1x2xf32>, %b: tensor<1x3xf32>) {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<1x2xf32>, tensor<1x3xf32>) -> tensor<2x2xf32>
  return
}

// -----

// What: a join of two ranks
// Expect-error: to have the same rank
func.func @main(%a: tensor<2xf32>, %b: tensor<1x2xf32>) {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<1x2xf32>) -> tensor<4xf32>
  return
}

// -----

// What: a join of the wrong length
// Expect-error: requires sum of axis dimensions
func.func @main(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<3xf32>) -> tensor<4xf32>
  return
}

// -----

// What: too few padding amounts
// Expect-error: padding tensor must have
func.func @main(%a: tensor<2xf32>) {
  %b = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %a, %b, %c : (tensor<2xf32>, !tosa.shape<1>, tensor<1xf32>) -> tensor<3xf32>
  return
}

// -----

// What: negative padding
// Expect-error: invalid padding values
func.func @main(%a: tensor<4xf32>) {
  %b = tosa.const_shape {values = dense<[-2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %a, %b, %c : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

// What: a padded result of the wrong size
// Expect-error: mismatch in output shape
func.func @main(%a: tensor<2xf32>) {
  %b = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %a, %b, %c : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<3xf32>
  return
}

// -----

// What: two wildcards
// Expect-error: at most one target dimension
func.func @main(%a: tensor<4xf32>) {
  %b = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %b : (tensor<4xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

// What: a reshape that loses elements
// Expect-error: cannot reshape 4 elements into 3
func.func @main(%a: tensor<4xf32>) {
  %b = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.reshape %a, %b : (tensor<4xf32>, !tosa.shape<1>) -> tensor<3xf32>
  return
}

// -----

// What: a reshape that contradicts its result
// Expect-error: inconsistent with result shape
func.func @main(%a: tensor<4xf32>) {
  %b = tosa.const_shape {values = dense<[1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %b : (tensor<4xf32>, !tosa.shape<2>) -> tensor<2x2xf32>
  return
}

// -----

// What: a shape from an argument
// Expect-error: not compile time resolvable
func.func @main(%a: tensor<4xf32>, %b: !tosa.shape<1>) {
  %0 = tosa.reshape %a, %b : (tensor<4xf32>, !tosa.shape<1>) -> tensor<4xf32>
  return
}

// -----

// What: a reversed axis past the rank
// Expect-error: larger than reverse axis
func.func @main(%a: tensor<4xf32>) {
  %0 = tosa.reverse %a {axis = 1 : i32} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: too many starts
// Expect-error: length of start
func.func @main(%a: tensor<4xf32>) {
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %a, %b, %c : (tensor<4xf32>, !tosa.shape<2>, !tosa.shape<1>) -> tensor<1xf32>
  return
}

// -----

// What: no repetitions
// Expect-error: positive integer or -1
func.func @main(%a: tensor<4xf32>) {
  %b = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.tile %a, %b : (tensor<4xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// -----

// What: an axis taken twice
// Expect-error: valid permutation indices
func.func @main(%a: tensor<2x2xf32>) {
  %0 = tosa.transpose %a {perms = array<i32: 1, 1>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

// What: an untransposed result
// Expect-error: expected output tensor dim 0
func.func @main(%a: tensor<1x2xf32>) {
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return
}

// -----

// What: indices for another batch
// Expect-error: requires indices dimension 0 to have size 2
func.func @main(%a: tensor<2x3x1xf32>, %b: tensor<1x2xi32>) {
  %0 = tosa.gather %a, %b : (tensor<2x3x1xf32>, tensor<1x2xi32>) -> tensor<2x2x1xf32>
  return
}

// -----

// What: more updates than rows
// Expect-error: K >= W
func.func @main(%a: tensor<1x1x1xf32>, %b: tensor<1x2xi32>, %c: tensor<1x2x1xf32>) {
  %0 = tosa.scatter %a, %b, %c : (tensor<1x1x1xf32>, tensor<1x2xi32>, tensor<1x2x1xf32>) -> tensor<1x1x1xf32>
  return
}

// -----

// What: a zero scale
// Expect-error: scale values to be > 0
func.func @main(%a: tensor<1x4x4x1xf32>) {
  %b = tosa.const_shape {values = dense<[0, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %d = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %b, %c, %d {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x1xf32>
  return
}

// -----

// What: a resize that does not land on a pixel
// Expect-error: wholly divisible by scale_y_d
func.func @main(%a: tensor<1x4x4x1xf32>) {
  %b = tosa.const_shape {values = dense<[1, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %d = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %b, %c, %d {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x1xf32>
  return
}

// -----

// What: shapes of two ranks
// Expect-error: operands don't have matching ranks
func.func @main() {
  %a = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.add_shape %a, %b : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<1>
  return
}

// -----

// What: a joined shape of the wrong rank
// Expect-error: sum of the input shape ranks
func.func @main() {
  %a = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.concat_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

// What: a slice past the end of a shape
// Expect-error: expected start + size
func.func @main() {
  %a = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.slice_shape %a, %b, %c : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

// What: an extent past the rank
// Expect-error: expect axis to be in the range
func.func @main(%a: tensor<2xf32>) {
  %0 = tosa.dim %a {axis = 1 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
  return
}

// -----

// What: a partial block
// Expect-error: divisible by block_size
func.func @main(%a: tensor<33xf8E5M2>, %b: tensor<1xf8E8M0FNU>) {
  %0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<33xf8E5M2>, tensor<1xf8E8M0FNU>) -> tensor<33xf32>
  return
}

// -----

// What: a transform of three rows
// Expect-error: expected height to be a power of two
func.func @main(%x: tensor<1x3x4xf32>) {
  %0:2 = tosa.fft2d %x, %x {inverse = false} : (tensor<1x3x4xf32>, tensor<1x3x4xf32>) -> (tensor<1x3x4xf32>, tensor<1x3x4xf32>)
  return
}

// -----

// What: a constant of another shape
// Expect-error: have same shape
func.func @main() {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<3xi8>
  return
}

// -----

// What: a shape constant of another rank
// Expect-error: to be equal to the rank
func.func @main() {
  %0 = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<3>
  return
}

// -----

// What: an undeclared variable
// Expect-error: has not been declared by 'tosa.variable'
func.func @main() {
  %0 = tosa.variable_read @lost : tensor<2xf32>
  return
}

// -----

// What: two conditions
// Expect-error: must be a size 1 tensor
func.func @main(%p: tensor<2xi1>) {
  %0 = tosa.cond_if %p : tensor<2xi1> -> tensor<2xi1> {
    tosa.yield %p : tensor<2xi1>
  } else {
    tosa.yield %p : tensor<2xi1>
  }
  return
}

// -----

// What: a branch of another type
// Expect-error: require same element type for 'then_graph' results
func.func @main(%p: tensor<i1>) {
  %0 = tosa.cond_if %p : tensor<i1> -> tensor<i8> {
    tosa.yield %p : tensor<i1>
  } else {
    tosa.yield %p : tensor<i1>
  }
  return
}

// -----

// What: a loop that tests a number
// Expect-error: must be a boolean tensor
func.func @main(%x: tensor<i8>) {
  %0 = tosa.while_loop (%a = %x) : (tensor<i8>) -> tensor<i8> {
    tosa.yield %a : tensor<i8>
  } do {
  ^bb0(%a: tensor<i8>):
    tosa.yield %a : tensor<i8>
  }
  return
}
