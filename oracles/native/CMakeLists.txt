isomer_library(IsomerNative MLIR
  SOURCES
    Binary.cpp
    Boundary.cpp
    Execution.cpp
    Frame.cpp
    Guest.cpp
    Harness.cpp
    LowerVectorOps.cpp
    Lowering.cpp
    Prints.cpp
    Reference.cpp
    Shim.cpp
  USES IsomerKernels IsomerStrategy IsomerSemantics)

add_subdirectory(host)
add_subdirectory(qemu)
