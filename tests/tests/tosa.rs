//! TOSA's spellings, and the pass options that conformance headers cannot write.

use std::path::Path;

use shirr::Pipeline;
use shirr::interpret::{CompareOptions, compare};
use shirr::ir::{Module, PrintOptions, Source, Spelling, print};
use shirr::rewrite::Optimizer;

fn read(text: impl Into<Vec<u8>>) -> Module {
    shirr::read(Source::new("case.mlir", text.into())).unwrap()
}

fn spelled(module: &Module, spelling: Spelling) -> Vec<u8> {
    let (mut text, spelling) = (Vec::new(), Some(spelling));
    print(module, &PrintOptions { spelling, ..PrintOptions::default() }, &mut text).unwrap();
    text
}

#[test]
fn every_format_covers_its_op() {
    for def in shirr::tosa::DIALECT.ops.iter().flat_map(|family| *family) {
        def.check_syntax().unwrap();
    }
}

#[test]
fn every_case_survives_the_llvm_24_spelling() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/tosa");
    for path in shirr_tests::files(&folder).unwrap() {
        let text = std::fs::read_to_string(path).unwrap();
        for case in text.split("// -----").filter(|case| !case.contains("Expect-error")) {
            let module = read(case);
            let returned = read(spelled(&module, Spelling::Llvm24));
            let [before, after] = [module, returned].map(|it| spelled(&it, Spelling::Llvm22));
            assert_eq!(String::from_utf8(before), String::from_utf8(after));
        }
    }
}

#[test]
fn scaling_in_32_bits_agrees_at_every_shift() {
    let pipeline: Pipeline = "tosa-to-arith{include-apply-rescale use-32-bit}".parse().unwrap();
    for mode in ["SINGLE_ROUND", "DOUBLE_ROUND"] {
        for shift in 2..=62 {
            // The mask and the shifted value keep the operands within what the specification allows.
            let before = read(format!(
                "func.func @main(%x: tensor<64xi32>, %m: tensor<64xi32>) -> tensor<64xi32> {{
                   %mask = arith.constant dense<2147483647> : tensor<64xi32>
                   %spare = arith.constant dense<{spare}> : tensor<64xi32>
                   %value = arith.shrsi %x, %spare : tensor<64xi32>
                   %multiplier = arith.andi %m, %mask : tensor<64xi32>
                   %shift = arith.constant dense<{shift}> : tensor<64xi8>
                   %y = tosa.apply_scale %value, %multiplier, %shift {{rounding_mode = {mode}}}
                     : (tensor<64xi32>, tensor<64xi32>, tensor<64xi8>) -> tensor<64xi32>
                   return %y : tensor<64xi32>
                 }}",
                spare = i32::max(32 - shift, 0)
            ));
            let mut after = before.clone();
            pipeline.run(&mut after, &mut Optimizer::default()).unwrap();
            let text = shirr::write(&after);
            assert!(!text.contains("tosa.") && !text.contains("i64"), "{text}");
            compare(&before, &after, &CompareOptions::default()).unwrap();
        }
    }
}
