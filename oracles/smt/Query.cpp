#include "oracles/smt/Query.h"

using namespace isomer;

/// An Interval of more bits than this is unbounded.
static constexpr unsigned maxSizeWidth = 125;

Query::Query(ArrayRef<Term> conjuncts) : conjuncts(conjuncts) {
  assert(llvm::all_of(conjuncts,
                      [](Term term) {
                        return term->type.isBoolean() && !term->isArray();
                      }) &&
         "a query is of conditions");
  walk(conjuncts, [&](Term term) {
    if (!term->isArray())
      note(term);
    return !term->isArray();
  });
}

void Query::note(Term term) {
  ++numTerms;
  if (term->type.isSize())
    while (sizeWidth <= maxSizeWidth &&
           std::max(-term->range.low, term->range.high) >> (sizeWidth - 2) != 0)
      ++sizeWidth;
  if (term->op == Op::Convert && term->type.isSize() && term->isClosed())
    indices.push_back(term);
  if (term->op < Op::Add || term->op == Op::Bitcast)
    return;
  Type from = term->operands[0]->type;
  if (from.isSize() && (term->op == Op::FloorDiv || term->op == Op::Mul))
    isLinear &= term->operands[1]->isConstant();
  if (from.isSize() && term->type.isSize())
    hasHardSizes |= term->op == Op::FloorDiv ||
                    (term->op == Op::Mul && !term->operands[1]->isConstant());
  else if (from.isSize() != term->type.isSize() && term->op == Op::Convert)
    convertsSizes |= from.isSize() || !term->operands[0]->isClosed();
  else if (!from.isSize() && !from.isBoolean() && term->op != Op::Equal)
    hasBitArithmetic = true;
  if (term->type.isFloat())
    numFloatOps +=
        llvm::is_contained({Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Fma,
                            Op::Sqrt, Op::Convert, Op::ConvertUnsigned},
                           term->op);
}

SmallVector<std::pair<unsigned, double>> Query::schedule(bool isIEEE) const {
  if (sizeWidth > maxSizeWidth)
    return {{0, 1}};
  bool prefersBits =
      convertsSizes || ((hasBitArithmetic || isIEEE) && !hasHardSizes);
  unsigned first = prefersBits ? sizeWidth : 0, second = sizeWidth - first;
  return {{first, 0.15}, {second, 0.4}, {first, 1}};
}

z3::expr Query::formula(Encoder &encoder) const {
  std::vector<z3::expr> parts;
  for (Term conjunct : conjuncts)
    parts.push_back(encoder(conjunct));
  parts.push_back(encoder.sideConditions());
  return encoder.allOf(parts);
}

std::vector<z3::expr> Query::limits(Encoder &encoder, Graph &graph,
                                    int64_t maxExtent) const {
  std::vector<z3::expr> all;
  for (Term variable : encoder.variables())
    if (variable->type.isSize())
      all.push_back(encoder(variable) <= encoder(graph.size(maxExtent)));
  for (Term index : indices)
    all.push_back(encoder(index) <= encoder(graph.size(maxExtent)) &&
                  encoder(index) >= encoder(graph.size(-maxExtent)));
  return all;
}
