add_subdirectory(interpreter)
add_subdirectory(testing)
add_subdirectory(smt)

isomer_library(IsomerOracles
  SOURCES
    Dataflow.cpp
    Divergence.cpp
    Glance.cpp
    Ladder.cpp
    NaNBits.cpp
    Overlaps.cpp
    Pins.cpp
    Scenarios.cpp
    Survey.cpp
    Surveyor.cpp
    Termination.cpp
  USES IsomerTesting IsomerSMT)

add_subdirectory(native)
add_subdirectory(host)
add_subdirectory(qemu)
