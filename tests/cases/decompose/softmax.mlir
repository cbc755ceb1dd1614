// What: softmax along an outer, dynamic dimension subtracts the maximum
// Passes: --decompose
// Input: 2x2xf32=1000,-inf,1000,3
// Expect: 2x2xf32=0.5,0,0.5,1
func.func @main(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %r = linalg.softmax dimension(0) ins(%x : tensor<?x2xf32>) outs(%x : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// -----

// What: softmax of a memref, in place
// Passes: --decompose
// Input: 2xf32=5,5
// Expect: f32=0.5
func.func @main(%x: tensor<2xf32>) -> f32 {
  %buffer = memref.alloc() : memref<2xf32>
  %c0 = arith.constant 0 : index
  %x0 = tensor.extract %x[%c0] : tensor<2xf32>
  memref.store %x0, %buffer[%c0] : memref<2xf32>
  %c1 = arith.constant 1 : index
  %x1 = tensor.extract %x[%c1] : tensor<2xf32>
  memref.store %x1, %buffer[%c1] : memref<2xf32>
  linalg.softmax dimension(0) ins(%buffer : memref<2xf32>) outs(%buffer : memref<2xf32>)
  %r = memref.load %buffer[%c0] : memref<2xf32>
  return %r : f32
}

// -----

// What: softmax of integers
// Passes: --decompose
// Expect-error: its elements are not floats
func.func @main(%i: tensor<4xi32>) {
  %r = linalg.softmax dimension(0) ins(%i : tensor<4xi32>) outs(%i : tensor<4xi32>) -> tensor<4xi32>
  return
}
