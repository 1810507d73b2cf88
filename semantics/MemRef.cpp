// The memref dialect: making, reading and writing memory.

#include "semantics/Affine.h"
#include "semantics/Arithmetic.h"
#include "semantics/Rules.h"
#include "semantics/Slice.h"
#include "semantics/core/Layout.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace isomer;
using namespace mlir::memref;

template <Buffer::Kind Kind, typename OpT>
static View allocate(Translator &b, OpT op) {
  mlir::MemRefType type = op.getType();
  Scalars sizes = b.extentsOf(type, op.getDynamicSizes());
  Scalar nothing = b.poison(b.typeOf(type));
  if (type.getLayout().isIdentity())
    return b.allocate(b.splat(sizes, nothing), Kind);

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
  return b.allocate(b.splat(spanOf(b, sizes, layout), nothing), Kind)
      .reinterpreted(sizes, layout);
}

static View reallocate(Translator &b, ReallocOp op) {
  View old = b.view(op.getSource());
  Array kept = b.load(old);
  Scalars sizes = b.extentsOf(op.getType(), op->getOperands().drop_front());
  b.free(old);
  Array contents = b.tabulate(sizes, [&](Index i) {
    return select(i[0] < old.sizes[0], kept(i), b.poison(old.element));
  });
  Buffer buffer(b, contents, Buffer::Heap);
  buffer.isLooseCopy = true;
  return View::whole(b, b.addBuffer(std::move(buffer)), old.element, sizes,
                     Strided::rowMajor(b, sizes));
}

/// Earlier calls may have written to it, so a mutable one is an input.
View isomer::globalOf(Translator &b, mlir::Operation *global) {
  if (const auto *found = b.globals.find(global); found != b.globals.end())
    return found->second;
  auto op = cast<GlobalOp>(global);
  Buffer::Kind kind = op.getConstant() ? Buffer::Constant : Buffer::Global;
  b.typeOf(op.getType());
  if (b.failure)
    return {};
  bool isKnown = op.getConstant() || b.setting.decide;
  if (!isKnown || op.isExternal() || op.isUninitialized())
    return b.globals[global] = b.view(
               *b.inputs.named("@" + op.getName().str(), op.getType(), kind));

  Array contents = constantOf(b, op.getInitialValueAttr());
  if (!op.getType().getLayout().isIdentity())
    b.unsupported("an initial value in a layout has no semantics yet");
  if (b.failure)
    return {};
  Buffer buffer(b, contents, kind);
  buffer.isShared = true;
  Scalars sizes = contents.extents();
  return b.globals[global] =
             View::whole(b, b.addBuffer(std::move(buffer)), contents.type(),
                         sizes, Strided::rowMajor(b, sizes));
}

static Array load(Translator &b, auto op) {
  return loadElement(b, b.view(op.getMemref()), b.sizesOf(op.getIndices()));
}

static void store(Translator &b, auto op, Array value) {
  storeElement(b, b.view(op.getMemref()), b.sizesOf(op.getIndices()), value);
}

/// The elements may be copied in any order, so a shifted overlap is a race.
static void copy(Translator &b, CopyOp op) {
  View source = b.view(op.getSource()), target = b.view(op.getTarget());
  bool hasRank = source.rank() == target.rank();
  b.require(hasRank ? isSamePosition(b, source.sizes, target.sizes)
                    : b.boolean(false),
            "the shapes differ");
  if (!hasRank)
    return;
  bool mayOverlap = !shareBuffer(b, source, target).value->isFalse();
  b.nest(
      target.sizes, [&](Index i) { b.store(target, i, b.load(source, i)); },
      mayOverlap ? Loop::Parallel : Loop::Sequential);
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
  if (!op.use_empty() || op.getKind() == mlir::arith::AtomicRMWKind::assign ||
      op.getKind() == mlir::arith::AtomicRMWKind::addf ||
      op.getKind() == mlir::arith::AtomicRMWKind::mulf)
    b.dependOnSchedule();
  return update(b, op,
                [&](Array old) {
                  return Array(
                      combine(b, op.getKind(), old(), b.scalar(op.getValue())));
                })
      .first;
}

static Array genericAtomic(Translator &b, GenericAtomicRMWOp op) {
  b.dependOnSchedule();
  return update(b, op,
                [&](Array old) {
                  Arrays yielded = b.run(op.getAtomicBody(), old);
                  return b.failure ? old : yielded[0];
                })
      .second;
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
      [](Translator &b, DeallocOp op) { b.free(b.view(op.getMemref())); });
  rules.add<AllocaScopeOp>([](Translator &b, AllocaScopeOp op) {
    return b.run(op.getBodyRegion(), {});
  });
  rules.add<ExtractAlignedPointerAsIndexOp>(alignedPointer);
  rules.yield<AllocaScopeReturnOp>();
  rules.part<GlobalOp>();
  rules.add<GetGlobalOp>([](Translator &b, GetGlobalOp op) {
    return globalOf(
        b, mlir::SymbolTable::lookupNearestSymbolFrom(op, op.getNameAttr()));
  });
  rules.add<LoadOp>([](Translator &b, LoadOp op) { return load(b, op); });
  rules.add<StoreOp>(
      [](Translator &b, StoreOp op) { store(b, op, b[op.getValue()]); });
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
}
