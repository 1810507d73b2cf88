add_subdirectory(core)

isomer_library(IsomerSemantics MLIR
  SOURCES
    Affine.cpp
    Arith.cpp
    Arithmetic.cpp
    Constants.cpp
    Control.cpp
    Index.cpp
    Inputs.cpp
    Layout.cpp
    Linalg.cpp
    Math.cpp
    Opaque.cpp
    Rules.cpp
    Tensor.cpp
    Translator.cpp
    Types.cpp
    tosa/Convolution.cpp
    tosa/DataMovement.cpp
    tosa/Elementwise.cpp
    tosa/Numerics.cpp
    tosa/Reduction.cpp
    tosa/Scaling.cpp
    tosa/Tosa.cpp
  USES IsomerCore)
