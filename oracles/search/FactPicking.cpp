#include "oracles/search/FactPicking.h"
#include "semantics/core/Shape.h"

#include "llvm/ADT/SetOperations.h"

using namespace isomer;

static constexpr size_t maxInstances = 8, maxCorners = 16;
static constexpr uint64_t fewPositions = 16;

/// A bound on positions is tightest at a corner, or where the goal asks.
static SmallVector<Terms> cornersOf(Graph &graph, const Claim &claim,
                                    ArrayRef<Term> variables) {
  SmallVector<Terms> corners{{}};
  for (Term extent : claim.extents) {
    Terms choices{graph.make(Op::Sub, {extent, graph.size(1)}), graph.size(0)};
    llvm::append_range(choices, variables);
    choices.truncate(
        std::clamp<size_t>(maxCorners / corners.size(), 1, choices.size()));
    SmallVector<Terms> longer;
    for (const Terms &corner : corners)
      for (Term choice : choices)
        longer.emplace_back(corner).push_back(choice);
    corners = std::move(longer);
  }
  return corners;
}

/// The variable that a coordinate is, but for broadcasting.
static Term variableIn(Term coordinate) {
  if (coordinate->op == Op::Select && coordinate->operands[1]->isZero())
    coordinate = coordinate->operands[2];
  return coordinate->op == Op::Index ? coordinate : nullptr;
}

/// The position at which `pattern` reads what `read` does, as far as it says.
static Terms match(Term pattern, Term read, Terms position) {
  for (auto [own, other] : llvm::zip(pattern->operands, read->operands))
    if (Term variable = variableIn(own))
      position[variable->attribute] =
          variableIn(other) && own != variable ? variableIn(other) : other;
  return position;
}

/// Whether it multiplies two sizes, or may leave 64 bits.
static bool hasProduct(Term term) {
  bool isFound = false;
  walkValues(term, [&](Term part) {
    isFound |=
        part->op == Op::Wrap || (part->op == Op::Mul && !part->type.isFloat() &&
                                 !part->operands[1]->isConstant());
    return !isFound && !part->isArray();
  });
  return isFound;
}

static bool isSizeLimit(Term condition) {
  return condition->op == Op::Xor && condition->operands[0]->op == Op::Less &&
         hasProduct(condition);
}

/// The dynamic extents that terms use, not counting the shapes of arrays.
static llvm::DenseSet<Term> extentsIn(ArrayRef<Term> terms) {
  llvm::DenseSet<Term> extents;
  walkValues(terms, [&](Term term) {
    if (term->op == Op::Extent)
      extents.insert(term);
    return !term->isArray();
  });
  return extents;
}

std::vector<FactInstance> isomer::pickFacts(Graph &graph,
                                            ArrayRef<Claim> claims,
                                            ArrayRef<Term> domain, Term goal) {
  Terms reads = readsOf(goal);
  bool isGoalHard = hasProduct(goal);
  llvm::DenseSet<Term> used = extentsIn(goal);
  used.insert_range(extentsIn(domain));
  std::vector<FactInstance> facts;
  for (auto [number, claim] : llvm::enumerate(claims)) {
    Terms patterns = readsOf(claim.condition);
    auto isRead = [&](Term pattern) {
      return llvm::any_of(reads, [&](Term read) {
        return read->operands[0] == pattern->operands[0];
      });
    };
    // A fact about elements that the goal does not read only slows the solver.
    if (!patterns.empty() && llvm::none_of(patterns, isRead) &&
        llvm::any_of(patterns, [](Term p) { return p->operands.size() > 1; }))
      continue;

    // So does what is assumed of other extents and strides, and a limit on a
    // product unless the goal has one.
    if (claim.isAssumption && patterns.empty() &&
        (!llvm::set_intersects(extentsIn(claim.condition), used) ||
         (!isGoalHard && isSizeLimit(claim.condition))) &&
        claim.condition->dependsOnInput)
      continue;

    Terms origin(claim.extents.size(), graph.size(0));
    SmallVector<Terms> positions;
    if (claim.extents.size() == domain.size())
      positions.push_back(origin = graph.indices(domain));
    for (Term pattern : patterns)
      for (Term read : reads)
        if (pattern->operands[0] == read->operands[0] && !pattern->isClosed())
          if (Terms position = match(pattern, read, origin);
              positions.size() < maxInstances &&
              !llvm::is_contained(positions, position))
            positions.push_back(position);
    if (llvm::all_of(patterns, [](Term p) { return p->isClosed(); }))
      positions.append(cornersOf(graph, claim, graph.indices(domain)));
    if (positions.empty())
      positions.push_back(origin);
    for (const Terms &position : positions)
      facts.push_back({number, position});
  }
  return facts;
}

std::vector<FactInstance> isomer::sampleFacts(Graph &graph,
                                              ArrayRef<Claim> claims) {
  std::vector<FactInstance> facts;
  for (auto [number, claim] : llvm::enumerate(claims)) {
    Shape shape, position(claim.extents.size(), 0);
    for (Term extent : claim.extents)
      shape.push_back(extent->isConstant() ? extent->value.getSExtValue() : 1);
    do
      facts.push_back({number, graph.sizes(position)});
    while (volume(shape) <= fewPositions && nextPosition(position, shape));
    for (const Terms &corner : cornersOf(graph, claim, {}))
      facts.push_back({number, corner});
  }
  return facts;
}
