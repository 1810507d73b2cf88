#include "oracles/interpreter/Plan.h"
#include "oracles/interpreter/LaneOps.h"
#include "oracles/interpreter/Load.h"

#include "llvm/ADT/Sequence.h"

#include <numeric>

using namespace isomer;

/// A few blocks of this many lanes fit the first-level cache.
static constexpr int64_t maxLanes = 512;
/// What a longer fold reads does not stay in any cache, and whole rows come
/// from memory faster than pieces do.
static constexpr uint64_t longFold = 512, streamedLanes = 4096;
/// A shorter dimension does not repay the cost of calling a lane op.
static constexpr int64_t enoughLanes = 16;

static constexpr uint64_t stepsPerClockCheck = 4096;
/// In picoseconds: to compile an instruction, to run it, and for a lane that is
/// gathered or stored.
static constexpr uint64_t compileCost = 400'000, callCost = 8'000,
                          moveCost = 1'000;

namespace {
/// A set of index slots.
using Dims = uint64_t;

struct Instruction {
  Term term;
  Register *result;
  LaneOp laneOp = nullptr;
  std::array<const Register *, 3> operands{};
  const Load *load = nullptr;
  /// In picoseconds.
  uint64_t laneCost = 0;
};

class Plan {
public:
  /// The first `rank` dimensions of `domain` are the result's. Without `steps`
  /// the element is `inits[0]`.
  Plan(Interpreter &interpreter, ArrayRef<int64_t> domain, unsigned rank,
       ArrayRef<Term> inits, ArrayRef<Term> steps)
      : interpreter(interpreter), domain(domain), rank(rank), inits(inits),
        steps(steps), position(domain.size(), 0) {}

  Tensor run(std::optional<unsigned> preferredLane = std::nullopt);

private:
  Dims dimsOf(Term term);
  SmallVector<unsigned> listOf(Dims dims) const;
  uint64_t volumeOf(Dims dims) const;
  void chooseLane(std::optional<unsigned> preferred);
  bool varies(Term term) { return (dimsOf(term) & laneDims) != 0; }
  std::optional<int64_t> slopeOf(Term size);

  Register *newRegister(Type type, bool isVarying);
  Register *emit(Term term, bool isVarying, Instruction instruction);
  const Register *compile(Term term);
  const Register *compileAtFirstLane(Term size);
  const Register *compileVarying(Term term);
  const Register *compileNew(Term term);
  const Register *compileElement(Term element);
  const Register *compileMultiplyAdd(Term sum);
  const Register *hoist(Term term);
  Register *compileStep(Term step);

  void execute(ArrayRef<Instruction> code, size_t count);
  const Register *runBlock(size_t count);

  Interpreter &interpreter;
  ArrayRef<int64_t> domain;
  unsigned rank;
  ArrayRef<Term> inits, steps;

  /// The dimensions of the result along which it changes.
  Dims resultDims = 0;
  /// The lane's dimension, as a set that is empty if there is none.
  Dims laneDims = 0;
  unsigned lane = 0;
  int64_t numLanes = 1;
  /// The position of the first lane.
  Shape position;
  uint64_t stepsTaken = 0;

  llvm::BumpPtrAllocator memory;
  std::deque<Load> loads;
  llvm::DenseMap<Term, Dims> knownDims;
  llvm::DenseMap<Term, const Register *> compiled, atFirstLane, broadcasts;
  /// What runs once for each block, and what runs once for each step.
  std::vector<Instruction> blockCode, stepCode;
  Register *laneIndices = nullptr;
  SmallVector<const Register *> starts;
  SmallVector<Register *> accumulators, nextValues;
};
} // namespace

/// The operand whose bytes are the value of `term`.
static Term skipCopies(Term term) {
  while (term->op == Op::Bitcast ||
         (term->op == Op::Nondet && !(term->attribute & NaNBits)))
    term = term->operands[0];
  return term;
}

static bool changesAlong(const Tensor &tensor, size_t dim) {
  return tensor.strides[dim] != 0 || !tensor.patches.empty();
}

/// The dimensions along which `term` changes, given the tensors that it reads.
Dims Plan::dimsOf(Term term) {
  if (term->isClosed())
    return 0;
  if (term->op == Op::Index)
    return domain[term->attribute] > 1 ? term->indices : 0;
  if (term->op == Op::Accumulator)
    return resultDims;
  if (auto known = knownDims.find(term); known != knownDims.end())
    return known->second;

  Dims dims = 0;
  if (term->op == Op::Element) {
    const Tensor &tensor = interpreter.array(term->operands[0]);
    for (auto [dim, at] : llvm::enumerate(term->operands.drop_front()))
      dims |= changesAlong(tensor, dim) ? dimsOf(at) : 0;
  } else if (term->op != Op::Opaque) {
    for (Term operand : valueOperands(term))
      dims |= dimsOf(operand);
  }
  return knownDims[term] = dims;
}

