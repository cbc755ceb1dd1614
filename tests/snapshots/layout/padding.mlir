// Passes: --propagate-layouts

// A kernel between a padded unpack and pack runs packed, and the padding is reset.
func.func @entry(%arg0: tensor<8x2x2xi32>) -> tensor<8x2x2xi32> {
  %0 = tensor.empty() : tensor<15x2xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %0
      : tensor<8x2x2xi32> -> tensor<15x2xi32>
  %2 = tensor.empty() : tensor<15x2xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<15x2xi32>) outs(%2 : tensor<15x2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %t = arith.muli %a, %a : i32
    %one = arith.constant 1 : i32
    %r = arith.addi %t, %one : i32
    linalg.yield %r : i32
  } -> tensor<15x2xi32>
  %4 = arith.constant -7 : i32
  %5 = tensor.empty() : tensor<8x2x2xi32>
  %6 = linalg.pack %3 padding_value(%4 : i32) inner_dims_pos = [0] inner_tiles = [2] into %5
      : tensor<15x2xi32> -> tensor<8x2x2xi32>
  return %6 : tensor<8x2x2xi32>
}

// -----

// A division does not run on padding.
func.func @entry(%arg0: tensor<8x2x2xi32>) -> tensor<8x2x2xi32> {
  %0 = tensor.empty() : tensor<15x2xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %0
      : tensor<8x2x2xi32> -> tensor<15x2xi32>
  %2 = tensor.empty() : tensor<15x2xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<15x2xi32>) outs(%2 : tensor<15x2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %k = arith.constant 90 : i32
    %r = arith.divsi %k, %a : i32
    linalg.yield %r : i32
  } -> tensor<15x2xi32>
  %4 = arith.constant 0 : i32
  %5 = tensor.empty() : tensor<8x2x2xi32>
  %6 = linalg.pack %3 padding_value(%4 : i32) inner_dims_pos = [0] inner_tiles = [2] into %5
      : tensor<15x2xi32> -> tensor<8x2x2xi32>
  return %6 : tensor<8x2x2xi32>
}
