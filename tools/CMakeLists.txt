add_executable(isomer isomer.cpp)
target_link_libraries(isomer PRIVATE IsomerCountedRewrites IsomerReports)
target_compile_definitions(isomer PRIVATE ISOMER_VERSION="${PROJECT_VERSION}")

add_executable(isomer-opt isomer-opt.cpp)
target_link_libraries(isomer-opt PRIVATE IsomerOnnx IsomerRewrites)

add_library(IsomerPlugin MODULE plugin.cpp)
target_link_libraries(IsomerPlugin PRIVATE IsomerOnnx IsomerRewrites)
target_compile_definitions(IsomerPlugin PRIVATE ISOMER_VERSION="${PROJECT_VERSION}")

# One libFuzzer target, which is called after the rewrite that it is to fuzz.
add_executable(isomer-fuzzer isomer-fuzzer.cpp)
target_link_libraries(isomer-fuzzer PRIVATE IsomerCountedRewrites IsomerReports)
isomer_use_mlir(isomer-fuzzer)
foreach(rewrite mlp-offload onnx-combine sme-splat tensor-simplify tosa-elementwise)
  add_custom_command(TARGET isomer-fuzzer POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink isomer-fuzzer ${rewrite}-fuzzer
    WORKING_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