SmallVector<unsigned> Plan::listOf(Dims dims) const {
  return llvm::filter_to_vector(
      llvm::seq<unsigned>(domain.size()),
      [&](unsigned dim) { return (dims >> dim & 1) != 0; });
}

uint64_t Plan::volumeOf(Dims dims) const {
  return volume(llvm::map_to_vector(listOf(dims),
                                    [&](unsigned dim) { return domain[dim]; }));
}

void Plan::chooseLane(std::optional<unsigned> preferred) {
  for (unsigned dim : listOf(resultDims))
    if (!laneDims || domain[dim] >= std::min(domain[lane], enoughLanes)) {
      lane = dim;
      laneDims = Dims(1) << dim;
    }
  if (preferred && (resultDims >> *preferred & 1)) {
    lane = *preferred;
    laneDims = Dims(1) << lane;
  }
  int64_t most =
      volume(domain.drop_front(rank)) > longFold ? streamedLanes : maxLanes;
  numLanes = laneDims ? std::min(domain[lane], most) : 1;
}

/// How much `size` grows from one lane to the next, if that is a constant.
std::optional<int64_t> Plan::slopeOf(Term size) {
  constexpr int64_t limit = INT32_MAX;
  if (!varies(size))
    return 0;
  if (size->op == Op::Index)
    return 1;
  if (size->op != Op::Add && size->op != Op::Mul)
    return std::nullopt;
  Term a = size->operands[0], b = size->operands[1];
  std::optional<int64_t> first = slopeOf(a), second;
  if (size->op == Op::Add)
    second = slopeOf(b);
  else if (b->isConstant())
    second = b->value.getSExtValue();
  if (!first || !second || std::abs(*first) > limit || *second > limit ||
      *second < -limit)
    return std::nullopt;
  return size->op == Op::Add ? *first + *second : *first * *second;
}

Register *Plan::newRegister(Type type, bool isVarying) {
  char *buffer = static_cast<char *>(memory.Allocate(
      (isVarying ? numLanes : 1) * type.storageBytes(), llvm::Align(16)));
  return new (memory) Register{buffer, buffer, isVarying};
}

Register *Plan::emit(Term term, bool isVarying, Instruction instruction) {
  instruction.result = newRegister(term->type, isVarying);
  if (instruction.laneOp)
    instruction.laneCost = costOf(instruction.laneOp, *term);
  interpreter.charge(compileCost / 1000);
  bool changesEachStep = term->accumulators || dimsOf(term) & ~resultDims;
  (changesEachStep ? stepCode : blockCode).push_back(instruction);
  return instruction.result;
}

const Register *Plan::compile(Term term) {
  term = skipCopies(term);
  if (const Register *known = compiled.lookup(term))
    return known;
  const Register *result = compileNew(term);
  return compiled[term] = result;
}

const Register *Plan::compileAtFirstLane(Term size) {
  if (size->op != Op::Index && !varies(size))
    return compile(size);
  if (const Register *known = atFirstLane.lookup(size))
    return known;
  const Register *result =
      size->op == Op::Index
          ? new (memory)
                Register{reinterpret_cast<char *>(&position[size->attribute])}
          : emit(size, false,
                 {size,
                  nullptr,
                  laneOpFor(*size),
                  {compileAtFirstLane(size->operands[0]),
                   compileAtFirstLane(size->operands[1])}});
  return atFirstLane[size] = result;
}

const Register *Plan::compileVarying(Term term) {
  const Register *own = compile(term);
  if (own->isVarying || !laneDims)
    return own;
  const Register *&wide = broadcasts[term];
  if (!wide)
    wide =
        emit(term, true, {term, nullptr, broadcastLaneOp(term->type), {own}});
  return wide;
}

const Register *Plan::compileElement(Term element) {
  const Tensor &tensor = interpreter.array(element->operands[0]);
  SmallVector<Load::Axis> axes;
  for (auto [dim, at] : llvm::enumerate(element->operands.drop_front())) {
    if (!changesAlong(tensor, dim))
      continue;
    std::optional<int64_t> slope = slopeOf(at);
    axes.push_back({static_cast<unsigned>(dim),
                    slope ? compileAtFirstLane(at) : compile(at),
                    slope.value_or(0)});
  }
  return emit(
      element, varies(element),
      {element, nullptr, nullptr, {}, &loads.emplace_back(tensor, axes)});
}

