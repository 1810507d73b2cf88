// The kernel that mlp-offload calls, as a plugin with a C ABI.
// contract.mlir says what it computes.

#ifndef ISOMER_KERNELS_MLP_MLPEXTERNAL_H
#define ISOMER_KERNELS_MLP_MLPEXTERNAL_H

#include <cstddef>
#include <cstdint>

namespace isomer {

/// A dense row-major matrix that begins `offset` elements past `base`. The
/// result must not overlap an operand.
template <typename Element>
struct Binding {
  Element *base;
  size_t offset;
};

/// The operands in the order of the call, and then the result.
struct MlpParameters {
  Binding<const float> lhs, rhs;
  int32_t m, n, k;
  Binding<float> result;
};

/// As IREE packs them: all bindings first.
struct IreeMlpParameters {
  Binding<const float> lhs, rhs;
  Binding<float> result;
  int32_t m, n, k;
  bool doRelu;
};

} // namespace isomer

// NOLINTBEGIN(readability-identifier-naming): the ABI has these names.
extern "C" {
/// `parameters` points to MlpParameters.
void mlp_external(void *parameters, void *context, void *reserved);
/// `parameters` points to IreeMlpParameters. Returns 0, or 1 if an extent is
/// negative; then neither function writes anything.
int mlp_external_iree(void *parameters, void *context, void *reserved);
}
// NOLINTEND(readability-identifier-naming)

#endif // ISOMER_KERNELS_MLP_MLPEXTERNAL_H
