// The ops of `linalg` whose maps and bodies the program chooses.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/Tensors.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::linalg;

namespace {
/// The operands of a `linalg.generic`, of which the last is its output.
struct Nest {
  /// The first input, whose axes are the first loops, in any order.
  Nest(Draft &d, TensorValue first, int64_t numMoreLoops);

  /// Some of the loops, in any order.
  Extents anyLoops(unsigned percent) const;
  void add(ArrayRef<int64_t> axes, Type element, bool isRead = true);
  /// `body` gets the elements of the inputs, and that of the output.
  void finish(function_ref<Value(ValueRange, Value)> body);

  Draft &d;
  Mixed loops;
  Values operands;
  SmallVector<AffineMap> maps;
};
} // namespace

Nest::Nest(Draft &d, TensorValue first, int64_t numMoreLoops)
    : d(d), loops(sizesOf(d, first)), operands{first} {
  Extents axes = d.random.permutation(first.getType().getRank());
  if (d.random.oneIn(2))
    llvm::sort(axes);
  loops = applyPermutation(loops, invertPermutationVector(axes));
  loops.append(anySizes(d, numMoreLoops));
  maps.push_back(AffineMap::getMultiDimMapWithTargets(
      loops.size(), llvm::to_vector_of<unsigned>(axes), d.getContext()));
}

Extents Nest::anyLoops(unsigned percent) const {
  Extents axes = d.random.permutation(std::ssize(loops));
  llvm::erase_if(axes, [&](int64_t) { return !d.random.percent(percent); });
  if (d.random.oneIn(2))
    llvm::sort(axes);
  return axes;
}

void Nest::add(ArrayRef<int64_t> axes, Type element, bool isRead) {
  Mixed sizes;
  SmallVector<AffineExpr> results;
  for (int64_t axis : axes) {
    sizes.push_back(loops[axis]);
    results.push_back(d.getAffineDimExpr(axis));
  }
  operands.push_back(isRead ? tensorOf(d, sizes, element)
                            : destinationOf(d, sizes, element));
  maps.push_back(AffineMap::get(loops.size(), 0, results, d.getContext()));
}

static SmallVector<Type> elementsOf(ValueRange operands) {
  return llvm::map_to_vector(
      operands, [](Value value) { return getElementTypeOrSelf(value); });
}

static void addBody(Draft &d, Operation *op,
                    function_ref<Value(ValueRange, Value)> body) {
  op->getRegion(0).getBlocks().clear();
  Block *block = addBlock(d, op->getRegion(0), elementsOf(op->getOperands()));
  d.inside(block, [&] {
    linalg::YieldOp::create(d, body(block->getArguments().drop_back(),
                                    block->getArguments().back()));
  });
}

void Nest::finish(function_ref<Value(ValueRange, Value)> body) {
  SmallVector<utils::IteratorType> kinds;
  for (size_t loop = 0; loop < loops.size(); ++loop)
    kinds.push_back(maps.back().isFunctionOfDim(loop)
                        ? utils::IteratorType::parallel
                        : utils::IteratorType::reduction);
  addBody(d,
          GenericOp::create(d, operands.back().getType(),
                            ArrayRef(operands).drop_back(), operands.back(),
                            maps, kinds),
          body);
}

static Type anyElementLike(Draft &d, Value value) {
  return d.random.oneIn(4) ? d.anyElement() : getElementTypeOrSelf(value);
}

static void parallel(Draft &d) {
  TensorValue x = anyTensorValue(d);
  Nest nest(d, x, d.random.oneIn(5));
  for (int64_t n = d.random.between(0, 2); n > 0; --n) {
    Extents axes = nest.anyLoops(80);
    nest.add(axes, anyElementLike(d, x));
  }
  bool readsOutput = d.random.oneIn(5);
  Extents axes = nest.anyLoops(100);
  nest.add(axes, anyElementLike(d, x), readsOutput);
  nest.finish([&](ValueRange elements, Value old) {
    Values inputs(elements);
    if (readsOutput)
      inputs.push_back(old);
    if (!nest.loops.empty() && d.random.oneIn(4))
      inputs.push_back(IndexOp::create(d, d.random.below(nest.loops.size())));
    if (d.random.oneIn(3))
      inputs = {d.random.anyOf(inputs), d.random.anyOf(inputs)};
    return compute(d, old.getType(), inputs);
  });
}

