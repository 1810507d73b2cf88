// The func dialect.

#include "semantics/Rules.h"
#include "semantics/common/Calls.h"
#include "semantics/translate/Attributes.h"
#include "semantics/translate/Definitions.h"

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
  if (!callee.isExternal())
    return inlineCall(b, callee, b[op.getOperands()]);
  Arrays arguments =
      enterFunction(b, callee, b[op.getOperands()], /*isBoundary=*/true);
  const Rules::Rule *contract =
      Rules::all().findCallee(op.getContext(), op.getCallee());
  return leaveFunction(
      b, callee, arguments,
      contract ? (*contract)(b, op)
               : callOut(b, "@" + op.getCallee().str(), op, arguments),
      /*isBoundary=*/true);
}

void isomer::addFuncRules(Rules &rules) {
  rules.part<mlir::ModuleOp>();
  rules.part<func::FuncOp>();
  rules.add<func::CallOp>(call);
  rules.yield<func::ReturnOp>();

  Definitions kernels{std::make_shared<std::string>(
#include "semantics/Kernels.mlir.inc"
      )};
  kernels.callees = {"mlp_external"};
  kernels.addTo(rules);

  rules.reads<func::CallOp>("callee");
  rules.supports("func", BitEncodedTypes::AsBits);
}
