// What: A layout passes a pad of whole tiles.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2xi32=-1,6,2,9,5,1,8,4
// Expect: 3x3x2xi32=-1,-1,-1,-1,-1,-1,-1,-1,-1,6,2,9,-1,-1,5,1,8,4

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

// What: A layout stops at a pad that splits a tile.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2xi32=-1,6,2,9,5,1,8,4
// Expect: 3x2x2xi32=-1,-1,-1,2,6,5,9,8,1,-1,4,-1

func.func @entry(%arg0: tensor<2x2x2xi32>) -> tensor<3x2x2xi32> {
  %0 = tensor.empty() : tensor<2x4xi32>
  %1 = linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %0
      : tensor<2x2x2xi32> -> tensor<2x4xi32>
  %2 = arith.constant -1 : i32
  %3 = tensor.pad %1 low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %2 : i32
  } : tensor<2x4xi32> to tensor<2x6xi32>
  %4 = tensor.empty() : tensor<3x2x2xi32>
  %5 = linalg.pack %3 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %4
      : tensor<2x6xi32> -> tensor<3x2x2xi32>
  return %5 : tensor<3x2x2xi32>
}

// -----

// What: A layout passes a slice between tiles, which is strided elsewhere.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 3x4x2xi32=-1,6,13,20,0,7,14,21,1,8,15,22,2,9,16,23,3,10,17,24,4,11,18,25
// Expect: 2x2x2xi32=15,22,16,23,17,24,18,25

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

// What: A layout stops at a slice that starts inside a tile.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 3x2x2xi32=-1,6,13,5,12,4,11,3,10,2,9,1
// Expect: 2x2x2xi32=6,12,5,11,4,10,3,9

func.func @entry(%arg0: tensor<3x2x2xi32>) -> tensor<2x2x2xi32> {
  %0 = tensor.empty() : tensor<2x6xi32>
  %1 = linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %0
      : tensor<3x2x2xi32> -> tensor<2x6xi32>
  %2 = tensor.extract_slice %1[0, 1] [2, 4] [1, 1] : tensor<2x6xi32> to tensor<2x4xi32>
  %3 = tensor.empty() : tensor<2x2x2xi32>
  %4 = linalg.pack %2 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %3
      : tensor<2x4xi32> -> tensor<2x2x2xi32>
  return %4 : tensor<2x2x2xi32>
}

// -----

// What: A layout passes a concatenation along its tiled dimension.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2xi32=-1,6,2,9,5,1,8,4
// Input: 3x2x2xi32=-2,7,1,10,4,-2,7,1,10,4,-2,7
// Expect: 5x2x2xi32=-1,6,2,9,5,1,8,4,-2,7,1,10,4,-2,7,1,10,4,-2,7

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

// What: A layout passes an expansion, with its tile on the innermost new dimension.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 4x2x2xi32=-1,6,13,1,8,15,3,10,17,5,12,0,7,14,2,9
// Expect: 2x2x2x2xi32=-1,6,13,1,8,15,3,10,17,5,12,0,7,14,2,9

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

// -----

// What: A transpose passes a collapse of dimensions that it keeps together.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x3x2xi32=-1,6,13,5,12,4,11,3,10,2,9,1
// Expect: 6x2xi32=-1,6,13,5,12,4,11,3,10,2,9,1

func.func @entry(%arg0: tensor<2x3x2xi32>) -> tensor<6x2xi32> {
  %0 = tensor.empty() : tensor<2x2x3xi32>
  %1 = linalg.transpose ins(%arg0 : tensor<2x3x2xi32>) outs(%0 : tensor<2x2x3xi32>) permutation = [2, 0, 1]
  %2 = tensor.collapse_shape %1 [[0], [1, 2]] : tensor<2x2x3xi32> into tensor<2x6xi32>
  %3 = tensor.empty() : tensor<6x2xi32>
  %4 = linalg.transpose ins(%2 : tensor<2x6xi32>) outs(%3 : tensor<6x2xi32>) permutation = [1, 0]
  return %4 : tensor<6x2xi32>
}

// -----

// What: A transpose stops at a collapse of dimensions that it separates.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x3x2xi32=-1,6,13,5,12,4,11,3,10,2,9,1
// Expect: 4x3xi32=-1,13,12,6,5,4,11,10,9,3,2,1

func.func @entry(%arg0: tensor<2x3x2xi32>) -> tensor<4x3xi32> {
  %0 = tensor.empty() : tensor<3x2x2xi32>
  %1 = linalg.transpose ins(%arg0 : tensor<2x3x2xi32>) outs(%0 : tensor<3x2x2xi32>) permutation = [1, 0, 2]
  %2 = tensor.collapse_shape %1 [[0], [1, 2]] : tensor<3x2x2xi32> into tensor<3x4xi32>
  %3 = tensor.empty() : tensor<4x3xi32>
  %4 = linalg.transpose ins(%2 : tensor<3x4xi32>) outs(%3 : tensor<4x3xi32>) permutation = [1, 0]
  return %4 : tensor<4x3xi32>
}
