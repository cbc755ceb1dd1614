// Passes: --legalize-types
// The form that each kind of op takes, and the types that stay.

func.func @product(%x: tensor<2x2xi64>, %y: tensor<2x2xi64>) -> tensor<2x2xi64> {
  %zero = arith.constant 0 : i48
  %a = arith.trunci %x : tensor<2x2xi64> to tensor<2x2xi48>
  %b = arith.trunci %y : tensor<2x2xi64> to tensor<2x2xi48>
  %out = tensor.empty() : tensor<2x2xi48>
  %zeros = linalg.fill ins(%zero : i48) outs(%out : tensor<2x2xi48>) -> tensor<2x2xi48>
  %c = linalg.matmul ins(%a, %b : tensor<2x2xi48>, tensor<2x2xi48>) outs(%zeros : tensor<2x2xi48>) -> tensor<2x2xi48>
  %wide = arith.extui %c : tensor<2x2xi48> to tensor<2x2xi64>
  return %wide : tensor<2x2xi64>
}

func.func @signature(%mask: tensor<?xi1>, %edge: i1) -> (tensor<?xi1>, index) {
  %c0 = arith.constant 0 : index
  %extent = tensor.dim %mask, %c0 : tensor<?xi1>
  %padded = tensor.pad %mask low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %edge : i1
  } : tensor<?xi1> to tensor<?xi1>
  return %padded, %extent : tensor<?xi1>, index
}

func.func @packed(%x: tensor<8xi4>, %y: tensor<8xi1, #iree_encoding.packed_storage>)
    -> (tensor<8xi4>, tensor<8xi1, #iree_encoding.packed_storage>) {
  %0 = arith.addi %x, %x : tensor<8xi4>
  %1 = arith.xori %y, %y : tensor<8xi1, #iree_encoding.packed_storage>
  return %0, %1 : tensor<8xi4>, tensor<8xi1, #iree_encoding.packed_storage>
}
