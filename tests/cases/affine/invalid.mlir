// What: a map has an operand for each input
// Expect-error: operand count and affine map
func.func @f(%n: index) {
  %0 = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%n)
  return
}

// -----

// What: dimensions are not given as symbols
// Expect-error: dimension or symbol index mismatch
func.func @f(%n: index) {
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%n]
  return
}

// -----

// What: an applied map has one result
// Expect-error: mapping must produce one value
func.func @f(%n: index) {
  %0 = affine.apply affine_map<(d0) -> (d0, d0)>(%n)
  return
}

// -----

// What: a maximum has a result
// Expect-error: at least one result
func.func @f() {
  %0 = affine.max affine_map<() -> ()>()
  return
}
