// Passes: --propagate-layouts

// Three transposes are one.
func.func @entry(%arg0: tensor<2x3x4xi32>) -> tensor<4x3x2xi32> {
  %0 = tensor.empty() : tensor<3x2x4xi32>
  %1 = linalg.transpose ins(%arg0 : tensor<2x3x4xi32>) outs(%0 : tensor<3x2x4xi32>) permutation = [1, 0, 2]
  %2 = tensor.empty() : tensor<3x4x2xi32>
  %3 = linalg.transpose ins(%1 : tensor<3x2x4xi32>) outs(%2 : tensor<3x4x2xi32>) permutation = [0, 2, 1]
  %4 = tensor.empty() : tensor<4x3x2xi32>
  %5 = linalg.transpose ins(%3 : tensor<3x4x2xi32>) outs(%4 : tensor<4x3x2xi32>) permutation = [1, 0, 2]
  return %5 : tensor<4x3x2xi32>
}

// -----

// A pack of an unpack with the same tiles in another order is a transpose.
func.func @entry(%arg0: tensor<2x2x2x3xi32>) -> tensor<2x2x3x2xi32> {
  %0 = tensor.empty() : tensor<4x6xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %0
      : tensor<2x2x2x3xi32> -> tensor<4x6xi32>
  %2 = tensor.empty() : tensor<2x2x3x2xi32>
  %3 = linalg.pack %1 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %2
      : tensor<4x6xi32> -> tensor<2x2x3x2xi32>
  return %3 : tensor<2x2x3x2xi32>
}

// -----

// Transposes on both sides of a padded pack become part of it.
func.func @entry(%arg0: tensor<5x4xi32>) -> tensor<2x2x3x2xi32> {
  %0 = tensor.empty() : tensor<4x5xi32>
  %1 = linalg.transpose ins(%arg0 : tensor<5x4xi32>) outs(%0 : tensor<4x5xi32>) permutation = [1, 0]
  %2 = arith.constant 9 : i32
  %3 = tensor.empty() : tensor<2x2x2x3xi32>
  %4 = linalg.pack %1 padding_value(%2 : i32) inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %3
      : tensor<4x5xi32> -> tensor<2x2x2x3xi32>
  %5 = tensor.empty() : tensor<2x2x3x2xi32>
  %6 = linalg.transpose ins(%4 : tensor<2x2x2x3xi32>) outs(%5 : tensor<2x2x3x2xi32>) permutation = [1, 0, 3, 2]
  return %6 : tensor<2x2x3x2xi32>
}

// -----

// A pack of a fill is a fill only if it pads with the same value.
func.func @entry() -> (tensor<2x2x2x2xi32>, tensor<2x2x2x2xi32>) {
  %0 = arith.constant 4 : i32
  %1 = tensor.empty() : tensor<3x3xi32>
  %2 = linalg.fill ins(%0 : i32) outs(%1 : tensor<3x3xi32>) -> tensor<3x3xi32>
  %3 = arith.constant 4 : i32
  %4 = tensor.empty() : tensor<2x2x2x2xi32>
  %5 = linalg.pack %2 padding_value(%3 : i32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %4
      : tensor<3x3xi32> -> tensor<2x2x2x2xi32>
  %6 = arith.constant 4 : i32
  %7 = tensor.empty() : tensor<3x3xi32>
  %8 = linalg.fill ins(%6 : i32) outs(%7 : tensor<3x3xi32>) -> tensor<3x3xi32>
  %9 = arith.constant 5 : i32
  %10 = tensor.empty() : tensor<2x2x2x2xi32>
  %11 = linalg.pack %8 padding_value(%9 : i32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %10
      : tensor<3x3xi32> -> tensor<2x2x2x2xi32>
  return %5, %11 : tensor<2x2x2x2xi32>, tensor<2x2x2x2xi32>
}

// -----

// A padded unpack that moves nothing is a slice.
func.func @entry(%arg0: tensor<2x2x3xi32>) -> tensor<2x5xi32> {
  %0 = tensor.empty() : tensor<2x5xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [1] inner_tiles = [3] into %0
      : tensor<2x2x3xi32> -> tensor<2x5xi32>
  return %1 : tensor<2x5xi32>
}
