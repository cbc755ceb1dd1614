// What: linalg.generic with linalg.index and other attributes
// Input: 2x2xi32=1,2,3,4
// Expect: 2x2xi32=1,2,4,5
func.func @main(%m: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {doc = "row", indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
    outs(%m : tensor<2x2xi32>) attrs = {tag} {
  ^bb0(%x: i32):
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i32
    %y = arith.addi %x, %n : i32
    linalg.yield %y : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// What: linalg.map in short and long form
// Passes: --linalg-generalize-named-ops
// Input: 2x2xi32=1,2,3,4
// Expect: 2x2xi32=1,4,9,16
// Expect: 2x2xi32=0,2,6,12
func.func @main(%m: tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %s = linalg.map { arith.muli } ins(%m, %m : tensor<2x2xi32>, tensor<2x2xi32>) outs(%m : tensor<2x2xi32>)
  %l = linalg.map ins(%s : tensor<2x2xi32>) outs(%m : tensor<2x2xi32>) (%x: i32, %old: i32) {
    %y = arith.subi %x, %old : i32
    linalg.yield %y : i32
  }
  return %s, %l : tensor<2x2xi32>, tensor<2x2xi32>
}

// -----

// What: linalg.reduce's short form puts the accumulator first
// Passes: --linalg-generalize-named-ops
// Input: 2x2xi32=1,2,3,4
// Input: 2xi32=10,-20
// Expect: 2xi32=6,-26
func.func @main(%m: tensor<2x2xi32>, %v: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.reduce { arith.subi } ins(%m : tensor<2x2xi32>) outs(%v : tensor<2xi32>) dimensions = [0]
  return %r : tensor<2xi32>
}

// -----

// What: linalg.transpose with a permutation that is not its own inverse
// Passes: --linalg-generalize-named-ops
// Input: 1x2x3xi8=1,2,3,4,5,6
// Expect: 3x1x2xi8=1,4,2,5,3,6
func.func @main(%x: tensor<1x2x3xi8>) -> tensor<3x1x2xi8> {
  %e = tensor.empty() : tensor<3x1x2xi8>
  %r = linalg.transpose ins(%x : tensor<1x2x3xi8>) outs(%e : tensor<3x1x2xi8>) permutation = [2, 0, 1]
  return %r : tensor<3x1x2xi8>
}

// -----

// What: linalg.broadcast and linalg.fill
// Passes: --linalg-generalize-named-ops
// Input: 2x2xi32=1,2,3,4
// Input: 2xi32=10,-20
// Input: i32=7
// Expect: 2x2xi32=10,10,-20,-20
// Expect: 2xi32=7,7
func.func @main(%m: tensor<2x2xi32>, %v: tensor<2xi32>, %s: i32) -> (tensor<2x2xi32>, tensor<2xi32>) {
  %b = linalg.broadcast ins(%v : tensor<2xi32>) outs(%m : tensor<2x2xi32>) dimensions = [1]
  %f = linalg.fill ins(%s : i32) outs(%v : tensor<2xi32>) -> tensor<2xi32>
  return %b, %f : tensor<2x2xi32>, tensor<2xi32>
}

// -----

// What: linalg.fill_rng_2d
// Passes: --linalg-generalize-named-ops
// Input: f64=1
// Input: f64=3
// Input: i32=5
// Expect: 2x2xf64=1.2580903178556349,1.7719546393418484,2.7786775487739543,1.2925419016466688
func.func @main(%min: f64, %max: f64, %seed: i32) -> tensor<2x2xf64> {
  %e = tensor.empty() : tensor<2x2xf64>
  %r = linalg.fill_rng_2d ins(%min, %max, %seed : f64, f64, i32) outs(%e : tensor<2x2xf64>) -> tensor<2x2xf64>
  return %r : tensor<2x2xf64>
}

// -----

// What: the Winograd transforms
func.func @main(%filter: tensor<2x3x3x5xf32>, %image: tensor<1x6x6x5xf32>, %tiles: tensor<4x4x2x2x1x2xf32>) {
  %f = tensor.empty() : tensor<4x4x5x2xf32>
  %i = tensor.empty() : tensor<4x4x2x2x1x5xf32>
  %o = tensor.empty() : tensor<1x4x4x2xf32>
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<2x3x3x5xf32>) outs(%f : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x6x6x5xf32>) outs(%i : tensor<4x4x2x2x1x5xf32>) -> tensor<4x4x2x2x1x5xf32>
  %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%tiles : tensor<4x4x2x2x1x2xf32>) outs(%o : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  return
}
