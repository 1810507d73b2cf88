isomer_library(IsomerMachine
  SOURCES
    Alignment.cpp
    Buffer.cpp
    Effects.cpp
    Loops.cpp
    Memory.cpp
    Overlap.cpp
    Ownership.cpp
    Races.cpp
    Separation.cpp
    Summarize.cpp
    Summary.cpp
    SummaryFolds.cpp
    View.cpp
  USES IsomerCore)
