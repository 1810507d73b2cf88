// Attributes as arrays.

#include "semantics/machine/Layout.h"
#include "semantics/translate/Translator.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace isomer;

/// A larger sparse constant is a choice among its entries.
static constexpr double maxWrittenOut = 1 << 25;

static APInt bitsOf(mlir::Attribute scalar) {
  if (auto parts = dyn_cast<mlir::ArrayAttr>(scalar))
    return bitsOf(parts[1]).concat(bitsOf(parts[0]));
  if (auto number = dyn_cast<mlir::FloatAttr>(scalar))
    return number.getValue().bitcastToAPInt();
  return cast<mlir::IntegerAttr>(scalar).getValue();
}

static void forEachElement(mlir::DenseElementsAttr dense,
                           function_ref<void(const APInt &)> visit) {
  if (isa<mlir::FloatType>(dense.getElementType()))
    for (const APFloat &element : dense.getValues<APFloat>())
      visit(element.bitcastToAPInt());
  else if (isa<mlir::ComplexType>(dense.getElementType()))
    for (mlir::Attribute element : dense.getValues<mlir::Attribute>())
      visit(bitsOf(element));
  else
    llvm::for_each(dense.getValues<APInt>(), visit);
}

static Array tableOf(Translator &b, Type type, ArrayRef<int64_t> shape,
                     StringRef bytes) {
  b.graph.budget.charge(bytes.size());
  return {b.graph, b.graph.table(type, shape, bytes),
          b.graph.tabulate(b.graph.sizes(shape), b.graph.boolean(false))};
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
    return tableOf(b, type, shape, bytes);
  }

  Type type;
  std::string bytes;
};
} // namespace

/// Whether it is the vector 0, 1, 2 and so on, which a solver knows no table
/// for.
static bool countsLanes(mlir::DenseElementsAttr dense) {
  int64_t lane = 0;
  return isa<mlir::VectorType>(dense.getType()) &&
         dense.getType().getRank() == 1 &&
         dense.getElementType().isIntOrIndex() &&
         llvm::all_of(dense.getValues<APInt>(), [&](const APInt &number) {
           return number.trySExtValue() == lane++;
         });
}

static Array denseConstant(Translator &b, mlir::DenseElementsAttr dense,
                           Type type) {
  ArrayRef<int64_t> shape = dense.getType().getShape();
  if (dense.isSplat())
    return b.splat(
        b.extentsOf(dense.getType()),
        b.constant(type, bitsOf(dense.getSplatValue<mlir::Attribute>())));
  if (countsLanes(dense))
    return b.tabulate(b.sizes(shape), [&](Index i) {
      return convert(convert(i[0], Type::integer(64)), type);
    });
  if (StringRef bytes = llvm::toStringRef(dense.getRawData());
      type.width == 8 * type.storageBytes() &&
      bytes.size() == size_t(dense.getNumElements()) * type.storageBytes())
    return tableOf(b, type, shape, bytes);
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
  ArrayRef<int64_t> shape = sparse.getType().getShape();
  auto indices = llvm::to_vector(sparse.getIndices().getValues<int64_t>());
  auto positionOf = [&](size_t i) {
    return ArrayRef(indices).slice(i * shape.size(), shape.size());
  };
  // Where an index repeats, MLIR reads its first value.
  auto lastToFirst = llvm::reverse(llvm::seq(values.size()));
  if (llvm::product_of(shape, 1.0) > maxWrittenOut)
    return b.tabulate(b.sizes(shape), [&](Index at) {
      Scalar element = b.constant(type, APInt(type.width, 0));
      for (size_t i : lastToFirst)
        element = select(isSamePosition(b, at, b.sizes(positionOf(i))),
                         b.constant(type, values[i]), element);
      return element;
    });
  Elements elements(type, sparse.getNumElements());
  for (size_t i : lastToFirst) {
    int64_t offset = 0;
    for (auto [at, extent] : llvm::zip_equal(positionOf(i), shape))
      offset = offset * extent + at;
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

Array isomer::constantOf(Translator &b, mlir::Attribute attribute) {
  mlir::Type declared = typeOfConstant(attribute);
  Type type = declared ? b.typeOf(declared) : Type();
  if (b.failure)
    return {};
  // TOSA's verifier lets this through.
  if (auto elements = dyn_cast<mlir::ElementsAttr>(attribute);
      elements && !elements.getShapedType().hasStaticShape()) {
    b.require(b.boolean(false), "a constant has no static shape");
    return b.poison(type);
  }
  if (declared &&
      isa<mlir::IntegerAttr, mlir::FloatAttr, mlir::ArrayAttr>(attribute))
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
