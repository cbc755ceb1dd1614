// What: sort without ins carries a second operand along, and keeps ties in order
// Passes: --decompose
// Input: 2x3xi32=3,1,1,0,9,-4
// Input: 2x3xf32=1,2,3,4,5,6
// Expect: 2x3xi32=1,1,3,-4,0,9
// Expect: 2x3xf32=2,3,1,6,4,5
func.func @main(%k: tensor<2x3xi32>, %v: tensor<2x3xf32>) -> (tensor<2x3xi32>, tensor<2x3xf32>) {
  %r:2 = iree_linalg_ext.sort dimension(1) outs(%k, %v : tensor<2x3xi32>, tensor<2x3xf32>) {
  ^bb0(%lhs: i32, %rhs: i32, %c: f32, %d: f32):
    %ordered = arith.cmpi sle, %lhs, %rhs : i32
    iree_linalg_ext.yield %ordered : i1
  } -> tensor<2x3xi32>, tensor<2x3xf32>
  return %r#0, %r#1 : tensor<2x3xi32>, tensor<2x3xf32>
}

// -----

// What: sort with ins, along an outer, dynamic dimension
// Passes: --decompose
// Input: 3x2xi32=1,6,3,5,2,4
// Input: 3x2xi32=0,0,0,0,0,0
// Expect: 3x2xi32=3,6,2,5,1,4
func.func @main(%k: tensor<?x2xi32>, %o: tensor<?x2xi32>) -> tensor<?x2xi32> {
  %r = iree_linalg_ext.sort dimension(0) is_stable(true) ins(%k : tensor<?x2xi32>) outs(%o : tensor<?x2xi32>) {
  ^bb0(%lhs: i32, %rhs: i32):
    %ordered = arith.cmpi sgt, %lhs, %rhs : i32
    iree_linalg_ext.yield %ordered : i1
  } -> tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}

// -----

// What: sort of a memref
// Passes: --decompose
// Input: 2xi32=8,3
// Expect: i32=3
func.func @main(%x: tensor<2xi32>) -> i32 {
  %buffer = memref.alloc() : memref<2xi32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.extract %x[%c0] : tensor<2xi32>
  memref.store %x0, %buffer[%c0] : memref<2xi32>
  %c1 = arith.constant 1 : index
  %x1 = tensor.extract %x[%c1] : tensor<2xi32>
  memref.store %x1, %buffer[%c1] : memref<2xi32>
  iree_linalg_ext.sort dimension(0) outs(%buffer : memref<2xi32>) {
  ^bb0(%lhs: i32, %rhs: i32):
    %ordered = arith.cmpi slt, %lhs, %rhs : i32
    iree_linalg_ext.yield %ordered : i1
  }
  %r = memref.load %buffer[%c0] : memref<2xi32>
  return %r : i32
}

// -----

// What: the dimension is out of range
// Expect-error: dimension must be within
func.func @main(%i: tensor<4xi32>) {
  %r = iree_linalg_ext.sort dimension(1) outs(%i : tensor<4xi32>) {
  ^bb0(%lhs: i32, %rhs: i32):
    %ordered = arith.cmpi slt, %lhs, %rhs : i32
    iree_linalg_ext.yield %ordered : i1
  } -> tensor<4xi32>
  return
}

// -----

// What: shapes differ
// Expect-error: same shape as other operands
func.func @main(%i: tensor<4xi32>, %w: tensor<5xf32>) {
  %r:2 = iree_linalg_ext.sort dimension(0) outs(%i, %w : tensor<4xi32>, tensor<5xf32>) {
  ^bb0(%lhs: i32, %rhs: i32, %y: f32, %z: f32):
    %ordered = arith.cmpi slt, %lhs, %rhs : i32
    iree_linalg_ext.yield %ordered : i1
  } -> tensor<4xi32>, tensor<5xf32>
  return
}

// -----

// What: the body lacks arguments
// Expect-error: should have 4 arguments
func.func @main(%i: tensor<4xi32>, %v: tensor<4xf32>) {
  %r:2 = iree_linalg_ext.sort dimension(0) outs(%i, %v : tensor<4xi32>, tensor<4xf32>) {
  ^bb0(%lhs: i32, %rhs: i32):
    %ordered = arith.cmpi slt, %lhs, %rhs : i32
    iree_linalg_ext.yield %ordered : i1
  } -> tensor<4xi32>, tensor<4xf32>
  return
}

// -----

// What: the body takes another type
// Expect-error: should be of type 'f32'
func.func @main(%v: tensor<4xf32>) {
  %r = iree_linalg_ext.sort dimension(0) outs(%v : tensor<4xf32>) {
  ^bb0(%lhs: i32, %rhs: i32):
    %ordered = arith.cmpi slt, %lhs, %rhs : i32
    iree_linalg_ext.yield %ordered : i1
  } -> tensor<4xf32>
  return
}

// -----

// What: the body yields no i1
// Expect-error: of type i1
func.func @main(%i: tensor<4xi32>) {
  %r = iree_linalg_ext.sort dimension(0) outs(%i : tensor<4xi32>) {
  ^bb0(%a: i32, %y: i32):
    iree_linalg_ext.yield %a : i32
  } -> tensor<4xi32>
  return
}

// -----

// What: a sort of rank 64 needs a loop too many
// Passes: --decompose
// Expect-error: over 64 loops
!deep = tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xi1>
func.func @main(%x: !deep) {
  %r = iree_linalg_ext.sort dimension(0) outs(%x : !deep) {
  ^bb0(%a: i1, %b: i1):
    iree_linalg_ext.yield %a : i1
  } -> !deep
  return
}
