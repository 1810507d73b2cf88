#include "fuzz/run/TargetState.h"

using namespace isomer;

/// A hazard may cost one part in so many.
static constexpr uint64_t shareOfHazard = 20;

uint64_t TargetState::numDrawn() const {
  return tally->counts[Count::Programs] + tally->counts[Count::Avoided];
}

bool TargetState::isDue(const std::string &id) const {
  auto last = triaged.find(id);
  return last == triaged.end() || numDrawn() > 8 * last->second + 20'000;
}

bool TargetState::avoids(mlir::ModuleOp program) const {
  return llvm::any_of(llvm::make_second_range(hazards), [&](const Hazard &h) {
    return h.ops && h.cost * shareOfHazard > numDrawn() &&
           llvm::all_of(*h.ops, [&](StringRef name) {
             return program
                 .walk([&](mlir::Operation *op) {
                   return op->getName().getStringRef() == name
                              ? mlir::WalkResult::interrupt()
                              : mlir::WalkResult::advance();
                 })
                 .wasInterrupted();
           });
  });
}
