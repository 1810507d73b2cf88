isomer_library(IsomerMachine
  SOURCES
    Buffer.cpp
    Effects.cpp
    EventMatching.cpp
    LastWriter.cpp
    Layout.cpp
    Loops.cpp
    Memory.cpp
    Overlap.cpp
    Placeholders.cpp
    Races.cpp
    Separation.cpp
    Summarize.cpp
    Summary.cpp
    SummaryFolds.cpp
    View.cpp
  USES IsomerCore)
