# What `cmake --install` and `cpack` add to the targets, which install themselves.

foreach(root ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
  foreach(directory support dialects rewrites kernels semantics oracles driver fuzz
                 patterns reports plugin)
    install(DIRECTORY ${root}/${directory} OPTIONAL
      DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/isomer
      FILES_MATCHING REGEX "\\.(h|h\\.inc|pdll|td)$")
  endforeach()
endforeach()
# Patterns include the same files from a build as from an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/isomer)
foreach(directory dialects rewrites)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${directory}
    ${PROJECT_BINARY_DIR}/include/isomer/${directory} SYMBOLIC)
endforeach()
install(DIRECTORY campaigns docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/isomer)
install(FILES CHANGELOG.md README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/isomer)

include(CMakePackageConfigHelpers)
configure_file(cmake/IsomerConfig.cmake.in IsomerConfig.cmake @ONLY)
write_basic_package_version_file(IsomerConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT Isomer NAMESPACE Isomer:: FILE IsomerTargets.cmake
  DESTINATION lib/cmake/Isomer)
install(FILES ${PROJECT_BINARY_DIR}/IsomerConfig.cmake
              ${PROJECT_BINARY_DIR}/IsomerConfigVersion.cmake
  DESTINATION lib/cmake/Isomer)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The isomer project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Equivalence checker and fuzzer for MLIR rewrites")
set(CPACK_PACKAGE_DESCRIPTION
  "Shows that a pass keeps what a program computes, with a proof or a counterexample.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The programs that isomer starts. The libraries need the rest to link.
set(llvm ${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "lld-${llvm}, mlir-${llvm}-tools, qemu-user")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "clang-${llvm}, libclang-rt-${llvm}-dev, libmlir-${llvm}-dev, libz3-dev, llvm-${llvm}-dev, llvm-${llvm}-tools")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
include(CPack)
