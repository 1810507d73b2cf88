// The ops of the complex dialect that are a few real ops.

#include "semantics/Rules.h"
#include "semantics/common/Arithmetic.h"
#include "semantics/common/ComplexFunctions.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace isomer;
using namespace mlir::complex;

Complex isomer::complexOperand(Translator &b, mlir::Value value) {
  return Complex::fromBits(
      b.scalar(value),
      b.typeOf(cast<mlir::ComplexType>(value.getType()).getElementType()));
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
static Scalar partByPart(Translator &b, OpT op) {
  Complex x = complexOperand(b, op.getLhs());
  Complex y = complexOperand(b, op.getRhs());
  return Complex{step<CoreOp>(b, op, {x.re, y.re}),
                 step<CoreOp>(b, op, {x.im, y.im})}
      .toBits();
}

static Scalar product(Translator &b, MulOp op) {
  auto flaggedStep = [&](Op coreOp, Scalar x, Scalar y) {
    return withFastMath(b, op, {x, y},
                        [&](ArrayRef<Scalar> v) { return apply(coreOp, v); });
  };
  return multiply(complexOperand(b, op.getLhs()),
                  complexOperand(b, op.getRhs()), flaggedStep)
      .toBits();
}

static Scalar areEqual(Translator &b, mlir::Operation *op) {
  Complex x = complexOperand(b, op->getOperand(0));
  Complex y = complexOperand(b, op->getOperand(1));
  return (x.re == y.re) & (x.im == y.im);
}

void isomer::addComplexRules(Rules &rules) {
  rules.add<ConstantOp>([](Translator &b, ConstantOp op) {
    return constantOf(b, op.getValue());
  });
  rules.elementwise<CreateOp>(
      [](Scalar re, Scalar im) { return Complex{re, im}.toBits(); });
  rules.elementwise<BitcastOp>([](Translator &b, BitcastOp op, Scalar x) {
    return bitcast(x, b.typeOf(op.getType()));
  });
  rules.add<ReOp>([](Translator &b, ReOp op) {
    return flagged(b, op, complexOperand(b, op.getComplex()).re);
  });
  rules.add<ImOp>([](Translator &b, ImOp op) {
    return flagged(b, op, complexOperand(b, op.getComplex()).im);
  });
  rules.add<NegOp>([](Translator &b, NegOp op) {
    auto [re, im] = complexOperand(b, op.getComplex());
    return Complex{step<Op::Neg>(b, op, re), step<Op::Neg>(b, op, im)}.toBits();
  });
  rules.add<ConjOp>([](Translator &b, ConjOp op) {
    auto [re, im] = complexOperand(b, op.getComplex());
    return Complex{flagged(b, op, re), step<Op::Neg>(b, op, im)}.toBits();
  });
  rules.add<AddOp>(partByPart<AddOp, Op::Add>);
  rules.add<SubOp>(partByPart<SubOp, Op::Sub>);
  rules.add<MulOp>(product);
  rules.add<EqualOp>(areEqual);
  rules.add<NotEqualOp>(
      [](Translator &b, NotEqualOp op) { return !areEqual(b, op); });
  addComplexFunctionRules(rules);

  rules.readsInAll("complex", "fastmath", "value");
  rules.supports("complex", BitEncodedTypes::AsBits);
}
