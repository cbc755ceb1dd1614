// Passes: --convert-elementwise-to-linalg --fuse

func.func @weights() -> (tensor<2x2x2xi32>) {
  %w = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %t_empty = tensor.empty() : tensor<3x2xi32>
  %t = linalg.transpose ins(%w : tensor<2x3xi32>) outs(%t_empty : tensor<3x2xi32>) permutation = [1, 0]
  %pad = arith.constant 9 : i32
  %e = tensor.empty() : tensor<2x2x2xi32>
  %p = linalg.pack %t padding_value(%pad : i32) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<3x2xi32> -> tensor<2x2x2xi32>
  return %p : tensor<2x2x2xi32>
}

func.func @batch_norm(%x: tensor<8x2xf32>) -> (tensor<8x2xf32>) {
  %variance = arith.constant dense<[2.0, 7.0]> : tensor<2xf32>
  %e = tensor.empty() : tensor<8x2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %variance : tensor<8x2xf32>, tensor<2xf32>) outs(%e : tensor<8x2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %out0: f32):
    %root = math.sqrt %in1 : f32
    %s = arith.divf %in0, %root : f32
    linalg.yield %s : f32
  } -> tensor<8x2xf32>
  return %b : tensor<8x2xf32>
}

func.func @poison(%x: tensor<2xi32>, %take: tensor<2xi1>) -> (tensor<2xi32>) {
  %value = arith.constant dense<[1, 2]> : tensor<2xi32>
  %amount = arith.constant dense<[40, 3]> : tensor<2xi32>
  %shifted = arith.shli %value, %amount : tensor<2xi32>
  %s = arith.select %take, %shifted, %x : tensor<2xi1>, tensor<2xi32>
  return %s : tensor<2xi32>
}
