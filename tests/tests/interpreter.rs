//! The interpreter's kernels against plain loops, and what a comparison accepts and refuses.

use fastrand::Rng;
use shirr::interpret::{
    CompareError, CompareOptions, Comparison, Difference, ErrorKind, Kernel, Program, Tensor,
    compare, run,
};
use shirr::ir::{AffineMap, Module, Source, Type};
use shirr::scalar::{Flags, ScalarOp, ScalarType};

fn read(text: &str) -> Module {
    shirr::read(Source::new("test.mlir", text.to_owned())).unwrap_or_else(|error| panic!("{error}"))
}

/// Compares a program with a copy in which `from` is replaced by `to`.
fn compare_edited(text: &str, from: &str, to: &str) -> Result<Comparison, CompareError> {
    compare(&read(text), &read(&text.replace(from, to)), &CompareOptions::default())
}

/// `out = 3 * out + a * b` shows any change in the order of a reduction.
#[test]
fn kernels_match_plain_loops() {
    let (rng, ty) = (&mut Rng::with_seed(3), ScalarType::Int(32));
    let mut p = Program::new([ty; 3]);
    let ([a, b, out], three) = ([0, 1, 2].map(|at| p.argument(at)), p.constant(ty, 3));
    let terms =
        [[out, three], [a, b]].map(|factors| p.apply(ScalarOp::MulI, Flags::NONE, &factors, ty));
    let sum = p.apply(ScalarOp::AddI, Flags::NONE, &terms, ty);
    let program = &p.finish(&[sum]);
    for _ in 0..150 {
        let mut extents: Vec<i64> = (0..3).map(|_| rng.i64(1..6)).collect();
        extents.push(rng.i64(1..7).pow(4) + 7);
        rng.shuffle(&mut extents);
        let dims = [(); 3].map(|()| {
            let mut dims: Vec<usize> = (0..4).filter(|_| rng.u32(..3) > 0).collect();
            rng.shuffle(&mut dims);
            dims
        });
        let shapes =
            dims.each_ref().map(|dims| dims.iter().map(|&dim| extents[dim]).collect::<Vec<_>>());
        let mut data = shapes
            .each_ref()
            .map(|shape| (0..shape.iter().product()).map(|_| rng.u32(..)).collect::<Vec<_>>());
        let tensor = |at: usize, data: &[u32]| {
            Tensor::new(Type::int(32), &shapes[at], data.iter().map(|&x| x.into())).unwrap()
        };
        let maps = &dims.clone().map(|dims| AffineMap::from_dims(4, dims));
        let inputs = [tensor(0, &data[0]), tensor(1, &data[1])];
        let found = Kernel { extents: &extents, maps, program }
            .run(&inputs, vec![tensor(2, &data[2])])
            .unwrap();

        for point in 0..extents.iter().product() {
            let index =
                |dim: usize| point / extents[dim + 1..].iter().product::<i64>() % extents[dim];
            let [a, b, out] = dims.each_ref().map(|dims| {
                dims.iter().fold(0, |at, &dim| at * extents[dim] + index(dim)) as usize
            });
            data[2][out] =
                data[2][out].wrapping_mul(3).wrapping_add(data[0][a].wrapping_mul(data[1][b]));
        }
        assert!(found == [tensor(2, &data[2])], "{extents:?} {dims:?}");
    }
}

#[test]
fn a_huge_splat_is_computed_on_but_not_expanded() {
    let module = read(
        "func.func @twice(%x: tensor<?xf32>) -> tensor<?xf32> {
           %y = arith.addf %x, %x : tensor<?xf32>
           return %y : tensor<?xf32>
         }
         func.func @poke(%x: tensor<?xf32>) -> tensor<?xf32> {
           %i = arith.constant 0 : index
           %v = arith.constant 5.0 : f32
           %y = tensor.insert %v into %x[%i] : tensor<?xf32>
           return %y : tensor<?xf32>
         }",
    );
    let huge = ["1000000000000xf32=1.5".parse().unwrap()];
    assert_eq!(run(&module, Some("twice"), &huge).unwrap()[0].to_string(), "1000000000000xf32=3.0");
    assert_eq!(run(&module, Some("poke"), &huge).unwrap_err().kind, ErrorKind::Limit);
}

#[test]
fn endless_recursion_is_refused() {
    let module = read("func.func @f() -> i32 { %x = call @f() : () -> i32 return %x : i32 }");
    assert_eq!(run(&module, None, &[]).unwrap_err().kind, ErrorKind::Limit);
}

