#include "fuzz/engine/Coverage.h"
#include "semantics/translate/OpText.h"

#include "mlir/IR/OperationSupport.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StableHashing.h"

using namespace isomer;
using llvm::stable_hash;
using llvm::stable_hash_combine;
using llvm::xxh3_64bits;
using mlir::Operation;

static constexpr unsigned maxObservedAttempts = 200;

// The linker marks both ends of the compiler's counters, if there are any.
[[gnu::weak]] extern const uint8_t
    countersBegin[] asm("__start___sancov_cntrs");
[[gnu::weak]] extern const uint8_t countersEnd[] asm("__stop___sancov_cntrs");

/// libFuzzer finds them by their section, and clears them before each program.
static llvm::MutableArrayRef<uint8_t> extraCounters() {
  [[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(
      64) static uint8_t counters[numExtraCounters];
  return counters;
}

static void hit(stable_hash feature) {
  extraCounters()[feature % numExtraCounters] = 1;
}

bool Coverage::absorb() {
  constexpr size_t block = 64;
  constexpr uint8_t zeros[block] = {};
  size_t numNew = 0;
  auto add = [&](ArrayRef<uint8_t> counters, size_t first) {
    for (size_t start = 0; start < counters.size(); start += block) {
      if (start + block <= counters.size() &&
          std::memcmp(&counters[start], zeros, block) == 0)
        continue;
      for (size_t i = start; i < std::min(start + block, counters.size()); ++i)
        if (counters[i] != 0 && !isHit[first + i])
          numNew += !isHit[first + i].exchange(true);
    }
  };
  add(extraCounters(), 0);
  add(ArrayRef<uint8_t>(countersBegin, countersEnd)
          .take_front(numExtraCounters),
      numExtraCounters);
  size += numNew;
  return numNew > 0;
}

static stable_hash nameOf(Operation *op) {
  return op ? xxh3_64bits(op->getName().getStringRef()) : 0;
}

/// The op, with the class of elements that it works on.
static stable_hash typedNameOf(Operation *op) {
  mlir::Type type;
  if (op->getNumOperands() > 0)
    type = mlir::getElementTypeOrSelf(op->getOperand(0));
  unsigned kind = !type                      ? 0
                  : type.isFloat()           ? 1
                  : type.isInteger(1)        ? 2
                  : type.isUnsignedInteger() ? 3
                                             : 4;
  return stable_hash_combine(nameOf(op), kind);
}

static std::vector<stable_hash> featuresOf(mlir::ModuleOp module) {
  std::vector<stable_hash> features;
  module.walk([&](Operation *op) {
    if (op->hasTrait<mlir::OpTrait::IsTerminator>())
      return;
    features.push_back(typedNameOf(op));
    for (mlir::Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp();
          producer && (producer->getDialect() == op->getDialect() ||
                       producer->hasTrait<mlir::OpTrait::ConstantLike>()))
        features.push_back(
            stable_hash_combine(nameOf(op), nameOf(producer), 0));
  });
  llvm::sort(features);
  return features;
}

bool CoverageObserver::countChanges(mlir::ModuleOp before,
                                    mlir::ModuleOp after) {
  if (before.getContext() == after.getContext()
          ? mlir::OperationEquivalence::isEquivalentTo(
                before, after, mlir::OperationEquivalence::IgnoreLocations)
          : fullTextOf(before) == fullTextOf(after))
    return false;
  std::vector<stable_hash> gone;
  std::ranges::set_difference(featuresOf(before), featuresOf(after),
                              std::back_inserter(gone));
  llvm::for_each(gone, hit);
  return true;
}

void CoverageObserver::beforePass(StringRef name) {
  Supervisor::beforePass(name);
  beforeThePass = quickHash(module);
  numAttempts = 0;
}

void CoverageObserver::afterPass(StringRef name, Operation *op) {
  Supervisor::afterPass(name, op);
  if (quickHash(module) != beforeThePass)
    hit(xxh3_64bits(name));
}

void CoverageObserver::aroundPattern(StringRef pattern, Operation *root,
                                     bool isConversion,
                                     llvm::function_ref<void()> attempt) {
  // Each attempt costs a walk, which must not make a pass look as if it hung.
  if (++numAttempts > maxObservedAttempts)
    return Supervisor::aroundPattern(pattern, root, isConversion, attempt);
  stable_hash op = typedNameOf(root);
  llvm::hash_code start = quickHash(module);
  Supervisor::aroundPattern(pattern, root, isConversion, attempt);
  if (quickHash(module) != start)
    hit(stable_hash_combine(xxh3_64bits(pattern), op));
}
