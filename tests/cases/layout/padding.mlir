// What: A kernel between a padded unpack and pack runs packed, and the padding is reset.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 8x2x2xi32=-1,6,13,20,27,-1,6,13,20,27,-1,6,13,20,27,-1,6,13,20,27,-1,6,13,20,27,-1,6,13,20,27,-1,6
// Expect: 8x2x2xi32=2,37,170,401,730,2,37,170,401,730,2,37,170,401,730,2,37,170,401,730,2,37,170,401,730,2,37,170,401,-7,2,-7

func.func @entry(%arg0: tensor<8x2x2xi32>) -> tensor<8x2x2xi32> {
  %0 = tensor.empty() : tensor<15x2xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %0
      : tensor<8x2x2xi32> -> tensor<15x2xi32>
  %2 = tensor.empty() : tensor<15x2xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<15x2xi32>) outs(%2 : tensor<15x2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %t = arith.muli %a, %a : i32
    %one = arith.constant 1 : i32
    %r = arith.addi %t, %one : i32
    linalg.yield %r : i32
  } -> tensor<15x2xi32>
  %4 = arith.constant -7 : i32
  %5 = tensor.empty() : tensor<8x2x2xi32>
  %6 = linalg.pack %3 padding_value(%4 : i32) inner_dims_pos = [0] inner_tiles = [2] into %5
      : tensor<15x2xi32> -> tensor<8x2x2xi32>
  return %6 : tensor<8x2x2xi32>
}

// -----

// What: Two unpacks of one tensor to different extents share no padding.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 3x2x4xi32=-1,6,13,20,0,7,14,21,1,8,15,22,2,9,16,23,3,10,17,24,4,11,18,25
// Expect: 3x2x4xi32=2,37,170,401,1,50,197,442,2,65,226,485,5,82,257,530,10,101,290,0,17,122,325,0
// Expect: 3x2x4xi32=2,37,170,401,1,50,197,442,2,65,226,485,5,82,257,530,10,101,0,0,17,122,0,0

func.func @entry(%arg0: tensor<3x2x4xi32>) -> (tensor<3x2x4xi32>, tensor<3x2x4xi32>) {
  %0 = tensor.empty() : tensor<11x2xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %0
      : tensor<3x2x4xi32> -> tensor<11x2xi32>
  %2 = tensor.empty() : tensor<10x2xi32>
  %3 = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %2
      : tensor<3x2x4xi32> -> tensor<10x2xi32>
  %4 = tensor.empty() : tensor<11x2xi32>
  %5 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<11x2xi32>) outs(%4 : tensor<11x2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %t = arith.muli %a, %a : i32
    %one = arith.constant 1 : i32
    %r = arith.addi %t, %one : i32
    linalg.yield %r : i32
  } -> tensor<11x2xi32>
  %6 = arith.constant 0 : i32
  %7 = tensor.empty() : tensor<3x2x4xi32>
  %8 = linalg.pack %5 padding_value(%6 : i32) inner_dims_pos = [0] inner_tiles = [4] into %7
      : tensor<11x2xi32> -> tensor<3x2x4xi32>
  %9 = tensor.empty() : tensor<10x2xi32>
  %10 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%3 : tensor<10x2xi32>) outs(%9 : tensor<10x2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %t = arith.muli %a, %a : i32
    %one = arith.constant 1 : i32
    %r = arith.addi %t, %one : i32
    linalg.yield %r : i32
  } -> tensor<10x2xi32>
  %11 = arith.constant 0 : i32
  %12 = tensor.empty() : tensor<3x2x4xi32>
  %13 = linalg.pack %10 padding_value(%11 : i32) inner_dims_pos = [0] inner_tiles = [4] into %12
      : tensor<10x2xi32> -> tensor<3x2x4xi32>
  return %8, %13 : tensor<3x2x4xi32>, tensor<3x2x4xi32>
}

// -----

// What: A plain operand joins a padded layout, and the narrow result is unpacked.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 4x2x2xi32=-1,6,13,1,8,15,3,10,17,5,12,0,7,14,2,9
// Input: 4x2x2xi32=-2,7,16,6,15,5,14,4,13,3,12,2,11,1,10,0
// Input: 7x2xi32=-3,8,2,13,7,1,12,6,0,11,5,-1,10,4
// Expect: 7x2xi8=-2,5,1,8,0,-10,22,12,4,11,7,-3,6,-4

func.func @entry(%arg0: tensor<4x2x2xi32>, %arg1: tensor<4x2x2xi32>, %arg2: tensor<7x2xi32>) -> tensor<7x2xi8> {
  %0 = tensor.empty() : tensor<7x2xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %0
      : tensor<4x2x2xi32> -> tensor<7x2xi32>
  %2 = tensor.empty() : tensor<7x2xi32>
  %3 = linalg.unpack %arg1 inner_dims_pos = [0] inner_tiles = [2] into %2
      : tensor<4x2x2xi32> -> tensor<7x2xi32>
  %4 = tensor.empty() : tensor<7x2xi8>
  %5 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1, %3, %arg2 : tensor<7x2xi32>, tensor<7x2xi32>, tensor<7x2xi32>) outs(%4 : tensor<7x2xi8>) {
  ^bb0(%a: i32, %b: i32, %c: i32, %o: i8):
    %s = arith.subi %a, %b : i32
    %t = arith.addi %s, %c : i32
    %r = arith.trunci %t : i32 to i8
    linalg.yield %r : i8
  } -> tensor<7x2xi8>
  return %5 : tensor<7x2xi8>
}

// -----

// What: A division does not run on padding.
// Passes: --propagate-layouts
// Entry: @entry
// Input: 8x2x2xi32=1,3,2,4,5,7,6,8,9,11,10,12,13,15,14,16,17,19,18,20,21,23,22,24,25,27,26,28,29,0,30,0
// Expect: 8x2x2xi32=90,30,45,22,18,12,15,11,10,8,9,7,6,6,6,5,5,4,5,4,4,3,4,3,3,3,3,3,3,0,3,0

func.func @entry(%arg0: tensor<8x2x2xi32>) -> tensor<8x2x2xi32> {
  %0 = tensor.empty() : tensor<15x2xi32>
  %1 = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %0
      : tensor<8x2x2xi32> -> tensor<15x2xi32>
  %2 = tensor.empty() : tensor<15x2xi32>
  %3 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%1 : tensor<15x2xi32>) outs(%2 : tensor<15x2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %k = arith.constant 90 : i32
    %r = arith.divsi %k, %a : i32
    linalg.yield %r : i32
  } -> tensor<15x2xi32>
  %4 = arith.constant 0 : i32
  %5 = tensor.empty() : tensor<8x2x2xi32>
  %6 = linalg.pack %3 padding_value(%4 : i32) inner_dims_pos = [0] inner_tiles = [2] into %5
      : tensor<15x2xi32> -> tensor<8x2x2xi32>
  return %6 : tensor<8x2x2xi32>
}
