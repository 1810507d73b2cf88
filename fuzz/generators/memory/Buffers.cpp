#include "fuzz/generators/memory/Buffers.h"
#include "fuzz/generators/memory/Accesses.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace isomer;
using namespace mlir;

Value isomer::rootOf(Value memref) {
  if (auto view = memref.getDefiningOp<ViewLikeOpInterface>())
    return rootOf(view.getViewSource());
  // It does not declare that it is a view.
  if (auto view = memref.getDefiningOp<memref::TransposeOp>())
    return rootOf(view.getIn());
  return memref;
}

/// The innermost op whose body may run in any order, or null.
static Operation *parallelScope(Draft &d) {
  Operation *op = d.getInsertionBlock()->getParentOp();
  while (op && !isa<scf::ParallelOp, scf::ForallOp, affine::AffineParallelOp,
                    linalg::LinalgOp>(op))
    op = op->getParentOp();
  return op;
}

/// Whether it is constant, is freed, or is promised to have no other use.
static bool isReserved(Value root) {
  if (auto get = root.getDefiningOp<memref::GetGlobalOp>())
    return SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
               get, get.getNameAttr())
        .getConstant();
  return isa_and_present<bufferization::ToBufferOp, bufferization::CloneOp>(
             root.getDefiningOp()) ||
         llvm::any_of(
             root.getUsers(),
             llvm::IsaPred<memref::DeallocOp, memref::ReallocOp,
                           memref::DistinctObjectsOp, bufferization::DeallocOp,
                           bufferization::ToTensorOp, bufferization::CloneOp,
                           bufferization::MaterializeInDestinationOp>);
}

Buffer isomer::pickBuffer(Draft &d, function_ref<bool(Buffer)> fits) {
  Values values = d.visible([](Type type) {
    auto memref = dyn_cast<MemRefType>(type);
    return memref && memref.getElementType().isSignlessIntOrIndexOrFloat() &&
           memref.isStrided() && !llvm::is_contained(memref.getShape(), 0);
  });
  Operation *scope = parallelScope(d);
  llvm::erase_if(values, [&](Value value) {
    Value root = rootOf(value);
    return isReserved(root) ||
           value.getDefiningOp<memref::ExtractStridedMetadataOp>() ||
           (scope &&
            !scope->isAncestor(root.getParentBlock()->getParentOp())) ||
           !fits(cast<Buffer>(value));
  });
  if (values.empty() || !d.random.percent(weights::continuesChain))
    return {};
  return cast<Buffer>(d.random.percent(weights::takesNewestBuffer)
                          ? values[0]
                          : d.random.anyOf(values));
}

/// With an offset, and with gaps between the rows.
static StridedLayoutAttr anyLayout(Draft &d, ArrayRef<int64_t> shape) {
  Extents strides(shape.size(), 1);
  for (size_t dim = shape.size(); dim > 1; --dim)
    strides[dim - 2] =
        ShapedType::isDynamic(shape[dim - 1]) ||
                ShapedType::isDynamic(strides[dim - 1])
            ? ShapedType::kDynamic
            : strides[dim - 1] * shape[dim - 1] + d.random.between(0, 2);
  int64_t offset = d.random.anyOf<int64_t>({0, 1, 3, ShapedType::kDynamic});
  return StridedLayoutAttr::get(d.getContext(), offset, strides);
}

Buffer isomer::newBuffer(Draft &d, MemRefType type) {
  if (parallelScope(d) && type.hasStaticShape() &&
      type.getLayout().isIdentity())
    return allocate(d, type, Style::Plain);
  return cast<Buffer>(d.argument(type));
}

Buffer isomer::newBuffer(Draft &d, Type element, ArrayRef<int64_t> shape) {
  if (parallelScope(d))
    return newBuffer(d, MemRefType::get(shape, element));
  Extents declared(shape);
  for (int64_t &extent : declared)
    if (extent <= assumedExtent && d.uses(Feature::DynamicExtents))
      extent = ShapedType::kDynamic;
  MemRefLayoutAttrInterface layout;
  if (d.uses(Feature::Strides) && d.random.oneIn(2))
    layout = anyLayout(d, declared);
  return cast<Buffer>(d.argument(MemRefType::get(declared, element, layout)));
}

Buffer isomer::bufferForLoops(Draft &d, Type element) {
  constexpr int64_t maxExtent = 12;
  Extents shape;
  for (Value counter : inductionVariables(d))
    if (shape.size() < 2 && !d.random.oneIn(6))
      shape.push_back(std::min(spanOf(counter)->size(), maxExtent) +
                      d.random.between(0, 2));
  if (shape.empty())
    shape = d.anyStaticShape(d.random.anyOf({0, 1, 1, 1, 2, 2, 2, 3}));
  return newBuffer(d, element, shape);
}

Buffer isomer::anyBuffer(Draft &d) {
  Buffer buffer = pickBuffer(d, [](Buffer) { return true; });
  return buffer ? buffer : bufferForLoops(d, d.anyElement());
}

Buffer isomer::bufferHolding(Draft &d, Type element,
                             ArrayRef<int64_t> trailing) {
  auto holds = [&](Buffer buffer) {
    MemRefType type = buffer.getType();
    Extents shape = assuredShape(buffer);
    return type.getElementType() == element && type.isLastDimUnitStride() &&
           shape.size() >= trailing.size() &&
           std::ranges::equal(ArrayRef(shape).take_back(trailing.size()),
                              trailing, std::greater_equal());
  };
  if (Buffer buffer = pickBuffer(d, holds))
    return buffer;
  Extents shape = d.anyStaticShape(trailing.size() < 3 && d.random.oneIn(3));
  for (int64_t length : trailing)
    shape.push_back(length + d.random.anyOf({0, 0, 1, 2}));
  return newBuffer(d, element, shape);
}

Buffer isomer::allocate(Draft &d, MemRefType type, Style style) {
  Buffer buffer = d.random.oneIn(2)
                      ? memref::AllocOp::create(d, type).getMemref()
                      : memref::AllocaOp::create(d, type).getMemref();
  // Nothing has seen a new argument, so no thread writes to it.
  Buffer source;
  if (!d.random.oneIn(3))
    source = cast<Buffer>(d.argument(type));
  fillBuffer(d, buffer, source, style);
  return buffer;
}
