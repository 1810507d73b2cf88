#include "driver/check/CalleeProofs.h"

using namespace isomer;
using mlir::func::FuncOp;

/// Up to so many are inlined, which also lets a wrong function be run.
static constexpr uint64_t fewCalls = 64;

CalleeProofs::CalleeProofs(const Source &source, mlir::ModuleOp after,
                           const Options &options)
    : source(source), before(source.module()), after(after), options(options) {
  // A caller may pass anything.
  this->options.allowsPoisonInputs = true;
  this->options.assumesFinite = false;
  this->options.assumptions.clear();
  this->options.firstInput = nullptr;
}

SmallVector<FuncOp> CalleeProofs::calleesOf(FuncOp function) const {
  SmallVector<FuncOp> callees;
  function.walk([&](mlir::func::CallOp call) {
    if (auto callee = before.lookup<FuncOp>(call.getCallee()))
      callees.push_back(callee);
  });
  return callees;
}

FuncOp CalleeProofs::counterpartOf(FuncOp function) const {
  auto other = after.lookup<FuncOp>(function.getName());
  return other && !other.isExternal() && !function.isExternal() &&
                 toText(other.getFunctionType()) ==
                     toText(function.getFunctionType())
             ? other
             : nullptr;
}

CalleeProofs::Facts &CalleeProofs::factsOf(FuncOp function) {
  auto [entry, isNew] = known.try_emplace(function);
  Facts &facts = entry->second;
  if (isNew)
    for (FuncOp callee : calleesOf(function))
      facts.numCalls = llvm::SaturatingAdd(facts.numCalls, uint64_t(1),
                                           factsOf(callee).numCalls);
  return facts;
}

bool CalleeProofs::isChanged(FuncOp function) {
  std::optional<bool> &answer = factsOf(function).isChanged;
  if (answer)
    return *answer;
  answer = false;
  auto other = after.lookup<FuncOp>(function.getName());
  bool differs =
      !other ||
      llvm::any_of(calleesOf(function),
                   [&](FuncOp callee) { return isChanged(callee); }) ||
      !isUnchanged(function, other);
  answer = differs;
  return differs;
}

std::optional<Purity> CalleeProofs::prove(FuncOp function) {
  Facts &facts = factsOf(function);
  FuncOp other =
      facts.numCalls > fewCalls && !std::exchange(facts.isTried, true)
          ? counterpartOf(function)
          : nullptr;
  if (!other)
    return facts.purity;
  llvm::StringSet<> summarized;
  for (FuncOp callee : calleesOf(function))
    if (llvm::none_of(callee.getArgumentTypes(), isMemRef) &&
        llvm::none_of(callee.getResultTypes(), isMemRef) &&
        prove(callee) == Purity::Pure)
      summarized.insert(callee.getName());
  // Each has a budget of its own, so it does not matter who asks first.
  return facts.purity =
             FunctionCheck(source, {function, ""}, options,
                           /*isTransformed=*/false)
                 .proveWith(
                     [&](StringRef name) { return summarized.contains(name); },
                     other, Deadline::ofWork(options.timeoutSeconds / 4));
}

bool CalleeProofs::proves(const Function &function) {
  auto own = dyn_cast<FuncOp>(function.op.operator->());
  if (!own || own->getParentOp() != before.getOp() ||
      factsOf(own).numCalls <= fewCalls || !options.isOrdinaryCheck() ||
      !isChanged(own))
    return false;
  std::optional<Purity> purity = prove(own);
  // A callee's proof lets a NaN have other bits, which such a caller could see.
  return purity == Purity::Pure ||
         (purity == Purity::Deterministic && !hasElidedConstant(own) &&
          !hasElidedConstant(counterpartOf(own)));
}