/// The inner loop of a matmul or a convolution, as one lane op.
const Register *Plan::compileMultiplyAdd(Term sum) {
  LaneOp laneOp = multiplyAddLaneOp(sum->type);
  if (sum->op != Op::Add || !laneOp)
    return nullptr;
  for (unsigned i : {0, 1}) {
    Term product = skipCopies(sum->operands[i]);
    if (product->op != Op::Mul || product->type != sum->type)
      continue;
    Term uniform = product->operands[0], varying = product->operands[1];
    if (varies(uniform))
      std::swap(uniform, varying);
    if (!varies(uniform) && varies(varying))
      return emit(sum, true,
                  {sum,
                   nullptr,
                   laneOp,
                   {compileVarying(sum->operands[1 - i]), compile(uniform),
                    compile(varying)}});
  }
  return nullptr;
}

/// Computes a part of a step ahead, if the steps would repeat it many times.
/// That also lays out a transposed operand along the lanes.
const Register *Plan::hoist(Term term) {
  Dims dims = dimsOf(term);
  Dims innerDims = llvm::maskTrailingOnes<Dims>(domain.size()) &
                   llvm::maskTrailingZeros<Dims>(rank);
  if (steps.empty() || term->accumulators || !(dims & ~resultDims) ||
      volumeOf(dims) > Tensor::maxDenseElements ||
      volumeOf((resultDims | innerDims) & ~dims) < enoughLanes)
    return nullptr;
  if (term->op == Op::Element && llvm::all_of(term->operands, [&](Term at) {
        return at->isClosed() || at->op == Op::Index;
      })) {
    ArrayRef<int64_t> strides = interpreter.array(term->operands[0]).strides;
    if (llvm::all_of(llvm::zip(term->operands.drop_front(), strides),
                     [&](auto axis) {
                       return !varies(get<0>(axis)) || get<1>(axis) <= 1;
                     }))
      return nullptr;
  }

  Tensor values = Plan(interpreter, domain, domain.size(), term, {}).run(lane);
  SmallVector<Load::Axis> axes;
  for (unsigned dim : listOf(dims))
    axes.push_back(
        {dim, new (memory) Register{reinterpret_cast<char *>(&position[dim])},
         laneDims >> dim & 1 ? 1 : 0});
  return emit(term, varies(term),
              {term, nullptr, nullptr, {}, &loads.emplace_back(values, axes)});
}

const Register *Plan::compileNew(Term term) {
  if (term->isClosed() || term->op == Op::Opaque) {
    Register *constant = newRegister(term->type, false);
    term->type.store(interpreter.scalar(term), constant->buffer);
    return constant;
  }
  if (term->op == Op::Accumulator)
    return accumulators[term->attribute];
  if (term->op == Op::Index) {
    if (!varies(term))
      return compileAtFirstLane(term);
    return laneIndices ? laneIndices
                       : laneIndices = newRegister(Type::size(), true);
  }
  if (term->op == Op::Wrap)
    return compile(interpreter.wrapped(term));
  if (const Register *result = hoist(term))
    return result;
  if (term->op == Op::Element)
    return compileElement(term);
  if (const Register *result = compileMultiplyAdd(term))
    return result;

  Instruction instruction{term, nullptr, laneOpFor(*term)};
  for (auto [slot, operand] :
       llvm::zip(instruction.operands, valueOperands(term)))
    slot = varies(term) ? compileVarying(operand) : compile(operand);
  return emit(term, varies(term), instruction);
}

/// A register whose buffer can be swapped with an accumulator's after a step.
Register *Plan::compileStep(Term step) {
  const Register *value = compileVarying(step);
  if (!stepCode.empty() && stepCode.back().result == value &&
      stepCode.back().laneOp && !llvm::is_contained(nextValues, value))
    return stepCode.back().result;
  stepCode.push_back(
      {step, newRegister(step->type, laneDims != 0), copyLaneOp(), {value}});
  return stepCode.back().result;
}

