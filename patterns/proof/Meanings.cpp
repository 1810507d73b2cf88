#include "patterns/proof/Meanings.h"
#include "patterns/instances/Domains.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace isomer::patterns {

using namespace arith;
using I = CmpIPredicate;
using F = CmpFPredicate;

Type bitsTypeOf(Type element) {
  return element.isFloat()
             ? element
             : IntegerType::get(element.getContext(), widthOf(element));
}

Symbol symbolOf(ImplicitLocOpBuilder &builder, TypedAttr scalar) {
  TypedAttr bits = scalar;
  if (auto integer = dyn_cast<IntegerAttr>(scalar))
    bits = IntegerAttr::get(bitsTypeOf(scalar.getType()), integer.getValue());
  return {ConstantOp::create(builder, bits), scalar.getType()};
}

namespace {
/// The arguments of a condition, which are of one type, and a short way to
/// compute with them.
struct Numbers {
  template <typename OpT>
  Value make(auto... operands) const {
    return OpT::create(builder, operands...);
  }
  Value bits(const APInt &value) const {
    return make<ConstantOp>(
        IntegerAttr::get(builder.getIntegerType(value.getBitWidth()), value));
  }
  Value real(const APFloat &value) const {
    return make<ConstantOp>(FloatAttr::get(a.getType(), value));
  }
  Value number(int64_t value) const {
    return isFloat ? make<ConstantOp>(FloatAttr::get(
                         a.getType(), static_cast<double>(value)))
                   : bits(APSInt::get(value).sextOrTrunc(width));
  }
  const llvm::fltSemantics &format() const {
    return cast<FloatType>(a.getType()).getFloatSemantics();
  }

  Value both(Value x, Value y) const { return make<AndIOp>(x, y); }
  Value either(Value x, Value y) const { return make<OrIOp>(x, y); }
  Value isNot(Value x) const { return make<XOrIOp>(x, bits(APInt(1, 1))); }
  Value compare(Value x, Value y, F ofFloats, I ofSigned, I ofUnsigned) const {
    return isFloat ? make<CmpFOp>(ofFloats, x, y)
                   : make<CmpIOp>(isUnsigned ? ofUnsigned : ofSigned, x, y);
  }
  Value equal(Value x, Value y) const {
    return compare(x, y, F::OEQ, I::eq, I::eq);
  }
  Value less(Value x, Value y) const {
    return compare(x, y, F::OLT, I::slt, I::ult);
  }
  Value isZero() const { return equal(a, number(0)); }
  /// Of a float that is no NaN.
  Value hasSign(Value x) const {
    return less(make<math::CopySignOp>(number(1), x), number(0));
  }

  template <typename OpT, typename ExtendOp>
  Value fits() const {
    if (isFloat)
      return {};
    auto wide = [&](Value x) {
      return make<ExtendOp>(builder.getIntegerType(2 * width), x);
    };
    return equal(make<OpT>(wide(a), wide(b)), wide(make<OpT>(a, b)));
  }
  template <typename OfFloats, typename OfSigned,
            typename OfUnsigned = OfSigned>
  Value arithmetic() const {
    return isFloat      ? make<OfFloats>(a, b)
           : isUnsigned ? make<OfUnsigned>(a, b)
                        : make<OfSigned>(a, b);
  }
  template <typename OpT>
  Value bitwise() const {
    return isFloat ? Value() : make<OpT>(a, b);
  }

  ImplicitLocOpBuilder &builder;
  Value a, b;
  bool isFloat, isUnsigned;
  unsigned width;
};

struct Meaning {
  StringLiteral condition;
  Value (*build)(const Numbers &);
};
} // namespace

static Value isExtreme(const Numbers &n, bool isLowest) {
  return n.equal(n.a, n.isFloat ? n.real(APFloat::getInf(n.format(), isLowest))
                      : isLowest
                          ? n.bits(APSInt::getMinValue(n.width, n.isUnsigned))
                          : n.bits(APSInt::getMaxValue(n.width, n.isUnsigned)));
}

static Value hasExactReciprocal(const Numbers &n) {
  if (!n.isFloat)
    return {};
  APFloat least = APFloat::getSmallestNormalized(n.format());
  Value size = n.make<math::AbsFOp>(n.a);
  Value fraction = n.make<AndIOp>(
      n.make<BitcastOp>(n.builder.getIntegerType(n.width), n.a),
      n.bits(APInt::getLowBitsSet(
          n.width, APFloat::semanticsPrecision(n.format()) - 1)));
  return n.both(
      n.both(n.make<CmpFOp>(F::OGE, size, n.real(least)),
             n.make<CmpFOp>(F::OLE, size,
                            n.real(APFloat::getOne(n.format()) / least))),
      n.make<CmpIOp>(I::eq, fraction, n.bits(APInt::getZero(n.width))));
}

static Value areEqual(const Numbers &n) {
  if (!n.isFloat)
    return n.equal(n.a, n.b);
  return n.either(n.both(n.equal(n.a, n.b),
                         n.make<CmpIOp>(I::eq, n.hasSign(n.a), n.hasSign(n.b))),
                  n.isNot(n.either(n.equal(n.a, n.a), n.equal(n.b, n.b))));
}

