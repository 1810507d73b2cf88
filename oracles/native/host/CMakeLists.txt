isomer_library(IsomerHost MLIR
  SOURCES ExternalCalls.cpp Host.cpp
  USES IsomerNative MLIRExecutionEngineShared)
set_source_files_properties(Host.cpp PROPERTIES
  COMPILE_DEFINITIONS ISOMER_RUNNER_UTILS="$<TARGET_FILE:mlir_c_runner_utils>")
