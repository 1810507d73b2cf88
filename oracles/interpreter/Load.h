// Reads a block of elements of a tensor.

#ifndef ISOMER_ORACLES_INTERPRETER_LOAD_H
#define ISOMER_ORACLES_INTERPRETER_LOAD_H

#include "oracles/interpreter/Tensor.h"

namespace isomer {

/// The values of a term for a block of lanes, or its one value for them all.
struct Register {
  /// Points into `buffer`, or straight into a tensor.
  const char *data = nullptr;
  char *buffer = nullptr;
  bool isVarying = false;
};

class Load {
public:
  /// One coordinate: `position` if that varies, else `position + slope * lane`.
  struct Axis {
    unsigned dim;
    const Register *position;
    int64_t slope;
  };

  /// A dimension without an axis is read at 0.
  Load(Tensor tensor, ArrayRef<Axis> axes);

  void run(Register &result, size_t count) const;

private:
  bool runStrided(Register &result, size_t count) const;

  Tensor tensor;
  SmallVector<Axis, 4> axes;
  size_t elementSize;
  bool isStrided;
};

} // namespace isomer

#endif // ISOMER_ORACLES_INTERPRETER_LOAD_H
