// What: Three transposes are one.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x3x4xi32=-1,6,13,20,0,7,14,21,1,8,15,22,2,9,16,23,3,10,17,24,4,11,18,25
// Expect: 4x3x2xi32=-1,2,0,3,1,4,6,9,7,10,8,11,13,16,14,17,15,18,20,23,21,24,22,25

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

// What: A pack of an unpack with the same tiles in another order is a transpose.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2x3xi32=-1,6,13,20,0,7,14,21,1,8,15,22,2,9,16,23,3,10,17,24,4,11,18,25
// Expect: 2x2x3x2xi32=-1,20,6,0,13,7,2,23,9,3,16,10,14,8,21,15,1,22,17,11,24,18,4,25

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

// What: An unpack of a padded pack is its source.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 3x3xi32=-1,6,1,8,3,10,5,0,7
// Expect: 3x3xi32=-1,6,1,8,3,10,5,0,7

func.func @entry(%arg0: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %0 = arith.constant 9 : i32
  %1 = tensor.empty() : tensor<2x2x2x2xi32>
  %2 = linalg.pack %arg0 padding_value(%0 : i32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %1
      : tensor<3x3xi32> -> tensor<2x2x2x2xi32>
  %3 = tensor.empty() : tensor<3x3xi32>
  %4 = linalg.unpack %2 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %3
      : tensor<2x2x2x2xi32> -> tensor<3x3xi32>
  return %4 : tensor<3x3xi32>
}

// -----

// What: An unpack of a pack to smaller extents is not its source.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 4x4xi32=-1,6,13,1,8,15,3,10,17,5,12,0,7,14,2,9
// Expect: 3x4xi32=-1,6,13,1,8,15,3,10,17,5,12,0

func.func @entry(%arg0: tensor<4x4xi32>) -> tensor<3x4xi32> {
  %0 = tensor.empty() : tensor<2x2x2x2xi32>
  %1 = linalg.pack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %0
      : tensor<4x4xi32> -> tensor<2x2x2x2xi32>
  %2 = tensor.empty() : tensor<3x4xi32>
  %3 = linalg.unpack %1 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %2
      : tensor<2x2x2x2xi32> -> tensor<3x4xi32>
  return %3 : tensor<3x4xi32>
}

// -----

// What: Transposes on both sides of a padded pack become part of it.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 5x4xi32=-1,6,13,20,4,11,18,2,9,16,0,7,14,21,5,12,19,3,10,17
// Expect: 2x2x3x2xi32=-1,6,4,11,9,16,13,20,18,2,0,7,14,21,19,3,9,9,5,12,10,17,9,9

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

// What: Transposes on both sides of a padded unpack become part of it.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x3x3x2xi32=-1,6,13,20,27,34,2,9,16,23,30,37,5,12,19,26,33,1,8,15,22,29,36,4,11,18,25,32,0,7,14,21,28,35,3,10
// Expect: 5x5xi32=-1,6,2,9,5,13,20,16,23,19,27,34,30,37,33,8,15,11,18,14,22,29,25,32,28

func.func @entry(%arg0: tensor<2x3x3x2xi32>) -> tensor<5x5xi32> {
  %0 = tensor.empty() : tensor<3x2x2x3xi32>
  %1 = linalg.transpose ins(%arg0 : tensor<2x3x3x2xi32>) outs(%0 : tensor<3x2x2x3xi32>) permutation = [1, 0, 3, 2]
  %2 = tensor.empty() : tensor<5x5xi32>
  %3 = linalg.unpack %1 inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %2
      : tensor<3x2x2x3xi32> -> tensor<5x5xi32>
  %4 = tensor.empty() : tensor<5x5xi32>
  %5 = linalg.transpose ins(%3 : tensor<5x5xi32>) outs(%4 : tensor<5x5xi32>) permutation = [1, 0]
  return %5 : tensor<5x5xi32>
}

// -----

// What: A transpose that mixes a tile with an outer dimension stays apart from the pack.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 4x3xi32=-1,6,13,5,12,4,11,3,10,2,9,1
// Expect: 2x3x2xi32=-1,11,6,3,13,10,5,2,12,9,4,1

func.func @entry(%arg0: tensor<4x3xi32>) -> tensor<2x3x2xi32> {
  %0 = tensor.empty() : tensor<2x3x2xi32>
  %1 = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %0
      : tensor<4x3xi32> -> tensor<2x3x2xi32>
  %2 = tensor.empty() : tensor<2x3x2xi32>
  %3 = linalg.transpose ins(%1 : tensor<2x3x2xi32>) outs(%2 : tensor<2x3x2xi32>) permutation = [2, 1, 0]
  return %3 : tensor<2x3x2xi32>
}

// -----

// What: A pack of a fill is a fill only if it pads with the same value.
// Passes: --propagate-layouts
// Entry: @entry
// Expect: 2x2x2x2xi32=4,4,4,4,4,4,4,4,4,4,4,4,4,4,4,4
// Expect: 2x2x2x2xi32=4,4,4,4,4,5,4,5,4,4,5,5,4,5,5,5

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

// What: A padded unpack that moves nothing is a slice.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x3xi32=-1,6,13,5,12,4,11,3,10,2,9,1
// Expect: 2x5xi32=-1,6,13,5,12,11,3,10,2,9

func.func @entry(%arg0: tensor<2x2x3xi32>) -> tensor<2x5xi32> {
  %0 = tensor.empty() : tensor<2x5xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [1] inner_tiles = [3] into %0
      : tensor<2x2x3xi32> -> tensor<2x5xi32>
  return %1 : tensor<2x5xi32>
}
