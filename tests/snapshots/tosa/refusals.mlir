// Passes: --lower-tosa

// a reshape by attribute
func.func @main(%a: tensor<4xf32>) {
  %0 = tosa.reshape %a {new_shape = array<i64: 2, 2>} : (tensor<4xf32>) -> tensor<2x2xf32>
  return
}

// -----

// a rank that nothing implies
func.func @main(%a: tensor<*xf32>) {
  %0 = tosa.abs %a : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

// a retired operator
func.func @main(%a: tensor<1x2xf32>, %b: tensor<1x2xf32>, %c: tensor<1xf32>) {
  %0 = tosa.fully_connected %a, %b, %c : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  return
}
