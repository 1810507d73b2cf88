cmake_minimum_required(VERSION 3.25)
project(isomer VERSION 0.1.0 LANGUAGES ASM C CXX)

find_package(MLIR 22.1 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED CONFIG)
find_library(Z3_LIBRARY z3 REQUIRED)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
# A fused multiply-add would change the interpreter's rounding. Everything is
# -fPIC, so that programs and the plugin share one precompiled header.
set(flags -Wall -Wextra -Werror -fno-exceptions -ffp-contract=off
          -fPIC -fno-semantic-interposition -fvisibility-inlines-hidden
          "SHELL:-Xclang -fno-pch-timestamp")
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${flags}>")

option(ISOMER_SANITIZE "Build with the address and undefined-behaviour sanitizers")
if(ISOMER_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizers}>")
  add_link_options(${sanitizers})
endif()

set(CMAKE_INSTALL_RPATH ${LLVM_LIBRARY_DIR})
include(GNUInstallDirs)
set(ISOMER_LIBDIR lib/isomer)
include(cmake/Isomer.cmake)

# Each directory may use only those before it.
add_subdirectory(support)
add_subdirectory(dialects)
add_subdirectory(rewrites)
add_subdirectory(kernels)
add_subdirectory(semantics)
add_subdirectory(oracles)
add_subdirectory(driver)
add_subdirectory(fuzz)
add_subdirectory(patterns)
add_subdirectory(reports)
add_subdirectory(plugin)
add_subdirectory(tools)
include(cmake/Package.cmake)

option(BUILD_TESTING "Also build the tests, the benchmarks and the example" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(examples/out-of-tree)
  add_subdirectory(test)
  add_subdirectory(bench)
  add_subdirectory(ci)
endif()
