add_subdirectory(generators)

execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND ${CMAKE_CXX_COMPILER} -print-runtime-dir OUTPUT_VARIABLE runtimes)
find_library(LIBFUZZER REQUIRED HINTS ${runtimes}
  NAMES clang_rt.fuzzer_no_main clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR})

isomer_library(IsomerFuzz MLIR
  SOURCES
    engine/Coverage.cpp
    engine/Fuzzer.cpp
    engine/InProcessChecker.cpp
    mutators/Mutator.cpp
    mutators/Restructure.cpp
    mutators/TweakPass.cpp
    mutators/Tweaks.cpp
    reducer/Edits.cpp
    reducer/Reducer.cpp
    run/Campaign.cpp
    run/Corpus.cpp
    run/FuzzRun.cpp
    run/Minimize.cpp
    run/Stats.cpp
    run/TargetState.cpp
    run/TimeSlice.cpp
    run/Triage.cpp
  USES IsomerDriver IsomerGenerators ${LIBFUZZER})

# The rewrites once more, with coverage counters. In a program that links these
# objects they take the place of the plain ones, which users link.
add_library(IsomerCountedRewrites OBJECT)
foreach(library IsomerPredicates IsomerRewrites)
  get_target_property(sources ${library} SOURCES)
  get_target_property(folder ${library} SOURCE_DIR)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(TRANSFORM sources PREPEND ${folder}/)
  target_sources(IsomerCountedRewrites PRIVATE ${sources})
endforeach()
target_compile_options(IsomerCountedRewrites PRIVATE
  -fsanitize-coverage=inline-8bit-counters,pc-table)
target_link_libraries(IsomerCountedRewrites PUBLIC IsomerRewrites ${LIBFUZZER})
add_dependencies(IsomerCountedRewrites IsomerRewrites)
set_target_properties(IsomerCountedRewrites PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
isomer_use_mlir(IsomerCountedRewrites)
