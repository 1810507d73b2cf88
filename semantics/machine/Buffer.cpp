#include "semantics/machine/Buffer.h"
#include "semantics/core/Polynomial.h"
#include "semantics/machine/Layout.h"

using namespace isomer;

/// Up to so many elements for each pending store, the array is written out.
static constexpr int64_t elementsPerStore = 64;

static std::optional<SmallVector<int64_t, 4>> asConstants(Index position) {
  SmallVector<int64_t, 4> numbers;
  for (Scalar i : position) {
    if (!i.value->isConstant())
      return std::nullopt;
    numbers.push_back(i.value->value.getSExtValue());
  }
  return numbers;
}

Scalar Buffer::at(Builder &b, Index position) {
  std::optional<Position> constant = asConstants(position);
  if (!constant)
    return contents(b)(position);
  auto found = cells.find(*constant);
  return found == cells.end() ? array(position) : found->second;
}

Array Buffer::contents(Builder &b) {
  if (pending.empty())
    return array;
  llvm::sort(pending);
  pending.erase(llvm::unique(pending), pending.end());
  std::vector<Position> stores = std::exchange(pending, {});
  Scalars sizes = extents();
  Interval volume = product(b, sizes).value->range;
  if (!asConstants(sizes) || volume.low <= 0 ||
      volume.high > elementsPerStore * std::ssize(stores))
    return array = b.tabulate(sizes, [&](Index i) {
      Scalar element = array(i);
      for (const Position &at : stores)
        element = select(isSamePosition(b, i, b.sizes(at)), cells[at], element);
      return element;
    });

  Terms values, poison;
  for (int64_t offset = 0; offset < volume.low; ++offset) {
    Scalar element = at(b, delinearize(b.size(offset), sizes));
    values.push_back(element.value);
    poison.push_back(element.poison);
  }
  return array = {b.graph, b.graph.list(valuesOf(sizes), values),
                  b.graph.list(valuesOf(sizes), poison)};
}

void Buffer::assign(Array contents) {
  array = contents;
  cells.clear();
  pending.clear();
}

static bool hasDivision(Scalar size) {
  return Polynomial(size.value).hasDivision();
}

void Buffer::set(Builder &b, Index position, Scalar value, Scalar condition) {
  if (std::optional<Position> constant = asConstants(position);
      constant && !position.empty() && depth == 0) {
    value = select(condition, value, at(b, position));
    cells[*constant] = value;
    pending.push_back(*constant);
    return;
  }
  Array old = contents(b);
  Scalars sizes = extents();
  // An address that was taken apart by divisions is easier as one equation.
  Scalar address = linearize(b, position, sizes);
  bool isDivided = llvm::any_of(position, hasDivision) && !hasDivision(address);
  assign(b.tabulate(sizes, [&](Index i) {
    Scalar isHit = isDivided ? linearize(b, i, sizes) == address
                             : isSamePosition(b, i, position);
    return select(Scalar(b.graph, isHit.value) & condition, value, old(i));
  }));
}
