// Passes: --convert-elementwise-to-linalg --fuse

func.func @several_results(%x: tensor<2x3xi32>, %y: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %a = arith.muli %x, %y : tensor<2x3xi32>
  %b = arith.addi %a, %x : tensor<2x3xi32>
  return %a, %b : tensor<2x3xi32>, tensor<2x3xi32>
}

func.func @split_loops(%x: tensor<2x6xi32>) -> (tensor<3x2x2xi32>) {
  %e = tensor.empty() : tensor<2x6xi32>
  %a = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x6xi32>) outs(%e : tensor<2x6xi32>) {
  ^bb0(%in0: i32, %out0: i32):
    %i = linalg.index 1 : index
    %j = arith.index_cast %i : index to i32
    %s = arith.muli %in0, %j : i32
    linalg.yield %s : i32
  } -> tensor<2x6xi32>
  %r = tensor.expand_shape %a [[0], [1, 2]] output_shape [2, 2, 3] : tensor<2x6xi32> into tensor<2x2x3xi32>
  %t_empty = tensor.empty() : tensor<3x2x2xi32>
  %t = linalg.transpose ins(%r : tensor<2x2x3xi32>) outs(%t_empty : tensor<3x2x2xi32>) permutation = [2, 0, 1]
  %b = arith.addi %t, %t : tensor<3x2x2xi32>
  return %b : tensor<3x2x2xi32>
}

func.func @dynamic_batch(%x: tensor<?x3xi32>) -> (tensor<?xi32>) {
  %a = arith.muli %x, %x : tensor<?x3xi32>
  %f = tensor.collapse_shape %a [[0, 1]] : tensor<?x3xi32> into tensor<?xi32>
  %b = arith.addi %f, %f : tensor<?xi32>
  return %b : tensor<?xi32>
}

func.func @reduction(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %a = arith.divf %x, %y : tensor<2x3xf32>
  %zero_value = arith.constant 0.0 : f32
  %zero_empty = tensor.empty() : tensor<2xf32>
  %zero = linalg.fill ins(%zero_value : f32) outs(%zero_empty : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.reduce ins(%a : tensor<2x3xf32>) outs(%zero : tensor<2xf32>) dimensions = [1]
    (%in: f32, %acc: f32) {
      %next = arith.addf %acc, %in : f32
      linalg.yield %next : f32
    }
  %w_empty = tensor.empty() : tensor<2x3xf32>
  %w = linalg.broadcast ins(%s : tensor<2xf32>) outs(%w_empty : tensor<2x3xf32>) dimensions = [1]
  %b = arith.subf %a, %w : tensor<2x3xf32>
  return %b : tensor<2x3xf32>
}

func.func @hoist(%x: tensor<8x3xf32>, %v: tensor<3xf32>) -> (tensor<8x3xf32>) {
  %w_empty = tensor.empty() : tensor<8x3xf32>
  %w = linalg.broadcast ins(%v : tensor<3xf32>) outs(%w_empty : tensor<8x3xf32>) dimensions = [0]
  %r = math.sqrt %w : tensor<8x3xf32>
  %b = arith.divf %x, %r : tensor<8x3xf32>
  return %b : tensor<8x3xf32>
}

func.func @between(%x: tensor<2x2xi32>) -> (tensor<2x2xi32>) {
  %a = arith.muli %x, %x : tensor<2x2xi32>
  %zero_value = arith.constant 0 : i32
  %zero_empty = tensor.empty() : tensor<2x2xi32>
  %zero = linalg.fill ins(%zero_value : i32) outs(%zero_empty : tensor<2x2xi32>) -> tensor<2x2xi32>
  %m = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%zero : tensor<2x2xi32>) -> tensor<2x2xi32>
  %b = arith.addi %m, %a : tensor<2x2xi32>
  %c = arith.subi %b, %x : tensor<2x2xi32>
  return %c : tensor<2x2xi32>
}

func.func @tiles(%x: tensor<4x4xi32>) -> (tensor<2x2x2x2xi32>, tensor<1x2x4x2xi32>) {
  %a = arith.muli %x, %x : tensor<4x4xi32>
  %e = tensor.empty() : tensor<2x2x2x2xi32>
  %p = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %e : tensor<4x4xi32> -> tensor<2x2x2x2xi32>
  %f = tensor.empty() : tensor<1x2x4x2xi32>
  %q = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %f : tensor<4x4xi32> -> tensor<1x2x4x2xi32>
  return %p, %q : tensor<2x2x2x2xi32>, tensor<1x2x4x2xi32>
}
