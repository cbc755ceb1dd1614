// What: a named op keeps a body that its name does not imply
// Input: 2xi32=7,9
// Input: 2xi32=1,2
// Expect: 2xi32=6,7
func.func @main(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "linalg.add"(%x, %y, %x) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: i32, %b: i32, %out: i32):
    %difference = arith.subi %a, %b : i32
    linalg.yield %difference : i32
  }) : (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

// What: a map of an unknown op has no short form
// Passes: --allow-unregistered-dialect
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %0 = linalg.map ins(%x : tensor<2xi32>) outs(%x : tensor<2xi32>) (%a: i32, %out: i32) {
    %b = "other.op"(%a) : (i32) -> i32
    linalg.yield %b : i32
  }
  return %0 : tensor<2xi32>
}
