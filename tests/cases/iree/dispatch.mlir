// What: IREE 3.14's dispatches
#layout = #hal.pipeline.layout<constants = 1, bindings = [
  #hal.pipeline.binding<storage_buffer, "ReadOnly|Indirect">, #hal.pipeline.binding<uniform_buffer>
], flags = Indirect>
!input = !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x4xi8>>
!output = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xi8>>
func.func @row() {
  %rows = hal.interface.constant.load layout(#layout) ordinal(0) alignment(4) values([4 : index]) : index
  %id = hal.interface.workgroup.id[0] upper_bound 4 : index
  %count = hal.interface.workgroup.count[1] : index
  %size = hal.interface.workgroup.size[2] : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) alignment(64) offset(%size) flags("ReadOnly|Indirect") : !input{%rows}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) : !output
  %row = iree_tensor_ext.dispatch.tensor.load %in, offsets = [%id, 0], sizes = [1, 4], strides = [1, 1] : !input{%rows} -> tensor<4xi8>
  iree_tensor_ext.dispatch.tensor.store %row, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xi8> -> !output
  return
}

// -----

// What: the older dispatches
!buffer = !flow.dispatch.tensor<readwrite:tensor<?xf32>>
func.func @negate() {
  %n = hal.interface.constant.load[0] : index
  %buffer = hal.interface.binding.subspan set(0) binding(1) type(storage_buffer) : !buffer{%n}
  %x = flow.dispatch.tensor.load %buffer, offsets = [0], sizes = [%n], strides = [1] : !buffer{%n} -> tensor<?xf32>
  %y = linalg.negf ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  flow.dispatch.tensor.store %y, %buffer, offsets = [0], sizes = [%n], strides = [1] : tensor<?xf32> -> !buffer{%n}
  return
}

// -----

// What: a binding lacks its dynamic extent
// Expect-error: dynamic
func.func @main() {
  %b = hal.interface.binding.subspan set(0) binding(0) type(storage_buffer) : !flow.dispatch.tensor<readonly:tensor<?xf32>>
  return
}

// -----

// What: a binding has neither a layout nor a set
// Expect-error: expected a layout
func.func @main() {
  %b = hal.interface.binding.subspan binding(0) : !flow.dispatch.tensor<readonly:tensor<4xf32>>
  return
}

// -----

// What: a binding is past the limit
// Expect-error: from 0 to 4095
func.func @main() {
  %b = hal.interface.binding.subspan set(0) binding(4096) type(storage_buffer) : !flow.dispatch.tensor<readonly:tensor<4xf32>>
  return
}

// -----

// What: a load has an offset too many
// Expect-error: offset
func.func @main(%b: !flow.dispatch.tensor<readonly:tensor<4xf32>>) {
  %x = flow.dispatch.tensor.load %b, offsets = [0, 0], sizes = [4], strides = [1] : !flow.dispatch.tensor<readonly:tensor<4xf32>> -> tensor<4xf32>
  return
}

// -----

// What: a binding holds no tensor
// Expect-error: expected a ranked tensor type
func.func @main(%b: !flow.dispatch.tensor<readonly:f32>) {
  
  return
}
