// Scalar ops over a block of lanes.

#ifndef ISOMER_ORACLES_INTERPRETER_LANEOPS_H
#define ISOMER_ORACLES_INTERPRETER_LANEOPS_H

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
using LaneOp = bool (*)(const Lanes &);

/// A native loop where there is one, else `evaluate` on each lane.
LaneOp laneOpFor(const Node &node);
/// The picoseconds that it takes for each lane.
uint64_t costOf(LaneOp laneOp, const Node &node);
/// Copies operand 0, which is one value, to every lane.
LaneOp broadcastLaneOp(Type type);
LaneOp copyLaneOp();
/// operand 0 + operand 1 * operand 2, rounded twice, where operand 1 is one
/// value. Null for a type that has no such loop.
LaneOp multiplyAddLaneOp(Type type);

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

#endif // ISOMER_ORACLES_INTERPRETER_LANEOPS_H
