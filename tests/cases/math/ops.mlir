// What: rounding and signs
// Input: f32=-2.5
// Expect: 9xf32=2.5,-2,-3,-3,-2,-2,-2.5,-2,3.75
func.func @main(%x: f32) -> tensor<9xf32> {
  %0 = math.absf %x : f32
  %1 = math.ceil %x : f32
  %2 = math.floor %x : f32
  %3 = math.round %x : f32
  %4 = math.roundeven %x : f32
  %5 = math.trunc %x : f32
  %6 = math.copysign %0, %x : f32
  %7 = math.clampf %0 to [%2, %1] : f32
  %8 = math.fma %x, %x, %x : f32
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<9xf32>
  return %all : tensor<9xf32>
}

// -----

// What: powers and logarithms
// Input: f32=0.5
// Expect: 13xf32=0.7071068,1.414214,0.7937005,0.7071068,1.648721,1.414214,0.6487213,-0.6931472,-1,-0.30103,0.4054651,0.5204999,0.4795001
// Tolerance: rel=1e-6 abs=0
func.func @main(%x: f32) -> tensor<13xf32> {
  %0 = math.sqrt %x : f32
  %1 = math.rsqrt %x : f32
  %2 = math.cbrt %x : f32
  %3 = math.powf %x, %x : f32
  %4 = math.exp %x : f32
  %5 = math.exp2 %x : f32
  %6 = math.expm1 %x : f32
  %7 = math.log %x : f32
  %8 = math.log2 %x : f32
  %9 = math.log10 %x : f32
  %10 = math.log1p %x : f32
  %11 = math.erf %x : f32
  %12 = math.erfc %x : f32
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12 : tensor<13xf32>
  return %all : tensor<13xf32>
}

// -----

// What: circular and hyperbolic functions
// Input: f32=0.5
// Expect: 13xf32=0.4794255,0.8775826,0.5463025,0.5235988,1.047198,0.4636476,0.5210953,1.127626,0.4621172,0.4812118,0.5493061,0.5,0.7853982
// Tolerance: rel=1e-6 abs=0
func.func @main(%x: f32) -> tensor<13xf32> {
  %0 = math.sin %x : f32
  %1 = math.cos %x : f32
  %2 = math.tan %x : f32
  %3 = math.asin %x : f32
  %4 = math.acos %x : f32
  %5 = math.atan %x : f32
  %6 = math.sinh %x : f32
  %7 = math.cosh %x : f32
  %8 = math.tanh %x : f32
  %9 = math.asinh %x : f32
  %10 = math.atanh %x : f32
  %11 = math.acosh %7 : f32
  %12 = math.atan2 %x, %x : f32
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12 : tensor<13xf32>
  return %all : tensor<13xf32>
}

// -----

// What: integer functions
// Input: i8=-6
// Expect: 5xi8=6,5,1,6,-6
func.func @main(%x: i8) -> tensor<5xi8> {
  %0 = math.absi %x : i8
  %1 = math.ctlz %0 : i8
  %2 = math.cttz %x : i8
  %3 = math.ctpop %x : i8
  %4 = math.ipowi %x, %2 : i8
  %all = tensor.from_elements %0, %1, %2, %3, %4 : tensor<5xi8>
  return %all : tensor<5xi8>
}

// -----

// What: tests of floats, an integer power and two results
// Input: f32=0
// Expect: 4xi1=1,0,0,0
// Expect: 3xf32=0,1,1
func.func @main(%x: f32) -> (tensor<4xi1>, tensor<3xf32>) {
  %0 = math.isfinite %x : f32
  %1 = math.isinf %x : f32
  %2 = math.isnan %x {fastmath = #arith.fastmath<ninf>} : f32
  %3 = math.isnormal %x : f32
  %sin, %cos = math.sincos %x : f32
  %three = arith.constant 3 : i32
  %power = math.fpowi %cos, %three : f32, i32
  %tests = tensor.from_elements %0, %1, %2, %3 : tensor<4xi1>
  %values = tensor.from_elements %sin, %cos, %power : tensor<3xf32>
  return %tests, %values : tensor<4xi1>, tensor<3xf32>
}
