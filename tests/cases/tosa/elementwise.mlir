// What: the transcendental functions
// Input: 2xf32=0.25,2
// Expect: 2xf32=1.2840254,7.3890561
// Expect: 2xf32=-1.3862944,0.6931472
// Expect: 2xf32=0.247404,0.9092974
// Expect: 2xf32=0.9689124,-0.4161468
// Expect: 2xf32=0.2449187,0.9640276
// Expect: 2xf32=0.2763264,0.9953223
// Expect: 2xf32=2.0,0.7071068
// Expect: 2xf32=0.5621765,0.8807971
// Expect: 2xf32=0.7071068,4
// Tolerance: rel=1e-6 abs=1e-6
func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %0 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.log %x : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.sin %x : (tensor<2xf32>) -> tensor<2xf32>
  %3 = tosa.cos %x : (tensor<2xf32>) -> tensor<2xf32>
  %4 = tosa.tanh %x : (tensor<2xf32>) -> tensor<2xf32>
  %5 = tosa.erf %x : (tensor<2xf32>) -> tensor<2xf32>
  %6 = tosa.rsqrt %x : (tensor<2xf32>) -> tensor<2xf32>
  %7 = tosa.sigmoid %x : (tensor<2xf32>) -> tensor<2xf32>
  %8 = tosa.pow %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// -----

