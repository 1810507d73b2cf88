#include "semantics/machine/Layout.h"

namespace isomer {

Scalar linearize(Builder &b, Index position, Index extents) {
  Scalar offset = b.size(0);
  for (auto [i, extent] : llvm::zip_equal(position, extents))
    offset = offset * extent + i;
  return offset;
}

Scalars delinearize(Scalar offset, Index extents) {
  Scalars position(extents.size());
  for (size_t dim = extents.size(); dim-- > 0;) {
    position[dim] = dim == 0 ? offset : mod(offset, extents[dim]);
    offset = floorDiv(offset, extents[dim]);
  }
  return position;
}

Scalar product(Builder &b, Index extents) {
  Scalar count = b.size(1);
  for (Scalar extent : extents)
    count = count * extent;
  return count;
}

Scalar isSamePosition(Builder &b, Index x, Index y) {
  Scalar same = b.boolean(true);
  for (auto [i, j] : llvm::zip_equal(x, y))
    same = same & (i == j);
  return same;
}

Scalars replaced(Index position, unsigned dim, Scalar value) {
  Scalars result(position);
  result[dim] = value;
  return result;
}

Scalar pick(ArrayRef<Scalar> scalars, Scalar i) {
  if (scalars.size() == 1)
    return scalars[0];
  Graph &graph = *i.graph;
  Terms poison = llvm::map_to_vector<4>(
      scalars, [](Scalar scalar) { return scalar.poison; });
  return Scalar(graph, graph.pick(valuesOf(scalars), i.value),
                graph.pick(poison, i.value))
      .poisonIf({graph, i.poison});
}

Scalars entriesOf(Builder &b, Array list) {
  Scalars entries;
  if (!list.extent(0).value->isConstant()) {
    b.unsupported("the length of its shape operand is dynamic");
    return entries;
  }
  for (int64_t i = 0; i < list.extent(0).value->value.getSExtValue(); ++i)
    entries.push_back(convert(list(b.size(i)), Type::size()));
  return entries;
}

Scalars broadcastExtents(Builder &b, Index x, Index y) {
  if (x.size() < y.size())
    std::swap(x, y);
  Scalars extents(x);
  for (auto [common, own] :
       llvm::zip_equal(llvm::drop_begin(extents, x.size() - y.size()), y)) {
    b.require((own == common) | (own == 1) | (common == 1),
              "the shapes cannot be broadcast");
    if (!own.value->isOne())
      common = own.value->isConstant() ? own : select(common == 1, own, common);
  }
  return extents;
}

Scalars broadcastPosition(Index position, Index common, Index own) {
  Scalars at(position.take_back(own.size()));
  for (auto [i, full, extent] :
       llvm::zip_equal(at, common.take_back(own.size()), own))
    if (extent.value != full.value)
      i = select(extent == 1, i.like(0), i);
  return at;
}

Array reshape(Builder &b, Array source, Index extents) {
  for (Scalar extent : extents)
    b.require(extent >= 0, "an extent is negative");
  b.require(product(b, extents) == product(b, source.extents()),
            "the number of elements changes");
  return b.tabulate(extents, [&](Index i) {
    return source(delinearize(linearize(b, i, extents), source.extents()));
  });
}

Array concat(Builder &b, ArrayRef<Array> parts, unsigned axis) {
  Scalars extents = replaced(parts[0].extents(), axis, b.size(0));
  for (Array part : parts) {
    b.require(isSamePosition(b, replaced(part.extents(), axis, extents[axis]),
                             extents),
              "the parts differ in an extent other than the axis");
    extents[axis] = extents[axis] + part.extent(axis);
  }
  return b.tabulate(extents, [&](Index i) {
    Scalar start = b.size(0), element = parts[0](i);
    for (auto [previous, part] : llvm::zip(parts, parts.drop_front())) {
      start = start + previous.extent(axis);
      element = select(i[axis] < start, element,
                       part(replaced(i, axis, i[axis] - start)));
    }
    return element;
  });
}

Array pad(Builder &b, Array source, Index low, Index high,
          function_ref<Scalar(Index)> padding) {
  Scalars extents;
  for (auto [before, extent, after] :
       llvm::zip_equal(low, source.extents(), high)) {
    b.require((before >= 0) & (after >= 0), "a padding is negative");
    extents.push_back(before + extent + after);
  }
  return b.tabulate(extents, [&](Index i) {
    Scalars inner;
    for (auto [at, before] : llvm::zip_equal(i, low))
      inner.push_back(at - before);
    Scalar inside = b.inBounds(inner, source.extents()), outside;
    b.when(!inside, [&] { outside = padding(i); });
    return select(inside, source(inner), outside);
  });
}

} // namespace isomer
