// What: a loop of branches
// Input: i32=4
// Expect: i32=24
func.func @main(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^loop(%n, %one : i32, i32)
^loop(%left: i32, %product: i32):
  %next = arith.muli %product, %left : i32
  %rest = arith.subi %left, %one : i32
  %more = arith.cmpi sgt, %rest, %one : i32
  cf.cond_br %more, ^loop(%rest, %next : i32, i32), ^done
^done:
  return %next : i32
}

// -----

// What: a failed assertion gives its message
// Input: i1=0
// Expect-error: the flag is clear
func.func @main(%flag: i1) {
  cf.assert %flag, "the flag is clear"
  return
}
