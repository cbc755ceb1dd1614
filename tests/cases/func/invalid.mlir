// What: a return has the function's result count
// Expect-error: but enclosing function (@f) returns 1
func.func @f() -> i8 {
  return
}

// -----

// What: a return has the function's result types
// Expect-error: doesn't match function result type
func.func @f(%x: i16) -> i8 {
  return %x : i16
}

// -----

// What: a body has the signature's argument count
// Expect-error: entry block must have 1 arguments
func.func @f(i8) {
  return
}

// -----

// What: a body has the signature's argument types
// Expect-error: must match the type of the corresponding argument
func.func @f(i8) {
^entry(%x: i16):
  return
}

// -----

// What: a body is not empty
// Expect-error: expected non-empty function body
func.func @f() {}

// -----

// What: a declaration is not public
// Expect-error: cannot have public visibility
func.func @f()

// -----

// What: arguments are all named
// Expect-error: expected SSA identifier
func.func private @f(%x: i8, i8)

// -----

// What: arguments are all unnamed
// Expect-error: expected type instead of SSA identifier
func.func private @f(i8, %x: i8)

// -----

// What: argument attributes belong to a dialect
// Expect-error: arguments may only have dialect attributes
func.func private @f(i8 {plain})

// -----

// What: there is a dictionary for each result
// Expect-error: same number of elements
"func.func"() <{function_type = () -> i8, res_attrs = [], sym_name = "f", sym_visibility = "private"}> ({}) : () -> ()

// -----

// What: the name is not repeated among the attributes
// Expect-error: is an inferred attribute
func.func private @f() attributes {sym_name = "g"}

// -----

// What: a callee exists
// Expect-error: does not reference a valid function
func.func @f() {
  call @missing() : () -> ()
  return
}

// -----

// What: a call has the callee's operand count
// Expect-error: incorrect number of operands for callee
func.func @f(%i: i32) {
  call @f() : () -> ()
  call @f(%i) : (i32) -> ()
  return
}

// -----

// What: a call has the callee's operand types
// Expect-error: operand type mismatch
func.func @f(%i: i32) {
  %0 = arith.constant 0 : i8
  call @f(%i) : (i32) -> ()
  call @f(%0) : (i8) -> ()
  return
}

// -----

// What: a call has the callee's result count
// Expect-error: incorrect number of results for callee
func.func @f() {
  %0 = call @f() : () -> i8
  return
}

// -----

// What: a call has the callee's result types
// Expect-error: result type mismatch at index 0
func.func @f() -> i8 {
  %0 = call @f() : () -> i16
  %1 = arith.trunci %0 : i16 to i8
  return %1 : i8
}

// -----

// What: a function constant names a function
// Expect-error: reference to undefined function
func.func @f() {
  %0 = constant @missing : () -> ()
  return
}

// -----

// What: a function constant has its function's type
// Expect-error: mismatched type
func.func @f() {
  %0 = constant @f : (i8) -> ()
  return
}
