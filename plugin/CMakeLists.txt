isomer_library(IsomerValidate MLIR SOURCES ValidatePass.cpp USES IsomerReports)

add_library(IsomerPlugin MODULE Plugin.cpp)
target_link_libraries(IsomerPlugin PRIVATE IsomerValidate)
# What it has of isomer must not stand in for the copy in another plugin.
target_link_options(IsomerPlugin PRIVATE -Wl,--exclude-libs,ALL)
set_target_properties(IsomerPlugin PROPERTIES EXPORT_NAME Plugin)
install(TARGETS IsomerPlugin EXPORT Isomer DESTINATION ${ISOMER_LIBDIR})
