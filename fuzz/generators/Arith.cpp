#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"

#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::arith;

static void addFlags(Draft &d, Operation *op) {
  using enum IntegerOverflowFlags;
  if (auto fast = dyn_cast<ArithFastMathInterface>(op))
    if (FastMathFlags flags = anyFastMath(d); flags != FastMathFlags::none)
      op->setAttr(fast.getFastMathAttrName(),
                  d.getAttr<FastMathFlagsAttr>(flags));
  if (!d.uses(Feature::Flags))
    return;
  if (auto wraps = dyn_cast<ArithIntegerOverflowFlagsInterface>(op))
    op->setAttr(wraps.getIntegerOverflowAttrName(),
                d.getAttr<IntegerOverflowFlagsAttr>(
                    d.random.anyOf({nsw, nsw, nuw, nsw | nuw})));
  if (isa<DivSIOp, DivUIOp, ShRSIOp, ShRUIOp>(op))
    op->setAttr("isExact", d.getUnitAttr());
}

template <typename OpT, Value (*First)(Draft &)>
static void binary(Draft &d) {
  Value lhs = First(d), rhs = d.of(lhs.getType());
  if (d.random.oneIn(4))
    std::swap(lhs, rhs);
  addFlags(d, OpT::create(d, lhs, rhs));
}

template <typename OpT>
static void divide(Draft &d) {
  Value lhs = anyIntegers(d);
  addFlags(d, OpT::create(d, lhs, anyDivisor(d, lhs.getType())));
}

template <typename OpT>
static void shift(Draft &d) {
  Value lhs = anyIntegers(d);
  addFlags(d, OpT::create(d, lhs, anyShift(d, lhs.getType())));
}

template <typename OpT>
static void extended(Draft &d) {
  Value lhs = anyPlainIntegers(d);
  OpT::create(d, lhs, d.of(lhs.getType()));
}

static Value compareIntegers(Draft &d, Value lhs, Value rhs) {
  auto predicate = static_cast<CmpIPredicate>(
      d.random.between(0, getMaxEnumValForCmpIPredicate()));
  return d.random.oneIn(4) ? CmpIOp::create(d, predicate, rhs, lhs)
                           : CmpIOp::create(d, predicate, lhs, rhs);
}

static void cmpi(Draft &d) {
  Value lhs = anyIntegers(d);
  compareIntegers(d, lhs, d.of(lhs.getType()));
}

static Value compareFloats(Draft &d, Value lhs, Value rhs) {
  auto predicate = static_cast<CmpFPredicate>(
      d.random.between(0, getMaxEnumValForCmpFPredicate()));
  return CmpFOp::create(d, predicate, lhs, rhs, anyFastMath(d));
}

static void cmpf(Draft &d) {
  Value lhs = anyFloats(d);
  compareFloats(d, lhs, d.of(lhs.getType()));
}

/// Often between the very values that its condition compares.
template <Value (*First)(Draft &), Value (*Compare)(Draft &, Value, Value)>
static void select(Draft &d) {
  Value x = First(d), y = d.of(x.getType());
  Value condition = d.random.oneIn(2)
                        ? Compare(d, x, y)
                        : d.chain(withElement(x.getType(), d.getI1Type()));
  if (d.random.oneIn(2))
    std::swap(x, y);
  SelectOp::create(d, condition, x, y);
}

/// To a type of the program if one fits, so that casts go there and back.
template <typename OpT, bool Widens>
static void resizeInteger(Draft &d) {
  Value x = anyPlainIntegers(d);
  unsigned from = widthOf(x.getType()), to = d.anyInteger().getWidth();
  if (Widens ? to <= from : to >= from)
    to = Widens ? d.random.anyOf({from + 1, 2 * from, std::max(64U, from + 1)})
                : d.random.anyOf({1U, from / 2, from - 1});
  if (to != from && to > 0 && to <= 128)
    addFlags(d,
             OpT::create(d, withElement(x.getType(), d.getIntegerType(to)), x));
}

template <typename OpT, bool Widens>
static void resizeFloat(Draft &d) {
  Value x = anyFloats(d);
  Type to = d.random.anyOf(
      {d.getF16Type(), d.getBF16Type(), d.getF32Type(), d.getF64Type()});
  if (Widens ? widthOf(to) > widthOf(x.getType())
             : widthOf(to) < widthOf(x.getType()))
    addFlags(d, OpT::create(d, withElement(x.getType(), to), x));
}

template <typename OpT>
static void toFloat(Draft &d) {
  Value x = anyPlainIntegers(d);
  OpT::create(d, withElement(x.getType(), d.anyFloat()), x);
}

template <typename OpT>
static void toInteger(Draft &d) {
  Value x = anyFloats(d);
  OpT::create(d, withElement(x.getType(), d.anyInteger()), x);
}

template <typename OpT>
static void indexCast(Draft &d) {
  Value x = anyIntegers(d);
  Type to = getElementTypeOrSelf(x).isIndex() ? Type(d.anyInteger())
                                              : d.getIndexType();
  OpT::create(d, withElement(x.getType(), to), x);
}

