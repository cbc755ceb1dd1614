// What: a chain of single uses becomes one loop nest
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @chain
// Input: 2x3xi32=4,9,3,6,8,2
// Input: 2x3xi32=1,8,5,9,4,4
// Expect: 2x3xi32=19,145,19,81,92,8
func.func @chain(%x: tensor<2x3xi32>, %y: tensor<2x3xi32>) -> (tensor<2x3xi32>) {
  %a = arith.addi %x, %y : tensor<2x3xi32>
  %b = arith.muli %a, %x : tensor<2x3xi32>
  %c = arith.subi %b, %y : tensor<2x3xi32>
  return %c : tensor<2x3xi32>
}

// -----

// What: a value that is also returned becomes a second result
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @several_results
// Input: 2x3xi32=8,9,9,8,7,3
// Input: 2x3xi32=4,3,9,7,1,2
// Expect: 2x3xi32=32,27,81,56,7,6
// Expect: 2x3xi32=40,36,90,64,14,9
func.func @several_results(%x: tensor<2x3xi32>, %y: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %a = arith.muli %x, %y : tensor<2x3xi32>
  %b = arith.addi %a, %x : tensor<2x3xi32>
  return %a, %b : tensor<2x3xi32>, tensor<2x3xi32>
}

// -----

// What: two readers of one input share a loop nest
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @siblings
// Input: 2x3xi32=3,1,5,1,5,8
// Expect: 2x3xi32=9,1,25,1,25,64
// Expect: 2x3xi32=6,2,10,2,10,16
func.func @siblings(%x: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %a = arith.muli %x, %x : tensor<2x3xi32>
  %b = arith.addi %x, %x : tensor<2x3xi32>
  return %a, %b : tensor<2x3xi32>, tensor<2x3xi32>
}

// -----

// What: a value that meets its own transpose is stored first
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 2
// Entry: @own_transpose
// Input: 3x3xf32=7,7,7,8,3,6,2,1,3
// Expect: 3x3xf32=0.0,-1884.3248,1089.2441,1884.3248,0.0,400.7105,-1089.2441,-400.7105,0.0
func.func @own_transpose(%x: tensor<3x3xf32>) -> (tensor<3x3xf32>) {
  %a = math.exp %x : tensor<3x3xf32>
  %t_empty = tensor.empty() : tensor<3x3xf32>
  %t = linalg.transpose ins(%a : tensor<3x3xf32>) outs(%t_empty : tensor<3x3xf32>) permutation = [1, 0]
  %b = arith.subf %a, %t : tensor<3x3xf32>
  return %b : tensor<3x3xf32>
}

// -----

// What: loops are split across a reshape, and linalg.index keeps its meaning
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @split_loops
// Input: 2x6xi32=8,4,5,7,5,7,9,7,6,9,7,4
// Expect: 3x2x2xi32=0,42,0,54,8,40,14,56,20,70,24,40
func.func @split_loops(%x: tensor<2x6xi32>) -> (tensor<3x2x2xi32>) {
  %e = tensor.empty() : tensor<2x6xi32>
  %a = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x6xi32>) outs(%e : tensor<2x6xi32>) {
  ^bb0(%in0: i32, %out0: i32):
    %i = linalg.index 1 : index
    %j = arith.index_cast %i : index to i32
    %s = arith.muli %in0, %j : i32
    linalg.yield %s : i32
  } -> tensor<2x6xi32>
  %r = tensor.expand_shape %a [[0], [1, 2]] output_shape [2, 2, 3] : tensor<2x6xi32> into tensor<2x2x3xi32>
  %t_empty = tensor.empty() : tensor<3x2x2xi32>
  %t = linalg.transpose ins(%r : tensor<2x2x3xi32>) outs(%t_empty : tensor<3x2x2xi32>) permutation = [2, 0, 1]
  %b = arith.addi %t, %t : tensor<3x2x2xi32>
  return %b : tensor<3x2x2xi32>
}

// -----

