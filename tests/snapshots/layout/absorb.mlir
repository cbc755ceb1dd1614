// Passes: --optimize

// Unpadded packs with different tiles vanish into the kernel between them.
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
