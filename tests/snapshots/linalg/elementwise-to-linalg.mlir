// Passes: --convert-elementwise-to-linalg

func.func @reuses_an_operand(%c: i1, %a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %sum = arith.addf %a, %b fastmath<nnan> {tag} : tensor<4xf32>
  %r = arith.select %c, %sum, %b : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

func.func @makes_a_destination(%a: tensor<2x?xi8>) -> (tensor<2x?xi8>, tensor<2x?xi1>) {
  %sum, %carry = arith.addui_extended %a, %a : tensor<2x?xi8>, tensor<2x?xi1>
  return %sum, %carry : tensor<2x?xi8>, tensor<2x?xi1>
}

// -----

func.func @leaves_the_unranked(%a: tensor<*xf32>) -> tensor<*xf32> {
  %r = math.exp %a : tensor<*xf32>
  return %r : tensor<*xf32>
}
