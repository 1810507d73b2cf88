isomer_library(IsomerTesting
  SOURCES
    Comparison.cpp
    Dataflow.cpp
    Enclosure.cpp
    EnclosureFolds.cpp
    Generator.cpp
    GeneratorModels.cpp
    GeneratorProbes.cpp
    Judge.cpp
    JudgePicture.cpp
    NaNBits.cpp
    Range.cpp
    Sharing.cpp
    Shrink.cpp
    Stagewise.cpp
    Tester.cpp
  USES IsomerInterpreter)
