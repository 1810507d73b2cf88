// The ops that read and write memory.

#include "semantics/common/Arithmetic.h"
#include "semantics/common/Calls.h"
#include "semantics/dialects/llvm/Llvm.h"

using namespace mlir::LLVM;

namespace isomer::lowered {

static Array access(Translator &b, mlir::Value address, uint64_t alignment,
                    function_ref<Array(const Pointer &)> use) {
  Arrays results = withPointer(b, b[address], [&](const Pointer &pointer) {
    assumeAligned(b, pointer, alignment);
    return Arrays{use(pointer)};
  });
  return b.failure ? Array() : results[0];
}

static void update(Translator &b, mlir::Value address, uint64_t alignment,
                   function_ref<void(const Pointer &)> use) {
  access(b, address, alignment, [&](const Pointer &pointer) {
    use(pointer);
    return b.boolean(false);
  });
}

static uint64_t alignmentOf(auto op, mlir::Type type) {
  return op.getAlignment().value_or(
      Layout::of(type).value_or(Layout()).alignment);
}

static void requirePlain(Translator &b, auto op) {
  if (op.getOrdering() != AtomicOrdering::not_atomic)
    b.unsupported("its ordering has no semantics yet");
}

static Array loadOp(Translator &b, LoadOp op) {
  requirePlain(b, op);
  return access(
      b, op.getAddr(), alignmentOf(op, op.getType()),
      [&](const Pointer &pointer) { return load(b, pointer, op.getType()); });
}

static void storeOp(Translator &b, StoreOp op) {
  mlir::Type type = op.getValue().getType();
  requirePlain(b, op);
  update(b, op.getAddr(), alignmentOf(op, type), [&](const Pointer &pointer) {
    store(b, pointer, type, b[op.getValue()]);
  });
}

/// The pointer of one lane, and its distance in bits from that.
static std::pair<Pointer, Scalar> laneOf(Translator &b, Pointer pointer,
                                         Scalar lane, Type element) {
  if (!pointer.lanes)
    return {pointer, lane * element.width};
  Scalar index = b.sizeOf(convert((*pointer.lanes)(lane), Type::integer(64)));
  pointer.offset = pointer.offset + unwrapped(index) * pointer.laneScale;
  return {pointer, b.size(0)};
}

static Array maskedLoad(Translator &b, auto op) {
  Array mask = b[op.getMask()];
  Type type = b.typeOf(op.getType());
  return access(
      b, op->getOperand(0), op.getAlignment(), [&](const Pointer &pointer) {
        return b.tabulate(mask.extents(), [&](Index i) {
          auto [own, bits] = laneOf(b, pointer, i[0], type);
          Scalar isOn = b.definite(mask(i), "the mask"), value;
          b.when(isOn,
                 [&] { value = loadScalar(b, own, bits, type, type.width); });
          return select(isOn, value,
                        op->getNumOperands() > 2 ? b[op->getOperand(2)](i)
                                                 : b.poison(type));
        });
      });
}

static void maskedStore(Translator &b, auto op) {
  Array mask = b[op.getMask()], values = b[op.getValue()];
  update(b, op->getOperand(1), op.getAlignment(), [&](const Pointer &pointer) {
    b.nest(mask.extents(), [&](Index i) {
      auto [own, bits] = laneOf(b, pointer, i[0], values.type());
      b.when(b.definite(mask(i), "the mask"), [&] {
        storeScalar(b, own, bits, values(i), values.type().width);
      });
    });
  });
}

static Scalar lengthOf(Translator &b, auto op) {
  if (op.getIsVolatile())
    b.unsupported("a volatile access has no semantics yet");
  Scalar bytes =
      b.definite(b.sizeOf(convert(b.scalar(op.getLen()), Type::integer(64),
                                  /*isSigned=*/false)),
                 "the length");
  // No block is so large that it could wrap.
  bytes = unwrapped(b.liftedSize(bytes));
  b.require(bytes >= 0, "an access is outside its buffer");
  return bytes;
}

template <typename OpT>
static void copyOp(Translator &b, OpT op) {
  Scalar bytes = lengthOf(b, op);
  update(b, op.getDst(), 1, [&](const Pointer &to) {
    update(b, op.getSrc(), 1, [&](const Pointer &from) {
      copy(b, to, from, bytes);
      if (!std::is_same_v<OpT, MemcpyOp> || !to.block || !from.block ||
          b.failure)
        return;
      auto cellsOf = [&](const Pointer &own) {
        Scalar size = b.size(own.cellBits);
        return own.block.value_or(View()).reinterpreted(
            floorDiv(bytes * 8, size),
            {floorDiv(own.offset * 8, size), {b.size(1)}});
      };
      b.requireApart(cellsOf(to), cellsOf(from),
                     "the source overlaps the target", [&](Index i, Index j) {
                       // Their cells may differ in size.
                       Scalar distance = i[0] * b.size(to.cellBits) -
                                         j[0] * b.size(from.cellBits);
                       return (distance < b.size(from.cellBits)) &
                              (b.size(0) - distance < b.size(to.cellBits));
                     });
    });
  });
}

static void fillOp(Translator &b, MemsetOp op) {
  Scalar bytes = lengthOf(b, op);
  update(b, op.getDst(), 1, [&](const Pointer &to) {
    unsigned width = std::max(to.cellBits, 8U);
    Scalar value = convert(b.scalar(op.getVal()), Type::integer(width),
                           /*isSigned=*/false);
    value = value * APInt::getSplat(width, APInt(8, 1));
    if (!mod(bytes * 8, b.size(width)).value->isZero())
      b.unsupported("a store to part of an element has no semantics yet");
    b.nest(floorDiv(bytes * 8, b.size(width)),
           [&](Index i) { storeScalar(b, to, i[0] * width, value, width); });
  });
}

static std::optional<Scalar> combined(Translator &b, AtomicBinOp op, Scalar x,
                                      Scalar y) {
  using Kind = mlir::arith::AtomicRMWKind;
  using enum AtomicBinOp;
  static constexpr std::pair<AtomicBinOp, Kind> kinds[] = {
      {xchg, Kind::assign},
      {add, Kind::addi},
      {_and, Kind::andi},
      {_or, Kind::ori},
      {_xor, Kind::xori},
      {AtomicBinOp::max, Kind::maxs},
      {AtomicBinOp::min, Kind::mins},
      {umax, Kind::maxu},
      {umin, Kind::minu},
      {fadd, Kind::addf},
      {AtomicBinOp::fmax, Kind::maxnumf},
      {AtomicBinOp::fmin, Kind::minnumf},
      {AtomicBinOp::fmaximum, Kind::maximumf},
      {AtomicBinOp::fminimum, Kind::minimumf}};
  for (auto [own, kind] : kinds)
    if (own == op)
      return llvm::is_contained({xchg, fadd}, op)
                 ? b.dependOnSchedule(combine(b, kind, x, y),
                                      stringifyEnum(kind))()
                 : combine(b, kind, x, y);
  return op == sub ? std::optional(x - y) : std::nullopt;
}

static Array atomicUpdate(Translator &b, AtomicRMWOp op) {
  if (!op.getType().isIntOrFloat() ||
      op.getOrdering() < AtomicOrdering::acq_rel)
    b.unsupported("it has no semantics for this type or ordering yet");
  return access(b, op.getPtr(), alignmentOf(op, op.getType()),
                [&](const Pointer &pointer) {
                  Array old;
                  b.atomically([&] {
                    old = load(b, pointer, op.getType());
                    std::optional<Scalar> next =
                        b.failure ? std::nullopt
                                  : combined(b, op.getBinOp(), old(),
                                             b.scalar(op.getVal()));
                    if (next)
                      store(b, pointer, op.getType(), *next);
                    else
                      b.unsupported("its kind has no semantics yet");
                  });
                  if (pointer.block)
                    guaranteeAtomic(
                        b, *pointer.block,
                        floorDiv(pointer.offset * 8, b.size(pointer.cellBits)),
                        op.getBinOp() != AtomicBinOp::xchg || !op.use_empty());
                  return op.use_empty() || b.failure
                             ? old
                             : b.dependOnSchedule(old, "result");
                });
}

static Array compareExchange(Translator &b, AtomicCmpXchgOp op) {
  mlir::Type type = op.getVal().getType();
  if (!type.isInteger() || op.getSuccessOrdering() < AtomicOrdering::acq_rel ||
      op.getFailureOrdering() != AtomicOrdering::monotonic)
    b.unsupported("it has no semantics for this type or ordering yet");
  // Whether it fails would depend on the order of the trips.
  if (b.isInParallelLoop())
    b.unsupported("it has no semantics in a parallel loop yet");
  return access(
      b, op.getPtr(), alignmentOf(op, type), [&](const Pointer &pointer) {
        Arrays results;
        b.atomically([&] {
          Array old = load(b, pointer, type);
          if (b.failure)
            return;
          Scalar isExpected =
              b.definite(old() == b.scalar(op.getCmp()), "what it compares");
          b.when(isExpected, [&] { store(b, pointer, type, b[op.getVal()]); });
          results = {old, isExpected};
        });
        if (pointer.block)
          guaranteeAtomic(
              b, *pointer.block,
              floorDiv(pointer.offset * 8, b.size(pointer.cellBits)),
              /*reads=*/true);
        return b.tupleOf(results);
      });
}

void addMemoryRules(Rules &rules) {
  rules.add<LoadOp>(loadOp);
  rules.add<StoreOp>(storeOp);
  rules.add<MaskedLoadOp>(maskedLoad<MaskedLoadOp>);
  rules.add<masked_gather>(maskedLoad<masked_gather>);
  rules.add<MaskedStoreOp>(maskedStore<MaskedStoreOp>);
  rules.add<masked_scatter>(maskedStore<masked_scatter>);
  rules.add<MemcpyOp>(copyOp<MemcpyOp>);
  rules.add<MemmoveOp>(copyOp<MemmoveOp>);
  rules.add<MemsetOp>(fillOp);
  rules.add<AtomicRMWOp>(atomicUpdate);
  rules.add<AtomicCmpXchgOp>(compareExchange);

  rules.reads<LoadOp, StoreOp, AtomicRMWOp>("alignment", "ordering");
  rules.reads<MaskedLoadOp, MaskedStoreOp, masked_gather, masked_scatter>(
      "alignment");
  rules.reads<MemcpyOp, MemmoveOp, MemsetOp>("isVolatile");
  rules.reads<AtomicRMWOp>("bin_op");
  rules.reads<AtomicCmpXchgOp>("alignment", "success_ordering",
                               "failure_ordering");
}

} // namespace isomer::lowered
