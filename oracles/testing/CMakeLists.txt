isomer_library(IsomerTesting
  SOURCES
    Comparison.cpp
    Enclosure.cpp
    EnclosureOps.cpp
    Generator.cpp
    Judge.cpp
    Shrink.cpp
    Stagewise.cpp
  USES IsomerInterpreter)
