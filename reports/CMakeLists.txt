isomer_library(IsomerReports MLIR
  SOURCES Lists.cpp Summary.cpp Terminal.cpp
  USES IsomerDriver)
