// Passes: --simplify

// Two integer clamps merge into one.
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

// A ReLU after a saturating cast moves into its clamp.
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

// A clamp whose middle is used elsewhere gains no op.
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

// The range of a generic's result reaches a clamp behind a reshape.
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

// Masks stored as 0 or 1 are combined without casts.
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

// Adding 0.0 stays, unless the value cannot be -0.0.
func.func @main(%x: f32, %n: i8) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.sitofp %n : i8 to f32
  %2 = arith.addf %1, %zero : f32
  return %0, %2 : f32, f32
}

// -----

// A rescale by a power of two becomes one shift.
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

// A pattern matches into a region.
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

// An op with two results stays one op.
func.func @main(%x: i8, %y: i8) -> (i8, i8) {
  %zero = arith.constant 0 : i8
  %same = arith.addi %x, %zero : i8
  %low, %high = arith.mului_extended %same, %y : i8
  return %low, %high : i8, i8
}
