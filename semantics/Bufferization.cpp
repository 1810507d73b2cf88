// The bufferization dialect.

#include "semantics/Rules.h"
#include "semantics/core/Layout.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace isomer;
using namespace mlir::bufferization;

static Array allocTensor(Translator &b, AllocTensorOp op) {
  if (op.getCopy())
    return b[op.getCopy()];
  return b.splat(b.extentsOf(op.getType(), op.getDynamicSizes()),
                 b.poison(b.typeOf(op.getType())));
}

/// A buffer of its own, which the op is free to share with the original.
static View copyAs(Translator &b, Array contents, mlir::Type type,
                   Buffer::Kind kind) {
  Scalars sizes = contents.extents();
  Strided layout = Strided::rowMajor(b, sizes);
  Buffer buffer(b, contents, kind);
  buffer.isLooseCopy = true;
  auto memref = dyn_cast<mlir::MemRefType>(type);
  if (memref && !memref.getLayout().isIdentity()) {
    auto [strides, offset] = memref.getStridesAndOffset();
    bool isDense = true;
    auto fix = [&](Scalar &own, int64_t declared) {
      if (mlir::ShapedType::isDynamic(declared))
        return;
      isDense &= own.value == b.size(declared).value;
      own = b.size(declared);
    };
    fix(layout.offset, offset);
    for (auto [own, stride] : llvm::zip_equal(layout.strides, strides))
      fix(own, stride);
    if (!isDense)
      buffer.layout = layout;
  }
  return View::whole(b, b.addBuffer(std::move(buffer)), contents.type(), sizes,
                     layout);
}

/// Bufferization may compute in a writable buffer, so anything may be left in
/// it.
static Array toTensor(Translator &b, ToTensorOp op) {
  View view = b.view(op.getBuffer());
  Array contents = b.load(view);
  if (op.getWritable())
    b.store(view, b.splat(view.sizes, b.poison(view.element)));
  return contents;
}

/// The buffer of a tensor that came from one is that very buffer.
static View toBuffer(Translator &b, ToBufferOp op) {
  Array contents = b[op.getTensor()];
  auto source = op.getTensor().getDefiningOp<ToTensorOp>();
  if (source && source.getBuffer().getType() == op.getType()) {
    View view = b.view(source.getBuffer());
    if (source.getWritable() && !op->use_empty())
      b.store(view, contents);
    return view;
  }
  bool isBorrowed = isa<mlir::BlockArgument>(op.getTensor());
  return copyAs(b, contents, op.getType(),
                op.getReadOnly() ? Buffer::Constant
                : isBorrowed     ? Buffer::Borrowed
                                 : Buffer::Heap);
}

static Arrays materialize(Translator &b, MaterializeInDestinationOp op) {
  Array source = b[op.getSource()];
  Scalars sizes = b.extentsOf(op.getDest());
  if (sizes.size() != source.rank()) {
    b.unsupported("the ranks of its operands differ");
    return {};
  }
  b.require(isSamePosition(b, source.extents(), sizes), "the shapes differ");
  if (op->getNumResults() > 0)
    return {source};
  b.store(b.view(op.getDest()), source);
  return {};
}

static Arrays dealloc(Translator &b, DeallocOp op) {
  Scalars owns(op.getRetained().size(), b.boolean(false));
  std::vector<std::pair<View, Scalar>> earlier;
  for (auto [memref, flag] :
       llvm::zip_equal(op.getMemrefs(), op.getConditions())) {
    View view = b.view(memref);
    Scalar condition = b.definite(b.scalar(flag), "a condition");
    Scalar frees = condition;
    for (auto [retained, own] : llvm::zip_equal(op.getRetained(), owns)) {
      Scalar isRetained = shareBuffer(b, view, b.view(retained));
      own = own | (condition & isRetained);
      frees = frees & !isRetained;
    }
    for (auto &[other, wasFreed] : earlier)
      frees = frees & !(wasFreed & shareBuffer(b, view, other));
    if (!frees.value->isFalse())
      b.when(frees, [&] { b.free(view); });
    earlier.emplace_back(view, frees);
  }
  return {owns.begin(), owns.end()};
}

void isomer::addBufferizationRules(Rules &rules) {
  rules.add<AllocTensorOp>(allocTensor);
  rules.add<DeallocTensorOp>([](Translator &, DeallocTensorOp) {});
  rules.add<ToTensorOp>(toTensor);
  rules.add<ToBufferOp>(toBuffer);
  rules.add<CloneOp>([](Translator &b, CloneOp op) {
    return copyAs(b, b.load(b.view(op.getInput())), op.getType(), Buffer::Heap);
  });
  rules.add<MaterializeInDestinationOp>(materialize);
  rules.add<DeallocOp>(dealloc);
}
