// What: variables
tosa.variable @total = dense<0.0> : tensor<2xf32>
tosa.variable @history : tensor<?xf32>
func.func @main() {
  %0 = tosa.variable_read @total : tensor<2xf32>
  tosa.variable_write @history, %0 : tensor<2xf32>
  return
}

// -----

// What: block scaling
func.func @main(%x: tensor<1x2x32xf32>) {
  %data, %scale = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf32>) -> (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>)
  %0 = tosa.cast_from_block_scaled %data, %scale {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x32xf32>
  %1 = tosa.matmul_t_block_scaled %data, %scale, %data, %scale {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x2xf32>
  return
}

// -----

// What: a custom operator on a quantised type
func.func @main(%x: tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) {
  %0 = tosa.custom %x {operator_name = "blur", domain_name = "demo", implementation_attrs = ""} : (tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<2xf32>
  return
}

// -----

// What: LLVM 24's clauses
// Input: 1x1x2x1xf32=nan,7
// Expect: 1x1x1x2xf32=1,6
func.func @main(%x: tensor<1x1x2x1xf32>) -> tensor<1x1x1x2xf32> {
  %0 = tosa.const values(dense<1.0> : tensor<1x1x1x1xf32>) : () -> tensor<1x1x1x1xf32>
  %1 = tosa.max_pool2d %x kernel([1, 2]) stride([1, 1]) pad([0, 0, 0, 0]) nan_mode<IGNORE> : (tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32>
  %2 = tosa.clamp %1 min_val(0.0 : f32) max_val(6.0 : f32) : (tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  %3 = tosa.concat %0, %2 axis(3) {note = "kept"} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x2xf32>
  return %3 : tensor<1x1x1x2xf32>
}

// -----

// What: an initial value of another shape keeps its variable's shape
"tosa.variable"() <{
  initial_value = dense<0.0> : tensor<f32>, sym_name = "total", type = f32, var_shape = dense<2> : tensor<1xindex>
}> : () -> ()
