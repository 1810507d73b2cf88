// Lists of integers, and permutations.

#include "rewrites/predicates/Predicates.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace isomer;
using namespace mlir;
using predicates::IntList;

/// A splat can stand for more entries than there is memory.
static constexpr int64_t maxSplatLength = 1 << 16;

using Visitor = function_ref<bool(const APSInt &)>;

template <typename T>
static bool allInArray(Attribute attr, Visitor test) {
  auto array = dyn_cast<detail::DenseArrayAttrImpl<T>>(attr);
  return array && llvm::all_of(array.asArrayRef(), [&](int64_t entry) {
           return test(APSInt::get(entry));
         });
}

/// Whether `attr` holds integers, and each passes `test`. That sees them in
/// order, but the value of a splat only once.
static bool allIntegers(Attribute attr, Visitor test) {
  if (!attr)
    return false;
  if (auto array = dyn_cast<ArrayAttr>(attr))
    return llvm::all_of(array, [&](Attribute entry) {
      auto integer = dyn_cast<IntegerAttr>(entry);
      return integer &&
             test(predicates::numberOf(integer.getValue(), integer.getType()));
    });
  if (auto dense = dyn_cast<DenseIntElementsAttr>(attr)) {
    auto passes = [&](const APInt &bits) {
      return test(predicates::numberOf(bits, dense.getElementType()));
    };
    return predicates::isSplat(dense) ? passes(*dense.begin())
                                      : llvm::all_of(dense, passes);
  }
  return allInArray<bool>(attr, test) || allInArray<int8_t>(attr, test) ||
         allInArray<int16_t>(attr, test) || allInArray<int32_t>(attr, test) ||
         allInArray<int64_t>(attr, test);
}

static Attribute listOf(Value value) {
  Attribute attr = predicates::constantOf(value);
  // TOSA writes the empty shape with one entry that means nothing.
  auto shape = dyn_cast<tosa::shapeType>(value.getType());
  if (attr && shape && shape.getRank() == 0)
    return ArrayAttr::get(value.getContext(), {});
  return attr;
}

predicates::Constant::Constant(Value value) : Attribute(listOf(value)) {}

IntList::IntList(Value value) : IntList(listOf(value)) {}

IntList::IntList(Attribute attr) {
  auto dense = dyn_cast_if_present<DenseElementsAttr>(attr);
  if (dense && (dense.getType().getRank() > 1 ||
                (dense.isSplat() && dense.size() > maxSplatLength)))
    return;
  SmallVector<int64_t> entries;
  auto append = [&](const APSInt &entry) {
    std::optional<int64_t> narrow = entry.tryExtValue();
    if (narrow)
      entries.append(isSplat(attr) ? dense.size() : 1, *narrow);
    return narrow.has_value();
  };
  if (allIntegers(attr, append))
    emplace(std::move(entries));
}

DenseIntElementsAttr IntList::toElements(Builder &builder) const {
  return has_value() ? builder.getI64TensorAttr(**this) : nullptr;
}

bool predicates::isIntList(const IntList &list, unsigned bits) {
  return list && llvm::all_of(*list, [&](int64_t entry) {
           return llvm::isIntN(bits, entry);
         });
}

DenseI32ArrayAttr predicates::toI32Array(Builder &builder,
                                         const IntList &list) {
  if (!isIntList(list, 32))
    return {};
  return builder.getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(*list));
}

ArrayAttr predicates::toI64Array(Builder &builder, const IntList &list) {
  return list ? builder.getI64ArrayAttr(*list) : nullptr;
}

bool predicates::isAllOnes(Constant list) {
  return allIntegers(list, [](const APSInt &entry) { return entry == 1; });
}

bool predicates::isNonNegative(Constant list) {
  return allIntegers(list, [](const APSInt &entry) { return entry >= 0; });
}

bool predicates::isWithinExtents(const IntList &ends, Type type) {
  return ends && std::ssize(*ends) == rankOf(type) &&
         llvm::equal(*ends, *shapeOf(type), [](int64_t end, int64_t extent) {
           return ShapedType::isStatic(extent) && end <= extent;
         });
}

