isomer_library(IsomerKernels SOURCES mlp/IreePlugin.cpp mlp/MlpExternal.cpp)
target_link_libraries(IsomerKernels PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)

# libmlp_external.so, for programs that are built without isomer.
add_library(mlp_external MODULE $<TARGET_OBJECTS:IsomerKernels>)
install(TARGETS mlp_external DESTINATION ${ISOMER_LIBDIR})

# The guest is for AArch64, without a C library.
add_library(IsomerGuest OBJECT guest/Guest.cpp guest/Start.S)
add_library(IsomerProbes OBJECT guest/Probes.S)
target_include_directories(IsomerGuest PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(IsomerProbes PRIVATE --target=aarch64-linux-gnu)
target_compile_options(IsomerGuest PRIVATE --target=aarch64-linux-gnu
  "$<$<COMPILE_LANGUAGE:CXX>:-ffreestanding;-fno-sanitize=all;-nostdlibinc;-mgeneral-regs-only>")
