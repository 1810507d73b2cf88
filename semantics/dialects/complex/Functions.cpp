// The ops of the complex dialect that have no one formula.

#include "semantics/Rules.h"
#include "semantics/common/Arithmetic.h"
#include "semantics/common/ComplexFunctions.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace isomer;

static Scalar approximateOp(Translator &b, mlir::Operation *op,
                            ComplexFunction function) {
  Scalars parts;
  for (mlir::Value operand : op->getOperands()) {
    Complex z = isa<mlir::ComplexType>(operand.getType())
                    ? complexOperand(b, operand)
                    : Complex{b.scalar(operand), b.scalar(operand).like(0)};
    parts.append({z.re, z.im});
  }
  auto partOf = [&](Scalar Complex::*which) {
    return withFastMath(b, op, parts, [&](ArrayRef<Scalar> rest) {
      SmallVector<Complex> operands;
      for (; !rest.empty(); rest = rest.drop_front(2))
        operands.push_back({rest[0], rest[1]});
      return approximate(function, operands, allowsApproximation(op)).*which;
    });
  };
  Scalar re = partOf(&Complex::re);
  return isa<mlir::ComplexType>(op->getResult(0).getType())
             ? Complex{re, partOf(&Complex::im)}.toBits()
             : re;
}

template <typename OpT>
static void add(Rules &rules, ComplexFunction function) {
  rules.add<OpT>(
      [=](Translator &b, OpT op) { return approximateOp(b, op, function); });
}

void isomer::addComplexFunctionRules(Rules &rules) {
  using namespace mlir::complex;
  add<AbsOp>(rules, ComplexFunction::Abs);
  add<AngleOp>(rules, ComplexFunction::Angle);
  add<Atan2Op>(rules, ComplexFunction::Atan2);
  add<CosOp>(rules, ComplexFunction::Cos);
  add<DivOp>(rules, ComplexFunction::Div);
  add<ExpOp>(rules, ComplexFunction::Exp);
  add<Expm1Op>(rules, ComplexFunction::Expm1);
  add<LogOp>(rules, ComplexFunction::Log);
  add<Log1pOp>(rules, ComplexFunction::Log1p);
  add<PowOp>(rules, ComplexFunction::Pow);
  add<RsqrtOp>(rules, ComplexFunction::Rsqrt);
  add<SignOp>(rules, ComplexFunction::Sign);
  add<SinOp>(rules, ComplexFunction::Sin);
  add<SqrtOp>(rules, ComplexFunction::Sqrt);
  add<TanOp>(rules, ComplexFunction::Tan);
  add<TanhOp>(rules, ComplexFunction::Tanh);
  add<PowiOp>(rules, ComplexFunction::Pow);
}
