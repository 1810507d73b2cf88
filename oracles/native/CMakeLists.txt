isomer_library(IsomerNative MLIR
  SOURCES
    Binary.cpp
    Boundary.cpp
    Execution.cpp
    Frame.cpp
    Guest.cpp
    Harness.cpp
    Lowering.cpp
  USES IsomerKernels IsomerOracles IsomerSemantics)
