# Each may use only those before it.
add_subdirectory(interpreter)
add_subdirectory(testing)
add_subdirectory(smt)
add_subdirectory(prover)
add_subdirectory(search)
add_subdirectory(strategy)
add_subdirectory(native)
