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
  return b.allocate(b.tabulate(sizes,
                               [&](Index i) {
                                 return select(i[0] < old.sizes[0], kept(i),
                                               b.poison(old.element));
                               }),
                    Buffer::Heap);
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
  if (b.failure)
    return {};
  Buffer buffer(b, contents, kind);
  buffer.isShared = true;
  buffer.hasAddresses = op.getType().getLayout().isIdentity();
  Scalars sizes = contents.extents();
  return b.globals[global] =
             View::whole(b, b.addBuffer(std::move(buffer)), contents.type(),
                         sizes, Strided::rowMajor(b, sizes));
}

static View elementOf(Translator &b, auto op) {
  return elementAt(b, b.view(op.getMemref()), b.sizesOf(op.getIndices()));
}

/// All is read before anything is written.
static void copy(Translator &b, CopyOp op) {
  View source = b.view(op.getSource()), target = b.view(op.getTarget());
  bool hasRank = source.rank() == target.rank();
  b.require(hasRank ? isSamePosition(b, source.sizes, target.sizes)
                    : b.boolean(false),
            "the shapes differ");
  if (hasRank)
    b.store(target, b.load(source));
}

/// Returns the old value and the new one.
static std::pair<Array, Array> update(Translator &b, const View &element,
                                      function_ref<Array(Array)> change) {
  Array old, next;
  b.atomically([&] {
    old = b.load(element);
    if (next = change(old); !b.failure)
      b.store(element, next);
  });
  return {old, next};
}

static Array atomic(Translator &b, AtomicRMWOp op) {
  return update(b, elementOf(b, op),
                [&](Array old) {
                  return Array(
                      combine(b, op.getKind(), old(), b.scalar(op.getValue())));
                })
      .first;
}

static Array genericAtomic(Translator &b, GenericAtomicRMWOp op) {
  return update(b, elementOf(b, op),
                [&](Array old) {
                  Arrays yielded = b.run(op.getAtomicBody(), old);
                  return b.failure ? old : yielded[0];
                })
      .second;
}

static Arrays allocaScope(Translator &b, AllocaScopeOp op) {
  Arrays results;
  b.withStack([&] { results = b.run(op.getBodyRegion(), {}); });
  return results;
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
  rules.add<AllocaScopeOp>(allocaScope);
  rules.yield<AllocaScopeReturnOp>();
  rules.part<GlobalOp>();
  rules.add<GetGlobalOp>([](Translator &b, GetGlobalOp op) {
    return globalOf(
        b, mlir::SymbolTable::lookupNearestSymbolFrom(op, op.getNameAttr()));
  });
  rules.add<LoadOp>(
      [](Translator &b, LoadOp op) { return b.load(elementOf(b, op)); });
  rules.add<StoreOp>([](Translator &b, StoreOp op) {
    b.store(elementOf(b, op), b[op.getValue()]);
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
}
