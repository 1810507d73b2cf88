isomer_library(IsomerSMT
  SOURCES
    Cases.cpp
    Chains.cpp
    Choices.cpp
    Encoder.cpp
    EncoderFloats.cpp
    Equations.cpp
    Facts.cpp
    Freedom.cpp
    Model.cpp
    Normalizer.cpp
    Prover.cpp
    Reductions.cpp
    Regrouping.cpp
    Series.cpp
    Solver.cpp
    Sweep.cpp
  USES IsomerInterpreter)
target_link_libraries(IsomerSMT PUBLIC ${Z3_LIBRARY})
