#include "semantics/Affine.h"
#include "semantics/Rules.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace isomer;
using namespace mlir::affine;
using mlir::AffineExprKind;

static Scalar applyBinary(Builder &b, AffineExprKind kind, Scalar x, Scalar y) {
  if (kind == AffineExprKind::Add)
    return x + y;
  if (kind == AffineExprKind::Mul)
    return x * y;
  b.require(y > 0, "an affine divisor is not positive");
  if (kind == AffineExprKind::Mod)
    return mod(x, y);
  return kind == AffineExprKind::FloorDiv ? floorDiv(x, y) : ceilDiv(x, y);
}

static Scalar applyExpr(Builder &b, mlir::AffineExpr expr, Index dims,
                        Index symbols) {
  if (auto constant = dyn_cast<mlir::AffineConstantExpr>(expr))
    return b.size(constant.getValue());
  if (auto dim = dyn_cast<mlir::AffineDimExpr>(expr))
    return dims[dim.getPosition()];
  if (auto symbol = dyn_cast<mlir::AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];
  auto binary = cast<mlir::AffineBinaryOpExpr>(expr);
  Scalar x = applyExpr(b, binary.getLHS(), dims, symbols);
  Scalar y = applyExpr(b, binary.getRHS(), dims, symbols);
  Scalar result = applyBinary(b, expr.getKind(), x, y);
  if (expr.getKind() == AffineExprKind::Add ||
      expr.getKind() == AffineExprKind::Mul)
    b.assume(apply(Op::Wrap, result) == result,
             "an affine expression overflows");
  return result;
}

Scalars isomer::applyMap(Builder &b, mlir::AffineMap map, Index operands) {
  Scalars results;
  for (mlir::AffineExpr expr : map.getResults())
    results.push_back(applyExpr(b, expr, operands.take_front(map.getNumDims()),
                                operands.drop_front(map.getNumDims())));
  return results;
}

/// The least or the greatest result of the op's map.
template <Op Combiner, typename OpT>
static Scalar extremum(Translator &b, OpT op) {
  Scalars results = applyMap(b, op.getMap(), b.sizesOf(op->getOperands()));
  Scalar best = results[0];
  for (Scalar result : results)
    best = apply(Combiner, {best, result});
  return convert(apply(Op::Wrap, best), Type::integer(64));
}

void isomer::addAffineRules(Rules &rules) {
  rules.add<AffineApplyOp>(extremum<Op::Min, AffineApplyOp>);
  rules.add<AffineMinOp>(extremum<Op::Min, AffineMinOp>);
  rules.add<AffineMaxOp>(extremum<Op::Max, AffineMaxOp>);
}
