// What: an empty tensor has a size for each dynamic extent
// Expect-error: incorrect number of dynamic sizes, has 0, expected 1
func.func @f() {
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

// What: a splat has no spare size
// Expect-error: incorrect number of dynamic sizes, has 1, expected 0
func.func @f(%a: f32, %n: index) {
  %0 = tensor.splat %a[%n] : tensor<4xf32>
  return
}

// -----

// What: a rank-0 tensor has no dimension
// Expect-error: non-0-ranked or unranked tensor
func.func @f(%n: index, %z: tensor<f32>) {
  %0 = tensor.dim %z, %n : tensor<f32>
  return
}

// -----

// What: a read has an index for each dimension
// Expect-error: incorrect number of indices
func.func @f(%n: index, %m: tensor<2x3xf32>) {
  %0 = tensor.extract %m[%n] : tensor<2x3xf32>
  return
}

// -----

// What: a write has an index for each dimension
// Expect-error: incorrect number of indices
func.func @f(%a: f32, %n: index, %t: tensor<4xf32>) {
  %0 = tensor.insert %a into %t[%n, %n] : tensor<4xf32>
  return
}

// -----

// What: the elements fill the tensor
// Expect-error: got 2 operands and 3 types
func.func @f(%a: f32) {
  %0 = tensor.from_elements %a, %a : tensor<3xf32>
  return
}

// -----

// What: the elements have the tensor's type
// Expect-error: operand types match result element type
func.func @f(%i: i32) {
  %0 = "tensor.from_elements"(%i) : (i32) -> tensor<1xf32>
  return
}

// -----

// What: a generator takes indices
// Expect-error: all body arguments must be index
func.func @f() {
  %0 = tensor.generate {
  ^bb0(%x: f32):
    tensor.yield %x : f32
  } : tensor<2xf32>
  return
}

// -----

// What: a generator takes an index for each dimension
// Expect-error: one body argument per input dimension
func.func @f(%a: f32) {
  %0 = tensor.generate {
    tensor.yield %a : f32
  } : tensor<2xf32>
  return
}

// -----

// What: a generator yields an element
// Expect-error: of the tensor element type
func.func @f() {
  %0 = tensor.generate {
  ^bb0(%x: index):
    tensor.yield %x : index
  } : tensor<2xf32>
  return
}

// -----

// What: a cast keeps the element type
// Expect-error: are cast incompatible
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<4xi32>
  return
}

// -----

// What: a bitcast keeps the width
// Expect-error: are cast incompatible
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi8>
  return
}

// -----

// What: a reshape keeps the element type
// Expect-error: element types of source and destination
func.func @f(%t: tensor<4xf32>, %sh: tensor<2xindex>) {
  %0 = tensor.reshape %t(%sh) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x2xi32>
  return
}

// -----

// What: a reshape keeps the element count
// Expect-error: same number of elements
func.func @f(%t: tensor<4xf32>, %sh: tensor<2xindex>) {
  %0 = tensor.reshape %t(%sh) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  return
}

// -----

// What: a ranked reshape has a shape of known length
// Expect-error: shape operand with dynamic length
func.func @f(%t: tensor<4xf32>, %ds: tensor<?xindex>) {
  %0 = tensor.reshape %t(%ds) : (tensor<4xf32>, tensor<?xindex>) -> tensor<2x2xf32>
  return
}

// -----

// What: a reshape has an extent for each dimension
// Expect-error: length of shape operand differs
func.func @f(%t: tensor<4xf32>, %sh: tensor<2xindex>) {
  %0 = tensor.reshape %t(%sh) : (tensor<4xf32>, tensor<2xindex>) -> tensor<4xf32>
  return
}

// -----

// What: a collapse does not raise the rank
// Expect-error: higher (or same) rank
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

