isomer_library(IsomerReports MLIR
  SOURCES
    Baseline.cpp
    FuzzReporter.cpp
    Lists.cpp
    Reporter.cpp
    Tally.cpp
    Terminal.cpp
    Undecided.cpp
    digest/Diff.cpp
    digest/Digest.cpp
    digest/Formats.cpp
    digest/Html.cpp
    digest/JUnit.cpp
    digest/LitTest.cpp
    digest/Markdown.cpp
    digest/Sarif.cpp
  USES IsomerPatterns)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS digest/Page.html)
file(READ digest/Page.html page)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/reports/digest/Page.inc
  CONTENT "R\"page(@page@)page\"" @ONLY)