static void reduction(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  Nest nest(d, x, 0);
  Extents axes = nest.anyLoops(50);
  nest.add(axes, anyElementLike(d, x));
  nest.finish([&](ValueRange elements, Value sum) {
    return accumulate(d, sum, compute(d, sum.getType(), elements));
  });
}

/// A matrix product, with its axes in any order and perhaps a batch.
static void product(Draft &d) {
  TensorValue x = anyTensorValue(d, 2);
  Nest nest(d, x, 1);
  auto last = std::ssize(nest.loops) - 1;
  Extents rhs, result;
  for (int64_t batch = 0; batch + 2 < last; ++batch) {
    rhs.push_back(batch);
    result.push_back(batch);
  }
  rhs.append({last - 1, last});
  result.append({last - 2, last});
  for (Extents *axes : {&rhs, &result})
    if (d.random.oneIn(5))
      d.random.shuffle(*axes);
  nest.add(rhs, x.getType().getElementType());
  nest.add(result, anyElementLike(d, x));
  nest.finish([&](ValueRange factors, Value sum) -> Value {
    Value a = convertTo(d, factors[0], sum.getType());
    Value b = convertTo(d, factors[1], sum.getType());
    if (d.random.oneIn(5))
      return accumulate(d, sum, combine(d, a, b));
    if (sum.getType().isFloat())
      return arith::AddFOp::create(d, sum, arith::MulFOp::create(d, a, b));
    return arith::AddIOp::create(d, sum, arith::MulIOp::create(d, a, b));
  });
}

static void map(Draft &d) {
  TensorValue x = anyTensorValue(d);
  Mixed sizes = sizesOf(d, x);
  Values inputs{x};
  if (d.random.oneIn(2))
    inputs.push_back(tensorOf(d, sizes, anyElementLike(d, x)));
  Value init = destinationOf(d, sizes, anyElementLike(d, x));
  addBody(d, MapOp::create(d, inputs, init, nullptr),
          [&](ValueRange elements, Value old) {
            return compute(d, old.getType(), elements);
          });
}

static void reduce(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  Mixed kept;
  Extents axes;
  for (auto [axis, size] : llvm::enumerate(sizesOf(d, x)))
    if (d.random.oneIn(2))
      axes.push_back(static_cast<int64_t>(axis));
    else
      kept.push_back(size);
  Value init = tensorOf(d, kept, x.getType().getElementType());
  addBody(d, ReduceOp::create(d, ValueRange{x}, init, axes, nullptr),
          [&](ValueRange elements, Value sum) {
            return accumulate(d, elements[0], sum);
          });
}

static void transpose(Draft &d) {
  TensorValue x = anyTensorValue(d, 1);
  Extents order = d.random.permutation(x.getType().getRank());
  TransposeOp::create(d, x,
                      destinationOf(d, applyPermutation(sizesOf(d, x), order),
                                    x.getType().getElementType()),
                      order);
}

static void broadcast(Draft &d) {
  TensorValue x = anyTensorValue(d);
  Mixed sizes = sizesOf(d, x);
  Extents added;
  for (int64_t axis = 0; axis <= std::ssize(sizes) && added.size() < 2; ++axis)
    if (d.random.oneIn(2)) {
      sizes.insert(sizes.begin() + axis, anySizes(d, 1)[0]);
      added.push_back(axis);
    }
  BroadcastOp::create(
      d, x, destinationOf(d, sizes, x.getType().getElementType()), added);
}

static void fill(Draft &d) {
  Type element = d.anyElement();
  Value init = destinationOf(d, anySizes(d, d.random.between(0, 3)), element);
  FillOp::create(d, anyFiller(d, element), init);
}

void isomer::addLinalgProductions(Productions &table) {
  using enum Family;
  for (Family family : {LinalgGeneric, LinalgElementwise}) {
    table.add<GenericOp, IndexOp, linalg::YieldOp>(family, parallel);
    table.add<TransposeOp>(family, transpose);
    table.add<BroadcastOp>(family, broadcast);
  }
  table.add<GenericOp>(LinalgGeneric, reduction);
  table.add<GenericOp>(LinalgGeneric, product);
  table.add<MapOp>(LinalgGeneric, map);
  table.add<ReduceOp>(LinalgGeneric, reduce);
  table.add<FillOp>(LinalgGeneric, fill);
  addNamedLinalgProductions(table);
}
