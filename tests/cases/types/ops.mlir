// What: upper bits that were never cleared do not come back through reshapes and slices
// Passes: --legalize-types
// Input: 2x2xi8=2,3,-1,-2
// Expect: 5xi8=1,1,1,1,0
func.func @main(%x: tensor<2x2xi8>) -> tensor<5xi8> {
  %bits = arith.trunci %x : tensor<2x2xi8> to tensor<2x2xi1>
  %flat = tensor.collapse_shape %bits [[0, 1]] : tensor<2x2xi1> into tensor<4xi1>
  %middle = tensor.extract_slice %flat[1] [2] [1] : tensor<4xi1> to tensor<2xi1>
  %tail = tensor.extract_slice %flat[1] [3] [1] : tensor<4xi1> to tensor<3xi1>
  %joined = tensor.concat dim(0) %middle, %tail : (tensor<2xi1>, tensor<3xi1>) -> tensor<5xi1>
  %bytes = arith.extui %joined : tensor<5xi1> to tensor<5xi8>
  return %bytes : tensor<5xi8>
}

// -----

// What: scalars are cast where they enter and leave a tensor
// Passes: --legalize-types
// Input: 2xi8=-1,64
// Input: index=1
// Expect: 7xi8=127,127,64,64,64,0,1
func.func @main(%x: tensor<2xi8>, %one: index) -> tensor<7xi8> {
  %c0 = arith.constant 0 : index
  %narrow = arith.trunci %x : tensor<2xi8> to tensor<2xi7>
  %first = tensor.extract %narrow[%c0] : tensor<2xi7>
  %second = tensor.extract %narrow[%one] : tensor<2xi7>
  %0 = tensor.insert %first into %narrow[%one] : tensor<2xi7>
  %1 = tensor.splat %second : tensor<2xi7>
  %2 = tensor.from_elements %second : tensor<1xi7>
  %3 = tensor.generate {
  ^bb0(%i: index):
    %element = arith.index_cast %i : index to i7
    tensor.yield %element : i7
  } : tensor<2xi7>
  %all = tensor.concat dim(0) %0, %1, %2, %3 : (tensor<2xi7>, tensor<2xi7>, tensor<1xi7>, tensor<2xi7>) -> tensor<7xi7>
  %bytes = arith.extui %all : tensor<7xi7> to tensor<7xi8>
  return %bytes : tensor<7xi8>
}

// -----

// What: arithmetic wraps at the narrow width, and signs come from its top bit
// Passes: --legalize-types
// Input: 2xi64=4294967295,8589934591
// Expect: 2xi64=-4294967296,0
// Expect: 2xi64=4294967296,0
func.func @main(%x: tensor<2xi64>) -> (tensor<2xi64>, tensor<2xi64>) {
  %one = arith.constant dense<1> : tensor<2xi33>
  %narrow = arith.trunci %x : tensor<2xi64> to tensor<2xi33>
  %next = arith.addi %narrow, %one : tensor<2xi33>
  %signed = arith.extsi %next : tensor<2xi33> to tensor<2xi64>
  %unsigned = arith.extui %next : tensor<2xi33> to tensor<2xi64>
  return %signed, %unsigned : tensor<2xi64>, tensor<2xi64>
}

// -----

