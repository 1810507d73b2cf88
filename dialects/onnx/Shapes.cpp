#include "dialects/onnx/Shapes.h"

#include "mlir/Dialect/Traits.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/MathExtras.h"

using namespace isomer;
using namespace mlir;
using OpTrait::util::getBroadcastedShape;

bool onnx::areCompatible(Type x, Type y) {
  if (!isa_and_present<TensorType>(x) || !isa_and_present<TensorType>(y))
    return x && x == y;
  return getElementTypeOrSelf(x) == getElementTypeOrSelf(y) &&
         succeeded(verifyCompatibleShape(x, y));
}

TensorType onnx::broadcastType(TensorType a, TensorType b) {
  if (!a.hasRank() || !b.hasRank())
    return UnrankedTensorType::get(a.getElementType());
  SmallVector<int64_t> shape;
  if (!getBroadcastedShape(a.getShape(), b.getShape(), shape))
    return {};
  return a.clone(shape);
}

TensorType onnx::matMulType(TensorType a, TensorType b) {
  auto isScalar = [](TensorType x) { return x.hasRank() && x.getRank() == 0; };
  if (isScalar(a) || isScalar(b))
    return {};
  if (!a.hasRank() || !b.hasRank())
    return UnrankedTensorType::get(a.getElementType());

  // A vector has the inner axis alone.
  ArrayRef<int64_t> left = a.getShape().take_back(2);
  ArrayRef<int64_t> right = b.getShape().take_back(2);
  SmallVector<int64_t> shape;
  if (failed(verifyCompatibleDims({left.back(), right.front()})) ||
      !getBroadcastedShape(a.getShape().drop_back(left.size()),
                           b.getShape().drop_back(right.size()), shape))
    return {};
  llvm::append_range(shape, left.drop_back());
  llvm::append_range(shape, right.drop_front());
  return a.clone(shape);
}

TensorType onnx::paddedType(TensorType data, ArrayRef<int64_t> pads) {
  SmallVector<int64_t> shape(pads.size() / 2, ShapedType::kDynamic);
  if (data.hasRank())
    shape = llvm::to_vector(data.getShape());
  if (pads.size() != 2 * shape.size())
    return {};
  for (auto [extent, begin, end] :
       llvm::zip(shape, pads, pads.drop_front(shape.size())))
    if (ShapedType::isStatic(extent) &&
        (llvm::AddOverflow(extent, begin, extent) ||
         llvm::AddOverflow(extent, end, extent) || extent < 0))
      return {};
  return data.clone(shape);
}
