#include "oracles/smt/Facts.h"
#include "oracles/interpreter/Tensor.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"

using namespace isomer;

static constexpr size_t maxInstances = 8, maxCorners = 16;
static constexpr uint64_t fewPositions = 16;

Terms isomer::readsOf(ArrayRef<Term> terms) {
  Terms reads;
  walkValues(terms, [&](Term term) {
    if (term->op == Op::Element)
      reads.push_back(term);
    return !term->isArray();
  });
  return reads;
}

Claim::Claim(Graph &graph, Normalizer &normalize,
             const Requirement &requirement)
    : extents(normalize(requirement.holds->extents())),
      condition(graph.implies(
          normalize(requirement.guard),
          normalize.element(requirement.holds, graph.indices(extents)))),
      isAssumption(requirement.isAssumption && requirement.maxTrips == 0) {}

Facts::Facts(const Problem &problem, Normalizer &normalize)
    : graph(problem.graph) {
  for (const Requirement &requirement : problem.before.requirements)
    if (Claim claim(graph, normalize, requirement); !claim.condition->isTrue())
      all.push_back(std::move(claim));
}

Term Facts::instance(const Claim &claim, ArrayRef<Term> position) const {
  return graph.implies(graph.inBounds(position, claim.extents),
                       graph.substitute(claim.condition, position));
}

/// A bound on positions is tightest at a corner, or where the goal asks.
SmallVector<Terms> Facts::cornersOf(const Claim &claim,
                                    ArrayRef<Term> variables) const {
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

Terms Facts::relevantTo(ArrayRef<Term> domain, Term goal) const {
  Terms reads = readsOf(goal);
  bool isGoalHard = hasProduct(goal);
  llvm::DenseSet<Term> used = extentsIn(goal);
  used.insert_range(extentsIn(domain));
  llvm::SetVector<Term> facts;
  for (const Claim &claim : all) {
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
      positions.append(cornersOf(claim, graph.indices(domain)));
    if (positions.empty())
      positions.push_back(origin);
    for (const Terms &position : positions)
      facts.insert(instance(claim, position));
  }
  return Terms(facts.getArrayRef());
}

Terms Facts::samples() const {
  Terms facts;
  for (const Claim &claim : all) {
    Shape shape, position(claim.extents.size(), 0);
    for (Term extent : claim.extents)
      shape.push_back(extent->isConstant() ? extent->value.getSExtValue() : 1);
    do
      facts.push_back(instance(claim, graph.sizes(position)));
    while (volume(shape) <= fewPositions && nextPosition(position, shape));
    for (const Terms &corner : cornersOf(claim, {}))
      facts.push_back(instance(claim, corner));
  }
  return facts;
}

namespace {
struct Simplifier {
  explicit Simplifier(Graph &graph) : graph(graph) {}

  void learn(Term fact) {
    replacements[fact] = graph.boolean(true);
    if (fact->op == Op::And) {
      learn(fact->operands[0]);
      learn(fact->operands[1]);
    } else if (fact->op == Op::Xor && fact->operands[1]->isTrue()) {
      replacements[fact->operands[0]] = graph.boolean(false);
    } else if (fact->op == Op::Equal && fact->operands[1]->op == Op::Wrap &&
               fact->operands[1]->operands[0] == fact->operands[0]) {
      replacements[fact->operands[1]] = fact->operands[0];
    }
  }

  Term operator()(Term term) {
    if (term->isArray() || term->op == Op::Index)
      return term;
    if (Term found = replacements.lookup(term))
      return found;
    Term result = graph.mapOperands(term, *this);
    return replacements[term] = result;
  }

  Graph &graph;
  llvm::DenseMap<Term, Term> replacements;
};
} // namespace

Term isomer::simplifyUnder(Graph &graph, ArrayRef<Term> facts, Term term) {
  Simplifier simplifier(graph);
  for (Term fact : facts)
    if (!fact->isConstant())
      simplifier.learn(fact);
  return simplifier(term);
}
