// A keyword spotter in miniature, quantised to int8, with seeded weights: a convolution, a depthwise
// convolution, average pooling and a classifier over four words.
func.func @main(%spectrogram: tensor<1x1x16x12xi8>) -> tensor<1x4xi8> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero32 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %offset = "tosa.const"() <{values = dense<-20> : tensor<1xi8>}> : () -> tensor<1xi8>
  %pixels = tosa.transpose %spectrogram {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x1x16x12xi8>) -> tensor<1x16x12x1xi8>

  %stem_weights = "tosa.const"() <{values = dense<"0xEDD7F617CACD2D08D0F20ECB3804DFC8CFFBF9CCE2CF0AFACB2D0CD3E014140ECB0D0EF6CAE0C90B31D5E9F9D609D30DEB0B2C1BDBD10E0D15DCF3D00A1FCC0CCB13DE031B08FA27ECFF0E3AFEF2EAE329DB1D27E3CE0DEA070334EF21FDE811CDD305F9D924EFD73B02F9C919CD250B0D29342CECEF1CF010030E2AFECC2FCF3CE6001D19CCCB211DEB160D1B2DFDE8"> : tensor<16x3x3x1xi8>}> : () -> tensor<16x3x3x1xi8>
  %stem_bias = "tosa.const"() <{values = dense<[567, -110, 469, -190, -854, 45, -173, -556, 351, -661, 111, -780, -454, 673, -312, -636]> : tensor<16xi32>}> : () -> tensor<16xi32>
  %stem_scale = "tosa.const"() <{values = dense<1605490625> : tensor<1xi32>}> : () -> tensor<1xi32>
  %stem_shift = "tosa.const"() <{values = dense<38> : tensor<1xi8>}> : () -> tensor<1xi8>
  %stem_sum = tosa.conv2d %pixels, %stem_weights, %stem_bias, %offset, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 2, 2>} : (tensor<1x16x12x1xi8>, tensor<16x3x3x1xi8>, tensor<16xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8x6x16xi32>
  %stem = tosa.rescale %stem_sum, %stem_scale, %stem_shift, %zero32, %offset {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<1x8x6x16xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x8x6x16xi8>
  %stem_relu = tosa.clamp %stem {max_val = 127 : i8, min_val = -20 : i8} : (tensor<1x8x6x16xi8>) -> tensor<1x8x6x16xi8>

  %spatial_weights = "tosa.const"() <{values = dense<"0xF6F6393303CED9FDF70AE735D52CFB320AE71EF9F11B35F4E1D7CEDAD7E118E1C5022E0FDBE5E8C4D6F908F3120CECD41C310513171A22CAFE373327331B2A0BF6F6F7F6D10115F7CBDCCCDEFCD8D2EF10CAD1C40CD708D0F212C7CD33DE12F4D715E4F011F200D3D23002FF0101EBCED6D123EF22E5012E1CD806C6DE07F2D61C0939C72507EA1632CF1D30E506F238"> : tensor<3x3x16x1xi8>}> : () -> tensor<3x3x16x1xi8>
  %spatial_bias = "tosa.const"() <{values = dense<[-558, -172, 680, -444, 190, 209, 695, 129, -225, 403, -444, 355, 761, 714, 653, 846]> : tensor<16xi32>}> : () -> tensor<16xi32>
  %spatial_scale = "tosa.const"() <{values = dense<1492814723> : tensor<1xi32>}> : () -> tensor<1xi32>
  %spatial_shift = "tosa.const"() <{values = dense<37> : tensor<1xi8>}> : () -> tensor<1xi8>
  %spatial_sum = tosa.depthwise_conv2d %stem_relu, %spatial_weights, %spatial_bias, %offset, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x8x6x16xi8>, tensor<3x3x16x1xi8>, tensor<16xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8x6x16xi32>
  %spatial = tosa.rescale %spatial_sum, %spatial_scale, %spatial_shift, %zero32, %offset {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<1x8x6x16xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x8x6x16xi8>
  %spatial_relu = tosa.clamp %spatial {max_val = 127 : i8, min_val = -20 : i8} : (tensor<1x8x6x16xi8>) -> tensor<1x8x6x16xi8>

  %pooled = tosa.avg_pool2d %spatial_relu, %offset, %offset {acc_type = i32, kernel = array<i64: 8, 6>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x6x16xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x16xi8>

  %scores_weights = "tosa.const"() <{values = dense<"0x2BE22CF7222AE1DD0603F121C7C729E700E5DC1C11F0FD2B3B20F0F2CEE0D1E100DDEFDE011337122FC4013817F02A16CE2E18D338F5281F24DD0135DAFB2915"> : tensor<4x1x1x16xi8>}> : () -> tensor<4x1x1x16xi8>
  %scores_bias = "tosa.const"() <{values = dense<[-220, -723, 740, 578]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %scores_scale = "tosa.const"() <{values = dense<1923798527> : tensor<1xi32>}> : () -> tensor<1xi32>
  %scores_shift = "tosa.const"() <{values = dense<38> : tensor<1xi8>}> : () -> tensor<1xi8>
  %scores_sum = tosa.conv2d %pooled, %scores_weights, %scores_bias, %offset, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x16xi8>, tensor<4x1x1x16xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x4xi32>
  %scores = tosa.rescale %scores_sum, %scores_scale, %scores_shift, %zero32, %offset {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<1x1x1x4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x1x1x4xi8>
  %shape = tosa.const_shape {values = dense<[1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %logits = tosa.reshape %scores, %shape : (tensor<1x1x1x4xi8>, !tosa.shape<2>) -> tensor<1x4xi8>
  return %logits : tensor<1x4xi8>
}
