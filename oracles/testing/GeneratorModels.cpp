// Inputs for deep programs, most of whose inputs are weights.

#include "oracles/testing/Generator.h"
#include "semantics/core/Fold.h"

#include "llvm/ADT/Sequence.h"

#include <cmath>

using namespace isomer;

namespace {
/// What a model does with an input.
struct Part {
  enum Role : uint8_t {
    Data,
    /// A factor in a sum of products.
    Matrix,
    /// Any other factor, and what is added to its product.
    Scale,
    Shift,
    /// Any other summand.
    Bias,
  };
  Role role = Data;
  /// The number of terms in a matrix's sums.
  double fanIn = 1;
};
} // namespace

/// The op that computes a value, however it was moved since.
static Term producerOf(Term term) {
  while (true) {
    if (term->op == Op::Nondet || term->op == Op::Element ||
        term->op == Op::Convert)
      term = term->operands[0];
    else if (term->op == Op::Tabulate)
      term = term->operands.back();
    else if (term->op == Op::Select && !term->operands[0]->isNondeterministic)
      term = term->operands[term->operands[1]->isConstant() ? 2 : 1];
    else
      return term;
  }
}

static std::vector<Part> partsOf(const Problem &problem) {
  std::vector<Part> parts(problem.graph.inputs().size());
  // Of two inputs in one op, the first is taken for the data.
  auto weightIn = [&](Term op) -> Part * {
    Term x = producerOf(op->operands[0]), y = producerOf(op->operands[1]);
    if (y->op != Op::Input ||
        (x->op == Op::Input && x->attribute > y->attribute))
      std::swap(x, y);
    return y->op == Op::Input && y->attribute < parts.size() &&
                   y->attribute > 0 && y->rank > 0 && x != y &&
                   x->dependsOnInput
               ? &parts[y->attribute]
               : nullptr;
  };
  auto assign = [&](ArrayRef<Term> roots, Op op, bool entersArrays,
                    auto partFor) {
    walkValues(roots, [&](Term term) {
      if (Part *part =
              term->op == op && term->type.isFloat() ? weightIn(term) : nullptr;
          part && part->role == Part::Data)
        *part = partFor(term);
      return entersArrays || !term->isArray();
    });
  };

  Terms outputs;
  for (Array output : problem.before.outputs())
    outputs.push_back(output.values);
  walkValues(outputs, [&](Term term) {
    if (term->op != Op::Fold)
      return true;
    Fold fold(term);
    double fanIn = 1;
    for (Term extent : fold.inner)
      fanIn *=
          extent->isConstant() ? static_cast<double>(extent->range.high) : 2;
    assign(fold.steps, Op::Mul, false,
           [&](Term) { return Part{Part::Matrix, fanIn}; });
    if (Term start = producerOf(fold.inits[0]);
        start->op == Op::Input && start->attribute > 0 &&
        start->attribute < parts.size() && start->rank == 1)
      parts[start->attribute].role = Part::Bias;
    return true;
  });
  assign(outputs, Op::Mul, true, [](Term) { return Part{Part::Scale}; });
  assign(outputs, Op::Add, true, [&](Term sum) {
    bool followsScale = llvm::any_of(sum->operands, [&](Term operand) {
      Term product = producerOf(operand);
      const Part *part = product->op == Op::Mul ? weightIn(product) : nullptr;
      return part && part->role == Part::Scale;
    });
    return Part{followsScale ? Part::Shift : Part::Bias};
  });
  return parts;
}

Tensor Generator::around(double centre, double radius, Type type,
                         ArrayRef<int64_t> shape) {
  std::vector<APInt> palette(std::clamp<uint64_t>(volume(shape), 1, 1024));
  for (APInt &bits : palette)
    bits = type.isFloat()
               ? type.encode(centre + type.decode(nextValue(type, Fraction)) *
                                          radius / 4)
               : nextValue(type, Small);
  return drawFrom(palette, type, shape);
}

