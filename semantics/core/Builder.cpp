#include "semantics/core/Builder.h"
#include "semantics/core/Fold.h"
#include "semantics/core/Shape.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;
using llvm::maskTrailingOnes;
using llvm::SaveAndRestore;

/// The last accumulator slot belongs to `unknown`.
static constexpr unsigned unknownSlot = Node::maxVariables - 1;

Builder::Builder(Graph &graph, FloatPolicy policy)
    : graph(graph), policy(policy), path(graph.boolean(true)), isAlive(path),
      isReached(path), unsetBits(graph) {}

void Builder::unsupported(const llvm::Twine &reason) {
  if (!failure)
    failure = reason.str();
}

Scalars Builder::sizes(ArrayRef<int64_t> values) {
  Scalars result;
  for (int64_t value : values)
    result.push_back(size(value));
  return result;
}

Scalar Builder::unknown(Type type) {
  return {graph, graph.accumulator(unknownSlot, type)};
}

Term Builder::confine(Term term, uint64_t indices, uint64_t accumulators) {
  if (!(term->indices & ~indices) && !(term->accumulators & ~accumulators))
    return term;
  unsupported("it depends on the position or the state of an enclosing op");
  return graph.zero(term->type);
}

Scalars Builder::enter(Index extents) {
  if (domain.size() + extents.size() > Node::maxVariables) {
    unsupported("it has too many dimensions");
    return Scalars(extents.size(), size(0));
  }
  Scalars position;
  for (Scalar extent : extents) {
    domain.push_back(confine(extent.value, 0, 0));
    position.emplace_back(graph, graph.index(domain.size() - 1, domain.back()));
  }
  return position;
}

void Builder::forEach(Index extents, function_ref<void(Index)> body) {
  SaveAndRestore scope(domain);
  body(enter(extents));
}

/// A vector that is filled lane by lane starts as poison, of which none is
/// left.
static Term withoutSpentPoison(Graph &graph, Term poison) {
  constexpr uint64_t maxLanes = 1024;
  if (poison->op != Op::Tabulate || poison->dependsOnInput ||
      poison->operands.back()->isConstant())
    return poison;
  Shape shape;
  for (Term extent : poison->extents())
    shape.push_back(extent->isConstant() ? extent->value.getSExtValue() : 0);
  uint64_t count = volume(shape);
  bool isSpent = count > 0 && count <= maxLanes;
  while (isSpent && count-- > 0)
    isSpent =
        graph.element(poison, graph.sizes(positionAt(count, shape)))->isFalse();
  return isSpent ? graph.tabulate(poison->extents(), graph.boolean(false))
                 : poison;
}

Array Builder::tabulate(Index extents, function_ref<Scalar(Index)> body) {
  if (extents.empty())
    return body({});
  for (Scalar extent : extents)
    assume(apply(Op::Wrap, extent) == extent, "an extent does not fit 63 bits");

  size_t depth = domain.size();
  SaveAndRestore scope(domain);
  Scalar element = body(enter(extents));
  Terms own(ArrayRef(domain).drop_front(depth));
  own.resize(extents.size(), graph.size(0));
  auto close = [&](Term term) {
    if (failure)
      return graph.tabulate(own, graph.zero(term->type));
    term = confine(term, ~maskTrailingOnes<uint64_t>(depth), 0);
    if (depth > 0) {
      Terms renamed(depth, nullptr);
      renamed.append(graph.indices(own));
      term = graph.substitute(term, renamed);
    }
    return graph.tabulate(own, term);
  };
  return {graph, close(element.value),
          withoutSpentPoison(graph, close(element.poison))};
}

Array Builder::splat(Index extents, Scalar value) {
  return tabulate(extents, [&](Index) { return value; });
}

Array Builder::inAnyOrder(Array array) {
  return tabulate(array.extents(),
                  [&](Index i) { return nondet(array(i), Unordered); });
}

