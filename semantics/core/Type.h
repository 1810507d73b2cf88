// The scalar types of the core language.

#ifndef ISOMER_SEMANTICS_CORE_TYPE_H
#define ISOMER_SEMANTICS_CORE_TYPE_H

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringRef.h"

namespace isomer {

using llvm::APFloat;
using llvm::APInt;
using llvm::ArrayRef;
using llvm::SmallVector;
using llvm::StringRef;

/// Integers have no sign: the op decides how to read them. A size is a
/// mathematical integer, for extents and positions.
struct Type {
  enum Kind : uint8_t { Integer, Size, F16, BF16, F32, F64 };

  Kind kind = Integer;
  unsigned width = 1;

  static constexpr Type integer(unsigned width) { return {Integer, width}; }
  static constexpr Type boolean() { return integer(1); }
  static constexpr Type size() { return {Size, 64}; }
  static constexpr Type f16() { return {F16, 16}; }
  static constexpr Type bf16() { return {BF16, 16}; }
  static constexpr Type f32() { return {F32, 32}; }
  static constexpr Type f64() { return {F64, 64}; }

  bool operator==(const Type &) const = default;
  bool isInteger() const { return kind == Integer; }
  bool isBoolean() const { return *this == boolean(); }
  bool isSize() const { return kind == Size; }
  bool isFloat() const { return kind >= F16; }

  const llvm::fltSemantics &format() const;
  unsigned fractionBits() const;
  /// The distance from 1.0 to the next float.
  double epsilon() const;
  double smallestNormal() const;
  double largest() const;

  /// The bits of the value of this type that is nearest to `number`. An
  /// integer wraps.
  APInt encode(double number) const;
  APInt encodeInteger(int64_t number) const;
  /// The number in `bits`. An integer is read as signed.
  double decode(const APInt &bits) const;

  /// In memory a value is zero-extended to a power of two of bytes.
  unsigned storageBytes() const;
  APInt load(const char *address) const;
  void store(const APInt &bits, char *address) const;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_TYPE_H
