isomer_library(IsomerUnlinked MLIR SOURCES Unlinked.cpp)
