//! What the parser knows about input that it does not read: other projects' dialects and files.

/// Dialects of LLVM and of common front ends. Their types and attributes are kept as text without
/// being asked, since the tools that users compare with accept them too.
const KNOWN_DIALECTS: &str = "acc affine amdgpu amx arith arm_neon arm_sme arm_sve async \
    bufferization cf chlo complex dlti emitc flow func gpu hal index irdl linalg llvm math memref \
    mhlo ml_program mpi nvgpu nvvm omp onnx pdl pdl_interp ptr quant rocdl scf sdy shape shard smt \
    sparse_tensor spirv stablehlo stream tensor test tf tf_type tfl torch tosa transform ub util \
    vector vm wasmssa x86vector xegpu xevm";

/// Whether `name` is a dialect of another project.
pub(super) fn is_known_dialect(name: &str) -> bool {
    name.starts_with("iree_") || KNOWN_DIALECTS.split(' ').any(|known| known == name)
}

/// The cause and the way out, for ops that a front end leaves behind.
pub(super) fn advice(dialect: &str) -> Option<&'static str> {
    Some(match dialect {
        "tfl" | "tf" => {
            "the TFLite-to-TOSA converter left this op behind because it has no TOSA form; export \
             the model without it (unroll or decompose the layer) and convert it again"
        }
        "torch" | "torch_c" => {
            "this op is still in the Torch dialect; export with torch-mlir's `tosa` or \
             `linalg-on-tensors` output type"
        }
        "stablehlo" | "mhlo" | "chlo" => {
            "this op is still in an HLO dialect; lower it first, as with `stablehlo-opt \
             --stablehlo-legalize-to-linalg`"
        }
        _ => return None,
    })
}

/// The cause and the way out, for a file that is not MLIR text.
pub(super) fn other_format(file: &[u8]) -> Option<&'static str> {
    Some(match file {
        [b'M', b'L', 0xEF, b'R', ..] => {
            "this is MLIR bytecode, and only MLIR text is read; convert it with \
             `mlir-opt FILE -o FILE.mlir`"
        }
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
            "this file is encoded in UTF-16; convert it with `iconv -f UTF-16 -t UTF-8`"
        }
        [_, _, _, 0, b'T', b'F', b'L', b'3', ..] => {
            "this is a TFLite flatbuffer, and only MLIR text is read; convert it to TOSA first"
        }
        _ => return None,
    })
}
