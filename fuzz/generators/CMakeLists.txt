isomer_library(IsomerGenerators MLIR
  SOURCES
    Arith.cpp
    Draft.cpp
    DraftConstants.cpp
    Productions.cpp
    ProgramGenerator.cpp
    Scalars.cpp
  USES IsomerRewrites IsomerSemantics IsomerTesting)