// What: exact float functions keep the sign of zero
// Input: 3xf32=-0.5,-0.0,4
// Expect: 3xf32=0.5,0,4
// Expect: 3xf32=-0.0,-0.0,4
// Expect: 3xf32=-1,-0.0,4
// Expect: 3xf32=-2,-inf,0.25
// Expect: 3xf32=0.5,0,-4
// Expect: 3xf32=-0.5,-0.0,4
func.func @main(%x: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.abs %x : (tensor<3xf32>) -> tensor<3xf32>
  %1 = tosa.ceil %x : (tensor<3xf32>) -> tensor<3xf32>
  %2 = tosa.floor %x : (tensor<3xf32>) -> tensor<3xf32>
  %3 = tosa.reciprocal %x : (tensor<3xf32>) -> tensor<3xf32>
  %4 = tosa.negate %x, %z, %z : (tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<3xf32>
  %5 = tosa.identity %x : (tensor<3xf32>) -> tensor<3xf32>
  return %0, %1, %2, %3, %4, %5 : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// -----

// What: a half-precision sigmoid does not overflow on the way
// Input: 2xf16=-12,0
// Expect: 2xf16=6.14e-6,0.5
// Tolerance: rel=1e-2 abs=0
func.func @main(%x: tensor<2xf16>) -> tensor<2xf16> {
  %0 = tosa.sigmoid %x : (tensor<2xf16>) -> tensor<2xf16>
  return %0 : tensor<2xf16>
}

// -----

// What: integer arithmetic, with both operands broadcast
// Input: 2x1xi32=-7,9
// Input: 1x2xi32=2,-4
// Expect: 2x2xi32=-5,-11,11,5
// Expect: 2x2xi32=-9,-3,7,13
// Expect: 2x2xi32=-14,28,18,-36
// Expect: 2x2xi32=-3,1,4,-2
// Expect: 2x1xi32=7,9
// Expect: 2x1xi32=0,28
func.func @main(%x: tensor<2x1xi32>, %y: tensor<1x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x1xi32>, tensor<2x1xi32>) {
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.add %x, %y : (tensor<2x1xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  %1 = tosa.sub %x, %y : (tensor<2x1xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  %2 = tosa.mul %x, %y, %s : (tensor<2x1xi32>, tensor<1x2xi32>, tensor<1xi8>) -> tensor<2x2xi32>
  %3 = tosa.intdiv %x, %y : (tensor<2x1xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  %4 = tosa.abs %x : (tensor<2x1xi32>) -> tensor<2x1xi32>
  %5 = tosa.clz %x : (tensor<2x1xi32>) -> tensor<2x1xi32>
  return %0, %1, %2, %3, %4, %5 : tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x1xi32>, tensor<2x1xi32>
}

// -----

// What: bitwise ops and shifts
// Input: 3xi8=-7,6,1
// Input: 3xi8=1,2,0
// Expect: 3xi8=1,2,0
// Expect: 3xi8=-7,6,1
// Expect: 3xi8=-8,4,1
// Expect: 3xi8=6,-7,-2
// Expect: 3xi8=-14,24,1
// Expect: 3xi8=124,1,1
// Expect: 3xi8=-4,1,1
// Expect: 3xi8=-3,2,1
func.func @main(%x: tensor<3xi8>, %y: tensor<3xi8>) -> (tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>) {
  %0 = tosa.bitwise_and %x, %y : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %1 = tosa.bitwise_or %x, %y : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %2 = tosa.bitwise_xor %x, %y : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %3 = tosa.bitwise_not %x : (tensor<3xi8>) -> tensor<3xi8>
  %4 = tosa.logical_left_shift %x, %y : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %5 = tosa.logical_right_shift %x, %y : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %6 = tosa.arithmetic_right_shift %x, %y {round = false} : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %7 = tosa.arithmetic_right_shift %x, %y {round = true} : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>
}

// -----

// What: a rounding shift by a constant
// Input: 3xi16=5,-5,32767
// Expect: 3xi16=1,-1,8192
// Expect: 3xi16=5,-5,32767
func.func @main(%x: tensor<3xi16>) -> (tensor<3xi16>, tensor<3xi16>) {
  %two = "tosa.const"() <{values = dense<2> : tensor<1xi16>}> : () -> tensor<1xi16>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.arithmetic_right_shift %x, %two {round = true} : (tensor<3xi16>, tensor<1xi16>) -> tensor<3xi16>
  %1 = tosa.arithmetic_right_shift %x, %none {round = true} : (tensor<3xi16>, tensor<1xi16>) -> tensor<3xi16>
  return %0, %1 : tensor<3xi16>, tensor<3xi16>
}

// -----

// What: logic
// Input: 4xi1=0,0,1,1
// Input: 4xi1=0,1,0,1
// Expect: 4xi1=0,0,0,1
// Expect: 4xi1=0,1,1,1
// Expect: 4xi1=0,1,1,0
// Expect: 4xi1=1,1,0,0
// Expect: 4xi1=0,0,0,1
func.func @main(%p: tensor<4xi1>, %q: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %0 = tosa.logical_and %p, %q : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %1 = tosa.logical_or %p, %q : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %2 = tosa.logical_xor %p, %q : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %3 = tosa.logical_not %p : (tensor<4xi1>) -> tensor<4xi1>
  %4 = tosa.select %p, %q, %p : (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %0, %1, %2, %3, %4 : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// -----

// What: comparisons and extremes under both NaN modes
// Input: 3xf32=nan,1,3
// Input: 3xf32=2,1,-3
// Expect: 3xi1=0,1,0
// Expect: 3xi1=0,0,1
// Expect: 3xi1=0,1,1
// Expect: 3xf32=nan,1,3
// Expect: 3xf32=2,1,3
// Expect: 3xf32=nan,1,-3
// Expect: 3xf32=2,1,-3
// Expect: 3xf32=nan,1.5,2
// Expect: 3xf32=1.5,1.5,2
func.func @main(%x: tensor<3xf32>, %y: tensor<3xf32>) -> (tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %0 = tosa.equal %x, %y : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %1 = tosa.greater %x, %y : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %2 = tosa.greater_equal %x, %y : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %3 = tosa.maximum %x, %y : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %4 = tosa.maximum %x, %y {nan_mode = IGNORE} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %5 = tosa.minimum %x, %y : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %6 = tosa.minimum %x, %y {nan_mode = IGNORE} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %7 = tosa.clamp %x {min_val = 1.5 : f32, max_val = 2.0 : f32} : (tensor<3xf32>) -> tensor<3xf32>
  %8 = tosa.clamp %x {min_val = 1.5 : f32, max_val = 2.0 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// -----

// What: unsigned elements are ordered, shifted and widened as unsigned
// Input: 2xui16=40000,3
// Input: 2xui16=1,2
// Expect: 2xi1=1,1
// Expect: 2xui16=1,2
// Expect: 2xui16=40000,3
// Expect: 2xui16=20000,1
// Expect: 2xui32=40000,6
// Expect: 2xf32=40000,3
// Expect: 2xi32=40000,3
// Expect: 2xui16=39000,5
func.func @main(%x: tensor<2xui16>, %y: tensor<2xui16>) -> (tensor<2xi1>, tensor<2xui16>, tensor<2xui16>, tensor<2xui16>, tensor<2xui32>, tensor<2xf32>, tensor<2xi32>, tensor<2xui16>) {
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.greater %x, %y : (tensor<2xui16>, tensor<2xui16>) -> tensor<2xi1>
  %1 = tosa.minimum %x, %y : (tensor<2xui16>, tensor<2xui16>) -> tensor<2xui16>
  %2 = tosa.abs %x : (tensor<2xui16>) -> tensor<2xui16>
  %3 = tosa.arithmetic_right_shift %x, %y {round = true} : (tensor<2xui16>, tensor<2xui16>) -> tensor<2xui16>
  %4 = tosa.mul %x, %y, %s : (tensor<2xui16>, tensor<2xui16>, tensor<1xi8>) -> tensor<2xui32>
  %5 = tosa.cast %x : (tensor<2xui16>) -> tensor<2xf32>
  %6 = tosa.cast %x : (tensor<2xui16>) -> tensor<2xi32>
  %7 = tosa.clamp %x {min_val = 5 : ui16, max_val = 39000 : ui16} : (tensor<2xui16>) -> tensor<2xui16>
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<2xi1>, tensor<2xui16>, tensor<2xui16>, tensor<2xui16>, tensor<2xui32>, tensor<2xf32>, tensor<2xi32>, tensor<2xui16>
}

// -----

// What: casts from floats round half to even and saturate
// Input: 5xf32=-2.5,3.5,1e20,-inf,0
// Expect: 5xi8=-2,4,127,-128,0
// Expect: 5xui16=0,4,65535,0,0
// Expect: 5xi32=-2,4,2147483647,-2147483648,0
// Expect: 5xui64=0,4,18446744073709551615,0,0
// Expect: 5xi1=1,1,1,1,0
// Expect: 5xf16=-2.5,3.5,inf,-inf,0
func.func @main(%x: tensor<5xf32>) -> (tensor<5xi8>, tensor<5xui16>, tensor<5xi32>, tensor<5xui64>, tensor<5xi1>, tensor<5xf16>) {
  %0 = tosa.cast %x : (tensor<5xf32>) -> tensor<5xi8>
  %1 = tosa.cast %x : (tensor<5xf32>) -> tensor<5xui16>
  %2 = tosa.cast %x : (tensor<5xf32>) -> tensor<5xi32>
  %3 = tosa.cast %x : (tensor<5xf32>) -> tensor<5xui64>
  %4 = tosa.cast %x : (tensor<5xf32>) -> tensor<5xi1>
  %5 = tosa.cast %x : (tensor<5xf32>) -> tensor<5xf16>
  return %0, %1, %2, %3, %4, %5 : tensor<5xi8>, tensor<5xui16>, tensor<5xi32>, tensor<5xui64>, tensor<5xi1>, tensor<5xf16>
}

// -----

// What: casts among narrow types
// Input: 2xbf16=1e6,0.5
// Input: 2xi1=1,0
// Input: 2xi32=384,256
// Expect: 2xf16=inf,0.5
// Expect: 2xi8=1,0
// Expect: 2xbf16=1,0
// Expect: 2xi8=-128,0
// Expect: 2xi1=1,1
func.func @main(%x: tensor<2xbf16>, %p: tensor<2xi1>, %i: tensor<2xi32>) -> (tensor<2xf16>, tensor<2xi8>, tensor<2xbf16>, tensor<2xi8>, tensor<2xi1>) {
  %0 = tosa.cast %x : (tensor<2xbf16>) -> tensor<2xf16>
  %1 = tosa.cast %p : (tensor<2xi1>) -> tensor<2xi8>
  %2 = tosa.cast %p : (tensor<2xi1>) -> tensor<2xbf16>
  %3 = tosa.cast %i : (tensor<2xi32>) -> tensor<2xi8>
  %4 = tosa.cast %i : (tensor<2xi32>) -> tensor<2xi1>
  return %0, %1, %2, %3, %4 : tensor<2xf16>, tensor<2xi8>, tensor<2xbf16>, tensor<2xi8>, tensor<2xi1>
}

// -----

// What: splat operands, alone or with others
// Input: 2xi32=1,2
// Expect: 2xi32=4,3
// Expect: 2xi32=5,5
func.func @main(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %a = "tosa.const"() <{values = dense<5> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<-3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.sub %a, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.maximum %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %0, %1 : tensor<2xi32>, tensor<2xi32>
}

// -----

// What: the older clamp saturates its bounds to the element type
// Input: 3xui8=0,100,255
// Input: 2xi8=-128,127
// Input: 2xf16=-9,9
// Expect: 3xui8=0,100,255
// Expect: 2xi8=127,127
// Expect: 2xf16=-1,9
func.func @main(%x: tensor<3xui8>, %y: tensor<2xi8>, %z: tensor<2xf16>) -> (tensor<3xui8>, tensor<2xi8>, tensor<2xf16>) {
  %0 = tosa.clamp %x {min_int = -9 : i64, max_int = 999 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<3xui8>) -> tensor<3xui8>
  %1 = tosa.clamp %y {min_int = 200 : i64, max_int = 300 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<2xi8>) -> tensor<2xi8>
  %2 = tosa.clamp %z {min_int = 0 : i64, max_int = 0 : i64, min_fp = -1.0 : f32, max_fp = 3.0e38 : f32} : (tensor<2xf16>) -> tensor<2xf16>
  return %0, %1, %2 : tensor<3xui8>, tensor<2xi8>, tensor<2xf16>
}

// -----

// What: a dynamic extent of 1 broadcasts to one of 0
// Input: 0xi32=
// Input: 1xi32=5
// Expect: 0xi32=
func.func @main(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %sum = tosa.add %a, %b : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %sum : tensor<?xi32>
}
