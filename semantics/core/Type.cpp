#include "semantics/core/Type.h"

#include <cmath>
#include <cstring>

using namespace isomer;

const llvm::fltSemantics &Type::format() const {
  switch (kind) {
  case F16:
    return APFloat::IEEEhalf();
  case BF16:
    return APFloat::BFloat();
  case F32:
    return APFloat::IEEEsingle();
  default:
    return APFloat::IEEEdouble();
  }
}

unsigned Type::fractionBits() const {
  return APFloat::semanticsPrecision(format()) - 1;
}

double Type::epsilon() const {
  return std::ldexp(1.0, -static_cast<int>(fractionBits()));
}

double Type::smallestNormal() const {
  return APFloat::getSmallestNormalized(format()).convertToDouble();
}

double Type::largest() const {
  return APFloat::getLargest(format()).convertToDouble();
}

APInt Type::encode(double number) const {
  if (!isFloat())
    return encodeInteger(static_cast<int64_t>(number));
  APFloat value(number);
  bool losesInfo = false;
  value.convert(format(), APFloat::rmNearestTiesToEven, &losesInfo);
  return value.bitcastToAPInt();
}

APInt Type::encodeInteger(int64_t number) const {
  if (isFloat())
    return encode(static_cast<double>(number));
  return APInt(64, number).sextOrTrunc(width);
}

double Type::decode(const APInt &bits) const {
  return isFloat() ? APFloat(format(), bits).convertToDouble()
                   : bits.signedRoundToDouble();
}

unsigned Type::storageBytes() const {
  return llvm::PowerOf2Ceil(llvm::divideCeil(width, 8));
}

APInt Type::load(const char *address) const {
  SmallVector<uint64_t, 2> words(llvm::divideCeil(width, 64), 0);
  std::memcpy(words.data(), address, llvm::divideCeil(width, 8));
  return {width, words};
}

void Type::store(const APInt &bits, char *address) const {
  std::memset(address, 0, storageBytes());
  std::memcpy(address, bits.getRawData(), llvm::divideCeil(width, 8));
}
