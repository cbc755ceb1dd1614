// What: Two unpacked inputs, a broadcast and a named op all run in the packed layout.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2x2xi32=-1,6,13,1,8,15,3,10,17,5,12,0,7,14,2,9
// Input: 2x2x2x2xi32=-2,7,16,6,15,5,14,4,13,3,12,2,11,1,10,0
// Input: 4xi32=-3,1,-2,2
// Expect: 2x2x2x2xi32=-3,-1,9,-5,14,20,22,12,-12,2,0,-2,8,26,16,18

func.func @entry(%arg0: tensor<2x2x2x2xi32>, %arg1: tensor<2x2x2x2xi32>, %arg2: tensor<4xi32>) -> tensor<2x2x2x2xi32> {
  %0 = tensor.empty() : tensor<4x4xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %0
      : tensor<2x2x2x2xi32> -> tensor<4x4xi32>
  %2 = tensor.empty() : tensor<4x4xi32>
  %3 = linalg.unpack %arg1 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %2
      : tensor<2x2x2x2xi32> -> tensor<4x4xi32>
  %4 = tensor.empty() : tensor<4x4xi32>
  %5 = linalg.sub ins(%1, %3 : tensor<4x4xi32>, tensor<4x4xi32>) outs(%4 : tensor<4x4xi32>) -> tensor<4x4xi32>
  %6 = tensor.empty() : tensor<4x4xi32>
  %7 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%5, %arg2 : tensor<4x4xi32>, tensor<4xi32>) outs(%6 : tensor<4x4xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %r = arith.muli %a, %b : i32
    linalg.yield %r : i32
  } -> tensor<4x4xi32>
  %8 = tensor.empty() : tensor<2x2x2x2xi32>
  %9 = linalg.pack %7 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %8
      : tensor<4x4xi32> -> tensor<2x2x2x2xi32>
  return %9 : tensor<2x2x2x2xi32>
}

// -----

// What: A value with several users is needed both plain and in two layouts.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2x2xi32=-1,6,13,1,8,15,3,10,17,5,12,0,7,14,2,9
// Expect: 4x4xi32=2,37,65,226,170,2,10,101,290,26,50,197,145,1,5,82
// Expect: 2x2x2x2xi32=2,37,170,2,65,226,10,101,290,26,145,1,50,197,5,82
// Expect: 2x4x2xi32=2,37,170,2,290,26,145,1,65,226,10,101,50,197,5,82

func.func @entry(%arg0: tensor<2x2x2x2xi32>) -> (tensor<4x4xi32>, tensor<2x2x2x2xi32>, tensor<2x4x2xi32>) {
  %0 = tensor.empty() : tensor<4x4xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %0
      : tensor<2x2x2x2xi32> -> tensor<4x4xi32>
  %2 = tensor.empty() : tensor<4x4xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<4x4xi32>) outs(%2 : tensor<4x4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %t = arith.muli %a, %a : i32
    %one = arith.constant 1 : i32
    %r = arith.addi %t, %one : i32
    linalg.yield %r : i32
  } -> tensor<4x4xi32>
  %4 = tensor.empty() : tensor<2x2x2x2xi32>
  %5 = linalg.pack %3 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %4
      : tensor<4x4xi32> -> tensor<2x2x2x2xi32>
  %6 = tensor.empty() : tensor<2x4x2xi32>
  %7 = linalg.pack %3 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %6
      : tensor<4x4xi32> -> tensor<2x4x2xi32>
  return %3, %5, %7 : tensor<4x4xi32>, tensor<2x2x2x2xi32>, tensor<2x4x2xi32>
}

// -----

// What: Tiles follow their loops through an operand that is read transposed.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x1x2x3xi32=-1,6,13,5,12,4,11,3,10,2,9,1
// Expect: 2x1x2x3xi32=1,36,169,25,144,16,121,9,100,4,81,1

