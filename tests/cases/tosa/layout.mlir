// What: data movement on static shapes
// Input: 2x3xui8=1,2,3,4,5,6
// Input: 1xui8=200
// Expect: 3x2xui8=1,4,2,5,3,6
// Expect: 2x3xui8=3,2,1,6,5,4
// Expect: 3x4xui8=200,1,2,3,200,4,5,6,200,200,200,200
// Expect: 1x2xui8=5,6
// Expect: 2x6xui8=1,2,3,1,2,3,4,5,6,4,5,6
// Expect: 3x2xui8=1,2,3,4,5,6
// Expect: 2x6xui8=1,2,3,1,2,3,4,5,6,4,5,6
func.func @main(%x: tensor<2x3xui8>, %v: tensor<1xui8>) -> (tensor<3x2xui8>, tensor<2x3xui8>, tensor<3x4xui8>, tensor<1x2xui8>, tensor<2x6xui8>, tensor<3x2xui8>, tensor<2x6xui8>) {
  %pads = tosa.const_shape {values = dense<[0, 1, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %start = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %times = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %to = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xui8>) -> tensor<3x2xui8>
  %1 = tosa.reverse %x {axis = 1 : i32} : (tensor<2x3xui8>) -> tensor<2x3xui8>
  %2 = tosa.pad %x, %pads, %v : (tensor<2x3xui8>, !tosa.shape<4>, tensor<1xui8>) -> tensor<3x4xui8>
  %3 = tosa.slice %x, %start, %size : (tensor<2x3xui8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xui8>
  %4 = tosa.tile %x, %times : (tensor<2x3xui8>, !tosa.shape<2>) -> tensor<2x6xui8>
  %5 = tosa.reshape %x, %to : (tensor<2x3xui8>, !tosa.shape<2>) -> tensor<3x2xui8>
  %6 = tosa.concat %x, %x {axis = 1 : i32} : (tensor<2x3xui8>, tensor<2x3xui8>) -> tensor<2x6xui8>
  return %0, %1, %2, %3, %4, %5, %6 : tensor<3x2xui8>, tensor<2x3xui8>, tensor<3x4xui8>, tensor<1x2xui8>, tensor<2x6xui8>, tensor<3x2xui8>, tensor<2x6xui8>
}

// -----

// What: data movement on dynamic shapes
// Input: 2x3xui8=1,2,3,4,5,6
// Input: 1xui8=200
// Expect: 3x2xui8=1,4,2,5,3,6
// Expect: 2x3xui8=3,2,1,6,5,4
// Expect: 3x4xui8=200,1,2,3,200,4,5,6,200,200,200,200
// Expect: 1x2xui8=5,6
// Expect: 2x6xui8=1,2,3,1,2,3,4,5,6,4,5,6
// Expect: 3x2xui8=1,2,3,4,5,6
// Expect: 2x6xui8=1,2,3,1,2,3,4,5,6,4,5,6
func.func @main(%x: tensor<?x?xui8>, %v: tensor<1xui8>) -> (tensor<*xui8>, tensor<*xui8>, tensor<*xui8>, tensor<*xui8>, tensor<*xui8>, tensor<*xui8>, tensor<*xui8>) {
  %pads = tosa.const_shape {values = dense<[0, 1, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %start = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %times = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %to = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<?x?xui8>) -> tensor<*xui8>
  %1 = tosa.reverse %x {axis = 1 : i32} : (tensor<?x?xui8>) -> tensor<*xui8>
  %2 = tosa.pad %x, %pads, %v : (tensor<?x?xui8>, !tosa.shape<4>, tensor<1xui8>) -> tensor<*xui8>
  %3 = tosa.slice %x, %start, %size : (tensor<?x?xui8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xui8>
  %4 = tosa.tile %x, %times : (tensor<?x?xui8>, !tosa.shape<2>) -> tensor<*xui8>
  %5 = tosa.reshape %x, %to : (tensor<?x?xui8>, !tosa.shape<2>) -> tensor<*xui8>
  %6 = tosa.concat %x, %x {axis = 1 : i32} : (tensor<?x?xui8>, tensor<?x?xui8>) -> tensor<*xui8>
  return %0, %1, %2, %3, %4, %5, %6 : tensor<*xui8>, tensor<*xui8>, tensor<*xui8>, tensor<*xui8>, tensor<*xui8>, tensor<*xui8>, tensor<*xui8>
}

// -----

// What: reshapes that add, drop and move unit dimensions
// Input: 1x6x1xi8=1,2,3,4,5,6
// Expect: 1x2x1x3xi8=1,2,3,4,5,6
// Expect: 1x1x6xi8=1,2,3,4,5,6
// Expect: 6xi8=1,2,3,4,5,6
// Expect: 3x2xi8=1,2,3,4,5,6
func.func @main(%x: tensor<?x6x1xi8>) -> (tensor<?x2x1x3xi8>, tensor<1x1x6xi8>, tensor<?xi8>, tensor<3x2xi8>) {
  %a = tosa.const_shape {values = dense<[-1, 2, 1, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %b = tosa.const_shape {values = dense<[1, 1, 6]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %c = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.reshape %x, %a : (tensor<?x6x1xi8>, !tosa.shape<4>) -> tensor<?x2x1x3xi8>
  %1 = tosa.reshape %x, %b : (tensor<?x6x1xi8>, !tosa.shape<3>) -> tensor<1x1x6xi8>
  %2 = tosa.reshape %x, %c : (tensor<?x6x1xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %d = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.reshape %1, %d : (tensor<1x1x6xi8>, !tosa.shape<2>) -> tensor<3x2xi8>
  return %0, %1, %2, %3 : tensor<?x2x1x3xi8>, tensor<1x1x6xi8>, tensor<?xi8>, tensor<3x2xi8>
}

// -----

// What: reshapes to and from rank 0
// Input: 1x1xi8=7
// Expect: i8=7
// Expect: 1x1xi8=7
func.func @main(%x: tensor<?x1xi8>) -> (tensor<i8>, tensor<?x?xi8>) {
  %none = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %one = tosa.const_shape {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %none : (tensor<?x1xi8>, !tosa.shape<0>) -> tensor<i8>
  %1 = tosa.reshape %0, %one : (tensor<i8>, !tosa.shape<2>) -> tensor<?x?xi8>
  return %0, %1 : tensor<i8>, tensor<?x?xi8>
}

// -----

// What: a unit dimension tiles as a broadcast, and a splat stays a splat
// Input: 2x1xi8=1,2
// Expect: 4x2xi8=1,1,2,2,1,1,2,2
// Expect: 2x2xi8=9,9,9,9
func.func @main(%x: tensor<2x1xi8>) -> (tensor<4x2xi8>, tensor<2x2xi8>) {
  %k = "tosa.const"() <{values = dense<9> : tensor<1x1xi8>}> : () -> tensor<1x1xi8>
  %times = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.tile %x, %times : (tensor<2x1xi8>, !tosa.shape<2>) -> tensor<4x2xi8>
  %1 = tosa.tile %k, %times : (tensor<1x1xi8>, !tosa.shape<2>) -> tensor<2x2xi8>
  return %0, %1 : tensor<4x2xi8>, tensor<2x2xi8>
}

// -----

// What: gather and scatter
// Input: 2x3x1xi8=1,2,3,4,5,6
// Input: 2x2xi32=2,0,1,2
// Input: 2x2x1xi8=-1,-2,-3,-4
// Expect: 2x2x1xi8=3,1,5,6
// Expect: 2x3x1xi8=-2,2,-1,4,-3,-4
func.func @main(%x: tensor<?x?x?xi8>, %at: tensor<?x?xi32>, %new: tensor<2x2x1xi8>) -> (tensor<2x2x1xi8>, tensor<2x3x1xi8>) {
  %0 = tosa.gather %x, %at : (tensor<?x?x?xi8>, tensor<?x?xi32>) -> tensor<2x2x1xi8>
  %1 = tosa.scatter %x, %at, %new : (tensor<?x?x?xi8>, tensor<?x?xi32>, tensor<2x2x1xi8>) -> tensor<2x3x1xi8>
  return %0, %1 : tensor<2x2x1xi8>, tensor<2x3x1xi8>
}
