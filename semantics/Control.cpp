// Calls and conditionals.

#include "semantics/Rules.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace isomer;
namespace func = mlir::func;
namespace scf = mlir::scf;

static Arrays call(Translator &b, func::CallOp op) {
  auto callee = mlir::SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      op, op.getCalleeAttr());
  if (callee.isExternal())
    return b.event("@" + op.getCallee().str(), op);
  return b.run(callee.getBody(), b[op.getOperands()]);
}

static Arrays conditional(Translator &b, scf::IfOp op) {
  Scalar condition = b.scalar(op.getCondition());
  b.require(condition | 1, "the condition is poison");
  auto branch = [&](Scalar isTaken, mlir::Region &region) {
    Arrays yielded;
    if (!isTaken.value->isFalse() && !region.empty())
      b.when(isTaken, [&] { yielded = b.run(region, {}); });
    return yielded;
  };
  Arrays ifTrue = branch(condition, op.getThenRegion());
  Arrays ifFalse = branch(!condition, op.getElseRegion());
  if (condition.value->isConstant())
    return condition.value->isTrue() ? ifTrue : ifFalse;

  Arrays results;
  for (auto [x, y] : llvm::zip(ifTrue, ifFalse))
    results.push_back(b.choose({b.graph, condition.value}, x, y));
  return results;
}

void isomer::addControlRules(Rules &rules) {
  rules.add<func::CallOp>(call);
  rules.yield<func::ReturnOp>();
  rules.add<scf::IfOp>(conditional);
  rules.yield<scf::YieldOp>();
}
