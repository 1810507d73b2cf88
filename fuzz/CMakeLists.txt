add_subdirectory(generators)

isomer_library(IsomerFuzz MLIR
  SOURCES Edits.cpp Reducer.cpp
  USES IsomerDriver IsomerGenerators)
