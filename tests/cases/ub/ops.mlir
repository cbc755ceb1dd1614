// What: poison that is not selected, and a block that never runs
// Input: i1=1
// Input: i8=5
// Expect: i8=5
func.func @main(%flag: i1, %x: i8) -> i8 {
  %poison = ub.poison <#ub.poison> : i8
  %chosen = arith.select %flag, %x, %poison : i8
  cf.cond_br %flag, ^done, ^never
^never:
  ub.unreachable
^done:
  return %chosen : i8
}