// What: shapes with no common refinement fuse if the producer is flat
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @unrelated_shapes
// Input: 2x3xi32=6,1,5,3,6,9
// Input: 3x2xi32=2,4,5,5,2,2
// Expect: 3x2xi32=38,5,30,14,38,83
func.func @unrelated_shapes(%x: tensor<2x3xi32>, %y: tensor<3x2xi32>) -> (tensor<3x2xi32>) {
  %a = arith.muli %x, %x : tensor<2x3xi32>
  %f = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %r = tensor.expand_shape %f [[0, 1]] output_shape [3, 2] : tensor<6xi32> into tensor<3x2xi32>
  %b = arith.addi %r, %y : tensor<3x2xi32>
  return %b : tensor<3x2xi32>
}

// -----

// What: unit dimensions come and go
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @unit_dimensions
// Input: 1x3x1xi32=8,8,2
// Input: 3xi32=6,2,7
// Expect: 3xi32=70,66,11
// Expect: 1x3x1xi32=64,64,4
func.func @unit_dimensions(%x: tensor<1x3x1xi32>, %y: tensor<3xi32>) -> (tensor<3xi32>, tensor<1x3x1xi32>) {
  %a = arith.muli %x, %x : tensor<1x3x1xi32>
  %f = tensor.collapse_shape %a [[0, 1, 2]] : tensor<1x3x1xi32> into tensor<3xi32>
  %b = arith.addi %f, %y : tensor<3xi32>
  return %b, %a : tensor<3xi32>, tensor<1x3x1xi32>
}

// -----

// What: a dynamic batch is split off a collapsed dimension
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @dynamic_batch
// Input: 2x3xi32=3,1,5,7,7,2
// Expect: 6xi32=18,2,50,98,98,8
func.func @dynamic_batch(%x: tensor<?x3xi32>) -> (tensor<?xi32>) {
  %a = arith.muli %x, %x : tensor<?x3xi32>
  %f = tensor.collapse_shape %a [[0, 1]] : tensor<?x3xi32> into tensor<?xi32>
  %b = arith.addi %f, %f : tensor<?xi32>
  return %b : tensor<?xi32>
}

// -----

