// The part of a FunctionCheck that runs AFTER as machine code.

#include "driver/check/FunctionCheck.h"
#include "driver/check/Signature.h"
#include "oracles/native/Execution.h"
#include "oracles/native/Shim.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"

using namespace isomer;
using mlir::func::FuncOp;

void FunctionCheck::execute(Result &result, mlir::FunctionOpInterface after,
                            Deadline deadline) {
  Verdict ofIR = result.verdict;
  result = blankResult();
  auto refuse = [&](llvm::Error error) {
    result.verdict = Verdict::Unsupported;
    result.reason = llvm::toString(std::move(error));
  };
  llvm::Expected<std::vector<StringRef>> kernels =
      options.platform->findKernels(after->getParentOfType<mlir::ModuleOp>());
  if (!kernels)
    return refuse(kernels.takeError());
  mlir::OwningOpRef<mlir::ModuleOp> shim;
  if (isa<mlir::LLVM::LLVMFuncOp>(*after) && isa<FuncOp>(*before.op)) {
    auto type = cast<FuncOp>(*before.op).getFunctionType();
    if (llvm::Error error = createShim(after, type).moveInto(shim))
      return refuse(std::move(error));
    after = shim->lookupSymbol<FuncOp>(after.getName());
  }

  for (mlir::FunctionOpInterface function : {before.op, after})
    if (!isa<FuncOp>(*function))
      return refuse(llvm::createStringError(toText(function->getName()) +
                                            ": it cannot be run yet"));
  if (splitsSignature(before.op, after))
    return refuse(
        llvm::createStringError("a signature in pieces cannot be run yet"));
  needsAddresses = true;
  auto declareInputs = [&](const TranslationConfig &config) {
    return declare(after, config);
  };
  decideWherever(result, after, [&](const ResultPlaces &places) -> Decision {
    Execution execution{
        *options.platform,
        cast<FuncOp>(*before.op),
        cast<FuncOp>(*after),
        places,
        declareInputs,
        strategyOptions(deadline).within(options.platform->name())};
    llvm::Expected<Decision> decision = execution.run();
    if (decision)
      return *decision;
    Obstacle obstacle = toObstacle(decision.takeError());
    if (obstacle.verdict != Verdict::Unknown && !obstacle.pass.empty())
      result.blame = {obstacle.pass, ""};
    return {obstacle.verdict, obstacle.reason};
  });

  if (result.verdict == Verdict::Tested)
    result.reason = "its machine code agrees with the interpreter";
  if (result.verdict == Verdict::Tested && !kernels->empty())
    result.reason += "; the libraries define @" + llvm::join(*kernels, ", @");
  if (result.verdict != Verdict::Different && ofIR <= Verdict::Tested)
    result.reason += "; the IR is " + nameOf(ofIR).str();
}
