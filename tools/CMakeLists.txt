add_executable(isomer isomer.cpp)
target_link_libraries(isomer PRIVATE IsomerCountedRewrites IsomerReports)
isomer_use_mlir(isomer)

add_executable(isomer-opt isomer-opt.cpp)
target_link_libraries(isomer-opt PRIVATE IsomerValidate)

install(TARGETS isomer isomer-opt EXPORT Isomer)
install(FILES isomer.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES isomer.bash RENAME isomer
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# These look for isomer beside themselves.
foreach(script isomer-nightly isomer-premerge)
  configure_file(${script} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${script} COPYONLY)
  install(PROGRAMS ${script} TYPE BIN)
endforeach()

# One libFuzzer target, which is called after the rewrite that it is to fuzz.
add_executable(isomer-fuzzer isomer-fuzzer.cpp)
target_link_libraries(isomer-fuzzer PRIVATE IsomerCountedRewrites IsomerReports)
isomer_use_mlir(isomer-fuzzer)
foreach(rewrite mlp-offload onnx-combine sme-splat tensor-simplify tosa-elementwise)
  add_custom_command(TARGET isomer-fuzzer POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink isomer-fuzzer ${rewrite}-fuzzer
    WORKING_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