func.func @entry(%arg0: tensor<2x1x2x3xi32>) -> tensor<2x1x2x3xi32> {
  %0 = tensor.empty() : tensor<4x3xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %0
      : tensor<2x1x2x3xi32> -> tensor<4x3xi32>
  %2 = tensor.empty() : tensor<3x4xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<4x3xi32>) outs(%2 : tensor<3x4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %r = arith.muli %a, %a : i32
    linalg.yield %r : i32
  } -> tensor<3x4xi32>
  %4 = tensor.empty() : tensor<2x1x2x3xi32>
  %5 = linalg.pack %3 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 3] into %4
      : tensor<3x4xi32> -> tensor<2x1x2x3xi32>
  return %5 : tensor<2x1x2x3xi32>
}

// -----

// What: A float sum over two tiled and reordered loops adds in its old order.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2x2xf32=100000000.0,3.0,1.0,100000000.0,1.0,-100000000.0,5.0,100000000.0,-100000000.0,1.0,1.0,-100000000.0,100000000.0,7.0,-100000000.0,1.0
// Expect: f32=16.0

func.func @entry(%arg0: tensor<2x2x2x2xf32>) -> tensor<f32> {
  %0 = tensor.empty() : tensor<4x4xf32>
  %1 = linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %0
      : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  %2 = arith.constant 0.0 : f32
  %3 = tensor.empty() : tensor<f32>
  %4 = linalg.fill ins(%2 : f32) outs(%3 : tensor<f32>) -> tensor<f32>
  %5 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%1 : tensor<4x4xf32>) outs(%4 : tensor<f32>) {
  ^bb0(%a: f32, %o: f32):
    %r = arith.addf %a, %o : f32
    linalg.yield %r : f32
  } -> tensor<f32>
  return %5 : tensor<f32>
}

// -----

// What: A reduction runs in a layout whose parallel loop is padded.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2x2xi32=-1,6,13,1,8,15,3,10,17,5,12,0,7,14,2,9
// Expect: 3xi32=33,32,48

func.func @entry(%arg0: tensor<2x2x2x2xi32>) -> tensor<3xi32> {
  %0 = tensor.empty() : tensor<3x4xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %0
      : tensor<2x2x2x2xi32> -> tensor<3x4xi32>
  %2 = arith.constant 5 : i32
  %3 = tensor.empty() : tensor<3xi32>
  %4 = linalg.fill ins(%2 : i32) outs(%3 : tensor<3xi32>) -> tensor<3xi32>
  %5 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%1 : tensor<3x4xi32>) outs(%4 : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %r = arith.addi %a, %o : i32
    linalg.yield %r : i32
  } -> tensor<3xi32>
  return %5 : tensor<3xi32>
}

// -----

// What: linalg.index is rebuilt from the split and reordered loops.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2x3xi32=-1,6,13,20,0,7,14,21,1,8,15,22,2,9,16,23,3,10,17,24,4,11,18,25
// Expect: 2x2x2x3xi32=-1,6,13,21,2,11,16,25,9,11,21,34,2,9,16,31,19,42,33,56,68,35,66,121

func.func @entry(%arg0: tensor<2x2x2x3xi32>) -> tensor<2x2x2x3xi32> {
  %0 = tensor.empty() : tensor<4x6xi32>
  %1 = linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %0
      : tensor<2x2x2x3xi32> -> tensor<4x6xi32>
  %2 = tensor.empty() : tensor<4x6xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<4x6xi32>) outs(%2 : tensor<4x6xi32>) {
  ^bb0(%a: i32, %o: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %s = arith.shli %i, %j : index
    %n = arith.index_cast %s : index to i32
    %r = arith.addi %a, %n : i32
    linalg.yield %r : i32
  } -> tensor<4x6xi32>
  %4 = tensor.empty() : tensor<2x2x2x3xi32>
  %5 = linalg.pack %3 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %4
      : tensor<4x6xi32> -> tensor<2x2x2x3xi32>
  return %5 : tensor<2x2x2x3xi32>
}

// -----

// What: Discardable attributes stay on a kernel that changes its layout.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2xi32=-1,6,2,9,5,1,8,4
// Expect: 2x2x2xi32=2,37,5,82,26,2,65,17

