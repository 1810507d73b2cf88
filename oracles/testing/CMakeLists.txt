isomer_library(IsomerTesting
  SOURCES
    Comparison.cpp
    Enclosure.cpp
    EnclosureFolds.cpp
    Generator.cpp
    Judge.cpp
    JudgePicture.cpp
    Range.cpp
    Shrink.cpp
    Stagewise.cpp
    Tester.cpp
  USES IsomerInterpreter)
