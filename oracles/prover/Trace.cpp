#include "oracles/prover/Trace.h"

using namespace isomer;

Terms Trace::Point::counters() const {
  return llvm::map_to_vector<4>(loops, std::mem_fn(&Loop::counter));
}

bool Trace::Point::isWithin(ArrayRef<Loop> outer) const {
  return llvm::equal(
      outer, ArrayRef(loops).take_front(outer.size()),
      [](const Loop &x, const Loop &y) { return x.counter == y.counter; });
}

Term Trace::newCounter(int64_t largest) {
  Term counter = graph.newExtent(largest);
  counters.insert(counter);
  return counter;
}

Trace::Point Trace::pointOf(unsigned place) const {
  Point point{{}, place};
  for (unsigned around : procedure.loopsAround(place)) {
    const Statement &loop = procedure.statements[around];
    point.loops.push_back(
        {variables.lookup(loop.value), renamed(loop.value->operands[0]),
         renamed(loop.position[0]), renamed(loop.position[1])});
  }
  return point;
}

void Trace::addVersion(unsigned place) {
  const Statement &own = procedure.statements[place];
  const Procedure::Buffer &buffer = procedure.buffers[own.buffer];
  Version version{pointOf(place), own.buffer, buffer.values, buffer.poison};
  if (!buffer.values ||
      llvm::any_of(procedure.statements, [&](const Statement &other) {
        return other.kind == Statement::Store && other.buffer == own.buffer;
      })) {
    Terms extents = llvm::map_to_vector<4>(
        buffer.extents, [&](Term extent) { return renamed(extent); });
    version.values = graph.newInput(buffer.type, extents);
    version.poison = buffer.mayHoldPoison
                         ? graph.newInput(Type::boolean(), extents)
                         : graph.tabulate(extents, graph.boolean(false));
    versions.push_back(version);
  }
  variables[own.value] = version.values;
  variables[own.poison] = version.poison;
}

void Trace::addStep(unsigned place) {
  const Statement &own = procedure.statements[place];
  Step step{pointOf(place)};
  step.guard = renamed(own.guard);
  step.value = renamed(own.value);
  step.poison = own.poison ? renamed(own.poison) : graph.boolean(false);
  step.buffer = own.buffer;
  step.location = own.location;
  for (Term at : own.position)
    step.position.push_back(renamed(at));
  if (own.kind == Statement::Check) {
    Terms lanes;
    for (Term extent : step.value->extents()) {
      lanes.push_back(newCounter(static_cast<int64_t>(
          std::clamp<Interval::Bound>(extent->range.high, 1, INT64_MAX) - 1)));
      step.loops.push_back(
          {lanes.back(), extent, graph.size(0), graph.size(1)});
    }
    step.numLanes = lanes.size();
    step.value = graph.element(step.value, lanes);
  }
  (own.kind == Statement::Store ? stores : checks).push_back(std::move(step));
}

Trace::Trace(Graph &graph, const Program &program)
    : graph(graph), procedure(*program.procedure), rest(program) {
  for (auto [place, own] : llvm::enumerate(procedure.statements)) {
    if (own.verdict)
      variables[own.verdict] = graph.tabulate({}, graph.boolean(true));
    if (own.kind == Statement::Loop)
      variables[own.value] =
          newCounter(static_cast<int64_t>(own.value->range.high));
    else if (own.kind == Statement::Snapshot)
      addVersion(place);
    else if (!own.guard->isFalse() &&
             (own.kind == Statement::Store || own.verdict))
      addStep(place);
  }
  rest.procedure = nullptr;
  rest.stages.clear();
  rest.mapTerms([&](Term term) { return renamed(term); });
}

static void addConjuncts(Terms &conjuncts, Term condition) {
  if (condition->op != Op::And)
    return conjuncts.push_back(condition);
  for (Term operand : condition->operands)
    addConjuncts(conjuncts, operand);
}

void Trace::normalize(Normalizer &normalize) {
  // An input is known by its number, as its extents have a normal form too.
  for (auto [number, version] : llvm::enumerate(versions))
    for (Term array : {version.values, version.poison})
      if (array->op == Op::Input)
        versionOf[array] =
            versionOf[graph.intern(*array, normalize(array->extents()))] =
                number;
  for (Step &step : llvm::concat<Step>(stores, checks)) {
    Terms conjuncts;
    addConjuncts(conjuncts, normalize(step.guard));
    for (Loop &loop : step.loops) {
      for (Term *part : {&loop.count, &loop.start, &loop.step})
        *part = normalize(*part);
      if (readsMemory(loop.count))
        conjuncts.push_back(graph.make(Op::Less, {loop.counter, loop.count}));
    }
    step.plainGuard = step.guard = graph.boolean(true);
    for (Term conjunct : conjuncts) {
      Term &part = readsMemory(conjunct) ? step.guard : step.plainGuard;
      part = graph.make(Op::And, {part, conjunct});
    }
    step.position = normalize(step.position);
    step.value = normalize(step.value);
    step.poison = normalize(step.poison);
    Terms all{step.guard, step.value, step.poison};
    all.append(step.position);
    step.reads = readsOf(all);
  }
}

bool Trace::readsMemory(Term term) const {
  return term->isNondeterministic || term->hasUnset || !readsOf(term).empty();
}

std::vector<Trace::Read> Trace::readsOf(ArrayRef<Term> terms) const {
  std::vector<Read> reads;
  auto add = [&](Term array, ArrayRef<Term> position) {
    auto found = versionOf.find(array);
    if (found == versionOf.end())
      return;
    Terms known(array->rank, nullptr);
    for (auto [own, at] : llvm::zip(known, position))
      own = at->isClosed() ? at : nullptr;
    if (llvm::none_of(reads, [&](const Read &read) {
          return read.version == found->second && read.position == known;
        }))
      reads.push_back({found->second, known});
  };
  for (Term term : terms)
    add(term, {});
  walk(terms, [&](Term term) {
    for (auto [number, operand] : llvm::enumerate(term->operands))
      add(operand, term->op == Op::Element && number == 0
                       ? term->operands.drop_front()
                       : ArrayRef<Term>());
    return true;
  });
  return reads;
}

Term Trace::at(const Point &point, ArrayRef<Term> values, Term term) const {
  Replacements there;
  for (auto [loop, value] : llvm::zip(point.loops, values))
    there[loop.counter] = value;
  return replace(graph, term, there);
}

Term Trace::covers(const Step &step, ArrayRef<Term> values) const {
  Term all = at(step, values, step.plainGuard);
  for (auto [loop, value] : llvm::zip_equal(step.loops, values)) {
    Term count =
        readsMemory(loop.count)
            ? graph.make(Op::Add, {loop.counter->operands[0], graph.size(1)})
            : at(step, values, loop.count);
    all = graph.make(Op::And, {all, graph.inBounds(value, count)});
  }
  return all;
}
