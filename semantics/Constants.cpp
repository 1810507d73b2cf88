// Attributes as arrays.

#include "semantics/Translator.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

using namespace isomer;

static APInt bitsOf(mlir::Attribute scalar) {
  if (auto number = dyn_cast<mlir::FloatAttr>(scalar))
    return number.getValue().bitcastToAPInt();
  return cast<mlir::IntegerAttr>(scalar).getValue();
}

static void forEachElement(mlir::DenseElementsAttr dense,
                           function_ref<void(const APInt &)> visit) {
  if (isa<mlir::FloatType>(dense.getElementType()))
    for (const APFloat &element : dense.getValues<APFloat>())
      visit(element.bitcastToAPInt());
  else
    llvm::for_each(dense.getValues<APInt>(), visit);
}

namespace {
/// The elements of a constant, zero until they are set.
struct Elements {
  Elements(Type type, int64_t count)
      : type(type), bytes(count * type.storageBytes(), 0) {}
  void set(int64_t offset, const APInt &bits) {
    type.store(bits, &bytes[offset * type.storageBytes()]);
  }
  Array build(Translator &b, ArrayRef<int64_t> shape) const {
    return {b.graph, b.graph.table(type, shape, bytes),
            b.graph.tabulate(b.graph.sizes(shape), b.graph.boolean(false))};
  }

  Type type;
  std::string bytes;
};
} // namespace

static Array denseConstant(Translator &b, mlir::DenseElementsAttr dense,
                           Type type) {
  ArrayRef<int64_t> shape = dense.getType().getShape();
  if (dense.isSplat())
    return b.splat(
        b.extentsOf(dense.getType()),
        b.constant(type, bitsOf(dense.getSplatValue<mlir::Attribute>())));
  Elements elements(type, dense.getNumElements());
  int64_t offset = 0;
  forEachElement(dense,
                 [&](const APInt &bits) { elements.set(offset++, bits); });
  return elements.build(b, shape);
}

static Array sparseConstant(Translator &b, mlir::SparseElementsAttr sparse,
                            Type type) {
  SmallVector<APInt> values;
  forEachElement(sparse.getValues(),
                 [&](const APInt &bits) { values.push_back(bits); });
  Elements elements(type, sparse.getNumElements());
  ArrayRef<int64_t> shape = sparse.getType().getShape();
  auto indices = sparse.getIndices().getValues<int64_t>();
  // Where an index repeats, MLIR reads its first value.
  for (size_t i = values.size(); i-- > 0;) {
    int64_t offset = 0;
    for (auto [dim, extent] : llvm::enumerate(shape))
      offset = offset * extent + indices[i * shape.size() + dim];
    elements.set(offset, values[i]);
  }
  return elements.build(b, shape);
}

static Array resourceConstant(Translator &b,
                              mlir::DenseResourceElementsAttr resource,
                              Type type) {
  mlir::DenseResourceElementsHandle handle = resource.getRawHandle();
  if (!handle.getBlob())
    return b.inputs
        .named("dense_resource<" + handle.getKey().str() + ">",
               resource.getType())
        ->array;

  ArrayRef<char> data = handle.getBlob()->getData();
  int64_t count = resource.getType().getNumElements();
  size_t stride = llvm::divideCeil(type.width, 8);
  if (data.size() != count * stride) {
    b.unsupported("the size of its resource does not match its type");
    return {};
  }
  Elements elements(type, count);
  for (int64_t i = 0; i < count; ++i)
    elements.set(i, type.load(&data[i * stride]));
  return elements.build(b, resource.getType().getShape());
}

std::string isomer::digestOfResources(mlir::Operation *op) {
  std::string digest;
  op->walk([&](mlir::Operation *nested) {
    for (mlir::Attribute attribute :
         {mlir::Attribute(nested->getAttrDictionary()),
          nested->getPropertiesAsAttribute()})
      if (attribute)
        attribute.walk([&](mlir::DenseResourceElementsAttr resource) {
          digest +=
              llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(
                  llvm::toStringRef(resource.getData()))));
        });
  });
  return digest;
}

Array isomer::constantOf(Translator &b, mlir::Attribute attribute) {
  if (auto parts = dyn_cast<mlir::ArrayAttr>(attribute);
      parts && parts.size() == 2 &&
      llvm::all_of(parts, llvm::IsaPred<mlir::FloatAttr>)) {
    Array re = constantOf(b, parts[0]), im = constantOf(b, parts[1]);
    return b.failure ? Array() : complexOf(b, re(), im());
  }
  auto typed = dyn_cast<mlir::TypedAttr>(attribute);
  Type type = typed ? b.typeOf(typed.getType()) : Type();
  if (b.failure)
    return {};
  // TOSA's verifier lets this through.
  if (auto elements = dyn_cast<mlir::ElementsAttr>(attribute);
      elements && !elements.getShapedType().hasStaticShape()) {
    b.require(b.boolean(false), "a constant has no static shape");
    return b.poison(type);
  }
  if (isa<mlir::IntegerAttr, mlir::FloatAttr>(attribute))
    return b.constant(type, bitsOf(attribute));
  if (auto dense = dyn_cast<mlir::DenseIntOrFPElementsAttr>(attribute))
    return denseConstant(b, dense, type);
  if (auto sparse = dyn_cast<mlir::SparseElementsAttr>(attribute))
    return sparseConstant(b, sparse, type);
  if (auto resource = dyn_cast<mlir::DenseResourceElementsAttr>(attribute))
    return resourceConstant(b, resource, type);
  b.unsupported("its kind of attribute has no semantics yet");
  return {};
}
