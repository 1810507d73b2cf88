#include "semantics/machine/Summary.h"
#include "semantics/core/Polynomial.h"

using namespace isomer;

Summary::Summary(Builder &b, Term trip, ArrayRef<Carried> carried,
                 bool isOrderFree)
    : b(b), graph(b.graph), trip(trip), count(trip->operands[0]),
      depth(trip->depth), isOrderFree(isOrderFree), open(graph, depth) {
  for (const Carried &one : carried) {
    if (one.next == one.state) {
      known[one.state] = one.init;
      parts.push_back({one, {}, nullptr, nullptr, one.init, std::nullopt});
      continue;
    }
    auto alike = llvm::find_if(parts, [&](const Part &other) {
      return other.step && other.state->extents() == one.state->extents();
    });
    Terms position;
    if (alike != parts.end())
      position = alike->position;
    for (Term extent : one.state->extents().drop_front(position.size()))
      position.push_back(graph.newCounter(depth, extent));
    parts.push_back({one, position, graph.element(one.state, position),
                     open.element(one.next, position), nullptr, std::nullopt});
  }
  findUnchanged();
  findLinear();
  findDelayed();
  for (Part &part : parts)
    if (!part.last) {
      part.step = open(replace(graph, part.step, known));
      part.writer =
          LastWriter::find(graph, part.step, part.old, part.position, trip);
    }
}

Summary::Part *Summary::partOf(Term read) {
  auto found = llvm::find_if(
      parts, [&](const Part &part) { return part.state == read->operands[0]; });
  return found == parts.end() ? nullptr : &*found;
}

bool Summary::hasState(Term term) const {
  return llvm::any_of(parts,
                      [&](const Part &p) { return contains(term, p.state); });
}

/// Supposes that nothing changes, and then drops what does.
void Summary::findUnchanged() {
  for (const Part &part : parts)
    known[part.state] = part.init;
  for (bool hasDropped = true; hasDropped;) {
    hasDropped = false;
    for (const Part &part : parts)
      if (part.step && known.contains(part.state) &&
          replace(graph, part.step, known) !=
              graph.element(part.init, part.position))
        hasDropped = known.erase(part.state);
  }
  for (Part &part : parts)
    part.last = known.lookup(part.state);
}

void Summary::findLinear() {
  for (Part &part : parts) {
    if (part.last || !part.position.empty() || !part.old->type.isInteger())
      continue;
    Term sum = replace(graph, part.step, known);
    if (sum->op != Op::Add || !llvm::is_contained(sum->operands, part.old))
      continue;
    Term amount = sum->operands[sum->operands[0] == part.old ? 1 : 0];
    if (amount->depth >= depth)
      continue;
    auto after = [&](Scalar trips) {
      return Array(scalar(graph.element(part.init, {})) +
                   convert(apply(Op::Wrap, trips), sum->type) * scalar(amount))
          .values;
    };
    known[part.state] = after(scalar(trip));
    part.last = after(max(scalar(count), 0));
  }
}

/// The stages of a pipelined loop pass values on to the next trip like this.
void Summary::findDelayed() {
  for (bool hasFound = true; std::exchange(hasFound, false);)
    for (const Part &part : parts) {
      if (known.contains(part.state))
        continue;
      Term next = replace(graph, part.next, known);
      if (hasState(next) || next->isNondeterministic)
        continue;
      Terms operands(part.state->extents());
      operands.append(
          {(scalar(trip) == 0).value, part.init,
           replace(graph, next, {{trip, (scalar(trip) - 1).value}})});
      known[part.state] =
          graph.make({Op::Choose, next->type, 0, next->rank}, operands);
      hasFound = true;
    }
}

/// Where no earlier trip has written, a state is still the initial array.
Term Summary::withoutOwnedStates(Term term) {
  Replacements initial;
  for (Term read : findAll(term, Op::Element, depth)) {
    const Part *part = partOf(read);
    if (!part || !part->writer)
      continue;
    const LastWriter &writer = *part->writer;
    // The start may follow the other coordinates.
    Replacements there;
    for (auto [counter, at] :
         llvm::zip(part->position, read->operands.drop_front()))
      there[counter] = at;
    LastWriter seen = writer;
    seen.start.value = replaceOutsideArrays(graph, seen.start.value, there);
    if (!seen.isUntouched(scalar(read->operands[writer.dim + 1]), scalar(trip))
             .value->isTrue())
      return nullptr;
    initial[part->state] = part->init;
  }
  return replace(graph, term, initial);
}

/// The arrays that an opaque op takes whole are never open.
static bool passesArrays(Term term, unsigned depth) {
  return llvm::any_of(findAll(term, Op::Opaque, depth), [&](Term opaque) {
    return llvm::any_of(opaque->operands, [&](Term operand) {
      return operand->isArray() && operand->depth >= depth;
    });
  });
}

Term Summary::resolve(Term term) {
  term = open(replace(graph, open(term), known));
  term = passesArrays(term, depth) ? nullptr : withoutOwnedStates(term);
  return term && !hasState(term) ? term : nullptr;
}

