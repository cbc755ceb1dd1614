// What: A dynamic, perhaps padded extent keeps its size when the unpack moves.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2x2xi32=-1,6,13,1,8,15,3,10,17,5,12,0,7,14,2,9
// Input: index=3
// Expect: 3x4xi8=-1,6,8,15,13,1,3,10,17,5,7,14

func.func @entry(%arg0: tensor<?x2x2x2xi32>, %arg1: index) -> tensor<?x4xi8> {
  %0 = tensor.empty(%arg1) : tensor<?x4xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %0
      : tensor<?x2x2x2xi32> -> tensor<?x4xi32>
  %2 = arith.constant 0 : index
  %3 = tensor.dim %1, %2 : tensor<?x4xi32>
  %4 = tensor.empty(%3) : tensor<?x4xi8>
  %5 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<?x4xi32>) outs(%4 : tensor<?x4xi8>) {
  ^bb0(%a: i32, %o: i8):
    %r = arith.trunci %a : i32 to i8
    linalg.yield %r : i8
  } -> tensor<?x4xi8>
  return %5 : tensor<?x4xi8>
}

// -----

// What: Dynamic tiles pass a kernel that reads linalg.index.
// Passes: --propagate-layouts --decompose
// Entry: @entry
// Input: 2x4x3xi32=-1,6,13,20,0,7,14,21,1,8,15,22,2,9,16,23,3,10,17,24,4,11,18,25
// Input: index=3
// Input: index=6
// Expect: 2x4x3xi32=-1,6,13,21,2,11,16,25,9,11,21,34,2,9,16,31,19,42,33,56,68,35,66,121

func.func @entry(%arg0: tensor<?x4x?xi32>, %arg1: index, %arg2: index) -> tensor<?x4x?xi32> {
  %0 = tensor.empty(%arg2) : tensor<4x?xi32>
  %1 = linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%arg1] into %0
      : tensor<?x4x?xi32> -> tensor<4x?xi32>
  %2 = tensor.empty(%arg2) : tensor<4x?xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<4x?xi32>) outs(%2 : tensor<4x?xi32>) {
  ^bb0(%a: i32, %o: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %s = arith.shli %i, %j : index
    %n = arith.index_cast %s : index to i32
    %r = arith.addi %a, %n : i32
    linalg.yield %r : i32
  } -> tensor<4x?xi32>
  %4 = arith.constant 0 : index
  %5 = tensor.dim %arg0, %4 : tensor<?x4x?xi32>
  %6 = tensor.empty(%5, %arg1) : tensor<?x4x?xi32>
  %7 = linalg.pack %3 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%arg1] into %6
      : tensor<4x?xi32> -> tensor<?x4x?xi32>
  return %7 : tensor<?x4x?xi32>
}

// -----

// What: A pack without a padding value shows that a dynamic unpack in front of it dropped nothing.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x2x2xi32=-1,6,13,1,8,15,3,10,17,5,12,0,7,14,2,9
// Input: index=4
// Expect: 2x2x2x2xi32=2,37,170,2,65,226,10,101,290,26,145,1,50,197,5,82

func.func @entry(%arg0: tensor<?x2x2x2xi32>, %arg1: index) -> tensor<?x2x2x2xi32> {
  %0 = tensor.empty(%arg1) : tensor<?x4xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %0
      : tensor<?x2x2x2xi32> -> tensor<?x4xi32>
  %2 = tensor.empty(%arg1) : tensor<?x4xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<?x4xi32>) outs(%2 : tensor<?x4xi32>) {
  ^bb0(%a: i32, %o: i32):
    %t = arith.muli %a, %a : i32
    %one = arith.constant 1 : i32
    %r = arith.addi %t, %one : i32
    linalg.yield %r : i32
  } -> tensor<?x4xi32>
  %4 = arith.constant 0 : index
  %5 = tensor.dim %arg0, %4 : tensor<?x2x2x2xi32>
  %6 = tensor.empty(%5) : tensor<?x2x2x2xi32>
  %7 = linalg.pack %3 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %6
      : tensor<?x4xi32> -> tensor<?x2x2x2xi32>
  return %7 : tensor<?x2x2x2xi32>
}

// -----

// What: A pack passes a collapse of a dynamic dimension.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2x3xi32=-1,6,13,5,12,4,11,3,10,2,9,1
// Expect: 2x3x2xi32=2,26,37,145,170,17,122,5,10,82,101,2

func.func @entry(%arg0: tensor<?x2x3xi32>) -> tensor<?x3x2xi32> {
  %0 = arith.constant 0 : index
  %1 = tensor.dim %arg0, %0 : tensor<?x2x3xi32>
  %2 = tensor.empty(%1) : tensor<?x2x3xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%arg0 : tensor<?x2x3xi32>) outs(%2 : tensor<?x2x3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %t = arith.muli %a, %a : i32
    %one = arith.constant 1 : i32
    %r = arith.addi %t, %one : i32
    linalg.yield %r : i32
  } -> tensor<?x2x3xi32>
  %4 = tensor.collapse_shape %3 [[0, 1], [2]] : tensor<?x2x3xi32> into tensor<?x3xi32>
  %5 = arith.constant 0 : index
  %6 = tensor.dim %arg0, %5 : tensor<?x2x3xi32>
  %7 = tensor.empty(%6) : tensor<?x3x2xi32>
  %8 = linalg.pack %4 inner_dims_pos = [0] inner_tiles = [2] into %7
      : tensor<?x3xi32> -> tensor<?x3x2xi32>
  return %8 : tensor<?x3x2xi32>
}
