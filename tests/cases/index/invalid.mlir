// What: a cast has one index
// Expect-error: are cast incompatible
func.func @f(%n: index) {
  %0 = index.casts %n : index to index
  return
}
