#include "oracles/interpreter/LaneOps.h"
#include "semantics/core/Evaluate.h"

#include <bit>
#include <cmath>
#include <cstring>

using namespace isomer;

template <typename T>
static const T *operand(const Lanes &lanes, unsigned i) {
  return reinterpret_cast<const T *>(lanes.operands[i]);
}

template <typename Result>
static void fill(Result *__restrict result, size_t count, auto valueAt) {
  for (size_t i = 0; i < count; ++i)
    result[i] = valueAt(i);
}

/// Stores `valueAt(lane)` in each lane.
static bool fill(const Lanes &lanes, auto valueAt) {
  using Result = decltype(valueAt(0));
  fill(reinterpret_cast<Result *>(lanes.result), lanes.count, valueAt);
  return true;
}

static bool evaluateLanes(const Lanes &lanes) {
  const Node &node = lanes.node;
  SmallVector<APInt, 3> values(node.op == Op::Nondet ? 1
                                                     : node.operands.size());
  for (size_t lane = 0; lane < lanes.count; ++lane) {
    for (auto [value, term, data] :
         llvm::zip(values, node.operands, lanes.operands))
      value = term->type.load(data + lane * term->type.storageBytes());
    std::optional<APInt> result = evaluate(node, values);
    if (!result)
      return false;
    node.type.store(*result, lanes.result + lane * node.type.storageBytes());
  }
  return true;
}

template <typename T>
static bool selectLanes(const Lanes &lanes) {
  const auto *condition = operand<uint8_t>(lanes, 0);
  const T *a = operand<T>(lanes, 1), *b = operand<T>(lanes, 2);
  return fill(lanes, [=](size_t i) {
    T x = a[i], y = b[i];
    return condition[i] ? x : y;
  });
}

//===----------------------------------------------------------------------===//
// Integers and sizes
//===----------------------------------------------------------------------===//

namespace {
/// Integers of `width` bits, zero-extended into T.
template <typename T>
struct Bits {
  using Signed = std::make_signed_t<T>;
  explicit Bits(unsigned width) : spare(8 * sizeof(T) - width) {}
  T wrap(uint64_t x) const { return T(x) & (T(~T()) >> spare); }
  Signed sign(T x) const { return Signed(T(x << spare)) >> spare; }
  unsigned spare;
};
} // namespace

template <Op CoreOp, typename T>
static auto integerOp(T a, T b, Bits<T> bits, unsigned width) {
  using Wide = std::common_type_t<T, unsigned>;
  // clang-format off
  if constexpr (CoreOp == Op::Add) return bits.wrap(Wide(a) + b);
  if constexpr (CoreOp == Op::Sub) return bits.wrap(Wide(a) - b);
  if constexpr (CoreOp == Op::Mul) return bits.wrap(Wide(a) * b);
  if constexpr (CoreOp == Op::And) return T(a & b);
  if constexpr (CoreOp == Op::Or) return T(a | b);
  if constexpr (CoreOp == Op::Xor) return T(a ^ b);
  if constexpr (CoreOp == Op::Min) return bits.sign(a) < bits.sign(b) ? a : b;
  if constexpr (CoreOp == Op::Max) return bits.sign(a) < bits.sign(b) ? b : a;
  if constexpr (CoreOp == Op::Equal) return a == b;
  if constexpr (CoreOp == Op::Less) return bits.sign(a) < bits.sign(b);
  if constexpr (CoreOp == Op::LessUnsigned) return a < b;
  if constexpr (CoreOp == Op::ShiftLeft) return bits.wrap(b < width ? Wide(a) << b : 0);
  if constexpr (CoreOp == Op::ShiftRightUnsigned) return T(b < width ? a >> b : 0);
  if constexpr (CoreOp == Op::ShiftRight) return bits.wrap(bits.sign(a) >> (b < width ? b : width - 1));
  if constexpr (CoreOp == Op::FloorDiv) return T(bits.sign(b) > 0 ? llvm::divideFloorSigned(int64_t(a), int64_t(b)) : 0);
  // clang-format on
}

template <Op CoreOp, typename T>
static bool integerLanes(const Lanes &lanes) {
  const T *a = operand<T>(lanes, 0), *b = operand<T>(lanes, 1);
  unsigned width = lanes.node.operands[0]->type.width;
  Bits<T> bits(width);
  return fill(lanes, [=](size_t i) {
    return integerOp<CoreOp>(a[i], b[i], bits, width);
  });
}