func.func @entry(%arg0: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %0 = tensor.empty() : tensor<4x2xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %0
      : tensor<2x2x2xi32> -> tensor<4x2xi32>
  %2 = tensor.empty() : tensor<4x2xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<4x2xi32>) outs(%2 : tensor<4x2xi32>) attrs = {user.tag = 7} {
  ^bb0(%a: i32, %o: i32):
    %t = arith.muli %a, %a : i32
    %one = arith.constant 1 : i32
    %r = arith.addi %t, %one : i32
    linalg.yield %r : i32
  } -> tensor<4x2xi32>
  %4 = tensor.empty() : tensor<2x2x2xi32>
  %5 = linalg.pack %3 inner_dims_pos = [0] inner_tiles = [2] into %4
      : tensor<4x2xi32> -> tensor<2x2x2xi32>
  return %5 : tensor<2x2x2xi32>
}

// -----

// What: A transpose vanishes into the maps of a kernel with a plain operand.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x3xi32=-1,6,4,2,0,7
// Input: 3x2xi32=-2,-2,-2,-2,-2,-2
// Expect: 3x2xi32=1,4,8,2,6,9

func.func @entry(%arg0: tensor<2x3xi32>, %arg1: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %0 = tensor.empty() : tensor<3x2xi32>
  %1 = linalg.transpose ins(%arg0 : tensor<2x3xi32>) outs(%0 : tensor<3x2xi32>) permutation = [1, 0]
  %2 = tensor.empty() : tensor<3x2xi32>
  %3 = linalg.sub ins(%1, %arg1 : tensor<3x2xi32>, tensor<3x2xi32>) outs(%2 : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %3 : tensor<3x2xi32>
}

// -----

// What: Transposes cancel around a kernel with a broadcast of unit dimensions.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x3x2xi32=-1,6,13,5,12,4,11,3,10,2,9,1
// Input: 2x1x1xi32=-2,2
// Expect: 2x3x2xi32=1,4,15,3,14,2,13,1,12,0,11,-1

func.func @entry(%arg0: tensor<2x3x2xi32>, %arg1: tensor<2x1x1xi32>) -> tensor<2x3x2xi32> {
  %0 = tensor.empty() : tensor<2x2x3xi32>
  %1 = linalg.transpose ins(%arg0 : tensor<2x3x2xi32>) outs(%0 : tensor<2x2x3xi32>) permutation = [2, 0, 1]
  %2 = tensor.empty() : tensor<2x2x3xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, 0, 0)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%1, %arg1 : tensor<2x2x3xi32>, tensor<2x1x1xi32>) outs(%2 : tensor<2x2x3xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %r = arith.subi %a, %b : i32
    linalg.yield %r : i32
  } -> tensor<2x2x3xi32>
  %4 = tensor.empty() : tensor<2x3x2xi32>
  %5 = linalg.transpose ins(%3 : tensor<2x2x3xi32>) outs(%4 : tensor<2x3x2xi32>) permutation = [1, 2, 0]
  return %5 : tensor<2x3x2xi32>
}

// -----

// What: Unpadded packs with different tiles vanish into the kernel between them.
// Passes: --optimize
// Entry: @entry
// Input: 1x2x4x2xi32=-1,6,13,1,8,15,3,10,17,5,12,0,7,14,2,9
// Expect: 2x2x2x2xi32=2,37,170,2,290,26,145,1,65,226,10,101,50,197,5,82

func.func @entry(%arg0: tensor<1x2x4x2xi32>) -> tensor<2x2x2x2xi32> {
  %0 = tensor.empty() : tensor<4x4xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %0
      : tensor<1x2x4x2xi32> -> tensor<4x4xi32>
  %2 = tensor.empty() : tensor<4x4xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<4x4xi32>) outs(%2 : tensor<4x4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %t = arith.muli %a, %a : i32
    %one = arith.constant 1 : i32
    %r = arith.addi %t, %one : i32
    linalg.yield %r : i32
  } -> tensor<4x4xi32>
  %4 = tensor.empty() : tensor<2x2x2x2xi32>
  %5 = linalg.pack %3 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %4
      : tensor<4x4xi32> -> tensor<2x2x2x2xi32>
  return %5 : tensor<2x2x2x2xi32>
}
