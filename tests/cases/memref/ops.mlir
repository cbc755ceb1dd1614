// What: a copy into a view is seen through the whole buffer
// Input: f32=5
// Expect: f32=5
// Expect: index=4
func.func @main(%x: f32) -> (f32, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %whole = memref.alloc(%c4) {alignment = 64} : memref<?x3xf32>
  %single = memref.alloca() : memref<1xf32>
  memref.store %x, %single[%c0] {nontemporal = true} : memref<1xf32>
  %view = memref.subview %whole[2, 2] [1, 1] [1, 1] : memref<?x3xf32> to memref<1xf32, strided<[3], offset: 8>>
  %any = memref.cast %view : memref<1xf32, strided<[3], offset: 8>> to memref<?xf32, strided<[?], offset: ?>>
  memref.copy %single, %any : memref<1xf32> to memref<?xf32, strided<[?], offset: ?>>
  %read = memref.load %whole[%c2, %c2] : memref<?x3xf32>
  %rows = memref.dim %whole, %c0 : memref<?x3xf32>
  memref.dealloc %whole : memref<?x3xf32>
  return %read, %rows : f32, index
}

// -----

// What: a linear map is a strided layout
func.func @view(%m: memref<4x4xf32, affine_map<(i, j)[s] -> (i * 8 + j + s)>>) {
  %0 = memref.subview %m[0, 1] [2, 2] [2, 1] : memref<4x4xf32, affine_map<(i, j)[s] -> (i * 8 + j + s)>> to memref<2x2xf32, strided<[16, 1], offset: ?>>
  return
}

// -----

// What: alignment in LLVM 24's spelling
func.func @aligned(%i: index) {
  %m = memref.alloc() alignment = 16 : memref<4xf32>
  %x = memref.load %m[%i] alignment(4) nontemporal(true) : memref<4xf32>
  memref.store %x, %m[%i] alignment(4) : memref<4xf32>
  return
}
