// Asks the patterns of Probe.td about the library's definitions.

#ifndef ISOMER_TEST_REWRITES_PREDICATES_PROBE_H
#define ISOMER_TEST_REWRITES_PREDICATES_PROBE_H

#include <string>
#include <vector>

namespace probe {

struct Row {
  /// "true" or "false" for a constraint; for a builder, its result or "null".
  std::string answer;
  /// Each is a type, for an argument of that type; an attribute; or "%" and
  /// then a value of Probe.cpp's. Attributes that are not given are absent.
  std::vector<std::string> arguments;
};

/// Expects each row's answer from the pattern that is called `question`.
void expect(const std::string &question, const std::vector<Row> &rows);

inline constexpr const char *perTensor =
    "tensor<2x3x!quant.uniform<i8:f32, 0.5>>";
inline constexpr const char *perAxis =
    "tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 2.0}>>";
inline constexpr const char *perBlock =
    "tensor<2x4x!quant.uniform<i8:f32:{0:1, 1:2}, {{0.5, 2.0}, {0.5, 2.0}}>>";
inline constexpr const char *sparseInts = "sparse<[[0]], [1]> : tensor<1xi32>";
inline constexpr const char *sparseFloats =
    "sparse<[[0]], [1.0]> : tensor<1xf32>";
inline constexpr const char *resourceInts =
    "dense_resource<blob> : tensor<2xi32>";
inline constexpr const char *resourceFloats =
    "dense_resource<blob> : tensor<2xf32>";

} // namespace probe

#endif // ISOMER_TEST_REWRITES_PREDICATES_PROBE_H
