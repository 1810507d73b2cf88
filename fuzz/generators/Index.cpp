#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::index;

static Value anyOperand(Draft &d, Type type) {
  return d.random.oneIn(3)
             ? ConstantOp::create(d, cast<IntegerAttr>(d.anyAttribute(type)))
             : d.of(type);
}

template <typename OpT, Value (*Second)(Draft &, Type)>
static void binary(Draft &d) {
  Value lhs = d.chain(d.getIndexType());
  OpT::create(d, lhs, Second(d, lhs.getType()));
}

static void cmp(Draft &d) {
  Value lhs = d.chain(d.getIndexType());
  Value rhs = d.random.oneIn(3) ? d.index(0) : anyOperand(d, lhs.getType());
  if (d.random.oneIn(4))
    std::swap(lhs, rhs);
  CmpOp::create(d,
                static_cast<IndexCmpPredicate>(
                    d.random.between(0, getMaxEnumValForIndexCmpPredicate())),
                lhs, rhs);
}

template <typename OpT>
static void convert(Draft &d) {
  Value x = d.chain([](Type type) { return type.isSignlessIntOrIndex(); },
                    d.anyIntegerOrIndex());
  OpT::create(
      d, x.getType().isIndex() ? Type(d.anyInteger()) : d.getIndexType(), x);
}

static void selectByConstant(Draft &d) {
  Value condition = BoolConstantOp::create(d, d.random.oneIn(2));
  Value x = d.chain(d.getIndexType());
  arith::SelectOp::create(d, condition, x, SizeOfOp::create(d));
}

template <Value (*Second)(Draft &, Type), typename... OpTs>
static void addBinaryOps(Productions &table) {
  (table.add<OpTs>(Family::Index, binary<OpTs, Second>), ...);
}

void isomer::addIndexProductions(Productions &table) {
  addBinaryOps<anyOperand, AddOp, SubOp, MulOp, AndOp, OrOp, XOrOp, MaxSOp,
               MaxUOp, MinSOp, MinUOp>(table);
  addBinaryOps<anyDivisor, DivSOp, DivUOp, CeilDivSOp, CeilDivUOp, FloorDivSOp,
               RemSOp, RemUOp>(table);
  addBinaryOps<anyShift, ShlOp, ShrSOp, ShrUOp>(table);
  table.add<CmpOp, ConstantOp>(Family::Index, cmp);
  table.add<CastSOp>(Family::Index, convert<CastSOp>);
  table.add<CastUOp>(Family::Index, convert<CastUOp>);
  table.add<BoolConstantOp, SizeOfOp>(Family::Index, selectByConstant);
}
