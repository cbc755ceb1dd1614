// What: per-channel double rounding that affects some channels
// Input: 3x2xi32=1,1,-2,-6,4000,-4000
// Expect: 3x2xi8=4,4,1,1,127,-128
func.func @main(%x: tensor<3x2xi32>) -> tensor<3x2xi8> {
  %m = "tosa.const"() <{values = dense<[1073741824, 1073741824]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<[30, 32]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %zi = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zo = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %zi, %zo {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<3x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<3x2xi8>
  return %0 : tensor<3x2xi8>
}

// -----

// What: per-channel double rounding that affects every channel
// Input: 3x2xi32=1,1,-2,-6,4000,-4000
// Expect: 3x2xi8=4,3,2,2,127,-128
func.func @main(%x: tensor<3x2xi32>) -> tensor<3x2xi8> {
  %m = "tosa.const"() <{values = dense<[1073741824, 1073741824]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<[32, 33]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %zi = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zo = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %zi, %zo {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<3x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<3x2xi8>
  return %0 : tensor<3x2xi8>
}

// -----

// What: per-channel double rounding that affects no channel
// Input: 3x2xi32=1,1,-2,-6,4000,-4000
// Expect: 3x2xi8=5,4,-1,0,127,-128
func.func @main(%x: tensor<3x2xi32>) -> tensor<3x2xi8> {
  %m = "tosa.const"() <{values = dense<[1073741824, 1073741824]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<[29, 31]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %zi = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zo = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %s, %zi, %zo {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<3x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<3x2xi8>
  return %0 : tensor<3x2xi8>
}

// -----

// What: a rescale whose parameters are all known only at run time
// Input: 2x2xi8=-128,0,5,127
// Input: 2xi32=1500000000,1073741824
// Input: 2xi8=30,33
// Input: 1xi8=4
// Input: 1xi8=-9
// Expect: 2x2xi8=-128,-10,-8,7
func.func @main(%x: tensor<2x2xi8>, %m: tensor<2xi32>, %s: tensor<2xi8>, %zi: tensor<1xi8>, %zo: tensor<1xi8>) -> tensor<2x2xi8> {
  %0 = tosa.rescale %x, %m, %s, %zi, %zo {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2x2xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x2xi8>
  return %0 : tensor<2x2xi8>
}

// -----

// What: a 16-bit multiplier, to an unsigned output
// Input: 3xi8=-128,0,127
// Expect: 3xui8=0,130,255
func.func @main(%x: tensor<3xi8>) -> tensor<3xui8> {
  %m = "tosa.const"() <{values = dense<24576> : tensor<1xi16>}> : () -> tensor<1xi16>
  %s = "tosa.const"() <{values = dense<14> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zi = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zo = "tosa.const"() <{values = dense<130> : tensor<1xui8>}> : () -> tensor<1xui8>
  %0 = tosa.rescale %x, %m, %s, %zi, %zo {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = true} : (tensor<3xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xui8>) -> tensor<3xui8>
  return %0 : tensor<3xui8>
}

// -----

// What: a rank-0 rescale of a 48-bit accumulator
// Input: i48=343597383680
// Expect: i16=8
func.func @main(%x: tensor<i48>) -> tensor<i16> {
  %m = "tosa.const"() <{values = dense<3> : tensor<1xi16>}> : () -> tensor<1xi16>
  %s = "tosa.const"() <{values = dense<37> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zi = "tosa.const"() <{values = dense<0> : tensor<1xi48>}> : () -> tensor<1xi48>
  %zo = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.rescale %x, %m, %s, %zi, %zo {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<i48>, tensor<1xi16>, tensor<1xi8>, tensor<1xi48>, tensor<1xi16>) -> tensor<i16>
  return %0 : tensor<i16>
}

// -----

// What: negation with zero points saturates
// Input: 3xi8=-128,0,127
// Input: 1xi8=10
// Input: 2xui8=3,250
// Expect: 3xi8=118,-10,-128
// Expect: 2xui8=197,0
func.func @main(%x: tensor<3xi8>, %zi: tensor<1xi8>, %u: tensor<2xui8>) -> (tensor<3xi8>, tensor<2xui8>) {
  %zo = "tosa.const"() <{values = dense<-20> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zu = "tosa.const"() <{values = dense<100> : tensor<1xui8>}> : () -> tensor<1xui8>
  %0 = tosa.negate %x, %zi, %zo : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  %1 = tosa.negate %u, %zu, %zu : (tensor<2xui8>, tensor<1xui8>, tensor<1xui8>) -> tensor<2xui8>
  return %0, %1 : tensor<3xi8>, tensor<2xui8>
}

// -----

// What: a product with a run-time shift, which may be zero
// Input: 2xi32=70000,-3
// Input: 1xi8=0
// Input: 1xi8=3
// Expect: 2xi32=605032704,9
// Expect: 2xi32=612500000,1
func.func @main(%x: tensor<2xi32>, %a: tensor<1xi8>, %b: tensor<1xi8>) -> (tensor<2xi32>, tensor<2xi32>) {
  %0 = tosa.mul %x, %x, %a : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %1 = tosa.mul %x, %x, %b : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %0, %1 : tensor<2xi32>, tensor<2xi32>
}

// -----

// What: scalar scaling around a shift of 32
// Input: i32=-1234567
// Input: i32=1999999999
// Expect: i32=1940217618
// Expect: i32=-1149780
// Expect: i32=-574890
// Expect: i32=-287445
// Expect: i32=-2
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

// What: an 8-bit table, for signed and unsigned inputs
// Input: 3xi8=-128,0,127
// Input: 3xui8=0,127,255
// Expect: 3xi8=1,2,2
// Expect: 3xi8=1,1,2
func.func @main(%x: tensor<3xi8>, %u: tensor<3xui8>) -> (tensor<3xi8>, tensor<3xi8>) {
  %low = "tosa.const"() <{values = dense<1> : tensor<128xi8>}> : () -> tensor<128xi8>
  %high = "tosa.const"() <{values = dense<2> : tensor<128xi8>}> : () -> tensor<128xi8>
  %t = tosa.concat %low, %high {axis = 0 : i32} : (tensor<128xi8>, tensor<128xi8>) -> tensor<256xi8>
  %0 = tosa.table %x, %t : (tensor<3xi8>, tensor<256xi8>) -> tensor<3xi8>
  %1 = tosa.table %u, %t : (tensor<3xui8>, tensor<256xi8>) -> tensor<3xi8>
  return %0, %1 : tensor<3xi8>, tensor<3xi8>
}

// -----

// What: a 16-bit table interpolates
// Input: 4xi16=-32768,-128,-32,32767
// Expect: 4xi32=-1280,-1280,2560,3840
func.func @main(%x: tensor<4xi16>) -> tensor<4xi32> {
  %low = "tosa.const"() <{values = dense<-10> : tensor<256xi16>}> : () -> tensor<256xi16>
  %high = "tosa.const"() <{values = dense<30> : tensor<257xi16>}> : () -> tensor<257xi16>
  %t = tosa.concat %low, %high {axis = 0 : i32} : (tensor<256xi16>, tensor<257xi16>) -> tensor<513xi16>
  %0 = tosa.table %x, %t : (tensor<4xi16>, tensor<513xi16>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