static Value isAtMost(const Numbers &n) {
  Value ties = n.equal(n.a, n.b);
  if (n.isFloat)
    ties = n.both(ties, n.either(n.hasSign(n.a), n.isNot(n.hasSign(n.b))));
  return n.either(n.less(n.a, n.b), ties);
}

// clang-format off
static constexpr Meaning meanings[] = {
    {"IsZero", [](const Numbers &n) { return n.isZero(); }},
    {"IsNonZero", [](const Numbers &n) { return n.isNot(n.isZero()); }},
    {"IsPositiveZero", [](const Numbers &n) { return n.isFloat ? n.both(n.isZero(), n.isNot(n.hasSign(n.a))) : n.isZero(); }},
    {"IsNegativeZero", [](const Numbers &n) { return n.isFloat ? n.both(n.isZero(), n.hasSign(n.a)) : Value(); }},
    {"IsOne", [](const Numbers &n) { return n.equal(n.a, n.number(1)); }},
    {"IsMinusOne", [](const Numbers &n) { return n.equal(n.a, n.number(-1)); }},
    {"IsPositive", [](const Numbers &n) { return n.less(n.number(0), n.a); }},
    {"IsNegative", [](const Numbers &n) { return n.less(n.a, n.number(0)); }},
    {"IsFinite", [](const Numbers &n) { return n.isFloat ? n.less(n.make<math::AbsFOp>(n.a), n.real(APFloat::getInf(n.format()))) : n.equal(n.a, n.a); }},
    {"IsNotNaN", [](const Numbers &n) { return n.equal(n.a, n.a); }},
    {"IsLowest", [](const Numbers &n) { return isExtreme(n, true); }},
    {"IsHighest", [](const Numbers &n) { return isExtreme(n, false); }},
    {"IsPowerOfTwo", [](const Numbers &n) { return n.isFloat ? Value() : n.both(n.isNot(n.isZero()), n.equal(n.make<AndIOp>(n.a, n.make<SubIOp>(n.a, n.number(1))), n.number(0))); }},
    {"HasExactReciprocal", hasExactReciprocal},
    {"IsBelowWidth", [](const Numbers &n) { return n.isFloat ? Value() : n.make<CmpIOp>(I::ult, n.a, n.number(n.width)); }},
    {"AreEqual", areEqual},
    {"IsAtMost", isAtMost},
    {"IsAtMostUnsigned", [](const Numbers &n) { return n.isFloat ? Value() : n.make<CmpIOp>(I::ule, n.a, n.b); }},
    {"SumFits", [](const Numbers &n) { return n.fits<AddIOp, ExtSIOp>(); }},
    {"SumFitsUnsigned", [](const Numbers &n) { return n.fits<AddIOp, ExtUIOp>(); }},
    {"DifferenceFits", [](const Numbers &n) { return n.fits<SubIOp, ExtSIOp>(); }},
    {"ProductFits", [](const Numbers &n) { return n.fits<MulIOp, ExtSIOp>(); }},
    {"ProductFitsUnsigned", [](const Numbers &n) { return n.fits<MulIOp, ExtUIOp>(); }},

    {"GetNegation", [](const Numbers &n) { return n.isFloat ? n.make<NegFOp>(n.a) : n.make<SubIOp>(n.number(0), n.a); }},
    {"GetLog2", [](const Numbers &n) { return n.isFloat ? Value() : n.make<math::CountTrailingZerosOp>(n.a); }},
    {"GetReciprocal", [](const Numbers &n) { return n.isFloat ? n.make<DivFOp>(n.number(1), n.a) : Value(); }},
    {"GetSum", [](const Numbers &n) { return n.arithmetic<AddFOp, AddIOp>(); }},
    {"GetDifference", [](const Numbers &n) { return n.arithmetic<SubFOp, SubIOp>(); }},
    {"GetProduct", [](const Numbers &n) { return n.arithmetic<MulFOp, MulIOp>(); }},
    {"GetBitAnd", [](const Numbers &n) { return n.bitwise<AndIOp>(); }},
    {"GetBitOr", [](const Numbers &n) { return n.bitwise<OrIOp>(); }},
    {"GetBitXor", [](const Numbers &n) { return n.bitwise<XOrIOp>(); }},
    {"GetMinimum", [](const Numbers &n) { return n.arithmetic<MinimumFOp, MinSIOp, MinUIOp>(); }},
    {"GetMaximum", [](const Numbers &n) { return n.arithmetic<MaximumFOp, MaxSIOp, MaxUIOp>(); }},
};
// clang-format on

bool hasMeaning(StringRef condition) {
  return std::ranges::count(meanings, condition, &Meaning::condition) > 0;
}

Value meaningOf(ImplicitLocOpBuilder &builder, StringRef condition,
                ArrayRef<Symbol> arguments) {
  Type element = arguments[0].element;
  if (arguments.back().element != element)
    return {};
  return std::ranges::find(meanings, condition, &Meaning::condition)
      ->build({builder, arguments[0].bits, arguments.back().bits,
               element.isFloat(), element.isUnsignedInteger(),
               widthOf(element)});
}

} // namespace isomer::patterns
