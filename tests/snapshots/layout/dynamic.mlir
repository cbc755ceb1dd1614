// Passes: --propagate-layouts

// A dynamic, perhaps padded extent keeps its size when the unpack moves.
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

// Dynamic tiles pass a kernel that reads linalg.index.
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

// A pack without a padding value shows that a dynamic unpack in front of it dropped nothing.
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