// What: a collapse has a group for each dimension
// Expect-error: number of reassociation maps
func.func @f(%m: tensor<2x3xf32>) {
  %0 = tensor.collapse_shape %m [[0], [1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

// What: a group is not empty
// Expect-error: must not be empty
func.func @f(%m: tensor<2x3xf32>) {
  %0 = tensor.collapse_shape %m [[0, 1], []] : tensor<2x3xf32> into tensor<6x1xf32>
  return
}

// -----

// What: groups are in order
// Expect-error: valid and contiguous
func.func @f(%m: tensor<2x3xf32>) {
  %0 = tensor.collapse_shape %m [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

// What: a collapsed extent is the product
// Expect-error: static value of 6
func.func @f(%m: tensor<2x3xf32>) {
  %0 = tensor.collapse_shape %m [[0, 1]] : tensor<2x3xf32> into tensor<5xf32>
  return
}

// -----

// What: a collapse keeps the element type
// Expect-error: expected collapsed type to be
func.func @f(%m: tensor<2x3xf32>) {
  %0 = tensor.collapse_shape %m [[0, 1]] : tensor<2x3xf32> into tensor<6xi32>
  return
}

// -----

// What: a dynamic group comes from a dynamic extent
// Expect-error: to be dynamic
func.func @f(%n: index, %t: tensor<4xf32>) {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [%n, 2] : tensor<4xf32> into tensor<?x2xf32>
  return
}

// -----

// What: an expansion has an extent for each dimension
// Expect-error: equal to the output rank
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

// What: a slice has an offset for each dimension
// Expect-error: expected 2 offset values
func.func @f(%m: tensor<2x3xf32>) {
  %0 = tensor.extract_slice %m[0] [1] [1] : tensor<2x3xf32> to tensor<1xf32>
  return
}

// -----

// What: an offset is not negative
// Expect-error: expected offsets to be non-negative
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[-1] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

// What: a slice starts inside
// Expect-error: offset 0 is out-of-bounds: 4 >= 4
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[4] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

// What: a slice ends inside
// Expect-error: runs out-of-bounds: 4 >= 4
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[0] [3] [2] : tensor<4xf32> to tensor<3xf32>
  return
}

// -----

// What: a slice drops only unit dimensions
// Expect-error: or a rank-reduced version
func.func @f(%m: tensor<2x3xf32>) {
  %0 = tensor.extract_slice %m[0, 0] [2, 3] [1, 1] : tensor<2x3xf32> to tensor<3xf32>
  return
}

// -----

// What: a slice does not raise the rank
// Expect-error: smaller or equal to the other rank
func.func @f(%t: tensor<4xf32>, %m: tensor<2x3xf32>) {
  %0 = tensor.insert_slice %m into %t[0] [2] [1] : tensor<2x3xf32> into tensor<4xf32>
  return
}

// -----

// What: a slice keeps the element type
// Expect-error: expected element type to be 'f32'
func.func @f(%t: tensor<4xf32>, %ti: tensor<4xi32>) {
  %0 = tensor.insert_slice %ti into %t[0] [4] [1] : tensor<4xi32> into tensor<4xf32>
  return
}

// -----

// What: a parallel write is inside scf.forall
// Expect-error: scf.forall.in_parallel
func.func @f(%t: tensor<4xf32>) {
  tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

// What: a padded extent is the sum
// Expect-error: does not match the inferred type
func.func @f(%a: f32, %t: tensor<4xf32>) {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%x: index):
    tensor.yield %a : f32
  } : tensor<4xf32> to tensor<7xf32>
  return
}

// -----

// What: a padded extent does not overflow
// Expect-error: negative or overflows
func.func @f(%a: f32, %t: tensor<4xf32>) {
  %0 = tensor.pad %t low[9223372036854775807] high[1] {
  ^bb0(%x: index):
    tensor.yield %a : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

// What: padding takes an index for each dimension
// Expect-error: expected the block to have 1 arguments
func.func @f(%a: f32, %t: tensor<4xf32>) {
  %0 = tensor.pad %t low[1] high[1] {
    tensor.yield %a : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

// What: padding takes indices
// Expect-error: to be an index
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%x: f32):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

// What: padding yields an element
// Expect-error: expected yield type to match
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%x: index):
    tensor.yield %x : index
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

// What: a concatenation has an input
// Expect-error: requires at least one input
func.func @f() {
  %0 = tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----

// What: a concatenation keeps the rank
// Expect-error: must match result rank
func.func @f(%t: tensor<4xf32>, %m: tensor<2x3xf32>) {
  %0 = tensor.concat dim(0) %t, %m : (tensor<4xf32>, tensor<2x3xf32>) -> tensor<10xf32>
  return
}

// -----

// What: a concatenation keeps the element type
// Expect-error: element type must match
func.func @f(%t: tensor<4xf32>, %ti: tensor<4xi32>) {
  %0 = tensor.concat dim(0) %t, %ti : (tensor<4xf32>, tensor<4xi32>) -> tensor<8xf32>
  return
}

// -----

// What: a concatenation is along a dimension
// Expect-error: less than the tensor rank
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.concat dim(-1) %t : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: the other extents of a concatenation agree
// Expect-error: non-concatenated dimension 0
func.func @f(%m: tensor<2x3xf32>, %part: tensor<5x3xf32>) {
  %0 = tensor.concat dim(1) %m, %part : (tensor<2x3xf32>, tensor<5x3xf32>) -> tensor<?x6xf32>
  return
}

// -----

// What: a concatenated extent is the sum
// Expect-error: does not match inferred shape
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.concat dim(0) %t, %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<9xf32>
  return
}

// -----

// What: a gather names a dimension
// Expect-error: must be non-empty
func.func @f(%m: tensor<2x3xf32>, %ix: tensor<5x1xindex>) {
  %0 = tensor.gather %m[%ix] gather_dims([]) : (tensor<2x3xf32>, tensor<5x1xindex>) -> tensor<5x3xf32>
  return
}

// -----

// What: a gather has a coordinate for each dimension
// Expect-error: length must match
func.func @f(%m: tensor<2x3xf32>, %ix: tensor<5x1xindex>) {
  %0 = tensor.gather %m[%ix] gather_dims([0, 1]) : (tensor<2x3xf32>, tensor<5x1xindex>) -> tensor<5x3xf32>
  return
}

// -----

// What: a gather's dimension exists
// Expect-error: must be smaller than source rank
func.func @f(%m: tensor<2x3xf32>, %ix: tensor<5x1xindex>) {
  %0 = tensor.gather %m[%ix] gather_dims([2]) : (tensor<2x3xf32>, tensor<5x1xindex>) -> tensor<5x3xf32>
  return
}

// -----

// What: a gather gives a slice for each coordinate
// Expect-error: result type mismatch
func.func @f(%m: tensor<2x3xf32>, %ix: tensor<5x1xindex>) {
  %0 = tensor.gather %m[%ix] gather_dims([1]) : (tensor<2x3xf32>, tensor<5x1xindex>) -> tensor<5x3xf32>
  return
}

// -----

// What: a scatter has distinct coordinates
// Expect-error: requires 'unique' attribute
func.func @f(%m: tensor<2x3xf32>, %ix: tensor<5x1xindex>, %part: tensor<5x3xf32>) {
  %0 = tensor.scatter %part into %m[%ix] scatter_dims([0]) : (tensor<5x3xf32>, tensor<2x3xf32>, tensor<5x1xindex>) -> tensor<2x3xf32>
  return
}
