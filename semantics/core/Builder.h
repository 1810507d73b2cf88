// Builds a Program. This is all that the semantics of an op needs.

#ifndef ISOMER_SEMANTICS_CORE_BUILDER_H
#define ISOMER_SEMANTICS_CORE_BUILDER_H

#include "semantics/core/Program.h"
#include "semantics/core/Unset.h"

#include "llvm/ADT/Twine.h"

#include <optional>

namespace isomer {

using llvm::function_ref;

class Builder {
public:
  Builder(Graph &graph, FloatPolicy policy);

  Graph &graph;
  const FloatPolicy policy;
  Program program;
  /// The op that new requirements are charged to.
  Origin origin;
  /// Tells that op from all others.
  const void *currentOp = nullptr;
  /// Whether this is the side that has to refine the other.
  bool isAfter = false;

  Scalar size(int64_t value) { return {graph, graph.size(value)}; }
  Scalars sizes(ArrayRef<int64_t> values);
  Scalar boolean(bool value) { return {graph, graph.boolean(value)}; }
  Scalar constant(Type type, const APInt &bits) {
    return {graph, graph.constant(type, bits)};
  }
  Scalar constant(Type type, double number) {
    return constant(type, type.encode(number));
  }
  Scalar poison(Type type) {
    return {graph, graph.zero(type), graph.boolean(true)};
  }
  /// Bits that may be anything, as in fresh memory.
  Scalar unset(Type type) {
    return {graph, graph.intern({Op::Unset, type}, {})};
  }
  /// `array`, with what is known so far to be unset made poison.
  Array withUnsetAsPoison(Array array);

  /// The array whose element at each position is `body` of it.
  Array tabulate(Index extents, function_ref<Scalar(Index)> body);
  Array splat(Index extents, Scalar value);
  /// `array`, or whatever else another order of its steps would give.
  Array inAnyOrder(Array array);
  /// Runs `body` at each position, for what it requires.
  void forEach(Index extents, function_ref<void(Index)> body);

  /// Takes `step` at each position in row-major order. Under a policy that
  /// allows it, a float sum or product may take them in any order.
  Scalars reduce(Index extents, ArrayRef<Scalar> inits,
                 function_ref<Scalars(Index, ArrayRef<Scalar>)> step);
  Scalar reduce(Index extents, Scalar init,
                function_ref<Scalar(Index, Scalar)> step);
  /// Notes that the current op picks `value` among several. Two ops that pick
  /// the same term may still pick apart, which the term cannot show.
  void noteChoice(Term value);

  /// A stand-in for a value that cannot be modelled. It is `unsupported` only
  /// if an array or a requirement comes to depend on it.
  Scalar unknown(Type type);

  /// Runs `body` as code that is executed only where `condition` holds.
  void when(Scalar condition, function_ref<void()> body);
  Array choose(Scalar condition, Array a, Array b);
  /// Whether the code being built is in a `tabulate`, `forEach` or `reduce`.
  bool isInBody() const { return !domain.empty(); }

  /// The behaviour is undefined where `condition` is false or poison. `reason`
  /// says what went wrong then.
  void require(Scalar condition, StringRef reason);
  /// `value`, which is required not to be poison or unset. `what` names it.
  Scalar definite(Scalar value, const llvm::Twine &what);
  /// Inputs on which BEFORE breaks `condition` are left out of the check.
  void assume(Scalar condition, StringRef reason);
  /// Either of the two, for a condition without poison.
  void record(Term holds, StringRef reason, bool isAssumption,
              int64_t maxTrips = 0);
  Scalar inBounds(Index position, Index extents);
  /// The element at a position, which is required to be in bounds.
  Scalar read(Array array, Index position);

  /// Gives up on the current op. What is built from here on is dropped.
  void unsupported(const llvm::Twine &reason);
  std::optional<std::string> failure;

protected:
  /// The extents of the open scopes, outermost first.
  Terms domain;
  /// The condition under which the code being built runs.
  Term path;
  /// The condition that the program has not aborted so far.
  Term isAlive;
  /// The condition that every call so far has returned.
  Term isReached;
  /// Whether it is in a loop that is not written out trip by trip.
  bool isInSummary = false;
  UnsetBits unsetBits;

private:
  /// Opens a scope with one index variable for each extent.
  Scalars enter(Index extents);
  /// `term`, if it uses no variable but those in the masks.
  Term confine(Term term, uint64_t indices, uint64_t accumulators);

  /// The slots that the accumulators of open reductions have taken.
  unsigned numAccumulators = 0;
  /// Requirements that read an accumulator, which their reduction collects.
  std::vector<Requirement> carried;
  /// The first op to have made each choice, and its path.
  llvm::DenseMap<Term, std::pair<const void *, Term>> choices;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_BUILDER_H
