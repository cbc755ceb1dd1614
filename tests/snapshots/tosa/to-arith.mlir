// Passes: --pass-pipeline=tosa-to-arith{include-apply-rescale}

// scalar scaling around a shift of 32
func.func @main(%x: i32, %m: i32) -> (i32, i32, i32, i32, i32) {
  %s20 = arith.constant 20 : i8
  %0 = tosa.apply_scale %x, %m, %s20 {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  %s31 = arith.constant 31 : i8
  %1 = tosa.apply_scale %x, %m, %s31 {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  %s32 = arith.constant 32 : i8
  %2 = tosa.apply_scale %x, %m, %s32 {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  %s33 = arith.constant 33 : i8
  %3 = tosa.apply_scale %x, %m, %s33 {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  %s50 = arith.constant 50 : i8
  %4 = tosa.apply_scale %x, %m, %s50 {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// -----

// upstream's passes compose in any order
func.func @main(%x: tensor<1x2xui8>) -> tensor<1x2xui8> {
  %k = "tosa.const"() <{values = dense<[[251], [1]]> : tensor<2x1xui8>}> : () -> tensor<2x1xui8>
  %to = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %column = tosa.reshape %x, %to : (tensor<1x2xui8>, !tosa.shape<2>) -> tensor<2x1xui8>
  %top = tosa.maximum %column, %k : (tensor<2x1xui8>, tensor<2x1xui8>) -> tensor<2x1xui8>
  %0 = tosa.transpose %top {perms = array<i32: 1, 0>} : (tensor<2x1xui8>) -> tensor<1x2xui8>
  return %0 : tensor<1x2xui8>
}
