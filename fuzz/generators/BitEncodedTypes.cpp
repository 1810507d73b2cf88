// Complex numbers and small floats. Few ops take them, so each production goes
// from ordinary floats to ordinary values.

#include "fuzz/generators/Productions.h"
#include "fuzz/generators/Scalars.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace isomer;
using namespace mlir;

static Value anyComplex(Draft &d, FloatType part) {
  auto type = ComplexType::get(part);
  if (d.wantsConstant())
    return complex::ConstantOp::create(
        d, type, d.getArrayAttr({d.anyAttribute(part), d.anyAttribute(part)}));
  Value re = d.chain(part);
  return complex::CreateOp::create(d, type, re, d.of(part));
}

template <typename OpT>
static Value applyTo(Draft &d, Value x, Value y) {
  if constexpr (OpT::template hasTrait<OpTrait::OneOperand>())
    return OpT::create(d, x.getType(), x, anyFastMath(d));
  else
    return OpT::create(d, x.getType(), x, y, anyFastMath(d));
}

/// Ops that share their second operand may cancel.
static void complexChain(Draft &d) {
  using namespace complex;
  FloatType part = d.anyFloat();
  Value x = anyComplex(d, part), y = anyComplex(d, part);
  do
    x = d.random.anyOf({applyTo<AddOp>, applyTo<SubOp>, applyTo<MulOp>,
                        applyTo<NegOp>, applyTo<ConjOp>})(d, x, y);
  while (d.random.oneIn(2));
  ReOp::create(d, x);
  ImOp::create(d, x);
  if (d.random.oneIn(4))
    EqualOp::create(d, x, y);
  else if (d.random.oneIn(4))
    NotEqualOp::create(d, x, y);
}

template <typename OpT>
static void complexFunction(Draft &d) {
  FloatType part = d.anyFloat();
  Value x = anyComplex(d, part);
  if constexpr (llvm::is_one_of<OpT, complex::AbsOp, complex::AngleOp>())
    OpT::create(d, part, x, anyFastMath(d));
  else if constexpr (std::is_same_v<OpT, complex::PowiOp>)
    x = OpT::create(d, x, d.constant(d.getI32Type(), d.random.between(-3, 5)),
                    nullptr);
  else if constexpr (std::is_same_v<OpT, complex::BitcastOp>)
    OpT::create(d, d.getIntegerType(2 * part.getWidth()), x);
  else
    x = applyTo<OpT>(d, x, anyComplex(d, part));
  complex::ReOp::create(d, x);
  complex::ImOp::create(d, x);
}

template <typename... OpTs>
static void addComplexFunctions(Productions &table) {
  (table.add<OpTs>(Family::Complex, complexFunction<OpTs>), ...);
}

static FloatType anySmallFloat(Draft &d) {
  return d.random.anyOf<FloatType>(
      {d.getType<Float8E5M2Type>(), d.getType<Float8E4M3Type>(),
       d.getType<Float8E4M3FNType>(), d.getType<Float8E5M2FNUZType>(),
       d.getType<Float8E4M3FNUZType>(), d.getType<Float8E4M3B11FNUZType>(),
       d.getType<Float8E3M4Type>(), d.getType<Float8E8M0FNUType>(),
       d.getType<Float6E2M3FNType>(), d.getType<Float6E3M2FNType>(),
       d.getType<Float4E2M1FNType>()});
}

template <typename OpT>
static Value plainly(Draft &d, Value x, Value y) {
  return OpT::create(d, x, y);
}

static void throughSmallFloat(Draft &d) {
  FloatType small = anySmallFloat(d);
  Type bits = d.getIntegerType(small.getWidth());
  Value x = d.random.oneIn(3) ? d.chain(bits) : anyFloats(d);
  auto like = [type = x.getType()](Type element) {
    return withElement(type, element);
  };
  if (x.getType() == bits)
    x = arith::BitcastOp::create(d, small, x);
  else
    x = arith::TruncFOp::create(d, like(small), x);
  if (d.random.oneIn(3)) {
    Value y = arith::BitcastOp::create(d, like(small), d.of(like(bits)));
    x = d.random.anyOf({plainly<arith::AddFOp>, plainly<arith::MulFOp>,
                        plainly<arith::DivFOp>,
                        plainly<arith::MaximumFOp>})(d, x, y);
  }
  if (d.random.oneIn(3))
    arith::BitcastOp::create(d, like(bits), x);
  else
    arith::ExtFOp::create(d, like(d.anyFloat()), x);
}

void isomer::addBitEncodedProductions(Productions &table) {
  using namespace complex;
  table.add<complex::ConstantOp, CreateOp, ReOp, ImOp, AddOp, SubOp, MulOp,
            NegOp, ConjOp, EqualOp, NotEqualOp>(Family::Complex, complexChain);
  addComplexFunctions<AbsOp, AngleOp, BitcastOp, CosOp, DivOp, ExpOp, Expm1Op,
                      LogOp, Log1pOp, PowOp, PowiOp, RsqrtOp, SignOp, SinOp,
                      SqrtOp, TanOp, TanhOp>(table);
  table.add<arith::TruncFOp, arith::ExtFOp>(Family::SmallFloat,
                                            throughSmallFloat);
}
