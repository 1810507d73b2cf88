#include "semantics/Rules.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace isomer;

static Rules collectRules() {
  Rules rules;
  addAffineRules(rules);
  addArithRules(rules);
  addArmSMERules(rules);
  addBranchRules(rules);
  addBufferizationRules(rules);
  addFuncRules(rules);
  addIndexRules(rules);
  addLinalgRules(rules);
  addMathRules(rules);
  addMemRefRules(rules);
  addOnnxRules(rules);
  addScfRules(rules);
  addTensorRules(rules);
  addTosaRules(rules);
  addVectorRules(rules);
  return rules;
}

const Rules &Rules::all() {
  static const Rules rules = collectRules();
  return rules;
}

const Rules::Rule *Rules::find(mlir::OperationName name) const {
  if (auto found = rules.find(name.getStringRef()); found != rules.end())
    return &found->second;
  return name.hasInterface<mlir::linalg::LinalgOp>() ? &structured : nullptr;
}

std::vector<OpCoverage> isomer::listOps(mlir::MLIRContext &context) {
  context.loadAllAvailableDialects();
  const Rules &rules = Rules::all();
  llvm::StringSet<> covered;
  for (mlir::OperationName name : context.getRegisteredOperations())
    if (rules.hasSemantics(name))
      covered.insert(name.getDialectNamespace());

  std::vector<OpCoverage> ops;
  for (mlir::OperationName name : context.getRegisteredOperations())
    if (covered.contains(name.getDialectNamespace()))
      ops.push_back({name.getStringRef(), rules.hasSemantics(name)});
  std::ranges::sort(ops, {}, &OpCoverage::name);
  return ops;
}
