#include "semantics/machine/View.h"

using namespace isomer;

Strided Strided::rowMajor(Builder &b, Index sizes) {
  Strided layout{b.size(0), Scalars(sizes.size(), b.size(1))};
  for (size_t dim = sizes.size(); dim-- > 1;)
    layout.strides[dim - 1] = layout.strides[dim] * sizes[dim];
  return layout;
}

Scalar Strided::operator()(Index position) const {
  Scalar sum = offset;
  for (auto [i, stride] : llvm::zip_equal(position, strides))
    if (!stride.value->isZero())
      sum = sum + (stride.value->isOne() ? i : i * stride);
  return sum;
}

View View::whole(Builder &b, unsigned buffer, Type element, Index sizes,
                 Strided layout) {
  View view = flat(b, buffer, b.size(0), element, sizes, std::move(layout));
  auto &axes = view.targets[0].axes.emplace(
      sizes.size(), Strided{b.size(0), Scalars(sizes.size(), b.size(0))});
  for (auto [dim, axis] : llvm::enumerate(axes))
    axis.strides[dim] = b.size(1);
  return view;
}

View View::flat(Builder &b, unsigned buffer, Scalar base, Type element,
                Index sizes, Strided layout) {
  return {element,
          Scalars(sizes),
          std::move(layout),
          {{b.boolean(true), buffer, std::nullopt, base}}};
}

View View::select(Scalar condition, const View &a, const View &b) {
  auto either = [&](Index x, Index y) {
    Scalars chosen;
    for (auto [first, second] : llvm::zip_equal(x, y))
      chosen.push_back(isomer::select(condition, first, second));
    return chosen;
  };
  View view{a.element,
            either(a.sizes, b.sizes),
            {isomer::select(condition, a.layout.offset, b.layout.offset),
             either(a.layout.strides, b.layout.strides)},
            {}};
  for (auto [side, isTaken] : {std::pair(&a, condition), {&b, !condition}})
    for (Target target : side->targets) {
      target.applies = target.applies & isTaken;
      if (!target.applies.value->isFalse())
        view.targets.push_back(target);
    }
  view.isBase = a.isBase || b.isBase;
  return view;
}

static Strided compose(const Strided &outer, ArrayRef<Strided> map,
                       size_t rank) {
  Strided result{outer.offset, Scalars(rank, outer.offset.like(0))};
  for (auto [stride, inner] : llvm::zip_equal(outer.strides, map)) {
    if (stride.value->isZero())
      continue;
    result.offset = result.offset + stride * inner.offset;
    for (auto [sum, step] : llvm::zip_equal(result.strides, inner.strides))
      if (!step.value->isZero())
        sum = sum + stride * step;
  }
  return result;
}

View View::remapped(Index newSizes, ArrayRef<Strided> map) const {
  View view{element, Scalars(newSizes), compose(layout, map, newSizes.size()),
            targets};
  for (Target &target : view.targets)
    if (target.axes)
      for (Strided &axis : *target.axes)
        axis = compose(axis, map, newSizes.size());
  return view;
}

View View::reinterpreted(Index newSizes, Strided newLayout) const {
  View view{element, Scalars(newSizes), std::move(newLayout), targets};
  for (Target &target : view.targets)
    target.axes.reset();
  return view;
}

bool View::isPlainly(const View &other) const {
  auto termsOf = [](const View &view) {
    Terms terms = valuesOf(view.sizes);
    terms.append(valuesOf(view.layout.strides));
    terms.push_back(view.layout.offset.value);
    for (const Target &target : view.targets)
      terms.append({target.applies.value, target.base.value,
                    target.base.graph->size(target.buffer)});
    return terms;
  };
  return element == other.element && termsOf(*this) == termsOf(other);
}

Scalar isomer::spanOf(Builder &b, Index sizes, const Strided &layout) {
  Scalar isEmpty = b.boolean(false);
  Scalars last;
  for (Scalar size : sizes) {
    isEmpty = isEmpty | (size <= 0);
    last.push_back(size - 1);
  }
  return select(isEmpty, b.size(0), layout(last) + 1);
}

Scalar isomer::shareBuffer(Builder &b, const View &x, const View &y) {
  Scalar share = b.boolean(false);
  for (const Target &own : x.targets)
    for (const Target &other : y.targets)
      if (own.buffer == other.buffer)
        share = share | (own.applies & other.applies);
  return share;
}

bool isomer::overlapsItself(const View &view) {
  SmallVector<std::pair<int64_t, Term>> dims;
  for (auto [stride, size] : llvm::zip_equal(view.layout.strides, view.sizes))
    if (stride.value->isConstant() && size.value->range.high > 1)
      dims.emplace_back(stride.value->value.getSExtValue(), size.value);
  llvm::sort(dims, llvm::less_first());
  Interval::Bound span = 1;
  for (auto [stride, size] : dims) {
    if (stride >= 0 && stride < span)
      return true;
    span += stride * (size->isConstant() ? size->range.high - 1 : 1);
  }
  return false;
}

Scalar isomer::startOf(Builder &b, const View &view) {
  Scalar base = b.size(0);
  for (const Target &target : view.targets)
    base = select(target.applies, target.base, base);
  return base + view.layout.offset;
}
