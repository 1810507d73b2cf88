#include "oracles/prover/Series.h"
#include "oracles/prover/Facts.h"

using namespace isomer;

static constexpr size_t maxSeries = 32;

Terms Series::terms() const {
  Terms all = parts.front().inits;
  for (const Fold &part : parts)
    all.append(part.steps);
  return all;
}

static bool readsFold(Term term) {
  return term->op == Op::Element && term->operands[0]->op == Op::Fold &&
         term->accumulators == 0 && Fold(term->operands[0]).steps.size() == 1;
}

/// The fold that `read` takes an element of, with `outer` for its own. Nothing
/// if that takes too many variables.
static std::optional<Fold> foldUnder(Graph &graph, Term read,
                                     ArrayRef<Term> outer) {
  Fold fold(read->operands[0]);
  if (outer.size() + fold.inner.size() > Node::maxVariables / 2)
    return std::nullopt;
  Terms variables(read->operands.drop_front());
  variables.append(graph.indices(fold.inner, outer.size()));
  fold.substitute(graph, variables);
  fold.outer = Terms(outer);
  return fold;
}

namespace {
struct Reader {
  /// Goes on with `series`, whose first part is new.
  void add(Series series) {
    series.isOrderFree |= series.parts.front().isOrderFree;
    if (found.size() >= maxSeries)
      return;
    found.push_back(series);
    if (series.parts.front().steps.size() > 1)
      return;
    openPartials(series);
    openStart(series, series.parts.front().inits[0]);
  }

  /// Each step may combine a fold, whose steps then take its place.
  void openPartials(Series series) {
    Fold &part = series.parts.front();
    for (Term read : operation ? readsOf(part.steps) : Terms()) {
      if (!readsFold(read) || read->type != operation->type ||
          part.steps[0] != graph.substitute(operation, {}, {nullptr, read}))
        continue;
      std::optional<Fold> partial = foldUnder(graph, read, part.domain());
      if (!partial || !partial->inits[0]->isConstant())
        return;
      part.inner.append(partial->inner);
      part.steps = partial->steps;
      part.isOrderFree = partial->isOrderFree;
      series.partialStarts.push_back(partial->inits[0]);
      return add(std::move(series));
    }
  }

  /// The start may be a fold, or be one in some places only.
  void openStart(Series series, Term start) {
    if (found.size() >= maxSeries)
      return;
    Term &own = series.parts.front().inits[0];
    if (start->op == Op::Select && !start->operands[0]->isNondeterministic &&
        hasOp(start, Op::Fold)) {
      Term outside = series.condition, test = start->operands[0];
      series.condition = graph.make(Op::And, {outside, graph.logicalNot(test)});
      openStart(series, start->operands[2]);
      series.condition = graph.make(Op::And, {outside, test});
      return openStart(series, start->operands[1]);
    }
    if (std::exchange(own, start) != start)
      found.push_back(series);
    if (std::optional<Fold> earlier =
            readsFold(start)
                ? foldUnder(graph, start, series.parts.front().outer)
                : std::nullopt) {
      series.parts.insert(series.parts.begin(), *earlier);
      add(std::move(series));
    }
  }

  Graph &graph;
  Term operation;
  SmallVector<Series, 1> found = {};
};
} // namespace

SmallVector<Series, 1> isomer::seriesOf(Graph &graph, Term array,
                                        Term operation) {
  Reader reader{graph, operation};
  reader.add({array, graph.boolean(true), {Fold(array)}, {}});
  return std::move(reader.found);
}
