// What: a padded, strided and dilated convolution
// Input: 1x4x4x2xf32=-2,1,-3,0,3,-1,2,-2,1,-3,0,3,-1,2,-2,1,-3,0,3,-1,2,-2,1,-3,0,3,-1,2,-2,1,-3,0
// Input: 2x2x2x2xf32=-2,3,1,-1,-3,2,0,-2,3,1,-1,-3,2,0,-2,3
// Input: 2xf32=10,20
// Expect: 1x3x2x2xf32=-3,30,17,18,34,-1,-9,32,0,22,26,15
func.func @main(%x: tensor<1x4x4x2xf32>, %w: tensor<2x2x2x2xf32>, %b: tensor<2xf32>) -> tensor<1x3x2x2xf32> {
  %zx = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zw = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %b, %zx, %zw {acc_type = f32, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 1, 2>, dilation = array<i64: 2, 2>} : (tensor<1x4x4x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x2x2xf32>
  return %0 : tensor<1x3x2x2xf32>
}

// -----

// What: a quantised convolution pads with its zero point
// Input: 1x2x2x2xi8=-2,1,-3,0,3,-1,2,-2
// Input: 2x2x2x2xi8=-2,3,1,-1,-3,2,0,-2,3,1,-1,-3,2,0,-2,3
// Input: 2xi32=10,20
// Expect: 1x2x2x2xi32=-29,5,0,10,-79,-47,-28,11
func.func @main(%x: tensor<1x2x2x2xi8>, %w: tensor<2x2x2x2xi8>, %b: tensor<2xi32>) -> tensor<1x2x2x2xi32> {
  %zx = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zw = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %b, %zx, %zw {acc_type = i32, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x2x2x2xi8>, tensor<2x2x2x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x2xi32>
  return %0 : tensor<1x2x2x2xi32>
}

// -----

// What: unsigned operands with run-time zero points
// Input: 1x2x2x1xui8=254,251,248,245
// Input: 2x2x2x1xui8=1,6,11,16,21,26,31,36
// Input: 2xi32=10,20
// Input: 1xui8=200
// Input: 1xui8=130
// Expect: 1x2x2x2xi32=-12230,-10120,-6059,-5029,-24122,-20152,-11924,-9994
func.func @main(%x: tensor<1x2x2x1xui8>, %w: tensor<2x2x2x1xui8>, %b: tensor<2xi32>, %zx: tensor<1xui8>, %zw: tensor<1xui8>) -> tensor<1x2x2x2xi32> {
  %0 = tosa.conv2d %x, %w, %b, %zx, %zw {acc_type = i32, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x2x2x1xui8>, tensor<2x2x2x1xui8>, tensor<2xi32>, tensor<1xui8>, tensor<1xui8>) -> tensor<1x2x2x2xi32>
  return %0 : tensor<1x2x2x2xi32>
}

// -----

// What: f16 accumulated in f32, with one bias for all channels
// Input: 1x2x2x2xf16=-2,1,-3,0,3,-1,2,-2
// Input: 2x1x2x2xf16=-2,3,1,-1,-3,2,0,-2
// Input: 1xf16=10
// Expect: 1x2x1x2xf16=14,18,5,3
func.func @main(%x: tensor<1x2x2x2xf16>, %w: tensor<2x1x2x2xf16>, %b: tensor<1xf16>) -> tensor<1x2x1x2xf16> {
  %zx = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %zw = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.conv2d %x, %w, %b, %zx, %zw {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x2x2x2xf16>, tensor<2x1x2x2xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x1x2xf16>
  return %0 : tensor<1x2x1x2xf16>
}

// -----

// What: dynamic sizes everywhere
// Input: 2x3x3x1xf32=-2,1,-3,0,3,-1,2,-2,1,-3,0,3,-1,2,-2,1,-3,0
// Input: 2x2x2x1xf32=-2,3,1,-1,-3,2,0,-2
// Input: 2xf32=10,20
// Expect: 2x2x2x2xf32=7,18,7,20,23,30,13,23,7,20,13,20,22,33,14,26
func.func @main(%x: tensor<?x?x?x?xf32>, %w: tensor<?x?x?x?xf32>, %b: tensor<2xf32>) -> tensor<*xf32> {
  %zx = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zw = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %b, %zx, %zw {acc_type = f32, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 2>, dilation = array<i64: 1, 1>} : (tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// What: an unranked input has the only rank that the op allows
// Input: 1x2x2x1xf32=-2,1,-3,0
// Input: 1x2x2x1xf32=-2,3,1,-1
// Input: 1xf32=10
// Expect: 1x1x1x1xf32=14
func.func @main(%x: tensor<*xf32>, %w: tensor<1x2x2x1xf32>, %b: tensor<1xf32>) -> tensor<*xf32> {
  %zx = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zw = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %b, %zx, %zw {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<*xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// What: weights transposed on request
// Passes: --pass-pipeline=tosa-to-linalg-named{prefer-conv2d-kernel-layout-hwcf}
// Input: 1x2x2x2xi8=-2,1,-3,0,3,-1,2,-2
// Input: 3x2x1x2xi8=-2,3,1,-1,-3,2,0,-2,3,1,-1,-3
// Input: 3xi32=10,20,30
// Expect: 1x1x2x3xi32=20,33,25,19,36,25
func.func @main(%x: tensor<1x2x2x2xi8>, %w: tensor<3x2x1x2xi8>, %b: tensor<3xi32>) -> tensor<1x1x2x3xi32> {
  %zx = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zw = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %b, %zx, %zw {acc_type = i32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x2x2x2xi8>, tensor<3x2x1x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2x3xi32>
  return %0 : tensor<1x1x2x3xi32>
}

// -----

// What: a 3-D convolution of i16 in 48 bits
// Input: 1x2x2x2x2xi16=-2,1,-3,0,3,-1,2,-2,1,-3,0,3,-1,2,-2,1
// Input: 2x2x1x2x2xi16=-2,3,1,-1,-3,2,0,-2,3,1,-1,-3,2,0,-2,3
// Input: 2xi48=10,20
// Expect: 1x2x2x2x2xi48=18,22,19,14,3,16,0,24,-1,29,22,11,10,37,8,20
func.func @main(%x: tensor<1x2x2x2x2xi16>, %w: tensor<2x2x1x2x2xi16>, %b: tensor<2xi48>) -> tensor<1x2x2x2x2xi48> {
  %zx = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %zw = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.conv3d %x, %w, %b, %zx, %zw {acc_type = i48, pad = array<i64: 1, 0, 0, 0, 0, 1>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>} : (tensor<1x2x2x2x2xi16>, tensor<2x2x1x2x2xi16>, tensor<2xi48>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x2x2x2x2xi48>
  return %0 : tensor<1x2x2x2x2xi48>
}

// -----

// What: a depthwise convolution
// Input: 1x3x2x2xf32=-2,1,-3,0,3,-1,2,-2,1,-3,0,3
// Input: 2x2x2x1xf32=-2,3,1,-1,-3,2,0,-2
// Input: 2xf32=10,20
// Expect: 1x2x2x2xf32=8,21,2,25,13,27,3,7
func.func @main(%x: tensor<1x3x2x2xf32>, %w: tensor<2x2x2x1xf32>, %b: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %zx = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zw = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.depthwise_conv2d %x, %w, %b, %zx, %zw {acc_type = f32, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x3x2x2xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// -----

// What: a quantised depthwise convolution with a multiplier and a dynamic batch
// Input: 2x2x2x2xi8=-2,1,-3,0,3,-1,2,-2,1,-3,0,3,-1,2,-2,1
// Input: 2x2x2x3xi8=-2,3,1,-1,-3,2,0,-2,3,1,-1,-3,2,0,-2,3,1,-1,-3,2,0,-2,3,1
// Input: 6xi32=10,20,30,40,50,60
// Expect: 2x1x2x6xi32=5,25,10,40,34,56,11,3,-5,23,26,50,16,10,18,29,46,70,7,-4,13,38,52,38
func.func @main(%x: tensor<?x2x2x2xi8>, %w: tensor<2x2x2x3xi8>, %b: tensor<6xi32>) -> tensor<*xi32> {
  %zx = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zw = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.depthwise_conv2d %x, %w, %b, %zx, %zw {acc_type = i32, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<?x2x2x2xi8>, tensor<2x2x2x3xi8>, tensor<6xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// -----

// What: a transposed convolution whose kernel is its stride
// Input: 1x2x2x2xf32=-2,1,-3,0,3,-1,2,-2
// Input: 1x2x2x2xf32=-2,3,1,-1,-3,2,0,-2
// Input: 1xf32=10
// Expect: 1x4x4x1xf32=17,7,16,7,18,8,19,10,1,14,0,14,-1,12,0,14
func.func @main(%x: tensor<1x2x2x2xf32>, %w: tensor<1x2x2x2xf32>, %b: tensor<1xf32>) -> tensor<1x4x4x1xf32> {
  %zx = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zw = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %x, %w, %b, %zx, %zw {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}

// -----

// What: overlapping windows, cropped on one side and extended on the other
// Input: 1x2x2x1xi8=-2,1,-3,0
// Input: 2x3x3x1xi8=-2,3,1,-1,-3,2,0,-2,3,1,-1,-3,2,0,-2,3,1,-1
// Input: 2xi32=10,20
// Expect: 1x6x6x2xi32=10,20,10,20,10,20,11,-6,-5,4,-23,28,10,20,10,20,10,20,10,5,20,9,-1,23,10,20,10,20,10,20,5,0,13,2,-8,16,10,20,10,20,10,20,10,20,10,20,10,20,10,20,10,20,10,20,10,20,10,20,10,20,10,20,10,20,10,20,10,20,10,20,10,20
func.func @main(%x: tensor<1x2x2x1xi8>, %w: tensor<2x3x3x1xi8>, %b: tensor<2xi32>) -> tensor<1x6x6x2xi32> {
  %zx = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zw = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.transpose_conv2d %x, %w, %b, %zx, %zw {acc_type = i32, out_pad = array<i64: -2, 3, 3, -1>, stride = array<i64: 2, 1>} : (tensor<1x2x2x1xi8>, tensor<2x3x3x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x6x6x2xi32>
  return %0 : tensor<1x6x6x2xi32>
}

// -----

// What: a kernel smaller than the stride leaves only the bias in the gaps
// Input: 1x2x2x1xf32=-2,1,-3,0
// Input: 1x1x2x1xf32=-2,3
// Input: 1xf32=10
// Expect: 1x4x5x1xf32=14,4,10,8,13,10,10,10,10,10,10,10,10,10,10,16,1,10,10,10
func.func @main(%x: tensor<1x2x2x1xf32>, %w: tensor<1x1x2x1xf32>, %b: tensor<1xf32>) -> tensor<1x4x5x1xf32> {
  %zx = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zw = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %x, %w, %b, %zx, %zw {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 3, 3>} : (tensor<1x2x2x1xf32>, tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x5x1xf32>
  return %0 : tensor<1x4x5x1xf32>
}

// -----

// What: a missing tap does not turn an infinite input into NaN
// Input: 1x1x2x1xf32=inf,1
// Input: 1x1x3x1xf32=-2,3,1
// Input: 1xf32=10
// Expect: 1x1x5x1xf32=-inf,inf,inf,13,11
func.func @main(%x: tensor<1x1x2x1xf32>, %w: tensor<1x1x3x1xf32>, %b: tensor<1xf32>) -> tensor<1x1x5x1xf32> {
  %zx = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zw = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %x, %w, %b, %zx, %zw {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>} : (tensor<1x1x2x1xf32>, tensor<1x1x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x5x1xf32>
  return %0 : tensor<1x1x5x1xf32>
}

// -----

// What: a transposed convolution of dynamic sizes
// Input: 1x2x2x1xf32=-2,1,-3,0
// Input: 2x3x2x1xf32=-2,3,1,-1,-3,2,0,-2,3,1,-1,-3
// Input: 2xf32=10,20
// Expect: 1x4x5x2xf32=8,14,12,18,11,23,9,21,10,20,22,22,-3,32,7,19,12,17,10,20,7,11,13,17,10,20,10,20,10,20,19,23,4,29,10,20,10,20,10,20
func.func @main(%x: tensor<?x?x?x1xf32>, %w: tensor<?x?x?x1xf32>, %b: tensor<2xf32>) -> tensor<*xf32> {
  %zx = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zw = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %x, %w, %b, %zx, %zw {acc_type = f32, out_pad = array<i64: -1, 0, 0, 1>, stride = array<i64: 2, 2>} : (tensor<?x?x?x1xf32>, tensor<?x?x?x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// What: matrix products
// Input: 1x2x2xi8=1,-2,3,4
// Input: 1xi8=1
// Input: 1x1x1xf16=300
// Expect: 1x2x2xi32=-5,-10,15,10
// Expect: 1x2x2xi32=-9,-12,11,8
// Expect: 1x1x1xf32=90000
func.func @main(%a: tensor<1x2x2xi8>, %za: tensor<1xi8>, %h: tensor<1x1x1xf16>) -> (tensor<1x2x2xi32>, tensor<1x2x2xi32>, tensor<1x1x1xf32>) {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zh = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.matmul %a, %a, %z, %z : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  %1 = tosa.matmul %a, %a, %za, %z : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  %2 = tosa.matmul %h, %h, %zh, %zh : (tensor<1x1x1xf16>, tensor<1x1x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1xf32>
  return %0, %1, %2 : tensor<1x2x2xi32>, tensor<1x2x2xi32>, tensor<1x1x1xf32>
}

// -----

// What: max pooling under both NaN modes
// Input: 1x1x3x1xf32=nan,-4,-2
// Expect: 1x1x4x1xf32=nan,nan,-2,-2
// Expect: 1x1x4x1xf32=nan,-4,-2,-2
func.func @main(%x: tensor<1x1x3x1xf32>) -> (tensor<1x1x4x1xf32>, tensor<1x1x4x1xf32>) {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 1>} : (tensor<1x1x3x1xf32>) -> tensor<1x1x4x1xf32>
  %1 = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 1>, nan_mode = IGNORE} : (tensor<1x1x3x1xf32>) -> tensor<1x1x4x1xf32>
  return %0, %1 : tensor<1x1x4x1xf32>, tensor<1x1x4x1xf32>
}

// -----

// What: integer max pooling of a dynamic width
// Input: 1x1x2x1xi8=-128,-3
// Input: 1x1x2x1xui16=50000,9
// Expect: 1x1x3x1xi8=-128,-3,-3
// Expect: 1x1x3x1xui16=50000,50000,9
func.func @main(%x: tensor<1x1x?x1xi8>, %u: tensor<1x1x2x1xui16>) -> (tensor<1x1x?x1xi8>, tensor<1x1x3x1xui16>) {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 1>} : (tensor<1x1x?x1xi8>) -> tensor<1x1x?x1xi8>
  %1 = tosa.max_pool2d %u {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 1>} : (tensor<1x1x2x1xui16>) -> tensor<1x1x3x1xui16>
  return %0, %1 : tensor<1x1x?x1xi8>, tensor<1x1x3x1xui16>
}

// -----

// What: an average does not count the padding
// Input: 1x1x2x1xf16=1,4
// Expect: 1x1x3x1xf16=1,2.5,4
func.func @main(%x: tensor<?x?x?x?xf16>) -> tensor<?x?x?x?xf16> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.avg_pool2d %x, %z, %z {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 1>, acc_type = f32} : (tensor<?x?x?x?xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<?x?x?x?xf16>
  return %0 : tensor<?x?x?x?xf16>
}

// -----

// What: integer averages round away from zero and saturate
// Input: 1x1x2x1xi8=-9,126
// Input: 1xi8=2
// Input: 1x1x2x1xui8=255,200
// Expect: 1x1x3x1xi8=-1,67,127
// Expect: 1x1x3x1xui8=255,228,200
func.func @main(%x: tensor<1x1x2x1xi8>, %zi: tensor<1xi8>, %u: tensor<1x1x2x1xui8>) -> (tensor<1x1x3x1xi8>, tensor<1x1x3x1xui8>) {
  %zo = "tosa.const"() <{values = dense<10> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zu = "tosa.const"() <{values = dense<128> : tensor<1xui8>}> : () -> tensor<1xui8>
  %0 = tosa.avg_pool2d %x, %zi, %zo {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 1>, acc_type = i32} : (tensor<1x1x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi8>
  %1 = tosa.avg_pool2d %u, %zu, %zu {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 1>, acc_type = i32} : (tensor<1x1x2x1xui8>, tensor<1xui8>, tensor<1xui8>) -> tensor<1x1x3x1xui8>
  return %0, %1 : tensor<1x1x3x1xi8>, tensor<1x1x3x1xui8>
}

// -----

// What: a half-pixel resize by two
// Input: 1x1x2x1xf32=4,12
// Input: 1x1x2x1xui8=200,100
// Expect: 1x1x4x1xf32=4,6,10,12
// Expect: 1x1x4x1xf32=4,4,12,12
// Expect: 1x1x4x1xi32=800,700,500,400
func.func @main(%x: tensor<1x1x2x1xf32>, %u: tensor<?x1x?x1xui8>) -> (tensor<1x1x4x1xf32>, tensor<1x1x4x1xf32>, tensor<?x1x?x1xi32>) {
  %s = tosa.const_shape {values = dense<[1, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %s, %o, %b {mode = BILINEAR} : (tensor<1x1x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xf32>
  %1 = tosa.resize %x, %s, %o, %b {mode = NEAREST_NEIGHBOR} : (tensor<1x1x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xf32>
  %2 = tosa.resize %u, %s, %o, %b {mode = BILINEAR} : (tensor<?x1x?x1xui8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x1x?x1xi32>
  return %0, %1, %2 : tensor<1x1x4x1xf32>, tensor<1x1x4x1xf32>, tensor<?x1x?x1xi32>
}

// -----

// What: the nearest pixel under an odd scale
// Input: 1x2x1x1xi8=1,2
// Expect: 1x4x1x1xi8=1,1,2,2
func.func @main(%x: tensor<1x2x1x1xi8>) -> tensor<1x4x1x1xi8> {
  %s = tosa.const_shape {values = dense<[3, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %s, %o, %b {mode = NEAREST_NEIGHBOR} : (tensor<1x2x1x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x1x1xi8>
  return %0 : tensor<1x4x1x1xi8>
}

// -----

// What: a single pixel spreads to the size of the result
// Input: 1x1x1x2xf32=1,2
// Expect: 1x2x1x2xf32=1,2,1,2
func.func @main(%x: tensor<1x1x1x2xf32>) -> tensor<1x2x1x2xf32> {
  %s = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %o = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %s, %o, %b {mode = NEAREST_NEIGHBOR} : (tensor<1x1x1x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x1x2xf32>
  return %0 : tensor<1x2x1x2xf32>
}

// -----

// What: Fourier transforms
// Input: 1x1x4xf32=1,2,3,4
// Input: 1x1x4xf32=0,1,0,0
// Expect: 1x1x4xf32=10,-1,-2,-3
// Expect: 1x1x4xf32=1,2,-1,-2
// Expect: 1x1x4xf32=4,8,12,16
// Expect: 1x1x3xf32=10,-2,-2
// Expect: 1x1x3xf32=0,2,0
// Tolerance: rel=0 abs=1e-5
func.func @main(%re: tensor<1x1x4xf32>, %im: tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>, tensor<1x1x4xf32>, tensor<1x1x3xf32>, tensor<1x1x3xf32>) {
  %0:2 = tosa.fft2d %re, %im {inverse = false} : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>)
  %1:2 = tosa.fft2d %0#0, %0#1 {inverse = true} : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>)
  %2:2 = tosa.rfft2d %re : (tensor<1x1x4xf32>) -> (tensor<1x1x3xf32>, tensor<1x1x3xf32>)
  return %0#0, %0#1, %1#0, %2#0, %2#1 : tensor<1x1x4xf32>, tensor<1x1x4xf32>, tensor<1x1x4xf32>, tensor<1x1x3xf32>, tensor<1x1x3xf32>
}

// -----

// What: max pooling of booleans
// Input: 1x1x3x1xi1=0,0,1
// Expect: 1x1x2x1xi1=0,1
func.func @main(%x: tensor<1x1x3x1xi1>) -> tensor<1x1x2x1xi1> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x3x1xi1>) -> tensor<1x1x2x1xi1>
  return %0 : tensor<1x1x2x1xi1>
}
