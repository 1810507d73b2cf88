// The reference interpreter. It computes terms on demand and keeps them.

#ifndef ISOMER_ORACLES_INTERPRETER_INTERPRETER_H
#define ISOMER_ORACLES_INTERPRETER_INTERPRETER_H

#include "oracles/interpreter/Tensor.h"
#include "semantics/core/Program.h"
#include "support/Deadline.h"

#include "llvm/ADT/DenseMap.h"

#include <unordered_map>

namespace isomer {

/// What one run may use.
struct Budget {
  /// About one unit for each scalar op. Unlike time, it repeats exactly.
  uint64_t fuel = UINT64_MAX;
  uint64_t bytes = uint64_t(1) << 31;
  Deadline deadline{1e9};
};

class Interpreter {
public:
  /// Once it has stopped, the values that it returns mean nothing.
  enum State : uint8_t { Running, OutOfFuel, OutOfMemory, SizeOverflow };

  /// The fuel for visiting a term, which costs far more than one lane of it.
  static constexpr uint64_t termCost = 100;

  Interpreter(Graph &graph, const Valuation &valuation, Budget &budget)
      : graph(graph), valuation(valuation), budget(budget) {}

  /// One with the same inputs and budget that has computed nothing yet.
  Interpreter restarted() const { return restarted(graph); }
  /// The same for another graph with such inputs.
  Interpreter restarted(Graph &other) const {
    return {other, valuation, budget};
  }

  /// The value of a closed term.
  APInt scalar(Term term);
  bool isTrue(Term term) { return scalar(term).isOne(); }
  /// The values of extents. A negative one is 0.
  Shape sizes(ArrayRef<Term> extents);
  const Tensor &array(Term term);
  /// One element. A large array is not computed for it.
  APInt element(Term term, ArrayRef<int64_t> position);
  /// An i64 term with the bits of an Op::Wrap, which needs no wider arithmetic.
  Term wrapped(Term size);
  /// From now on, `term` has this value.
  void bind(Term term, const Tensor &value) { arrays[term] = value; }

  void bind(Term term, const APInt &value) { scalars[term] = value; }
  /// The value of a term that has placeholders, after they have been bound.
  /// `parts` are those of its terms that may have changed since the last time.
  Tensor recompute(Term term, ArrayRef<Term> parts);
  /// The first requirement that does not hold, or null.
  const Requirement *findViolation(const Program &program);

  State state() const { return currentState; }
  bool hasStopped() const { return currentState != Running; }
  void stop(State why) { currentState = hasStopped() ? currentState : why; }
  /// These draw on the budget, and return whether the run may go on.
  bool spend(uint64_t fuel);
  bool reserve(uint64_t numElements, Type type);
  bool hasTime();
  void charge(uint64_t nanoseconds) { graph.budget.charge(nanoseconds); }
  uint64_t fuelUsed() const { return fuelSpent; }

private:
  APInt computeScalar(Term term);
  Tensor computeArray(Term term);

  Graph &graph;
  const Valuation &valuation;
  Budget &budget;
  State currentState = Running;
  uint64_t bytesUsed = 0, fuelSpent = 0;
  unsigned timeChecks = 0;
  llvm::DenseMap<Term, APInt> scalars;
  std::unordered_map<Term, Tensor> arrays;
};

} // namespace isomer

#endif // ISOMER_ORACLES_INTERPRETER_INTERPRETER_H
