// The memory of the llvm dialect: slots on the stack, and functions that use
// them across blocks and calls.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/control/Bodies.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::LLVM;

namespace {
/// A slot of several cells of one type: an array, a struct, or both.
struct Slot {
  Slot(Draft &d, Type cell, ValueRange values);
  /// The slot that `pointer` points to, which is like this one.
  Slot at(Value pointer) const {
    Slot other = *this;
    other.base = pointer;
    return other;
  }
  /// A new one like this, whose cells are all set.
  Slot fresh() const;
  Value number(int64_t value, unsigned width = 64) const {
    return ConstantOp::create(d, d.getIntegerType(width), value);
  }
  Value anyValue() const;
  Value cellAt(int64_t index) const;
  Value anyCell() const;
  int64_t bytesOf(int64_t count) const {
    return count * cell.getIntOrFloatBitWidth() / 8;
  }
  /// These return what they have read, or null.
  Value copy() const;
  Value moveLanes() const;
  Value update() const;
  Value step() const;
  /// Some steps, and one value that depends on what they have read.
  Value work(unsigned numSteps) const;

  Draft &d;
  Type cell, type, pointer = LLVMPointerType::get(d.getContext());
  int64_t length = d.random.anyOf({1, 1, 2, 4});
  /// What it may store.
  Values values;
  Value base;
};
} // namespace

Slot::Slot(Draft &d, Type cell, ValueRange values)
    : d(d), cell(cell), type(cell), values(values) {
  auto structOf = [&](ArrayRef<Type> members) {
    return LLVMStructType::getLiteral(d.getContext(), members);
  };
  if (length == 4 && d.random.oneIn(2))
    type = structOf({cell, LLVMArrayType::get(cell, 2), cell});
  else if (length > 1)
    type = d.random.oneIn(2) ? Type(LLVMArrayType::get(cell, length))
                             : structOf(SmallVector<Type>(length, cell));
}

Slot Slot::fresh() const {
  Slot other = at(AllocaOp::create(d, pointer, type, number(1)));
  if (d.random.oneIn(6))
    LifetimeStartOp::create(d, other.base);
  if (d.random.oneIn(4))
    MemsetOp::create(d, other.base, number(d.random.anyOf({0, 1, -1}), 8),
                     number(bytesOf(length)), false);
  else
    for (int64_t index = 0; index < length; ++index)
      StoreOp::create(d, anyValue(), other.cellAt(index));
  return other;
}

Value Slot::anyValue() const {
  return d.random.oneIn(3) ? ConstantOp::create(d, cell, d.anyAttribute(cell))
                           : d.random.anyOf(values);
}

Value Slot::cellAt(int64_t index) const {
  if (index == 0 && (length == 1 || d.random.oneIn(3)))
    return base;
  auto flags =
      d.uses(Feature::Flags) ? GEPNoWrapFlags::inbounds : GEPNoWrapFlags::none;
  auto own = static_cast<int32_t>(index);
  if (d.random.oneIn(5))
    return GEPOp::create(d, pointer, d.getI8Type(), base,
                         GEPArg(static_cast<int32_t>(bytesOf(index))), flags);
  SmallVector<GEPArg> path{0, own};
  if (auto fields = dyn_cast<LLVMStructType>(type);
      fields && std::ssize(fields.getBody()) < length && index > 0)
    path = index == 3 ? SmallVector<GEPArg>{0, 2}
                      : SmallVector<GEPArg>{0, 1, own - 1};
  return GEPOp::create(d, pointer, type, base, path, flags);
}

Value Slot::anyCell() const {
  if (!cell.isInteger() || !d.uses(Feature::DynamicIndices))
    return cellAt(d.random.between(0, length - 1));
  Value index =
      AndOp::create(d, values[0], ConstantOp::create(d, cell, length - 1));
  return GEPOp::create(d, pointer, cell, base, GEPArg(index));
}

Value Slot::copy() const {
  Slot other = fresh();
  Value bytes = number(bytesOf(d.random.oneIn(3) ? 1 : length));
  if (d.random.oneIn(3))
    StoreOp::create(d, LoadOp::create(d, type, base), other.base);
  else if (d.random.oneIn(2))
    MemcpyOp::create(d, other.base, base, bytes, false);
  else
    MemmoveOp::create(d, base, d.random.oneIn(2) ? base : other.base, bytes,
                      false);
  return LoadOp::create(d, cell, other.anyCell());
}

Value Slot::moveLanes() const {
  auto lanes = VectorType::get(length, cell);
  auto maskType = VectorType::get(length, d.getI1Type());
  Value mask = ConstantOp::create(d, maskType, d.anyAttribute(maskType));
  Value other = ConstantOp::create(d, lanes, d.anyAttribute(lanes));
  auto alignment = static_cast<uint32_t>(bytesOf(1));
  if (d.random.oneIn(2))
    MaskedStoreOp::create(d, other, base, mask, alignment);
  Value all = MaskedLoadOp::create(d, lanes, base, mask, other, alignment);
  return ExtractElementOp::create(d, all,
                                  number(d.random.between(0, length - 1)));
}

Value Slot::update() const {
  Value place = anyCell(), value = anyValue();
  if (cell.isInteger() && d.random.oneIn(2))
    return ExtractValueOp::create(
        d,
        AtomicCmpXchgOp::create(d, place, d.random.anyOf(values), value,
                                AtomicOrdering::acq_rel,
                                AtomicOrdering::monotonic),
        0);
  using enum AtomicBinOp;
  return AtomicRMWOp::create(
      d, cell.isInteger() ? d.random.anyOf({add, xchg, umax, _or}) : fadd,
      place, value, AtomicOrdering::acq_rel);
}

