add_subdirectory(core)

isomer_library(IsomerSemantics MLIR
  SOURCES
    Affine.cpp
    Arith.cpp
    Arithmetic.cpp
    Branches.cpp
    Bufferization.cpp
    Constants.cpp
    Control.cpp
    Func.cpp
    Index.cpp
    Inputs.cpp
    Linalg.cpp
    Math.cpp
    MemRef.cpp
    MemRefViews.cpp
    Opaque.cpp
    Rules.cpp
    Scf.cpp
    Sides.cpp
    Slice.cpp
    Tensor.cpp
    Translator.cpp
    Types.cpp
    tosa/Control.cpp
    tosa/Convolution.cpp
    tosa/DataMovement.cpp
    tosa/Elementwise.cpp
    tosa/Numerics.cpp
    tosa/Reduction.cpp
    tosa/Scaling.cpp
    tosa/Tosa.cpp
  USES IsomerCore)
