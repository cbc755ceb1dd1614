// What: counted and conditional loops
// Input: i32=5
// Expect: i32=10
// Expect: i32=16
func.func @main(%n: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %sum = scf.for unsigned %i = %zero to %n step %one iter_args(%so_far = %zero) -> (i32) : i32 {
    %next = arith.addi %so_far, %i : i32
    scf.yield %next : i32
  }
  %power = scf.while (%p = %one) : (i32) -> i32 {
    %small = arith.cmpi slt, %p, %sum : i32
    scf.condition(%small) %p : i32
  } do {
  ^bb0(%q: i32):
    %doubled = arith.addi %q, %q : i32
    scf.yield %doubled : i32
  } attributes {note}
  return %sum, %power : i32, i32
}

// -----

// What: branches, a switch and a region of several blocks
// Input: i1=0
// Input: index=4
// Expect: i8=2
func.func @main(%flag: i1, %case: index) -> i8 {
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  scf.if %flag {
    cf.assert %flag, "the flag is set"
  }
  %chosen = scf.if %flag -> (i8) {
    scf.yield %one : i8
  } else {
    scf.yield %two : i8
  }
  %switched = scf.index_switch %case -> i8
  case 3 {
    scf.yield %one : i8
  }
  case 4 {
    scf.yield %chosen : i8
  }
  default {
    scf.yield %one : i8
  }
  %result = scf.execute_region -> i8 no_inline {
    cf.cond_br %flag weights([1, 9]), ^exit(%one : i8), ^other
  ^other:
    cf.br ^exit(%switched : i8)
  ^exit(%value: i8):
    scf.yield %value : i8
  }
  return %result : i8
}

// -----

// What: parallel loops write slices and reduce
// Input: 4xi32=1,2,3,4
// Expect: 4xi32=4,2,2,4
// Expect: i32=10
func.func @main(%x: tensor<4xi32>) -> (tensor<4xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %mirrored = scf.forall (%i) = (0) to (%c4) step (2) shared_outs(%out = %x) -> (tensor<4xi32>) {
    %from = affine.apply affine_map<(d0) -> (3 - d0)>(%i)
    %one = tensor.extract_slice %x[%from] [1] [1] : tensor<4xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  %sum = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%zero) -> i32 {
    %element = tensor.extract %x[%i] : tensor<4xi32>
    scf.reduce(%element : i32) {
    ^bb0(%a: i32, %b: i32):
      %both = arith.addi %a, %b : i32
      scf.reduce.return %both : i32
    }
  }
  return %mirrored, %sum : tensor<4xi32>, i32
}

// -----

// What: loops whose terminators are left out
func.func @empty(%n: index) {
  scf.for %i = %n to %n step %n {
  }
  scf.forall (%i, %j) in (%n, 2) {
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
  }
  return
}
