# It uses the library as another project would, and nothing else of isomer.
add_executable(isomer-predicate-tests
  ConstantsTest.cpp
  ListsTest.cpp
  Probe.cpp
  ShapesTest.cpp)
isomer_tablegen(isomer-predicate-tests Probe.td ProbeOps.h.inc -gen-op-decls)
isomer_tablegen(isomer-predicate-tests Probe.td ProbeOps.cpp.inc -gen-op-defs)
isomer_tablegen(isomer-predicate-tests Probe.td Probe.inc -gen-rewriters)
isomer_use_mlir(isomer-predicate-tests)
target_link_libraries(isomer-predicate-tests PRIVATE IsomerPredicates GTest::gtest_main)
gtest_discover_tests(isomer-predicate-tests)
