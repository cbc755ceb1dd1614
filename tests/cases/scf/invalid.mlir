// What: an if with results has an else
// Expect-error: must have an else block
func.func @f(%a: f32, %c: i1) {
  %0 = scf.if %c -> f32 {
    scf.yield %a : f32
  }
  return
}

// -----

// What: both branches yield the results
// Expect-error: along control flow edge
func.func @f(%a: f32, %i: i32, %c: i1) {
  %0 = scf.if %c -> f32 {
    scf.yield %a : f32
  } else {
    scf.yield %i : i32
  }
  return
}

// -----

// What: a branch takes no argument
// Expect-error: should have no arguments
func.func @f(%c: i1) {
  scf.if %c {
  ^bb0(%x: i8):
    scf.yield
  }
  return
}

// -----

// What: a yield is inside an scf op
// Expect-error: expects parent op
func.func @f() {
  scf.yield
}

// -----

// What: cases are distinct
// Expect-error: duplicate case value: 2
func.func @f(%n: index) {
  scf.index_switch %n
  case 2 { scf.yield }
  case 2 { scf.yield }
  default { scf.yield }
  return
}

// -----

// What: each case has a region
// Expect-error: has 0 case regions but 1 case values
func.func @f(%n: index) {
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()
  return
}

// -----

// What: a region to execute has a block
// Expect-error: at least one block
func.func @f() {
  scf.execute_region {}
  return
}

// -----

// What: a loop has a result for each carried value
// Expect-error: mismatch in number of loop-carried values
func.func @f(%a: f32, %n: index) {
  scf.for %x = %n to %n step %n iter_args(%y = %a) {}
  return
}

// -----

// What: a loop yields what it carries
// Expect-error: source has 0 operands, but target successor needs 1
func.func @f(%a: f32, %n: index) {
  %0 = scf.for %x = %n to %n step %n iter_args(%y = %a) -> f32 {}
  return
}

// -----

// What: a loop's counter has the type of its bounds
// Expect-error: induction variable to be same type
func.func @f(%n: index) {
  "scf.for"(%n, %n, %n) ({
  ^bb0(%x: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

// What: a while loop's first region ends in a condition
// Expect-error: to terminate with 'scf.condition'
func.func @f() {
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

// What: a while loop's second region ends in a yield
// Expect-error: to terminate with 'scf.yield'
func.func @f(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.condition(%c)
  }
  return
}

// -----

// What: a condition hands on the second region's arguments
// Expect-error: along control flow edge
func.func @f(%a: f32, %c: i1) {
  scf.while : () -> () {
    scf.condition(%c) %a : f32
  } do {
    scf.yield
  }
  return
}

// -----

// What: a forall has a bound for each counter
// Expect-error: upper bound values
func.func @f() {
  scf.forall (%x, %y) in (4) {}
  return
}

// -----

// What: a forall writes only to its shared tensors
// Expect-error: may only insert into an output block argument
func.func @f(%t: tensor<4xf32>) {
  %0 = scf.forall (%x) in (1) shared_outs(%y = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}

// -----

// What: a forall ends only in writes
// Expect-error: expected only
func.func @f() {
  scf.forall (%x) in (1) {
    scf.forall.in_parallel {
      %0 = arith.constant 0 : i8
    }
  }
  return
}

// -----

// What: a parallel loop has a counter
// Expect-error: at least one tuple element
func.func @f() {
  scf.parallel () = () to () step () {}
  return
}

// -----

// What: a parallel loop moves forward
// Expect-error: constant step operand must be positive
func.func @f(%n: index) {
  %0 = arith.constant 0 : index
  scf.parallel (%x) = (%n) to (%n) step (%0) {}
  return
}

// -----

// What: a parallel loop reduces each result
// Expect-error: source has 0 operands
func.func @f(%a: f32, %n: index) {
  %0 = scf.parallel (%x) = (%n) to (%n) step (%n) init (%a) -> f32 {}
  return
}

// -----

// What: a reduction takes two values
// Expect-error: expected two block arguments
func.func @f(%a: f32, %n: index) {
  %0 = scf.parallel (%x) = (%n) to (%n) step (%n) init (%a) -> f32 {
    scf.reduce(%a : f32) {
    ^bb0(%y: f32):
      scf.reduce.return %y : f32
    }
  }
  return
}

// -----

// What: a reduction returns its type
// Expect-error: must have type 'f32'
func.func @f(%a: f32, %n: index) {
  %0 = scf.parallel (%x) = (%n) to (%n) step (%n) init (%a) -> f32 {
    scf.reduce(%a : f32) {
    ^bb0(%y: f32, %w: f32):
      scf.reduce.return %x : index
    }
  }
  return
}

// -----

// What: a case spells its terminator
// Expect-error: to end with 'scf.yield'
func.func @f(%n: index) {
  scf.index_switch %n
  case 0 {
  }
  default {
  }
  return
}