// What: a reduction takes in its producer, and stores it for a later user
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 2
// Entry: @reduction
// Input: 2x3xf32=1,1,7,6,9,5
// Input: 2x3xf32=9,4,1,5,1,2
// Expect: 2x3xf32=-7.25,-7.111111,-0.36111116,-11.5,-3.6999998,-10.2
func.func @reduction(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %a = arith.divf %x, %y : tensor<2x3xf32>
  %zero_value = arith.constant 0.0 : f32
  %zero_empty = tensor.empty() : tensor<2xf32>
  %zero = linalg.fill ins(%zero_value : f32) outs(%zero_empty : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.reduce ins(%a : tensor<2x3xf32>) outs(%zero : tensor<2xf32>) dimensions = [1]
    (%in: f32, %acc: f32) {
      %next = arith.addf %acc, %in : f32
      linalg.yield %next : f32
    }
  %w_empty = tensor.empty() : tensor<2x3xf32>
  %w = linalg.broadcast ins(%s : tensor<2xf32>) outs(%w_empty : tensor<2x3xf32>) dimensions = [1]
  %b = arith.subf %a, %w : tensor<2x3xf32>
  return %b : tensor<2x3xf32>
}

// -----

// What: reductions along one dimension share a pass, and one along another does not
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 2
// Entry: @two_reductions
// Input: 2x3xi32=2,9,1,4,7,5
// Expect: 2xi32=18,140
// Expect: 2xi32=9,7
// Expect: 3xi32=6,16,6
func.func @two_reductions(%x: tensor<2x3xi32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<3xi32>) {
  %rows_value = arith.constant 1 : i32
  %rows_empty = tensor.empty() : tensor<2xi32>
  %rows = linalg.fill ins(%rows_value : i32) outs(%rows_empty : tensor<2xi32>) -> tensor<2xi32>
  %columns_value = arith.constant 0 : i32
  %columns_empty = tensor.empty() : tensor<3xi32>
  %columns = linalg.fill ins(%columns_value : i32) outs(%columns_empty : tensor<3xi32>) -> tensor<3xi32>
  %a = linalg.reduce ins(%x : tensor<2x3xi32>) outs(%rows : tensor<2xi32>) dimensions = [1]
    (%in: i32, %acc: i32) {
      %next = arith.muli %acc, %in : i32
      linalg.yield %next : i32
    }
  %b = linalg.reduce ins(%x : tensor<2x3xi32>) outs(%rows : tensor<2xi32>) dimensions = [1]
    (%in: i32, %acc: i32) {
      %next = arith.maxsi %acc, %in : i32
      linalg.yield %next : i32
    }
  %c = linalg.reduce ins(%x : tensor<2x3xi32>) outs(%columns : tensor<3xi32>) dimensions = [0]
    (%in: i32, %acc: i32) {
      %next = arith.addi %acc, %in : i32
      linalg.yield %next : i32
    }
  return %a, %b, %c : tensor<2xi32>, tensor<2xi32>, tensor<3xi32>
}

// -----

// What: a reduction that cannot be vectorised keeps away from its sibling
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 2
// Entry: @irregular
// Input: 2x3xi32=5,3,1,6,6,6
// Expect: 2xi32=27,42
// Expect: 2x3xi32=25,9,1,36,36,36
func.func @irregular(%x: tensor<2x3xi32>) -> (tensor<2xi32>, tensor<2x3xi32>) {
  %zero_value = arith.constant 0 : i32
  %zero_empty = tensor.empty() : tensor<2xi32>
  %zero = linalg.fill ins(%zero_value : i32) outs(%zero_empty : tensor<2xi32>) -> tensor<2xi32>
  %a = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%zero : tensor<2xi32>) {
  ^bb0(%in0: i32, %out0: i32):
    %twice = arith.addi %out0, %out0 : i32
    %s = arith.addi %twice, %in0 : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %b = arith.muli %x, %x : tensor<2x3xi32>
  return %a, %b : tensor<2xi32>, tensor<2x3xi32>
}

// -----

// What: a float sum over a transposed tensor keeps its order
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 2
// Entry: @reduction_order
// Input: 2x2xf32=16777216,1,-16777216,1
// Expect: f32=-2.0
// Expect: f32=1.0
func.func @reduction_order(%x: tensor<2x2xf32>) -> (tensor<f32>, tensor<f32>) {
  %t_empty = tensor.empty() : tensor<2x2xf32>
  %t = linalg.transpose ins(%x : tensor<2x2xf32>) outs(%t_empty : tensor<2x2xf32>) permutation = [1, 0]
  %n = arith.negf %t : tensor<2x2xf32>
  %zero_value = arith.constant 0.0 : f32
  %zero_empty = tensor.empty() : tensor<f32>
  %zero = linalg.fill ins(%zero_value : f32) outs(%zero_empty : tensor<f32>) -> tensor<f32>
  %a = linalg.reduce ins(%n : tensor<2x2xf32>) outs(%zero : tensor<f32>) dimensions = [0, 1]
    (%in: f32, %acc: f32) {
      %next = arith.addf %acc, %in : f32
      linalg.yield %next : f32
    }
  %b = linalg.reduce ins(%x : tensor<2x2xf32>) outs(%zero : tensor<f32>) dimensions = [0, 1]
    (%in: f32, %acc: f32) {
      %next = arith.addf %acc, %in : f32
      linalg.yield %next : f32
    }
  return %a, %b : tensor<f32>, tensor<f32>
}

// -----

// What: a reduction over a broadcast keeps its number of trips
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @reduced_broadcast
// Input: 2xi32=3,7
// Input: index=4
// Expect: 2xi32=12,28
func.func @reduced_broadcast(%x: tensor<2xi32>, %n: index) -> (tensor<2xi32>) {
  %w_empty = tensor.empty(%n) : tensor<2x?xi32>
  %w = linalg.broadcast ins(%x : tensor<2xi32>) outs(%w_empty : tensor<2x?xi32>) dimensions = [1]
  %zero_value = arith.constant 0 : i32
  %zero_empty = tensor.empty() : tensor<2xi32>
  %zero = linalg.fill ins(%zero_value : i32) outs(%zero_empty : tensor<2xi32>) -> tensor<2xi32>
  %s = linalg.reduce ins(%w : tensor<2x?xi32>) outs(%zero : tensor<2xi32>) dimensions = [1]
    (%in: i32, %acc: i32) {
      %next = arith.addi %acc, %in : i32
      linalg.yield %next : i32
    }
  return %s : tensor<2xi32>
}

// -----

// What: work on a broadcast is done before it
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 2
// Entry: @hoist
// Input: 8x3xf32=7,8,9,7,9,2,9,5,7,4,5,7,5,9,5,9,6,1,7,6,1,7,3,1
// Input: 3xf32=6,8,6
// Expect: 8x3xf32=2.857738,2.828427,3.6742344,2.857738,3.1819806,0.81649655,3.6742344,1.767767,2.857738,1.6329931,1.767767,2.857738,2.0412414,3.1819806,2.0412414,3.6742344,2.1213205,0.40824828,2.857738,2.1213205,0.40824828,2.857738,1.0606602,0.40824828
func.func @hoist(%x: tensor<8x3xf32>, %v: tensor<3xf32>) -> (tensor<8x3xf32>) {
  %w_empty = tensor.empty() : tensor<8x3xf32>
  %w = linalg.broadcast ins(%v : tensor<3xf32>) outs(%w_empty : tensor<8x3xf32>) dimensions = [0]
  %r = math.sqrt %w : tensor<8x3xf32>
  %b = arith.divf %x, %r : tensor<8x3xf32>
  return %b : tensor<8x3xf32>
}

// -----

// What: a division is not hoisted out of a loop that may have no trips
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @no_trips
// Input: 2xi32=0,0
// Input: index=0
// Expect: 0x2xi32=
func.func @no_trips(%v: tensor<2xi32>, %n: index) -> (tensor<?x2xi32>) {
  %w_empty = tensor.empty(%n) : tensor<?x2xi32>
  %w = linalg.broadcast ins(%v : tensor<2xi32>) outs(%w_empty : tensor<?x2xi32>) dimensions = [0]
  %q = arith.divsi %w, %w : tensor<?x2xi32>
  return %q : tensor<?x2xi32>
}

// -----

// What: ops on both sides of a matmul stay apart, and it stays named
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 3
// Entry: @between
// Input: 2x2xi32=6,5,8,1
// Expect: 2x2xi32=2926,945,2424,1601
func.func @between(%x: tensor<2x2xi32>) -> (tensor<2x2xi32>) {
  %a = arith.muli %x, %x : tensor<2x2xi32>
  %zero_value = arith.constant 0 : i32
  %zero_empty = tensor.empty() : tensor<2x2xi32>
  %zero = linalg.fill ins(%zero_value : i32) outs(%zero_empty : tensor<2x2xi32>) -> tensor<2x2xi32>
  %m = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%zero : tensor<2x2xi32>) -> tensor<2x2xi32>
  %b = arith.addi %m, %a : tensor<2x2xi32>
  %c = arith.subi %b, %x : tensor<2x2xi32>
  return %c : tensor<2x2xi32>
}

