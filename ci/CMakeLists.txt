# `ci/lint` builds it. clang-tidy has its symbols.
add_library(TidyScope MODULE EXCLUDE_FROM_ALL TidyScope.cpp)
