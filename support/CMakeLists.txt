isomer_library(IsomerSupport SOURCES Worker.cpp)
