#include "semantics/Rules.h"
#include "semantics/Extension.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace isomer;

static Rules collectRules() {
  Rules rules;
  addAffineRules(rules);
  addArithRules(rules);
  addArmSMERules(rules);
  addBranchRules(rules);
  addBufferizationRules(rules);
  addComplexRules(rules);
  addFuncRules(rules);
  addIndexRules(rules);
  addLinalgRules(rules);
  addLinalgAggregateRules(rules);
  addLlvmRules(rules);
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

bool Rules::contains(StringRef name) const {
  return rules.contains(name) || yields.contains(name) || parts.contains(name);
}

const Rules &Rules::tableOf(mlir::OperationName name) const {
  auto *extension =
      name.isRegistered()
          ? name.getDialect()->getRegisteredInterface<SemanticsExtension>()
          : nullptr;
  return extension && extension->isCompatible(version) &&
                 extension->rules.contains(name.getStringRef())
             ? extension->rules
             : *this;
}

const Rules::Rule *Rules::find(mlir::OperationName name) const {
  const llvm::StringMap<Rule> &table = tableOf(name).rules;
  if (auto found = table.find(name.getStringRef()); found != table.end())
    return &found->second;
  return name.hasInterface<mlir::linalg::LinalgOp>() ? &structured : nullptr;
}

bool Rules::accountsFor(mlir::OperationName op, StringRef attribute) const {
  return &tableOf(op) != this ||
         llvm::is_contained(attributes.lookup(op.getStringRef()), attribute) ||
         llvm::is_contained(attributes.lookup(op.getDialectNamespace()),
                            attribute);
}

bool Rules::isYield(mlir::OperationName name) const {
  return tableOf(name).yields.contains(name.getStringRef());
}

bool Rules::hasSemantics(mlir::OperationName name) const {
  return find(name) || tableOf(name).contains(name.getStringRef());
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