Valuation Generator::realistic() {
  Valuation valuation = defined.empty() ? uniform(2, 0) : anyOf(defined);
  for (auto [input, part, tensor] :
       llvm::zip(graph.inputs(), partsOf(problem), valuation.inputs)) {
    if (input.isPoison || isIdle(input, tensor.shape) ||
        tensor.numElements() > Tensor::maxDenseElements)
      continue;
    // Each layer keeps a variance of about 1, most of it from its input.
    double radius = part.role == Part::Data || part.role == Part::Matrix
                        ? std::sqrt(3 / part.fanIn)
                        : 0.25;
    tensor = around(part.role == Part::Scale ? 1 : 0, radius, tensor.type,
                    tensor.shape);
  }
  return valuation;
}

/// Zeros before `stage`, small integers at it, and positive weights after it.
Valuation Generator::splatsAimedAt(const Program &program, const Stage &stage) {
  Valuation valuation = uniform(2, 0);
  ptrdiff_t reach = ptrdiff_t(1) << below(4);
  llvm::DenseSet<Term> seen;
  for (const Stage &reader : program.stages)
    walkValues(reader.values, [&](Term term) {
      bool isNew = seen.insert(term).second;
      if (!isNew || term->op != Op::Input || &stage - &reader > reach)
        return isNew;
      Tensor &tensor = valuation.inputs[term->attribute];
      double weight = std::ldexp(
          1.0,
          -static_cast<int>(llvm::Log2_64_Ceil(tensor.numElements() | 1) / 2));
      bool isNear = &reader <= &stage || !tensor.type.isFloat();
      tensor = Tensor::splat(tensor.type, tensor.shape,
                             isNear ? nextValue(tensor.type, Small)
                                    : tensor.type.encode(weight));
      return true;
    });
  return valuation;
}

/// The inputs in the order in which the stages first read them, and how many
/// are read up to `stage`.
static std::pair<std::vector<size_t>, size_t>
inputsInOrder(const Program &program, const Stage &stage) {
  std::vector<size_t> inputs;
  size_t numEarlier = 0;
  llvm::DenseSet<Term> seen;
  for (const Stage &reader : program.stages) {
    walkValues(reader.values, [&](Term term) {
      bool isNew = seen.insert(term).second;
      if (isNew && term->op == Op::Input)
        inputs.push_back(term->attribute);
      return isNew;
    });
    numEarlier = &reader <= &stage ? inputs.size() : numEarlier;
  }
  return {inputs, numEarlier};
}

/// The number of the channel at a position along a dimension, if it carries the
/// signal. There are about a dozen.
static std::optional<int64_t> channelAt(int64_t i, int64_t extent) {
  int64_t stride = std::max<int64_t>(extent / 12, 1);
  return i % stride == 0 ? std::optional(i / stride) : std::nullopt;
}

/// A weight that keeps the signal to its channels. `noise` gives small numbers,
/// which are all 0 far from the stage that is aimed at.
static Tensor channelled(Part::Role role, Type type, ArrayRef<int64_t> shape,
                         llvm::function_ref<double()> noise) {
  Tensor tensor = Tensor::dense(type, shape);
  double offset = noise(), turn = std::abs(8 * noise());
  Shape at(shape.size(), 0);
  do {
    std::optional<int64_t> channel = channelAt(at.back(), shape.back());
    double value = 0;
    if (!channel && role == Part::Shift)
      value = (at.back() % 2 ? 1 : -1) * (1 + std::abs(offset)) + offset;
    else if (channel && role != Part::Matrix)
      value = noise() + (role == Part::Scale ? 1 : 0);
    // One term in each sum keeps its enclosure as narrow as that of the term.
    else if (channel && at.size() > 1 &&
             channelAt(at.end()[-2], shape.end()[-2]) ==
                 (*channel + static_cast<int64_t>(turn)) % 12)
      value = 1 + noise();
    if (value != 0)
      tensor.set(at, type.encode(value));
  } while (nextPosition(at, shape));
  return tensor;
}

/// Positive values that grow along each dimension but the last, so that a shift
/// along one changes every mean.
static Tensor ramp(Type type, ArrayRef<int64_t> shape, double scale) {
  auto stored = llvm::to_vector(
      llvm::seq<unsigned>(std::max<size_t>(shape.size(), 2) - 1));
  stored.resize(std::min(stored.size(), shape.size()));
  Tensor tensor(type, shape, stored);
  Shape box(shape.take_front(stored.size())), at(box.size(), 0);
  char *next = tensor.data();
  do {
    double value = scale;
    for (auto [i, extent] : llvm::zip_equal(at, box))
      value *= std::exp2(4.0 * static_cast<double>(i + 1 - extent) /
                         static_cast<double>(extent));
    type.store(type.encode(value), next);
    next += type.storageBytes();
  } while (nextPosition(at, box));
  return tensor;
}

