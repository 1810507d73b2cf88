// The summary of an array that is updated in place.

#include "semantics/machine/Summary.h"

using namespace isomer;

/// Makes each read of a state one of the element that the step defines, if the
/// read counts only where the two are the same.
bool Summary::readOwnElements(Part &part) {
  part.step = withoutOwnedStates(part.step);
  if (!part.step)
    return false;
  for (unsigned dim = 0; dim < part.position.size(); ++dim)
    rollLanes(part, dim);
  for (Term read : findAll(part.step, Op::Element, depth)) {
    const Part *other = partOf(read);
    if (!other || other->position.empty() ||
        (read == other->old && other->position == part.position))
      continue;
    if (other->position != part.position || !read->isClosed())
      return false;
    for (auto [own, at] : llvm::zip(part.position, read->operands.drop_front()))
      if (Term isSame = graph.make(Op::Equal, {own, at});
          !isSame->isTrue() &&
          contains(assuming(graph, part.step, isSame, false), read))
        return false;
    part.step = replace(graph, part.step, {{read, other->old}});
  }
  return true;
}

/// One step for each trip.
std::optional<Fold> Summary::plainFold(ArrayRef<Part> group) {
  Fold fold;
  fold.inner = {count};
  fold.isOrderFree = isOrderFree;
  Replacements accumulators;
  for (auto [slot, part] : llvm::enumerate(group))
    accumulators[part.old] = graph.accumulator(slot, part.old->type);
  for (const Part &part : group) {
    Term step = replaceOutsideArrays(graph, part.step, accumulators);
    step = hasState(step) ? nullptr
                          : abstract(graph, step, trip, graph.index(0, count));
    if (!step)
      return std::nullopt;
    fold.inits.push_back(graph.element(part.init, part.position));
    fold.steps.push_back(step);
  }
  return fold;
}

/// Makes the first dimension of a fold, which is one tile, cover all tiles.
/// Returns the size of a full tile, or null.
Term Summary::coalesce(Fold &fold) {
  Term extent = fold.inner[0];
  Scalar tile = scalar(extent), total = tile * scalar(count);
  if (extent->op == Op::Min) {
    unsigned rest = contains(extent->operands[0], trip) ? 0 : 1;
    tile = scalar(extent->operands[1 - rest]);
    total = scalar(extent->operands[rest]) + tile * scalar(trip);
  }
  if (tile.value->range.low < 1 || contains(tile.value, trip) ||
      (!extent->isConstant() &&
       (extent->op != Op::Min || ceilDiv(total, tile).value != count)))
    return nullptr;
  Scalar start = tile * scalar(trip);
  Fold whole = fold;
  whole.inner[0] = total.value;
  Terms variables = graph.indices(whole.inner);
  variables[0] = (scalar(variables[0]) - start).value;
  whole.substitute(graph, variables);
  if (llvm::any_of(llvm::concat<Term>(whole.inner, whole.steps),
                   [&](Term term) { return contains(term, trip); }))
    return nullptr;
  fold = whole;
  return tile.value;
}

/// That of a fold whose tiles are each like `tile`, but `length` long if that
/// is not null.
static uint32_t tilingOf(const Fold &tile, Term length) {
  uint64_t steps = 1, shape = tile.tiling;
  for (auto [dim, own] : llvm::enumerate(tile.inner)) {
    Term extent = dim == 0 && length ? length : own;
    uint64_t size = extent->isConstant() ? extent->value.getZExtValue()
                    : extent == length   ? UINT64_MAX - extent->id
                                         : UINT64_MAX;
    steps = llvm::SaturatingMultiply(steps, size);
    shape = shape * 1000003 + size;
  }
  if (steps >= Fold::irregular || (tile.tiling && steps % tile.tiling != 0))
    return shape | Fold::irregular;
  return tile.tiling ? tile.tiling : steps;
}

/// Each trip is a fold that goes on from where the last one ended.
std::optional<Fold> Summary::nestedFold(ArrayRef<Part> group) {
  Term step = group[0].step;
  if (step->op != Op::Element || step->operands[0]->op != Op::Fold ||
      step->operands.size() > 1)
    return std::nullopt;
  const Fold one(step->operands[0]);
  Fold fold = one;
  for (auto [slot, init] : llvm::enumerate(fold.inits)) {
    const Part *part = llvm::find_if(
        group, [&](const Part &member) { return member.old == init; });
    if (part == group.end() || (slot == 0 && part != group.begin()) ||
        hasState(fold.steps[slot]) ||
        (slot > 0 && part->step != graph.element(one.build(graph, slot), {})))
      return std::nullopt;
    init = graph.element(part->init, part->position);
  }
  if (llvm::any_of(fold.inner, [&](Term extent) { return hasState(extent); }))
    return std::nullopt;

  Term length = coalesce(fold);
  if (!isOrderFree)
    fold.tiling = tilingOf(one, length);
  if (length)
    return fold;
  if (llvm::any_of(fold.inner, [&](Term n) { return contains(n, trip); }))
    return std::nullopt;
  fold.substitute(graph, graph.indices(fold.inner, 1));
  fold.inner.insert(fold.inner.begin(), count);
  for (Term &next : fold.steps)
    if (next = abstract(graph, next, trip, graph.index(0, count)); !next)
      return std::nullopt;
  return fold;
}

/// Whether each trip changes only some elements, as a scatter does.
bool Summary::picksElements(const Part &part) {
  return llvm::any_of(atomsOf(part.step), [&](Term atom) {
    return differenceIn(graph, atom) && contains(atom, trip) &&
           assuming(graph, part.step, atom, false) == part.old &&
           llvm::any_of(part.position, [&](Term at) {
             return !at->isConstant() && contains(atom, at);
           });
  });
}

Term Summary::lastOfUpdated(const Part &part) {
  SmallVector<Literal> conditions = conditionsOf(part.step, part.old);
  // A padded or masked tile repeats the tests of the position in its folds.
  Replacements inFolds;
  for (auto [atom, value] : conditions)
    if (atom->depth >= depth)
      inFolds[atom] = graph.boolean(value);
  // The part, and then those that it needs.
  std::vector<Part> group{part};
  for (size_t i = 0; i < group.size(); ++i) {
    group[i].step = replace(graph, given(group[i].step, conditions), inFolds);
    for (const Part &other : parts)
      if (contains(group[i].step, other.state) &&
          llvm::none_of(group, [&](const Part &member) {
            return member.state == other.state;
          }))
        group.push_back(other);
  }

  Term first = graph.element(part.init, part.position), last = nullptr;
  if (!hasState(group[0].step)) {
    Scalar trips = scalar(count);
    last = graph.make(
        Op::Select,
        {(trips > 0).value,
         replace(graph, group[0].step, {{trip, (trips - 1).value}}), first});
  } else if (group.size() < Node::maxVariables) {
    // A fold visits every element at every trip, so unrolling is cheaper.
    if (count->isConstant() && picksElements(group[0]))
      return nullptr;
    std::optional<Fold> fold;
    // The steps within a trip would get the freedom of the trips.
    bool keepsOrder = !isOrderFree || !part.old->type.isFloat() ||
                      b.policy == FloatPolicy::Relaxed;
    if (Part rolled = group[0]; group.size() == 1 && keepsOrder)
      if (rolled.step = rollSteps(rolled); rolled.step)
        fold = nestedFold(rolled);
    fold = fold ? fold : plainFold(group);
    if (fold = fold ? fold : nestedFold(group); fold)
      last = graph.element(fold->build(graph), {});
  }
  return last ? graph.make(Op::Select, {conjunction(conditions), last, first})
              : nullptr;
}
