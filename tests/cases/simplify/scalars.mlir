// What: two integer clamps merge into one
// Passes: --simplify
// Input: 4xi32=-50,0,7,90
// Expect: 4xi32=-5,0,7,10
func.func @main(%x: tensor<4xi32>) -> tensor<4xi32> {
  %a = arith.constant dense<-20> : tensor<4xi32>
  %b = arith.constant dense<10> : tensor<4xi32>
  %c = arith.constant dense<-5> : tensor<4xi32>
  %d = arith.constant dense<30> : tensor<4xi32>
  %0 = arith.maxsi %x, %a : tensor<4xi32>
  %1 = arith.minsi %0, %b : tensor<4xi32>
  %2 = arith.maxsi %1, %c : tensor<4xi32>
  %3 = arith.minsi %2, %d : tensor<4xi32>
  return %3 : tensor<4xi32>
}

// -----

// What: a ReLU after a saturating cast moves into its clamp
// Passes: --simplify
// Input: i32=-300
// Expect: i8=0
func.func @main(%x: i32) -> i8 {
  %low = arith.constant -128 : i32
  %high = arith.constant 127 : i32
  %zero = arith.constant 0 : i8
  %0 = arith.maxsi %x, %low : i32
  %1 = arith.minsi %0, %high : i32
  %2 = arith.trunci %1 : i32 to i8
  %3 = arith.maxsi %2, %zero : i8
  return %3 : i8
}

// -----

// What: a clamp whose middle is used elsewhere gains no op
// Passes: --simplify
// Input: i32=-50
// Expect: i32=-20
// Expect: i32=-5
func.func @main(%x: i32) -> (i32, i32) {
  %a = arith.constant -20 : i32
  %b = arith.constant 10 : i32
  %c = arith.constant -5 : i32
  %0 = arith.maxsi %x, %a : i32
  %1 = arith.minsi %0, %b : i32
  %2 = arith.maxsi %1, %c : i32
  return %1, %2 : i32, i32
}

// -----

// What: the range of a generic's result reaches a clamp behind a reshape
// Passes: --simplify
// Input: 2x2xi8=-128,0,5,127
// Expect: 4xi32=-100,0,5,127
func.func @main(%x: tensor<2x2xi8>) -> tensor<4xi32> {
  %low = arith.constant dense<-100> : tensor<4xi32>
  %high = arith.constant dense<200> : tensor<4xi32>
  %empty = tensor.empty() : tensor<2x2xi32>
  %wide = linalg.map { arith.extsi } ins(%x : tensor<2x2xi8>) outs(%empty : tensor<2x2xi32>)
  %flat = tensor.collapse_shape %wide [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  %0 = arith.maxsi %flat, %low : tensor<4xi32>
  %1 = arith.minsi %0, %high : tensor<4xi32>
  return %1 : tensor<4xi32>
}

// -----

// What: an accumulator does not keep the range of its first value
// Passes: --simplify
// Input: 3xi8=50,40,30
// Expect: i32=100
func.func @main(%x: tensor<3xi8>) -> tensor<i32> {
  %init = arith.constant dense<0> : tensor<i32>
  %limit = arith.constant 100 : i32
  %sum = linalg.reduce ins(%x : tensor<3xi8>) outs(%init : tensor<i32>) dimensions = [0]
    (%item: i8, %so_far: i32) {
      %wide = arith.extsi %item : i8 to i32
      %next = arith.addi %so_far, %wide : i32
      %capped = arith.minsi %next, %limit : i32
      linalg.yield %capped : i32
    }
  return %sum : tensor<i32>
}

// -----

// What: a padding value widens the range of a tensor
// Passes: --simplify
// Input: 2xi8=1,2
// Expect: 3xi32=255,1,2
func.func @main(%x: tensor<2xi8>) -> tensor<3xi32> {
  %large = arith.constant 1000 : i32
  %limit = arith.constant dense<255> : tensor<3xi32>
  %wide = arith.extui %x : tensor<2xi8> to tensor<2xi32>
  %padded = tensor.pad %wide low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %large : i32
  } : tensor<2xi32> to tensor<3xi32>
  %0 = arith.minsi %padded, %limit : tensor<3xi32>
  return %0 : tensor<3xi32>
}

// -----

// What: masks stored as 0 or 1 are combined without casts
// Passes: --simplify
// Input: i8=3
// Input: i8=1
// Expect: i8=0
func.func @main(%x: i8, %y: i8) -> i8 {
  %one = arith.constant 1 : i8
  %true = arith.constant true
  %a = arith.andi %x, %one : i8
  %b = arith.andi %y, %one : i8
  %p = arith.trunci %a : i8 to i1
  %q = arith.trunci %b : i8 to i1
  %both = arith.andi %p, %q : i1
  %not = arith.xori %both, %true : i1
  %0 = arith.extui %not : i1 to i8
  return %0 : i8
}

// -----

