isomer_library(IsomerSearch
  SOURCES
    CaseSplits.cpp
    Chains.cpp
    Equations.cpp
    FactPicking.cpp
    Fingerprints.cpp
    FoldSearch.cpp
    Search.cpp
    Simulations.cpp
    StepMaps.cpp
  USES IsomerProver)
