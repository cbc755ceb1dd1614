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

// -----

// What: a discardable attribute does not displace one of the generic's own
// Passes: --linalg-generalize-named-ops
// Input: 1x2xi32=3,4
// Input: 2x1xi32=5,6
// Input: 1x1xi32=1
// Expect: 1x1xi32=40
func.func @main(%x: tensor<1x2xi32>, %y: tensor<2x1xi32>, %z: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0 = linalg.matmul {iterator_types = "mine"}
    ins(%x, %y : tensor<1x2xi32>, tensor<2x1xi32>) outs(%z : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
