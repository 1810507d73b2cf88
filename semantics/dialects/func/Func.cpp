// The func dialect.

#include "semantics/Rules.h"
#include "semantics/common/Calls.h"
#include "semantics/dialects/func/LibraryCalls.h"
#include "semantics/translate/Attributes.h"

using namespace isomer;
namespace func = mlir::func;

static Arrays call(Translator &b, func::CallOp op) {
  if (b.config.isSummarized && b.config.isSummarized(op.getCallee()))
    if (std::optional<Arrays> results = unknownResults(b, op)) {
      b.program.opaque.push_back("func.call: its callee is summarised");
      return *results;
    }
  auto callee = mlir::SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      op, op.getCalleeAttr());
  bool isExternal = callee.isExternal();
  Arrays arguments = enterFunction(b, callee, b[op.getOperands()], isExternal),
         results;
  if (isExternal) {
    std::optional<Arrays> computed = callLibrary(b, op);
    results = computed ? *computed
                       : callOut(b, "@" + op.getCallee().str(), op, arguments);
  } else if (b.burnFuel(1)) {
    b.withStack([&] { results = b.run(callee.getBody(), arguments); });
  }
  return leaveFunction(b, callee, arguments, results, isExternal);
}

void isomer::addFuncRules(Rules &rules) {
  rules.part<mlir::ModuleOp>();
  rules.part<func::FuncOp>();
  rules.add<func::CallOp>(call);
  rules.yield<func::ReturnOp>();

  rules.reads<func::CallOp>("callee");
  rules.supports("func", BitEncodedTypes::AsBits);
}
