#include "semantics/common/Sort.h"

namespace isomer {

Arrays sorted(Translator &b, ArrayRef<Array> inputs, unsigned dimension,
              bool isStable, function_ref<Scalar(Index, Index)> isLess) {
  Scalars extents = inputs[0].extents();
  Scalar length = extents[dimension];
  Type i64 = Type::integer(64);
  Array ranks = b.tabulate(extents, [&](Index i) {
    return b.reduce(length, b.constant(i64, 0), [&](Index k, Scalar count) {
      Scalars other = replaced(i, dimension, k[0]);
      Scalar comesFirst = isLess(other, i);
      comesFirst = select(comesFirst == isLess(i, other), k[0] < i[dimension],
                          comesFirst);
      return count + convert(comesFirst, i64, /*isSigned=*/false);
    });
  });

  b.leaveOpen(
      Portability::OfValues, "its comparator leaves the order open", [&] {
        b.forEach(joined(extents, length), [&](Index both) {
          Index i = both.drop_back();
          Scalars other = replaced(i, dimension, both.back());
          Scalar areAlike = b.boolean(true);
          for (Array input : inputs)
            areAlike = areAlike & isSameValue(input(i), input(other));
          Scalar isTie = isLess(i, other) == isLess(other, i);
          b.require((ranks(i) != ranks(other)) | (i[dimension] == both.back()),
                    "it is no order");
          b.require(areAlike | !isTie |
                        (b.boolean(isStable) & !isLess(i, other)),
                    "there is a tie");
        });
      });
  if (!isStable)
    b.program.unmodelled.insert(
        {"sorts without is_stable", std::to_string(ranks.values->id)});

  return llvm::map_to_vector<2>(inputs, [&](Array input) {
    return b.tabulate(extents, [&](Index i) {
      return b.reduce(length, input(i), [&](Index k, Scalar found) {
        Scalars from = replaced(i, dimension, k[0]);
        return select(ranks(from) == convert(i[dimension], i64), input(from),
                      found);
      });
    });
  });
}

Arrays topK(Translator &b, Array input, unsigned dimension, Scalar count,
            Type positionType, function_ref<Scalar(Index, Index)> isLess) {
  b.require((count >= 0) & (count <= input.extent(dimension)),
            "there are not k elements");
  Array positions = b.tabulate(input.extents(), [&](Index i) {
    return convert(i[dimension], positionType);
  });
  Arrays all =
      sorted(b, {input, positions}, dimension, /*isStable=*/true, isLess);
  for (Array &result : all)
    result =
        b.tabulate(replaced(input.extents(), dimension, max(count, 0)), result);
  return all;
}

} // namespace isomer
