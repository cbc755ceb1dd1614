// What: an extent is traced through ops to the argument that has it
// Passes: --simplify
// Input: 3x2xf32=1,2,3,4,5,6
// Expect: index=3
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

// What: a static extent decides an if
// Passes: --simplify
// Input: 2xi8=1,2
// Expect: i8=2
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

// What: a loop drops the values that it only passes on, and one that runs once is inlined
// Passes: --simplify
// Input: i32=5
// Input: index=3
// Expect: i32=5
// Expect: i32=20
// Expect: i32=10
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

// What: equal ops in two branches are not merged, and a division stays in its branch
// Passes: --simplify
// Input: i32=7
// Input: i32=0
// Expect: i32=49
func.func @main(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %can_divide = arith.cmpi ne, %y, %zero : i32
  %0:2 = scf.if %can_divide -> (i32, i32) {
    %square = arith.muli %x, %x : i32
    %quotient = arith.divsi %square, %y : i32
    scf.yield %quotient, %square : i32, i32
  } else {
    %square = arith.muli %x, %x : i32
    scf.yield %square, %y : i32, i32
  }
  return %0#0 : i32
}

// -----

// What: two transposes, and a slice that is put back, cancel
// Passes: --simplify
// Input: 2x3xi8=1,2,3,4,5,6
// Expect: 2x3xi8=1,2,3,4,5,6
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

// What: reshapes of one kind compose, and a constant offset becomes static
// Passes: --simplify
// Input: 2x1x3xi8=1,2,3,4,5,6
// Expect: 1x1x2xi8=4,5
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

// What: equal generics merge, and those with other constants do not
// Passes: --simplify
// Input: 2xi8=1,2
// Expect: 2xi8=3,6
// Expect: 2xi8=3,6
// Expect: 2xi8=5,10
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

// -----

// What: a negated scalar condition swaps whole tensors
// Passes: --simplify
// Input: i1=1
// Input: 2xi1=1,0
// Input: 2xi1=0,1
// Expect: 2xi1=0,1
func.func @main(%c: i1, %x: tensor<2xi1>, %y: tensor<2xi1>) -> tensor<2xi1> {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0 = arith.select %not, %x, %y : tensor<2xi1>
  return %0 : tensor<2xi1>
}

// -----

// What: a known branch is taken, with its operands
// Passes: --simplify
// Input: i32=4
// Expect: i32=8
func.func @main(%x: i32) -> i32 {
  %same = arith.cmpi eq, %x, %x : i32
  cf.assert %same, "an integer equals itself"
  %twice = arith.addi %x, %x : i32
  cf.cond_br %same, ^done(%twice : i32), ^done(%x : i32)
^done(%result: i32):
  return %result : i32
}

// -----

// What: the index of an inner generic is not that of the outer one
// Passes: --simplify
// Input: 3xindex=0,0,0
// Expect: 3xindex=2,3,4
func.func @main(%x: tensor<3xindex>) -> tensor<3xindex> {
  %c2 = arith.constant 2 : index
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : tensor<3xindex>) {
  ^bb0(%out: index):
    %outer = linalg.index 0 : index
    %row = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : tensor<3xindex>) {
    ^bb0(%inner_out: index):
      %inner = linalg.index 0 : index
      %sum = arith.addi %inner, %outer : index
      linalg.yield %sum : index
    } -> tensor<3xindex>
    %last = tensor.extract %row[%c2] : tensor<3xindex>
    linalg.yield %last : index
  } -> tensor<3xindex>
  return %0 : tensor<3xindex>
}
