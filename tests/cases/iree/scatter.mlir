// What: scatter of rows applies repeated indices in order
// Passes: --decompose
// Input: 3x2xi32=10,20,30,40,50,60
// Input: 3xi8=2,0,2
// Input: 3x2xi32=1,2,3,4,5,6
// Expect: 3x2xi32=29,38,3,4,45,46
func.func @main(%u: tensor<3x2xi32>, %i: tensor<3xi8>, %o: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
    ins(%u, %i : tensor<3x2xi32>, tensor<3xi8>) outs(%o : tensor<3x2xi32>) {
  ^bb0(%new: i32, %old: i32):
    %next = arith.subi %new, %old : i32
    iree_linalg_ext.yield %next : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----

// What: scatter with a permuted dimension map skips masked updates, whatever their indices
// Passes: --decompose
// Input: 2xi32=10,20
// Input: 2x2xi32=1,2,99,99
// Input: 2xi1=1,0
// Input: 3x2xi32=1,2,3,4,5,6
// Expect: 3x2xi32=1,2,3,4,5,4
func.func @main(%u: tensor<2xi32>, %i: tensor<2x2xi32>, %m: tensor<2xi1>, %o: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = iree_linalg_ext.scatter dimension_map = [1, 0] unique_indices(true)
    ins(%u, %i, %m : tensor<2xi32>, tensor<2x2xi32>, tensor<2xi1>) outs(%o : tensor<3x2xi32>) {
  ^bb0(%new: i32, %old: i32):
    %next = arith.subi %new, %old : i32
    iree_linalg_ext.yield %next : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// -----

// What: the dimension map repeats a dimension
// Expect-error: dimension map is invalid
func.func @main(%v: tensor<4xf32>, %ix2: tensor<4x2xi32>, %m: tensor<4x4xf32>) {
  %r = iree_linalg_ext.scatter dimension_map = [0, 0] unique_indices(true) ins(%v, %ix2 : tensor<4xf32>, tensor<4x2xi32>) outs(%m : tensor<4x4xf32>) {
  ^bb0(%a: f32, %o: f32):
    iree_linalg_ext.yield %a : f32
  } -> tensor<4x4xf32>
  return
}

// -----

// What: there are too many indices for each update
// Expect-error: must match the last dimension of indices
func.func @main(%v: tensor<4xf32>, %ix2: tensor<4x2xi32>, %w: tensor<5xf32>) {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%v, %ix2 : tensor<4xf32>, tensor<4x2xi32>) outs(%w : tensor<5xf32>) {
  ^bb0(%a: f32, %o: f32):
    iree_linalg_ext.yield %a : f32
  } -> tensor<5xf32>
  return
}

// -----

// What: indices are floats
// Expect-error: expected indices to be integers
func.func @main(%v: tensor<4xf32>, %w: tensor<5xf32>) {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%w : tensor<5xf32>) {
  ^bb0(%a: f32, %o: f32):
    iree_linalg_ext.yield %a : f32
  } -> tensor<5xf32>
  return
}

// -----

// What: batches differ
// Expect-error: indices and update value at dim#0
func.func @main(%w: tensor<5xf32>, %ix: tensor<4x1xi32>) {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%w, %ix : tensor<5xf32>, tensor<4x1xi32>) outs(%w : tensor<5xf32>) {
  ^bb0(%a: f32, %o: f32):
    iree_linalg_ext.yield %a : f32
  } -> tensor<5xf32>
  return
}

// -----

// What: slices differ
// Expect-error: must match original value at dim#1
func.func @main(%m: tensor<4x4xf32>, %ix: tensor<4x1xi32>, %n: tensor<4x5xf32>) {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%m, %ix : tensor<4x4xf32>, tensor<4x1xi32>) outs(%n : tensor<4x5xf32>) {
  ^bb0(%a: f32, %o: f32):
    iree_linalg_ext.yield %a : f32
  } -> tensor<4x5xf32>
  return
}

// -----

// What: the mask is too wide
// Expect-error: expected mask to have i1
func.func @main(%v: tensor<4xf32>, %ix: tensor<4x1xi32>, %i: tensor<4xi32>, %w: tensor<5xf32>) {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%v, %ix, %i : tensor<4xf32>, tensor<4x1xi32>, tensor<4xi32>) outs(%w : tensor<5xf32>) {
  ^bb0(%a: f32, %o: f32):
    iree_linalg_ext.yield %a : f32
  } -> tensor<5xf32>
  return
}

// -----

// What: the body takes another type
// Expect-error: mismatch in argument 0
func.func @main(%v: tensor<4xf32>, %ix: tensor<4x1xi32>, %w: tensor<5xf32>) {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%v, %ix : tensor<4xf32>, tensor<4x1xi32>) outs(%w : tensor<5xf32>) {
  ^bb0(%a: f16, %o: f32):
    iree_linalg_ext.yield %o : f32
  } -> tensor<5xf32>
  return
}

// -----

// What: the body yields two values
// Expect-error: yield a single value
func.func @main(%v: tensor<4xf32>, %ix: tensor<4x1xi32>, %w: tensor<5xf32>) {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%v, %ix : tensor<4xf32>, tensor<4x1xi32>) outs(%w : tensor<5xf32>) {
  ^bb0(%a: f32, %o: f32):
    iree_linalg_ext.yield %a, %o : f32, f32
  } -> tensor<5xf32>
  return
}
