cmake_minimum_required(VERSION 3.25)
project(dsp LANGUAGES C CXX)

if(NOT TARGET Isomer::Semantics)
  find_package(Isomer REQUIRED)
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The compiler itself knows nothing of isomer.
foreach(part op-decls op-defs dialect-decls dialect-defs)
  add_custom_command(OUTPUT Dsp-${part}.inc DEPENDS Dsp.td
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen -gen-${part} -I${LLVM_INCLUDE_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/Dsp.td -o Dsp-${part}.inc)
  list(APPEND generated Dsp-${part}.inc)
endforeach()
add_library(Dsp STATIC Dsp.cpp Lowering.cpp ${generated})
target_include_directories(Dsp SYSTEM PUBLIC ${MLIR_INCLUDE_DIRS} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(Dsp PUBLIC MLIR LLVM)

add_executable(dsp-opt dsp-opt.cpp)
target_link_libraries(dsp-opt PRIVATE Dsp)

# The dialect with its semantics, and the pass.
add_library(DspPlugin MODULE Plugin.cpp)
target_link_libraries(DspPlugin PRIVATE Dsp Isomer::Semantics)