// -----

// What: fills and splats become scalars
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @fills
// Input: 2x3xi32=1,1,6,5,8,5
// Expect: 2x3xi32=8,8,23,20,29,20
func.func @fills(%x: tensor<2x3xi32>) -> (tensor<2x3xi32>) {
  %three_value = arith.constant 3 : i32
  %three_empty = tensor.empty() : tensor<2x3xi32>
  %three = linalg.fill ins(%three_value : i32) outs(%three_empty : tensor<2x3xi32>) -> tensor<2x3xi32>
  %five = arith.constant dense<5> : tensor<2x3xi32>
  %a = arith.muli %x, %three : tensor<2x3xi32>
  %b = arith.addi %a, %five : tensor<2x3xi32>
  return %b : tensor<2x3xi32>
}

// -----

// What: a producer is computed only where a strided map reads it
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @strided
// Input: 6xi32=6,3,6,3,6,6
// Expect: 3xi32=9,9,36
func.func @strided(%x: tensor<6xi32>) -> (tensor<3xi32>) {
  %a = arith.muli %x, %x : tensor<6xi32>
  %e = tensor.empty() : tensor<3xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2 + 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xi32>) outs(%e : tensor<3xi32>) {
  ^bb0(%in0: i32, %out0: i32):
    linalg.yield %in0 : i32
  } -> tensor<3xi32>
  return %b : tensor<3xi32>
}

