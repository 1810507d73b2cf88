// The memref dialect: other views of the same memory.

#include "semantics/Rules.h"
#include "semantics/common/Slice.h"
#include "semantics/machine/Layout.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using namespace mlir::memref;

/// The view of an op's first operand, whose elements must be scalars.
static View sourceOf(Translator &b, mlir::Operation *op) {
  mlir::Value source = op->getOperand(0);
  if (isa<mlir::VectorType>(
          cast<mlir::BaseMemRefType>(source.getType()).getElementType()))
    b.unsupported("a view of a memref of vectors has no semantics yet");
  return b.view(source);
}

static Scalars definiteSizes(Translator &b, Scalars sizes) {
  for (Scalar &size : sizes) {
    size = b.definite(size, "an extent");
    b.require(size >= 0, "an extent is negative");
  }
  return sizes;
}

/// The coordinate along `dim`.
static Strided along(Builder &b, size_t rank, unsigned dim) {
  return {b.size(0), replaced(Scalars(rank, b.size(0)), dim, b.size(1))};
}

/// `SubViewOp::getDroppedDims` crashes if a unit dimension that stays has a
/// stride other than 1.
static llvm::SmallBitVector droppedDims(SubViewOp op) {
  mlir::MemRefType full =
      SubViewOp::inferResultType(op.getSourceType(), op.getStaticOffsets(),
                                 op.getStaticSizes(), op.getStaticStrides());
  auto fullStrides = full.getStridesAndOffset().first;
  auto strides = op.getType().getStridesAndOffset().first;
  llvm::SmallBitVector dropped(full.getRank());
  int64_t kept = op.getType().getRank() - 1;
  for (int64_t dim = full.getRank() - 1; dim > kept; --dim)
    if (kept >= 0 &&
        (full.getDimSize(dim) != 1 || (op.getType().getDimSize(kept) == 1 &&
                                       fullStrides[dim] == strides[kept])))
      --kept;
    else
      dropped.set(dim);
  return dropped;
}

static View subview(Translator &b, SubViewOp op) {
  View source = sourceOf(b, op);
  return b.failure ? source
                   : Slice(b, op, source.sizes, droppedDims(op)).of(source);
}

static View transpose(Translator &b, TransposeOp op) {
  View source = sourceOf(b, op);
  if (b.failure)
    return source;
  Scalars sizes;
  SmallVector<Strided> map(source.rank());
  for (unsigned dim = 0; dim < source.rank(); ++dim) {
    unsigned from = op.getPermutation().getDimPosition(dim);
    sizes.push_back(source.sizes[from]);
    map[from] = along(b, source.rank(), dim);
  }
  return source.remapped(sizes, map);
}

static View expandShape(Translator &b, ExpandShapeOp op) {
  View source = sourceOf(b, op);
  if (b.failure)
    return source;
  Scalars sizes = definiteSizes(b, b.sizesOf(op.getMixedOutputShape()));
  SmallVector<Strided> map;
  for (auto [extent, group] :
       llvm::zip(source.sizes, op.getReassociationIndices())) {
    Index own = Index(sizes).slice(group.front(), group.size());
    b.require(product(b, own) == extent, "the number of elements changes");
    map.push_back({b.size(0), Scalars(sizes.size(), b.size(0))});
    llvm::copy(Strided::rowMajor(b, own).strides,
               &map.back().strides[group.front()]);
  }
  View view = source.remapped(sizes, map);
  if (map.empty())
    view.layout.strides.assign(sizes.size(), b.size(1));
  return view;
}

static View collapseShape(Translator &b, CollapseShapeOp op) {
  View source = sourceOf(b, op);
  if (b.failure)
    return source;
  auto groups = op.getReassociationIndices();
  Scalars sizes;
  Strided layout{source.layout.offset, {}};
  Scalar isEmpty = product(b, source.sizes) == 0;
  // Dropping unit dimensions needs no addresses.
  bool dropsUnits = true;
  SmallVector<Strided> map(source.rank(),
                           {b.size(0), Scalars(groups.size(), b.size(0))});
  for (auto [number, group] : llvm::enumerate(groups)) {
    Scalar count = b.size(1), stride = source.layout.strides[group.back()];
    for (int64_t dim : llvm::reverse(group)) {
      Scalar size = source.sizes[dim], own = source.layout.strides[dim];
      if (size.value->isOne())
        continue;
      dropsUnits &= count.value->isOne();
      map[dim] = along(b, groups.size(), number);
      b.require(isEmpty | (size == 1) | (count == 1) | (own == count * stride),
                "the dimensions are not contiguous");
      if (own.value != (count * stride).value)
        stride = select(count == 1, own, stride);
      count = count * size;
    }
    sizes.push_back(count);
    layout.strides.push_back(stride);
  }
  for (Scalar size : groups.empty() ? Index(source.sizes) : Index())
    b.require(size == 1, "the number of elements changes");
  View view = dropsUnits ? source.remapped(sizes, map)
                         : source.reinterpreted(sizes, layout);
  view.layout = layout;
  return view;
}

static View reshapeOp(Translator &b, ReshapeOp op) {
  View source = sourceOf(b, op);
  Scalars sizes = definiteSizes(b, entriesOf(b, b.load(b.view(op.getShape()))));
  b.require(product(b, sizes) == product(b, source.sizes),
            "the number of elements changes");
  return b.conform(source.reinterpreted(sizes, Strided::rowMajor(b, sizes)),
                   op.getType());
}

