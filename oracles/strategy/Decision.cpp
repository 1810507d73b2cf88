#include "oracles/strategy/Decision.h"
#include "oracles/strategy/Termination.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;

Decision Decision::proved(const Proof &proof) {
  static constexpr StringRef oracles[] = {"normalizer", "smt", "interpreter"};
  return {.verdict = Verdict::Proved,
          .oracle = oracles[proof.method()].str(),
          .proof = proof};
}

std::string isomer::describe(ArrayRef<Bound> bounds) {
  SmallVector<std::string> parts;
  for (const Bound &bound : bounds)
    parts.push_back(bound.of == overlapBound
                        ? "memref arguments that do not overlap (an overlap "
                          "was only tested)"
                        : llvm::formatv("{0} from {1} to {2}", bound.of,
                                        bound.min, bound.max)
                              .str());
  return "it holds with " + llvm::join(parts, ", and ");
}

Decision isomer::weaker(Decision a, const Decision &b) {
  assert((a.verdict != Verdict::Proved || a.proof) &&
         (b.verdict != Verdict::Proved || b.proof) && "only the kernel proves");
  if (a.verdict == Verdict::Vacuous || b.verdict == Verdict::Vacuous)
    return a.verdict == Verdict::Vacuous ? b : a;
  for (const Bound &bound : b.bounds)
    addBound(a.bounds, bound);
  a.runs += b.runs;
  a.largestExtent = std::max(a.largestExtent, b.largestExtent);
  if (b.verdict > a.verdict || (b.verdict == a.verdict && b.oracle == "smt")) {
    a.verdict = b.verdict;
    a.reason = b.reason;
    a.oracle = b.oracle;
  }
  return a;
}

Decision isomer::failureOf(const Instance &instance) {
  return {instance.isOutOfFuel ? Verdict::Unknown : Verdict::Unsupported,
          instance.failure.value_or("")};
}
