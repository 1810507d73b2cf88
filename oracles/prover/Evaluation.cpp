#include "oracles/prover/Evaluation.h"
#include "semantics/core/Evaluate.h"
#include "semantics/core/Fold.h"
#include "semantics/core/Shape.h"

#include <map>

using namespace isomer;

/// In nanoseconds.
static constexpr uint64_t stepCost = 100;
/// About half a gibibyte.
static constexpr size_t maxElements = 4'000'000;

namespace {
/// Makes BEFORE's usual choice at each nondet.
class Evaluator {
public:
  Evaluator(Graph &graph, Deadline deadline)
      : graph(graph), deadline(deadline) {}

  APInt closed(Term term) { return value(term, outermost); }
  Shape sizes(ArrayRef<Term> terms) { return sizes(terms, outermost); }
  APInt element(Term array, Shape position);
  /// Whether `holds` is true at each position. One does for all those that
  /// differ only where none of the `arrays` changes.
  bool forAll(ArrayRef<Term> arrays,
              llvm::function_ref<bool(const Shape &)> holds);

  /// The values since then mean nothing.
  bool hasGivenUp = false;

private:
  struct Scope {
    Shape indices;
    SmallVector<APInt, 2> accumulators = {};
    llvm::SmallDenseMap<Term, APInt, 16> known = decltype(known)();
  };

  Shape sizes(ArrayRef<Term> terms, Scope &scope);
  APInt value(Term term, Scope &scope);
  APInt compute(Term term, Scope &scope);
  APInt reduce(const Fold &fold, const Shape &position);

  Graph &graph;
  Deadline deadline;
  Scope outermost;
  std::map<std::pair<Term, Shape>, APInt> elements;
};
} // namespace

static bool changesAlong(Term array, unsigned dim) {
  return (array->op != Op::Tabulate && array->op != Op::Fold) ||
         llvm::any_of(array->operands,
                      [&](Term part) { return part->usesIndex(dim); });
}

Shape Evaluator::sizes(ArrayRef<Term> terms, Scope &scope) {
  return llvm::map_to_vector<4>(
      terms, [&](Term term) { return value(term, scope).getSExtValue(); });
}

APInt Evaluator::reduce(const Fold &fold, const Shape &position) {
  Scope start{position};
  SmallVector<APInt, 2> state;
  for (Term init : fold.inits)
    state.push_back(value(init, start));
  Shape counts = sizes(fold.inner), step(counts.size(), 0);
  for (bool goesOn = isInside(step, counts); goesOn && !hasGivenUp;
       goesOn = nextPosition(step, counts)) {
    Scope scope{position, state};
    scope.indices.append(step);
    for (auto [next, term] : llvm::zip_equal(state, fold.steps))
      next = value(term, scope);
  }
  return state[0];
}

APInt Evaluator::element(Term array, Shape position) {
  Shape shape = sizes(array->extents());
  // Such a read is poison or undefined, so its value does not count.
  if (!isInside(position, shape) || hasGivenUp)
    return {array->type.width, 0};
  if (array->op == Op::Choose) {
    ArrayRef<Term> parts = array->operands.take_back(3);
    return element(parts[closed(parts[0]).isOne() ? 1 : 2], position);
  }
  if (array->op == Op::Table || array->op == Op::List) {
    int64_t offset = 0;
    for (auto [i, extent] : llvm::zip_equal(position, shape))
      offset = offset * extent + i;
    return array->op == Op::List
               ? closed(elementsOf(array)[offset])
               : array->type.load(graph.blob(array).data() +
                                  offset * array->type.storageBytes());
  }
  assert(array->op != Op::Input && "there are no inputs");
  for (auto [dim, i] : llvm::enumerate(position))
    i = changesAlong(array, dim) ? i : 0;
  if (auto found = elements.find({array, position}); found != elements.end())
    return found->second;
  Scope scope{position};
  APInt result = array->op == Op::Fold ? reduce(Fold(array), position)
                                       : value(array->operands.back(), scope);
  hasGivenUp |= elements.size() > maxElements;
  return elements[{array, position}] = result;
}

