// What: A result may not hold an element of tensor.empty.
// Input: 2xi32=1,2
// Expect-error: returns a poison or uninitialised value
func.func @f(%x: tensor<2xi32>) -> tensor<3xi32> {
  %e = tensor.empty() : tensor<3xi32>
  %r = tensor.insert_slice %x into %e[0] [2] [1] : tensor<2xi32> into tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----
// What: Poison in a lane that select drops is harmless.
// Input: 3xi8=1,1,1
// Input: 3xi8=2,9,7
// Expect: 3xi8=4,1,-128
func.func @f(%x: tensor<3xi8>, %by: tensor<3xi8>) -> tensor<3xi8> {
  %width = arith.constant dense<8> : tensor<3xi8>
  %shifted = arith.shli %x, %by : tensor<3xi8>
  %fits = arith.cmpi ult, %by, %width : tensor<3xi8>
  %r = arith.select %fits, %shifted, %x : tensor<3xi1>, tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----
// What: A division by poison fails even if its result is not used.
// Input: i32=1
// Expect-error: divides by a poison
func.func @f(%x: i32) -> i32 {
  %p = ub.poison : i32
  %q = arith.divui %x, %p : i32
  return %x : i32
}

// -----
// What: An extract inside a generic is checked at each point.
// Input: 2xindex=1,3
// Input: 3xf32=1,2,3
// Expect-error: out of bounds
func.func @f(%at: tensor<2xindex>, %table: tensor<3xf32>) -> tensor<2xf32> {
  %e = tensor.empty() : tensor<2xf32>
  %r = linalg.map ins(%at : tensor<2xindex>) outs(%e : tensor<2xf32>) (%i: index, %old: f32) {
    %v = tensor.extract %table[%i] : tensor<3xf32>
    linalg.yield %v : f32
  }
  return %r : tensor<2xf32>
}

// -----
// What: Dynamic extents that should agree are checked.
// Input: 2xf32=1,2
// Input: 3xf32=1,2,3
// Expect-error: expected an extent of 3 at run time, got 2
func.func @f(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = arith.addf %x, %y : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----
// What: Freed memory cannot be read.
// Input: index=0
// Expect-error: memory that was freed
func.func @f(%i: index) -> f32 {
  %m = memref.alloc() : memref<2xf32>
  memref.dealloc %m : memref<2xf32>
  %v = memref.load %m[%i] : memref<2xf32>
  return %v : f32
}

// -----
// What: A branch may not depend on poison.
// Input: f32=1e20
// Expect-error: branches on a poison
func.func @f(%x: f32) {
  %fits = arith.fptoui %x : f32 to i1
  scf.if %fits {
  }
  return
}
