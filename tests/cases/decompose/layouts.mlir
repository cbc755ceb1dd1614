// What: pack and unpack: full tiles with both orders permuted
// Passes: --decompose
// Input: 2x4x3xi8=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24
// Input: 1x2x2x3x2xi8=-1,-4,-2,-5,-3,-6,-7,-10,-8,-11,-9,-12,-13,-16,-14,-17,-15,-18,-19,-22,-20,-23,-21,-24
// Expect: 1x2x2x3x2xi8=1,4,2,5,3,6,7,10,8,11,9,12,13,16,14,17,15,18,19,22,20,23,21,24
// Expect: 2x4x3xi8=-1,-2,-3,-4,-5,-6,-7,-8,-9,-10,-11,-12,-13,-14,-15,-16,-17,-18,-19,-20,-21,-22,-23,-24
func.func @main(%x: tensor<2x4x3xi8>, %y: tensor<1x2x2x3x2xi8>) -> (tensor<1x2x2x3x2xi8>, tensor<2x4x3xi8>) {
  %p = linalg.pack %x outer_dims_perm = [2, 0, 1] inner_dims_pos = [2, 1] inner_tiles = [3, 2] into %y : tensor<2x4x3xi8> -> tensor<1x2x2x3x2xi8>
  %u = linalg.unpack %y outer_dims_perm = [2, 0, 1] inner_dims_pos = [2, 1] inner_tiles = [3, 2] into %x : tensor<1x2x2x3x2xi8> -> tensor<2x4x3xi8>
  return %p, %u : tensor<1x2x2x3x2xi8>, tensor<2x4x3xi8>
}

// -----

// What: pack and unpack: a layout that is only a reshape
// Passes: --decompose
// Input: 2x4xi8=1,2,3,4,5,6,7,8
// Input: 2x2x2xi8=-1,-2,-3,-4,-5,-6,-7,-8
// Expect: 2x2x2xi8=1,2,3,4,5,6,7,8
// Expect: 2x4xi8=-1,-2,-3,-4,-5,-6,-7,-8
func.func @main(%x: tensor<2x4xi8>, %y: tensor<2x2x2xi8>) -> (tensor<2x2x2xi8>, tensor<2x4xi8>) {
  %p = linalg.pack %x inner_dims_pos = [1] inner_tiles = [2] into %y : tensor<2x4xi8> -> tensor<2x2x2xi8>
  %u = linalg.unpack %y inner_dims_pos = [1] inner_tiles = [2] into %x : tensor<2x2x2xi8> -> tensor<2x4xi8>
  return %p, %u : tensor<2x2x2xi8>, tensor<2x4xi8>
}

// -----

// What: pack and unpack: a layout without tiles
// Passes: --decompose
// Input: 2x3xi8=1,2,3,4,5,6
// Input: 3x2xi8=-1,-4,-2,-5,-3,-6
// Expect: 3x2xi8=1,4,2,5,3,6
// Expect: 2x3xi8=-1,-2,-3,-4,-5,-6
func.func @main(%x: tensor<2x3xi8>, %y: tensor<3x2xi8>) -> (tensor<3x2xi8>, tensor<2x3xi8>) {
  %p = linalg.pack %x outer_dims_perm = [1, 0] inner_dims_pos = [] inner_tiles = [] into %y : tensor<2x3xi8> -> tensor<3x2xi8>
  %u = linalg.unpack %y outer_dims_perm = [1, 0] inner_dims_pos = [] inner_tiles = [] into %x : tensor<3x2xi8> -> tensor<2x3xi8>
  return %p, %u : tensor<3x2xi8>, tensor<2x3xi8>
}

// -----

// What: pack and unpack: partial tiles in two dimensions
// Passes: --decompose
// Input: 3x5xi8=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
// Input: 2x2x4x2xi8=-1,-6,-2,-7,-3,-8,-4,-9,-11,1,-12,1,-13,1,-14,1,-5,-10,1,1,1,1,1,1,-15,1,1,1,1,1,1,1
// Input: i8=-1
// Expect: 2x2x4x2xi8=1,6,2,7,3,8,4,9,11,-1,12,-1,13,-1,14,-1,5,10,-1,-1,-1,-1,-1,-1,15,-1,-1,-1,-1,-1,-1,-1
// Expect: 3x5xi8=-1,-2,-3,-4,-5,-6,-7,-8,-9,-10,-11,-12,-13,-14,-15
func.func @main(%x: tensor<3x5xi8>, %y: tensor<2x2x4x2xi8>, %pad: i8) -> (tensor<2x2x4x2xi8>, tensor<3x5xi8>) {
  %p = linalg.pack %x padding_value(%pad : i8) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %y : tensor<3x5xi8> -> tensor<2x2x4x2xi8>
  %u = linalg.unpack %y outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %x : tensor<2x2x4x2xi8> -> tensor<3x5xi8>
  return %p, %u : tensor<2x2x4x2xi8>, tensor<3x5xi8>
}

