#include "oracles/interpreter/Interpreter.h"
#include "oracles/interpreter/Plan.h"
#include "oracles/interpreter/Procedures.h"

#include "semantics/core/Evaluate.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;

/// An array up to this size is computed whole even for one element.
static constexpr uint64_t smallArray = 4096;
/// In nanoseconds, for visiting a term.
static constexpr uint64_t scalarCost = 150, arrayCost = 1000;

bool Interpreter::spend(uint64_t fuel) {
  if (fuel > budget.fuel)
    stop(OutOfFuel);
  if (hasStopped())
    return false;
  budget.fuel -= fuel;
  fuelSpent += fuel;
  return true;
}

bool Interpreter::reserve(uint64_t numElements, Type type) {
  bytesUsed = llvm::SaturatingMultiplyAdd<uint64_t>(
      numElements, type.storageBytes(), bytesUsed);
  if (bytesUsed > budget.bytes)
    stop(OutOfMemory);
  else // For the pages that are fresh.
    charge(numElements * type.storageBytes() / 2);
  return !hasStopped();
}

bool Interpreter::hasTime() {
  if (++timeChecks % 64 == 0 && budget.deadline.hasPassed())
    stop(OutOfFuel);
  return !hasStopped();
}

Shape Interpreter::sizes(ArrayRef<Term> extents) {
  Shape shape;
  for (Term extent : extents)
    shape.push_back(std::max<int64_t>(scalar(extent).getSExtValue(), 0));
  return shape;
}

Term Interpreter::wrapped(Term size) {
  if (size->op == Op::Wrap)
    return wrapped(size->operands[0]);
  if (size->op == Op::Add || size->op == Op::Mul)
    return graph.make(size->op,
                      {wrapped(size->operands[0]), wrapped(size->operands[1])});
  return graph.make({Op::Convert, Type::integer(64)}, size);
}

APInt Interpreter::computeScalar(Term term) {
  ArrayRef<Term> operands = valueOperands(term);
  switch (term->op) {
  case Op::Extent:
    return {64, static_cast<uint64_t>(valuation.extents[term->attribute])};
  case Op::Opaque: // Any value will do: such a run is never evidence.
    return {term->type.width, term->type.isBoolean() ? 0U : 1U};
  case Op::Select: // The other side may belong to a branch that does not run.
    return scalar(operands[isTrue(operands[0]) ? 1 : 2]);
  case Op::Wrap:
    return scalar(wrapped(term));
  case Op::Element: {
    Shape position;
    for (Term at : operands.drop_front())
      position.push_back(scalar(at).getSExtValue());
    return element(operands[0], position);
  }
  default:
    break;
  }
  SmallVector<APInt, 3> values;
  for (Term operand : operands)
    values.push_back(scalar(operand));
  std::optional<APInt> result = evaluate(*term, values);
  if (!result)
    stop(SizeOverflow);
  return result.value_or(APInt(term->type.width, 0));
}

APInt Interpreter::scalar(Term term) {
  if (term->isConstant())
    return term->value;
  if (auto known = scalars.find(term); known != scalars.end())
    return known->second;
  if (!spend(termCost) || !hasTime())
    return {term->type.width, 0};
  charge(scalarCost);
  APInt value = computeScalar(term);
  return scalars[term] = value;
}

APInt Interpreter::element(Term term, ArrayRef<int64_t> position) {
  Shape shape = sizes(term->extents());
  if (term->op == Op::Choose && !arrays.contains(term)) {
    ArrayRef<Term> parts = term->operands.take_back(3);
    return element(parts[isTrue(parts[0]) ? 1 : 2], position);
  }
  if (volume(shape) <= smallArray || arrays.contains(term) ||
      (term->op != Op::Tabulate && term->op != Op::Fold))
    return array(term).at(position);

  Terms at = graph.sizes(position);
  if (term->op == Op::Tabulate)
    return scalar(graph.substitute(term->operands.back(), at));
  return scalar(graph.element(Fold(term).at(graph, at).build(graph), {}));
}

Tensor Interpreter::computeArray(Term term) {
  Shape shape = sizes(term->extents());
  if (!spend(termCost * term->operands.size()))
    return {term->type, shape, {}};
  charge(arrayCost);
  switch (term->op) {
  case Op::Input:
    return valuation.inputs[term->attribute];
  case Op::Stored:
    runProcedure(*this, graph,
                 graph.procedures[Procedure::Key::of(term).procedure]);
    return arrays.contains(term) ? arrays[term] : Tensor(term->type, shape, {});
  case Op::Table: {
    Tensor table = Tensor::dense(term->type, shape);
    llvm::copy(graph.blob(term), table.data());
    return table;
  }
  case Op::List: {
    Tensor list = Tensor::dense(term->type, shape);
    for (auto [i, element] : llvm::enumerate(elementsOf(term)))
      term->type.store(scalar(element),
                       list.data() + i * term->type.storageBytes());
    return list;
  }
  case Op::Choose: {
    ArrayRef<Term> parts = term->operands.take_back(3);
    return array(parts[isTrue(parts[0]) ? 1 : 2]);
  }
  case Op::Tabulate:
    return computeTabulate(*this, shape, term->operands.back());
  default:
    return computeFold(*this, Fold(term));
  }
}

const Tensor &Interpreter::array(Term term) {
  if (auto known = arrays.find(term); known != arrays.end())
    return known->second;
  Tensor value = computeArray(term);
  return arrays[term] = std::move(value);
}

Tensor Interpreter::recompute(Term term, ArrayRef<Term> parts) {
  for (Term part : parts) {
    scalars.erase(part);
    arrays.erase(part);
  }
  llvm::SaveAndRestore freed(bytesUsed);
  return term->isArray() ? array(term)
                         : Tensor::splat(term->type, {}, scalar(term));
}

const Requirement *Interpreter::findViolation(const Program &program) {
  for (const Requirement &requirement : program.requirements) {
    bool isViolated = isTrue(requirement.guard) &&
                      array(requirement.holds).find(false).has_value();
    if (hasStopped())
      return nullptr;
    if (isViolated)
      return &requirement;
  }
  return nullptr;
}
