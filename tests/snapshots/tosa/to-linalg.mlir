// Passes: --lower-tosa

// per-channel double rounding that affects every channel
func.func @main(%x: tensor<3x2xi32>) -> tensor<3x2xi8> {
  %m = "tosa.const"() <{values = dense<[1073741824, 1073741824]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<[32, 33]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %zi = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zo = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %zi, %zo {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<3x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<3x2xi8>
  return %0 : tensor<3x2xi8>
}

// -----

// splat operands, alone or with others
func.func @main(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %a = "tosa.const"() <{values = dense<5> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<-3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.sub %a, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.maximum %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %0, %1 : tensor<2xi32>, tensor<2xi32>
}

// -----

// the older clamp saturates its bounds to the element type
func.func @main(%x: tensor<3xui8>, %y: tensor<2xi8>, %z: tensor<2xf16>) -> (tensor<3xui8>, tensor<2xi8>, tensor<2xf16>) {
  %0 = tosa.clamp %x {min_int = -9 : i64, max_int = 999 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<3xui8>) -> tensor<3xui8>
  %1 = tosa.clamp %y {min_int = 200 : i64, max_int = 300 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<2xi8>) -> tensor<2xi8>
  %2 = tosa.clamp %z {min_int = 0 : i64, max_int = 0 : i64, min_fp = -1.0 : f32, max_fp = 3.0e38 : f32} : (tensor<2xf16>) -> tensor<2xf16>
  return %0, %1, %2 : tensor<3xui8>, tensor<2xi8>, tensor<2xf16>
}

// -----

// a dynamic broadcast that stretches the first operand
func.func @main(%x: tensor<?x2xi32>, %y: tensor<?x?xi32>) -> tensor<?x2xi32> {
  %0 = tosa.add %x, %y : (tensor<?x2xi32>, tensor<?x?xi32>) -> tensor<?x2xi32>
  return %0 : tensor<?x2xi32>
}

// -----

// shapes flow through unranked results
func.func @main(%x: tensor<2x2xf32>) -> tensor<*xf32> {
  %top = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<*xf32>
  %gap = tosa.sub %x, %top : (tensor<2x2xf32>, tensor<*xf32>) -> tensor<*xf32>
  %0 = tosa.transpose %gap {perms = array<i32: 1, 0>} : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// a bf16 sum accumulates in f32
func.func @main(%x: tensor<3xbf16>) -> tensor<1xbf16> {
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<3xbf16>) -> tensor<1xbf16>
  return %0 : tensor<1xbf16>
}