/// The literals, the same at each trip, without which `term` is `otherwise`.
SmallVector<Summary::Literal> Summary::conditionsOf(Term term, Term otherwise) {
  SmallVector<Literal> literals;
  for (Term atom : atomsOf(term))
    if (!contains(atom, trip) && !hasState(atom))
      for (bool value : {true, false})
        if (assuming(graph, term, atom, !value) == otherwise) {
          literals.emplace_back(atom, value);
          break;
        }
  return literals;
}

Term Summary::given(Term term, ArrayRef<Literal> literals) const {
  Replacements values;
  for (auto [atom, value] : literals)
    values[atom] = graph.boolean(value);
  return replaceOutsideArrays(graph, term, values);
}

Term Summary::conjunction(ArrayRef<Literal> literals) const {
  Term all = graph.boolean(true);
  for (auto [atom, value] : literals)
    all = graph.make(Op::And, {all, value ? atom : graph.logicalNot(atom)});
  return all;
}

Term Summary::lastOfOwned(const Part &part) {
  const LastWriter &writer = *part.writer;
  Scalar coordinate = scalar(part.position[writer.dim]);
  Scalar first = writer.firstOf(scalar(trip));
  Scalar inside = scalar(graph.newCounter(depth, writer.width.value));
  Term step = withoutOwnedStates(
      replace(graph, part.step, {{coordinate.value, (first + inside).value}}));
  if (!step || hasState(step))
    return nullptr;
  if (!inside.value->isConstant())
    step = replace(graph, step, {{inside.value, (coordinate - first).value}});
  step = replace(graph, step, {{trip, writer.tripOf(coordinate).value}});
  return graph.make(Op::Select,
                    {writer.isReached(coordinate, scalar(count)).value, step,
                     graph.element(part.init, part.position)});
}

namespace {
/// The coordinates, along one dimension, at which an array changes.
struct Window {
  Scalar start, end;

  /// Narrows it by `difference < 0` or `difference == 0`, or by the opposite.
  void narrow(Term coordinate, Term difference, Op op, bool value) {
    Graph &graph = *start.graph;
    auto [multiple, rest] = Polynomial(difference).split(coordinate);
    int64_t sign = multiple.asConstant().value_or(0);
    Term limit = (rest * Polynomial::constant(-sign)).build(graph);
    if ((sign != 1 && sign != -1) || !limit ||
        limit->depth >= coordinate->depth || (op == Op::Equal && !value))
      return;
    // A count of tiles that was rounded up says less than the extent does.
    bool isRounded = rest.hasDivision();
    Scalar edge = Scalar(graph, limit) + (op == Op::Less && sign < 0 ? 1 : 0);
    if (op == Op::Equal)
      *this = {edge, edge + 1};
    else if (value != (sign > 0))
      start = start.value->isZero() ? edge : start;
    else if (!isRounded)
      end = end.value && !(edge < end).value->isTrue() ? end : edge;
  }
};
} // namespace

/// The folds in it cover just the box that changes, as those of one op would.
Term Summary::tabulate(const Part &part) {
  Terms indices = graph.indices(part.state->extents());
  Term first = graph.element(part.init, part.position);
  SmallVector<Literal> conditions = conditionsOf(part.last, first);

  Replacements moved;
  Terms counters, values;
  for (auto [coordinate, index, extent] :
       llvm::zip(part.position, indices, part.state->extents())) {
    if (coordinate->isConstant())
      continue;
    Window window{b.size(0), {}};
    for (auto [atom, value] : conditions)
      if (Term difference = differenceIn(graph, atom))
        window.narrow(coordinate, difference, atom->op, value);
    Scalar end = window.end.value ? window.end : scalar(extent);
    counters.push_back(graph.newCounter(depth, (end - window.start).value));
    values.push_back((scalar(index) - window.start).value);
    moved[coordinate] = (window.start + scalar(counters.back())).value;
  }
  Term changed = replace(graph, given(part.last, conditions), moved);
  Term isChanged =
      abstract(graph, conjunction(conditions), part.position, indices);
  changed = abstract(graph, changed, counters, values);
  if (!changed || !isChanged)
    return nullptr;
  return graph.tabulate(
      part.state->extents(),
      graph.make(Op::Select,
                 {isChanged, changed, graph.element(part.init, indices)}));
}

std::optional<Terms> Summary::results() {
  for (Part &part : parts)
    if (!part.last && (passesArrays(part.step, depth) ||
                       (!part.writer && !readOwnElements(part))))
      return std::nullopt;

  Terms arrays;
  for (Part part : parts) {
    if (!part.last) {
      part.last = part.writer ? lastOfOwned(part) : lastOfUpdated(part);
      part.last = part.last ? tabulate(part) : nullptr;
    }
    if (!part.last || part.last->depth >= depth)
      return std::nullopt;
    arrays.push_back(part.last);
  }
  return arrays;
}