/// An address is right modulo 2^64 however its parts wrap.
static Scalar unwrapped(Builder &b, Scalar size, const llvm::Twine &what) {
  auto strip = [&](auto &self, Term term) -> Term {
    if (term->op == Op::Wrap)
      return self(self, term->operands[0]);
    if (term->op != Op::Add && term->op != Op::Mul)
      return term;
    Term first = self(self, term->operands[0]);
    return b.graph.make(term->op, {first, self(self, term->operands[1])});
  };
  return {b.graph, strip(strip, b.definite(size, what).value)};
}

static View reinterpretCast(Translator &b, ReinterpretCastOp op) {
  Strided layout{b.sizesOf(op.getMixedOffsets())[0],
                 b.sizesOf(op.getMixedStrides())};
  for (Scalar &stride : layout.strides)
    stride = unwrapped(b, stride, "a stride");
  layout.offset = unwrapped(b, layout.offset, "the offset");
  Scalars sizes = definiteSizes(b, b.sizesOf(op.getMixedSizes()));
  View view = b.reinterpret(sourceOf(b, op), sizes, layout);
  // That is what a base buffer is folded to.
  view.isBase = sizes.empty() && op.getStaticOffset(0) == 0;
  return b.failure ? view : b.conform(view, op.getType());
}

static View byteView(Translator &b, ViewOp op) {
  View source = b.view(op.getSource());
  Scalars sizes = b.extentsOf(op.getType(), op.getSizes());
  Scalar shift = b.definite(b.sizesOf(op.getByteShift())[0], "the shift");
  b.require(shift >= 0, "the shift is negative");
  View view = source.reinterpreted(sizes, Strided::rowMajor(b, sizes));
  view.element = b.typeOf(op.getType());
  for (Target &target : view.targets) {
    target.base = target.base + shift;
    if (b.buffer(target.buffer).type() != Type::integer(8))
      b.unsupported("its source is not a buffer of bytes");
    // Its lowering may count on the alignment of the elements.
    for (const auto &[memory, number] : b.sharedBuffers)
      if (number == target.buffer && !b.isAfter)
        b.program.unmodelled.insert(
            {"views " + memory->name,
             std::to_string(view.element.storageBytes())});
  }
  if (view.element.storageBytes() * 8 != view.element.width)
    b.unsupported("its elements are not whole bytes");
  return view;
}

static Arrays extractMetadata(Translator &b, ExtractStridedMetadataOp op) {
  View source = sourceOf(b, op);
  if (b.failure)
    return {};
  View base = source.reinterpreted({}, {b.size(0), {}});
  base.isBase = true;
  Arrays results{b.handleOf(base)};
  for (Scalar part :
       llvm::concat<Scalar>(llvm::MutableArrayRef(source.layout.offset),
                            source.sizes, source.layout.strides))
    results.push_back(convert(apply(Op::Wrap, part), Type::integer(64)));
  return results;
}

/// The same on both sides only if it is the same address.
static std::string addressOf(Translator &b, const View &view) {
  std::string text = std::to_string(view.layout.offset.value->id);
  for (const Target &target : view.targets) {
    std::string buffer = std::to_string(target.buffer);
    for (auto [memory, number] : b.sharedBuffers)
      buffer = number == target.buffer ? memory->name : buffer;
    text += llvm::formatv(" {0} {1} {2}", buffer, target.applies.value->id,
                          target.base.value->id);
  }
  return text;
}

static Array assumeAlignment(Translator &b, AssumeAlignmentOp op) {
  View view = b.view(op.getMemref());
  std::string address = addressOf(b, view);
  for (uint64_t bytes = op.getAlignment(); bytes > b.alignmentOf(view);
       bytes /= 2) {
    b.program.unmodelled.insert(
        {"assumes an alignment of " + std::to_string(bytes), address,
         b.runsAtAll().value});
  }
  return b[op.getMemref()];
}

static Arrays distinctObjects(Translator &b, DistinctObjectsOp op) {
  for (auto [i, memref] : llvm::enumerate(op.getOperands()))
    for (mlir::Value other : op.getOperands().take_front(i))
      b.requireApart(b.view(memref), b.view(other), "the memrefs overlap");
  return b[op.getOperands()];
}

void isomer::addMemRefViewRules(Rules &rules) {
  rules.add<AssumeAlignmentOp>(assumeAlignment);
  rules.add<DistinctObjectsOp>(distinctObjects);
  rules.add<MemorySpaceCastOp>(
      [](Translator &b, MemorySpaceCastOp op) { return b[op.getSource()]; });
  rules.add<CastOp>([](Translator &b, CastOp op) {
    return b.conform(b.view(op.getSource()), op.getType());
  });
  rules.add<SubViewOp>(subview);
  rules.add<TransposeOp>(transpose);
  rules.add<ExpandShapeOp>(expandShape);
  rules.add<CollapseShapeOp>(collapseShape);
  rules.add<ReshapeOp>(reshapeOp);
  rules.add<ReinterpretCastOp>(reinterpretCast);
  rules.add<ViewOp>(byteView);
  rules.add<ExtractStridedMetadataOp>(extractMetadata);

  rules.reads<AssumeAlignmentOp>("alignment");
  rules.reads<SubViewOp, ReinterpretCastOp>("static_offsets", "static_sizes",
                                            "static_strides");
  rules.reads<TransposeOp>("permutation");
  rules.reads<ExpandShapeOp>("reassociation", "static_output_shape");
  rules.reads<CollapseShapeOp>("reassociation");
}
