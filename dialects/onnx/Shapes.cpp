#include "dialects/onnx/Shapes.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/MathExtras.h"

using namespace isomer;
using namespace mlir;

/// MLIR's own forgets that a dynamic extent against 0 can only give 0.
static bool broadcast(ArrayRef<int64_t> x, ArrayRef<int64_t> y,
                      SmallVectorImpl<int64_t> &shape) {
  if (x.size() < y.size())
    std::swap(x, y);
  shape.assign(x);
  for (auto [common, own] : llvm::zip(llvm::reverse(shape), llvm::reverse(y)))
    if (common == 1 || (ShapedType::isDynamic(common) && own != 1))
      common = own;
    else if (own != 1 && own != common && ShapedType::isStatic(own))
      return false;
  return true;
}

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
  if (!broadcast(a.getShape(), b.getShape(), shape))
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
      !broadcast(a.getShape().drop_back(left.size()),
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
