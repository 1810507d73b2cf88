isomer_library(IsomerPredicates MLIR SOURCES
  Constants.cpp
  Lists.cpp
  Shapes.cpp)
