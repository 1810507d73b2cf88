#include "semantics/core/Lifting.h"

using namespace isomer;

static constexpr Type i64 = Type::integer(64);

static bool isLiftable(Term term) {
  using enum Op;
  return term->type == i64 &&
         llvm::is_contained({Add, Sub, Mul, Min, Max, Div, Rem, DivUnsigned,
                             RemUnsigned, Select},
                            term->op);
}

/// The operands that are numbers: all but the condition of a Select.
static ArrayRef<Term> numbersOf(Term term) {
  return term->operands.take_back(2);
}

Lifting::Lifting(Graph &graph, ArrayRef<Term> roots) : graph(graph) {
  Terms indices;
  walk(roots, [&](Term term) {
    if (term->op == Op::Convert && term->type.isSize())
      indices.push_back(term->operands[0]);
    return true;
  });
  walk(indices, [&](Term term) {
    if (term->op == Op::Element && term->type == i64 && term->isClosed())
      indexInputs.insert(term);
    return isLiftable(term);
  });
}

bool Lifting::isFromSize(Term integer) const {
  return indexInputs.contains(integer) ||
         (integer->op == Op::Convert && integer->operands[0]->type.isSize());
}

static Scalar wrap(Scalar size) { return apply(Op::Wrap, size); }

/// A sum or a product that is wrapped needs no wrapping of its operands.
static Scalar unwrap(Scalar size) {
  return size.value->op == Op::Wrap
             ? Scalar(*size.graph, size.value->operands[0])
             : size;
}

Scalar Lifting::unsignedValue(Term integer) {
  Scalar value = signedValue(integer), root = value.like(int64_t(1) << 32);
  return select(value < 0, value + root * root, value);
}

Scalar Lifting::computeSignedValue(Term integer) {
  if (!isLiftable(integer))
    return convert({graph, integer}, Type::size());
  Term first = numbersOf(integer)[0], second = numbersOf(integer)[1];
  Scalar a = signedValue(first), b = signedValue(second);
  switch (integer->op) {
  case Op::Select:
    return select({graph, integer->operands[0]}, a, b);
  case Op::Min:
  case Op::Max:
    return apply(integer->op, {a, b});
  // Every division requires a divisor, so its value for 0 does not matter.
  case Op::Div:
  case Op::Rem: {
    Scalar magnitude = floorDiv(abs(a), abs(b));
    Scalar quotient = select((a < 0) != (b < 0), -magnitude, magnitude);
    return wrap(integer->op == Op::Div ? quotient : a - quotient * b);
  }
  case Op::DivUnsigned:
    return wrap(floorDiv(unsignedValue(first), unsignedValue(second)));
  case Op::RemUnsigned:
    return wrap(mod(unsignedValue(first), unsignedValue(second)));
  default:
    return wrap(apply(integer->op, {unwrap(a), unwrap(b)}));
  }
}

Scalar Lifting::signedValue(Term integer) {
  if (auto found = known.find(integer); found != known.end())
    return found->second;
  Scalar value = computeSignedValue(integer);
  return known[integer] = value;
}

/// The exact value of an i64 that was widened, or of a product of two.
std::optional<Scalar> Lifting::wideValue(Term integer) {
  auto isWidened = [&](Term term) {
    return term->op == Op::Convert && term->operands[0]->type == i64 &&
           isFromSize(term->operands[0]);
  };
  if (isWidened(integer))
    return signedValue(integer->operands[0]);
  if (integer->op != Op::Mul || !llvm::all_of(integer->operands, isWidened))
    return std::nullopt;
  Scalar first = signedValue(integer->operands[0]->operands[0]);
  return first * signedValue(integer->operands[1]->operands[0]);
}

/// The signed value of an i64 that was truncated to an i32.
std::optional<Scalar> Lifting::narrowValue(Term integer) {
  if (integer->isConstant())
    return Scalar(graph, graph.size(integer->value.getSExtValue()));
  if (integer->op != Op::Convert || integer->operands[0]->op != Op::Convert ||
      !isFromSize(integer->operands[0]))
    return std::nullopt;
  Scalar value = signedValue(integer->operands[0]);
  return mod(value - INT32_MIN, value.like(int64_t(1) << 32)) + INT32_MIN;
}

Term Lifting::lift(Term term) {
  // This is how a mask is made.
  if (term->op == Op::Less && term->operands[0]->type == Type::integer(32))
    if (auto a = narrowValue(term->operands[0]),
        b = narrowValue(term->operands[1]);
        a && b)
      return (*a < *b).value;
  // This is how a product is checked for overflow.
  if (term->op == Op::Equal && term->operands[0]->type == Type::integer(128))
    if (auto a = wideValue(term->operands[0]), b = wideValue(term->operands[1]);
        a && b)
      return (*a == *b).value;
  if (term->op == Op::Convert && term->type.isSize())
    return signedValue(term->operands[0]).value;
  bool compares = (term->op == Op::Equal || term->op == Op::Less ||
                   term->op == Op::LessUnsigned) &&
                  term->operands[0]->type == i64;
  if (!compares && !isLiftable(term))
    return term;

  Term a = numbersOf(term)[0], b = numbersOf(term)[1];
  bool isIndexArithmetic =
      (isFromSize(a) && (isFromSize(b) || b->isClosed())) ||
      (isFromSize(b) && a->isClosed());
  if (!isIndexArithmetic)
    return term;
  if (!compares)
    return convert(signedValue(term), i64).value;
  if (term->op == Op::LessUnsigned) {
    Scalar x = signedValue(a), y = signedValue(b);
    return select((x < 0) == (y < 0), x < y, y < 0).value;
  }
  return apply(term->op, {signedValue(a), signedValue(b)}).value;
}