Array Builder::withUnsetAsPoison(Array array) {
  if (!array.values->hasUnset)
    return array;
  return array.rank() == 0 ? unsetBits.asPoison(array())
                           : unsetBits.asPoison(array);
}

Scalars Builder::reduce(Index extents, ArrayRef<Scalar> inits,
                        function_ref<Scalars(Index, ArrayRef<Scalar>)> step) {
  // Each scalar takes two slots, and one more carries the requirements.
  unsigned first = numAccumulators, count = 2 * inits.size() + 1;
  if (first + count > unknownSlot) {
    unsupported("it reduces too many values at once");
    return Scalars(inits);
  }
  Fold fold;
  fold.outer = domain;
  fold.isOrderFree = policy != FloatPolicy::Exact;
  Scalars state;
  for (Scalar init : inits) {
    unsigned slot = first + fold.inits.size();
    state.emplace_back(graph, graph.accumulator(slot, init.type()),
                       graph.accumulator(slot + 1, Type::boolean()));
    fold.inits.append({init.value, init.poison});
  }

  SaveAndRestore outerRequirements(carried, {});
  {
    SaveAndRestore scope(domain);
    SaveAndRestore slots(numAccumulators, first + count);
    for (Scalar next : step(enter(extents), state))
      fold.steps.append({next.value, next.poison});
    fold.inner = Terms(ArrayRef(domain).drop_front(fold.outer.size()));
  }
  Term defined = graph.accumulator(first + count - 1, Type::boolean());
  for (const Requirement &requirement : carried)
    defined = graph.make(Op::And, {defined, requirement.holds});
  fold.inits.push_back(graph.boolean(true));
  fold.steps.push_back(defined);

  Terms renamed(first, nullptr);
  for (auto [slot, init] : llvm::enumerate(fold.inits)) {
    renamed.push_back(graph.accumulator(slot, init->type));
    init = confine(init, -1, 0);
  }
  for (Term &next : fold.steps)
    next = graph.substitute(
        confine(next, -1, maskTrailingOnes<uint64_t>(count) << first), {},
        renamed);
  if (failure)
    return Scalars(inits);

  auto last = [&](unsigned slot) {
    return graph.element(fold.build(graph, slot), graph.indices(fold.outer));
  };
  if (!carried.empty()) {
    SaveAndRestore blamed(origin, carried.front().origin);
    record(last(count - 1), carried.front().reason, /*isAssumption=*/false);
  }
  Scalars results;
  for (unsigned i = 0; i < inits.size(); ++i) {
    Term value = last(2 * i);
    if (value->op == Op::Element && value->operands[0]->op == Op::Fold &&
        Fold(value->operands[0]).isOrderFree)
      noteChoice(value->operands[0]);
    results.emplace_back(graph, value, last(2 * i + 1));
  }
  return results;
}

Scalar Builder::reduce(Index extents, Scalar init,
                       function_ref<Scalar(Index, Scalar)> step) {
  return reduce(extents, ArrayRef(init), [&](Index i, ArrayRef<Scalar> state) {
    return Scalars{step(i, state[0])};
  })[0];
}

void Builder::noteChoice(Term value) {
  if (policy != FloatPolicy::Spec || value->accumulators ||
      !value->dependsOnInput)
    return;
  auto [first, isNew] = choices.try_emplace(value, currentOp, path);
  auto [op, where] = first->second;
  bool isCopy =
      op != currentOp && !graph.make(Op::And, {where, path})->isFalse();
  // Inlining and unrolling make several ops of one that runs several times.
  bool isRepeated =
      (!isNew && op == currentOp) || (isInSummary && value->depth == 0);
  if (isCopy || (isRepeated && !isAfter))
    program.unmodelled.insert(
        {"computes a value twice that may differ each time",
         std::to_string(static_cast<int>(value->op))});
}

