// The core language. Every op is total: poison and undefined behaviour are
// boolean terms that the Builder keeps beside the values.

#ifndef ISOMER_SEMANTICS_CORE_TERM_H
#define ISOMER_SEMANTICS_CORE_TERM_H

#include "semantics/core/Interval.h"
#include "semantics/core/Type.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace isomer {

enum class Op : uint8_t {
  // Leaves. The attribute is the variable's number.
  Constant,
  Extent,      ///< (largest): a dynamic extent of the inputs.
  Index,       ///< (extent): a position in the array being defined.
  Accumulator, ///< A value that a Fold carries.
  Counter,     ///< (count): any size below it. See machine/Placeholders.h.
  Unset,       ///< Bits that nothing has written. See Unset.h.

  // Arrays. The first `rank` operands are the extents. An array has no free
  // variable, so Index k in its body is always its own k-th position.
  Input,    ///< The attribute is the input's number.
  State,    ///< What a loop carries. See machine/Placeholders.h.
  Stored,   ///< What a Procedure has in a buffer. See Procedure.h.
  Table,    ///< The attribute is a blob of elements in row-major order.
  List,     ///< (extents..., elements...), in row-major order.
  Tabulate, ///< (extents..., body)
  Fold,     ///< See Fold.h.
  Choose,   ///< (extents..., condition, array, array)

  Element, ///< (array, positions...). Unspecified out of bounds.
  Opaque,  ///< An unknown function; the attribute is a blob with its name.
  /// (value[, relative, absolute]): a nondeterministic choice, "a nondet", of
  /// the value or of another that the attribute, a Freedom, allows.
  Nondet,
  Select,

  // On integers (signed), sizes and floats. Float Min and Max propagate NaN
  // and order -0 below +0; float comparisons are false on NaN.
  Add,
  Sub,
  Mul,
  Min,
  Max,
  Equal,
  Less,

  // On integers (signed) and floats.
  Div,
  Rem,

  // On integers. Division by zero and long shifts follow SMT-LIB.
  DivUnsigned,
  RemUnsigned,
  LessUnsigned,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  ShiftRightUnsigned,
  LeadingZeros,
  TrailingZeros,
  Ones,

  // On sizes.
  FloorDiv, ///< Unspecified unless the divisor is positive.
  Wrap,     ///< Into the signed 64-bit range.

  // On floats.
  Neg,
  Abs,
  CopySign,
  Sqrt,
  Fma,
  Round, ///< To an integral value; the attribute is a Rounding.
  Math,  ///< The attribute is a MathFunction.

  /// Between floats, the attribute is a Rounding. A float becomes an integer
  /// by truncation, or 0 if it does not fit. A size converts to and from i64
  /// only, and must fit it.
  Convert,
  ConvertUnsigned,
  Bitcast,
};

enum Rounding : uint8_t { NearestEven, Down, Up, TowardZero, NearestAway };

/// A function whose value is that of the C library in f64, rounded.
enum MathFunction : uint8_t {
  Acos,
  Acosh,
  Asin,
  Asinh,
  Atan,
  Atan2,
  Atanh,
  Cbrt,
  Cos,
  Cosh,
  Erf,
  Erfc,
  Exp,
  Exp2,
  Expm1,
  Log,
  Log10,
  Log1p,
  Log2,
  Pow,
  Rsqrt,
  Sigmoid,
  Sin,
  Sinh,
  Tan,
  Tanh,
};

/// What a Nondet allows besides its operand's value. These are bits.
enum Freedom : uint16_t {
  ZeroSign = 1 << 0, ///< A zero may have either sign.
  Flush = 1 << 1,    ///< A subnormal may become a zero of its sign.
  /// The op under the nondet may round either way, or keep more precision.
  AnyRounding = 1 << 2,
  /// The op under the nondet may be off by relative * |result| + absolute.
  Error = 1 << 3,
  /// A proof ignores the nondet. With Error, every implementation of the
  /// function has that error, so it is no freedom that a rewrite could add.
  Inherent = 1 << 4,
  Reassociate = 1 << 5,
  Contract = 1 << 6,
  Anything = 1 << 7,
  NaNBits = 1 << 8, ///< A NaN may have any sign and payload.
  /// A step of the sum or product that a Reassociate nondet further on ends.
  Partial = 1 << 9,
  /// With ZeroSign: it is the op that uses the value that chooses, so each use
  /// may see another sign.
  AsOperand = 1 << 10,
  /// The value depends on an open order. A proof sees an UnmodelledBehavior.
  Unordered = Anything | Inherent,
};

/// Terms are hash-consed: equal pointers are equal terms.
using Term = const Node *;
using Terms = SmallVector<Term, 4>;

/// All that tells terms apart but their operands.
struct Head {
  Op op = Op::Constant;
  Type type; ///< Of the elements, for an array.
  uint64_t attribute = 0;
  unsigned rank = 0;

  bool operator==(const Head &) const = default;
};

struct Node : Head {
  Node(const Head &head, ArrayRef<Term> operands)
      : Head(head), operands(operands) {}

  ArrayRef<Term> operands;
  APInt value; ///< Of a constant.

  /// Grows with the time of creation, so operands come before their users.
  unsigned id = 0;
  /// That of the innermost loop whose placeholders it holds, or 0.
  unsigned depth = 0;
  /// The free variables, one bit for each.
  uint64_t indices = 0;
  uint64_t accumulators = 0;
  Interval range; ///< Of a size.
  /// Depends on a Nondet, or on a Fold whose order is free.
  bool isNondeterministic = false;
  /// May be a NaN that arithmetic made, whose bits are unspecified.
  bool isComputed = false;
  bool dependsOnInput = false;
  bool hasUnset = false;

  static constexpr unsigned maxVariables = 64;

  bool isArray() const { return op >= Op::Input && op <= Op::Choose; }
  bool isConstant() const { return op == Op::Constant; }
  bool isClosed() const { return indices == 0 && accumulators == 0; }
  bool isZero() const { return isConstant() && value.isZero(); }
  bool isOne() const { return isConstant() && value.isOne(); }
  bool isFalse() const { return isZero(); }
  bool isTrue() const { return isOne(); }
  bool usesIndex(unsigned slot) const { return (indices >> slot & 1) != 0; }
  ArrayRef<Term> extents() const { return operands.take_front(rank); }
};

/// The operands that decide the term's value: all but the bounds of a Nondet.
inline ArrayRef<Term> valueOperands(Term term) {
  return term->op == Op::Nondet ? term->operands.take_front() : term->operands;
}

/// The elements of an Op::List.
inline ArrayRef<Term> elementsOf(Term list) {
  return list->operands.drop_front(list->rank);
}

/// Calls `visit` once on each term that `roots` reach. It returns whether to go
/// on into the term's operands.
void walk(ArrayRef<Term> roots, llvm::function_ref<bool(Term)> visit);
/// The same, but not into the bounds of nondets.
void walkValues(ArrayRef<Term> roots, llvm::function_ref<bool(Term)> visit);
/// Whether that walk meets this op.
bool hasOp(ArrayRef<Term> roots, Op op);

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_TERM_H
