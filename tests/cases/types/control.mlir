// What: a while loop carries a mask and a single bit
// Passes: --legalize-types
// Input: 2xi8=2,7
// Expect: 2xi8=1,0
func.func @main(%x: tensor<2xi8>) -> tensor<2xi8> {
  %true = arith.constant true
  %false = arith.constant false
  %ones = arith.constant dense<true> : tensor<2xi1>
  %bits = arith.trunci %x : tensor<2xi8> to tensor<2xi1>
  %last = scf.while (%mask = %bits, %again = %true) : (tensor<2xi1>, i1) -> tensor<2xi1> {
    scf.condition(%again) %mask : tensor<2xi1>
  } do {
  ^bb0(%mask: tensor<2xi1>):
    %flipped = arith.xori %mask, %ones : tensor<2xi1>
    scf.yield %flipped, %false : tensor<2xi1>, i1
  }
  %bytes = arith.extui %last : tensor<2xi1> to tensor<2xi8>
  return %bytes : tensor<2xi8>
}

// -----

// What: parallel writes to a shared mask
// Passes: --legalize-types
// Input: 2xi8=2,7
// Expect: 2xi8=0,1
func.func @main(%x: tensor<2xi8>) -> tensor<2xi8> {
  %bits = arith.trunci %x : tensor<2xi8> to tensor<2xi1>
  %empty = tensor.empty() : tensor<2xi1>
  %copy = scf.forall (%i) in (2) shared_outs(%out = %empty) -> (tensor<2xi1>) {
    %one = tensor.extract_slice %bits[%i] [1] [1] : tensor<2xi1> to tensor<1xi1>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xi1> into tensor<2xi1>
    }
  }
  %bytes = arith.extui %copy : tensor<2xi1> to tensor<2xi8>
  return %bytes : tensor<2xi8>
}

// -----

// What: block arguments, and a value that is used above its definition
// Passes: --legalize-types
// Input: 2xi8=2,7
// Expect: 2xi8=0,1
func.func @main(%x: tensor<2xi8>) -> tensor<2xi8> {
  cf.br ^define
^use(%passed: tensor<2xi1>, %unused: tensor<2xi1>):
  %both = arith.andi %passed, %bits : tensor<2xi1>
  %bytes = arith.extui %both : tensor<2xi1> to tensor<2xi8>
  return %bytes : tensor<2xi8>
^define:
  %bits = arith.trunci %x : tensor<2xi8> to tensor<2xi1>
  cf.br ^use(%bits, %bits : tensor<2xi1>, tensor<2xi1>)
}

// -----

// What: signatures and calls keep their types
// Passes: --legalize-types
// Entry: @main
// Input: 2xi1=1,0
// Expect: 2xi1=0,1
// Expect: 2xi1=1,0
func.func private @invert(%mask: tensor<2xi1>) -> tensor<2xi1> {
  %ones = arith.constant dense<true> : tensor<2xi1>
  %inverse = arith.xori %mask, %ones : tensor<2xi1>
  return %inverse : tensor<2xi1>
}
func.func @main(%mask: tensor<2xi1>) -> (tensor<2xi1>, tensor<2xi1>) {
  %inverse = call @invert(%mask) : (tensor<2xi1>) -> tensor<2xi1>
  return %inverse, %mask : tensor<2xi1>, tensor<2xi1>
}

// -----

// What: a comparison of unranked tensors has no legal form
// Passes: --legalize-types
// Expect-error: 'arith.cmpi' op has no form on the storage type of 'tensor<*xi1>'
func.func @main(%x: tensor<*xi8>) -> tensor<*xi1> {
  %same = arith.cmpi eq, %x, %x : tensor<*xi8>
  return %same : tensor<*xi1>
}

// -----

// What: a cast from packed to unpacked bits has no legal form
// Passes: --legalize-types
// Expect-error: 'tensor.cast' op has no form on the storage type of 'tensor<8xi1>'
func.func @main(%x: tensor<8xi1, #iree_encoding.packed_storage>) -> tensor<8xi1> {
  %plain = tensor.cast %x : tensor<8xi1, #iree_encoding.packed_storage> to tensor<8xi1>
  return %plain : tensor<8xi1>
}