/// Each matrix takes a mean, in which nothing cancels. Only the weights that
/// are read just before `stage` may differ within, or be negative.
Valuation Generator::meansAimedAt(const Program &program, const Stage &stage,
                                  unsigned attempt) {
  auto [inputs, numEarlier] = inputsInOrder(program, stage);
  std::vector<Part> parts = partsOf(problem);
  double scale = std::array{8.0, 512.0, 0.5}[attempt % 3];
  Valuation valuation = uniform(2, 0);
  for (auto [place, input] : llvm::enumerate(inputs)) {
    Part part = parts[input];
    Tensor &tensor = valuation.inputs[input];
    Type type = tensor.type;
    if (tensor.numElements() > Tensor::maxDenseElements ||
        tensor.numElements() == 0 || !type.isFloat())
      continue;
    bool isNear = place < numEarlier && place + 2 >= numEarlier;
    double factor = (4 + static_cast<double>(below(8))) / 8;
    if (part.role == Part::Data)
      tensor = ramp(type, tensor.shape, scale);
    else if (part.role == Part::Matrix && isNear && attempt >= 6)
      tensor = around(0.5 / part.fanIn, 2 / part.fanIn, type, tensor.shape);
    else if (part.role == Part::Matrix || part.role == Part::Scale)
      tensor =
          Tensor::splat(type, tensor.shape, type.encode(factor / part.fanIn));
    else
      tensor = Tensor::splat(type, tensor.shape,
                             type.encode(factor * scale /
                                         (!isNear       ? 256
                                          : attempt % 2 ? -4
                                                        : 4)));
  }
  return valuation;
}

/// A normalisation doubles the width of an enclosure, unless most of its
/// operand is exact. So the signal keeps to a few channels, and each shift
/// fills the others anew. The matrices are zero but between the two
/// normalisations around `stage`, which leaves the rest to the residual
/// connections.
Valuation Generator::aimedAt(const Program &program, const Stage &stage,
                             unsigned attempt) {
  std::vector<Part> parts = partsOf(problem);
  auto has = [&](Part::Role role) {
    return std::ranges::count(parts, role, &Part::role) > 1;
  };
  if (attempt >= 10 || !has(Part::Matrix))
    return splatsAimedAt(program, stage);
  if (!has(Part::Shift))
    return meansAimedAt(program, stage, attempt);

  auto [inputs, numEarlier] = inputsInOrder(program, stage);
  auto isShift = [&](size_t place) {
    return parts[inputs[place]].role == Part::Shift;
  };
  size_t last = std::max<size_t>(numEarlier, 1) - 1,
         first = std::max<size_t>(last, 1) - 1;
  while (first > 0 && !isShift(first))
    --first;
  while (last + 1 < inputs.size() && !isShift(last))
    ++last;

  Valuation valuation = uniform(2, 0);
  for (auto [place, input] : llvm::enumerate(inputs)) {
    Part::Role role = parts[input].role;
    Tensor &tensor = valuation.inputs[input];
    Type type = tensor.type;
    bool isNear = place >= first && place <= last;
    if (tensor.numElements() > Tensor::maxDenseElements ||
        tensor.numElements() == 0 ||
        (!isNear && (role == Part::Matrix || role == Part::Bias)))
      continue;
    auto noise = [&] {
      return isNear
                 ? (oneIn(2) ? 1 : -1) * (2 + static_cast<double>(below(3))) / 8
                 : 0;
    };
    if (role != Part::Data && type.isFloat()) {
      tensor = channelled(role, type, tensor.shape, noise);
    } else if (attempt % 3 == 2 || tensor.numElements() <= 1) {
      tensor = around(0.5, 3, type, tensor.shape);
    } else {
      // With all rows alike, a run takes a small part of the time.
      Tensor row = around(0.5, 3, type, tensor.shape.back());
      tensor = Tensor(type, tensor.shape,
                      static_cast<unsigned>(tensor.shape.size() - 1));
      std::memcpy(tensor.data(), row.data(), row.numBytes());
    }
  }
  return valuation;
}
