#include "semantics/common/Dimensions.h"

namespace isomer {

bool expect(Builder &b, bool holds, const llvm::Twine &otherwise) {
  if (!holds)
    b.unsupported(otherwise);
  return !b.failure;
}

Scalars selected(Index all, ArrayRef<int64_t> places) {
  return llvm::map_to_vector<4>(places, [&](int64_t i) { return all[i]; });
}

void assign(Scalars &all, ArrayRef<int64_t> places, Index entries) {
  for (auto [place, entry] : llvm::zip_equal(places, entries))
    all[place] = entry;
}

Scalars joined(Index first, Index second, Index third) {
  return llvm::to_vector<4>(llvm::concat<const Scalar>(first, second, third));
}

Dimensions otherDimensions(Builder &b, unsigned rank, ArrayRef<int64_t> first,
                           ArrayRef<int64_t> second) {
  Dimensions others;
  for (int64_t dim = 0; dim < rank; ++dim)
    if (!llvm::is_contained(first, dim) && !llvm::is_contained(second, dim))
      others.push_back(dim);
  expect(b, first.size() + second.size() + others.size() == rank,
         "a dimension has two roles");
  return others;
}

Scalar sizeOf(Translator &b, Number integer) {
  if (!expect(b, integer.is(NumberType::Integer) && integer.bits.width() <= 64,
              "an index is no integer of at most 64 bits"))
    return b.size(0);
  integer.bits = b.definite(integer.bits, "an index");
  if (integer.is(NumberType::Signed))
    return b.sizeOf(integer.bits);
  Scalar wide = convert(integer.bits, Type::integer(64), /*isSigned=*/false);
  return b.sizeOf(
      integer.bits.width() < 64 ? wide : minUnsigned(wide, signedMax(wide)));
}

void requireSameShape(Builder &b, ArrayRef<Array> arrays) {
  for (Array array : arrays.drop_front())
    if (expect(b, array.rank() == arrays[0].rank(),
               "the ranks of its operands differ"))
      b.require(isSamePosition(b, array.extents(), arrays[0].extents()),
                "the shapes of the operands differ");
}

} // namespace isomer
