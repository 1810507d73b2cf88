// The ops that apply a region across the elements of tensors.

#include "semantics/dialects/stablehlo/StableHlo.h"

namespace isomer::stablehlo {

namespace {
/// The inputs and the initial values of a reduction, in its body's types.
struct Reduction {
  Reduction(Translator &b, GenericOp &op);

  Scalars combine(Index x, Index y) const {
    return runOnScalars(b, body, joined(x, y), inits);
  }
  Scalars at(Index position) const {
    return llvm::map_to_vector<4>(inputs, [&](Array x) { return x(position); });
  }
  /// At each position in `extents`, reduces the elements that `source` gives.
  Arrays over(Index extents, Index steps,
              function_ref<Scalars(Index, Index)> source) const;

  Translator &b;
  mlir::Region &body;
  Arrays inputs;
  Scalars inits;
};
} // namespace

Reduction::Reduction(Translator &b, GenericOp &op)
    : b(b), body(op->getRegion(0)) {
  unsigned count = op->getNumResults();
  if (!expect(b,
              count > 0 && op->getNumOperands() == 2 * count && !body.empty() &&
                  body.getNumArguments() == 2 * count,
              "it does not have an input and an initial value for each result"))
    return;
  for (unsigned i = 0; i < count; ++i) {
    mlir::Type type = body.getArgument(i).getType();
    inputs.push_back(converted(b, op->getOperand(i), type));
    Array init = converted(b, op->getOperand(count + i), type);
    if (!expect(b, init.rank() == 0, "an initial value is no scalar"))
      return;
    inits.push_back(init());
  }
  requireSameShape(b, inputs);
  if (b.failure)
    return;
  // An implementation may take in the initial values any number of times.
  b.leaveOpen(Portability::OfValues, "its initial value is not neutral", [&] {
    b.forEach(inputs[0].extents(), [&](Index i) {
      for (const Scalars &both : {combine(inits, at(i)), combine(at(i), inits)})
        for (auto [x, y] : llvm::zip_equal(both, at(i)))
          b.require(isSameValue(x, y), "it is not neutral");
    });
    if (Scalar init = inits[0]; init.value->isClosed())
      b.program.hints.push_back((init == 0).value);
  });
}

Arrays Reduction::over(Index extents, Index steps,
                       function_ref<Scalars(Index, Index)> source) const {
  Arrays results;
  for (size_t result = 0; result < inits.size(); ++result)
    results.push_back(b.tabulate(extents, [&](Index i) {
      return b.reduce(steps, inits, [&](Index k, Index state) {
        return combine(state, at(source(i, k)));
      })[result];
    }));
  auto isBitEncoded = [&](mlir::Type type) {
    return NumberType::of(b, type).isBitEncoded();
  };
  if (!b.failure && b.policy != FloatPolicy::Exact &&
      llvm::any_of(body.getArgumentTypes(), isBitEncoded))
    noteFreeOrder(b, results);
  return results;
}

static Arrays reduce(Translator &b, GenericOp &op) {
  Reduction reduction(b, op);
  if (b.failure)
    return {};
  Scalars extents = reduction.inputs[0].extents();
  Dimensions reduced = op.dimensions("dimensions", extents.size());
  llvm::sort(reduced);
  Dimensions kept = otherDimensions(b, extents.size(), reduced);
  return reduction.over(selected(extents, kept), selected(extents, reduced),
                        [&](Index i, Index k) {
                          Scalars at(extents.size());
                          assign(at, kept, i);
                          assign(at, reduced, k);
                          return at;
                        });
}

static Window windowOf(Translator &b, GenericOp &op, unsigned rank) {
  Window window(b, op, sizesOr(b, op, "window_dimensions", rank),
                "base_dilations", "window_dilations");
  for (Scalar size : window.sizes)
    expect(b, (size > 0).value->isTrue(), "its window is empty");
  return window;
}

static Arrays reduceWindow(Translator &b, GenericOp &op) {
  Reduction reduction(b, op);
  if (b.failure)
    return {};
  Scalars extents = reduction.inputs[0].extents();
  Window window = windowOf(b, op, extents.size());
  if (b.failure)
    return {};
  for (auto [input, init] : llvm::zip_equal(reduction.inputs, reduction.inits))
    input = padded(b, input, init, window.low, window.high, window.interior);
  return reduction.over(window.count(extents), window.sizes,
                        [&](Index i, Index k) { return window.at(i, k); });
}

/// For each place of the window, the number of the element in it that `choice`
/// selects, or -1 if it holds only padding.
static Array selectInWindows(Translator &b, Array operand, const Window &window,
                             mlir::Region &choice) {
  Type i64 = Type::integer(64);
  return b.tabulate(window.count(operand.extents()), [&](Index place) {
    Scalars start{b.constant(i64, -1), b.constant(operand.type(), 0)};
    return b.reduce(window.sizes, start, [&](Index k, Index best) {
      Scalars at = window.at(place, k);
      for (auto [position, low] : llvm::zip_equal(at, window.low))
        position = position - low;
      Scalar x = operand(at);
      Scalar isTaken = b.inBounds(at, operand.extents()) &&
                       (best[0] < 0 || !runOnScalars(b, choice, {best[1], x},
                                                     b.boolean(false))[0]);
      return Scalars{
          select(isTaken, convert(linearize(b, k, window.sizes), i64), best[0]),
          select(isTaken, x, best[1])};
    })[0];
  });
}

static Array selectAndScatter(Translator &b, GenericOp &op) {
  mlir::Type type = op->getResult(0).getType();
  Array operand = b[op->getOperand(0)],
        source = converted(b, op->getOperand(1), type),
        init = converted(b, op->getOperand(2), type);
  Window window = windowOf(b, op, operand.rank());
  if (!expect(b,
              init.rank() == 0 && !op.has("base_dilations") &&
                  !op.has("window_dilations"),
              "its initial value is no scalar, or it has dilations"))
    return {};
  Array selection = selectInWindows(b, operand, window, op->getRegion(0));
  requireSameShape(b, {selection, source});
  if (b.failure)
    return {};

  // Those of the source come in order as the window is walked backwards.
  auto scatterAt = [&](Index i, Index fromEnd, Scalar soFar) {
    Scalars offset, place;
    Scalar isHit = b.boolean(true);
    for (auto [dim, k] : llvm::enumerate(fromEnd)) {
      offset.push_back(window.sizes[dim] - 1 - k);
      Scalar start = i[dim] + window.low[dim] - offset[dim];
      place.push_back(floorDiv(start, window.strides[dim]));
      isHit = isHit & (mod(start, window.strides[dim]) == 0);
    }
    isHit = (isHit & b.inBounds(place, source.extents())) &&
            selection(place) ==
                convert(linearize(b, offset, window.sizes), selection.type());
    return select(
        isHit,
        runOnScalars(b, op->getRegion(1), {soFar, source(place)}, soFar)[0],
        soFar);
  };
  b.leaveOpen(Portability::OfValues, "the order of its sums matters", [&] {
    b.forEach(source.extents(), [&](Index i) {
      Scalar x = source(i);
      b.require(
          isSameValue(runOnScalars(b, op->getRegion(1), {init(), x}, x)[0], x),
          "its initial value is not neutral");
      // Small whole numbers have the same sum in any order.
      if (x.type().isFloat())
        b.require((round(x, Down) == x) & (abs(x) <= 16), "a sum is rounded");
    });
  });
  return b.tabulate(operand.extents(), [&](Index i) {
    return b.reduce(window.sizes, init(), [&](Index k, Scalar soFar) {
      return scatterAt(i, k, soFar);
    });
  });
}

static Array map(Translator &b, GenericOp &op) {
  Arrays inputs = b[op->getOperands()];
  if (!expect(b, !inputs.empty(), "it has no operands"))
    return {};
  requireSameShape(b, inputs);
  if (!expect(b,
              llvm::equal(op.integers("dimensions"),
                          llvm::seq<int64_t>(inputs[0].rank())),
              "its dimensions are not all those of its operands"))
    return {};
  return b.tabulate(inputs[0].extents(), [&](Index i) {
    return runOnScalars(
        b, op->getRegion(0),
        llvm::map_to_vector<4>(inputs, [&](Array x) { return x(i); }),
        b.constant(b.typeOf(op->getResult(0)), 0))[0];
  });
}

void addReductionRules(Rules &rules) {
  add(rules, "stablehlo.reduce", {Arity::any, Arity::any, 1}, reduce);
  add(rules, "stablehlo.reduce_window", {Arity::any, Arity::any, 1},
      reduceWindow);
  add(rules, "stablehlo.select_and_scatter", {3, 1, 2}, selectAndScatter);
  add(rules, "stablehlo.map", {Arity::any, 1, 1}, map);
}

} // namespace isomer::stablehlo
