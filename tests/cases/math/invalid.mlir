// What: float functions refuse integers
// Expect-error: must be floating-point-like
func.func @f(%i: i32) {
  %0 = math.sqrt %i : i32
  return
}

// -----

// What: bit counts refuse floats
// Expect-error: must be signless-integer-like
func.func @f(%a: f32) {
  %0 = math.ctpop %a : f32
  return
}

// -----

// What: a power has its base's shape
// Expect-error: requires the same shape
func.func @f(%i: i32, %t: tensor<4xf32>) {
  %0 = math.fpowi %t, %i : tensor<4xf32>, i32
  return
}
