// Passes: --propagate-layouts

// A layout passes a pad of whole tiles.
func.func @entry(%arg0: tensor<2x2x2xi32>) -> tensor<3x3x2xi32> {
  %0 = tensor.empty() : tensor<2x4xi32>
  %1 = linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %0
      : tensor<2x2x2xi32> -> tensor<2x4xi32>
  %2 = arith.constant -1 : i32
  %3 = tensor.pad %1 low[1, 2] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %2 : i32
  } : tensor<2x4xi32> to tensor<3x6xi32>
  %4 = tensor.empty() : tensor<3x3x2xi32>
  %5 = linalg.pack %3 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %4
      : tensor<3x6xi32> -> tensor<3x3x2xi32>
  return %5 : tensor<3x3x2xi32>
}

// -----

// A layout passes a slice between tiles, which is strided elsewhere.
func.func @entry(%arg0: tensor<3x4x2xi32>) -> tensor<2x2x2xi32> {
  %0 = tensor.empty() : tensor<4x6xi32>
  %1 = linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %0
      : tensor<3x4x2xi32> -> tensor<4x6xi32>
  %2 = tensor.extract_slice %1[1, 2] [2, 4] [2, 1] : tensor<4x6xi32> to tensor<2x4xi32>
  %3 = tensor.empty() : tensor<2x2x2xi32>
  %4 = linalg.pack %2 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %3
      : tensor<2x4xi32> -> tensor<2x2x2xi32>
  return %4 : tensor<2x2x2xi32>
}

// -----

// A layout passes a concatenation along its tiled dimension.
func.func @entry(%arg0: tensor<2x2x2xi32>, %arg1: tensor<3x2x2xi32>) -> tensor<5x2x2xi32> {
  %0 = tensor.empty() : tensor<2x4xi32>
  %1 = linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %0
      : tensor<2x2x2xi32> -> tensor<2x4xi32>
  %2 = tensor.empty() : tensor<2x6xi32>
  %3 = linalg.unpack %arg1 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %2
      : tensor<3x2x2xi32> -> tensor<2x6xi32>
  %4 = tensor.concat dim(1) %1, %3 : (tensor<2x4xi32>, tensor<2x6xi32>) -> tensor<2x10xi32>
  %5 = tensor.empty() : tensor<5x2x2xi32>
  %6 = linalg.pack %4 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %5
      : tensor<2x10xi32> -> tensor<5x2x2xi32>
  return %6 : tensor<5x2x2xi32>
}

// -----

// A layout passes an expansion, with its tile on the innermost new dimension.
func.func @entry(%arg0: tensor<4x2x2xi32>) -> tensor<2x2x2x2xi32> {
  %0 = tensor.empty() : tensor<2x8xi32>
  %1 = linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %0
      : tensor<4x2x2xi32> -> tensor<2x8xi32>
  %2 = tensor.expand_shape %1 [[0], [1, 2]] output_shape [2, 2, 4] : tensor<2x8xi32> into tensor<2x2x4xi32>
  %3 = tensor.empty() : tensor<2x2x2x2xi32>
  %4 = linalg.pack %2 outer_dims_perm = [1, 2, 0] inner_dims_pos = [2] inner_tiles = [2] into %3
      : tensor<2x2x4xi32> -> tensor<2x2x2x2xi32>
  return %4 : tensor<2x2x2x2xi32>
}