template <Op CoreOp>
static bool checkedSizeLanes(const Lanes &lanes) {
  const auto *a = operand<int64_t>(lanes, 0), *b = operand<int64_t>(lanes, 1);
  bool overflows = false;
  fill(lanes, [&](size_t i) {
    int64_t result = 0;
    overflows |= CoreOp == Op::Add
                     ? __builtin_add_overflow(a[i], b[i], &result)
                     : __builtin_mul_overflow(a[i], b[i], &result);
    return result;
  });
  return !overflows;
}

template <typename From, typename To>
static bool resizeLanes(const Lanes &lanes) {
  const From *a = operand<From>(lanes, 0);
  Bits<From> from(lanes.node.operands[0]->type.width);
  Bits<To> to(lanes.node.type.width);
  if (lanes.node.op == Op::Convert)
    return fill(lanes, [=](size_t i) { return to.wrap(from.sign(a[i])); });
  return fill(lanes, [=](size_t i) { return to.wrap(a[i]); });
}

template <typename T, Op... CoreOps>
static LaneOp integerLaneOpAmong(Op op) {
  LaneOp found = evaluateLanes;
  ((found = op == CoreOps ? integerLanes<CoreOps, T> : found), ...);
  return found;
}

template <typename T>
static LaneOp integerLaneOp(const Node &node) {
  if (node.op == Op::Convert || node.op == Op::ConvertUnsigned)
    return node.type.isFloat()
               ? evaluateLanes
               : withStorage<LaneOp>(
                     node.type.storageBytes(),
                     []<typename To>(To) { return resizeLanes<T, To>; },
                     evaluateLanes);
  if (node.type.isSize() && !node.range.fitsInt64()) {
    if (node.op == Op::Add)
      return checkedSizeLanes<Op::Add>;
    if (node.op == Op::Mul)
      return checkedSizeLanes<Op::Mul>;
  }
  using enum Op;
  return integerLaneOpAmong<T, Add, Sub, Mul, And, Or, Xor, Min, Max, Equal,
                            Less, LessUnsigned, ShiftLeft, ShiftRightUnsigned,
                            ShiftRight, FloorDiv>(node.op);
}

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

namespace {
struct BFloat {
  explicit BFloat(float x) {
    auto all = std::bit_cast<uint32_t>(x);
    bits = std::isnan(x) ? 0x7FC0 : (all + 0x7FFF + (all >> 16 & 1)) >> 16;
  }
  explicit operator float() const {
    return std::bit_cast<float>(uint32_t(bits) << 16);
  }
  uint16_t bits;
};

/// The 16-bit floats are computed in f32, which is wide enough that rounding
/// twice does no harm to `+ - * /`.
template <typename T>
using Computed = std::conditional_t<sizeof(T) == 2, float, T>;
} // namespace

template <bool IsMax, typename T>
static T extremum(T a, T b) {
  bool picksFirst = a == b ? std::signbit(a) != IsMax : (a > b) == IsMax;
  return std::isunordered(a, b) ? a + b : picksFirst ? a : b;
}

template <Op CoreOp, typename T>
static auto floatOp(Computed<T> a, Computed<T> b) {
  // clang-format off
  if constexpr (CoreOp == Op::Add) return T(a + b);
  if constexpr (CoreOp == Op::Sub) return T(a - b);
  if constexpr (CoreOp == Op::Mul) return T(a * b);
  if constexpr (CoreOp == Op::Div) return T(a / b);
  if constexpr (CoreOp == Op::Min) return T(extremum<false>(a, b));
  if constexpr (CoreOp == Op::Max) return T(extremum<true>(a, b));
  if constexpr (CoreOp == Op::Equal) return a == b;
  if constexpr (CoreOp == Op::Less) return a < b;
  // clang-format on
}

template <Op CoreOp, typename T>
static bool floatLanes(const Lanes &lanes) {
  const T *a = operand<T>(lanes, 0), *b = operand<T>(lanes, 1);
  return fill(lanes, [=](size_t i) {
    return floatOp<CoreOp, T>(Computed<T>(a[i]), Computed<T>(b[i]));
  });
}

/// Neg and Abs, which keep the other bits of a NaN.
template <typename T>
static bool signLanes(const Lanes &lanes) {
  const T *a = operand<T>(lanes, 0);
  T sign = T(1) << (8 * sizeof(T) - 1);
  T keep = lanes.node.op == Op::Abs ? ~sign : ~T();
  T flip = lanes.node.op == Op::Neg ? sign : 0;
  return fill(lanes, [=](size_t i) { return T((a[i] & keep) ^ flip); });
}

template <typename T>
static bool mathLanes(const Lanes &lanes) {
  const T *a = operand<T>(lanes, 0);
  const T *b = operand<T>(lanes, lanes.node.operands.size() - 1);
  auto function = static_cast<MathFunction>(lanes.node.attribute);
  return fill(lanes,
              [=](size_t i) { return T(evaluateMath(function, a[i], b[i])); });
}

