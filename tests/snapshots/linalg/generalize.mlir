// Passes: --linalg-generalize-named-ops

func.func @select(%c: memref<4xi1>, %a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.select {tag} ins(%c, %a, %b : memref<4xi1>, memref<4xf32>, memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @strided(%x: tensor<1x9x2xi8>, %k: tensor<3x2x4xi8>, %o: tensor<1x3x4xi32>) -> tensor<1x3x4xi32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
    ins(%x, %k : tensor<1x9x2xi8>, tensor<3x2x4xi8>) outs(%o : tensor<1x3x4xi32>) -> tensor<1x3x4xi32>
  return %r : tensor<1x3x4xi32>
}

// -----

func.func @constants_move_out(%x: tensor<4xf16>) -> tensor<4xf16> {
  %r = linalg.reciprocal ins(%x : tensor<4xf16>) outs(%x : tensor<4xf16>) -> tensor<4xf16>
  return %r : tensor<4xf16>
}