// What: dense, sparse and resource constants are zero-extended
// Passes: --legalize-types
// Expect: 6xi32=16777215,2,0,16777213,66051,16777215
func.func @main() -> tensor<6xi32> {
  %dense = arith.constant dense<[-1, 2]> : tensor<2xi24>
  %sparse = arith.constant sparse<[[1]], [-3]> : tensor<2xi24>
  %stored = arith.constant dense_resource<triples> : tensor<2xi24>
  %all = tensor.concat dim(0) %dense, %sparse, %stored : (tensor<2xi24>, tensor<2xi24>, tensor<2xi24>) -> tensor<6xi24>
  %wide = arith.extui %all : tensor<6xi24> to tensor<6xi32>
  return %wide : tensor<6xi32>
}
{-# dialect_resources: { builtin: { triples: "0x01000000030201FFFFFF" } } #-}

// -----

// What: two narrow types that share their storage
// Passes: --legalize-types
// Input: 2xi8=-1,6
// Expect: 2xi8=127,6
// Expect: 2xi8=1,0
func.func @main(%x: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %seven = arith.trunci %x : tensor<2xi8> to tensor<2xi7>
  %wide = arith.extui %seven : tensor<2xi7> to tensor<2xi8>
  %bit = arith.trunci %wide : tensor<2xi8> to tensor<2xi1>
  %three = arith.extui %bit : tensor<2xi1> to tensor<2xi3>
  %back = arith.extui %three : tensor<2xi3> to tensor<2xi8>
  return %wide, %back : tensor<2xi8>, tensor<2xi8>
}

// -----

// What: narrow coordinates are masked before they are read as numbers
// Passes: --legalize-types
// Input: 3xf32=10,20,30
// Input: 2x1xi8=-126,8
// Expect: 2xf32=30,10
func.func @main(%x: tensor<3xf32>, %at: tensor<2x1xi8>) -> tensor<2xf32> {
  %narrow = arith.trunci %at : tensor<2x1xi8> to tensor<2x1xi3>
  %picked = tensor.gather %x[%narrow] gather_dims([0]) : (tensor<3xf32>, tensor<2x1xi3>) -> tensor<2xf32>
  return %picked : tensor<2xf32>
}

// -----

// What: a named op that converts elements, and one that only moves them
// Passes: --legalize-types
// Input: 1x2xi8=3,2
// Expect: 2x1xi32=-1,0
func.func @main(%x: tensor<1x2xi8>) -> tensor<2x1xi32> {
  %bits = arith.trunci %x : tensor<1x2xi8> to tensor<1x2xi1>
  %column = tensor.empty() : tensor<2x1xi1>
  %turned = linalg.transpose ins(%bits : tensor<1x2xi1>) outs(%column : tensor<2x1xi1>) permutation = [1, 0]
  %out = tensor.empty() : tensor<2x1xi32>
  %wide = linalg.copy ins(%turned : tensor<2x1xi1>) outs(%out : tensor<2x1xi32>) -> tensor<2x1xi32>
  return %wide : tensor<2x1xi32>
}

// -----

// What: a reduction over nothing leaves its destination, which must be masked
// Passes: --legalize-types
// Input: 2xi8=2,3
// Expect: 2xi8=0,1
func.func @main(%start: tensor<2xi8>) -> tensor<2xi8> {
  %nothing = tensor.empty() : tensor<2x0xi1>
  %bits = arith.trunci %start : tensor<2xi8> to tensor<2xi1>
  %any = linalg.reduce { arith.ori } ins(%nothing : tensor<2x0xi1>) outs(%bits : tensor<2xi1>) dimensions = [1]
  %bytes = arith.extui %any : tensor<2xi1> to tensor<2xi8>
  return %bytes : tensor<2xi8>
}

// -----

// What: a sort masks only the result that is extended
// Passes: --legalize-types
// Input: 3xi8=3,4,5
// Input: 3xi8=-1,-2,-1
// Expect: 3xi8=126,127,127
func.func @main(%keys: tensor<3xi8>, %values: tensor<3xi8>) -> tensor<3xi8> {
  %k = arith.trunci %keys : tensor<3xi8> to tensor<3xi1>
  %v = arith.trunci %values : tensor<3xi8> to tensor<3xi7>
  %sorted:2 = iree_linalg_ext.sort dimension(0) outs(%k, %v : tensor<3xi1>, tensor<3xi7>) {
  ^bb0(%a: i1, %b: i1, %c: i7, %d: i7):
    %ordered = arith.cmpi ule, %a, %b : i1
    iree_linalg_ext.yield %ordered : i1
  } -> tensor<3xi1>, tensor<3xi7>
  %bytes = arith.extui %sorted#1 : tensor<3xi7> to tensor<3xi8>
  return %bytes : tensor<3xi8>
}

// -----

// What: a pack pads with the extended value, and an unpack undoes it
// Passes: --legalize-types
// Input: 3xi8=9,10,12
// Expect: 2x2xi8=1,2,4,7
// Expect: 3xi8=1,2,4
func.func @main(%x: tensor<3xi8>) -> (tensor<2x2xi8>, tensor<3xi8>) {
  %all_ones = arith.constant -1 : i3
  %narrow = arith.trunci %x : tensor<3xi8> to tensor<3xi3>
  %tiles = tensor.empty() : tensor<2x2xi3>
  %packed = linalg.pack %narrow padding_value(%all_ones : i3) inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<3xi3> -> tensor<2x2xi3>
  %back = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %narrow : tensor<2x2xi3> -> tensor<3xi3>
  %0 = arith.extui %packed : tensor<2x2xi3> to tensor<2x2xi8>
  %1 = arith.extui %back : tensor<3xi3> to tensor<3xi8>
  return %0, %1 : tensor<2x2xi8>, tensor<3xi8>
}
