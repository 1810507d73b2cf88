// The identities of integers, and of conversions.

#include "semantics/core/Simplify.h"

using namespace isomer;

static bool areComplements(Term a, Term b) {
  return (isNot(a) && areOneValue(a->operands[0], b)) ||
         (isNot(b) && areOneValue(b->operands[0], a));
}

/// Whether the integer plainly has no bit set from `bit` up.
static bool endsBelow(Term term, uint64_t bit) {
  if (term->op == Op::ConvertUnsigned)
    return term->operands[0]->type.isInteger() &&
           term->operands[0]->type.width <= bit;
  return term->isConstant() && term->value.getActiveBits() <= bit;
}

/// Whether it plainly has none below `bit`.
static bool startsFrom(Term term, uint64_t bit) {
  if (term->op == Op::ShiftLeft)
    return term->operands[1]->isConstant() && term->operands[1]->value.uge(bit);
  return term->isConstant() && term->value.countr_zero() >= bit;
}

static Term addConstants(const Redex &r) {
  if (!r.b->isConstant() || r.a->op != Op::Add ||
      !r.a->operands[1]->isConstant())
    return nullptr;
  return r.make(Op::Add,
                {r.a->operands[0], r.make(Op::Add, {r.a->operands[1], r.b})});
}

static Term maskAsSelect(const Redex &r) {
  for (auto [mask, other] : {std::pair(r.a, r.b), {r.b, r.a}})
    if (mask->op == Op::Convert && mask->operands[0]->type.isBoolean())
      return r.make(Op::Select, {mask->operands[0], other, r.zero()});
  return nullptr;
}

/// The high part of an integer that was put together from two.
static Term takeHighPart(const Redex &r) {
  Term whole = r.a, amount = r.b;
  if (!amount->isConstant() || amount->value.uge(whole->type.width))
    return nullptr;
  uint64_t bit = amount->value.getZExtValue();
  if (endsBelow(whole, bit))
    return r.zero();
  for (unsigned i : {0, 1})
    if (whole->op == Op::Or && endsBelow(whole->operands[i], bit))
      return r.make(Op::ShiftRightUnsigned, {whole->operands[1 - i], amount});
  return nullptr;
}

static Term undoShift(const Redex &r) {
  Term shifted = r.a, amount = r.b;
  unsigned width = shifted->type.width;
  bool losesNoBit =
      shifted->op == Op::ShiftLeft && shifted->operands[1] == amount &&
      amount->isConstant() && amount->value.ult(width) &&
      endsBelow(shifted->operands[0], width - amount->value.getZExtValue());
  return losesNoBit ? shifted->operands[0] : nullptr;
}

ArrayRef<Identity> isomer::integerIdentities() {
  using enum Op;
  // clang-format off
  static constexpr Identity all[] = {
    {"(x + c) + d = x + (c + d)", {Add}, addConstants},
    {"x + 0 = x, and the like", {Add, Or, Xor, ShiftLeft, ShiftRight, ShiftRightUnsigned},
     [](const Redex &r) { return r.b->isZero() ? r.a : nullptr; }},
    {"x * 0 = x & 0 = 0", {Mul, And},
     [](const Redex &r) { return r.b->isZero() ? r.b : nullptr; }},
    {"x * 1 = x / 1 = x", {Mul, Div, DivUnsigned},
     [](const Redex &r) { return r.b->isOne() ? r.a : nullptr; }},
    {"x - c = x + -c", {Sub},
     [](const Redex &r) {
       return r.b->isConstant()
                  ? r.make(Add, {r.a, r.graph.constant(r.b->type, -r.b->value)}) : nullptr;
     }},
    {"x - x = x ^ x = 0, and x < x is false", {Sub, Xor, Less, LessUnsigned},
     [](const Redex &r) { return areOneValue(r.a, r.b) ? r.zero() : nullptr; }},
    {"x & x = x | x = x", {And, Or},
     [](const Redex &r) { return areOneValue(r.a, r.b) ? r.a : nullptr; }},
    {"min(x, x) = max(x, x) = x", {Min, Max},
     [](const Redex &r) { return r.a == r.b ? r.a : nullptr; }},
    {"x == x", {Equal},
     [](const Redex &r) { return areOneValue(r.a, r.b) ? r.graph.boolean(true) : nullptr; }},
    {"nothing unsigned is below 0", {LessUnsigned},
     [](const Redex &r) { return r.b->isZero() ? r.zero() : nullptr; }},
    {"x & ~x = 0", {And},
     [](const Redex &r) { return areComplements(r.a, r.b) ? r.zero() : nullptr; }},
    {"x | ~x = x ^ ~x = -1", {Or, Xor},
     [](const Redex &r) {
       Type type = r.node.type;
       return areComplements(r.a, r.b) ? r.graph.constant(type, type.encodeInteger(-1)) : nullptr;
     }},
    {"extend(c) & x = select(c, x, 0)", {And}, maskAsSelect},
    {"x & -1 = x", {And}, [](const Redex &r) { return isAllOnes(r.b) ? r.a : nullptr; }},
    {"x | -1 = -1", {Or}, [](const Redex &r) { return isAllOnes(r.b) ? r.b : nullptr; }},
    {"~~x = x", {Xor},
     [](const Redex &r) { return isAllOnes(r.b) && isNot(r.a) ? r.a->operands[0] : nullptr; }},
    {"(high | low) >> k = high >> k", {ShiftRightUnsigned}, takeHighPart},
    {"(x << k) >> k = x, if no bit is lost", {ShiftRightUnsigned}, undoShift}};
  // clang-format on
  return all;
}

