#include "semantics/machine/LastWriter.h"
#include "semantics/core/Polynomial.h"

#include "llvm/ADT/DenseSet.h"

using namespace isomer;

static constexpr size_t maxAtoms = 128, maxGuesses = 24;

Terms isomer::atomsOf(Term term) {
  Terms atoms;
  walkValues(term, [&](Term part) {
    if (part->isArray() || atoms.size() == maxAtoms)
      return false;
    if (part->type.isBoolean() && part->isClosed() && !part->isConstant() &&
        !llvm::is_contained({Op::And, Op::Or, Op::Xor}, part->op))
      atoms.push_back(part);
    return true;
  });
  return atoms;
}

Term isomer::differenceIn(Graph &graph, Term atom) {
  bool compares = (atom->op == Op::Less || atom->op == Op::Equal) &&
                  atom->operands[0]->type.isSize();
  return compares ? graph.make(Op::Sub, atom->operands) : nullptr;
}

Scalar LastWriter::distanceTo(Scalar coordinate) const {
  return ascends() ? coordinate - start : start + width - 1 - coordinate;
}

Scalar LastWriter::tripOf(Scalar coordinate) const {
  return floorDiv(distanceTo(coordinate), width);
}

Scalar LastWriter::isReached(Scalar coordinate, Scalar count) const {
  Scalar distance = distanceTo(coordinate);
  return (distance >= 0) & (distance < width * count);
}

Scalar LastWriter::isUntouched(Scalar coordinate, Scalar trip) const {
  return distanceTo(coordinate) >= width * trip;
}

/// Reads `coordinate = start + slope * trip` off a comparison.
static std::optional<LastWriter> guess(Graph &graph, Term difference,
                                       Term coordinate, Term trip) {
  auto [multiple, rest] = Polynomial(difference).split(coordinate);
  int64_t sign = multiple.asConstant().value_or(0);
  if (sign != 1 && sign != -1)
    return std::nullopt;
  auto [slope, start] = (rest * Polynomial::constant(-sign)).split(trip);
  if (!slope.isValid() || !start.isValid())
    return std::nullopt;

  LastWriter writer;
  writer.slope = {graph, slope.build(graph)};
  writer.start = {graph, start.build(graph)};
  writer.width =
      writer.slope.value->range.low > 0 ? writer.slope : -writer.slope;
  bool isFixed = writer.slope.value->depth < trip->depth &&
                 !contains(writer.start.value, trip) &&
                 !contains(writer.start.value, coordinate) &&
                 findAll(writer.start.value, Op::State, trip->depth).empty();
  if (!isFixed || writer.width.value->range.low <= 0)
    return std::nullopt;
  return writer;
}

/// Whether the trip plainly keeps all that earlier and later trips own.
static bool holds(Graph &graph, const LastWriter &writer, Term step, Term old,
                  Term coordinate, Term trip) {
  Scalar t(graph, trip);
  Scalar gap(graph, graph.newCounter(trip->depth, graph.size(INT64_MAX)));
  Scalar inside(graph, graph.newCounter(trip->depth, writer.width.value));
  return llvm::all_of(std::array{t + gap + 1, t - gap - 1}, [&](Scalar other) {
    Replacements there{{coordinate, (writer.firstOf(other) + inside).value}};
    return replaceOutsideArrays(graph, step, there) ==
           replaceOutsideArrays(graph, old, there);
  });
}

std::optional<LastWriter> LastWriter::find(Graph &graph, Term step, Term old,
                                           ArrayRef<Term> position, Term trip) {
  llvm::SmallDenseSet<std::tuple<Term, Term, Term>> tried;
  for (Term atom : atomsOf(step)) {
    Term difference = differenceIn(graph, atom);
    for (auto [dim, coordinate] : llvm::enumerate(position)) {
      if (!difference || coordinate->isConstant() || tried.size() > maxGuesses)
        continue;
      std::optional<LastWriter> writer =
          guess(graph, difference, coordinate, trip);
      if (!writer ||
          !tried.insert({coordinate, writer->start.value, writer->slope.value})
               .second ||
          !holds(graph, *writer, step, old, coordinate, trip))
        continue;
      writer->dim = dim;
      return writer;
    }
  }
  return std::nullopt;
}
