// The complex dialect. A number is the array of its two parts.

#include "semantics/Arithmetic.h"
#include "semantics/Rules.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace isomer;
using namespace mlir::complex;

enum Part : uint8_t { Real, Imaginary };

template <Part Which>
static Scalar partOf(Translator &b, mlir::Value number) {
  return b[number](b.size(Which));
}

static constexpr auto real = partOf<Real>, imaginary = partOf<Imaginary>;

Array isomer::complexOf(Builder &b, Scalar re, Scalar im) {
  return b.tabulate(b.size(2),
                    [&](Index i) { return select(i[0] == 0, re, im); });
}

/// One real op, under the flags of `op`.
template <Op CoreOp>
static Scalar step(Translator &b, mlir::Operation *op,
                   ArrayRef<Scalar> operands) {
  return withFastMath(b, op, operands,
                      [](ArrayRef<Scalar> v) { return apply(CoreOp, v); });
}

static Scalar flagged(Translator &b, mlir::Operation *op, Scalar x) {
  return withFastMath(b, op, x, [](ArrayRef<Scalar> v) { return v[0]; });
}

template <typename OpT, Op CoreOp>
static Array partByPart(Translator &b, OpT op) {
  mlir::Value x = op.getLhs(), y = op.getRhs();
  return complexOf(b, step<CoreOp>(b, op, {real(b, x), real(b, y)}),
                   step<CoreOp>(b, op, {imaginary(b, x), imaginary(b, y)}));
}

static Array multiply(Translator &b, MulOp op) {
  mlir::Value x = op.getLhs(), y = op.getRhs();
  auto times = [&](auto left, auto right) {
    return step<Op::Mul>(b, op, {left(b, x), right(b, y)});
  };
  Scalar re =
      step<Op::Sub>(b, op, {times(real, real), times(imaginary, imaginary)});
  Scalar im =
      step<Op::Add>(b, op, {times(imaginary, real), times(real, imaginary)});
  // C recovers an infinity from two NaNs, and the op does not say if it does.
  auto loosely = [&](Scalar part) {
    return select(isNaN(re) & isNaN(im), mark(part, Anything), part);
  };
  return complexOf(b, loosely(re), loosely(im));
}

static Scalar areEqual(Translator &b, mlir::Operation *op) {
  mlir::Value x = op->getOperand(0), y = op->getOperand(1);
  return (real(b, x) == real(b, y)) & (imaginary(b, x) == imaginary(b, y));
}

void isomer::addComplexRules(Rules &rules) {
  rules.add<ConstantOp>([](Translator &b, ConstantOp op) {
    return constantOf(b, op.getValue());
  });
  rules.add<CreateOp>([](Translator &b, CreateOp op) {
    return complexOf(b, b.scalar(op.getReal()), b.scalar(op.getImaginary()));
  });
  rules.add<ReOp>([](Translator &b, ReOp op) {
    return flagged(b, op, real(b, op.getComplex()));
  });
  rules.add<ImOp>([](Translator &b, ImOp op) {
    return flagged(b, op, imaginary(b, op.getComplex()));
  });
  rules.add<NegOp>([](Translator &b, NegOp op) {
    return complexOf(b, step<Op::Neg>(b, op, real(b, op.getComplex())),
                     step<Op::Neg>(b, op, imaginary(b, op.getComplex())));
  });
  rules.add<ConjOp>([](Translator &b, ConjOp op) {
    return complexOf(b, flagged(b, op, real(b, op.getComplex())),
                     step<Op::Neg>(b, op, imaginary(b, op.getComplex())));
  });
  rules.add<AddOp>(partByPart<AddOp, Op::Add>);
  rules.add<SubOp>(partByPart<SubOp, Op::Sub>);
  rules.add<MulOp>(multiply);
  rules.add<EqualOp>(areEqual);
  rules.add<NotEqualOp>(
      [](Translator &b, NotEqualOp op) { return !areEqual(b, op); });
}
