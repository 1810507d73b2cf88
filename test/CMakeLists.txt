find_package(GTest REQUIRED)

add_executable(isomer-unit-tests
  oracles/AgreementTest.cpp
  oracles/StrategyTest.cpp
  oracles/interpreter/InterpreterTest.cpp
  oracles/prover/WrongGuessTest.cpp
  oracles/smt/FloatAxiomsTest.cpp
  oracles/smt/SmtLibTest.cpp
  oracles/testing/EnclosureTest.cpp
  semantics/SmallFloatsTest.cpp
  semantics/core/IdentitiesTest.cpp
  semantics/core/SimplifyTest.cpp
  semantics/machine/SummaryTest.cpp
  support/WorkerTest.cpp)
target_include_directories(isomer-unit-tests PRIVATE .)
target_link_libraries(isomer-unit-tests PRIVATE IsomerSemantics IsomerStrategy GTest::gtest_main)
isomer_use_assertions(isomer-unit-tests)
include(GoogleTest)
gtest_discover_tests(isomer-unit-tests)
add_subdirectory(rewrites/predicates)

# ONNX's own test data. Its package does not look for Protobuf itself.
find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
find_path(ONNX_NODE_TESTS test_add/model.onnx REQUIRED
  PATHS /usr/share/libonnx-testdata/data/node)
add_executable(isomer-onnx-tests semantics/onnx/NodeTest.cpp)
target_compile_definitions(isomer-onnx-tests PRIVATE ONNX_NODE_TESTS="${ONNX_NODE_TESTS}")
target_link_libraries(isomer-onnx-tests PRIVATE
  IsomerInterpreter IsomerSemantics onnx_proto GTest::gtest_main)
gtest_discover_tests(isomer-onnx-tests)

# Passes that crash, hang and break the IR.
add_library(FaultyPasses OBJECT driver/FaultyPasses.cpp)
isomer_use_mlir(FaultyPasses)
add_executable(faulty-opt ../tools/isomer-opt.cpp)
target_link_libraries(faulty-opt PRIVATE FaultyPasses IsomerValidate)
add_executable(isomer-faulty ../tools/isomer.cpp)
target_link_libraries(isomer-faulty PRIVATE FaultyPasses IsomerReports)
set_target_properties(faulty-opt isomer-faulty PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
isomer_use_mlir(isomer-faulty)

add_executable(isomer-driver-tests driver/VerdictsTest.cpp kernels/KernelTest.cpp
  oracles/prover/WrongSimulationTest.cpp)
target_include_directories(isomer-driver-tests PRIVATE .)
set_source_files_properties(kernels/KernelTest.cpp patterns/ConditionsTest.cpp PROPERTIES
  COMPILE_DEFINITIONS ISOMER_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(isomer-driver-tests PRIVATE IsomerDriver Eigen3::Eigen GTest::gtest_main)
isomer_use_mlir(isomer-driver-tests)
gtest_discover_tests(isomer-driver-tests)

add_executable(isomer-fuzz-tests fuzz/GeneratorTest.cpp fuzz/MutatorTest.cpp
  patterns/ConditionsTest.cpp)
target_link_libraries(isomer-fuzz-tests PRIVATE IsomerPatterns GTest::gtest_main)
isomer_use_mlir(isomer-fuzz-tests)
gtest_discover_tests(isomer-fuzz-tests)

add_executable(isomer-attribute-tests semantics/AttributesTest.cpp)
target_compile_definitions(isomer-attribute-tests PRIVATE
  ISOMER_SEMANTICS_TESTS="${CMAKE_CURRENT_SOURCE_DIR}/semantics")
target_link_libraries(isomer-attribute-tests PRIVATE IsomerFuzz GTest::gtest_main)
isomer_use_mlir(isomer-attribute-tests)
gtest_discover_tests(isomer-attribute-tests)

# Its machine code calls back into it.
add_executable(isomer-attack
  attack/Attack.cpp attack/Callees.cpp attack/Duel.cpp attack/Exploit.cpp)
target_link_libraries(isomer-attack PRIVATE IsomerFuzz)
target_link_options(isomer-attack PRIVATE "LINKER:--export-dynamic-symbol=attack_*")
isomer_use_mlir(isomer-attack)

# The parsers once more, with coverage counters.
set(parsers driver/findings/Finding.cpp driver/findings/KnownFindings.cpp driver/pipeline/Pipeline.cpp driver/Result.cpp
  driver/lit/RunLines.cpp driver/lit/Script.cpp fuzz/run/Campaign.cpp support/Input.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/)
add_library(CountedParsers OBJECT ${parsers})
target_compile_options(CountedParsers PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
target_link_libraries(CountedParsers PUBLIC IsomerFuzz)
set_target_properties(CountedParsers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
isomer_use_mlir(CountedParsers)
add_executable(parser-fuzzer fuzz/ParserFuzzer.cpp)
target_link_libraries(parser-fuzzer PRIVATE CountedParsers)
isomer_use_mlir(parser-fuzzer)

add_library(UserKernels MODULE oracles/native/host/Kernels.cpp)

add_library(ByName MODULE semantics/ByName.cpp)
target_link_libraries(ByName PRIVATE IsomerSemantics)
isomer_use_mlir(ByName)

add_library(Natives MODULE patterns/Natives.cpp)
target_link_libraries(Natives PRIVATE IsomerPredicates)
isomer_use_mlir(Natives)

add_executable(split-results oracles/native/SplitResults.cpp)
target_link_libraries(split-results PRIVATE IsomerDriver)
isomer_use_mlir(split-results)

configure_file(lit.site.cfg.in lit.site.cfg @ONLY)
foreach(directory cases ci dialects driver fuzz install kernels oracles patterns plugin reports
               rewrites semantics tools)
  add_test(NAME lit.${directory}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv -j1 ${CMAKE_CURRENT_BINARY_DIR}/${directory})
endforeach()

if(ISOMER_SANITIZE)
  # The plugins need the sanitizers' runtime, which mlir-opt lacks.
  execute_process(OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
  file(GENERATE OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mlir-opt CONTENT "#!/bin/sh
export ASAN_OPTIONS=detect_leaks=0:allow_user_poisoning=0:detect_container_overflow=0
LD_PRELOAD=${runtime} exec ${LLVM_TOOLS_BINARY_DIR}/mlir-opt \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  # Such a build is no package.
  set_tests_properties(lit.install PROPERTIES DISABLED ON)
endif()
