// The vector dialect: masks, lengths and printing.

#include "semantics/dialects/vector/Vector.h"
#include "semantics/machine/Layout.h"

#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using namespace isomer::vector;

Scalar vector::isEnabled(Translator &b, mlir::Value mask, Index lane) {
  return mask ? b[mask](lane) : b.boolean(true);
}

mlir::Value vector::maskAround(mlir::Operation *op) {
  auto parent = dyn_cast<MaskOp>(op->getParentOp());
  return parent ? parent.getMask() : mlir::Value();
}

mlir::Value vector::passthruAround(mlir::Operation *op) {
  auto parent = dyn_cast<MaskOp>(op->getParentOp());
  return parent ? parent.getPassthru() : mlir::Value();
}

/// A mask of rank 0 has one bound too.
static Array boxMask(Translator &b, mlir::VectorType type, Index bounds) {
  return b.tabulate(b.extentsOf(type), [&](Index i) {
    Scalar isInside = b.boolean(true);
    for (auto [dim, bound] : llvm::enumerate(bounds))
      isInside = isInside & ((i.empty() ? b.size(0) : i[dim]) < bound);
    return isInside;
  });
}

static Array constantMask(Translator &b, ConstantMaskOp op) {
  Scalars bounds = b.sizes(op.getMaskDimSizes());
  for (auto [bound, scales] : llvm::zip(bounds, op.getType().getScalableDims()))
    if (scales)
      bound = bound * b.inputs.vscale();
  return boxMask(b, op.getType(), bounds);
}

/// The rule of the op inside applies the mask.
static Arrays mask(Translator &b, MaskOp op) {
  size_t numOpaque = b.program.opaque.size();
  Arrays results = b.run(op.getMaskRegion(), {});
  // As an unknown function of its own operands, it would ignore the mask.
  if (b.program.opaque.size() > numOpaque)
    b.unsupported(b.program.opaque.back());
  if (b.failure || !op.isEmpty() || !op.hasPassthru())
    return results;

  Array enabled = b[op.getMask()], passthru = b[op.getPassthru()];
  if (results.size() != 1 ||
      results[0].values->extents() != enabled.values->extents() ||
      passthru.values->extents() != enabled.values->extents()) {
    b.unsupported("its mask does not have the shape of its result");
    return {};
  }
  return {b.tabulate(enabled.extents(), [&](Index i) {
    return select(enabled(i), results[0](i), passthru(i));
  })};
}

static void printPunctuation(Translator &b, PrintPunctuation punctuation) {
  if (punctuation != PrintPunctuation::NoPunctuation)
    b.emit("vector.print <" + stringifyEnum(punctuation).str() + ">", {});
}

/// The text of an integer does not show its width.
static void printNumber(Translator &b, Scalar x, mlir::Type type) {
  bool isSigned = !type.isUnsignedInteger() && !type.isIndex() && x.width() > 1;
  if (x.type().isInteger() && x.width() < 64)
    b.emit("vector.print", {convert(x, Type::integer(64), isSigned)});
  else
    b.emit(isSigned ? "vector.print" : "vector.print unsigned", {x});
}

/// Prints the part of `source` at `position`.
static void printNested(Translator &b, Array source, mlir::Type element,
                        Scalars position) {
  if (position.size() == source.rank())
    return printNumber(b, source(position), element);
  int64_t length = lengthOf(source.extent(position.size()));
  position.emplace_back();
  printPunctuation(b, PrintPunctuation::Open);
  for (int64_t i = 0; i < length; ++i) {
    if (i > 0)
      printPunctuation(b, PrintPunctuation::Comma);
    position.back() = b.size(i);
    printNested(b, source, element, position);
  }
  printPunctuation(b, PrintPunctuation::Close);
}

/// Each number and nondet is an event, so that a print may be taken apart.
static void print(Translator &b, PrintOp op) {
  constexpr int64_t maxElements = 1024;
  if (mlir::Value name = op.getSource()) {
    Array source = b[name];
    auto type = dyn_cast<mlir::VectorType>(name.getType());
    if (!type && isa<mlir::ShapedType>(name.getType()))
      return b.unsupported("it prints neither a vector nor a scalar");
    if (type && type.isScalable() && type.getRank() > 1)
      return b.unsupported("its format depends on the target");
    if (lengthOf(product(b, source.extents())) > maxElements)
      return b.unsupported("it prints too many elements");
    if (type && type.getRank() == 0)
      source = b.splat(b.size(1), source());
    printNested(b, source, mlir::getElementTypeOrSelf(name), {});
  }
  if (mlir::Attribute text = op.getStringLiteralAttr())
    b.emit("vector.print " + toText(text), {});
  else
    printPunctuation(b, op.getPunctuation());
}

void isomer::addVectorRules(Rules &rules) {
  rules.add<VectorScaleOp>([](Translator &b, VectorScaleOp) {
    return convert(b.size(b.inputs.vscale()), Type::integer(64));
  });
  rules.add<StepOp>([](Translator &b, StepOp op) {
    return b.tabulate(b.extentsOf(op.getType()),
                      [](Index i) { return convert(i[0], Type::integer(64)); });
  });
  rules.add<CreateMaskOp>([](Translator &b, CreateMaskOp op) {
    return boxMask(b, op.getType(), b.sizesOf(op.getOperands()));
  });
  rules.add<ConstantMaskOp>(constantMask);
  rules.add<MaskOp>(mask);
  rules.yield<YieldOp>();
  rules.add<PrintOp>(print);
  addDataMovementRules(rules);
  addMemoryRules(rules);
  addReductionRules(rules);

  rules.readsInAll("vector", "alignment", "kind");
  rules.reads<TransposeOp>("permutation");
  rules.reads<TransferReadOp, TransferWriteOp>("in_bounds", "permutation_map");
  rules.reads<ShuffleOp>("mask");
  rules.reads<ScanOp>("inclusive", "reduction_dim");
  rules.reads<ScalableInsertOp, ScalableExtractOp>("pos");
  rules.reads<ReductionOp>("fastmath");
  rules.reads<MultiDimReductionOp>("reduction_dims");
  rules.reads<ContractionOp>("indexing_maps", "iterator_types");
  rules.reads<PrintOp>("punctuation", "stringLiteral");
  rules.reads<InsertStridedSliceOp, ExtractStridedSliceOp>("offsets", "sizes",
                                                           "strides");
  rules.reads<InsertOp, ExtractOp>("static_position");
  rules.reads<ConstantMaskOp>("mask_dim_sizes");
}
