// What: linalg.conv_1d
// Passes: --linalg-generalize-named-ops
// Input: 4xi8=-1,2,1,1
// Input: 3xi8=-6,0,-2
// Input: 2xi32=6,-5
// Expect: 2xi32=10,-19
func.func @main(%a: tensor<4xi8>, %b: tensor<3xi8>, %c: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.conv_1d
    ins(%a, %b : tensor<4xi8>, tensor<3xi8>) outs(%c : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// What: linalg.conv_2d
// Passes: --linalg-generalize-named-ops
// Input: 3x4xi8=9,8,-6,1,-8,4,-7,3,-5,-5,1,-6
// Input: 2x3xi8=9,3,-7,9,8,-2
// Input: 2x2xi32=9,-7,-1,2
// Expect: 2x2xi32=130,14,-99,-29
func.func @main(%a: tensor<3x4xi8>, %b: tensor<2x3xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.conv_2d
    ins(%a, %b : tensor<3x4xi8>, tensor<2x3xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// What: linalg.conv_3d
// Passes: --linalg-generalize-named-ops
// Input: 2x3x3xi8=0,9,8,-6,5,-1,-6,-8,0,-9,-9,-7,4,-6,-8,-3,-2,9
// Input: 2x2x2xi8=4,-4,-6,5,-4,-2,-4,-6
// Input: 1x2x2xi32=4,3,8,0
// Expect: 1x2x2xi32=103,94,-20,66
func.func @main(%a: tensor<2x3x3xi8>, %b: tensor<2x2x2xi8>, %c: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
  %r = linalg.conv_3d
    ins(%a, %b : tensor<2x3x3xi8>, tensor<2x2x2xi8>) outs(%c : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}

// -----

// What: linalg.conv_1d_nwc_wcf
// Passes: --linalg-generalize-named-ops
// Input: 2x5x2xi8=8,-1,6,1,-6,-3,1,-8,-9,-9,0,1,5,3,1,3,-7,-7,1,5
// Input: 2x2x2xi8=-6,-1,-3,8,6,2,-1,-4
// Input: 2x2x2xi32=8,-3,0,-3,-2,2,-7,-1
// Expect: 2x2x2xi32=-70,-19,0,-3,-2,0,-21,4
func.func @main(%a: tensor<2x5x2xi8>, %b: tensor<2x2x2xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x5x2xi8>, tensor<2x2x2xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.conv_1d_ncw_fcw
// Passes: --linalg-generalize-named-ops
// Input: 2x2x5xi8=-7,5,-7,9,1,-2,3,0,-8,1,-4,1,9,0,-2,1,-6,8,9,-7
// Input: 2x2x2xi8=-2,-2,-9,-2,3,-7,-1,8
// Input: 2x2x2xi32=-7,-7,-9,-9,0,2,6,6
// Expect: 2x2x2xi32=39,3,21,-29,-35,-70,-6,-17
func.func @main(%a: tensor<2x2x5xi8>, %b: tensor<2x2x2xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.conv_1d_ncw_fcw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x2x5xi8>, tensor<2x2x2xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.conv_2d_nhwc_hwcf
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=-5,-6,7,1,-7,7,-4,-4,-5,-5,1,0,-6,7,0,-5,-3,-5,8,-8,1,8,-3,-4,0,4,8,-4,-8,-2,-1,-7
// Input: 2x2x2x2xi8=5,4,8,-1,8,5,8,5,-9,3,1,-4,-1,6,-9,4
// Input: 1x2x2x2xi32=9,-9,-8,2,9,-5,9,-5
// Expect: 1x2x2x2xi32=86,44,-13,-136,-16,1,129,-111
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2x2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.conv_2d_nhwc_fhwc
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=-5,-1,-1,3,9,3,-4,-7,-2,6,-9,-4,7,1,7,5,-2,-2,1,6,6,-2,4,1,8,-1,-2,-8,-7,7,2,-4
// Input: 2x2x2x2xi8=7,-3,0,0,0,8,2,-4,5,-7,-6,7,9,3,-4,-5
// Input: 1x2x2x2xi32=-1,4,-3,9,-8,6,3,2
// Expect: 1x2x2x2xi32=-71,-45,39,35,-20,97,125,-7
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2x2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.conv_2d_nhwc_hwcf_q
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=3,7,-4,8,-8,7,-7,-1,-6,-1,-7,-5,-7,5,-2,3,4,3,-4,1,5,-5,6,-3,-6,4,8,4,-6,0,-1,-2
// Input: 2x2x2x2xi8=3,8,-9,-3,7,5,9,-9,-9,-2,-1,-3,-4,0,-5,8
// Input: i32=-3
// Input: i32=-1
// Input: 1x2x2x2xi32=0,9,-1,5,-4,8,2,6
// Expect: 1x2x2x2xi32=-23,-35,-204,-95,-121,32,4,-80
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2x2x2xi8>, %az: i32, %bz: i32, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.conv_2d_nhwc_hwcf_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b, %az, %bz : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>, i32, i32) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.conv_2d_nhwc_fhwc_q
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=4,-6,-3,9,3,-3,0,-6,-9,-6,9,-9,8,0,-5,-7,7,2,9,0,4,7,2,7,1,-9,-6,5,5,2,0,8
// Input: 2x2x2x2xi8=3,1,9,6,-6,3,3,-3,8,-9,-1,7,-3,5,7,4
// Input: i32=0
// Input: i32=-4
// Input: 1x2x2x2xi32=5,7,-3,2,7,-9,3,9
// Expect: 1x2x2x2xi32=117,299,5,132,-161,-265,-64,100
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2x2x2xi8>, %az: i32, %bz: i32, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.conv_2d_nhwc_fhwc_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b, %az, %bz : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>, i32, i32) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.conv_2d_nchw_fchw_q
// Passes: --linalg-generalize-named-ops
// Input: 1x2x4x4xi8=4,3,1,9,-7,6,-2,0,-9,4,-5,3,-1,-4,-7,-9,2,-1,4,8,0,-5,5,-1,6,-4,5,7,-8,-1,7,-6
// Input: 2x2x2x2xi8=9,4,-7,2,-7,5,-9,-4,7,-4,-7,3,-1,0,-3,7
// Input: i32=-3
// Input: i32=-2
// Input: 1x2x2x2xi32=1,-1,-7,-7,7,2,5,7
// Expect: 1x2x2x2xi32=100,115,-9,-72,114,165,-42,-25
func.func @main(%a: tensor<1x2x4x4xi8>, %b: tensor<2x2x2x2xi8>, %az: i32, %bz: i32, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.conv_2d_nchw_fchw_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b, %az, %bz : tensor<1x2x4x4xi8>, tensor<2x2x2x2xi8>, i32, i32) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.conv_2d_nchw_fchw
// Passes: --linalg-generalize-named-ops
// Input: 1x2x4x4xi8=8,-8,-4,0,8,-1,2,-2,3,8,3,-4,6,-1,1,-2,-1,-2,-9,3,1,4,-2,-1,-3,-7,-4,9,5,9,-5,-1
// Input: 2x2x2x2xi8=5,7,-4,-5,-5,5,2,0,3,-2,-6,-3,0,-7,-6,-2
// Input: 1x2x2x2xi32=3,1,6,-6,-4,-8,-8,-9
// Expect: 1x2x2x2xi32=-76,41,45,-9,40,-41,-91,40
func.func @main(%a: tensor<1x2x4x4xi8>, %b: tensor<2x2x2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x2x4x4xi8>, tensor<2x2x2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.conv_2d_ngchw_fgchw
// Passes: --linalg-generalize-named-ops
// Input: 1x2x2x2x4xi8=-3,-8,6,7,5,1,-1,-6,-4,-6,-2,3,-2,6,5,3,-4,-2,-2,0,5,8,9,3,-3,5,-1,1,6,9,-6,-3
// Input: 2x2x2x1x2xi8=-7,-8,-9,-9,6,1,3,9,0,-3,3,-4,-5,-9,-9,3
// Input: 1x2x2x2x2xi32=-5,8,-8,9,3,-1,-5,-7,5,0,-9,-8,8,-8,7,-5
// Expect: 1x2x2x2x2xi32=170,-99,-87,-8,39,-40,-38,14,15,-6,128,4,88,14,-117,-32
func.func @main(%a: tensor<1x2x2x2x4xi8>, %b: tensor<2x2x2x1x2xi8>, %c: tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32> {
  %r = linalg.conv_2d_ngchw_fgchw {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x2x2x2x4xi8>, tensor<2x2x2x1x2xi8>) outs(%c : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  return %r : tensor<1x2x2x2x2xi32>
}

// -----

// What: linalg.conv_2d_ngchw_gfchw
// Passes: --linalg-generalize-named-ops
// Input: 1x2x2x3x4xi8=-1,-6,4,-7,-3,-9,6,-5,-1,-3,5,3,1,-1,-1,-2,-2,-8,9,9,-4,2,4,8,7,-8,2,8,4,8,-3,8,4,-7,-1,-7,-1,-4,-6,-5,-8,-3,4,-8,-8,-7,7,6
// Input: 2x2x2x2x2xi8=7,2,-6,1,-8,-5,8,-8,5,-5,3,5,-9,7,-1,-7,-1,1,-7,0,-8,3,-8,-1,1,-5,-1,3,-6,0,-6,4
// Input: 1x2x2x1x2xi32=-2,7,8,-3,1,1,7,3
// Expect: 1x2x2x1x2xi32=-69,-20,-11,17,25,-15,55,-37
func.func @main(%a: tensor<1x2x2x3x4xi8>, %b: tensor<2x2x2x2x2xi8>, %c: tensor<1x2x2x1x2xi32>) -> tensor<1x2x2x1x2xi32> {
  %r = linalg.conv_2d_ngchw_gfchw {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x2x2x3x4xi8>, tensor<2x2x2x2x2xi8>) outs(%c : tensor<1x2x2x1x2xi32>) -> tensor<1x2x2x1x2xi32>
  return %r : tensor<1x2x2x1x2xi32>
}

// -----

// What: linalg.conv_2d_nhwgc_gfhwc
// Passes: --linalg-generalize-named-ops
// Input: 1x2x4x2x2xi8=9,6,-6,-5,5,7,8,9,7,8,-9,0,-4,-3,2,3,7,1,-6,4,2,-5,9,-7,-8,0,8,1,4,0,1,2
// Input: 2x2x1x2x2xi8=-1,1,7,7,-9,7,-6,-5,1,1,1,9,-7,5,-1,6
// Input: 1x2x2x2x2xi32=5,2,3,-7,9,-8,-5,-8,7,6,9,-1,-2,9,1,2
// Expect: 1x2x2x2x2xi32=86,-102,81,56,-39,24,15,71,-20,-37,-47,10,34,57,29,-38
func.func @main(%a: tensor<1x2x4x2x2xi8>, %b: tensor<2x2x1x2x2xi8>, %c: tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32> {
  %r = linalg.conv_2d_nhwgc_gfhwc {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x2x4x2x2xi8>, tensor<2x2x1x2x2xi8>) outs(%c : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  return %r : tensor<1x2x2x2x2xi32>
}

// -----

// What: linalg.conv_2d_nhwgc_gfhwc_q
// Passes: --linalg-generalize-named-ops
// Input: 1x2x4x2x2xi8=2,3,0,5,1,8,7,-4,-9,-5,-1,-2,9,-5,-6,-4,4,-8,-6,8,-1,-6,-3,-1,-7,9,7,-7,-7,-3,-4,7
// Input: 2x2x1x2x2xi8=4,-9,9,2,6,0,-2,-3,6,-2,4,5,2,8,-3,6
// Input: i32=-7
// Input: i32=-1
// Input: 1x2x2x2x2xi32=4,-3,-9,8,3,7,6,-7,3,7,9,9,4,-8,2,5
// Expect: 1x2x2x2x2xi32=94,32,116,130,143,-25,66,75,129,75,57,181,-112,0,199,139
func.func @main(%a: tensor<1x2x4x2x2xi8>, %b: tensor<2x2x1x2x2xi8>, %az: i32, %bz: i32, %c: tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32> {
  %r = linalg.conv_2d_nhwgc_gfhwc_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b, %az, %bz : tensor<1x2x4x2x2xi8>, tensor<2x2x1x2x2xi8>, i32, i32) outs(%c : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  return %r : tensor<1x2x2x2x2xi32>
}

// -----

// What: linalg.conv_2d_ngchw_gfchw_q
// Passes: --linalg-generalize-named-ops
// Input: 1x2x2x3x4xi8=0,-9,8,-6,0,7,1,8,9,8,0,7,4,8,7,4,9,0,5,0,-5,7,5,9,-5,8,-4,-1,-9,4,9,-8,2,4,3,0,-9,-7,-7,-9,3,-1,5,-1,2,6,1,3
// Input: 2x2x2x2x2xi8=5,-6,6,2,-5,4,-5,-9,-4,-1,2,-5,9,0,4,-1,7,0,4,-1,4,1,6,-3,6,3,4,-7,-7,-5,-3,-5
// Input: i32=-2
// Input: i32=-9
// Input: 1x2x2x1x2xi32=-6,-1,-5,6,-6,3,-4,-9
// Expect: 1x2x2x1x2xi32=418,398,341,477,103,1,157,42
func.func @main(%a: tensor<1x2x2x3x4xi8>, %b: tensor<2x2x2x2x2xi8>, %az: i32, %bz: i32, %c: tensor<1x2x2x1x2xi32>) -> tensor<1x2x2x1x2xi32> {
  %r = linalg.conv_2d_ngchw_gfchw_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b, %az, %bz : tensor<1x2x2x3x4xi8>, tensor<2x2x2x2x2xi8>, i32, i32) outs(%c : tensor<1x2x2x1x2xi32>) -> tensor<1x2x2x1x2xi32>
  return %r : tensor<1x2x2x1x2xi32>
}

// -----

// What: linalg.conv_3d_ndhwc_dhwcf
// Passes: --linalg-generalize-named-ops
// Input: 1x2x2x4x2xi8=-8,8,-3,8,4,2,-8,-6,8,4,-6,-1,-1,-4,6,-8,-3,-7,3,-6,5,0,7,6,3,-6,6,-6,-5,3,-3,-4
// Input: 2x1x2x2x2xi8=7,-1,4,8,0,6,8,-3,1,6,-6,-9,2,-1,-8,8
// Input: 1x1x2x2x2xi32=5,0,-6,-2,7,-1,-1,-2
// Expect: 1x1x2x2x2xi32=138,24,-47,51,170,8,-85,-59
func.func @main(%a: tensor<1x2x2x4x2xi8>, %b: tensor<2x1x2x2x2xi8>, %c: tensor<1x1x2x2x2xi32>) -> tensor<1x1x2x2x2xi32> {
  %r = linalg.conv_3d_ndhwc_dhwcf {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 2, 1]> : tensor<3xi64>}
    ins(%a, %b : tensor<1x2x2x4x2xi8>, tensor<2x1x2x2x2xi8>) outs(%c : tensor<1x1x2x2x2xi32>) -> tensor<1x1x2x2x2xi32>
  return %r : tensor<1x1x2x2x2xi32>
}

// -----

// What: linalg.conv_3d_ndhwc_dhwcf_q
// Passes: --linalg-generalize-named-ops
// Input: 1x2x3x4x2xi8=-3,4,8,-8,8,7,-5,4,-1,-1,6,0,-1,6,-3,6,2,6,-2,1,-4,-4,9,5,8,-5,-8,7,1,7,-5,-3,1,6,6,1,-6,-5,-5,-1,-2,-7,8,-8,9,-4,-6,-2
// Input: 2x2x2x2x2xi8=9,-3,7,9,0,4,1,-9,-9,0,-2,-7,-2,-1,1,-1,7,3,-9,-6,1,2,-5,-6,-1,-5,9,-8,2,-7,-7,-6
// Input: i32=0
// Input: i32=1
// Input: 1x1x1x2x2xi32=-2,-1,7,-8
// Expect: 1x1x1x2x2xi32=34,160,57,-18
func.func @main(%a: tensor<1x2x3x4x2xi8>, %b: tensor<2x2x2x2x2xi8>, %az: i32, %bz: i32, %c: tensor<1x1x1x2x2xi32>) -> tensor<1x1x1x2x2xi32> {
  %r = linalg.conv_3d_ndhwc_dhwcf_q {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 2, 1]> : tensor<3xi64>}
    ins(%a, %b, %az, %bz : tensor<1x2x3x4x2xi8>, tensor<2x2x2x2x2xi8>, i32, i32) outs(%c : tensor<1x1x1x2x2xi32>) -> tensor<1x1x1x2x2xi32>
  return %r : tensor<1x1x1x2x2xi32>
}

// -----

// What: linalg.conv_3d_ncdhw_fcdhw
// Passes: --linalg-generalize-named-ops
// Input: 1x2x2x3x4xi8=3,2,-2,-6,1,-1,-9,7,1,-6,2,-5,-1,3,-7,9,7,6,9,4,8,3,0,-2,0,8,-5,-8,7,-6,-4,-2,-3,4,-1,8,-9,-1,8,-1,7,-1,6,-5,3,-6,2,-7
// Input: 2x2x2x2x2xi8=8,2,8,8,7,9,-9,0,5,-5,-5,-7,9,-5,-3,6,1,2,0,-4,-5,3,5,3,-6,-5,-1,0,-9,8,-9,-5
// Input: 1x2x1x1x2xi32=3,8,-6,5
// Expect: 1x2x1x1x2xi32=-235,-19,127,75
func.func @main(%a: tensor<1x2x2x3x4xi8>, %b: tensor<2x2x2x2x2xi8>, %c: tensor<1x2x1x1x2xi32>) -> tensor<1x2x1x1x2xi32> {
  %r = linalg.conv_3d_ncdhw_fcdhw {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 2, 1]> : tensor<3xi64>}
    ins(%a, %b : tensor<1x2x2x3x4xi8>, tensor<2x2x2x2x2xi8>) outs(%c : tensor<1x2x1x1x2xi32>) -> tensor<1x2x1x1x2xi32>
  return %r : tensor<1x2x1x1x2xi32>
}

// -----

// What: linalg.depthwise_conv_1d_nwc_wc
// Passes: --linalg-generalize-named-ops
// Input: 2x7x2xi8=-9,4,4,-1,2,4,3,5,-8,-6,6,-8,-9,-8,-6,9,-5,7,7,2,8,-1,9,2,6,-2,-2,-6
// Input: 3x2xi8=8,2,-4,-6,-8,1
// Input: 2x2x2xi32=4,2,-1,-8,4,4,3,2
// Expect: 2x2x2xi32=-12,-20,119,28,-144,12,39,-12
func.func @main(%a: tensor<2x7x2xi8>, %b: tensor<3x2xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.depthwise_conv_1d_nwc_wc {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x7x2xi8>, tensor<3x2xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.depthwise_conv_1d_ncw_cw
// Passes: --linalg-generalize-named-ops
// Input: 2x2x7xi8=0,1,5,-2,7,-5,-8,1,-6,7,-4,8,6,1,-6,9,-9,6,-3,3,-4,3,-2,-6,-2,1,1,-2
// Input: 2x3xi8=5,6,2,6,-3,4
// Input: 2x2x2xi32=5,3,8,-6,9,6,-1,-5
// Expect: 2x2x2xi32=49,54,25,16,-81,-65,39,-52
func.func @main(%a: tensor<2x2x7xi8>, %b: tensor<2x3xi8>, %c: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %r = linalg.depthwise_conv_1d_ncw_cw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x2x7xi8>, tensor<2x3xi8>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// What: linalg.depthwise_conv_1d_nwc_wcm
// Passes: --linalg-generalize-named-ops
// Input: 2x5x2xi8=-5,-9,3,4,-6,-9,-7,-4,5,3,7,0,-5,-5,7,-6,-1,-9,5,3
// Input: 2x2x2xi8=-2,8,3,-9,8,-2,4,-4
// Input: 2x2x2x2xi32=-4,1,-2,-7,8,8,-4,-4,3,9,-9,7,-3,4,-2,-8
// Expect: 2x2x2x2xi32=-42,-27,-65,110,60,-50,-19,65,45,51,-33,31,23,50,-8,34
func.func @main(%a: tensor<2x5x2xi8>, %b: tensor<2x2x2xi8>, %c: tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32> {
  %r = linalg.depthwise_conv_1d_nwc_wcm {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
    ins(%a, %b : tensor<2x5x2xi8>, tensor<2x2x2xi8>) outs(%c : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  return %r : tensor<2x2x2x2xi32>
}

// -----

// What: linalg.depthwise_conv_2d_nhwc_hwc
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=7,-3,7,8,-7,-2,3,5,-6,9,-8,3,-7,8,-6,6,-8,7,-2,-9,-9,0,5,-1,4,-4,-5,8,1,8,5,7
// Input: 2x2x2xi8=4,8,-4,3,3,-3,6,-1
// Input: 1x2x2x2xi32=2,-5,-1,9,-1,-4,-7,2
// Expect: 1x2x2x2xi32=-34,-17,-38,9,-11,81,22,53
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x4x4x2xi8>, tensor<2x2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.depthwise_conv_2d_nchw_chw
// Passes: --linalg-generalize-named-ops
// Input: 1x2x4x4xi8=1,-5,-1,-1,-1,2,3,-1,9,5,-9,-5,-5,-1,-2,-3,-7,9,8,-3,8,4,-2,9,-5,8,5,3,-3,-7,-7,-5
// Input: 2x2x2xi8=-8,-9,3,3,4,-5,9,-5
// Input: 1x2x2x2xi32=8,8,-7,-2,3,-5,0,-3
// Expect: 1x2x2x2xi32=87,-17,-35,-32,-155,72,20,-94
func.func @main(%a: tensor<1x2x4x4xi8>, %b: tensor<2x2x2xi8>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.depthwise_conv_2d_nchw_chw {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x2x4x4xi8>, tensor<2x2x2xi8>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.depthwise_conv_2d_nhwc_hwc_q
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=3,2,-4,-2,0,-5,2,6,8,0,-7,7,0,-3,5,-9,0,9,-6,2,5,-1,-8,-8,1,-4,-5,-6,-6,4,9,-2
// Input: 2x2x2xi8=-3,7,7,3,-6,-3,3,7
// Input: i32=-5
// Input: i32=9
// Input: 1x2x2x2xi32=-1,-9,-6,-3,9,3,6,8
// Expect: 1x2x2x2xi32=-168,-223,-212,-111,-233,-89,-143,-86
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2x2xi8>, %az: i32, %bz: i32, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b, %az, %bz : tensor<1x4x4x2xi8>, tensor<2x2x2xi8>, i32, i32) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// What: linalg.depthwise_conv_2d_nhwc_hwcm
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=-2,-1,-8,-4,8,7,-2,4,-1,4,3,-1,6,-6,-5,-4,8,-9,5,-8,6,-3,3,8,1,-2,-6,-7,-8,4,5,-3
// Input: 2x2x2x2xi8=-4,7,-3,7,3,7,2,-3,-2,2,9,-7,1,-8,5,-8
// Input: 1x2x2x2x2xi32=-4,-5,0,6,-8,9,7,-7,9,3,-7,3,7,9,0,3
// Expect: 1x2x2x2x2xi32=-31,-99,-126,138,-55,39,7,-13,14,67,-74,104,-11,-40,31,-31
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2x2x2xi8>, %c: tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>) outs(%c : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  return %r : tensor<1x2x2x2x2xi32>
}

// -----

// What: linalg.depthwise_conv_2d_nhwc_hwcm_q
// Passes: --linalg-generalize-named-ops
// Input: 1x4x4x2xi8=-1,2,6,-8,8,6,-9,4,0,9,1,-5,9,8,-1,-7,2,4,3,7,-9,9,9,-6,-8,9,7,-9,-6,1,1,2
// Input: 2x2x2x2xi8=8,-8,2,9,-7,6,-7,8,5,1,7,8,-9,-4,1,2
// Input: i32=-3
// Input: i32=-5
// Input: 1x2x2x2x2xi32=9,-5,9,-6,3,1,7,4,2,1,-1,2,-8,-7,-2,-1
// Expect: 1x2x2x2x2xi32=43,124,198,160,50,-122,182,356,-57,16,195,258,98,-35,161,188
func.func @main(%a: tensor<1x4x4x2xi8>, %b: tensor<2x2x2x2xi8>, %az: i32, %bz: i32, %c: tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
    ins(%a, %b, %az, %bz : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>, i32, i32) outs(%c : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  return %r : tensor<1x2x2x2x2xi32>
}

// -----

// What: linalg.depthwise_conv_3d_ndhwc_dhwc
// Passes: --linalg-generalize-named-ops
// Input: 1x2x3x4x2xi8=0,9,-7,-7,-4,-1,4,-7,-5,0,8,-1,-2,-3,-6,-1,6,-8,7,0,-3,8,-7,8,1,1,0,7,-5,-8,5,2,-8,-9,1,4,-4,8,-8,9,7,4,-4,-3,-2,-6,9,-5
// Input: 1x2x2x2xi8=9,7,-6,-1,5,-3,-8,2
// Input: 1x2x1x2x2xi32=5,1,2,-2,-9,-9,6,-8
// Expect: 1x2x1x2x2xi32=21,95,-17,-10,67,-27,-151,-58
func.func @main(%a: tensor<1x2x3x4x2xi8>, %b: tensor<1x2x2x2xi8>, %c: tensor<1x2x1x2x2xi32>) -> tensor<1x2x1x2x2xi32> {
  %r = linalg.depthwise_conv_3d_ndhwc_dhwc {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 2, 1]> : tensor<3xi64>}
    ins(%a, %b : tensor<1x2x3x4x2xi8>, tensor<1x2x2x2xi8>) outs(%c : tensor<1x2x1x2x2xi32>) -> tensor<1x2x1x2x2xi32>
  return %r : tensor<1x2x1x2x2xi32>
}

// -----

// What: linalg.depthwise_conv_3d_ncdhw_cdhw
// Passes: --linalg-generalize-named-ops
// Input: 1x2x2x2x4xi8=-8,-9,-2,-7,7,-4,-8,7,-3,-3,5,0,-2,6,7,2,1,3,-7,-3,-4,-3,0,9,4,6,2,-9,6,-9,-6,9
// Input: 2x2x1x2xi8=4,9,1,1,-7,4,-3,7
// Input: 1x2x1x2x2xi32=6,9,8,7,6,9,5,6
// Expect: 1x2x1x2x2xi32=-113,-57,4,47,41,-23,-60,123
func.func @main(%a: tensor<1x2x2x2x4xi8>, %b: tensor<2x2x1x2xi8>, %c: tensor<1x2x1x2x2xi32>) -> tensor<1x2x1x2x2xi32> {
  %r = linalg.depthwise_conv_3d_ncdhw_cdhw {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 2, 1]> : tensor<3xi64>}
    ins(%a, %b : tensor<1x2x2x2x4xi8>, tensor<2x2x1x2xi8>) outs(%c : tensor<1x2x1x2x2xi32>) -> tensor<1x2x1x2x2xi32>
  return %r : tensor<1x2x1x2x2xi32>
}

// -----

// What: linalg.depthwise_conv_3d_ndhwc_dhwcm
// Passes: --linalg-generalize-named-ops
// Input: 1x2x3x4x2xi8=7,0,9,3,8,-1,-1,0,-9,-8,5,5,2,-2,7,5,-3,6,1,-5,3,4,-8,-6,2,-9,-1,8,-8,0,3,-9,1,1,0,9,-8,-3,-7,1,-6,-7,-5,0,4,1,-2,-9
// Input: 2x2x2x2x2xi8=-4,7,9,2,0,0,3,4,7,5,-7,-3,4,-2,-8,-2,-2,-2,3,3,-3,-5,0,2,-9,0,5,6,-4,-5,-9,2
// Input: 1x1x1x2x2x2xi32=4,8,1,7,6,1,-6,9
// Expect: 1x1x1x2x2x2xi32=32,66,-54,-42,-58,99,91,-23
func.func @main(%a: tensor<1x2x3x4x2xi8>, %b: tensor<2x2x2x2x2xi8>, %c: tensor<1x1x1x2x2x2xi32>) -> tensor<1x1x1x2x2x2xi32> {
  %r = linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<[1, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 2, 1]> : tensor<3xi64>}
    ins(%a, %b : tensor<1x2x3x4x2xi8>, tensor<2x2x2x2x2xi8>) outs(%c : tensor<1x1x1x2x2x2xi32>) -> tensor<1x1x1x2x2x2xi32>
  return %r : tensor<1x1x1x2x2x2xi32>
}
