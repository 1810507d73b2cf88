isomer_library(IsomerSupport
  SOURCES
    Backtrace.cpp
    Command.cpp
    Deadline.cpp
    Files.cpp
    Input.cpp
    Text.cpp
    Worker.cpp)
configure_file(Version.h.in ${PROJECT_BINARY_DIR}/generated/support/Version.h)
