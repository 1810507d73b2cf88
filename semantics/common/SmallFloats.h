// The floats of 8, 6 and 4 bits. The core holds one as the integer of its bits.

#ifndef ISOMER_SEMANTICS_COMMON_SMALLFLOATS_H
#define ISOMER_SEMANTICS_COMMON_SMALLFLOATS_H

#include "semantics/core/Builder.h"

namespace isomer {

/// The f32 that `bits` stand for, which is exact.
Scalar widen(Scalar bits, const llvm::fltSemantics &format);
/// The bits of the float `x`, rounded to `format`.
Scalar narrow(Scalar x, const llvm::fltSemantics &format, Rounding rounding);
/// The bits of the opposite number. A zero or a NaN without a sign stays.
Scalar negate(Scalar bits, const llvm::fltSemantics &format);

/// `bits` with every NaN the same one, so that NaNs compare equal.
Array withOneNaN(Builder &b, Array bits, const llvm::fltSemantics &format);

/// Whether an f64 is a value of f8E8M0FNU other than NaN.
Scalar isScale(Scalar wide);

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_SMALLFLOATS_H
