// What: wrapping integer arithmetic
// Input: i8=100
// Input: i8=3
// Expect: i8=103
// Expect: i8=-97
// Expect: i8=44
func.func @main(%x: i8, %y: i8) -> (i8, i8, i8) {
  %sum = arith.addi %x, %y overflow<nsw, nuw> : i8
  %difference = arith.subi %y, %x : i8
  %product = arith.muli %x, %y {note = "wraps"} : i8
  return %sum, %difference, %product : i8, i8, i8
}

// -----

// What: each division rounds its own way
// Input: i8=-7
// Input: i8=2
// Expect: 7xi8=-3,-3,-4,-1,124,125,1
func.func @main(%x: i8, %y: i8) -> tensor<7xi8> {
  %0 = arith.divsi %x, %y : i8
  %1 = arith.ceildivsi %x, %y : i8
  %2 = arith.floordivsi %x, %y : i8
  %3 = arith.remsi %x, %y : i8
  %4 = arith.divui %x, %y : i8
  %5 = arith.ceildivui %x, %y : i8
  %6 = arith.remui %x, %y : i8
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5, %6 : tensor<7xi8>
  return %all : tensor<7xi8>
}

// -----

// What: bits, shifts, minima and maxima
// Input: i8=-4
// Input: i8=1
// Expect: 10xi8=0,-3,-3,-8,126,-2,1,-4,-4,1
func.func @main(%x: i8, %y: i8) -> tensor<10xi8> {
  %0 = arith.andi %x, %y : i8
  %1 = arith.ori %x, %y : i8
  %2 = arith.xori %x, %y : i8
  %3 = arith.shli %x, %y : i8
  %4 = arith.shrui %x, %y exact : i8
  %5 = arith.shrsi %x, %y : i8
  %6 = arith.maxsi %x, %y : i8
  %7 = arith.maxui %x, %y : i8
  %8 = arith.minsi %x, %y : i8
  %9 = arith.minui %x, %y : i8
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : tensor<10xi8>
  return %all : tensor<10xi8>
}

// -----

// What: ops with two results
// Input: i8=-1
// Input: i8=2
// Expect: 6xi8=1,1,-2,-1,-2,1
func.func @main(%x: i8, %y: i8) -> tensor<6xi8> {
  %sum, %carry = arith.addui_extended %x, %y : i8, i1
  %wide = arith.extui %carry : i1 to i8
  %signed:2 = arith.mulsi_extended %x, %y : i8
  %low, %high = arith.mului_extended %x, %y : i8
  %all = tensor.from_elements %sum, %wide, %signed#0, %signed#1, %low, %high : tensor<6xi8>
  return %all : tensor<6xi8>
}

// -----

// What: float arithmetic
// Input: f32=-7
// Input: f32=2
// Expect: 10xf32=7,-5,-9,-14,-3.5,-1,2,-7,2,-7
func.func @main(%x: f32, %y: f32) -> tensor<10xf32> {
  %0 = arith.negf %x : f32
  %1 = arith.addf %x, %y fastmath<nnan,ninf> : f32
  %2 = arith.subf %x, %y fastmath<fast> : f32
  %3 = arith.mulf %x, %y : f32
  %4 = arith.divf %x, %y : f32
  %5 = arith.remf %x, %y : f32
  %6 = arith.maximumf %x, %y : f32
  %7 = arith.minimumf %x, %y : f32
  %8 = arith.maxnumf %x, %y : f32
  %9 = arith.minnumf %x, %y : f32
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : tensor<10xf32>
  return %all : tensor<10xf32>
}

// -----

// What: comparisons, and selects by one bit or by a bit for each element
// Input: 2xf32=1,nan
// Input: i32=-1
// Expect: 2xf32=0,0
// Expect: 2xf32=0,nan
func.func @main(%x: tensor<2xf32>, %n: i32) -> (tensor<2xf32>, tensor<2xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %zero = arith.constant 0 : i32
  %below = arith.cmpi ult, %n, %zero : i32
  %whole = arith.select %below, %x, %zeros : tensor<2xf32>
  %unordered = arith.cmpf uno, %x, %zeros : tensor<2xf32>
  %each = arith.select %unordered, %x, %zeros : tensor<2xi1>, tensor<2xf32>
  return %whole, %each : tensor<2xf32>, tensor<2xf32>
}

// -----

// What: integer casts
// Input: i8=-2
// Expect: 5xi32=254,-2,-2,254,2
func.func @main(%x: i8) -> tensor<5xi32> {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.extsi %x : i8 to i32
  %signed = arith.index_cast %x : i8 to index
  %2 = arith.index_cast %signed : index to i32
  %unsigned = arith.index_castui %x : i8 to index
  %3 = arith.index_castui %unsigned : index to i32
  %low = arith.trunci %x : i8 to i2
  %4 = arith.extui %low : i2 to i32
  %all = tensor.from_elements %0, %1, %2, %3, %4 : tensor<5xi32>
  return %all : tensor<5xi32>
}

// -----

// What: float casts, and a rounding mode
// Input: i8=-2
// Input: f32=2049
// Expect: 3xf32=-2,254,2050
// Expect: 3xi32=-2,254,1157632000
func.func @main(%n: i8, %x: f32) -> (tensor<3xf32>, tensor<3xi32>) {
  %0 = arith.sitofp %n : i8 to f32
  %1 = arith.uitofp %n : i8 to f32
  %half = arith.truncf %x upward : f32 to f16
  %2 = arith.extf %half fastmath<none> : f16 to f32
  %3 = arith.fptosi %0 : f32 to i32
  %4 = arith.fptoui %1 : f32 to i32
  %5 = arith.bitcast %x : f32 to i32
  %floats = tensor.from_elements %0, %1, %2 : tensor<3xf32>
  %ints = tensor.from_elements %3, %4, %5 : tensor<3xi32>
  return %floats, %ints : tensor<3xf32>, tensor<3xi32>
}

// -----

// What: scaled casts
// Input: f32=12
// Expect: f32=12
func.func @main(%x: f32) -> f32 {
  %scale = arith.constant 4.0 : f8E8M0FNU
  %small = arith.scaling_truncf %x, %scale toward_zero : f32, f8E8M0FNU to f4E2M1FN
  %back = arith.scaling_extf %small, %scale : f4E2M1FN, f8E8M0FNU to f32
  return %back : f32
}

// -----

// What: vectors, unranked tensors and wide constants
func.func @shapes(%v: vector<[4]xi8>, %t: tensor<*xf32>, %m: memref<2xi32>) {
  %ones = arith.constant dense<1> : vector<[4]xi8>
  %0 = arith.addi %v, %ones : vector<[4]xi8>
  %1 = arith.mulf %t, %t : tensor<*xf32>
  %2 = arith.index_cast %m : memref<2xi32> to memref<2xindex>
  %3 = arith.constant 0x1000000000000000000000000000000000 : i200
  return
}
