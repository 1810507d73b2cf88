isomer_library(IsomerSearch
  SOURCES
    CaseSplits.cpp
    Chains.cpp
    Equations.cpp
    FactPicking.cpp
    Fingerprints.cpp
    FoldSearch.cpp
    Search.cpp
    StepMaps.cpp
  USES IsomerProver)
