// Passes: --legalize-types
// Cost decides where a mask goes, and whether there is one.

func.func @mask_after_slicing(%x: tensor<64xi8>) -> tensor<2xi8> {
  %bits = arith.trunci %x : tensor<64xi8> to tensor<64xi1>
  %few = tensor.extract_slice %bits[0] [2] [1] : tensor<64xi1> to tensor<2xi1>
  %bytes = arith.extui %few : tensor<2xi1> to tensor<2xi8>
  return %bytes : tensor<2xi8>
}

func.func @mask_before_broadcasting(%x: tensor<2xi8>) -> tensor<2x64xi8> {
  %bits = arith.trunci %x : tensor<2xi8> to tensor<2xi1>
  %out = tensor.empty() : tensor<2x64xi1>
  %many = linalg.broadcast ins(%bits : tensor<2xi1>) outs(%out : tensor<2x64xi1>) dimensions = [1]
  %bytes = arith.extui %many : tensor<2x64xi1> to tensor<2x64xi8>
  return %bytes : tensor<2x64xi8>
}

func.func @mask_inside_a_bitwise_op(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi8> {
  %p = arith.trunci %x : tensor<?xi8> to tensor<?xi1>
  %q = arith.trunci %y : tensor<?xi8> to tensor<?xi1>
  %either = arith.ori %p, %q : tensor<?xi1>
  %bytes = arith.extui %either : tensor<?xi1> to tensor<?xi8>
  return %bytes : tensor<?xi8>
}

func.func @no_mask_on_zeros_and_ones(%x: tensor<4xi8>) -> tensor<4xi8> {
  %seven = arith.constant dense<7> : tensor<4xi8>
  %signs = arith.shrui %x, %seven : tensor<4xi8>
  %bits = arith.trunci %signs : tensor<4xi8> to tensor<4xi1>
  %pattern = arith.constant dense<[true, false, false, true]> : tensor<4xi1>
  %flipped = arith.xori %bits, %pattern : tensor<4xi1>
  %bytes = arith.extui %flipped : tensor<4xi1> to tensor<4xi8>
  return %bytes : tensor<4xi8>
}

func.func @one_mask_after_a_choice(%flag: i1, %x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %p = arith.trunci %x : tensor<4xi8> to tensor<4xi1>
  %q = arith.trunci %y : tensor<4xi8> to tensor<4xi1>
  %chosen = scf.if %flag -> tensor<4xi1> {
    scf.yield %p : tensor<4xi1>
  } else {
    scf.yield %q : tensor<4xi1>
  }
  %bytes = arith.extui %chosen : tensor<4xi1> to tensor<4xi8>
  return %bytes : tensor<4xi8>
}
