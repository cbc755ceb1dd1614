// What: signed arithmetic
// Input: index=-7
// Input: index=2
// Expect: 11xindex=-5,-9,-14,-3,-3,-4,-1,2,-7,-28,-2
func.func @main(%x: index, %y: index) -> tensor<11xindex> {
  %0 = index.add %x, %y
  %1 = index.sub %x, %y
  %2 = index.mul %x, %y
  %3 = index.divs %x, %y
  %4 = index.ceildivs %x, %y
  %5 = index.floordivs %x, %y
  %6 = index.rems %x, %y
  %7 = index.maxs %x, %y
  %8 = index.mins %x, %y
  %9 = index.shl %x, %y
  %10 = index.shrs %x, %y
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : tensor<11xindex>
  return %all : tensor<11xindex>
}

// -----

// What: unsigned arithmetic and bits
// Input: index=-7
// Input: index=2
// Expect: 9xindex=9223372036854775804,9223372036854775805,1,-7,2,4611686018427387902,0,-5,-5
func.func @main(%x: index, %y: index) -> tensor<9xindex> {
  %0 = index.divu %x, %y
  %1 = index.ceildivu %x, %y
  %2 = index.remu %x, %y
  %3 = index.maxu %x, %y
  %4 = index.minu %x, %y
  %5 = index.shru %x, %y
  %6 = index.and %x, %y
  %7 = index.or %x, %y
  %8 = index.xor %x, %y
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<9xindex>
  return %all : tensor<9xindex>
}

// -----

// What: constants, casts and a comparison
// Input: i8=-1
// Expect: 3xindex=-1,255,64
// Expect: 2xi1=1,0
func.func @main(%x: i8) -> (tensor<3xindex>, tensor<2xi1>) {
  %signed = index.casts %x : i8 to index
  %unsigned = index.castu %x : i8 to index
  %bits = index.sizeof
  %limit = index.constant -3
  %above = index.cmp sgt(%signed, %limit)
  %no = index.bool.constant false
  %numbers = tensor.from_elements %signed, %unsigned, %bits : tensor<3xindex>
  %flags = tensor.from_elements %above, %no : tensor<2xi1>
  return %numbers, %flags : tensor<3xindex>, tensor<2xi1>
}
