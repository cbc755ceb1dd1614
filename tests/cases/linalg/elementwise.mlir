// What: linalg.exp
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,-1.5,2.5
// Expect: 3xf32=1.284025,0.2231302,12.18249
// Tolerance: rel=1e-6 abs=0
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.exp ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.log
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,1.5,2.5
// Expect: 3xf32=-1.386294,0.4054651,0.9162907
// Tolerance: rel=1e-6 abs=0
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.log ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.abs
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,-1.5,2.5
// Expect: 3xf32=0.25,1.5,2.5
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.abs ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.ceil
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,-1.5,2.5
// Expect: 3xf32=1,-1,3
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.ceil ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.floor
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,-1.5,2.5
// Expect: 3xf32=0,-2,2
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.floor ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.negf
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,-1.5,2.5
// Expect: 3xf32=-0.25,1.5,-2.5
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.negf ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.reciprocal
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,1.5,2.5
// Expect: 3xf32=4,0.6666667,0.4
// Tolerance: rel=1e-6 abs=0
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.reciprocal ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.round
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,1.5,2.5
// Expect: 3xf32=0,2,3
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.round ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.sqrt
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,1.5,2.5
// Expect: 3xf32=0.5,1.224745,1.581139
// Tolerance: rel=1e-6 abs=0
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.sqrt ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.rsqrt
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,1.5,2.5
// Expect: 3xf32=2,0.8164966,0.6324555
// Tolerance: rel=1e-6 abs=0
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.rsqrt ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.square
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,-1.5,2.5
// Expect: 3xf32=0.0625,2.25,6.25
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.square ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.tanh
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,-1.5,2.5
// Expect: 3xf32=0.2449187,-0.9051483,0.9866143
// Tolerance: rel=1e-6 abs=0
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.tanh ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.erf
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=0.25,-1.5,2.5
// Expect: 3xf32=0.2763264,-0.9661051,0.999593
// Tolerance: rel=1e-6 abs=0
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.erf ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.add on i8
// Passes: --linalg-generalize-named-ops
// Input: 3xi8=1,127,-3
// Input: 3xi8=2,1,3
// Expect: 3xi8=3,-128,0
func.func @main(%a: tensor<3xi8>, %b: tensor<3xi8>) -> tensor<3xi8> {
  %r = linalg.add ins(%a, %b : tensor<3xi8>, tensor<3xi8>) outs(%a : tensor<3xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// What: linalg.add on i1
// Passes: --linalg-generalize-named-ops
// Input: 3xi1=0,1,1
// Input: 3xi1=0,0,1
// Expect: 3xi1=0,1,1
func.func @main(%a: tensor<3xi1>, %b: tensor<3xi1>) -> tensor<3xi1> {
  %r = linalg.add ins(%a, %b : tensor<3xi1>, tensor<3xi1>) outs(%a : tensor<3xi1>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

// What: linalg.sub on f32
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=1,2,3
// Input: 3xf32=3,2,1
// Expect: 3xf32=-2,0,2
func.func @main(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.sub ins(%a, %b : tensor<3xf32>, tensor<3xf32>) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.mul on i1
// Passes: --linalg-generalize-named-ops
// Input: 3xi1=0,1,1
// Input: 3xi1=1,0,1
// Expect: 3xi1=0,0,1
func.func @main(%a: tensor<3xi1>, %b: tensor<3xi1>) -> tensor<3xi1> {
  %r = linalg.mul ins(%a, %b : tensor<3xi1>, tensor<3xi1>) outs(%a : tensor<3xi1>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

// What: linalg.div on i8
// Passes: --linalg-generalize-named-ops
// Input: 3xi8=-7,7,6
// Input: 3xi8=2,2,-3
// Expect: 3xi8=-3,3,-2
func.func @main(%a: tensor<3xi8>, %b: tensor<3xi8>) -> tensor<3xi8> {
  %r = linalg.div ins(%a, %b : tensor<3xi8>, tensor<3xi8>) outs(%a : tensor<3xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// What: linalg.div_unsigned on i8
// Passes: --linalg-generalize-named-ops
// Input: 3xi8=-2,7,6
// Input: 3xi8=2,2,-3
// Expect: 3xi8=127,3,0
func.func @main(%a: tensor<3xi8>, %b: tensor<3xi8>) -> tensor<3xi8> {
  %r = linalg.div_unsigned ins(%a, %b : tensor<3xi8>, tensor<3xi8>) outs(%a : tensor<3xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// What: linalg.max on f32
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=nan,-0.0,1
// Input: 3xf32=1,0,2
// Expect: 3xf32=nan,0,2
func.func @main(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.max ins(%a, %b : tensor<3xf32>, tensor<3xf32>) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.min on i8
// Passes: --linalg-generalize-named-ops
// Input: 3xi8=-1,2,3
// Input: 3xi8=1,1,4
// Expect: 3xi8=-1,1,3
func.func @main(%a: tensor<3xi8>, %b: tensor<3xi8>) -> tensor<3xi8> {
  %r = linalg.min ins(%a, %b : tensor<3xi8>, tensor<3xi8>) outs(%a : tensor<3xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// What: linalg.powf on f32
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=2,4,9
// Input: 3xf32=3,0.5,0
// Expect: 3xf32=8,2,1
func.func @main(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.powf ins(%a, %b : tensor<3xf32>, tensor<3xf32>) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.select broadcasts a scalar
// Passes: --linalg-generalize-named-ops
// Input: 3xi1=1,0,1
// Input: 3xf32=1,2,3
// Input: f32=9
// Expect: 3xf32=1,9,3
func.func @main(%c: tensor<3xi1>, %a: tensor<3xf32>, %s: f32) -> tensor<3xf32> {
  %r = linalg.select ins(%c, %a, %s : tensor<3xi1>, tensor<3xf32>, f32) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What: linalg.copy casts as its attribute says
// Passes: --linalg-generalize-named-ops
// Input: 3xi8=-1,2,-128
// Input: 3xf32=0,0,0
// Expect: 3xf32=-1,2,-128
// Expect: 3xf32=255,2,128
func.func @main(%x: tensor<3xi8>, %o: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %s = linalg.copy ins(%x : tensor<3xi8>) outs(%o : tensor<3xf32>) -> tensor<3xf32>
  %u = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%x : tensor<3xi8>) outs(%o : tensor<3xf32>) -> tensor<3xf32>
  return %s, %u : tensor<3xf32>, tensor<3xf32>
}

// -----

// What: linalg.elementwise reads through its maps
// Passes: --linalg-generalize-named-ops
// Input: 2x2xi32=1,2,3,4
// Input: 2xi32=10,-20
// Expect: 2x2xi32=10,10,-20,-20
func.func @main(%m: tensor<2x2xi32>, %v: tensor<2xi32>) -> tensor<2x2xi32> {
  %r = linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned>
    indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]
    ins(%m, %v : tensor<2x2xi32>, tensor<2xi32>) outs(%m : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// What: LLVM 24's linalg.elementwise, with a kind that LLVM 22 has and one that it lacks
// Passes: --linalg-generalize-named-ops
// Input: 3xf32=1,2,8
// Expect: 3xf32=1,3,11
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %l = linalg.elementwise <log2> ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  %r = linalg.elementwise <add> ins(%l, %x : tensor<3xf32>, tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
