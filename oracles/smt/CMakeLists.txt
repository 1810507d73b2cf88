isomer_library(IsomerSMT
  SOURCES
    Encoder.cpp
    EncoderFloats.cpp
    Model.cpp
    Query.cpp
    SmtLib.cpp
    Solver.cpp
  USES IsomerCore)
target_link_libraries(IsomerSMT PUBLIC ${Z3_LIBRARY})
