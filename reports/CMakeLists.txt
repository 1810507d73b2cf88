isomer_library(IsomerReports MLIR
  SOURCES FuzzReporter.cpp Lists.cpp Reporter.cpp Summary.cpp Terminal.cpp
  USES IsomerFuzz)
