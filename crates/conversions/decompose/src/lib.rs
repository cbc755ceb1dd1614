//! Rewrites pack, unpack, softmax, sort and scatter as ops that stock MLIR can bufferize.
