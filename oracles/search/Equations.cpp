#include "oracles/search/Equations.h"
#include "oracles/prover/Facts.h"
#include "semantics/core/Polynomial.h"
#include "semantics/core/Replace.h"

using namespace isomer;

/// A coordinate as it is if nothing wraps or is broadcast.
static Term usualValue(Graph &graph, Term size) {
  if (size->indices == 0 || size->op == Op::Index || !size->type.isSize())
    return size;
  if (size->op == Op::Wrap ||
      (size->op == Op::Select && size->operands[1]->isZero()))
    return usualValue(graph, size->operands.back());
  return graph.mapOperands(
      size, [&](Term operand) { return usualValue(graph, operand); });
}

Terms isomer::differencesOfReads(Graph &graph, ArrayRef<Term> own,
                                 ArrayRef<Term> others) {
  Terms differences, unpaired = readsOf(others);
  for (Term read : readsOf(own)) {
    auto *other = llvm::find_if(unpaired, [&](Term candidate) {
      return candidate->operands[0] == read->operands[0];
    });
    if (other == unpaired.end())
      continue;
    for (auto [x, y] :
         llvm::drop_begin(llvm::zip(read->operands, (*other)->operands)))
      if (x->accumulators == 0 && y->accumulators == 0)
        differences.push_back(
            graph.make(Op::Sub, {usualValue(graph, x), usualValue(graph, y)}));
    unpaired.erase(other);
  }
  return differences;
}

namespace {
/// `Σ weight * digit = total`. A digit is an unknown, or a quotient of some.
struct Equation {
  struct Digit {
    Term term;
    Polynomial weight;
    /// Larger for a more significant digit.
    std::pair<size_t, int64_t> rank() const {
      const Polynomial::Monomial &last = weight.monomials().back();
      return {last.factors.size(), last.coefficient};
    }
  };

  /// With no digits, unless `difference` is linear in them.
  Equation(Term difference, uint64_t unknowns);
  /// The most significant digit and its value, if one stands out.
  std::optional<std::pair<Term, Term>> leadingDigit(Graph &graph);

  SmallVector<Digit> digits;
  Polynomial total;
};
} // namespace

Equation::Equation(Term difference, uint64_t unknowns) {
  auto isUnknown = [&](Term factor) { return factor->indices & unknowns; };
  Polynomial whole(difference), rest = whole;
  for (const Polynomial::Monomial &monomial : whole.monomials()) {
    auto own = llvm::filter_to_vector(monomial.factors, isUnknown);
    if (own.size() > 1) {
      digits.clear();
      return;
    }
    if (own.empty())
      continue;
    auto [weight, others] = rest.split(own[0]);
    if (!weight.monomials().empty())
      digits.push_back({own[0], weight});
    rest = others;
  }
  bool isNegated = !digits.empty() && digits[0].rank().second < 0;
  total = isNegated ? rest : Polynomial() - rest;
  for (Digit &digit : digits)
    digit.weight = isNegated ? Polynomial() - digit.weight : digit.weight;
}

std::optional<std::pair<Term, Term>> Equation::leadingDigit(Graph &graph) {
  std::ranges::sort(digits, std::greater(), &Digit::rank);
  if (digits.empty() ||
      llvm::any_of(digits,
                   [](const Digit &d) { return d.rank().second < 0; }) ||
      (digits.size() > 1 && digits[0].rank() == digits[1].rank()))
    return std::nullopt;
  Term dividend = total.build(graph), weight = digits[0].weight.build(graph);
  if (!dividend || !weight)
    return std::nullopt;
  return std::pair(digits[0].term,
                   graph.make(Op::FloorDiv, {dividend, weight}));
}

std::optional<Terms> isomer::solveFor(Graph &graph, ArrayRef<Term> unknowns,
                                      Terms differences) {
  uint64_t slots = 0;
  for (Term unknown : unknowns)
    slots |= unknown->indices;
  Terms values(unknowns);
  while (llvm::any_of(values, [&](Term v) { return v->indices & slots; })) {
    // The fewer digits an equation has, the surer its solution is.
    std::optional<std::pair<Term, Term>> best;
    size_t fewest = SIZE_MAX;
    for (Term difference : differences)
      if (Equation equation(difference, slots); equation.digits.size() < fewest)
        if (auto digit = equation.leadingDigit(graph)) {
          best = digit;
          fewest = equation.digits.size();
        }
    if (!best)
      return std::nullopt;
    for (Term &term : llvm::concat<Term>(values, differences))
      term = replaceOutsideArrays(graph, term, {{best->first, best->second}});
  }
  return values;
}