// What: adding 0.0 stays, unless the value cannot be -0.0
// Passes: --simplify
// Input: f32=-0.0
// Input: i8=0
// Expect: f32=0
// Expect: f32=0
func.func @main(%x: f32, %n: i8) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.sitofp %n : i8 to f32
  %2 = arith.addf %1, %zero : f32
  return %0, %2 : f32, f32
}

// -----

// What: a second ReLU goes, and NaN still comes through
// Passes: --simplify
// Input: 3xf32=nan,-0.0,-2
// Expect: 3xf32=nan,0,0
func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %zero = arith.constant dense<0.0> : tensor<3xf32>
  %six = arith.constant dense<6.0> : tensor<3xf32>
  %0 = arith.maximumf %x, %zero : tensor<3xf32>
  %1 = arith.minimumf %0, %six : tensor<3xf32>
  %2 = arith.maximumf %1, %zero : tensor<3xf32>
  return %2 : tensor<3xf32>
}

// -----

// What: a select keeps the poison of its other arm away
// Passes: --simplify
// Input: i1=0
// Input: i8=9
// Expect: i1=0
func.func @main(%c: i1, %by: i8) -> i1 {
  %false = arith.constant false
  %one = arith.constant 1 : i8
  %poison = arith.shli %one, %by : i8
  %bit = arith.trunci %poison : i8 to i1
  %0 = arith.select %c, %bit, %false : i1
  return %0 : i1
}

// -----

// What: a rescale by a power of two becomes one shift
// Passes: --simplify
// Input: i8=-77
// Expect: i64=-80740352
func.func @main(%x: i8) -> i64 {
  %multiplier = arith.constant 1073741824 : i64
  %half = arith.constant 512 : i64
  %shift = arith.constant 10 : i64
  %0 = arith.extsi %x : i8 to i64
  %1 = arith.muli %0, %multiplier : i64
  %2 = arith.addi %1, %half : i64
  %3 = arith.shrsi %2, %shift : i64
  return %3 : i64
}

// -----

// What: a pattern matches into a region
// Passes: --simplify
// Input: i1=1
// Input: i32=4
// Expect: i32=9
func.func @main(%c: i1, %x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %0 = arith.addi %x, %two : i32
  %1 = scf.if %c -> i32 {
    %2 = arith.addi %0, %three : i32
    scf.yield %2 : i32
  } else {
    scf.yield %0 : i32
  }
  return %1 : i32
}

// -----

// What: a tensor of dynamic shape gets no constant
// Passes: --simplify
// Input: 2xi32=3,4
// Expect: 2xi32=0,0
func.func @main(%x: tensor<?xi32>) -> tensor<?xi32> {
  %0 = arith.subi %x, %x : tensor<?xi32>
  return %0 : tensor<?xi32>
}

// -----

// What: an op with two results stays one op
// Passes: --simplify
// Input: i8=200
// Input: i8=3
// Expect: i8=88
// Expect: i8=2
func.func @main(%x: i8, %y: i8) -> (i8, i8) {
  %zero = arith.constant 0 : i8
  %same = arith.addi %x, %zero : i8
  %low, %high = arith.mului_extended %same, %y : i8
  return %low, %high : i8, i8
}

// -----

// What: an accumulator that is 0 or 1 is not masked, and one that starts wider is
// Passes: --optimize
// Input: 3xi8=0,0,0
// Input: 1xi8=6
// Expect: 1xi8=0
// Expect: 1xi8=0
func.func @main(%x: tensor<3xi8>, %wide: tensor<1xi8>) -> (tensor<1xi8>, tensor<1xi8>) {
  %none = arith.constant dense<0> : tensor<1xi8>
  %zero = arith.constant 0 : i8
  %0:2 = linalg.generic {
    indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%x : tensor<3xi8>) outs(%none, %wide : tensor<1xi8>, tensor<1xi8>) {
  ^bb0(%item: i8, %a: i8, %b: i8):
    %is_set = arith.cmpi ne, %item, %zero : i8
    %a_bit = arith.trunci %a : i8 to i1
    %b_bit = arith.trunci %b : i8 to i1
    %a_any = arith.ori %a_bit, %is_set : i1
    %b_any = arith.ori %b_bit, %is_set : i1
    %a_next = arith.extui %a_any : i1 to i8
    %b_next = arith.extui %b_any : i1 to i8
    linalg.yield %a_next, %b_next : i8, i8
  } -> (tensor<1xi8>, tensor<1xi8>)
  return %0#0, %0#1 : tensor<1xi8>, tensor<1xi8>
}

// -----

// What: an op that a rewrite leaves as it was still comes after its operands
// Passes: --simplify
// Input: i32=9
// Expect: i32=29
// Expect: i32=9
func.func @main(%x: i32) -> (i32, i32) {
  %ten = arith.constant 10 : i32
  %half = arith.addi %x, %ten : i32
  %mixed = arith.addi %half, %ten : i32
  %digit = arith.remui %mixed, %ten : i32
  %is_large = arith.cmpi uge, %digit, %ten : i32
  %limited = arith.select %is_large, %ten, %digit : i32
  return %mixed, %limited : i32, i32
}
