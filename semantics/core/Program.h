// A function in the core language.

#ifndef ISOMER_SEMANTICS_CORE_PROGRAM_H
#define ISOMER_SEMANTICS_CORE_PROGRAM_H

#include "semantics/core/Scalar.h"

#include "llvm/ADT/DenseMap.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace isomer {

/// Which floats count as the same result.
enum class FloatPolicy : uint8_t { Spec, Exact, Relaxed };

/// The positions of an element: one size for each dimension.
using Index = ArrayRef<Scalar>;

/// Scalars with their poison bits. A lone scalar is an array of rank 0.
struct Array {
  Graph *graph = nullptr;
  Term values = nullptr;
  Term poison = nullptr;

  Array() = default;
  Array(Graph &graph, Term values, Term poison)
      : graph(&graph), values(values), poison(poison) {}
  // NOLINTNEXTLINE(google-explicit-constructor): a scalar is an array.
  Array(Scalar scalar);

  Type type() const { return values->type; }
  unsigned rank() const { return values->rank; }
  Scalar extent(unsigned dim) const { return {*graph, values->operands[dim]}; }
  Scalars extents() const;

  /// The element at a position that is known to be in bounds.
  Scalar operator()(Index position) const;
  Scalar operator()(std::same_as<Scalar> auto... position) const {
    return (*this)(Index(Scalars{position...}));
  }
};

using Arrays = SmallVector<Array, 2>;

/// An op in the user's source.
struct Origin {
  std::string op;
  std::string location;

  std::string describe() const {
    return op + (location.empty() ? "" : " at " + location);
  }
};

/// A condition without which the behaviour is undefined.
struct Requirement {
  /// Whether the op runs at all.
  Term guard = nullptr;
  /// An array that must be true everywhere.
  Term holds = nullptr;
  std::string reason;
  Origin origin;
  /// It only excludes inputs where BEFORE breaks it; AFTER need not meet it.
  bool isAssumption = false;
  /// Not zero if it is the assumption that a loop ends within so many trips.
  int64_t maxTrips = 0;

  std::string describe() const { return reason + " in " + origin.describe(); }
};

/// A call that leaves the program, or an abort.
struct Event {
  std::string name;
  Arrays arguments;
  /// Whether it happens. Nothing if it always does.
  std::optional<Scalar> guard;
};

/// Something in memory that the caller can see once the function has ended.
struct MemoryOutput {
  std::string name;
  Array contents;
};

/// The array that one op computes, or that a loop leaves in a buffer.
struct Stage {
  Term values = nullptr;
  Origin origin;
  Term poison = nullptr;
};

/// Something that a program does and its terms cannot show.
struct UnmodelledBehavior {
  /// The rest of a sentence about the program.
  std::string what;
  /// Tells it from the same behaviour on another value or loop.
  std::string subject;
  /// The condition under which it is taken, for the kinds that have one.
  Term condition = nullptr;
  auto operator<=>(const UnmodelledBehavior &) const = default;
  /// Whether a program that has `granted` has this one.
  bool isAmong(const std::set<UnmodelledBehavior> &granted) const;
};

struct Program {
  Arrays results;
  std::vector<MemoryOutput> memoryOutputs;
  /// In the order of execution: each may rely on those before it.
  std::vector<Requirement> requirements;
  std::vector<Event> events;
  /// Its loops and stores, under TranslationConfig::keepsLoops.
  const Procedure *procedure = nullptr;
  std::vector<Stage> stages;
  /// The first op to compute each term, under TranslationConfig::keepsOrigins.
  llvm::DenseMap<Term, Origin> origins;
  /// Every kind of Freedom that an op has, and those that come from a fast-math
  /// flag.
  unsigned freedom = 0, flaggedFreedom = 0;
  /// Conditions under which it is easier to find an input that is defined.
  Terms hints;
  /// AFTER does not pass if it has one that BEFORE has not.
  std::set<UnmodelledBehavior> unmodelled;
  /// What it promises to callers. To drop one is unmodelled behaviour.
  std::set<UnmodelledBehavior> guarantees;
  /// The order of parallel trips may show, in a value or in the events. The
  /// terms give one order.
  bool dependsOnSchedule = false, hasUnorderedEvents = false;
  /// Why each opaque op has no semantics. Such a program cannot be run.
  std::vector<std::string> opaque;
  /// What it was translated on the worst assumption about, such as an op with
  /// unknown effects. It can be run, but a difference may then be none.
  std::vector<std::string> guesses;
  /// The sizes around which its behaviour may change: its constants, and the
  /// limits of its integer types.
  std::set<int64_t> landmarks;
  /// The condition under which it ends in an abort.
  Term hasAborted = nullptr;
  bool hasLoops = false;
  /// The largest constant step of a loop.
  int64_t largestStep = 1;

  /// Runs of a shallower program can tell what each stage does.
  bool isDeep() const { return stages.size() > 24; }
  /// What can be observed: the results; for each event its guard, if it has
  /// one, and its arguments; and the traces.
  Arrays outputs() const;
  /// The same without the guards, to be changed in place.
  SmallVector<Array *> observed();
  std::string nameOfOutput(size_t output) const;
  /// Replaces each term of its outputs and of its requirements.
  void mapTerms(llvm::function_ref<Term(Term)> map);
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_PROGRAM_H
