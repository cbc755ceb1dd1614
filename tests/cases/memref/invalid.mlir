// What: an allocation has a size for each dynamic extent
// Expect-error: dimension operand count
func.func @f() {
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

// What: an allocation has a value for each symbol
// Expect-error: symbol operand count
func.func @f() {
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

// What: an alignment is a power of two
// Expect-error: attribute 'alignment' failed to satisfy constraint
func.func @f() {
  %0 = memref.alloc() {alignment = 3} : memref<4xf32>
  return
}

// -----

// What: a stack allocation is inside a function
// Expect-error: AutomaticAllocationScope
%0 = memref.alloca() : memref<4xf32>

// -----

// What: a load has an index for each dimension
// Expect-error: incorrect number of indices for load
func.func @f(%n: index, %buf: memref<4x8xf32>) {
  %0 = memref.load %buf[%n] : memref<4x8xf32>
  return
}

// -----

// What: a store has an index for each dimension
// Expect-error: incorrect number of indices for store
func.func @f(%a: f32, %row: memref<8xf32>) {
  memref.store %a, %row[] : memref<8xf32>
  return
}

// -----

// What: a copy keeps the shape
// Expect-error: requires the same shape
func.func @f(%buf: memref<4x8xf32>, %row: memref<8xf32>) {
  memref.copy %buf, %row : memref<4x8xf32> to memref<8xf32>
  return
}

// -----

// What: a cast keeps the strides
// Expect-error: are cast incompatible
func.func @f(%row: memref<8xf32>) {
  %0 = memref.cast %row : memref<8xf32> to memref<8xf32, strided<[2]>>
  return
}

// -----

// What: a cast has a ranked side
// Expect-error: are cast incompatible
func.func @f(%any: memref<*xf32>) {
  %0 = memref.cast %any : memref<*xf32> to memref<*xf32>
  return
}

// -----

// What: a view has the offset of its first element
// Expect-error: mismatch of result layout
func.func @f(%buf: memref<4x8xf32>) {
  %0 = memref.subview %buf[1, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32>
  return
}

// -----

// What: a view has its source's strides
// Expect-error: mismatch of result layout
func.func @f(%buf: memref<4x8xf32>) {
  %0 = memref.subview %buf[0, 0] [4, 1] [1, 1] : memref<4x8xf32> to memref<4xf32>
  return
}

// -----

// What: a view stays in its memory space
// Expect-error: different memory spaces
func.func @f(%row: memref<8xf32>) {
  %0 = memref.subview %row[0] [8] [1] : memref<8xf32> to memref<8xf32, 1>
  return
}
