// What: a reshape to rank 0 of more than one element is left alone
// Passes: --optimize
func.func @main(%x: tensor<4x4xf32>) -> tensor<1x1xf32> {
  %one = tensor.collapse_shape %x [] : tensor<4x4xf32> into tensor<f32>
  %y = tensor.expand_shape %one [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  return %y : tensor<1x1xf32>
}

// -----

// What: a pad of an empty tensor does not become a slice
// Passes: --optimize --target=x86-64-v3
func.func @main(%x: tensor<0x5xf32>, %value: f32) -> tensor<0x7xf32> {
  %y = tensor.pad %x low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<0x5xf32> to tensor<0x7xf32>
  return %y : tensor<0x7xf32>
}

// -----

// What: a scatter cannot change its destination's type
// Expect-error: expected a result of type 'tensor<4xf32>'
func.func @main(%x: tensor<2xf32>, %dest: tensor<4xf32>, %at: tensor<2x1xindex>) -> tensor<3xf32> {
  %y = tensor.scatter %x into %dest[%at] scatter_dims([0]) unique
    : (tensor<2xf32>, tensor<4xf32>, tensor<2x1xindex>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}
