// The ops that move elements. A dynamic form gets constants, for a pass to
// fold.

#include "fuzz/generators/stablehlo/StableHlo.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using llvm::formatv;

namespace isomer::model::stablehlo {

static Value listOf(Draft &d, ArrayRef<int64_t> entries) {
  return dialect.constant(d, d.getI64TensorAttr(entries));
}

static Value broadcast(Draft &d, Value x) {
  Extents shape(rankOf(x) + d.random.below(2)),
      dimensions = d.random.permutation(std::ssize(shape));
  std::ranges::generate(shape, [&] { return anyFactor(d); });
  dimensions.resize(rankOf(x));
  if (d.random.oneIn(2))
    llvm::sort(dimensions);
  for (auto [dim, extent] : llvm::zip_equal(dimensions, shapeOf(x)))
    shape[dim] = extent == 1 ? shape[dim] : extent;
  std::string attributes = "broadcast_dimensions = " + arrayText(dimensions);
  return d.random.oneIn(4) ? op(d, "dynamic_broadcast_in_dim",
                                {x, listOf(d, shape)}, shape, attributes)
                           : op(d, "broadcast_in_dim", x, shape, attributes);
}

static Value reshape(Draft &d, Value x) {
  Extents shape = anyReshaping(d, shapeOf(x));
  return d.random.oneIn(4)
             ? op(d, "dynamic_reshape", {x, listOf(d, shape)}, shape)
             : op(d, "reshape", x, shape);
}

static Value transpose(Draft &d, Value x) {
  Extents order = anyPermutation(d, rankOf(x));
  return op(d, "transpose", x, applyPermutation(shapeOf(x), order),
            "permutation = " + arrayText(order));
}

static Value iota(Draft &d, Value x) {
  std::string attributes =
      formatv("iota_dimension = {0}", d.random.below(rankOf(x)));
  return d.random.oneIn(3)
             ? make(d, "stablehlo.dynamic_iota", listOf(d, shapeOf(x)),
                    x.getType(), attributes)
             : make(d, "stablehlo.iota", {}, x.getType(), attributes);
}

static Value concatenate(Draft &d, Value x) {
  uint64_t axis = d.random.below(rankOf(x));
  Extents shape = shapeOf(x), own = shape;
  Values parts{x};
  for (int64_t more = d.random.between(0, 2); more > 0; --more) {
    shape[axis] += own[axis] = d.random.between(0, 2);
    parts.insert(d.random.oneIn(2) ? parts.begin() : parts.end(),
                 like(d, x, own));
  }
  return op(d, "concatenate", parts, shape, formatv("dimension = {0}", axis));
}

static Value slice(Draft &d, Value x) {
  Extents shape, starts, limits, strides;
  for (int64_t extent : shapeOf(x)) {
    bool isWhole = d.random.oneIn(3);
    starts.push_back(
        isWhole ? 0 : d.random.between(0, std::max<int64_t>(extent - 1, 0)));
    limits.push_back(isWhole ? extent
                             : d.random.between(starts.back(), extent));
    strides.push_back(d.random.anyOf({1, 1, 1, 2, 3}));
    shape.push_back(
        llvm::divideCeilSigned(limits.back() - starts.back(), strides.back()));
  }
  if (d.random.oneIn(5))
    return op(d, "real_dynamic_slice",
              {x, listOf(d, starts), listOf(d, limits), listOf(d, strides)},
              shape);
  return op(d, "slice", x, shape,
            formatv("start_indices = {0}, limit_indices = {1}, strides = {2}",
                    arrayText(starts), arrayText(limits), arrayText(strides)));
}

static Value pad(Draft &d, Value x) {
  Extents shape = shapeOf(x), low, high, interior;
  for (int64_t &extent : shape) {
    interior.push_back(d.random.anyOf({0, 0, 0, 1}));
    extent += std::max<int64_t>(extent - 1, 0) * interior.back();
    for (Extents *side : {&low, &high}) {
      side->push_back(
          std::max<int64_t>(d.random.anyOf({0, 0, 0, 1, 2, -1}), -extent));
      extent += side->back();
    }
  }
  Value fill = like(d, x, {});
  if (d.random.oneIn(5))
    return op(d, "dynamic_pad",
              {x, fill, listOf(d, low), listOf(d, high), listOf(d, interior)},
              shape);
  return op(d, "pad", {x, fill}, shape,
            formatv("edge_padding_low = {0}, edge_padding_high = {1}, "
                    "interior_padding = {2}",
                    arrayText(low), arrayText(high), arrayText(interior)));
}

static Extents anyPart(Draft &d, Value x) {
  return llvm::map_to_vector(shapeOf(x), [&](int64_t extent) {
    return d.random.oneIn(2)
               ? extent
               : d.random.between(std::min<int64_t>(extent, 1), extent);
  });
}

static Type anyIndexType(Draft &d) {
  return d.random.anyOf<Type>({d.getI32Type(), d.getI32Type(), d.getI64Type(),
                               d.getI8Type(), d.getIntegerType(8, false),
                               d.getIntegerType(32, false)});
}

static Value dynamicSlice(Draft &d, Value x) {
  Extents sizes = anyPart(d, x);
  bool isUpdate = d.random.oneIn(2);
  Values operands{x};
  if (isUpdate)
    operands.push_back(like(d, x, sizes));
  Type index = anyIndexType(d);
  for (int64_t dim = 0; dim < rankOf(x); ++dim)
    operands.push_back(anyIndices(d, {}, index));
  return isUpdate ? op(d, "dynamic_update_slice", operands, shapeOf(x))
                  : op(d, "dynamic_slice", operands, sizes,
                       "slice_sizes = " + arrayText(sizes));
}

static Value gather(Draft &d, Value x) {
  Extents sizes = anyPart(d, x), map = d.random.permutation(rankOf(x)),
          collapsed, offsets;
  map.resize(d.random.between(1, rankOf(x)));
  Extents batch(d.random.below(3)), shape;
  std::ranges::generate(batch, [&] { return anyFactor(d); });
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (size == 1 && d.random.oneIn(2))
      collapsed.push_back(int64_t(dim));
    else
      shape.push_back(size);
  // The batch goes in at one place.
  int64_t place = d.random.between(0, std::ssize(shape));
  for (int64_t dim = 0; dim < std::ssize(shape); ++dim)
    offsets.push_back(dim < place ? dim : dim + std::ssize(batch));
  shape.insert(shape.begin() + place, batch.begin(), batch.end());
  int64_t vectorDim = d.random.between(0, std::ssize(batch));
  if (map.size() > 1 || vectorDim < std::ssize(batch) || d.random.oneIn(2))
    batch.insert(batch.begin() + vectorDim, std::ssize(map));
  Value indices = anyIndices(d, batch, anyIndexType(d));
  std::string numbers =
      formatv("dimension_numbers = #stablehlo.gather<offset_dims = {0}, "
              "collapsed_slice_dims = {1}, "
              "start_index_map = {2}, index_vector_dim = {3}>",
              listText(offsets), listText(collapsed), listText(map), vectorDim);
  return d.random.oneIn(5)
             ? op(d, "dynamic_gather", {x, indices, listOf(d, sizes)}, shape,
                  numbers)
             : op(d, "gather", {x, indices}, shape,
                  numbers + ", slice_sizes = " + arrayText(sizes));
}

void addDataMovement(Productions &table) {
  constexpr Family family = Family::StableHloDataMovement;
  add(table, family, "broadcast_in_dim dynamic_broadcast_in_dim", {isAny},
      broadcast);
  add(table, family, "reshape dynamic_reshape", {isAny}, reshape);
  add(table, family, "transpose", {isAny}, transpose);
  add(table, family, "iota dynamic_iota", {isNumber, 1}, iota);
  add(table, family, "concatenate", {isAny, 1}, concatenate);
  add(table, family, "slice real_dynamic_slice", {isAny, 1}, slice);
  add(table, family, "pad dynamic_pad", {isAny, 1}, pad);
  add(table, family, "dynamic_slice dynamic_update_slice", {isAny, 1},
      dynamicSlice);
  add(table, family, "gather dynamic_gather", {isAny, 1}, gather);
  add(table, family, "reverse", {isAny, 1}, [](Draft &d, Value x) {
    return op(d, "reverse", x, shapeOf(x),
              "dimensions = " + arrayText(someAxes(d, rankOf(x))));
  });
  add(table, family, "get_dimension_size", {isAny, 1}, [](Draft &d, Value x) {
    return make(d, "stablehlo.get_dimension_size", x,
                RankedTensorType::get({}, d.getI32Type()),
                formatv("dimension = {0}", d.random.below(rankOf(x))));
  });
}

} // namespace isomer::model::stablehlo