Value Slot::step() const {
  switch (d.random.below(12)) {
  case 0:
  case 1:
    return copy();
  case 2:
    return d.random.oneIn(2) ? moveLanes() : update();
  case 3: {
    // The same bits under another type, or the lowest of them.
    Type other =
        d.getIntegerType(d.random.oneIn(2) ? 8 : cell.getIntOrFloatBitWidth());
    Value bits = LoadOp::create(d, other, anyCell());
    if (other.getIntOrFloatBitWidth() < cell.getIntOrFloatBitWidth())
      bits = ZExtOp::create(d, d.getIntegerType(cell.getIntOrFloatBitWidth()),
                            bits);
    return BitcastOp::create(d, cell, bits);
  }
  case 4:
  case 5:
  case 6:
  case 7: {
    Value value = anyValue();
    StoreOp::create(d, value, anyCell());
    return nullptr;
  }
  default:
    return LoadOp::create(d, cell, anyCell());
  }
}

Value Slot::work(unsigned numSteps) const {
  Slot own = *this;
  for (unsigned i = 0; i < numSteps; ++i)
    if (Value read = own.step())
      own.values.push_back(read);
  Value result = LoadOp::create(d, cell, anyCell());
  for (Value read : llvm::drop_begin(own.values, values.size()))
    result = cell.isInteger() ? Value(SubOp::create(d, result, read))
                              : FSubOp::create(d, result, read);
  return result;
}

static Type anyCellType(Draft &d) {
  return d.random.oneIn(4) ? Type(d.getF32Type())
                           : d.getIntegerType(d.random.anyOf({8, 32, 32, 64}));
}

static void useSlot(Draft &d) {
  Type cell = anyCellType(d);
  Values values{d.chain(cell)};
  values.push_back(d.of(cell));
  Slot(d, cell, values).fresh().work(d.random.between(1, 3));
}

/// A block that only some paths take, or that a loop takes twice.
static void detour(Draft &d, const Slot &slot, Value condition) {
  Region *body = d.getBlock()->getParent();
  Block *from = d.getBlock();
  bool loops = d.random.oneIn(3);
  Block *inside = d.createBlock(body), *exit = d.createBlock(body);
  d.setInsertionPointToEnd(from);
  if (loops) {
    inside->addArgument(condition.getType(), d.getLoc());
    BrOp::create(d, condition, inside);
  } else {
    CondBrOp::create(d, condition, inside, exit);
  }
  d.setInsertionPointToEnd(inside);
  Value result = slot.work(d.random.between(0, 2));
  StoreOp::create(d, result, slot.anyCell());
  if (loops)
    CondBrOp::create(d, inside->getArgument(0), inside, slot.number(0, 1), exit,
                     ValueRange());
  else
    BrOp::create(d, exit);
  d.setInsertionPointToEnd(exit);
}

static void callWithSlot(Draft &d) {
  Type cell = anyCellType(d);
  Values operands{d.chain(cell)};
  Slot outer(d, cell, operands);
  operands.push_back(d.of(d.getI1Type()));
  bool isShared = d.random.oneIn(2);
  if (isShared)
    operands.push_back(outer.fresh().base);
  auto callee = LLVMFuncOp::create(
      d, "slot",
      LLVMFunctionType::get(cell, llvm::to_vector(TypeRange(operands))),
      Linkage::Internal);
  callee.setPrivate();
  addSymbol(d, callee);
  if (isShared && d.random.oneIn(2))
    callee.setArgAttr(2, LLVMDialect::getByValAttrName(),
                      TypeAttr::get(outer.type));
  {
    OpBuilder::InsertionGuard guard(d);
    d.setInsertionPointToEnd(callee.addEntryBlock(d));
    Slot inner = outer;
    inner.values = {callee.getArgument(0)};
    Slot own = isShared ? inner.at(callee.getArgument(2)) : inner.fresh();
    for (int64_t n = d.random.between(0, 2); n > 0; --n)
      detour(d, own, callee.getArgument(1));
    ReturnOp::create(d, own.work(d.random.between(0, 2)));
  }
  for (int n = d.random.anyOf({1, 1, 2}); n > 0; --n)
    operands[0] = CallOp::create(d, callee, operands).getResult();
  if (isShared)
    outer.at(operands[2]).work(0);
}

static void useAggregate(Draft &d) {
  Value first = d.chain(d.anyElement()), second = d.of(d.anyElement());
  Type type = LLVMStructType::getLiteral(d.getContext(),
                                         {first.getType(), second.getType()});
  Value all = d.random.oneIn(2) ? Value(UndefOp::create(d, type))
                                : PoisonOp::create(d, type);
  all = InsertValueOp::create(d, all, first, int64_t(0));
  all = InsertValueOp::create(d, all, second, 1);
  Value member = ExtractValueOp::create(d, all, d.random.between(0, 1));
  if (d.random.oneIn(3))
    FreezeOp::create(d, member);
}

void isomer::addLlvmMemoryProductions(Productions &table) {
  constexpr Family family = Family::LlvmMemory;
  table.add<AllocaOp, GEPOp, LoadOp, StoreOp, MemcpyOp, MemmoveOp, MemsetOp,
            MaskedLoadOp, MaskedStoreOp, AtomicRMWOp, AtomicCmpXchgOp,
            LifetimeStartOp>(family, useSlot);
  for (int i = 0; i < 2; ++i)
    table.add<LLVMFuncOp, CallOp, ReturnOp, BrOp, CondBrOp>(family,
                                                            callWithSlot);
  table.add<UndefOp, InsertValueOp, ExtractValueOp, FreezeOp>(family,
                                                              useAggregate);
}
