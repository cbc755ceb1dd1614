// Passes: --decompose

func.func @full_tiles(%x: tensor<4x6xf32>) -> tensor<2x2x2x3xf32> {
  %e = tensor.empty() : tensor<2x2x2x3xf32>
  %r = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %e : tensor<4x6xf32> -> tensor<2x2x2x3xf32>
  return %r : tensor<2x2x2x3xf32>
}

// -----

func.func @padding(%x: tensor<?xf32>, %p: tensor<?x?xf32>, %pad: f32, %tile: index) -> tensor<?xf32> {
  %packed = linalg.pack %x padding_value(%pad : f32) inner_dims_pos = [0] inner_tiles = [%tile] into %p : tensor<?xf32> -> tensor<?x?xf32>
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [%tile] into %x : tensor<?x?xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

func.func @softmax(%x: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %r = linalg.softmax dimension(1) ins(%x : tensor<2x8xf32>) outs(%x : tensor<2x8xf32>) -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}

// -----

func.func @sort(%x: memref<8xi32>) {
  iree_linalg_ext.sort dimension(0) outs(%x : memref<8xi32>) {
  ^bb0(%a: i32, %b: i32):
    %ordered = arith.cmpi sle, %a, %b : i32
    iree_linalg_ext.yield %ordered : i1
  }
  return
}

// -----

func.func @scatter(%u: tensor<2xf32>, %i: tensor<2xi32>, %x: tensor<8xf32>) -> tensor<8xf32> {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
    ins(%u, %i : tensor<2xf32>, tensor<2xi32>) outs(%x : tensor<8xf32>) {
  ^bb0(%new: f32, %old: f32):
    %sum = arith.addf %old, %new : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
