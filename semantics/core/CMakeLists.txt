isomer_library(IsomerCore
  SOURCES
    Builder.cpp
    Evaluate.cpp
    Fold.cpp
    Graph.cpp
    Interval.cpp
    Layout.cpp
    Lifting.cpp
    Placeholders.cpp
    Polynomial.cpp
    Problem.cpp
    Program.cpp
    Scalar.cpp
    Simplify.cpp
    SimplifySize.cpp
    Type.cpp
  USES IsomerSupport)