void Plan::execute(ArrayRef<Instruction> code, size_t count) {
  uint64_t cost = 0;
  for (const Instruction &instruction : code) {
    Register &result = *instruction.result;
    Lanes lanes{
        *instruction.term, result.isVarying ? count : 1, result.buffer, {}};
    cost += callCost + instruction.laneCost * lanes.count;
    if (instruction.load) {
      instruction.load->run(result, lanes.count);
      // A row of a tensor is used in place.
      cost += result.data == result.buffer ? moveCost * lanes.count : 0;
      continue;
    }
    for (size_t i = 0; i < lanes.operands.size() && instruction.operands[i];
         ++i)
      lanes.operands[i] = instruction.operands[i]->data;
    if (!instruction.laneOp(lanes))
      interpreter.stop(Interpreter::SizeOverflow);
  }
  interpreter.charge(cost / 1000);
}

const Register *Plan::runBlock(size_t count) {
  if (laneIndices) {
    auto *indices = reinterpret_cast<int64_t *>(laneIndices->buffer);
    std::iota(indices, indices + count, position[lane]);
  }
  execute(blockCode, count);
  if (steps.empty())
    return starts[0];

  for (auto [accumulator, start, init] : llvm::zip(accumulators, starts, inits))
    copyLaneOp()({*init, count, accumulator->buffer, {start->data}});
  auto inner = llvm::MutableArrayRef(position).drop_front(rank);
  do {
    execute(stepCode, count);
    for (auto [accumulator, next] : llvm::zip(accumulators, nextValues))
      std::swap(*accumulator, *next);
  } while (nextPosition(inner, domain.drop_front(rank)) &&
           (++stepsTaken % stepsPerClockCheck != 0 || interpreter.hasTime()));
  return accumulators[0];
}

Tensor Plan::run(std::optional<unsigned> preferredLane) {
  Type type = inits[0]->type;
  ArrayRef<int64_t> shape = domain.take_front(rank);
  Tensor nothing(type, shape, {});
  if (volume(shape) == 0)
    return nothing;

  Dims used = 0;
  for (Term term : llvm::concat<const Term>(inits, steps))
    used |= dimsOf(term);
  resultDims = used & llvm::maskTrailingOnes<Dims>(rank);
  knownDims.clear();
  chooseLane(preferredLane);
  uint64_t numElements = volumeOf(resultDims);
  uint64_t numSteps =
      llvm::SaturatingMultiply(numElements, volume(domain.drop_front(rank)));
  if (!interpreter.reserve(numElements, type) || !interpreter.spend(numSteps))
    return nothing;

  for (Term init : inits) {
    starts.push_back(compileVarying(init));
    accumulators.push_back(newRegister(init->type, laneDims != 0));
  }
  for (Term step : steps)
    nextValues.push_back(compileStep(step));
  interpreter.spend(compiled.size() * (Interpreter::termCost + numLanes));
  // A lane op call costs about as much as that many lanes.
  uint64_t cost = (steps.empty() ? blockCode : stepCode).size() *
                  llvm::divideCeil(numLanes + enoughLanes, numLanes);
  if (!interpreter.spend(llvm::SaturatingMultiply(numSteps, cost)))
    return nothing;

  SmallVector<unsigned> rows = listOf(resultDims & ~laneDims);
  Shape rowShape(rank, 1);
  for (unsigned dim : rows)
    rowShape[dim] = domain[dim];
  rows.append(listOf(laneDims));
  Tensor result(type, shape, rows);

  int64_t length = laneDims ? domain[lane] : 1;
  for (int64_t first = 0; first < length; first += numLanes) {
    size_t count = std::min(numLanes, length - first);
    Shape row(rank, 0);
    do {
      int64_t offset = 0;
      for (unsigned dim = 0; dim < rank; ++dim) {
        position[dim] = laneDims >> dim & 1 ? first : row[dim];
        offset += position[dim] * result.strides[dim];
      }
      copyLaneOp()({*inits[0],
                    count,
                    result.data() + offset * type.storageBytes(),
                    {runBlock(count)->data}});
      interpreter.charge(count * moveCost / 1000);
    } while (nextPosition(row, rowShape) && interpreter.hasTime());
  }
  return result;
}

Tensor isomer::computeTabulate(Interpreter &interpreter,
                               ArrayRef<int64_t> shape, Term body) {
  return Plan(interpreter, shape, shape.size(), body, {}).run();
}

Tensor isomer::computeFold(Interpreter &interpreter, const Fold &fold) {
  if (volume(interpreter.sizes(fold.inner)) == 0)
    return computeTabulate(interpreter, interpreter.sizes(fold.outer),
                           fold.inits[0]);
  Shape domain = interpreter.sizes(fold.domain());
  return Plan(interpreter, domain, fold.outer.size(), fold.inits, fold.steps)
      .run();
}