template <typename From, typename To>
static bool convertLanes(const Lanes &lanes) {
  const From *a = operand<From>(lanes, 0);
  return fill(lanes, [=](size_t i) { return To(Computed<From>(a[i])); });
}

/// From f64 to f32, downwards or upwards, as every enclosure needs.
static bool directedLanes(const Lanes &lanes) {
  const auto *a = operand<double>(lanes, 0);
  bool isUp = lanes.node.attribute == Up;
  return fill(lanes, [=](size_t i) {
    auto nearest = static_cast<float>(a[i]);
    auto bits = std::bit_cast<int32_t>(nearest);
    bool isShort = isUp ? nearest < a[i] : nearest > a[i];
    return std::bit_cast<float>(bits + (!isShort              ? 0
                                        : (bits >= 0) == isUp ? 1
                                                              : -1));
  });
}

template <typename T, Op... CoreOps>
static LaneOp floatLaneOpAmong(Op op) {
  LaneOp found = evaluateLanes;
  ((found = op == CoreOps ? floatLanes<CoreOps, T> : found), ...);
  return found;
}

template <typename T>
static LaneOp floatLaneOp(const Node &node) {
  using enum Op;
  if (node.op == Neg || node.op == Abs)
    return withStorage<LaneOp>(
        sizeof(T), []<typename U>(U) { return signLanes<U>; }, evaluateLanes);
  if (node.op == Convert && node.attribute == NearestEven) {
    if (node.type == Type::f32())
      return convertLanes<T, float>;
    if (node.type == Type::f64())
      return convertLanes<T, double>;
  }
  if (node.op == Convert && sizeof(T) == 8 && node.type == Type::f32() &&
      (node.attribute == Down || node.attribute == Up))
    return directedLanes;
  if constexpr (sizeof(T) > 2)
    if (node.op == Math)
      return mathLanes<T>;
  return floatLaneOpAmong<T, Add, Sub, Mul, Div, Min, Max, Equal, Less>(
      node.op);
}

template <typename T>
static bool multiplyAddLanes(const Lanes &lanes) {
  const T *sum = operand<T>(lanes, 0), *b = operand<T>(lanes, 2);
  T a = *operand<T>(lanes, 1);
  return fill(lanes, [=](size_t i) { return sum[i] + a * b[i]; });
}

LaneOp isomer::multiplyAddLaneOp(Type type) {
  if (type == Type::f32())
    return multiplyAddLanes<float>;
  return type == Type::f64() ? multiplyAddLanes<double> : nullptr;
}

LaneOp isomer::laneOpFor(const Node &node) {
  if (node.op == Op::Select)
    return withStorage<LaneOp>(
        node.type.storageBytes(), []<typename T>(T) { return selectLanes<T>; },
        evaluateLanes);
  Type type = node.operands[0]->type;
  switch (type.kind) {
  case Type::F16:
    return floatLaneOp<_Float16>(node);
  case Type::BF16:
    return floatLaneOp<BFloat>(node);
  case Type::F32:
    return floatLaneOp<float>(node);
  case Type::F64:
    return floatLaneOp<double>(node);
  default:
    return withStorage<LaneOp>(
        type.storageBytes(),
        [&]<typename T>(T) { return integerLaneOp<T>(node); }, evaluateLanes);
  }
}

uint64_t isomer::costOf(LaneOp laneOp, const Node &node) {
  if (laneOp == evaluateLanes)
    return 80'000;
  if (node.op == Op::Math)
    return 15'000;
  // These are computed in f32.
  if (llvm::any_of(node.operands, [](Term operand) {
        return operand->type.isFloat() && operand->type.width == 16;
      }))
    return 8'000;
  return laneOp == multiplyAddLaneOp(node.type) ? 120 : 450;
}

template <typename T>
static bool broadcastLanes(const Lanes &lanes) {
  return fill(lanes, [value = *operand<T>(lanes, 0)](size_t) { return value; });
}

static bool broadcastBytes(const Lanes &lanes) {
  size_t size = lanes.node.type.storageBytes();
  for (size_t lane = 0; lane < lanes.count; ++lane)
    std::memcpy(lanes.result + lane * size, lanes.operands[0], size);
  return true;
}

LaneOp isomer::broadcastLaneOp(Type type) {
  return withStorage<LaneOp>(
      type.storageBytes(), []<typename T>(T) { return broadcastLanes<T>; },
      broadcastBytes);
}

LaneOp isomer::copyLaneOp() {
  return [](const Lanes &lanes) {
    std::memcpy(lanes.result, lanes.operands[0],
                lanes.count * lanes.node.type.storageBytes());
    return true;
  };
}
