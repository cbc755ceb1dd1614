// Passes: --iree-codegen-type-propagation
// Under IREE's convention the loaded bytes are 0 or 1, so nothing is masked.

func.func @sort_flags() {
  %0 = hal.interface.binding.subspan set(0) binding(0) type(storage_buffer) : !flow.dispatch.tensor<readonly:tensor<4xi8>>
  %1 = hal.interface.binding.subspan set(0) binding(1) type(storage_buffer) : !flow.dispatch.tensor<writeonly:tensor<4xi1>>
  %bytes = flow.dispatch.tensor.load %0, offsets = [0], sizes = [4], strides = [1] : !flow.dispatch.tensor<readonly:tensor<4xi8>> -> tensor<4xi8>
  %flags = arith.trunci %bytes : tensor<4xi8> to tensor<4xi1>
  %sorted = iree_linalg_ext.sort dimension(0) outs(%flags : tensor<4xi1>) {
  ^bb0(%a: i1, %b: i1):
    %ordered = arith.cmpi uge, %a, %b : i1
    iree_linalg_ext.yield %ordered : i1
  } -> tensor<4xi1>
  flow.dispatch.tensor.store %sorted, %1, offsets = [0], sizes = [4], strides = [1] : tensor<4xi1> -> !flow.dispatch.tensor<writeonly:tensor<4xi1>>
  return
}
