// Passes: --tosa-to-scf

// a loop whose tensor grows, with a conditional inside
func.func @main(%n: tensor<i32>, %x: tensor<?xi32>) -> tensor<?xi32> {
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0:2 = tosa.while_loop (%left = %n, %list = %x) : (tensor<i32>, tensor<?xi32>) -> (tensor<i32>, tensor<?xi32>) {
    %more = tosa.greater_equal %left, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%left: tensor<i32>, %list: tensor<?xi32>):
    %is_last = tosa.equal %left, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %tail = tosa.cond_if %is_last : tensor<i1> -> tensor<?xi32> {
      tosa.yield %x : tensor<?xi32>
    } else {
      %twice = tosa.add %list, %list : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
      tosa.yield %twice : tensor<?xi32>
    }
    %longer = tosa.concat %list, %tail {axis = 0 : i32} : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    %next = tosa.sub %left, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %next, %longer : tensor<i32>, tensor<?xi32>
  }
  return %0#1 : tensor<?xi32>
}

// -----

// gather and scatter
func.func @main(%x: tensor<?x?x?xi8>, %at: tensor<?x?xi32>, %new: tensor<2x2x1xi8>) -> (tensor<2x2x1xi8>, tensor<2x3x1xi8>) {
  %0 = tosa.gather %x, %at : (tensor<?x?x?xi8>, tensor<?x?xi32>) -> tensor<2x2x1xi8>
  %1 = tosa.scatter %x, %at, %new : (tensor<?x?x?xi8>, tensor<?x?xi32>, tensor<2x2x1xi8>) -> tensor<2x3x1xi8>
  return %0, %1 : tensor<2x2x1xi8>, tensor<2x3x1xi8>
}
