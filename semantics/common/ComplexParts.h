// The core holds a complex number as the integer of its bits, with the real
// part low. So any op that moves integers can move complex numbers.

#ifndef ISOMER_SEMANTICS_COMMON_COMPLEXPARTS_H
#define ISOMER_SEMANTICS_COMMON_COMPLEXPARTS_H

#include "semantics/core/Builder.h"

namespace isomer {

struct Complex {
  Scalar re, im;

  /// `part` is the type of each of the two.
  static Complex fromBits(Scalar bits, Type part);
  Scalar toBits() const;
};

/// Complex numbers as floats, with a last dimension for the two parts. Inputs
/// are chosen, and results compared, in this form.
Array splitParts(Builder &b, Array numbers, Type part);
Array joinParts(Builder &b, Array parts);

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_COMPLEXPARTS_H
