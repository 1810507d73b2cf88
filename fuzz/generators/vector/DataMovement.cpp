// The vector ops that move elements, and compute nothing.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"
#include "fuzz/generators/memory/Spans.h"
#include "fuzz/generators/vector/Vectors.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::vector;

static void broadcast(Draft &d) {
  if (d.random.oneIn(3)) {
    VectorType type = anyVectorType(d);
    BroadcastOp::create(d, type, d.chain(type.getElementType()));
    return;
  }
  Vector source = anyVector(d, {.maxRank = 2});
  AxisList dims = axesOf(source.getType());
  for (VectorAxis &dim : dims)
    if (dim.count == 1 && !dim.isScalable)
      dim.count = d.anyExtent();
  if (!d.random.oneIn(4))
    dims.insert(dims.begin(), {d.anyExtent()});
  BroadcastOp::create(d, vectorOf(dims, source.getType().getElementType()),
                      source);
}

/// Often where the last insert went.
static SmallVector<OpFoldResult> anyPosition(Draft &d, Vector vector) {
  if (auto last = vector.getDefiningOp<InsertOp>();
      last && d.random.percent(weights::revisitsPlace))
    return last.getMixedPosition();
  ArrayRef<int64_t> shape = vector.getType().getShape();
  return llvm::map_to_vector(
      shape.take_front(d.random.between(!shape.empty(), shape.size())),
      [&](int64_t extent) { return d.mixedBelow(extent); });
}

static void extract(Draft &d) {
  Vector source = anyVector(d);
  ExtractOp::create(d, source, anyPosition(d, source));
}

static void insert(Draft &d) {
  Vector target = anyVector(d);
  SmallVector<OpFoldResult> position = anyPosition(d, target);
  AxisList dims = axesOf(target.getType());
  Type part = vectorOrScalar(ArrayRef(dims).drop_front(position.size()),
                             target.getType().getElementType());
  InsertOp::create(d, vectorOperand(d, part), target, position);
}

/// Shrinks `dim` to a part of itself, and returns where that starts.
static int64_t narrow(Draft &d, VectorAxis &dim) {
  if (dim.isScalable || d.random.oneIn(3))
    return 0;
  int64_t whole = std::exchange(dim.count, d.random.between(1, dim.count));
  return d.random.between(0, whole - dim.count);
}

static void extractSlice(Draft &d) {
  Vector source = anyVector(d, {.minRank = 1});
  AxisList dims = axesOf(source.getType());
  dims.resize(d.random.between(1, dims.size()));
  Extents offsets, sizes;
  for (VectorAxis dim : dims) {
    offsets.push_back(narrow(d, dim));
    sizes.push_back(dim.count);
  }
  ExtractStridedSliceOp::create(d, source, offsets, sizes,
                                Extents(dims.size(), 1));
}

static void insertSlice(Draft &d) {
  Vector target = anyVector(d, {.minRank = 1});
  AxisList dims = axesOf(target.getType()), part;
  size_t dropped = d.random.oneIn(3) ? d.random.below(dims.size()) : 0;
  Extents offsets;
  for (VectorAxis dim : ArrayRef(dims).take_front(dropped))
    offsets.push_back(d.random.between(0, dim.count - 1));
  for (VectorAxis dim : ArrayRef(dims).drop_front(dropped)) {
    offsets.push_back(narrow(d, dim));
    part.push_back(dim);
  }
  Value slice =
      vectorOperand(d, vectorOf(part, target.getType().getElementType()));
  InsertStridedSliceOp::create(d, slice, target, offsets,
                               Extents(part.size(), 1));
}

static void scalableSlice(Draft &d) {
  Type element = d.anyElement();
  int64_t count = d.anyExtent(), length = anyFactorOf(d, count);
  Value whole = d.chain(vectorOf(VectorAxis{count, true}, element));
  VectorType part = vectorOf(VectorAxis{length, d.random.oneIn(2)}, element);
  auto position = [&] { return length * d.random.below(count / length); };
  if (d.random.oneIn(2)) {
    Value slice = vectorOperand(d, part);
    whole = ScalableInsertOp::create(d, slice, whole, position());
  }
  if (d.random.oneIn(2))
    ScalableExtractOp::create(d, part, whole, position());
}

static void transpose(Draft &d) {
  Vector source = anyVector(d, {.minRank = 2, .maxRank = 4});
  TransposeOp::create(d, source,
                      d.random.permutation(source.getType().getRank()));
}

/// Another type of as many elements.
static VectorType reshaped(Draft &d, VectorType type) {
  AxisList dims;
  if (type.isScalable() || d.random.oneIn(2)) {
    for (VectorAxis dim : axesOf(type))
      if (dim.count > 1 || dim.isScalable || d.random.oneIn(3))
        dims.push_back(dim);
    if (dims.size() < 3 && !d.random.oneIn(3))
      dims.insert(dims.begin() + d.random.below(dims.size() + 1), {1});
  } else {
    int64_t left = type.getNumElements();
    for (int64_t n = d.random.between(0, 2); n > 0; --n) {
      dims.push_back({anyFactorOf(d, left)});
      left /= dims.back().count;
    }
    dims.push_back({left});
  }
  return vectorOf(dims, type.getElementType());
}

static void shapeCast(Draft &d) {
  Vector source = anyVector(d);
  ShapeCastOp::create(d, reshaped(d, source.getType()), source);
}