void Builder::when(Scalar condition, function_ref<void()> body) {
  SaveAndRestore scope(path, graph.make(Op::And, {path, condition.value}));
  body();
}

Array Builder::choose(Scalar condition, Array a, Array b) {
  if (a.rank() != b.rank()) {
    unsupported("its rank depends on a condition");
    return a;
  }
  if (a.rank() == 0)
    return select(condition, a(), b());
  if (condition.value->isConstant() && condition.poison->isFalse())
    return condition.value->isTrue() ? a : b;

  Term test = confine(condition.value, 0, 0);
  Scalars extents;
  for (auto [x, y] : llvm::zip_equal(a.extents(), b.extents()))
    extents.push_back(select({graph, test}, x, y));
  auto either = [&](Term x, Term y) {
    Terms operands = valuesOf(extents);
    if (x == y)
      return x;
    bool areSameSplat = x->op == Op::Tabulate && y->op == Op::Tabulate &&
                        x->operands.back() == y->operands.back() &&
                        x->operands.back()->isClosed();
    if (areSameSplat)
      return graph.tabulate(operands, x->operands.back());
    operands.append({test, x, y});
    return graph.make({Op::Choose, x->type, 0, x->rank}, operands);
  };
  Array chosen(graph, either(a.values, b.values), either(a.poison, b.poison));
  if (condition.poison->isFalse())
    return chosen;
  return tabulate(extents, [&](Index i) {
    return chosen(i).poisonIf({graph, condition.poison});
  });
}

void Builder::record(Term holds, StringRef reason, bool isAssumption,
                     int64_t maxTrips) {
  if (holds->isTrue() || failure)
    return;
  Term guard = graph.make(Op::And, {isAlive, isReached});
  if (path->isClosed())
    guard = graph.make(Op::And, {guard, path});
  else
    holds = graph.implies(path, holds);
  if (holds->isTrue())
    return;
  if (holds->accumulators && numAccumulators > 0) {
    if (!isAssumption)
      carried.push_back(
          {guard, graph.implies(guard, holds), reason.str(), origin});
    return;
  }

  // A dimension that the condition does not use matters only if it is empty.
  holds = confine(holds, -1, 0);
  Terms extents, renamed;
  for (auto [slot, extent] : llvm::enumerate(domain)) {
    renamed.push_back(graph.index(extents.size(), extent));
    if (holds->usesIndex(slot))
      extents.push_back(extent);
    else
      guard = graph.make(
          Op::And, {guard, graph.make(Op::Less, {graph.size(0), extent})});
  }
  holds = graph.tabulate(extents, graph.substitute(holds, renamed));
  if (!guard->isFalse())
    program.requirements.push_back(
        {guard, holds, reason.str(), origin, isAssumption, maxTrips});
}

void Builder::require(Scalar condition, StringRef reason) {
  record(graph.make(Op::And,
                    {condition.value, graph.logicalNot(condition.poison)}),
         reason, /*isAssumption=*/false);
}

Scalar Builder::definite(Scalar value, const llvm::Twine &what) {
  value = unsetBits.asPoison(value);
  if (!value.poison->isFalse())
    require(!Scalar(graph, value.poison), (what + " is poison").str());
  return {graph, value.value};
}

void Builder::assume(Scalar condition, StringRef reason) {
  record(graph.make(Op::Or, {condition.value, condition.poison}), reason,
         /*isAssumption=*/true);
}

Scalar Builder::inBounds(Index position, Index extents) {
  Scalar inside = boolean(true);
  for (auto [i, extent] : llvm::zip_equal(position, extents))
    inside =
        inside & (extent.value->isOne() ? i == 0 : (i >= 0) & (i < extent));
  return inside;
}

Scalar Builder::read(Array array, Index position) {
  for (auto [i, extent] : llvm::zip_equal(position, array.extents()))
    require(inBounds(i, extent), "an index is out of bounds");
  return array(position);
}
