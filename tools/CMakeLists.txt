add_executable(isomer isomer.cpp)
target_link_libraries(isomer PRIVATE IsomerReports)
target_compile_definitions(isomer PRIVATE ISOMER_VERSION="${PROJECT_VERSION}")

add_executable(isomer-opt isomer-opt.cpp)
target_link_libraries(isomer-opt PRIVATE IsomerOnnx IsomerRewrites)

add_library(IsomerPlugin MODULE plugin.cpp)
target_link_libraries(IsomerPlugin PRIVATE IsomerOnnx IsomerRewrites)
target_compile_definitions(IsomerPlugin PRIVATE ISOMER_VERSION="${PROJECT_VERSION}")
