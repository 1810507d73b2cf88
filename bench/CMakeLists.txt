add_executable(isomer-bench Bench.cpp Execution.cpp Fuzzing.cpp Patterns.cpp Scaling.cpp Suites.cpp)
target_include_directories(isomer-bench PRIVATE ../test)
target_link_libraries(isomer-bench PRIVATE IsomerFuzz Eigen3::Eigen)
target_compile_definitions(isomer-bench PRIVATE
  ISOMER_PROGRAM="$<TARGET_FILE:isomer>"
  ISOMER_OPT="$<TARGET_FILE:isomer-opt>"
  ISOMER_BASELINE="${CMAKE_CURRENT_SOURCE_DIR}/baseline.mlir"
  LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}"
  ISOMER_SOURCE="${PROJECT_SOURCE_DIR}"
  ISOMER_KERNELS="${PROJECT_SOURCE_DIR}/kernels/sme"
  ISOMER_CASES="${PROJECT_SOURCE_DIR}/test/cases/tensors")
add_dependencies(isomer-bench isomer isomer-opt)