IntList predicates::getOffset(const IntList &begin, const IntList &end) {
  if (!begin || !end || begin->size() != end->size())
    return {};
  SmallVector<int64_t> offsets;
  for (auto [from, to] : llvm::zip_equal(*begin, *end)) {
    std::optional<int64_t> offset = llvm::checkedSub(to, from);
    if (!offset)
      return {};
    offsets.push_back(*offset);
  }
  return offsets;
}

bool predicates::hasOffsetAtLeast(const IntList &begin, const IntList &end,
                                  int64_t least) {
  IntList offsets = getOffset(begin, end);
  return offsets && llvm::all_of(*offsets, [&](int64_t offset) {
           return offset >= least;
         });
}

//===----------------------------------------------------------------------===//
// Permutations
//===----------------------------------------------------------------------===//

/// Without negative entries, and unknown if it is no permutation.
static IntList normalize(IntList perm) {
  if (!perm)
    return {};
  for (int64_t &axis : *perm)
    axis += axis < 0 ? std::ssize(*perm) : 0;
  return isPermutationVector(*perm) ? perm : IntList();
}

bool predicates::isPermutationOf(Type type, const IntList &perm) {
  return normalize(perm) && std::ssize(*perm) == rankOf(type);
}

bool predicates::isIdentity(const IntList &perm) {
  IntList axes = normalize(perm);
  return axes && llvm::is_sorted(*axes);
}

bool predicates::keepsOrder(Type type, const IntList &perm) {
  if (!isPermutationOf(type, perm))
    return false;
  IntList axes = normalize(perm);
  ArrayRef<int64_t> shape = *shapeOf(type);
  llvm::erase_if(*axes, [&](int64_t axis) { return shape[axis] == 1; });
  return llvm::is_sorted(*axes);
}

IntList predicates::getLastTwoSwap(int64_t rank) {
  if (rank < 2)
    return {};
  auto axes = llvm::to_vector_of<int64_t>(llvm::seq(rank));
  std::swap(axes[rank - 2], axes[rank - 1]);
  return axes;
}

bool predicates::isLastTwoSwap(const IntList &perm) {
  return perm && isIdentity(compose(perm, getLastTwoSwap(perm->size())));
}

IntList predicates::compose(const IntList &first, const IntList &second) {
  IntList inner = normalize(first), outer = normalize(second);
  if (!inner || !outer || inner->size() != outer->size())
    return {};
  return applyPermutation(*inner, *outer);
}

bool predicates::areInverses(const IntList &first, const IntList &second) {
  return isIdentity(compose(first, second));
}

RankedTensorType predicates::getTransposedType(Type type, const IntList &perm) {
  if (!isPermutationOf(type, perm))
    return {};
  IntList axes = normalize(perm);
  return moveAxes(
      type, applyPermutation(*shapeOf(type), *axes),
      [&](int64_t axis) { return llvm::find(*axes, axis) - axes->begin(); });
}

RankedTensorType predicates::getSwappedType(ValueRange values) {
  if (values.empty())
    return {};
  Type type = values[0].getType();
  return getTransposedType(type, getLastTwoSwap(rankOf(type)));
}

IntList predicates::matchUnitAxes(Type in, Type out) {
  std::optional<ArrayRef<int64_t>> from = shapeOf(in), to = shapeOf(out);
  if (!from || !to || from->size() != to->size() ||
      llvm::count(*from, 1) != llvm::count(*to, 1))
    return {};
  auto unitsFirst = [](ArrayRef<int64_t> shape) {
    SmallVector<int64_t> axes, others;
    for (auto [axis, extent] : llvm::enumerate(shape))
      (extent == 1 ? axes : others).push_back(axis);
    axes.append(others);
    return axes;
  };
  return compose(unitsFirst(*from), invertPermutationVector(unitsFirst(*to)));
}

bool predicates::movesOnlyUnitAxes(Type in, Type out) {
  IntList perm = matchUnitAxes(in, out);
  return perm && hasInferableShape(in) &&
         applyPermutation(*shapeOf(in), *perm) == *shapeOf(out);
}
