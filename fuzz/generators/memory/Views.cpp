// The memref ops that give another view of a buffer.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/memory/Accesses.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::memref;

static constexpr int64_t dynamic = ShapedType::kDynamic;

/// At times a value, so that the type does not tell.
static OpFoldResult maybeHidden(Draft &d, int64_t number) {
  if (d.uses(Feature::DynamicExtents))
    return d.index(number);
  return d.getIndexAttr(number);
}

namespace {
struct Slices {
  /// Adds one that lies within `extent`.
  void addWithin(Draft &d, int64_t extent) {
    int64_t size = d.random.oneIn(3) ? extent : d.random.between(1, extent);
    int64_t stride = 1;
    if (d.uses(Feature::Strides))
      stride = d.random.between(1, size > 1 ? (extent - 1) / (size - 1) : 3);
    offsets.push_back(d.mixedBelow(extent - (size - 1) * stride));
    sizes.push_back(maybeHidden(d, size));
    strides.push_back(maybeHidden(d, stride));
  }

  SmallVector<OpFoldResult> offsets, sizes, strides;
};
} // namespace

static Value subview(Draft &d, Buffer source) {
  Slices slices;
  for (int64_t extent : assuredShape(source))
    slices.addWithin(d, extent);
  auto &[offsets, sizes, strides] = slices;
  MemRefType type =
      SubViewOp::inferResultType(source.getType(), offsets, sizes, strides);
  // Of unit dimensions that look alike, the verifier takes the first to be
  // gone.
  int64_t toDrop = d.random.between(0, llvm::count(type.getShape(), 1));
  auto [allSteps, start] = type.getStridesAndOffset();
  Extents shape, steps;
  for (auto [extent, step] : llvm::zip(type.getShape(), allSteps))
    if (extent != 1 || toDrop-- <= 0) {
      shape.push_back(extent);
      steps.push_back(step);
    }
  type = MemRefType::get(shape, type.getElementType(),
                         StridedLayoutAttr::get(d.getContext(), start, steps),
                         type.getMemorySpace());
  return SubViewOp::create(d, type, source, offsets, sizes, strides);
}

static Value expand(Draft &d, Buffer source) {
  Extents shape;
  SmallVector<ReassociationIndices> groups;
  for (int64_t extent : source.getType().getShape()) {
    Extents parts{extent};
    if (shape.size() < 3 && !d.random.oneIn(3)) {
      int64_t factor = extent == dynamic ? 1 : anyFactorOf(d, extent);
      parts = {factor, extent / factor};
      d.random.shuffle(parts);
    }
    groups.emplace_back(llvm::to_vector(
        llvm::seq<int64_t>(shape.size(), shape.size() + parts.size())));
    shape.append(parts);
  }
  if (failed(
          ExpandShapeOp::computeExpandedType(source.getType(), shape, groups)))
    return source;
  // The builder could infer these, but the directory that it runs may crash.
  SmallVector<OpFoldResult> sizes;
  for (auto [dim, group] : llvm::enumerate(groups))
    for (int64_t at : group)
      sizes.push_back(shape[at] == dynamic
                          ? OpFoldResult(DimOp::create(d, source, dim))
                          : OpFoldResult(d.getIndexAttr(shape[at])));
  return ExpandShapeOp::create(d, shape, source, groups, sizes);
}

static Value collapse(Draft &d, Buffer source) {
  SmallVector<ReassociationIndices> groups;
  for (int64_t dim : llvm::seq(source.getType().getRank())) {
    if (dim == 0 || d.random.oneIn(4))
      groups.emplace_back();
    groups.back().push_back(dim);
  }
  if (!CollapseShapeOp::isGuaranteedCollapsible(source.getType(), groups))
    return source;
  return CollapseShapeOp::create(d, source, groups);
}

static Value transpose(Draft &d, Buffer source) {
  if (source.getType().getRank() == 0)
    return source;
  AffineMap order = AffineMap::getPermutationMap(
      d.random.permutation(source.getType().getRank()), d.getContext());
  return TransposeOp::create(d, source, AffineMapAttr::get(order));
}

/// To a type that tells less, and at times back.
static Value forget(Draft &d, Buffer source) {
  MemRefType type = source.getType();
  if (d.uses(Feature::Unranked)) {
    Value unranked = CastOp::create(
        d,
        UnrankedMemRefType::get(type.getElementType(), type.getMemorySpace()),
        source);
    RankOp::create(d, unranked);
    return CastOp::create(d, type, unranked);
  }
  Extents shape(type.getShape());
  for (int64_t &extent : shape)
    extent = d.random.oneIn(3) ? extent : dynamic;
  MemRefType::Builder vague(type);
  vague.setShape(shape);
  if (d.uses(Feature::Strides))
    vague.setLayout(StridedLayoutAttr::get(d.getContext(), dynamic,
                                           Extents(shape.size(), dynamic)));
  Value result = CastOp::create(d, MemRefType(vague), source);
  return d.random.oneIn(4) ? CastOp::create(d, type, result) : result;
}

