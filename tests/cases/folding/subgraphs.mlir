// What: a transposed, padded and packed weight is one constant
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 0
// Entry: @weights
// Expect: 2x2x2xi32=1,2,4,5,3,9,6,9
func.func @weights() -> (tensor<2x2x2xi32>) {
  %w = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %t_empty = tensor.empty() : tensor<3x2xi32>
  %t = linalg.transpose ins(%w : tensor<2x3xi32>) outs(%t_empty : tensor<3x2xi32>) permutation = [1, 0]
  %pad = arith.constant 9 : i32
  %e = tensor.empty() : tensor<2x2x2xi32>
  %p = linalg.pack %t padding_value(%pad : i32) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<3x2xi32> -> tensor<2x2x2xi32>
  return %p : tensor<2x2x2xi32>
}

// -----

// What: the constant part of a fused body is hoisted and folded
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @batch_norm
// Input: 8x2xf32=6,3,5,6,2,6,3,7,5,9,5,8,6,7,5,7
// Expect: 8x2xf32=4.242641,1.1338935,3.535534,2.267787,1.4142135,2.267787,2.1213205,2.6457515,3.535534,3.4016805,3.535534,3.023716,4.242641,2.6457515,3.535534,2.6457515
func.func @batch_norm(%x: tensor<8x2xf32>) -> (tensor<8x2xf32>) {
  %variance = arith.constant dense<[2.0, 7.0]> : tensor<2xf32>
  %e = tensor.empty() : tensor<8x2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %variance : tensor<8x2xf32>, tensor<2xf32>) outs(%e : tensor<8x2xf32>) {
  ^bb0(%in0: f32, %in1: f32, %out0: f32):
    %root = math.sqrt %in1 : f32
    %s = arith.divf %in0, %root : f32
    linalg.yield %s : f32
  } -> tensor<8x2xf32>
  return %b : tensor<8x2xf32>
}

// -----

// What: a named op with unequal strides folds
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 0
// Entry: @strided_convolution
// Expect: 1x2x2x1xi32=2,6,8,12
func.func @strided_convolution() -> (tensor<1x2x2x1xi32>) {
  %image = arith.constant dense<[[[[1], [2], [3]], [[4], [5], [6]]]]> : tensor<1x2x3x1xi32>
  %filter = arith.constant dense<2> : tensor<1x1x1x1xi32>
  %zero_value = arith.constant 0 : i32
  %zero_empty = tensor.empty() : tensor<1x2x2x1xi32>
  %zero = linalg.fill ins(%zero_value : i32) outs(%zero_empty : tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
  %c = linalg.conv_2d_nhwc_hwcf {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x2x3x1xi32>, tensor<1x1x1x1xi32>) outs(%zero : tensor<1x2x2x1xi32>) -> tensor<1x2x2x1xi32>
  return %c : tensor<1x2x2x1xi32>
}

// -----

// What: a float sum of a splat is added up in order
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 0
// Entry: @splat_sum
// Expect: 2xf32=99.99905,99.99905
func.func @splat_sum() -> (tensor<2xf32>) {
  %tenth = arith.constant dense<0.1> : tensor<2x1000xf32>
  %zero_value = arith.constant 0.0 : f32
  %zero_empty = tensor.empty() : tensor<2xf32>
  %zero = linalg.fill ins(%zero_value : f32) outs(%zero_empty : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.reduce ins(%tenth : tensor<2x1000xf32>) outs(%zero : tensor<2xf32>) dimensions = [1]
    (%in: f32, %acc: f32) {
      %next = arith.addf %acc, %in : f32
      linalg.yield %next : f32
    }
  return %s : tensor<2xf32>
}

// -----

// What: a splat that is padded with another value is no splat
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 0
// Entry: @padded_splat
// Expect: 4xi32=7,1,1,7
func.func @padded_splat() -> (tensor<4xi32>) {
  %ones = arith.constant dense<1> : tensor<2xi32>
  %pad = arith.constant 7 : i32
  %p = tensor.pad %ones low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %pad : i32
  } : tensor<2xi32> to tensor<4xi32>
  return %p : tensor<4xi32>
}

// -----

// What: poison that is not selected stays unfolded, and harmless
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @poison
// Input: 2xi32=7,1
// Input: 2xi1=0,1
// Expect: 2xi32=7,16
func.func @poison(%x: tensor<2xi32>, %take: tensor<2xi1>) -> (tensor<2xi32>) {
  %value = arith.constant dense<[1, 2]> : tensor<2xi32>
  %amount = arith.constant dense<[40, 3]> : tensor<2xi32>
  %shifted = arith.shli %value, %amount : tensor<2xi32>
  %s = arith.select %take, %shifted, %x : tensor<2xi1>, tensor<2xi32>
  return %s : tensor<2xi32>
}

// -----

// What: an assertion that holds does not stop a fold
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 0
// Entry: @assertion
// Expect: 2xf32=0.5,0.125
func.func @assertion() -> (tensor<2xf32>) {
  %v = arith.constant dense<[2.0, 8.0]> : tensor<2xf32>
  %e = tensor.empty() : tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
      ins(%v : tensor<2xf32>) outs(%e : tensor<2xf32>) {
  ^bb0(%in0: f32, %out0: f32):
    %zero = arith.constant 0.0 : f32
    %one = arith.constant 1.0 : f32
    %safe = arith.cmpf one, %in0, %zero : f32
    cf.assert %safe, "zero"
    %q = arith.divf %one, %in0 : f32
    linalg.yield %q : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// What: both results of a kernel fold
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 0
// Entry: @two_results
// Expect: 2x3xi32=1,4,9,16,25,36
// Expect: 2x3xi32=1,2,3,4,5,6
func.func @two_results() -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %w = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %e = tensor.empty() : tensor<2x3xi32>
  %r:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
      ins(%w : tensor<2x3xi32>) outs(%e, %e : tensor<2x3xi32>, tensor<2x3xi32>) {
  ^bb0(%in0: i32, %out0: i32, %out1: i32):
    %a = arith.muli %in0, %in0 : i32
    %b = arith.addi %a, %in0 : i32
    linalg.yield %a, %b : i32, i32
  } -> (tensor<2x3xi32>, tensor<2x3xi32>)
  %d = arith.subi %r#1, %r#0 : tensor<2x3xi32>
  return %r#0, %d : tensor<2x3xi32>, tensor<2x3xi32>
}
