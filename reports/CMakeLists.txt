isomer_library(IsomerReports MLIR
  SOURCES Lists.cpp Reporter.cpp Summary.cpp Terminal.cpp
  USES IsomerFuzz)
