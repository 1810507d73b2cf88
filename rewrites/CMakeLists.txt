isomer_library(IsomerRewrites MLIR SOURCES
  Rewrite.cpp
  Rewrites.cpp
  mlp-offload/MlpOffload.cpp
  sme-splat/SmeSplat.cpp
  tosa-elementwise/TosaElementwise.cpp)

set(match ${PROJECT_BINARY_DIR}/generated/rewrites/mlp-offload/MlpOffload.inc)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/rewrites/mlp-offload)
add_custom_command(OUTPUT ${match} DEPENDS mlp-offload/MlpOffload.pdll
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-pdll -x=cpp -o ${match} MlpOffload.pdll
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/mlp-offload)
target_sources(IsomerRewrites PRIVATE ${match})
target_include_directories(IsomerRewrites SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
