// What: a map is missing
// Expect-error: number of indexing_map (1)
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: a map has symbols
// Expect-error: unexpected symbols
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i + s)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: a map has the wrong number of loops
// Expect-error: to have 1 dim(s)
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: a map does not fit its operand's rank
// Expect-error: operand #0 rank (2)
func.func @main(%m: tensor<4x4xf32>, %v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%m : tensor<4x4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: an operand has no rank
// Expect-error: to have a rank
func.func @main(%u: tensor<*xf32>, %v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%u : tensor<*xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: no operand gives a loop its extent
// Expect-error: non-invertible
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
    ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: extents disagree
// Expect-error: to be 5, but found 4
func.func @main(%w: tensor<5xf32>, %v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%w : tensor<5xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: a map reads past the end
// Expect-error: greater than or equal to 7
func.func @main(%w: tensor<5xf32>, %v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%w : tensor<5xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: a map reads before the start
// Expect-error: less than 0
func.func @main(%w: tensor<5xf32>, %v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%w : tensor<5xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: a map overflows
// Expect-error: has no value
func.func @main(%w: tensor<5xf32>, %v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 9223372036854775807)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%w : tensor<5xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: an iterator kind is unknown
// Expect-error: unexpected iterator_type (window)
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["window"]}
    ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: tensors and memrefs are mixed
// Expect-error: pure tensor or buffer semantics
func.func @main(%buf: memref<4xf32>, %v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%buf : memref<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: the body lacks an argument
// Expect-error: as many non-induction variable region arguments
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: an argument has the wrong type
// Expect-error: bb argument #1
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f16):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: nothing is yielded
// Expect-error: number of yield values (0)
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield
  } -> tensor<4xf32>
  return
}

// -----

// What: the wrong type is yielded
// Expect-error: yield operand 1 ('i32')
func.func @main(%i: tensor<4xi32>, %v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%i : tensor<4xi32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: i32, %o: f32):
    linalg.yield %a : i32
  } -> tensor<4xf32>
  return
}

// -----

// What: linalg.index names a missing loop
// Expect-error: lower than the number of loops (1)
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%a: f32, %o: f32):
    %j = linalg.index 1 : index
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

// What: linalg.index stands outside a structured op
// Expect-error: parent op with LinalgOp interface
func.func @main() {
  %j = linalg.index 0 : index
  return
}

// -----

// What: a tensor destination has no result
// Expect-error: number of tensor results (0)
func.func @main(%v: tensor<4xf32>) {
  linalg.exp ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>)
  return
}

// -----

// What: a result differs from its destination
// Expect-error: corresponding result
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.exp ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<5xf32>
  return
}

// -----

// What: a named op lacks an operand
// Expect-error: region expects 3 args, got 2
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.add ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: a float function is applied to integers
// Expect-error: not defined on elements
func.func @main(%i: tensor<4xi32>) {
  %r = linalg.exp ins(%i : tensor<4xi32>) outs(%i : tensor<4xi32>) -> tensor<4xi32>
  return
}

// -----

// What: booleans are subtracted
// Expect-error: not defined on elements
func.func @main(%c: tensor<4xi1>) {
  %r = linalg.sub ins(%c, %c : tensor<4xi1>, tensor<4xi1>) outs(%c : tensor<4xi1>) -> tensor<4xi1>
  return
}

// -----

