// What: direct and indirect calls
// Entry: @main
// Input: i32=3
// Expect: i32=12
func.func private @twice(%x: i32) -> i32 attributes {no_inline} {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
func.func @main(%x: i32) -> i32 {
  %0 = call @twice(%x) {no_inline} : (i32) -> i32
  %f = constant @twice : (i32) -> i32
  %1 = call_indirect %f(%0) : (i32) -> i32
  return %1 : i32
}

// -----

// What: signatures with attributes, unnamed arguments and function results
func.func private @declared(i8 {my.range = 3}, f32) -> (i8 {my.flag})
func.func nested @"quoted name"() -> ((i8) -> i8)
func.func @unnamed(i8) -> i8 {
^entry(%x: i8):
  func.return %x : i8
}

// -----

// What: the properties of a call in LLVM 24's spelling
func.func @f(%x: i8) {
  call @f(%x) <arg_attrs = [{my.flag}], no_inline> : (i8) -> ()
  return
}
