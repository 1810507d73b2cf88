// An element together with its type, for dialects in which one op serves all
// types: `add` is an or, an integer sum, or a sum of floats or complex numbers.

#ifndef ISOMER_SEMANTICS_COMMON_NUMBER_H
#define ISOMER_SEMANTICS_COMMON_NUMBER_H

#include "semantics/common/ComplexParts.h"
#include "semantics/translate/Translator.h"

namespace isomer {

struct NumberType {
  /// These are bits, so that a rule can name those that it takes.
  enum Kind : uint8_t {
    Boolean = 1 << 0,
    Signed = 1 << 1,
    Unsigned = 1 << 2,
    Float = 1 << 3,
    Complex = 1 << 4,
    Integer = Signed | Unsigned,
    Inexact = Float | Complex,
    Any = Boolean | Integer | Inexact,
  };

  /// That of the stored elements of a type. A signless integer is signed.
  static NumberType of(Translator &b, mlir::Type type);
  static NumberType of(Kind kind, Type type) { return {kind, type, type}; }

  bool is(unsigned kinds) const { return (kind & kinds) != 0; }
  bool isBitEncoded() const { return stored != real; }
  /// That of each part of a complex number, or else itself.
  NumberType part() const { return is(Complex) ? of(Float, real) : *this; }
  bool operator==(const NumberType &) const = default;

  Kind kind = Boolean;
  Type stored;
  /// What a float, or a part of a complex number, is computed in.
  Type real;
  /// Null unless it is a small float.
  const llvm::fltSemantics *smallFormat = nullptr;
};

inline constexpr unsigned booleans = NumberType::Boolean,
                          integers = NumberType::Integer,
                          floats = NumberType::Float,
                          complexNumbers = NumberType::Complex,
                          inexact = NumberType::Inexact,
                          anyNumbers = NumberType::Any;

/// Integers wrap, and each float op rounds once.
struct Number {
  static Number of(Builder &b, NumberType type, double value);
  static Number of(Builder &b, Scalar boolean) {
    return {&b, NumberType(), boolean};
  }

  bool is(unsigned kinds) const { return type.is(kinds); }
  /// The value of a float or an integer, or the real part.
  Scalar real() const;
  Complex parts() const;

  // Other numbers of its type.
  Number like(Scalar real) const;
  Number like(Complex parts) const { return {b, type, parts.toBits()}; }
  Number like(double value) const { return of(*b, type, value); }

  /// A number becomes true unless it is zero, and loses its imaginary part. A
  /// float is truncated to an integer, and is poison if that does not fit.
  Number to(NumberType other) const;

  Builder *b = nullptr;
  NumberType type;
  Scalar bits;
};

using Numbers = ArrayRef<Number>;

Number operator+(Number x, Number y);
Number operator-(Number x, Number y);
Number operator*(Number x, Number y);
Number operator-(Number x);
/// Of floats and complex numbers.
Number operator/(Number x, Number y);
Number conjugate(Number x);
// clang-format off
inline Number operator+(Number x, double y) { return x + x.like(y); }
inline Number operator-(Number x, double y) { return x - x.like(y); }
inline Number operator*(Number x, double y) { return x * x.like(y); }
inline Number operator/(Number x, double y) { return x / x.like(y); }
// clang-format on

// Of floats.
Number sqrt(Number x);
/// It may be off by 4 ulp.
Number math(MathFunction function, Numbers operands);
/// -1, 0 or 1. A zero of either sign, or a NaN, stays.
Number signOf(Number x);

// Complex numbers are in the order of their real parts, and then of the others.
Scalar operator==(Number x, Number y);
Scalar operator<(Number x, Number y);
Scalar operator<=(Number x, Number y);
/// A NaN wins.
Number maximum(Number x, Number y);
Number minimum(Number x, Number y);

Number select(Scalar condition, Number x, Number y);
/// `usual`, or anything else where `isOpen`.
Scalar anyWhere(Scalar isOpen, Scalar usual);

/// An array, read as numbers.
struct NumberArray : Array {
  NumberArray() = default;
  NumberArray(Builder &b, Array array, NumberType numberType)
      : Array(array), b(&b), numberType(numberType) {}

  Number operator[](Index position) const {
    return {b, numberType, (*this)(position)};
  }

  Builder *b = nullptr;
  NumberType numberType;
};

NumberArray tabulateNumbers(Builder &b, Index extents,
                            function_ref<Number(Index)> body);
/// The sum of `term` at each position in `steps`, from zero.
Number sumOver(Builder &b, NumberType type, Index steps,
               function_ref<Number(Index)> term);

/// The core sees a sum of bit-encoded numbers as bits, and so not that its
/// order is free. The other side has that freedom if it has the very same
/// results, or else the same `subject`.
void noteFreeOrder(Builder &b, llvm::MutableArrayRef<Array> results,
                   std::string subject = "");

} // namespace isomer

#endif // ISOMER_SEMANTICS_COMMON_NUMBER_H
