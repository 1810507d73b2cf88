#include "semantics/translate/Types.h"
#include "semantics/Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace isomer;

mlir::Type isomer::storageOf(mlir::Type type) {
  mlir::Type storage = Rules::all().storageOf(type);
  return storage ? storage : type;
}

mlir::Type isomer::scalarTypeOf(mlir::Type type) {
  return storageOf(
      mlir::getElementTypeOrSelf(mlir::getElementTypeOrSelf(storageOf(type))));
}

const llvm::fltSemantics *isomer::smallFormatOf(mlir::Type type) {
  auto element = dyn_cast<mlir::FloatType>(scalarTypeOf(type));
  return element && element.getWidth() <= 8 ? &element.getFloatSemantics()
                                            : nullptr;
}

static std::optional<Type> scalarType(mlir::Type type) {
  type = storageOf(type);
  if (type.isIndex())
    return Type::integer(64);
  if (type.isInteger() && type.getIntOrFloatBitWidth() > 0)
    return Type::integer(type.getIntOrFloatBitWidth());
  if (type.isFloat() && smallFormatOf(type))
    return Type::integer(type.getIntOrFloatBitWidth());
  if (type.isF16())
    return Type::f16();
  if (type.isBF16())
    return Type::bf16();
  if (type.isF32())
    return Type::f32();
  if (type.isF64())
    return Type::f64();
  if (std::optional<Type> part =
          isa<mlir::ComplexType>(type) ? complexPartOf(type) : std::nullopt)
    return Type::integer(2 * part->width);
  return std::nullopt;
}

std::optional<Type> isomer::complexPartOf(mlir::Type type) {
  auto complex = dyn_cast<mlir::ComplexType>(scalarTypeOf(type));
  std::optional<Type> part =
      complex ? scalarType(complex.getElementType()) : std::nullopt;
  return part && part->isFloat() ? part : std::nullopt;
}

mlir::Type isomer::typeOfConstant(mlir::Attribute attribute) {
  if (auto typed = dyn_cast<mlir::TypedAttr>(attribute))
    return typed.getType();
  auto parts = dyn_cast<mlir::ArrayAttr>(attribute);
  if (!parts || parts.size() != 2 ||
      !llvm::all_of(parts, llvm::IsaPred<mlir::FloatAttr>) ||
      typeOfConstant(parts[0]) != typeOfConstant(parts[1]))
    return {};
  return mlir::ComplexType::get(typeOfConstant(parts[0]));
}

bool isomer::hasElements(mlir::Type type, Type elements) {
  return type && scalarType(scalarTypeOf(type)) == elements;
}

static bool isPlainArray(mlir::Type type) {
  if (auto memref = dyn_cast<mlir::MemRefType>(type))
    return isa<mlir::VectorType>(memref.getElementType())
               ? memref.getLayout().isIdentity()
               : memref.isStrided();
  return isa<mlir::VectorType, mlir::TensorType, mlir::UnrankedMemRefType>(
      type);
}

bool isomer::keepsEncoding(mlir::Type before, mlir::Type after) {
  auto tuple = dyn_cast<mlir::TupleType>(before),
       other = dyn_cast<mlir::TupleType>(after);
  if (tuple || other)
    return tuple && other && llvm::equal(tuple, other, [](auto x, auto y) {
             return toText(x) == toText(y);
           });
  if (isSparse(before) || isSparse(after))
    return toText(before) == toText(after);
  mlir::Type first = mlir::getElementTypeOrSelf(before),
             second = mlir::getElementTypeOrSelf(after);
  if (storageOf(first) != first && storageOf(second) != second &&
      toText(first) != toText(second))
    return false;
  return !smallFormatOf(before) || !smallFormatOf(after) ||
         smallFormatOf(before) == smallFormatOf(after);
}

