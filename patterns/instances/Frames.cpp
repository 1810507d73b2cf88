#include "patterns/instances/Frames.h"
#include "patterns/instances/Examples.h"
#include "patterns/instances/Ops.h"

#include "mlir/Dialect/Traits.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace isomer::patterns {

static constexpr int64_t dynamic = ShapedType::kDynamic;

static ArrayRef<int64_t> extentsOf(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && shaped.hasRank() ? shaped.getShape() : ArrayRef<int64_t>();
}

static Type tensorOf(ArrayRef<int64_t> shape, Type like) {
  return RankedTensorType::get(shape, getElementTypeOrSelf(like));
}

Type anyFrame(Choices &choices, const Domains &domains, unsigned owner,
              OperationName user) {
  enum Container : uint8_t { Scalar, Tensor, Vector, Scalable };
  Type index = IndexType::get(user.getContext());
  Container container =
      isOfTensorDialect(user)
          ? Tensor
          : choices.pickOf({owner, Aspect::Container},
                           {Scalar, Tensor, Vector, Scalable}, 55);
  if (container == Scalar)
    return index;
  if (container == Scalable) {
    // Those of SVE's registers, and of SME's tiles.
    Extents shape(1 + choices.pick({owner, Aspect::Rank}, 2),
                  1 << choices.pick({owner, Aspect::Extent}, 5));
    return VectorType::get(shape, index, SmallVector<bool>(shape.size(), true));
  }
  Extents shape(
      choices.pickOf({owner, Aspect::Rank}, {0, 1, 2, 3, 2, 1, 3, 2, 4, 0,
                                             1, 2, 3, 2, 1, 3, 2, 4, 5, 6}));
  bool mayBeEmpty = container == Tensor && user.getDialectNamespace() != "tosa";
  for (unsigned axis : llvm::seq(shape.size()))
    shape[axis] =
        choices.pickOf({owner, Aspect::Extent, axis},
                       {2, 1, 3, 1, 3, 4, 1, 3, mayBeEmpty ? 0 : 4}, 50);
  for (int64_t &extent : shape)
    extent = shape.size() > 4 ? std::min<int64_t>(extent, 2) : extent;
  // One axis may have an extent that the pattern names.
  if (Key key{owner, Aspect::Extent, 100}; !shape.empty())
    if (unsigned n = choices.pick(key, domains.extents.size() + 1))
      shape[choices.pick(key + 1, shape.size())] = domains.extents[n - 1];
  return container == Tensor ? tensorOf(shape, index)
                             : VectorType::get(shape, index);
}

Type partnerFrame(Choices &choices, unsigned owner, OperationName user,
                  Type other) {
  Extents shape(extentsOf(other));
  if (user.getDialectNamespace() != "tosa")
    shape.erase(shape.begin(),
                shape.begin() +
                    choices.pick({owner, Aspect::Rank}, shape.size() + 1, 50));
  for (unsigned axis : llvm::seq(shape.size()))
    if (choices.pick({owner, Aspect::Extent, axis}, 2) == 1)
      shape[axis] = shape[axis] == 1 ? 3 : 1;
  return tensorOf(shape, other);
}

Type pointwiseFrame(OperationName name, ArrayRef<Type> operands) {
  if (broadcasts(name)) {
    Extents shape;
    for (Type operand : operands)
      if (!OpTrait::util::getBroadcastedShape(Extents(shape),
                                              extentsOf(operand), shape))
        return {};
    return tensorOf(shape, operands[0]);
  }
  Type frame = operands[operands.size() > 1 ? 1 : 0];
  for (auto [position, operand] : llvm::enumerate(operands))
    if (operand != frame &&
        !(takesScalarAt(name, position) && extentsOf(operand).empty()))
      return {};
  return frame;
}

bool mayHave(Type declared, Type frame) {
  return isa<TensorType>(declared) && isa<TensorType>(frame)
             ? succeeded(verifyCompatibleShape(declared, frame))
             : frameOf(declared) == frame;
}

Type frameFor(Type declared, Type wish) {
  if (wish && mayHave(declared, wish))
    return wish;
  if (!isa<TensorType>(declared))
    return frameOf(declared);
  Extents shape = isa<RankedTensorType>(declared) ? Extents(extentsOf(declared))
                                                  : Extents{2};
  std::ranges::replace(shape, dynamic, 2);
  return frameOf(tensorOf(shape, declared));
}

Type naturalType(Type frame, ArrayRef<std::pair<Type, Type>> operands) {
  if (!isa<TensorType>(frame))
    return frame;
  for (auto [own, declared] : operands)
    if (own == frame || isa<UnrankedTensorType>(declared))
      return frameOf(declared);
  Extents shape(extentsOf(frame));
  for (auto [own, declared] : operands)
    for (auto [extent, shown] : llvm::zip(extentsOf(own), extentsOf(declared)))
      if (shown == dynamic && extent != 1)
        std::ranges::replace(shape, extent, dynamic);
  return tensorOf(shape, frame);
}

Type blur(Choices &choices, unsigned owner, Type frame, Type natural,
          unsigned percent) {
  enum Hidden : uint8_t { Natural, All, None, Some, Rank };
  if (!isa<TensorType>(frame))
    return frame;
  Key key{owner, Aspect::Blur};
  Hidden hidden = choices.pickOf(
      key, {Natural, All, None, Some, Some, All, Some, Rank}, percent);
  if (hidden == Natural)
    return natural;
  if (hidden == Rank)
    return UnrankedTensorType::get(getElementTypeOrSelf(frame));
  Extents shape(extentsOf(frame));
  for (unsigned axis : llvm::seq(shape.size()))
    if (hidden == All ||
        (hidden == Some && choices.pick(key + 1 + axis, 2) == 1))
      shape[axis] = dynamic;
  return tensorOf(shape, frame);
}

} // namespace isomer::patterns
