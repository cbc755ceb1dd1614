// What: maps of dimensions and symbols
// Input: index=-7
// Input: index=2
// Expect: 3xindex=-2,-7,8
func.func @main(%x: index, %y: index) -> tensor<3xindex> {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 2 + s0)>(%x)[%y]
  %1 = affine.min affine_map<(d0, d1) -> (d0, d1, 0)>(%x, %y)
  %2 = affine.max affine_map<()[s0] -> (s0 * 4, 3)>()[%y]
  %all = tensor.from_elements %0, %1, %2 : tensor<3xindex>
  return %all : tensor<3xindex>
}
