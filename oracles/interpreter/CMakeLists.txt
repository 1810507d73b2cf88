isomer_library(IsomerInterpreter
  SOURCES Interpreter.cpp Kernels.cpp Load.cpp Plan.cpp Tensor.cpp
  USES IsomerCore IsomerSupport)
