isomer_library(IsomerGenerators MLIR
  SOURCES
    Arith.cpp
    Draft.cpp
    DraftConstants.cpp
    Index.cpp
    Linalg.cpp
    LinalgNamed.cpp
    Math.cpp
    Productions.cpp
    ProgramGenerator.cpp
    Scalars.cpp
    TensorShapes.cpp
    TensorSlices.cpp
    Tensors.cpp
  USES IsomerRewrites IsomerSemantics IsomerTesting)