APInt Evaluator::compute(Term term, Scope &scope) {
  ArrayRef<Term> operands = valueOperands(term);
  if (term->op == Op::Index)
    return {64, uint64_t(scope.indices[term->attribute])};
  if (term->op == Op::Accumulator)
    return scope.accumulators[term->attribute];
  if (term->op == Op::Element)
    return element(operands[0], sizes(operands.drop_front(), scope));
  if (term->op == Op::Select)
    return value(operands[value(operands[0], scope).isOne() ? 1 : 2], scope);
  std::optional<APInt> result;
  if (term->op >= Op::Nondet)
    result = evaluate(*term, llvm::map_to_vector<3>(operands, [&](Term x) {
      return value(x, scope);
    }));
  hasGivenUp |= !result;
  return result.value_or(APInt(term->type.width, 0));
}

APInt Evaluator::value(Term term, Scope &scope) {
  if (term->isConstant())
    return term->value;
  Scope &own = term->isClosed() ? outermost : scope;
  if (auto found = own.known.find(term); found != own.known.end())
    return found->second;
  deadline.charge(stepCost);
  hasGivenUp |= deadline.hasPassed();
  APInt result = compute(term, own);
  return own.known[term] = result;
}

bool Evaluator::forAll(ArrayRef<Term> arrays,
                       llvm::function_ref<bool(const Shape &)> holds) {
  Shape shape = sizes(arrays[0]->extents()), position(shape.size(), 0);
  if (!llvm::all_of(
          arrays, [&](Term array) { return sizes(array->extents()) == shape; }))
    return false;
  for (auto [dim, extent] : llvm::enumerate(shape))
    if (llvm::none_of(arrays,
                      [&](Term array) { return changesAlong(array, dim); }))
      extent = std::min<int64_t>(extent, 1);
  for (bool goesOn = isInside(position, shape); goesOn;
       goesOn = nextPosition(position, shape))
    if (!holds(position) || hasGivenUp)
      return false;
  return true;
}

static bool isSameValue(Type type, const APInt &x, const APInt &y) {
  return x == y || (type.isFloat() && APFloat(type.format(), x).isNaN() &&
                    APFloat(type.format(), y).isNaN());
}

ProofAttempt isomer::proveByEvaluation(const Problem &problem,
                                       Deadline deadline) {
  const Program &after = problem.after;
  if (!problem.graph.inputs().empty() || problem.graph.numExtents() > 0 ||
      problem.firstMismatchedEvent() || !after.unmodelled.empty())
    return ProofAttempt::failure("one run is not all there is");
  Evaluator evaluator(problem.graph, deadline);
  auto isMet = [&](const Requirement &r) {
    return r.isAssumption ||
           (!r.guard->isNondeterministic && !r.holds->isNondeterministic &&
            (evaluator.closed(r.guard).isZero() ||
             evaluator.forAll(r.holds, [&](const Shape &at) {
               return evaluator.element(r.holds, at).isOne();
             })));
  };
  auto isRefined = [&](Array x, Array y) {
    return !y.values->isNondeterministic && !y.poison->isNondeterministic &&
           evaluator.forAll(
               {x.values, x.poison, y.values, y.poison}, [&](const Shape &at) {
                 return evaluator.element(x.poison, at).isOne() ||
                        (evaluator.element(y.poison, at).isZero() &&
                         ::isSameValue(x.type(),
                                       evaluator.element(x.values, at),
                                       evaluator.element(y.values, at)));
               });
  };
  if (!llvm::all_of(after.requirements, isMet) ||
      !llvm::equal(problem.before.outputs(), after.outputs(), isRefined) ||
      evaluator.hasGivenUp)
    return ProofAttempt::failure("AFTER was not shown to give BEFORE's values");
  return {Proof(problem, Proof::ByEvaluating)};
}
