// Passes: --optimize

// A clamp after an i8 cast keeps only the bound that can bite.
func.func @after_cast(%x: tensor<8xi8>) -> tensor<8xf32> {
  %0 = tosa.cast %x : (tensor<8xi8>) -> tensor<8xf32>
  %1 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 255.0 : f32} : (tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// -----

// A ReLU is known through a slice, so the second one goes.
func.func @across_ops(%x: tensor<8xf32>) -> (tensor<8xf32>, tensor<4xf32>) {
  %0 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<8xf32>) -> tensor<8xf32>
  %1 = tensor.extract_slice %0[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %2 = tosa.clamp %1 {min_val = 0.0 : f32, max_val = 100.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %0, %2 : tensor<8xf32>, tensor<4xf32>
}

// -----

// An accumulator that holds 0 or 1 is not truncated.
func.func @any_and_all(%x: tensor<4x8xf32>, %y: tensor<4x8xf32>) -> (tensor<4x1xi1>, tensor<4x1xi1>) {
  %0 = tosa.greater %x, %y : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xi1>
  %1 = tosa.reduce_any %0 {axis = 1 : i32} : (tensor<4x8xi1>) -> tensor<4x1xi1>
  %2 = tosa.reduce_all %0 {axis = 1 : i32} : (tensor<4x8xi1>) -> tensor<4x1xi1>
  return %1, %2 : tensor<4x1xi1>, tensor<4x1xi1>
}
