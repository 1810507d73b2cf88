# isomer_library(<name> [MLIR] SOURCES <file>... [USES <library>...])
#
# Builds the current directory as a library. Its headers are reachable only through
# a link that its users inherit, so an include that goes against the layering
# does not compile. MLIR adds the MLIR library and the precompiled header. A
# library without it has its assertions on.
function(isomer_library name)
  cmake_parse_arguments(ARG "MLIR" "" "SOURCES;USES" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})

  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(RELATIVE_PATH directory ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  get_filename_component(parent ${root}/${directory} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${directory} SYMBOLIC)

  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${root}>)
  target_link_libraries(${name} PUBLIC ${ARG_USES} LLVM)

  # Other projects know IsomerDriver as Isomer::Driver.
  string(REGEX REPLACE "^Isomer" "" short ${name})
  add_library(Isomer::${short} ALIAS ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${short})
  target_compile_features(${name} INTERFACE cxx_std_20)
  install(TARGETS ${name} EXPORT Isomer ARCHIVE DESTINATION ${ISOMER_LIBDIR}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/isomer ${MLIR_INCLUDE_DIRS})
  if(ARG_MLIR)
    isomer_use_mlir(${name})
  else()
    isomer_use_assertions(${name})
  endif()
endfunction()

# isomer_tablegen(<target> <input.td> <output.inc> <flag>...)
#
# Runs mlir-tblgen. The output is included by its path from the project's root,
# as if it lay in the current directory. So are other .td files.
function(isomer_tablegen target input output)
  set(root ${PROJECT_BINARY_DIR}/generated)
  file(RELATIVE_PATH directory ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(path ${root}/${directory}/${output})
  get_filename_component(parent ${path} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT ${path} DEPENDS ${input} DEPFILE ${path}.d
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen ${ARGN} ${includes}
            -I${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${input}
            -o ${path} -d ${path}.d)
  target_sources(${target} PRIVATE ${path})
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()

function(isomer_use_mlir target)
  target_link_libraries(${target} PUBLIC MLIR)
  target_precompile_headers(${target} REUSE_FROM IsomerPrecompiled)
endfunction()

# A broken invariant must end the check, in a release too. That is for code
# without MLIR's headers, which have to be compiled as its library was.
function(isomer_use_assertions target)
  target_compile_options(${target} PRIVATE ${ISOMER_ASSERTIONS})
  target_precompile_headers(${target} REUSE_FROM IsomerPrecompiledLLVM)
endfunction()
set(ISOMER_ASSERTIONS -UNDEBUG
  -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/= -fmacro-prefix-map=${PROJECT_BINARY_DIR}/=)

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(IsomerPrecompiledLLVM OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_compile_options(IsomerPrecompiledLLVM PRIVATE ${ISOMER_ASSERTIONS})
target_precompile_headers(IsomerPrecompiledLLVM PRIVATE
  <llvm/ADT/APFloat.h> <llvm/ADT/DenseSet.h> <llvm/ADT/MapVector.h> <llvm/ADT/StringExtras.h>
  <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>
  <chrono> <deque> <map> <random> <set> <variant>)

add_library(IsomerPrecompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_precompile_headers(IsomerPrecompiled PRIVATE
  <mlir/Dialect/Affine/IR/AffineOps.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/Math/IR/Math.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/Tosa/IR/TosaOps.h>
  <mlir/Dialect/Vector/IR/VectorOps.h>
  <mlir/Pass/PassManager.h>
  <llvm/Support/JSON.h>)
