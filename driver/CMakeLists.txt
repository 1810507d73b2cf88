isomer_library(IsomerDriver MLIR
  SOURCES
    Blame.cpp
    Check.cpp
    Explain.cpp
    FunctionCheck.cpp
    FunctionExecution.cpp
    Functions.cpp
    Pipeline.cpp
    Result.cpp
    Run.cpp
    Signature.cpp
    Source.cpp
    Values.cpp
    Verify.cpp
  USES IsomerHost IsomerQemu IsomerRewrites)
