// What: a conditional with unsigned inputs and an unranked result, when true
// Input: 1x1xi1=1
// Input: 2xui8=100,4
// Expect: 2xui8=8,200
func.func @main(%p: tensor<1x1xi1>, %x: tensor<2xui8>) -> tensor<?xui8> {
  %chosen = tosa.cond_if %p (%a = %x) : tensor<1x1xi1> (tensor<2xui8>) -> tensor<*xui8> {
  ^bb0(%a: tensor<*xui8>):
    %sum = tosa.add %a, %a : (tensor<*xui8>, tensor<*xui8>) -> tensor<*xui8>
    tosa.yield %sum : tensor<*xui8>
  } else {
  ^bb0(%a: tensor<*xui8>):
    %top = tosa.reduce_max %a {axis = 0 : i32} : (tensor<*xui8>) -> tensor<*xui8>
    tosa.yield %top : tensor<*xui8>
  }
  %0 = tosa.reverse %chosen {axis = 0 : i32} : (tensor<*xui8>) -> tensor<?xui8>
  return %0 : tensor<?xui8>
}

// -----

// What: a conditional with unsigned inputs and an unranked result, when false
// Input: 1x1xi1=0
// Input: 2xui8=100,4
// Expect: 1xui8=100
func.func @main(%p: tensor<1x1xi1>, %x: tensor<2xui8>) -> tensor<?xui8> {
  %chosen = tosa.cond_if %p (%a = %x) : tensor<1x1xi1> (tensor<2xui8>) -> tensor<*xui8> {
  ^bb0(%a: tensor<*xui8>):
    %sum = tosa.add %a, %a : (tensor<*xui8>, tensor<*xui8>) -> tensor<*xui8>
    tosa.yield %sum : tensor<*xui8>
  } else {
  ^bb0(%a: tensor<*xui8>):
    %top = tosa.reduce_max %a {axis = 0 : i32} : (tensor<*xui8>) -> tensor<*xui8>
    tosa.yield %top : tensor<*xui8>
  }
  %0 = tosa.reverse %chosen {axis = 0 : i32} : (tensor<*xui8>) -> tensor<?xui8>
  return %0 : tensor<?xui8>
}

// -----

// What: a loop whose tensor grows, with a conditional inside
// Input: i32=2
// Input: 1xi32=5
// Expect: 3xi32=5,10,5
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

// What: upstream's passes compose in any order
// Passes: --tosa-to-linalg --tosa-to-tensor --tosa-to-arith --tosa-to-linalg-named --tosa-to-scf
// Input: 1x2xui8=250,3
// Expect: 1x2xui8=251,3
func.func @main(%x: tensor<1x2xui8>) -> tensor<1x2xui8> {
  %k = "tosa.const"() <{values = dense<[[251], [1]]> : tensor<2x1xui8>}> : () -> tensor<2x1xui8>
  %to = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %column = tosa.reshape %x, %to : (tensor<1x2xui8>, !tosa.shape<2>) -> tensor<2x1xui8>
  %top = tosa.maximum %column, %k : (tensor<2x1xui8>, tensor<2x1xui8>) -> tensor<2x1xui8>
  %0 = tosa.transpose %top {perms = array<i32: 1, 0>} : (tensor<2x1xui8>) -> tensor<1x2xui8>
  return %0 : tensor<1x2xui8>
}
