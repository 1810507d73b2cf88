// Scalar ops over a block of lanes.

#ifndef ISOMER_ORACLES_INTERPRETER_KERNELS_H
#define ISOMER_ORACLES_INTERPRETER_KERNELS_H

#include "semantics/core/Term.h"

#include <array>

namespace isomer {

/// `count` values of the result and of each operand, as a Tensor stores them.
/// The result overlaps no operand.
struct Lanes {
  const Node &node;
  size_t count;
  char *result;
  std::array<const char *, 3> operands;
};

/// Returns false if a size left 64 bits.
using Kernel = bool (*)(const Lanes &);

/// A native loop where there is one, else `evaluate` on each lane.
Kernel kernelFor(const Node &node);
/// The picoseconds that it takes for each lane.
uint64_t costOf(Kernel kernel, const Node &node);
/// Copies operand 0, which is one value, to every lane.
Kernel broadcastKernel(Type type);
Kernel copyKernel();
/// operand 0 + operand 1 * operand 2, rounded twice, where operand 1 is one
/// value. Null for a type that has no such loop.
Kernel multiplyAddKernel(Type type);

/// `generic(T())` for the unsigned T of this size, or `fallback`.
template <typename Result>
Result withStorage(unsigned bytes, auto generic, Result fallback) {
  switch (bytes) {
    // clang-format off
  case 1: return generic(uint8_t());
  case 2: return generic(uint16_t());
  case 4: return generic(uint32_t());
  case 8: return generic(uint64_t());
  default: return fallback;
    // clang-format on
  }
}

} // namespace isomer

#endif // ISOMER_ORACLES_INTERPRETER_KERNELS_H
