// What: A loop body is optimised by itself, and a value that it captures keeps its layout.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2xi32=1,2,3,4
// Input: index=2
// Expect: 2x2xi32=3,7,8,12
func.func @entry(%x: tensor<2x2xi32>, %n: index) -> tensor<2x2xi32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %e = tensor.empty() : tensor<2x2xi32>
  %t = linalg.transpose ins(%x : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  %r = scf.for %i = %zero to %n step %one iter_args(%sum = %t) -> tensor<2x2xi32> {
    %u = linalg.transpose ins(%sum : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
    %v = linalg.add ins(%u, %t : tensor<2x2xi32>, tensor<2x2xi32>) outs(%sum : tensor<2x2xi32>) -> tensor<2x2xi32>
    scf.yield %v : tensor<2x2xi32>
  }
  %back = linalg.transpose ins(%r : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  return %back : tensor<2x2xi32>
}

// -----

// What: A value that only a later block uses survives, and so does its replacement.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x2xi32=1,2,3,4
// Input: i1=0
// Expect: 2x2xi32=0,-1,1,0
func.func @entry(%x: tensor<2x2xi32>, %early: i1) -> tensor<2x2xi32> {
  %e = tensor.empty() : tensor<2x2xi32>
  %once = linalg.transpose ins(%x : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  %twice = linalg.transpose ins(%once : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  cf.cond_br %early, ^same, ^difference
^same:
  return %twice : tensor<2x2xi32>
^difference:
  %r = linalg.sub ins(%twice, %once : tensor<2x2xi32>, tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// What: A tile size that a later load gives does not pull that load in front of a store.
// Passes: --propagate-layouts --decompose
// Entry: @entry
// Input: 4xi32=1,2,3,4
// Expect: 2x2xi8=1,2,3,4
func.func @entry(%x: tensor<?xi32>) -> tensor<?x?xi8> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %cell = memref.alloca() : memref<index>
  memref.store %one, %cell[] : memref<index>
  %n = tensor.dim %x, %zero : tensor<?xi32>
  %e = tensor.empty(%n) : tensor<?xi8>
  %narrow = linalg.copy ins(%x : tensor<?xi32>) outs(%e : tensor<?xi8>) -> tensor<?xi8>
  %second = tensor.extract %narrow[%one] : tensor<?xi8>
  %stored = arith.index_cast %second : i8 to index
  memref.store %stored, %cell[] : memref<index>
  %tile = memref.load %cell[] : memref<index>
  %tiles = arith.divui %n, %tile : index
  %dest = tensor.empty(%tiles, %tile) : tensor<?x?xi8>
  %r = linalg.pack %narrow inner_dims_pos = [0] inner_tiles = [%tile] into %dest : tensor<?xi8> -> tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}

// -----

// What: Insertions that fill a tensor are a concatenation, and those that leave a gap are not.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 2x1xi32=1,2
// Input: 2x3xi32=3,4,5,6,7,8
// Expect: 2x3xi32=1,1,1,2,2,2
// Expect: 2x3xi32=1,4,1,2,7,2
func.func @entry(%x: tensor<2x1xi32>, %old: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %first = tensor.insert_slice %x into %old[0, 0] [2, 1] [1, 1] : tensor<2x1xi32> into tensor<2x3xi32>
  %middle = tensor.insert_slice %x into %first[0, 1] [2, 1] [1, 1] : tensor<2x1xi32> into tensor<2x3xi32>
  %full = tensor.insert_slice %x into %middle[0, 2] [2, 1] [1, 1] : tensor<2x1xi32> into tensor<2x3xi32>
  %gap = tensor.insert_slice %x into %first[0, 2] [2, 1] [1, 1] : tensor<2x1xi32> into tensor<2x3xi32>
  return %full, %gap : tensor<2x3xi32>, tensor<2x3xi32>
}
