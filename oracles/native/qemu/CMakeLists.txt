isomer_library(IsomerQemu MLIR
  SOURCES Faults.cpp Images.S Inline.cpp Link.cpp Qemu.cpp
  USES IsomerNative)

set(lld ${LLVM_TOOLS_BINARY_DIR}/ld.lld)
set(guest ${CMAKE_CURRENT_BINARY_DIR}/guest.o)
set(probes ${CMAKE_CURRENT_BINARY_DIR}/probes.elf)
add_custom_command(OUTPUT ${guest} ${probes} COMMAND_EXPAND_LISTS
  DEPENDS IsomerGuest IsomerProbes $<TARGET_OBJECTS:IsomerGuest> $<TARGET_OBJECTS:IsomerProbes>
  COMMAND ${lld} -r $<TARGET_OBJECTS:IsomerGuest> -o ${guest}
  COMMAND ${lld} -static ${guest} $<TARGET_OBJECTS:IsomerProbes> -o ${probes})
set_source_files_properties(Images.S PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}
  OBJECT_DEPENDS "${guest};${probes}")
set_source_files_properties(Link.cpp PROPERTIES
  COMPILE_DEFINITIONS ISOMER_LLD="${lld}")
