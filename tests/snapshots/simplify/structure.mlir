// Passes: --simplify

// An extent is traced through ops to the argument that has it.
func.func @main(%x: tensor<?x2xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %x, %c0 : tensor<?x2xf32>
  %empty = tensor.empty(%rows) : tensor<2x?xf32>
  %turned = linalg.transpose ins(%x : tensor<?x2xf32>) outs(%empty : tensor<2x?xf32>) permutation = [1, 0]
  %0 = math.exp %turned : tensor<2x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<2x?xf32>
  return %1 : index
}

// -----

// A static extent decides an if.
func.func @main(%x: tensor<2xi8>) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %loose = tensor.cast %x : tensor<2xi8> to tensor<?xi8>
  %size = tensor.dim %loose, %c0 : tensor<?xi8>
  %is_long = arith.cmpi ugt, %size, %c1 : index
  %at = scf.if %is_long -> index {
    scf.yield %c1 : index
  } else {
    scf.yield %c0 : index
  }
  %0 = tensor.extract %x[%at] : tensor<2xi8>
  return %0 : i8
}

// -----

// A loop drops the values that it only passes on, and one that runs once is inlined.
func.func @main(%x: i32, %n: index) -> (i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %i = %c0 to %n step %c1 iter_args(%same = %x, %sum = %x) -> (i32, i32) {
    %next = arith.addi %sum, %same : i32
    scf.yield %same, %next : i32, i32
  }
  %1 = scf.for %i = %c0 to %c1 step %c1 iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %0#0, %0#1, %1 : i32, i32, i32
}

// -----

// Two transposes, and a slice that is put back, cancel.
func.func @main(%x: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %tall = tensor.empty() : tensor<3x2xi8>
  %wide = tensor.empty() : tensor<2x3xi8>
  %0 = linalg.transpose ins(%x : tensor<2x3xi8>) outs(%tall : tensor<3x2xi8>) permutation = [1, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x2xi8>) outs(%wide : tensor<2x3xi8>) permutation = [1, 0]
  %row = tensor.extract_slice %1[1, 0] [1, 3] [1, 1] : tensor<2x3xi8> to tensor<3xi8>
  %2 = tensor.insert_slice %row into %x[1, 0] [1, 3] [1, 1] : tensor<3xi8> into tensor<2x3xi8>
  return %2 : tensor<2x3xi8>
}

// -----

// Reshapes of one kind compose, and a constant offset becomes static.
func.func @main(%x: tensor<2x1x3xi8>) -> tensor<1x1x2xi8> {
  %c3 = arith.constant 3 : index
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x1x3xi8> into tensor<2x3xi8>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  %2 = tensor.extract_slice %1[%c3] [2] [1] : tensor<6xi8> to tensor<2xi8>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [1, 2] : tensor<2xi8> into tensor<1x2xi8>
  %4 = tensor.expand_shape %3 [[0, 1], [2]] output_shape [1, 1, 2] : tensor<1x2xi8> into tensor<1x1x2xi8>
  return %4 : tensor<1x1x2xi8>
}

// -----

// Equal generics merge, and those with other constants do not.
func.func @main(%x: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) {
  %empty = tensor.empty() : tensor<2xi8>
  %0 = linalg.map ins(%x : tensor<2xi8>) outs(%empty : tensor<2xi8>) (%item: i8, %out: i8) {
    %factor = arith.constant 3 : i8
    %product = arith.muli %item, %factor : i8
    linalg.yield %product : i8
  }
  %1 = linalg.map ins(%x : tensor<2xi8>) outs(%empty : tensor<2xi8>) (%item: i8, %out: i8) {
    %factor = arith.constant 3 : i8
    %product = arith.muli %item, %factor : i8
    linalg.yield %product : i8
  }
  %2 = linalg.map ins(%x : tensor<2xi8>) outs(%empty : tensor<2xi8>) (%item: i8, %out: i8) {
    %factor = arith.constant 5 : i8
    %product = arith.muli %item, %factor : i8
    linalg.yield %product : i8
  }
  return %0, %1, %2 : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>
}
