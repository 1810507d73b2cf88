add_executable(isomer-unit-tests
  oracles/AgreementTest.cpp
  oracles/LadderTest.cpp
  oracles/interpreter/InterpreterTest.cpp
  oracles/testing/EnclosureTest.cpp
  semantics/core/SimplifyTest.cpp
  semantics/machine/SummaryTest.cpp
  support/WorkerTest.cpp)
target_include_directories(isomer-unit-tests PRIVATE .)
target_link_libraries(isomer-unit-tests PRIVATE IsomerMachine IsomerOracles GTest::gtest_main)
include(GoogleTest)
gtest_discover_tests(isomer-unit-tests)

# Passes that crash, hang and break the IR.
add_executable(isomer-faulty driver/FaultyPasses.cpp ../tools/isomer.cpp)
target_link_libraries(isomer-faulty PRIVATE IsomerReports)
target_compile_definitions(isomer-faulty PRIVATE ISOMER_VERSION="test")

add_executable(split-results oracles/native/SplitResults.cpp)
target_link_libraries(split-results PRIVATE IsomerDriver)
isomer_use_mlir(split-results)

configure_file(lit.site.cfg.in lit.site.cfg @ONLY)
foreach(folder cases driver oracles rewrites semantics tools)
  add_test(NAME lit.${folder}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv -j1 ${CMAKE_CURRENT_BINARY_DIR}/${folder})
endforeach()
