add_subdirectory(predicates)

isomer_library(IsomerRewrites MLIR SOURCES
  Rewrite.cpp
  Rewrites.cpp
  mlp-offload/MlpOffload.cpp
  onnx-combine/OnnxCombine.cpp
  sme-splat/SmeSplat.cpp
  tensor-simplify/Helpers.cpp
  tensor-simplify/TensorSimplify.cpp
  tosa-elementwise/TosaElementwise.cpp
  USES IsomerOnnx IsomerPredicates)
isomer_tablegen(IsomerRewrites onnx-combine/OnnxCombine.td
  onnx-combine/OnnxCombine.inc -gen-rewriters)
isomer_tablegen(IsomerRewrites tensor-simplify/TensorSimplify.td
  tensor-simplify/TensorSimplify.inc -gen-rewriters)

set(match ${PROJECT_BINARY_DIR}/generated/rewrites/mlp-offload/MlpOffload.inc)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/rewrites/mlp-offload)
add_custom_command(OUTPUT ${match} DEPENDS mlp-offload/MlpOffload.pdll
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-pdll -x=cpp -o ${match} MlpOffload.pdll
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/mlp-offload)
target_sources(IsomerRewrites PRIVATE ${match})
