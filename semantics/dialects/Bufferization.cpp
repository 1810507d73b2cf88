// The bufferization dialect.

#include "semantics/Rules.h"
#include "semantics/machine/Layout.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace isomer;
using namespace mlir::bufferization;

static Array allocTensor(Translator &b, AllocTensorOp op) {
  if (op.getCopy())
    return b[op.getCopy()];
  return b.splat(b.extentsOf(op.getType(), op.getDynamicSizes()),
                 b.unset(b.typeOf(op.getType())));
}

/// A buffer of its own, which the op is free to share with the original.
static View copyAs(Translator &b, Array contents, mlir::Type type,
                   Buffer::Kind kind) {
  Scalars sizes = contents.extents();
  Strided layout = Strided::rowMajor(b, sizes);
  Buffer buffer(b, contents, kind);
  buffer.mayBeItsSource = true;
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

static uint64_t countChanges(const Translator &b, const View &view) {
  uint64_t count = 0;
  for (const Target &target : view.targets)
    count += b.buffer(target.buffer).numChanges;
  return count;
}

void isomer::noteStaleTensors(Translator &b, mlir::Operation *op) {
  if (b.tensorSources.empty() || isa<ToBufferOp>(op))
    return;
  for (mlir::Value operand : op->getOperands())
    if (const auto *source = b.tensorSources.find(operand.getDefiningOp());
        source != b.tensorSources.end() &&
        countChanges(b, source->second.first) != source->second.second)
      b.program.unmodelled.insert(
          {"uses a tensor whose buffer has changed", ""});
}

/// With `restrict`, no other op may bring the same memory into tensors.
static void noteTensorSource(Translator &b, mlir::Operation *op,
                             const View &view) {
  auto isRestricted = [](mlir::Operation *user) {
    return user->hasAttr("restrict");
  };
  for (const auto &[other, seen] : b.tensorSources)
    if (other != op && isa<ToTensorOp>(other) &&
        (isRestricted(op) || isRestricted(other)))
      b.requireApart(view, seen.first,
                     "a restricted buffer becomes a tensor twice");
  // A view in a loop's summary does not outlast it.
  if (b.emits())
    b.tensorSources[op] = {view, countChanges(b, view)};
}

/// Bufferization may compute in a writable buffer, so anything may be left in
/// it.
static Array toTensor(Translator &b, ToTensorOp op) {
  View view = b.view(op.getBuffer());
  Array contents = b.load(view);
  if (op.getWritable())
    b.store(view, b.splat(view.sizes, b.poison(view.element)));
  noteTensorSource(b, op, view);
  return contents;
}

/// Whether a memref of one type is always one of the other.
static bool isAlways(mlir::Type from, mlir::Type to) {
  auto own = dyn_cast<mlir::MemRefType>(from),
       other = dyn_cast<mlir::MemRefType>(to);
  if (from == to || !own || !other ||
      !mlir::memref::CastOp::areCastCompatible(from, to))
    return from == to;
  auto [strides, offset] = own.getStridesAndOffset();
  auto [wanted, wantedOffset] = other.getStridesAndOffset();
  strides.push_back(offset);
  wanted.push_back(wantedOffset);
  return !other.getLayout().isIdentity() &&
         llvm::all_of(llvm::zip_equal(strides, wanted), [](auto pair) {
           return get<0>(pair) == get<1>(pair) ||
                  mlir::ShapedType::isDynamic(get<1>(pair));
         });
}

/// Whether its future buffer is the caller's, or a constant's.
static bool isBorrowed(mlir::Value tensor) {
  namespace ops = mlir::tensor;
  mlir::Operation *source = tensor.getDefiningOp();
  return !source || source->hasTrait<mlir::OpTrait::ConstantLike>() ||
         (isa<ops::CastOp, ops::ExtractSliceOp, ops::ExpandShapeOp>(source) &&
          isBorrowed(source->getOperand(0)));
}

/// The buffer of a tensor that came from one is that very buffer.
static View toBuffer(Translator &b, ToBufferOp op) {
  Array contents = b[op.getTensor()];
  auto source = op.getTensor().getDefiningOp<ToTensorOp>();
  if (source && isAlways(source.getBuffer().getType(), op.getType())) {
    View view = b.view(source.getBuffer());
    if (source.getWritable() && !op->use_empty())
      b.store(view, contents);
    return view;
  }
  return copyAs(b, contents, op.getType(),
                op.getReadOnly()             ? Buffer::Constant
                : isBorrowed(op.getTensor()) ? Buffer::Borrowed
                                             : Buffer::Heap);
}

/// It may be an alias, so neither may be written while the other is needed.
static View cloneOp(Translator &b, CloneOp op) {
  View source = b.view(op.getInput());
  View copy = copyAs(b, b.load(source), op.getType(), Buffer::Heap);
  b.shareOrCopy(source, copy.targets[0].buffer);
  return copy;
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
  if (op.getRestrict())
    noteTensorSource(b, op, b.view(op.getDest()));
  b.store(b.view(op.getDest()), source);
  return {};
}

static void deallocTensor(Translator &b, DeallocTensorOp op) {
  mlir::Value tensor = op.getTensor();
  if (isBorrowed(tensor))
    b.unsupported("nothing says who owns the buffer of an argument");
  for (mlir::Operation *place = op; place; place = place->getParentOp()) {
    for (mlir::Operation *user : tensor.getUsers()) {
      mlir::Operation *later = place->getBlock()->findAncestorOpInBlock(*user);
      if (later == user && place->isBeforeInBlock(user))
        b.require(b.boolean(false),
                  "a tensor is used after its life has ended");
      else if (later && place->isBeforeInBlock(later))
        b.program.unmodelled.insert(
            {"may use a tensor after its life has ended", ""});
    }
    if (place->getParentRegion() == tensor.getParentRegion())
      return;
    if (isa<mlir::LoopLikeOpInterface>(place->getParentOp()))
      b.program.unmodelled.insert({"may end the life of a tensor twice", ""});
  }
}

static Arrays dealloc(Translator &b, DeallocOp op) {
  Scalars owns(op.getRetained().size(), b.boolean(false));
  std::vector<std::pair<View, Scalar>> earlier;
  for (auto [memref, flag] :
       llvm::zip_equal(op.getMemrefs(), op.getConditions())) {
    View view = b.view(memref);
    Scalar condition = b.definite(b.scalar(flag), "a condition");
    Scalar frees = condition;
    if (op->getNumOperands() > 2)
      b.revealOverlap(view);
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
  rules.add<DeallocTensorOp>(deallocTensor);
  rules.add<ToTensorOp>(toTensor);
  rules.add<ToBufferOp>(toBuffer);
  rules.add<CloneOp>(cloneOp);
  rules.add<MaterializeInDestinationOp>(materialize);
  rules.add<DeallocOp>(dealloc);

  rules.reads<ToTensorOp, MaterializeInDestinationOp>("restrict", "writable");
  rules.reads<ToBufferOp>("read_only");
  rules.supports("bufferization", BitEncodedTypes::AsBits);
}