// What: linalg.select has a condition that is not i1
// Expect-error: must be bool-like
func.func @main(%i: tensor<4xi32>, %v: tensor<4xf32>) {
  %r = linalg.select ins(%i, %v, %v : tensor<4xi32>, tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: linalg.fill takes a tensor
// Expect-error: scalar input
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.fill ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: linalg.fill takes another type
// Expect-error: fill value type ('f64')
func.func @main(%d: f64, %v: tensor<4xf32>) {
  %r = linalg.fill ins(%d : f64) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: strides have the wrong length
// Expect-error: elements attribute of shape [1]
func.func @main(%x: tensor<1x4x1xf32>, %k: tensor<2x1x1xf32>) {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%x, %k : tensor<1x4x1xf32>, tensor<2x1x1xf32>) outs(%x : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  return
}

// -----

// What: cached maps are not the op's own
// Expect-error: unexpected input index map
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.conv_1d {linalg.memoized_indexing_maps = [affine_map<(i, j) -> (i)>]} ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: a matmul operand uses a foreign loop
// Expect-error: Unexpected dim expression
func.func @main(%m: tensor<4x4xf32>) {
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
    ins(%m, %m : tensor<4x4xf32>, tensor<4x4xf32>) outs(%m : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

// What: a matmul broadcasts along its reduction
// Expect-error: Invalid broadcast
func.func @main(%v: tensor<4xf32>, %m: tensor<4x4xf32>) {
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
    ins(%v, %m : tensor<4xf32>, tensor<4x4xf32>) outs(%m : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

// What: a batch is not outermost
// Expect-error: Invalid batch dimension
func.func @main(%b: tensor<4x4x4xf32>) {
  %r = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
    ins(%b, %b : tensor<4x4x4xf32>, tensor<4x4x4xf32>) outs(%b : tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  return
}

// -----

// What: a batch matmul's result is permuted
// Expect-error: Invalid output map
func.func @main(%b: tensor<4x4x4xf32>) {
  %r = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>]
    ins(%b, %b : tensor<4x4x4xf32>, tensor<4x4x4xf32>) outs(%b : tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  return
}

// -----

// What: a contraction contracts nothing
// Expect-error: do not specify a contracting dimension
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]
    ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: a contraction sums over a loop of one input
// Expect-error: neither a contracting dim
func.func @main(%m: tensor<4x4xf32>, %v: tensor<4xf32>) {
  %r = linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>]
    ins(%m, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: a contraction's body is no product
// Expect-error: expected add/mul op
func.func @main(%m: tensor<4x4xf32>, %v: tensor<4xf32>) {
  %r = "linalg.matvec"(%m, %v, %v) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %y: f32, %o: f32):
    linalg.yield %a : f32
  }) : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: a permutation repeats a dimension
// Expect-error: permutation is not valid
func.func @main(%m: tensor<4x4xf32>) {
  %r = linalg.transpose ins(%m : tensor<4x4xf32>) outs(%m : tensor<4x4xf32>) permutation = [0, 0]
  return
}

// -----

// What: a transpose has the wrong shape
// Expect-error: dim(result, 0) = 4
func.func @main(%n: tensor<4x5xf32>) {
  %r = linalg.transpose ins(%n : tensor<4x5xf32>) outs(%n : tensor<4x5xf32>) permutation = [1, 0]
  return
}

// -----

// What: a broadcast dimension is out of range
// Expect-error: is out of range
func.func @main(%v: tensor<4xf32>, %m: tensor<4x4xf32>) {
  %r = linalg.broadcast ins(%v : tensor<4xf32>) outs(%m : tensor<4x4xf32>) dimensions = [2]
  return
}

// -----

// What: a broadcast changes an extent
// Expect-error: should match init dim 1
func.func @main(%v: tensor<4xf32>, %n: tensor<4x5xf32>) {
  %r = linalg.broadcast ins(%v : tensor<4xf32>) outs(%n : tensor<4x5xf32>) dimensions = [0]
  return
}

// -----

// What: linalg.map's shapes differ
// Expect-error: to match shape of output
func.func @main(%w: tensor<5xf32>, %v: tensor<4xf32>) {
  %r = linalg.map { arith.negf } ins(%w : tensor<5xf32>) outs(%v : tensor<4xf32>)
  return
}

// -----

// What: a reduced dimension is out of range
// Expect-error: in the range [0, 1]
func.func @main(%m: tensor<4x4xf32>, %v: tensor<4xf32>) {
  %r = linalg.reduce { arith.addf } ins(%m : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [2]
  return
}

// -----

// What: a reduction has the wrong shape
// Expect-error: init dimensions [4]
func.func @main(%n: tensor<4x5xf32>, %v: tensor<4xf32>) {
  %r = linalg.reduce { arith.addf } ins(%n : tensor<4x5xf32>) outs(%v : tensor<4xf32>) dimensions = [0]
  return
}

// -----

// What: softmax's dimension is out of range
// Expect-error: incorrect dimension
func.func @main(%v: tensor<4xf32>) {
  %r = linalg.softmax dimension(1) ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: softmax's shapes differ
// Expect-error: incompatible output shape
func.func @main(%w: tensor<5xf32>, %v: tensor<4xf32>) {
  %r = linalg.softmax dimension(0) ins(%w : tensor<5xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// What: a Winograd filter has the wrong width
// Expect-error: filter width either equals to r or 1
func.func @main(%f: tensor<2x3x2x5xf32>, %g: tensor<4x4x5x2xf32>) {
  %r = linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<2x3x2x5xf32>) outs(%g : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}

// -----

// What: a tile is zero
// Expect-error: zero tile
func.func @main(%v: tensor<4xf32>, %p: tensor<2x2xf32>) {
  %r = linalg.pack %v inner_dims_pos = [0] inner_tiles = [0] into %p : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----

// What: a tile operand is negative
// Expect-error: negative tile
func.func @main(%v: tensor<4xf32>, %pd: tensor<2x?xf32>) {
  %t = arith.constant -2 : index
  %r = linalg.pack %v inner_dims_pos = [0] inner_tiles = [%t] into %pd : tensor<4xf32> -> tensor<2x?xf32>
  return
}

// -----

// What: a missing dimension is tiled
// Expect-error: invalid inner_dims_pos
func.func @main(%v: tensor<4xf32>, %p: tensor<2x2xf32>) {
  %r = linalg.pack %v inner_dims_pos = [1] inner_tiles = [2] into %p : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----

// What: the outer permutation is short
// Expect-error: permutation or empty
func.func @main(%m: tensor<4x4xf32>) {
  %r = linalg.pack %m outer_dims_perm = [0] inner_dims_pos = [] inner_tiles = [] into %m : tensor<4x4xf32> -> tensor<4x4xf32>
  return
}

// -----

// What: the packed rank is wrong
// Expect-error: packed rank
func.func @main(%v: tensor<4xf32>, %b: tensor<4x4x4xf32>) {
  %r = linalg.pack %v inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<4xf32> -> tensor<4x4x4xf32>
  return
}

// -----

// What: a tile differs from its extent
// Expect-error: mismatch in inner tile sizes
func.func @main(%v: tensor<4xf32>, %p: tensor<2x2xf32>) {
  %r = linalg.pack %v inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----

// What: there is a tile too many
// Expect-error: for the packed domain value
func.func @main(%v: tensor<4xf32>, %q: tensor<3x2xf32>) {
  %r = linalg.pack %v inner_dims_pos = [0] inner_tiles = [2] into %q : tensor<4xf32> -> tensor<3x2xf32>
  return
}

// -----

// What: a partial tile has no padding
// Expect-error: Only full tiles
func.func @main(%w: tensor<5xf32>, %q: tensor<3x2xf32>) {
  %r = linalg.pack %w inner_dims_pos = [0] inner_tiles = [2] into %q : tensor<5xf32> -> tensor<3x2xf32>
  return
}

// -----

// What: the padding has another type
// Expect-error: expected padding_value
func.func @main(%w: tensor<5xf32>, %d: f64, %q: tensor<3x2xf32>) {
  %r = linalg.pack %w padding_value(%d : f64) inner_dims_pos = [0] inner_tiles = [2] into %q : tensor<5xf32> -> tensor<3x2xf32>
  return
}