bool isomer::keepsMeaning(mlir::Type before, mlir::Type after) {
  if (!keepsEncoding(before, after))
    return false;
  auto first = dyn_cast<mlir::IntegerType>(mlir::getElementTypeOrSelf(before));
  auto second = dyn_cast<mlir::IntegerType>(mlir::getElementTypeOrSelf(after));
  if (first && second && !second.isSignless() &&
      first.getSignedness() != second.getSignedness())
    return false;
  if (isa<mlir::TensorType>(before))
    return isa<mlir::TensorType, mlir::BaseMemRefType>(after);
  if (!isMemRef(before) || !isMemRef(after))
    return !isa<mlir::TensorType>(after) &&
           isMemRef(before) == isMemRef(after) &&
           isa<mlir::VectorType>(before) == isa<mlir::VectorType>(after);
  return toText(cast<mlir::BaseMemRefType>(before).getMemorySpace()) ==
         toText(cast<mlir::BaseMemRefType>(after).getMemorySpace());
}

SmallVector<mlir::Type> isomer::flatten(mlir::TypeRange types) {
  SmallVector<mlir::Type> leaves;
  for (mlir::Type type : types)
    if (auto tuple = dyn_cast<mlir::TupleType>(type))
      tuple.getFlattenedTypes(leaves);
    else
      leaves.push_back(type);
  return leaves;
}

bool isomer::isMemRef(mlir::Type type) {
  return isa<mlir::BaseMemRefType>(type);
}

bool isomer::isLlvmObject(mlir::Type type) {
  using namespace mlir::LLVM;
  return isa<LLVMPointerType>(mlir::getElementTypeOrSelf(type))
             ? !isa<mlir::TensorType, mlir::BaseMemRefType>(type)
             : isa<LLVMStructType, LLVMArrayType>(storageOf(type));
}

bool isomer::isSparse(mlir::Type type) {
  return bool(mlir::sparse_tensor::getSparseTensorEncoding(type));
}

std::optional<ArrayType> ArrayType::of(mlir::Type type, int64_t vscale) {
  type = storageOf(type);
  // Its one value is false.
  if (isa<mlir::NoneType>(type))
    return ArrayType{Type::boolean(), true, {}};
  auto shaped = dyn_cast<mlir::ShapedType>(type);
  mlir::Type element = mlir::getElementTypeOrSelf(type);
  std::optional<ArrayType> result;
  if (std::optional<Type> scalar = scalarType(element))
    result = ArrayType{*scalar, true, {}};
  else if (isa<mlir::MemRefType>(type) && isa<mlir::VectorType>(element))
    result = of(element, vscale);
  if (!result || !shaped)
    return result;
  if (!isPlainArray(type) ||
      (shaped.hasRank() &&
       shaped.getRank() + result->shape.size() >= Node::maxVariables))
    return std::nullopt;

  if (auto tensor = dyn_cast<mlir::RankedTensorType>(type);
      tensor && tensor.getEncoding() && !isSparse(tensor)) {
    auto bounds = Rules::all().boundsOf(tensor.getEncoding());
    if (!bounds || std::ssize(*bounds) != tensor.getRank())
      return std::nullopt;
    result->bounds.assign(bounds->begin(), bounds->end());
  }
  result->isRanked = shaped.hasRank();
  if (shaped.hasRank())
    result->shape.insert(result->shape.begin(), shaped.getShape().begin(),
                         shaped.getShape().end());
  if (auto vector = dyn_cast<mlir::VectorType>(type)) {
    result->isScalable = vector.isScalable();
    for (auto [extent, scales] :
         llvm::zip_equal(result->shape, vector.getScalableDims()))
      extent *= scales ? vscale : 1;
  }
  return result;
}

mlir::Type isomer::toMlir(Type type, mlir::MLIRContext *context) {
  mlir::Builder types(context);
  switch (type.kind) {
  case Type::F16:
    return types.getF16Type();
  case Type::BF16:
    return types.getBF16Type();
  case Type::F32:
    return types.getF32Type();
  case Type::F64:
    return types.getF64Type();
  default:
    return types.getIntegerType(type.width);
  }
}
