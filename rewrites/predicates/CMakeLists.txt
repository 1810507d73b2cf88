isomer_library(IsomerPredicates MLIR SOURCES
  Conditions.cpp
  Constants.cpp
  Lists.cpp
  Numbers.cpp
  Shapes.cpp
  Values.cpp)