static void bitcast(Draft &d) {
  Vector source = anyVector(d);
  Type element = d.random.anyOf<Type>(
      {d.anyElement(), d.getI8Type(), d.getI16Type(), d.getI32Type()});
  AxisList dims = axesOf(source.getType());
  int64_t bits =
      widthOf(source.getType()) * (dims.empty() ? 1 : dims.back().count);
  int64_t count = bits / widthOf(element);
  if (source.getType().getElementType().isIndex() ||
      bits % widthOf(element) != 0 || count > (dims.empty() ? 1 : 32))
    return;
  if (!dims.empty())
    dims.back().count = count;
  BitCastOp::create(d, vectorOf(dims, element), source);
}

static void shuffle(Draft &d) {
  Vector first = anyVector(d, {.isFixed = true});
  AxisList dims = axesOf(first.getType());
  int64_t rows = 2;
  if (!dims.empty())
    rows = std::exchange(dims[0].count, d.anyExtent()) + dims[0].count;
  Value second =
      vectorOperand(d, vectorOf(dims, first.getType().getElementType()));
  // Runs of neighbours are what the directories look for.
  Extents mask{d.random.oneIn(2) ? 0 : d.random.between(0, rows - 1)};
  bool isRun = d.random.oneIn(3);
  for (int64_t n = d.anyExtent(); n > 1; --n)
    mask.push_back(isRun ? (mask.back() + 1) % rows
                         : d.random.between(0, rows - 1));
  if (d.uses(Feature::Poison))
    mask[d.random.below(mask.size())] = ShuffleOp::kPoisonIndex;
  ShuffleOp::create(d, first, second, mask);
}

static void interleave(Draft &d) {
  Vector even = anyVector(d);
  InterleaveOp::create(d, even, vectorOperand(d, even.getType()));
}

static void deinterleave(Draft &d) {
  Vector source = anyVector(d, {.minRank = 1});
  if (source.getType().getShape().back() % 2 == 0)
    DeinterleaveOp::create(d, source);
}

/// Takes a vector apart, and makes one of much the same elements.
static void rebuild(Draft &d) {
  constexpr int64_t maxElements = 12;
  Vector source = anyVector(d, {.maxRank = 2, .isFixed = true});
  VectorType type = source.getType();
  if (type.getNumElements() > maxElements)
    return;
  Values elements;
  if (d.random.oneIn(2))
    elements = ToElementsOp::create(d, source).getResults();
  for (int64_t at = elements.size(); at < type.getNumElements(); ++at)
    elements.push_back(ExtractOp::create(
        d, source, delinearize(at, computeStrides(type.getShape()))));
  if (d.random.oneIn(3))
    d.random.shuffle(elements);
  if (d.random.oneIn(3)) {
    Value other = d.of(type.getElementType());
    elements[d.random.below(elements.size())] = other;
  }
  if (d.random.oneIn(3)) {
    elements.erase(elements.begin(),
                   elements.begin() + d.random.below(elements.size()));
    type = VectorType::get(std::ssize(elements), type.getElementType());
  }
  FromElementsOp::create(d, reshaped(d, type), elements);
}

static void step(Draft &d) {
  VectorType type =
      anyVectorType(d, {.minRank = 1, .maxRank = 1}).clone(d.getIndexType());
  Values sides{StepOp::create(d, type),
               d.constant(type, d.random.between(-1, type.getDimSize(0) + 1))};
  d.random.shuffle(sides);
  auto predicate = static_cast<arith::CmpIPredicate>(
      d.random.between(0, arith::getMaxEnumValForCmpIPredicate()));
  if (!d.random.oneIn(4))
    arith::CmpIOp::create(d, predicate, sides[0], sides[1]);
}

static void mask(Draft &d) { anyMask(d, anyVectorType(d)); }

static void selectLanes(Draft &d) {
  Vector one = anyVector(d);
  Value other = vectorOperand(d, one.getType());
  arith::SelectOp::create(d, anyMask(d, one.getType()), one, other);
}

void isomer::addVectorDataMovementProductions(Productions &table) {
  constexpr Family family = Family::VectorDataMovement;
  table.add<BroadcastOp>(family, broadcast);
  table.add<ExtractOp>(family, extract);
  table.add<InsertOp>(family, insert);
  table.add<ExtractStridedSliceOp>(family, extractSlice);
  table.add<InsertStridedSliceOp>(family, insertSlice);
  table.add<ScalableExtractOp, ScalableInsertOp>(family, scalableSlice);
  table.add<TransposeOp>(family, transpose);
  table.add<ShapeCastOp>(family, shapeCast);
  table.add<BitCastOp>(family, bitcast);
  table.add<ShuffleOp>(family, shuffle);
  table.add<InterleaveOp>(family, interleave);
  table.add<DeinterleaveOp>(family, deinterleave);
  table.add<ToElementsOp, FromElementsOp>(family, rebuild);
  table.add<StepOp>(family, step);
  table.add<ConstantMaskOp, CreateMaskOp, VectorScaleOp>(family, mask);
  table.add<arith::SelectOp>(family, selectLanes);

  table.add(family, inTurn<insert, insert, extract>);
  table.add(family, inTurn<insert, transpose, extract>);
  table.add(family, inTurn<insertSlice, extractSlice>);
  table.add(family, inTurn<insertSlice, extract>);
  table.add(family, inTurn<broadcast, transpose>);
  table.add(family, inTurn<broadcast, shapeCast>);
}
