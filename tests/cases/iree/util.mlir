// What: functions, globals and barriers
util.global private mutable @state = dense<1.0> : tensor<2xf32>
util.global private @limit : i32
util.func private @swap(%new: tensor<2xf32>) -> tensor<2xf32> {
  %old = util.global.load @state : tensor<2xf32>
  %limit = util.global.load immutable @limit : i32
  util.global.store %new, @state : tensor<2xf32>
  util.return %old : tensor<2xf32>
}
util.func public @step() -> tensor<2xf32> {
  %twos = util.unfoldable_constant dense<2.0> : tensor<2xf32>
  %hidden = util.optimization_barrier %twos : tensor<2xf32>
  %old = util.call @swap(%hidden) : (tensor<2xf32>) -> tensor<2xf32>
  util.return %old : tensor<2xf32>
}

// -----

// What: a global is missing
// Expect-error: does not refer to a 'util.global'
func.func @main() {
  %x = util.global.load @missing : i32
  return
}

// -----

// What: a global is read as another type
// Expect-error: global type mismatch
util.global private @limit : i32
func.func @main() {
  %x = util.global.load @limit : f32
  return
}

// -----

// What: a call has the wrong type
// Expect-error: function type mismatch
util.func private @f(i32)
func.func @main() {
  util.call @f() : () -> ()
  return
}