// -----

// What: a copy through a linearised map is a reshape
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 0
// Entry: @linearised
// Input: 2x3xi32=5,5,7,2,1,3
// Expect: 6xi32=5,5,7,2,1,3
func.func @linearised(%x: tensor<2x3xi32>) -> (tensor<6xi32>) {
  %e = tensor.empty() : tensor<6xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0 * 3 + d1)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi32>) outs(%e : tensor<6xi32>) {
  ^bb0(%in0: i32, %out0: i32):
    linalg.yield %in0 : i32
  } -> tensor<6xi32>
  return %b : tensor<6xi32>
}

// -----

// What: one producer writes two tilings
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @tiles
// Input: 4x4xi32=5,9,4,5,4,6,3,7,2,2,6,6,4,8,3,2
// Expect: 2x2x2x2xi32=25,81,16,36,16,25,9,49,4,4,16,64,36,36,9,4
// Expect: 1x2x4x2xi32=25,81,16,36,4,4,16,64,16,25,9,49,36,36,9,4
func.func @tiles(%x: tensor<4x4xi32>) -> (tensor<2x2x2x2xi32>, tensor<1x2x4x2xi32>) {
  %a = arith.muli %x, %x : tensor<4x4xi32>
  %e = tensor.empty() : tensor<2x2x2x2xi32>
  %p = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %e : tensor<4x4xi32> -> tensor<2x2x2x2xi32>
  %f = tensor.empty() : tensor<1x2x4x2xi32>
  %q = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %f : tensor<4x4xi32> -> tensor<1x2x4x2xi32>
  return %p, %q : tensor<2x2x2x2xi32>, tensor<1x2x4x2xi32>
}

// -----

// What: a tensor that is gathered from is complete first
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 2
// Entry: @gathered
// Input: 3xi32=6,4,8
// Expect: 3xi32=28,48,0
func.func @gathered(%x: tensor<3xi32>) -> (tensor<3xi32>) {
  %a = arith.muli %x, %x : tensor<3xi32>
  %last = arith.constant 2 : index
  %e = tensor.empty() : tensor<3xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
      ins(%a : tensor<3xi32>) outs(%e : tensor<3xi32>) {
  ^bb0(%in0: i32, %out0: i32):
    %end = tensor.extract %a[%last] : tensor<3xi32>
    %s = arith.subi %end, %in0 : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %b : tensor<3xi32>
}

// -----

// What: a loop that the result leaves out keeps its last write
// Passes: --convert-elementwise-to-linalg --fuse
// Loop-nests: 1
// Entry: @last_write
// Input: 2x3xi32=5,4,2,1,9,4
// Expect: 3xi32=1,81,16
func.func @last_write(%x: tensor<2x3xi32>) -> (tensor<3xi32>) {
  %a = arith.muli %x, %x : tensor<2x3xi32>
  %e = tensor.empty() : tensor<3xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3xi32>) outs(%e : tensor<3xi32>) {
  ^bb0(%in0: i32, %out0: i32):
    linalg.yield %in0 : i32
  } -> tensor<3xi32>
  return %b : tensor<3xi32>
}

// -----

// What: a strided window with one position reads only that window
// Passes: --fuse
// Loop-nests: 1
// Entry: @one_window
// Input: 4xi32=1,2,3,100
// Input: 3xi32=1,10,100
// Expect: 1xi32=642
func.func @one_window(%x: tensor<4xi32>, %w: tensor<3xi32>) -> tensor<1xi32> {
  %start = arith.constant dense<0> : tensor<1xi32>
  %doubled = linalg.add ins(%w, %w : tensor<3xi32>, tensor<3xi32>) outs(%w : tensor<3xi32>) -> tensor<3xi32>
  %sum = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i * 2 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %doubled : tensor<4xi32>, tensor<3xi32>) outs(%start : tensor<1xi32>) {
  ^bb0(%a: i32, %b: i32, %acc: i32):
    %product = arith.muli %a, %b : i32
    %next = arith.addi %acc, %product : i32
    linalg.yield %next : i32
  } -> tensor<1xi32>
  return %sum : tensor<1xi32>
}
