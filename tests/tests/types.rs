//! Storage-type legalisation on seeded random programs.

use fastrand::Rng;
use shirr::interpret::{CompareOptions, compare};
use shirr::ir::{Attr, Builder, Loc, Module, OpDef, Size, Slice, Type, Value, verify};
use shirr::rewrite::report::Journal;
use shirr::rewrite::types::{Options, legalize, storage_type};
use shirr::scalar::IntPredicate;
use shirr::{arith, func, linalg, scf, tensor};

const EXTENT: i64 = 4;

fn vector(width: u32) -> Type {
    Type::tensor(&[EXTENT], Type::int(width))
}

fn resize(b: &mut Builder<'_>, value: Value, width: u32, extension: &'static OpDef) -> Value {
    match b.ty(value).element().width().cmp(&Some(width)) {
        std::cmp::Ordering::Less => arith::cast(b, extension, value, vector(width)),
        std::cmp::Ordering::Equal => value,
        std::cmp::Ordering::Greater => arith::cast(b, &arith::TRUNCI, value, vector(width)),
    }
}

/// A random op on two of `values`, at a random width.
fn random_op(b: &mut Builder<'_>, rng: &mut Rng, values: &[Value]) -> Value {
    let width = [1, 1, 1, 3, 7, 8, 12][rng.usize(..7)];
    let [x, y] = [(); 2].map(|()| {
        let extension = if rng.u8(..4) == 0 { &arith::EXTSI } else { &arith::EXTUI };
        resize(b, values[rng.usize(..values.len())], width, extension)
    });
    let ty = vector(width);
    let [zero, one] = [0, 1].map(|index| arith::index(b, index));
    match rng.u8(..10) {
        0 | 1 => arith::binary(b, [&arith::ANDI, &arith::ORI, &arith::XORI][rng.usize(..3)], x, y),
        2 => arith::binary(b, [&arith::ADDI, &arith::MAXSI, &arith::MINUI][rng.usize(..3)], x, y),
        3 => arith::cmpi(b, IntPredicate::ALL[rng.usize(..10)], x, y),
        4 => {
            let constant = b.dense_ints(ty, (0..EXTENT).map(|_| rng.i64(-1..4)));
            arith::constant(b, constant)
        }
        5 => {
            let half =
                |at: i64| Slice::contiguous([at.into()][..].into(), [Size::Static(2)][..].into());
            let part = tensor::extract_slice(b, x, &half(1));
            tensor::insert_slice(b, part, y, &half(2))
        }
        6 => {
            let element = tensor::extract(b, x, &[one]);
            if rng.bool() {
                tensor::insert(b, element, y, &[zero])
            } else {
                linalg::fill(b, element, y)
            }
        }
        7 => {
            let bits = resize(b, x, 1, &arith::EXTUI);
            let condition = if rng.bool() { bits } else { tensor::extract(b, bits, &[zero]) };
            arith::select(b, condition, x, y)
        }
        8 => {
            let condition = arith::constant(b, Attr::bool(rng.bool()));
            let choice = scf::if_(b, condition, |_| [x], |_| [y]);
            b.result(choice)
        }
        _ => {
            let trips = arith::index(b, rng.i64(0..3));
            let repeat = scf::for_(b, zero, trips, one, &[x], |b, _, carried| {
                let next = random_op(b, rng, &[carried[0], y]);
                [resize(b, next, width, &arith::EXTUI)]
            });
            b.result(repeat)
        }
    }
}

/// A function between bytes, so that no illegal type has a reason to stay.
fn random_program(rng: &mut Rng) -> Module {
    let mut module = Module::new();
    let body = module.body(module.root()).unwrap();
    let b = &mut Builder::at_end(&mut module, body, Loc::UNKNOWN);
    func::func(b, "main", &[vector(8); 2], |b, arguments| {
        let mut values = arguments.to_vec();
        for _ in 0..rng.usize(1..10) {
            values.push(random_op(b, rng, &values));
        }
        let results = values.into_iter().rev().take(3);
        results.map(|value| resize(b, value, 8, &arith::EXTUI)).collect::<Vec<_>>()
    });
    module
}

#[test]
fn random_programs_lose_their_illegal_types_and_keep_their_results() {
    for seed in 0..300 {
        let before = random_program(&mut Rng::with_seed(seed));
        let mut after = before.clone();
        let options = Options { feeds_optimizer: seed % 2 == 0, ..Options::default() };
        legalize(&mut after, before.root(), options, &mut Journal::default()).unwrap();
        verify(&after).unwrap_or_else(|error| panic!("seed {seed}: {error}"));

        let mut results = after.walk(after.root()).flat_map(|op| after.results(op));
        assert!(results.all(|value| storage_type(after.ty(value)).is_none()), "seed {seed}");
        let comparison = compare(&before, &after, &CompareOptions { seed, ..Default::default() });
        assert_eq!(
            comparison.map(|c| c.functions).map_err(|e| e.to_string()),
            Ok(1),
            "seed {seed}"
        );
    }
}
