#include "semantics/common/ComplexParts.h"

using namespace isomer;

Complex Complex::fromBits(Scalar bits, Type part) {
  auto lowPartOf = [&](Scalar whole) {
    return bitcast(convert(whole, Type::integer(part.width)), part);
  };
  return {lowPartOf(bits),
          lowPartOf(shiftRightUnsigned(bits, bits.like(part.width)))};
}

Scalar Complex::toBits() const {
  auto extended = [](Scalar part) {
    return convert(bitcast(part, Type::integer(part.width())),
                   Type::integer(2 * part.width()), /*isSigned=*/false);
  };
  return extended(re) | (extended(im) << im.width());
}

Array isomer::splitParts(Builder &b, Array numbers, Type part) {
  Scalars extents = numbers.extents();
  extents.push_back(b.size(2));
  return b.tabulate(extents, [&](Index i) {
    auto [re, im] = Complex::fromBits(numbers(i.drop_back()), part);
    return select(i.back() == 0, re, im);
  });
}

Array isomer::joinParts(Builder &b, Array parts) {
  return b.tabulate(Index(parts.extents()).drop_back(), [&](Index i) {
    auto partAt = [&](int64_t which) {
      Scalars position(i);
      position.push_back(b.size(which));
      return parts(position);
    };
    return Complex{partAt(0), partAt(1)}.toBits();
  });
}
