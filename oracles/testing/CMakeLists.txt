isomer_library(IsomerTesting
  SOURCES
    Comparison.cpp
    Enclosure.cpp
    EnclosureFolds.cpp
    Generator.cpp
    GeneratorModels.cpp
    GeneratorProbes.cpp
    Judge.cpp
    JudgePicture.cpp
    Range.cpp
    Sharing.cpp
    Shrink.cpp
    Stagewise.cpp
    Tester.cpp
  USES IsomerInterpreter)
