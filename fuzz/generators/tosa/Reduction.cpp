// TOSA's reductions, argmax and matmul.

#include "fuzz/generators/tosa/Tosa.h"

using namespace mlir;

namespace isomer::model::tosa {

static uint32_t anyAxis(Draft &d, Value x) { return d.random.below(rankOf(x)); }

template <typename OpT>
static Value reduce(Draft &d, Value x) {
  return OpT::create(d, x, anyAxis(d, x));
}

template <typename OpT>
static Value reduceExtremum(Draft &d, Value x) {
  uint32_t axis = anyAxis(d, x);
  return OpT::create(d, x, axis, anyNanMode(d));
}

static Value argMax(Draft &d, Value x) {
  uint32_t axis = anyAxis(d, x);
  return inferred<ArgMaxOp>(d, d.getI32Type(), x, axis, anyNanMode(d));
}

Value matMul(Draft &d, Value x) {
  Extents shape = shapeOf(x);
  int64_t columns = d.uses(Feature::DynamicExtents) ? dynamic : anyFactor(d);
  Value y = tosaDialect.of(d, typeOf(x).clone({shape[0], shape[2], columns}));
  Value leftZp = anyZeroPoint(d, elementOf(x));
  Value rightZp = anyZeroPoint(d, elementOf(x));
  return inferred<MatMulOp>(d, accumulatorOf(d, elementOf(x)), x, y, leftZp,
                            rightZp);
}

template <typename OpT>
static void add(Productions &table, bool (*hasElement)(Type), Step step) {
  table.add<OpT>(Family::TosaReduction,
                 tosaDialect.chain({hasElement, 1, 3}, {step}));
}

void addReductions(Productions &table) {
  add<ReduceAllOp>(table, isBoolean, reduce<ReduceAllOp>);
  add<ReduceAnyOp>(table, isBoolean, reduce<ReduceAnyOp>);
  add<ReduceSumOp>(table, isNumber, reduce<ReduceSumOp>);
  add<ReduceProductOp>(table, isNumber, reduce<ReduceProductOp>);
  add<ReduceMaxOp>(table, isNumber, reduceExtremum<ReduceMaxOp>);
  add<ReduceMinOp>(table, isNumber, reduceExtremum<ReduceMinOp>);
  add<ArgMaxOp>(table, isNumber, argMax);
  table.add<MatMulOp>(Family::TosaReduction,
                      tosaDialect.chain({isFactor, 3, 3}, {matMul}));
}

} // namespace isomer::model::tosa
