isomer_library(IsomerSupport SOURCES Backtrace.cpp Files.cpp Worker.cpp)
