// The index dialect, at 64 bits.

#include "semantics/Rules.h"
#include "semantics/common/Arithmetic.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace isomer;
using namespace mlir::index;

template <Op CoreOp>
static Scalar binary(Scalar x, Scalar y) {
  return apply(CoreOp, {x, y});
}

template <Op CoreOp>
static Scalar shiftBy(Scalar x, Scalar amount) {
  return shift(CoreOp, x, amount);
}

static Scalar compareOp(Translator &, CmpOp op, Scalar x, Scalar y) {
  // The two dialects spell their predicates alike.
  auto predicate = mlir::arith::symbolizeCmpIPredicate(
      stringifyIndexCmpPredicate(op.getPred()));
  return compare(predicate.value_or(mlir::arith::CmpIPredicate::eq), x, y);
}

void isomer::addIndexRules(Rules &rules) {
  auto constant = [](Translator &b, auto op) {
    return constantOf(b, op.getValueAttr());
  };
  rules.add<ConstantOp>(constant);
  rules.add<BoolConstantOp>(constant);
  rules.add<SizeOfOp>([](Translator &b, SizeOfOp) {
    return b.constant(Type::integer(64), 64);
  });
  rules.elementwise<AddOp>(binary<Op::Add>);
  rules.elementwise<SubOp>(binary<Op::Sub>);
  rules.elementwise<MulOp>(binary<Op::Mul>);
  rules.elementwise<DivSOp>(division<divideSigned>);
  rules.elementwise<DivUOp>(division<divideUnsigned>);
  rules.elementwise<CeilDivSOp>(division<ceilDivideSigned>);
  rules.elementwise<CeilDivUOp>(division<ceilDivideUnsigned>);
  rules.elementwise<FloorDivSOp>(division<floorDivideSigned>);
  rules.elementwise<RemSOp>(division<remainderSigned>);
  rules.elementwise<RemUOp>(division<remainderUnsigned>);
  rules.elementwise<MaxSOp>(binary<Op::Max>);
  rules.elementwise<MinSOp>(binary<Op::Min>);
  rules.elementwise<MaxUOp>(maxUnsigned);
  rules.elementwise<MinUOp>(minUnsigned);
  rules.elementwise<ShlOp>(shiftBy<Op::ShiftLeft>);
  rules.elementwise<ShrSOp>(shiftBy<Op::ShiftRight>);
  rules.elementwise<ShrUOp>(shiftBy<Op::ShiftRightUnsigned>);
  rules.elementwise<AndOp>(binary<Op::And>);
  rules.elementwise<OrOp>(binary<Op::Or>);
  rules.elementwise<XOrOp>(binary<Op::Xor>);
  rules.elementwise<CastSOp>(castSigned);
  rules.elementwise<CastUOp>(castUnsigned);
  rules.elementwise<CmpOp>(compareOp);

  rules.reads<ConstantOp, BoolConstantOp>("value");
  rules.reads<CmpOp>("pred");
}
