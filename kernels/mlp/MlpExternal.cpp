#include "kernels/mlp/MlpExternal.h"

#include <Eigen/Core>
#include <span>

using namespace isomer;

using Matrix =
    Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

int mlp_external_iree(void *parameters, void *, void *) {
  const auto &p = *static_cast<const IreeMlpParameters *>(parameters);
  if (p.m < 0 || p.n < 0 || p.k < 0)
    return 1;
  Eigen::Map<const Matrix> lhs(p.lhs.base + p.lhs.offset, p.m, p.k);
  Eigen::Map<const Matrix> rhs(p.rhs.base + p.rhs.offset, p.k, p.n);
  Eigen::Map<Matrix> result(p.result.base + p.result.offset, p.m, p.n);
  result.noalias() = lhs * rhs;
  // Eigen starts a small sum at its first product, which may be -0.0. Adding
  // the +0.0 that the sum should have started at changes only that.
  float floor = p.doRelu ? 0 : -HUGE_VALF;
  for (float &sum : std::span(result.data(), result.size()))
    sum = sum < floor ? 0 : sum + 0.0F;
  return 0;
}

void mlp_external(void *parameters, void *context, void *reserved) {
  const auto &p = *static_cast<const MlpParameters *>(parameters);
  IreeMlpParameters own{p.lhs, p.rhs, p.result, p.m, p.n, p.k, /*doRelu=*/true};
  mlp_external_iree(&own, context, reserved);
}
