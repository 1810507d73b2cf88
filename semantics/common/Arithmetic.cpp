#include "semantics/common/Arithmetic.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace arith = mlir::arith;
namespace LLVM = mlir::LLVM;

namespace isomer {

static void requireDivisor(Builder &b, Scalar y) {
  b.require(y != 0, "the divisor is zero");
}

Scalar divideSigned(Builder &b, Scalar x, Scalar y) {
  requireDivisor(b, y);
  b.require(y != -1 || x != signedMin(x), "the quotient overflows");
  return x / y;
}

Scalar divideUnsigned(Builder &b, Scalar x, Scalar y) {
  requireDivisor(b, y);
  return apply(Op::DivUnsigned, {x, y});
}

Scalar remainderSigned(Builder &b, Scalar x, Scalar y) {
  requireDivisor(b, y);
  return x % y;
}

Scalar remainderUnsigned(Builder &b, Scalar x, Scalar y) {
  requireDivisor(b, y);
  return apply(Op::RemUnsigned, {x, y});
}

Scalar ceilDivideSigned(Builder &b, Scalar x, Scalar y) {
  Scalar quotient = divideSigned(b, x, y);
  return select((x % y != 0) & ((x < 0) == (y < 0)), quotient + 1, quotient);
}

Scalar ceilDivideUnsigned(Builder &b, Scalar x, Scalar y) {
  Scalar quotient = divideUnsigned(b, x, y);
  return select(remainderUnsigned(b, x, y) != 0, quotient + 1, quotient);
}

Scalar floorDivideSigned(Builder &b, Scalar x, Scalar y) {
  Scalar quotient = divideSigned(b, x, y);
  return select((x % y != 0) & ((x < 0) != (y < 0)), quotient - 1, quotient);
}

Scalar wrappingPower(Scalar x, Scalar n) {
  Scalar product = x.like(1), square = x;
  for (unsigned bit = 0; bit < n.width(); ++bit) {
    product = select(((n >> bit) & 1) != 0, product * square, product);
    square = square * square;
  }
  return product;
}

Scalar shift(Op op, Scalar x, Scalar amount) {
  return apply(op, {x, amount})
      .poisonIf(lessUnsigned(amount.like(x.width() - 1), amount));
}

Scalar compare(arith::CmpIPredicate predicate, Scalar x, Scalar y) {
  switch (predicate) {
    using enum arith::CmpIPredicate;
    // clang-format off
  case eq: return x == y;
  case ne: return x != y;
  case slt: return x < y;
  case sle: return x <= y;
  case sgt: return x > y;
  case sge: return x >= y;
  case ult: return lessUnsigned(x, y);
  case ule: return !lessUnsigned(y, x);
  case ugt: return lessUnsigned(y, x);
  case uge: return !lessUnsigned(x, y);
    // clang-format on
  }
  llvm_unreachable("every predicate is listed");
}

Scalar castSigned(Translator &b, mlir::Operation *op, Scalar x) {
  return convert(x, b.typeOf(op->getResult(0)));
}

Scalar castUnsigned(Translator &b, mlir::Operation *op, Scalar x) {
  return convert(x, b.typeOf(op->getResult(0)), /*isSigned=*/false);
}

unsigned relaxation(const Builder &b) {
  return b.policy == FloatPolicy::Relaxed ? Reassociate | Contract | ZeroSign
                                          : 0;
}

Scalar numberOf(Op op, Scalar x, Scalar y) {
  Scalar result = ignoringNaN(op, x, y);
  Scalar areBothZeros = (x == y) & !isSameValue(x, y);
  return select(areBothZeros, nondet(result, ZeroSign), result);
}

Scalar combine(Builder &b, arith::AtomicRMWKind kind, Scalar x, Scalar y) {
  using enum arith::AtomicRMWKind;
  unsigned freedom = x.type().isFloat() ? relaxation(b) : 0;
  switch (kind) {
    // clang-format off
  case addf: case addi: return nondet(x + y, freedom);
  case mulf: case muli: return nondet(x * y, freedom);
  case maximumf: case maxs: return max(x, y);
  case minimumf: case mins: return min(x, y);
  case maxnumf: return numberOf(Op::Max, x, y);
  case minnumf: return numberOf(Op::Min, x, y);
  case maxu: return maxUnsigned(x, y);
  case minu: return minUnsigned(x, y);
  case andi: return x & y;
  case ori: return x | y;
  case xori: return x ^ y;
  case assign: return y;
    // clang-format on
  }
  llvm_unreachable("every kind is handled");
}

Scalar identityOf(Builder &b, arith::AtomicRMWKind kind, Type type) {
  using enum arith::AtomicRMWKind;
  Scalar zero = b.constant(type, 0);
  switch (kind) {
    // clang-format off
  case mulf: case muli: return zero.like(1);
  case maximumf: return zero.like(-HUGE_VAL);
  case minimumf: return zero.like(HUGE_VAL);
  case maxnumf: case minnumf: return zero.like(double(NAN));
  case maxs: return signedMin(zero);
  case mins: return signedMax(zero);
  case minu: case andi: return ~zero;
  case assign: return b.poison(type);
  default: return zero;
    // clang-format on
  }
}

static arith::FastMathFlags flagsOf(mlir::Operation *op) {
  // LLVM's flags have the same names, and other numbers.
  if (auto own = dyn_cast<LLVM::FastmathFlagsInterface>(op))
    return arith::symbolizeFastMathFlags(
               LLVM::stringifyFastmathFlags(own.getFastmathAttr().getValue()))
        .value_or(arith::FastMathFlags::fast);
  auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
  return flagged && flagged.getFastMathFlagsAttr()
             ? flagged.getFastMathFlagsAttr().getValue()
             : arith::FastMathFlags::none;
}

// Under `reassoc`, LLVM turns exp(x) * exp(y) into exp(x + y), and the like.
bool allowsApproximation(mlir::Operation *op) {
  return arith::bitEnumContainsAny(
      flagsOf(op), arith::FastMathFlags::afn | arith::FastMathFlags::reassoc);
}

/// x / y, or x * (1 / y). That is far off where 1 / y is not a normal number.
static Scalar allowReciprocal(Builder &b, Scalar quotient, unsigned freedom,
                              Scalar y) {
  Type type = y.type();
  Scalar isModerate =
      (abs(y) >= type.smallestNormal()) & (abs(y) <= 1 / type.smallestNormal());
  Scalar close =
      nondet(quotient, freedom, b.constant(Type::f64(), 2 * type.epsilon()),
             b.constant(Type::f64(), type.epsilon() * type.smallestNormal()));
  return select(isModerate, close, nondet(quotient, Anything));
}

Scalar compare(arith::CmpFPredicate predicate, Scalar x, Scalar y) {
  switch (predicate) {
    using enum arith::CmpFPredicate;
    // clang-format off
  case OEQ: return x == y;
  case OGT: return x > y;
  case OGE: return x >= y;
  case OLT: return x < y;
  case OLE: return x <= y;
  case ONE: return (x < y) | (x > y);
  case ORD: return !(isNaN(x) | isNaN(y));
  case AlwaysFalse: return (x == y) & 0;
  case AlwaysTrue: return (x == y) | 1;
  case UEQ: return !((x < y) | (x > y));
  case UGT: return !(x <= y);
  case UGE: return !(x < y);
  case ULT: return !(x >= y);
  case ULE: return !(x > y);
  case UNE: return x != y;
  case UNO: return isNaN(x) | isNaN(y);
    // clang-format on
  }
  llvm_unreachable("every predicate is listed");
}

Scalar withinUlps(Builder &b, Scalar result, Scalar ulps) {
  if (b.policy == FloatPolicy::Exact)
    return result;
  Scalar relative = ulps * result.type().epsilon();
  return nondet(result, Inherent, relative,
                relative * result.type().smallestNormal());
}

Scalar withFastMath(Builder &b, mlir::Operation *op, ArrayRef<Scalar> operands,
                    function_ref<Scalar(ArrayRef<Scalar>)> compute) {
  using enum arith::FastMathFlags;
  auto has = [flags = flagsOf(op)](arith::FastMathFlags flag) {
    return arith::bitEnumContainsAny(flags, flag);
  };
  Scalars withFreedom;
  for (Scalar x : operands)
    withFreedom.push_back(
        nondet(x, x.type().isFloat() && has(nsz) ? ZeroSign | AsOperand : 0));
  Scalar plain = compute(withFreedom), result = plain;

  if (result.type().isFloat()) {
    unsigned freedom = has(nsz) ? ZeroSign : 0;
    // Two negations cancel, and must not lend their flags to what is left.
    if (isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp,
            mlir::math::FmaOp, LLVM::FAddOp, LLVM::FSubOp, LLVM::FMulOp,
            LLVM::FDivOp, LLVM::FMAOp, mlir::complex::AddOp,
            mlir::complex::SubOp, mlir::complex::MulOp>(op) ||
        (isa<arith::NegFOp, LLVM::FNegOp>(op) && plain.value->op == Op::Neg))
      freedom |= relaxation(b) | (has(reassoc) ? Reassociate : 0) |
                 (has(contract) ? Contract : 0);
    result = isa<arith::DivFOp, LLVM::FDivOp>(op) && has(arcp | afn)
                 ? allowReciprocal(b, plain, freedom, withFreedom[1])
                 : nondet(plain, freedom);
  }

  unsigned flagged = (has(nsz) ? ZeroSign : 0) |
                     (has(reassoc) ? Reassociate : 0) |
                     (has(arcp) ? Error : 0) | (has(afn) ? Anything : 0);
  // Their own rule knows what that flag does to conversions.
  if (has(contract) && !isa<arith::ExtFOp, arith::TruncFOp>(op))
    flagged |= Contract;
  b.program.flaggedFreedom |= flagged;
  if (flagged && result.value != plain.value)
    b.noteChoice(result.value);
  withFreedom.push_back(plain);
  for (Scalar x : withFreedom) {
    if (x.type().isFloat() && has(nnan))
      result = result.poisonIf(isNaN(x));
    if (x.type().isFloat() && has(ninf))
      result = result.poisonIf(isInfinite(x));
  }
  return result;
}

} // namespace isomer