// Conversions.

static bool isIntegerConversion(const Node &node) {
  return (node.op == Op::Convert || node.op == Op::ConvertUnsigned) &&
         node.type.isInteger() && node.operands[0]->type.isInteger();
}

static bool truncates(const Node &node) {
  return isIntegerConversion(node) &&
         node.type.width < node.operands[0]->type.width;
}

/// The low part of an integer that was put together from two.
static Term takeLowPart(const Redex &r) {
  Term whole = r.a;
  Type type = r.node.type;
  if (!truncates(r.node))
    return nullptr;
  if (startsFrom(whole, type.width))
    return r.zero();
  for (unsigned i : {0, 1})
    if (whole->op == Op::Or && startsFrom(whole->operands[i], type.width))
      return r.graph.make({Op::Convert, type}, whole->operands[1 - i]);
  return nullptr;
}

static Term convertInsideSelect(const Redex &r) {
  if (r.a->op != Op::Select || !isIntegerConversion(r.node) ||
      !r.a->operands[2]->isZero())
    return nullptr;
  return r.make(Op::Select, {r.a->operands[0],
                             r.graph.make(r.node, r.a->operands[1]), r.zero()});
}

static Term undoSizeConversion(const Redex &r) {
  bool isRoundTrip =
      (r.a->op == Op::Convert || r.a->op == Op::ConvertUnsigned) &&
      r.a->operands[0]->type == r.node.type &&
      (r.node.type.isSize() || r.a->type.isSize());
  return isRoundTrip ? r.a->operands[0] : nullptr;
}

/// Whether `integer` is a size that keeps its value in `type`.
static bool isSizeWithin(Graph &graph, Term integer, Type type, bool isSigned) {
  if (integer->op != Op::Convert || !integer->operands[0]->type.isSize())
    return false;
  Term size = integer->operands[0];
  Term least = graph.size(isSigned ? llvm::minIntN(type.width) : 0);
  Term most = graph.size(llvm::maxIntN(type.width));
  return graph.make(Op::Less, {size, least})->isFalse() &&
         graph.make(Op::Less, {most, size})->isFalse();
}

static Term undoTruncation(const Redex &r) {
  if (!isIntegerConversion(r.node) || !isIntegerConversion(*r.a) ||
      truncates(r.node))
    return nullptr;
  Term source = r.a->operands[0];
  return source->type == r.node.type && isSizeWithin(r.graph, source, r.a->type,
                                                     r.node.op == Op::Convert)
             ? source
             : nullptr;
}

static Term mergeConversions(const Redex &r) {
  if (!isIntegerConversion(r.node) || !isIntegerConversion(*r.a))
    return nullptr;
  Term source = r.a->operands[0];
  // After a zero extension the top bit is clear, so both extensions agree.
  bool extendsAlike = source->type.width < r.a->type.width &&
                      (r.a->op == r.node.op || r.node.op == Op::Convert);
  return truncates(r.node) || extendsAlike
             ? r.graph.make({r.a->op, r.node.type}, source)
             : nullptr;
}

ArrayRef<Identity> isomer::conversionIdentities() {
  using enum Op;
  // clang-format off
  static constexpr Identity all[] = {
    {"a conversion to the same type does nothing", {Convert, ConvertUnsigned, Bitcast},
     [](const Redex &r) { return r.a->type == r.node.type ? r.a : nullptr; }},
    {"a truncation has no sign", {ConvertUnsigned},
     [](const Redex &r) {
       return truncates(r.node) ? r.graph.make({Convert, r.node.type}, r.a) : nullptr;
     }},
    {"truncate(high | low) = truncate(low)", {Convert}, takeLowPart},
    {"convert(select(c, x, 0)) = select(c, convert(x), 0)", {Convert, ConvertUnsigned},
     convertInsideSelect},
    {"a size is an i64", {Convert, ConvertUnsigned}, undoSizeConversion},
    {"extend(truncate(x)) = x, if x fits", {Convert, ConvertUnsigned}, undoTruncation},
    {"extend(extend(x)) = extend(x), and the like", {Convert, ConvertUnsigned}, mergeConversions},
    {"bitcast(bitcast(x)) = x", {Bitcast},
     [](const Redex &r) {
       bool isRoundTrip = r.a->op == Bitcast && r.a->operands[0]->type == r.node.type;
       return isRoundTrip ? r.a->operands[0] : nullptr;
     }}};
  // clang-format on
  return all;
}
