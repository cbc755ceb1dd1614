// Passes: --propagate-layouts

// Two unpacked inputs, a broadcast and a named op all run in the packed layout.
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

// A reduction runs in a layout whose parallel loop is padded.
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

// linalg.index is rebuilt from the split and reordered loops.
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

// Discardable attributes stay on a kernel that changes its layout.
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

// A transpose vanishes into the maps of a kernel with a plain operand.
func.func @entry(%arg0: tensor<2x3xi32>, %arg1: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %0 = tensor.empty() : tensor<3x2xi32>
  %1 = linalg.transpose ins(%arg0 : tensor<2x3xi32>) outs(%0 : tensor<3x2xi32>) permutation = [1, 0]
  %2 = tensor.empty() : tensor<3x2xi32>
  %3 = linalg.sub ins(%1, %arg1 : tensor<3x2xi32>, tensor<3x2xi32>) outs(%2 : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %3 : tensor<3x2xi32>
}