static void bitcast(Draft &d) {
  if (d.random.oneIn(2)) {
    Value x = anyFloats(d);
    Type bits = d.getIntegerType(widthOf(x.getType()));
    BitcastOp::create(d, withElement(x.getType(), bits), x);
  } else {
    FloatType type = d.anyFloat();
    BitcastOp::create(d, type, d.chain(d.getIntegerType(type.getWidth())));
  }
}

/// A value whose range an analysis can know.
static Value confined(Draft &d, Type type) {
  Value x = d.chain(type);
  auto limit = [&] {
    return d.random.oneIn(2)
               ? d.constant(d.anyAttribute(type))
               : d.constant(type,
                            d.random.anyOf({3, 100, 127, 128, 255, -100}));
  };
  if (d.random.oneIn(2))
    return AndIOp::create(d, x, limit());
  if (d.random.oneIn(3))
    return MinUIOp::create(d, x, limit());
  Value high = MinSIOp::create(d, x, limit());
  return MaxSIOp::create(d, high, limit());
}

/// A value next to where the range of a narrow integer may end.
static void probeRange(Draft &d) {
  Value x = anyIntegers(d);
  int64_t power = int64_t(1)
                  << d.random.below(std::min(widthOf(x.getType()), 63U));
  int64_t edge = d.random.anyOf({power, -power}) + d.random.between(-1, 1);
  if (canBeConstant(x.getType()))
    compareIntegers(d, x, d.constant(x.getType(), edge));
}

template <typename OpT>
static void withinRange(Draft &d) {
  Type type = d.anyIntegerOrIndex();
  Value lhs = d.random.oneIn(3) ? d.chain(type) : confined(d, type);
  Value rhs = d.random.oneIn(2) ? confined(d, type) : anyDivisor(d, type);
  addFlags(d, OpT::create(d, lhs, rhs));
  if (d.random.oneIn(2))
    probeRange(d);
}

template <typename... OpTs>
static void addIntegerOps(Productions &table) {
  (table.add<OpTs>(Family::Integer, binary<OpTs, anyIntegers>), ...);
  (table.add<OpTs>(Family::Range, withinRange<OpTs>), ...);
}

template <typename... OpTs>
static void addDivisions(Productions &table) {
  (table.add<OpTs>(Family::Integer, divide<OpTs>), ...);
  (table.add<OpTs>(Family::Range, withinRange<OpTs>), ...);
}

template <typename... OpTs>
static void addShifts(Productions &table) {
  (table.add<OpTs>(Family::Integer, shift<OpTs>), ...);
  (table.add<OpTs>(Family::Range, shift<OpTs>), ...);
}

template <typename... OpTs>
static void addFloatOps(Productions &table) {
  (table.add<OpTs>(Family::Float, binary<OpTs, anyFloats>), ...);
}

void isomer::addArithProductions(Productions &table) {
  using enum Family;
  addIntegerOps<AddIOp, SubIOp, MulIOp, AndIOp, OrIOp, XOrIOp, MaxSIOp, MinSIOp,
                MaxUIOp, MinUIOp>(table);
  addDivisions<DivSIOp, DivUIOp, CeilDivSIOp, CeilDivUIOp, FloorDivSIOp,
               RemSIOp, RemUIOp>(table);
  addShifts<ShLIOp, ShRSIOp, ShRUIOp>(table);
  table.add<AddUIExtendedOp>(Integer, extended<AddUIExtendedOp>);
  table.add<MulSIExtendedOp>(Integer, extended<MulSIExtendedOp>);
  table.add<MulUIExtendedOp>(Integer, extended<MulUIExtendedOp>);
  table.add<CmpIOp>(Integer, cmpi);
  table.add<SelectOp>(Integer, select<anyIntegers, compareIntegers>);
  table.add<arith::ConstantOp>(Range, probeRange);

  addFloatOps<AddFOp, SubFOp, MulFOp, DivFOp, RemFOp, MaximumFOp, MinimumFOp,
              MaxNumFOp, MinNumFOp>(table);
  table.add<NegFOp>(
      Float, [](Draft &d) { addFlags(d, NegFOp::create(d, anyFloats(d))); });
  table.add<CmpFOp>(Float, cmpf);
  table.add<SelectOp>(Float, select<anyFloats, compareFloats>);

  for (Family family : {Conversion, Range}) {
    table.add<ExtSIOp>(family, resizeInteger<ExtSIOp, true>);
    table.add<ExtUIOp>(family, resizeInteger<ExtUIOp, true>);
    table.add<TruncIOp>(family, resizeInteger<TruncIOp, false>);
    table.add<IndexCastOp>(family, indexCast<IndexCastOp>);
    table.add<IndexCastUIOp>(family, indexCast<IndexCastUIOp>);
  }
  table.add<ExtFOp>(Conversion, resizeFloat<ExtFOp, true>);
  table.add<TruncFOp>(Conversion, resizeFloat<TruncFOp, false>);
  table.add<SIToFPOp>(Conversion, toFloat<SIToFPOp>);
  table.add<UIToFPOp>(Conversion, toFloat<UIToFPOp>);
  table.add<FPToSIOp>(Conversion, toInteger<FPToSIOp>);
  table.add<FPToUIOp>(Conversion, toInteger<FPToUIOp>);
  table.add<BitcastOp>(Conversion, bitcast);
  table.add<CmpIOp>(Conversion, cmpi);
  table.add<CmpFOp>(Conversion, cmpf);
}
