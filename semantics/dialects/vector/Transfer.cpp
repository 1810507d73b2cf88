#include "semantics/dialects/vector/Transfer.h"
#include "semantics/dialects/vector/Vector.h"

using namespace isomer;
using namespace isomer::vector;

Scalar vector::readElement(Translator &b, mlir::Value base, Index position) {
  return isMemRef(base.getType()) ? b.load(b.view(base), position)
                                  : b.read(b[base], position);
}

Transfer::Transfer(Translator &b, mlir::Value base, mlir::ValueRange indices,
                   mlir::VectorType type)
    : b(b), base(base), element(b.typeOf(type)), extents(b.extentsOf(type)),
      baseExtents(b.extentsOf(base)) {
  for (Scalar index : b.sizesOf(indices))
    start.push_back(b.definite(index, "an index"));
  auto baseType = cast<mlir::ShapedType>(base.getType());
  if (!baseType.hasRank() || baseType.getRank() != std::ssize(start))
    b.unsupported("it does not have one index for each dimension");
  if (b.typeOf(base) != element)
    b.unsupported("it changes the type of the elements");
  if (b.failure)
    return;

  // The dimensions of an element that is a vector.
  Index inner = Index(baseExtents).drop_front(start.size());
  if (valuesOf(inner) != valuesOf(Index(extents).take_back(inner.size())))
    b.unsupported("it changes the shape of the elements");
  start.resize(baseExtents.size(), b.size(0));
  for (size_t n = std::min(extents.size(), start.size()); n > 0; --n)
    axes.push_back({static_cast<unsigned>(extents.size() - n),
                    static_cast<unsigned>(start.size() - n)});
}

Transfer &Transfer::along(mlir::AffineMap map, ArrayRef<bool> inBounds) {
  if (b.failure)
    return *this;
  llvm::erase_if(axes,
                 [&](Axis axis) { return axis.inBase < map.getNumDims(); });
  for (unsigned dim = 0; dim < map.getNumResults(); ++dim)
    if (isa<mlir::AffineDimExpr>(map.getResult(dim)))
      axes.push_back({dim, map.getDimPosition(dim), inBounds[dim]});
  std::ranges::sort(axes, {}, &Axis::inBase);
  hasMap = true;
  // The positions are affine expressions.
  for (Axis axis : axes)
    if (!axis.isInBounds) {
      Scalar last = start[axis.inBase] + extents[axis.inVector] - 1;
      b.assume(apply(Op::Wrap, last) == last, "an index overflows");
    }
  return *this;
}

Transfer &Transfer::masked(mlir::Value mask) {
  if (mask)
    masks.push_back(mask);
  return *this;
}

bool Transfer::hasMeaning() const {
  if (!hasMap && axes.size() < extents.size())
    b.unsupported("the vector has more dimensions than the memory");
  Terms shape;
  for (Axis axis : axes)
    shape.push_back(extents[axis.inVector].value);
  if (shape.empty())
    shape.push_back(b.graph.size(1));
  for (mlir::Value mask : masks)
    if (b[mask].values->extents() != ArrayRef(shape))
      b.unsupported("its mask does not have the shape of the access");
  return !b.failure;
}

Scalar Transfer::isEnabled(mlir::Value mask, Index lane) const {
  Scalars at;
  for (Axis axis : axes)
    at.push_back(lane[axis.inVector]);
  // The mask of a single element has length 1.
  return vector::isEnabled(b, mask, at.empty() ? Scalars{b.size(0)} : at);
}

Scalars Transfer::positionOf(Index lane) const {
  Scalars at = start;
  for (Axis axis : axes)
    at[axis.inBase] = at[axis.inBase] + lane[axis.inVector];
  return at;
}

/// A transfer may run out of bounds only "as the index increases".
Scalar Transfer::isMoved(Index lane) const {
  Scalar moves = b.boolean(true);
  Scalars at = positionOf(lane);
  for (Axis axis : axes)
    if (!axis.isInBounds)
      moves = moves & (at[axis.inBase] < baseExtents[axis.inBase]);
  Scalar isOn = b.boolean(true);
  for (mlir::Value mask : masks) {
    moves = moves && isEnabled(mask, lane);
    isOn = isOn && isEnabled(mask, lane);
  }
  // A lane that is past the end in one dimension still keeps the promises of
  // the others.
  if (llvm::all_of(axes, std::mem_fn(&Axis::isInBounds)))
    return moves;
  for (auto [dim, position] : llvm::enumerate(at))
    if (const Axis *axis = std::ranges::find(axes, dim, &Axis::inBase);
        axis == axes.end() ? !masks.empty() : axis->isInBounds)
      b.require(!Scalar(b.graph, isOn.value) |
                    b.inBounds(position, baseExtents[dim]),
                "an access is out of bounds");
    else if (axis != axes.end() && axes.size() > 1)
      b.require(!Scalar(b.graph, isOn.value) | (position >= 0),
                "an access is out of bounds");
  return moves;
}

/// Those that no lane runs along must be, even if no lane moves.
void Transfer::requireOtherIndicesInBounds() const {
  if (!hasMap || !masks.empty())
    return;
  for (auto [dim, at] : llvm::enumerate(start))
    if (std::ranges::find(axes, dim, &Axis::inBase) == axes.end())
      b.require(b.inBounds(at, baseExtents[dim]), "an access is out of bounds");
}

Array Transfer::read(function_ref<Scalar(Index)> padding) const {
  if (!hasMeaning())
    return {};
  requireOtherIndicesInBounds();
  return b.tabulate(extents, [&](Index lane) {
    Scalar moves = b.definite(isMoved(lane), "the mask"), value;
    b.when(moves, [&] { value = readElement(b, base, positionOf(lane)); });
    return select(moves, value, padding(lane));
  });
}

Array Transfer::read() const {
  return read([&](Index) { return b.poison(element); });
}

void Transfer::store(Array values) const {
  requireOtherIndicesInBounds();
  View view = b.view(base);
  Scalars box;
  for (Axis axis : axes)
    box.push_back(extents[axis.inVector]);
  b.nest(box, [&](Index i) {
    Scalars lane(extents.size(), b.size(0));
    for (auto [axis, at] : llvm::zip_equal(axes, i))
      lane[axis.inVector] = at;
    b.when(b.definite(isMoved(lane), "the mask"),
           [&] { b.store(view, positionOf(lane), values(lane)); });
  });
}

Array Transfer::insert(Array values) const {
  // It is defined just where reading is.
  read();
  Scalars box(start.size(), b.size(1));
  for (Axis axis : axes)
    box[axis.inBase] = extents[axis.inVector];
  return b.tabulate(baseExtents, [&](Index i) {
    Scalars inner, lane(extents.size(), b.size(0));
    for (auto [at, first] : llvm::zip_equal(i, start))
      inner.push_back(at - first);
    for (Axis axis : axes)
      lane[axis.inVector] = inner[axis.inBase];
    Scalar isHit = b.inBounds(inner, box);
    for (mlir::Value mask : masks)
      isHit = isHit & Scalar(b.graph, isEnabled(mask, lane).value);
    return select(isHit, values(lane), b[base](i));
  });
}

Arrays Transfer::write(Array values) const {
  if (!hasMeaning())
    return {};
  if (!isMemRef(base.getType()))
    return {insert(values)};
  store(values);
  return {};
}
