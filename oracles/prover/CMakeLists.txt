# The trusted kernel. It must link neither the search nor the interpreter.
isomer_library(IsomerProver
  SOURCES
    Cases.cpp
    Choices.cpp
    Evaluation.cpp
    Facts.cpp
    FoldMatcher.cpp
    Freedom.cpp
    Induction.cpp
    Normalizer.cpp
    Prover.cpp
    ProverWorker.cpp
    Reductions.cpp
    Regrouping.cpp
    Series.cpp
    Sweep.cpp
    Trace.cpp
    Witness.cpp
  USES IsomerSMT)
