#include "oracles/testing/Dataflow.h"

#include "llvm/ADT/BitVector.h"

using namespace isomer;
using llvm::BitVector;

namespace {
class Dependences {
public:
  explicit Dependences(const Graph &graph) : numInputs(graph.inputs().size()) {}

  /// For each stage, the inputs that it depends on.
  std::vector<BitVector> of(const Program &side) {
    std::vector<BitVector> all;
    for (const Stage &stage : side.stages)
      all.push_back(of(stage.values));
    return all;
  }

private:
  BitVector of(Term term) {
    if (auto found = known.find(term); found != known.end())
      return found->second;
    BitVector inputs(numInputs);
    if (term->op == Op::Input)
      inputs.set(term->attribute);
    else if (term->dependsOnInput)
      for (Term operand : valueOperands(term))
        inputs |= of(operand);
    return known[term] = inputs;
  }

  unsigned numInputs;
  llvm::DenseMap<Term, BitVector> known;
};
} // namespace

static size_t countOnlyIn(BitVector first, const BitVector &second) {
  return first.reset(second).count();
}

const Stage *isomer::findMisreadStage(const Problem &problem) {
  if (!problem.before.isDeep())
    return nullptr;
  Dependences dependences(problem.graph);
  std::vector<BitVector> before = dependences.of(problem.before),
                         after = dependences.of(problem.after);
  llvm::DenseSet<BitVector> inBefore(llvm::from_range, before),
      inAfter(llvm::from_range, after);
  llvm::erase_if(after,
                 [&](const BitVector &own) { return inBefore.contains(own); });
  for (auto [number, own] : llvm::enumerate(before)) {
    if (inAfter.contains(own) ||
        llvm::none_of(after, [&](const BitVector &other) {
          return countOnlyIn(own, other) == 1 && countOnlyIn(other, own) == 1 &&
                 own.count() > 2;
        }))
      continue;
    // Operands that were only regrouped meet again in the next step.
    auto next = llvm::find_if(
        llvm::drop_begin(before, number), [&](const BitVector &later) {
          return later != own && countOnlyIn(own, later) == 0;
        });
    if (next == before.end() || !inAfter.contains(*next))
      return &problem.before.stages[number];
  }
  return nullptr;
}
