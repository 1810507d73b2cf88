isomer_library(IsomerStrategy
  SOURCES
    BoundedSearch.cpp
    Concretization.cpp
    CoreDump.cpp
    Decision.cpp
    FirstMismatch.cpp
    Overlaps.cpp
    QuickCheck.cpp
    Scenarios.cpp
    SolverSteps.cpp
    Steps.cpp
    Strategy.cpp
    StrategyOptions.cpp
    StrategyTests.cpp
    Termination.cpp
    Vscales.cpp
  USES IsomerSearch IsomerTesting)
