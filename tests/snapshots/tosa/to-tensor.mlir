// Passes: --tosa-to-tensor

// reshapes that add, drop and move unit dimensions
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

// data movement on static shapes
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