#[test]
fn dynamic_extents_are_fitted_to_the_program() {
    let text = "
        func.func @f(%a: tensor<?x?xf32>, %b: tensor<7x?xf32>, %c: tensor<?x11xf32>) -> tensor<?x11xf32> {
          %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<7x?xf32>) outs(%c : tensor<?x11xf32>) -> tensor<?x11xf32>
          return %r : tensor<?x11xf32>
        }";
    assert!(compare_edited(text, "@f", "@f").unwrap().elements > 0);
    assert!(matches!(
        compare_edited(text, "return %r", "return %c"),
        Err(CompareError::Differ { .. })
    ));
}

#[test]
fn integers_narrow_until_they_index_a_table() {
    let text = "
        func.func @f(%table: tensor<1x2x8xf32>, %ids: tensor<1x40xi32>) -> tensor<1x40x8xf32> {
          %r = tosa.gather %table, %ids : (tensor<1x2x8xf32>, tensor<1x40xi32>) -> tensor<1x40x8xf32>
          return %r : tensor<1x40x8xf32>
        }";
    assert!(compare_edited(text, "@f", "@f").unwrap().elements >= 320);
}

#[test]
fn nans_alone_are_no_comparison() {
    let text = "
        func.func @f(%x: f32) -> f32 {
          %nan = arith.constant 0x7FC00000 : f32
          %y = arith.addf %x, %nan : f32
          return %y : f32
        }";
    assert!(matches!(compare_edited(text, "@f", "@f"), Err(CompareError::Nothing(_))));
}

#[test]
fn extremes_and_new_poison_are_found() {
    let text = "
        func.func @f(%a: tensor<32xi32>, %b: tensor<32xi32>, %x: tensor<32xf32>, %y: tensor<32xf32>) -> (tensor<32xi32>, tensor<32xf32>) {
          %sum = arith.addi %a, %b : tensor<32xi32>
          %max = arith.maximumf %x, %y : tensor<32xf32>
          return %sum, %max : tensor<32xi32>, tensor<32xf32>
        }";
    for (from, to, at, shown) in
        [("%a, %b", "%a, %b overflow<nsw>", 0, "poison"), ("maximumf", "maxnumf", 1, "nan")]
    {
        let Err(CompareError::Differ { difference, inputs, .. }) = compare_edited(text, from, to)
        else {
            panic!("{to} passed")
        };
        let Difference::Element { output, values, .. } = *difference else {
            panic!("{difference}")
        };
        assert!(output == at && values.contains(&shown.into()) && inputs.len() == 4, "{values:?}");
    }
}

#[test]
fn dispatch_functions_are_compared_by_what_they_store() {
    let text = "
        func.func @f() {
          %n = hal.interface.constant.load[0] : index
          %in = hal.interface.binding.subspan set(0) binding(0) type(storage_buffer) : !flow.dispatch.tensor<readonly:tensor<?xi8>>{%n}
          %out = hal.interface.binding.subspan set(0) binding(1) type(storage_buffer) : !flow.dispatch.tensor<writeonly:tensor<?xi8>>{%n}
          %x = flow.dispatch.tensor.load %in, offsets = [0], sizes = [%n], strides = [1] : !flow.dispatch.tensor<readonly:tensor<?xi8>>{%n} -> tensor<?xi8>
          %y = arith.addi %x, %x : tensor<?xi8>
          flow.dispatch.tensor.store %y, %out, offsets = [0], sizes = [%n], strides = [1] : tensor<?xi8> -> !flow.dispatch.tensor<writeonly:tensor<?xi8>>{%n}
          return
        }";
    let inputs = ["index=2", "2xi8=3,4", "2xi8=0"].map(|text| text.parse().unwrap());
    assert_eq!(run(&read(text), None, &inputs).unwrap()[0].to_string(), "2xi8=6,8");
    assert!(matches!(compare_edited(text, "addi", "muli"), Err(CompareError::Differ { .. })));
}

#[test]
fn fastmath_leeway_is_that_of_the_narrowest_op() {
    let text = "func.func @f(%x: f32) -> f32 {
      %narrow = arith.truncf %x fastmath<contract> : f32 to bf16
      %wide = arith.extf %narrow fastmath<contract> : bf16 to f32
      %opposite = arith.negf %x : f32
      return %wide : f32
    }";
    assert!(compare_edited(text, "return %wide", "return %x").is_ok());
    assert!(compare_edited(text, "return %wide", "return %opposite").is_err());
}
