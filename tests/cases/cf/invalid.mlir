// What: there is a weight for each successor
// Expect-error: number of branch weights
func.func @f(%c: i1) {
  cf.cond_br %c weights([1]), ^next, ^next
  ^next:
  return
}

// -----

// What: some weight is not zero
// Expect-error: cannot all be zero
func.func @f(%c: i1) {
  cf.cond_br %c weights([0, 0]), ^next, ^next
  ^next:
  return
}
