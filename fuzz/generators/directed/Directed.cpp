#include "fuzz/generators/directed/Directed.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace isomer::model {

static bool isComputed(Value value) {
  return isa<RankedTensorType>(value.getType()) &&
         !matchPattern(value, m_Constant());
}

/// TOSA's verifiers refuse some types that are vague, but right.
static bool verifies(Operation *op) {
  ScopedDiagnosticHandler quiet(op->getContext(),
                                [](Diagnostic &) { return success(); });
  return succeeded(op->getName().verifyInvariants(op));
}

static void hideRanks(Draft &d, Operation *op) {
  OpBuilder::InsertionGuard guard(d);
  d.setInsertionPoint(op);
  for (OpOperand &operand : op->getOpOperands()) {
    Value x = operand.get();
    if (!isComputed(x) || d.random.oneIn(3))
      continue;
    auto hidden =
        tensor::CastOp::create(d, UnrankedTensorType::get(elementOf(x)), x);
    operand.set(hidden);
    if (!verifies(op)) {
      operand.set(x);
      hidden.erase();
    }
  }
}

/// Blurs the results that only `op` uses.
static void blurOperands(Draft &d, Operation *op) {
  for (Value x : op->getOperands()) {
    Operation *source = x.getDefiningOp();
    if (!source || source->getDialect() != op->getDialect() ||
        source->getNumRegions() > 0 || !x.hasOneUse() || !isComputed(x))
      continue;
    Type type = x.getType();
    blur(d, x);
    if (!verifies(source) || !verifies(op))
      x.setType(type);
  }
}

/// Declares a wrong extent, if the op's verifier cannot tell.
static void misdeclare(Draft &d, Value result) {
  TensorType type = typeOf(result);
  if (!type.hasRank() || type.getRank() == 0)
    return;
  Extents shape = shapeOf(result);
  int64_t &extent = shape[d.random.below(shape.size())];
  extent = std::max<int64_t>(extent, 1) + 1;
  result.setType(type.clone(shape));
  if (!verifies(result.getDefiningOp()))
    result.setType(type);
}

Value obscure(Draft &d, Value result) {
  Operation *op = result.getDefiningOp();
  if (d.random.percent(weights::hidesRanks))
    hideRanks(d, op);
  if (d.random.percent(weights::misdeclares)) {
    blurOperands(d, op);
    misdeclare(d, result);
    return result;
  }
  if (misses(d))
    blurOperands(d, op);
  return misses(d) ? blur(d, result) : result;
}

} // namespace isomer::model

void isomer::addDirectedProductions(Productions &table) {
  model::aimAtMlpOffload(table);
  model::aimAtOnnxCombine(table);
  model::aimAtSmeSplat(table);
  model::aimAtTensorSimplify(table);
  model::aimAtTosaElementwise(table);
}
