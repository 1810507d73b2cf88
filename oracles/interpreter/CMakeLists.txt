isomer_library(IsomerInterpreter
  SOURCES
    Interpreter.cpp
    LaneOps.cpp
    Load.cpp
    Plan.cpp
    Procedures.cpp
    Tensor.cpp
  USES IsomerCore IsomerSupport)
