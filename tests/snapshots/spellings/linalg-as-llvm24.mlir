// Passes: --syntax=llvm24

func.func @llvm22(%a: tensor<4xf32>, %s: f32) -> tensor<4xf32> {
  %0 = linalg.max ins(%a, %s : tensor<4xf32>, f32) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%0 : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %2 = iree_linalg_ext.sort dimension(0) outs(%1 : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %ordered = arith.cmpf ole, %x, %y : f32
    iree_linalg_ext.yield %ordered : i1
  } -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

func.func @llvm24(%c: tensor<4xi1>, %a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.elementwise <sin> ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.elementwise <select> ins(%c, %0, %a : tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %2 = iree_linalg_ext.sort dimension(0) ins(%1 : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %ordered = arith.cmpf ole, %x, %y : f32
    iree_linalg_ext.yield %ordered : i1
  } -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

!buffer = !flow.dispatch.tensor<readonly:tensor<2x2xf32>>
func.func @older(%dest: tensor<4xf32>) -> tensor<4xf32> {
  %offset = hal.interface.constant.load[1] : index
  %0 = hal.interface.binding.subspan set(0) binding(0) type(storage_buffer) offset(%offset) : !buffer
  %1 = flow.dispatch.tensor.load %0, offsets = [0, 0], sizes = [2, 2], strides = [1, 1] : !buffer -> tensor<2x2xf32>
  %2 = tensor.unpack %1 inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<2x2xf32> -> tensor<4xf32>
  return %2 : tensor<4xf32>
}
