isomer_library(IsomerDriver MLIR
  SOURCES
    Blame.cpp
    BlameBreak.cpp
    Check.cpp
    Commands.cpp
    Explain.cpp
    Finding.cpp
    FunctionCheck.cpp
    FunctionExecution.cpp
    Functions.cpp
    KnownFindings.cpp
    Pipeline.cpp
    Recipe.cpp
    Result.cpp
    Run.cpp
    Signature.cpp
    Source.cpp
    StoredJSON.cpp
    Supervisor.cpp
    Values.cpp
    Verify.cpp
  USES IsomerHost IsomerQemu IsomerRewrites)
