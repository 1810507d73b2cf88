isomer_library(IsomerRewrites MLIR SOURCES
  Rewrite.cpp
  Rewrites.cpp
  tosa-elementwise/TosaElementwise.cpp)
