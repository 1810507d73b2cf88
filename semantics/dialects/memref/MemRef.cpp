// The memref dialect: making, reading and writing memory.

#include "semantics/Rules.h"
#include "semantics/common/Arithmetic.h"
#include "semantics/common/Calls.h"
#include "semantics/common/Globals.h"
#include "semantics/common/Slice.h"
#include "semantics/dialects/Affine.h"
#include "semantics/machine/Layout.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace isomer;
using namespace mlir::memref;

static View allocateInLayout(Translator &b, auto op, Buffer::Kind kind) {
  mlir::MemRefType type = op.getType();
  Scalars sizes = b.extentsOf(type, op.getDynamicSizes());
  Scalar nothing = b.unset(b.typeOf(type));
  if (type.getLayout().isIdentity())
    return b.allocate(b.splat(sizes, nothing), kind);

  mlir::AffineMap map = type.getLayout().getAffineMap();
  Scalars symbols = b.sizesOf(op.getSymbolOperands());
  auto addressAt = [&](Scalars position) {
    position.append(symbols);
    return b.definite(applyMap(b, map, position)[0], "the layout");
  };
  if (map.getNumResults() != 1 || map.getNumSymbols() != symbols.size()) {
    b.unsupported("its layout has no semantics yet");
    return {};
  }
  Scalars origin(sizes.size(), b.size(0));
  Strided layout{addressAt(origin), {}};
  b.require(layout.offset >= 0, "the offset is negative");
  for (unsigned dim = 0; dim < sizes.size(); ++dim) {
    layout.strides.push_back(addressAt(replaced(origin, dim, b.size(1))) -
                             layout.offset);
    b.require(layout.strides.back() > 0, "a stride is not positive");
  }
  return b.allocate(b.splat(spanOf(b, sizes, layout), nothing), kind)
      .reinterpreted(sizes, layout);
}

template <Buffer::Kind Kind, typename OpT>
static View allocate(Translator &b, OpT op) {
  View view = allocateInLayout(b, op, Kind);
  b.setAlignment(view, op.getAlignment().value_or(1));
  // Only an event needs to know.
  if (!b.failure && b.emits())
    b.allocations.emplace_back(view, op.getType());
  return view;
}

/// The usual lowering copes with the free of a view, but MLIR forbids it.
static void release(Translator &b, mlir::Value memref) {
  if (isa_and_present<ViewOp, SubViewOp>(memref.getDefiningOp()))
    b.program.unmodelled.insert({"frees a view", ""});
  b.free(b.view(memref));
}

static View reallocate(Translator &b, ReallocOp op) {
  View old = b.view(op.getSource());
  Array kept = b.load(old);
  Scalars sizes = b.extentsOf(op.getType(), op->getOperands().drop_front());
  release(b, op.getSource());
  Array contents = b.tabulate(sizes, [&](Index i) {
    return select(i[0] < old.sizes[0], kept(i), b.unset(old.element));
  });
  Buffer buffer(b, contents, Buffer::Heap);
  // It may stay in place, which a caller can tell only of its own memory.
  buffer.mayBeItsSource = llvm::any_of(old.targets, [&](const Target &target) {
    return b.buffer(target.buffer).isShared ||
           b.buffer(target.buffer).mayBeItsSource;
  });
  buffer.alignment = op.getAlignment().value_or(1);
  return View::whole(b, b.addBuffer(std::move(buffer)), old.element, sizes,
                     Strided::rowMajor(b, sizes));
}

static Array load(Translator &b, auto op) {
  return loadElement(b, b.view(op.getMemref()), b.sizesOf(op.getIndices()));
}

static void store(Translator &b, auto op, Array value) {
  storeElement(b, b.view(op.getMemref()), b.sizesOf(op.getIndices()), value);
}

/// The elements may be copied in any order, so a shifted overlap is undefined.
static void copy(Translator &b, CopyOp op) {
  View source = b.view(op.getSource()), target = b.view(op.getTarget());
  bool hasRank = source.rank() == target.rank();
  b.require(hasRank ? isSamePosition(b, source.sizes, target.sizes)
                    : b.boolean(false),
            "the shapes differ");
  if (!hasRank)
    return;
  if (!source.isPlainly(target))
    b.requireApart(target, source, "the source overlaps the target",
                   [&](Index i, Index j) { return isSamePosition(b, i, j); });
  b.store(target, b.load(source));
}

static void guaranteeAtomic(Translator &b, auto op, bool reads) {
  View view = b.view(op.getMemref());
  if (Scalars position = b.sizesOf(op.getIndices());
      position.size() == view.rank())
    isomer::guaranteeAtomic(b, view, view.layout(position), reads,
                            bool(op.getMemref().getType().getMemorySpace()));
}

/// Returns the old value and the new one.
static std::pair<Array, Array> update(Translator &b, auto op,
                                      function_ref<Array(Array)> change) {
  Array old, next;
  b.atomically([&] {
    old = load(b, op);
    if (next = change(old); !b.failure)
      store(b, op, next);
  });
  return {old, next};
}