static bool isDense(MemRefType type) {
  return type.hasStaticShape() && type.getLayout().isIdentity();
}

/// Takes the memref apart, and puts it together again.
static Value reassemble(Draft &d, Buffer source) {
  auto parts = ExtractStridedMetadataOp::create(d, source);
  return ReinterpretCastOp::create(d, parts.getBaseBuffer(), parts.getOffset(),
                                   getAsOpFoldResult(parts.getSizes()),
                                   getAsOpFoldResult(parts.getStrides()));
}

static Value reinterpret(Draft &d, Buffer source) {
  // The new offset counts from the start of the root, whatever lies between.
  auto root = dyn_cast<MemRefType>(rootOf(source).getType());
  if (!root || !isDense(root) ||
      root.getElementType() != source.getType().getElementType())
    return reassemble(d, source);
  int64_t rows = anyFactorOf(d, root.getNumElements());
  int64_t columns = root.getNumElements() / rows;
  Slices slices;
  slices.addWithin(d, columns);
  if (rows > 1) {
    size_t at = d.random.below(2);
    slices.sizes.insert(slices.sizes.begin() + at, maybeHidden(d, rows));
    slices.strides.insert(slices.strides.begin() + at, maybeHidden(d, columns));
  }
  return ReinterpretCastOp::create(d, source, slices.offsets[0], slices.sizes,
                                   slices.strides);
}

static Value reshape(Draft &d, Buffer source) {
  MemRefType type = source.getType();
  if (!isDense(type))
    return source;
  int64_t rows = anyFactorOf(d, type.getNumElements());
  Extents shape{rows, type.getNumElements() / rows};
  Value list = AllocaOp::create(d, MemRefType::get({2}, d.getIndexType()));
  for (auto [at, extent] : llvm::enumerate(shape)) {
    Value stored = d.index(extent);
    StoreOp::create(d, stored, list, d.index(at));
  }
  return ReshapeOp::create(d,
                           MemRefType::get(shape, type.getElementType(),
                                           AffineMap(), type.getMemorySpace()),
                           source, list);
}

static Value changeSpace(Draft &d, Buffer source) {
  MemRefType type =
      MemRefType::Builder(source.getType())
          .setMemorySpace(d.getI64IntegerAttr(d.random.between(0, 1)));
  return MemorySpaceCastOp::create(d, type, source);
}

static Value assumeAlignment(Draft &d, Buffer source) {
  return AssumeAlignmentOp::create(d, source, 1);
}

Buffer isomer::anyView(Draft &d, Buffer source) {
  return cast<Buffer>(d.random.anyOf({subview, subview, forget, forget, expand,
                                      collapse, transpose})(d, source));
}

/// A view shows only in what is read or written through it.
template <Value (*View)(Draft &, Buffer)>
static void through(Draft &d) {
  Buffer source = anyBuffer(d);
  if (d.random.oneIn(3))
    source = anyView(d, source);
  loadOrStore(d, cast<Buffer>(View(d, source)),
              d.random.oneIn(6) ? Style::Affine : Style::Plain);
}

static void viewBytes(Draft &d) {
  Type element = d.random.anyOf<Type>(
      {d.getI8Type(), d.getI16Type(), d.getI32Type(), d.anyFloat()});
  int64_t size = element.getIntOrFloatBitWidth() / 8;
  int64_t count = d.anyExtent(), skipped = d.random.between(0, 2);
  Value bytes =
      newBuffer(d, MemRefType::get({(skipped + count) * size}, d.getI8Type()));
  loadOrStore(d, ViewOp::create(d, MemRefType::get({count}, element), bytes,
                                d.index(skipped * size), ValueRange())
                     .getResult());
}

void isomer::addViewProductions(Productions &table) {
  using enum Family;
  for (Family family : {MemRef, MemRef, MemRef})
    table.add<SubViewOp>(family, through<subview>);
  table.add<ExpandShapeOp>(MemRef, through<expand>);
  table.add<CollapseShapeOp>(MemRef, through<collapse>);
  table.add<TransposeOp>(MemRef, through<transpose>);
  table.add<CastOp, RankOp>(MemRef, through<forget>);
  table.add<ExtractStridedMetadataOp>(MemRef, through<reassemble>);
  table.add<ReinterpretCastOp>(MemRef, through<reinterpret>);
  table.add<ReshapeOp>(MemRef, through<reshape>);
  table.add<MemorySpaceCastOp>(MemRef, through<changeSpace>);
  table.add<AssumeAlignmentOp>(MemRef, through<assumeAlignment>);
  table.add<ViewOp>(MemRef, viewBytes);
}