// -----

// What: pack and unpack: dynamic extents
// Passes: --decompose
// Input: 3x5xi8=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
// Input: 2x5x2xi8=-1,-6,-2,-7,-3,-8,-4,-9,-5,-10,-11,1,-12,1,-13,1,-14,1,-15,1
// Input: i8=-1
// Expect: 2x5x2xi8=1,6,2,7,3,8,4,9,5,10,11,-1,12,-1,13,-1,14,-1,15,-1
// Expect: 3x5xi8=-1,-2,-3,-4,-5,-6,-7,-8,-9,-10,-11,-12,-13,-14,-15
func.func @main(%x: tensor<?x?xi8>, %y: tensor<?x?x2xi8>, %pad: i8) -> (tensor<?x?x2xi8>, tensor<?x?xi8>) {
  %p = linalg.pack %x padding_value(%pad : i8) inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<?x?xi8> -> tensor<?x?x2xi8>
  %u = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [2] into %x : tensor<?x?x2xi8> -> tensor<?x?xi8>
  return %p, %u : tensor<?x?x2xi8>, tensor<?x?xi8>
}

// -----

// What: pack and unpack: dynamic extents without padding
// Passes: --decompose
// Input: 4x3xi8=1,2,3,4,5,6,7,8,9,10,11,12
// Input: 3x2x2xi8=-1,-4,-7,-10,-2,-5,-8,-11,-3,-6,-9,-12
// Expect: 3x2x2xi8=1,4,7,10,2,5,8,11,3,6,9,12
// Expect: 4x3xi8=-1,-2,-3,-4,-5,-6,-7,-8,-9,-10,-11,-12
func.func @main(%x: tensor<?x?xi8>, %y: tensor<?x?x2xi8>) -> (tensor<?x?x2xi8>, tensor<?x?xi8>) {
  %p = linalg.pack %x outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<?x?xi8> -> tensor<?x?x2xi8>
  %u = linalg.unpack %y outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2] into %x : tensor<?x?x2xi8> -> tensor<?x?xi8>
  return %p, %u : tensor<?x?x2xi8>, tensor<?x?xi8>
}

// -----

// What: pack and unpack: dynamic tiles
// Passes: --decompose
// Input: 3x5xi8=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
// Input: 2x2x2x3xi8=-1,-2,-3,-6,-7,-8,-11,-12,-13,1,1,1,-4,-5,1,-9,-10,1,-14,-15,1,1,1,1
// Input: i8=-1
// Input: index=2
// Input: index=3
// Expect: 2x2x2x3xi8=1,2,3,6,7,8,11,12,13,-1,-1,-1,4,5,-1,9,10,-1,14,15,-1,-1,-1,-1
// Expect: 3x5xi8=-1,-2,-3,-4,-5,-6,-7,-8,-9,-10,-11,-12,-13,-14,-15
func.func @main(%x: tensor<?x?xi8>, %y: tensor<?x?x?x?xi8>, %pad: i8, %t0: index, %t1: index) -> (tensor<?x?x?x?xi8>, tensor<?x?xi8>) {
  %p = linalg.pack %x padding_value(%pad : i8) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [%t0, %t1] into %y : tensor<?x?xi8> -> tensor<?x?x?x?xi8>
  %u = linalg.unpack %y outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [%t0, %t1] into %x : tensor<?x?x?x?xi8> -> tensor<?x?xi8>
  return %p, %u : tensor<?x?x?x?xi8>, tensor<?x?xi8>
}

// -----

// What: pack and unpack: the older names
// Passes: --decompose
// Input: 3x2xi8=1,2,3,4,5,6
// Input: 2x2x2xi8=-1,-3,-2,-4,-5,1,-6,1
// Input: i8=-1
// Expect: 2x2x2xi8=1,3,2,4,5,-1,6,-1
// Expect: 3x2xi8=-1,-2,-3,-4,-5,-6
func.func @main(%x: tensor<3x2xi8>, %y: tensor<2x2x2xi8>, %pad: i8) -> (tensor<2x2x2xi8>, tensor<3x2xi8>) {
  %p = tensor.pack %x padding_value(%pad : i8) inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<3x2xi8> -> tensor<2x2x2xi8>
  %u = tensor.unpack %y inner_dims_pos = [0] inner_tiles = [2] into %x : tensor<2x2x2xi8> -> tensor<3x2xi8>
  return %p, %u : tensor<2x2x2xi8>, tensor<3x2xi8>
}

// -----

// What: tensor.bitcast
// Passes: --decompose
// Input: 2xf32=1,-2
// Expect: 2xi32=1065353216,-1073741824
func.func @main(%x: tensor<?xf32>) -> tensor<?xi32> {
  %r = tensor.bitcast %x : tensor<?xf32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