static Array atomic(Translator &b, AtomicRMWOp op) {
  using enum mlir::arith::AtomicRMWKind;
  StringRef kind = stringifyEnum(op.getKind());
  auto change = [&](Array old) {
    Array next = combine(b, op.getKind(), old(), b.scalar(op.getValue()));
    return llvm::is_contained({assign, addf, mulf}, op.getKind())
               ? b.dependOnSchedule(next, kind)
               : next;
  };
  guaranteeAtomic(b, op, op.getKind() != assign || !op.use_empty());
  Array old = update(b, op, change).first;
  return op.use_empty() ? old : b.dependOnSchedule(old, "result of " + kind);
}

static Array genericAtomic(Translator &b, GenericAtomicRMWOp op) {
  auto change = [&](Array old) {
    Arrays yielded = b.run(op.getAtomicBody(), old);
    return b.failure ? old : b.dependOnSchedule(yielded[0]);
  };
  guaranteeAtomic(b, op, /*reads=*/true);
  // As for atomic_rmw, "the latest value that was stored" is the one it found.
  Array old = update(b, op, change).first;
  return op.use_empty() ? old : b.dependOnSchedule(old);
}

/// Deallocation compares these to see if two memrefs share a buffer. Nothing
/// else about an address is known.
static Scalar alignedPointer(Translator &b, ExtractAlignedPointerAsIndexOp op) {
  for (mlir::Operation *user : op->getUsers()) {
    auto test = dyn_cast<mlir::arith::CmpIOp>(user);
    auto store = dyn_cast<StoreOp>(user);
    bool isEquality = test &&
                      (test.getPredicate() == mlir::arith::CmpIPredicate::eq ||
                       test.getPredicate() == mlir::arith::CmpIPredicate::ne) &&
                      test.getLhs().getDefiningOp<decltype(op)>() &&
                      test.getRhs().getDefiningOp<decltype(op)>();
    if (!isEquality && !(store && store.getMemref().getDefiningOp<AllocOp>()))
      b.unsupported("an address has a meaning only when compared with another");
  }
  b.revealOverlap(b.view(op.getSource()));
  Scalar number = b.size(0);
  for (const Target &target : b.view(op.getSource()).targets)
    number = select(target.applies, b.size(target.buffer + 1), number);
  return convert(number, Type::integer(64));
}

/// Without the dimensions of an element that is a vector.
static Scalars ownSizes(Translator &b, mlir::Value memref) {
  Scalars sizes = b.view(memref).sizes;
  if (auto ranked = dyn_cast<mlir::MemRefType>(memref.getType()))
    sizes.resize(ranked.getRank());
  return sizes;
}

void isomer::addMemRefRules(Rules &rules) {
  rules.add<AllocOp>(allocate<Buffer::Heap, AllocOp>);
  rules.add<AllocaOp>(allocate<Buffer::Stack, AllocaOp>);
  rules.add<ReallocOp>(reallocate);
  rules.add<DeallocOp>(
      [](Translator &b, DeallocOp op) { release(b, op.getMemref()); });
  rules.add<AllocaScopeOp>([](Translator &b, AllocaScopeOp op) {
    return b.run(op.getBodyRegion(), {});
  });
  rules.add<ExtractAlignedPointerAsIndexOp>(alignedPointer);
  rules.yield<AllocaScopeReturnOp>();
  rules.part<GlobalOp>();
  rules.add<GetGlobalOp>([](Translator &b, GetGlobalOp op) {
    return globalOf(b, findGlobal(op, op.getName()));
  });
  rules.add<LoadOp>([](Translator &b, LoadOp op) {
    checkAlignment(b, op.getAlignment(), op.getMemref());
    return load(b, op);
  });
  rules.add<StoreOp>([](Translator &b, StoreOp op) {
    checkAlignment(b, op.getAlignment(), op.getMemref());
    if (!b.failure)
      store(b, op, b[op.getValue()]);
  });
  rules.add<CopyOp>(copy);
  rules.add<AtomicRMWOp>(atomic);
  rules.add<GenericAtomicRMWOp>(genericAtomic);
  rules.yield<AtomicYieldOp>();
  rules.add<PrefetchOp>([](Translator &, PrefetchOp) {});
  rules.add<DimOp>([](Translator &b, DimOp op) {
    return extentAt(b, ownSizes(b, op.getSource()), op.getIndex());
  });
  rules.add<RankOp>([](Translator &b, RankOp op) {
    return b.constant(Type::integer(64), ownSizes(b, op.getMemref()).size());
  });
  addMemRefViewRules(rules);

  rules.reads<AllocOp, AllocaOp, ReallocOp, LoadOp, StoreOp>("alignment");
  rules.reads<GetGlobalOp>("name");
  rules.reads<GlobalOp>("sym_name", "sym_visibility", "type", "initial_value",
                        "constant", "alignment");
  rules.reads<AtomicRMWOp>("kind");
  rules.supports("memref", BitEncodedTypes::AsBits);
  rules.supports<AtomicRMWOp>(BitEncodedTypes::None);
}
