# isomer_library(<name> [MLIR] SOURCES <file>... [USES <library>...])
#
# Builds the current folder as a library. Its headers are reachable only through
# a link that its users inherit, so an include that goes against the layering
# does not compile. MLIR adds the MLIR library and the precompiled header.
function(isomer_library name)
  cmake_parse_arguments(ARG "MLIR" "" "SOURCES;USES" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})

  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  get_filename_component(parent ${root}/${folder} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)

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
  endif()
endfunction()

# isomer_tablegen(<target> <input.td> <output.inc> <flag>...)
#
# Runs mlir-tblgen. The output is included by its path from the project's root,
# as if it lay in the current folder. So are other .td files.
function(isomer_tablegen target input output)
  set(root ${PROJECT_BINARY_DIR}/generated)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(path ${root}/${folder}/${output})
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

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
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
