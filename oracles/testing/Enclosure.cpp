#include "oracles/testing/Enclosure.h"

#include "llvm/Support/SaveAndRestore.h"

#include <cmath>

using namespace isomer;

static constexpr Type f64 = Type::f64();

Enclosure::Enclosure(Graph &graph, FloatPolicy policy, unsigned ignored)
    : graph(graph),
      honoured(policy == FloatPolicy::Exact ? NaNBits | Anything : ~ignored) {}

Range Enclosure::tabulate(ArrayRef<Term> extents, Range element) {
  for (Scalar *part : {&element.low, &element.high, &element.isUnsure,
                       &element.chainMagnitude})
    if (part->value)
      *part = scalar(graph.tabulate(extents, part->value));
  return element;
}

void Enclosure::takeAsExact(Term array) {
  Term element = graph.element(array, graph.indices(array->extents()));
  known[array] = tabulate(array->extents(), Range::point(scalar(element)));
}

Range Enclosure::of(Term term) {
  if (!term->isNondeterministic && !term->accumulators && !term->isArray())
    return Range::point(scalar(term));
  auto cache = [&] { return term->accumulators ? &knownInFold : &known; };
  if (auto found = cache()->find(term); found != cache()->end())
    return found->second;
  if (term->isArray() && !term->isNondeterministic) {
    takeAsExact(term);
    return known[term];
  }
  Range range = compute(term);
  return (*cache())[term] = range;
}

/// That of the chain that the value ends, or else its own.
static Scalar magnitudeInChain(const Range &range) {
  return range.chainLength ? range.chainMagnitude : range.magnitude();
}

/// A value that is only moved, as by an insert and an extract, may still be
/// reassociated or fused with its user.
static void carryChain(Range &chosen, const Range &condition, const Range &a,
                       const Range &b) {
  chosen.isFusible = a.isFusible || b.isFusible;
  chosen.chainLength = std::max(a.chainLength, b.chainLength);
  if (chosen.chainLength == 0)
    return;
  Scalar x = magnitudeInChain(a), y = magnitudeInChain(b);
  chosen.chainMagnitude =
      select(condition.isUnsure, max(x, y), select(condition.low, x, y));
}

Range Enclosure::compute(Term term) {
  switch (term->op) {
  case Op::Index:
  case Op::Opaque:
    return Range::point(scalar(term));
  case Op::Stored: {
    Term element = graph.element(term, graph.indices(term->extents()));
    return tabulate(
        term->extents(),
        Range::point(scalar(element)).anythingIf(scalar(graph.boolean(true))));
  }
  case Op::Tabulate:
    return tabulate(term->extents(), of(term->operands.back()));
  case Op::List:
    return ofList(term);
  case Op::Choose:
    return ofChoose(term);
  case Op::Element:
    return ofElement(term);
  case Op::Nondet:
    return ofNondet(term);
  case Op::Fold: {
    Fold fold(term);
    llvm::SaveAndRestore scope(knownInFold, llvm::DenseMap<Term, Range>());
    std::optional<Fold::Combiner> combiner = fold.combiner(graph);
    return fold.isOrderFree && combiner ? ofUnorderedFold(fold, *combiner)
                                        : ofFold(fold);
  }
  default:
    break;
  }
  SmallVector<Range, 3> operands;
  for (Term operand : term->operands)
    operands.push_back(of(operand));
  // `x == x` asks only whether x is NaN, however wide its range is.
  if (term->op == Op::Equal && term->operands[0] == term->operands[1])
    for (Range &range : operands)
      range.high = range.low;
  Range range = encloseOp(*term, operands);
  if (term->op == Op::Select)
    carryChain(range, operands[0], operands[1], operands[2]);
  return range;
}

Range Enclosure::ofList(Term list) {
  auto partOf = [&](Scalar Range::*part) {
    Terms parts;
    for (Term element : elementsOf(list))
      parts.push_back((of(element).*part).value);
    return scalar(graph.element(graph.list(list->extents(), parts),
                                graph.indices(list->extents())));
  };
  return tabulate(list->extents(),
                  Range::of(partOf(&Range::low), partOf(&Range::high),
                            partOf(&Range::isUnsure)));
}

Range Enclosure::ofChoose(Term array) {
  ArrayRef<Term> parts = array->operands.take_back(3);
  Range condition = of(parts[0]), a = of(parts[1]), b = of(parts[2]);
  auto choose = [&](Scalar x, Scalar y) {
    Terms operands(array->operands.drop_back(2));
    operands.append({x.value, y.value});
    Term chosen = graph.make({Op::Choose, x.type(), 0, array->rank}, operands);
    return scalar(graph.element(chosen, graph.indices(array->extents())));
  };
  Range element = Range::of(choose(a.low, b.low), choose(a.high, b.high),
                            choose(a.isUnsure, b.isUnsure));
  return tabulate(array->extents(), element.anythingIf(condition.isUnsure));
}

Range Enclosure::ofElement(Term element) {
  Range range = of(element->operands[0]);
  Terms position;
  Scalar isLost = scalar(graph.boolean(false));
  for (Term at : element->operands.drop_front()) {
    position.push_back(of(at).low.value);
    isLost = isLost | of(at).isUnsure;
  }
  for (Term extent : element->operands[0]->extents())
    isLost = isLost | of(extent).isUnsure;
  for (Scalar *part :
       {&range.low, &range.high, &range.isUnsure, &range.chainMagnitude})
    if (part->value)
      *part = scalar(graph.element(part->value, position));
  return range.anythingIf(isLost);
}

static bool isArithmetic(Term term) {
  return llvm::is_contained({Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Fma,
                             Op::Sqrt, Op::Math, Op::Convert,
                             Op::ConvertUnsigned},
                            term->op);
}

/// Moves the finite ends of an f64 range outwards.
static Range widen(Range range, Scalar relative, Scalar absolute) {
  auto error = [&](Scalar end) {
    return select(isFinite(end), abs(end) * relative + absolute, end.like(0));
  };
  // Adding no error must not turn -0 into +0.
  range.low = range.low - error(range.low);
  range.high = -(-range.high - error(range.high));
  return range;
}

/// The range of `term` before its op rounds it, in f64.
Range Enclosure::exactResult(Term term) {
  auto widened = [&](Term operand) {
    Range range = of(operand);
    return operand->type.isFloat()
               ? Range::of(wide(range.low), wide(range.high), range.isUnsure)
               : range;
  };
  Scalar epsilon(graph, graph.constant(f64, f64.encode(term->type.epsilon())));
  if (!isArithmetic(term) || term->type == f64)
    return widen(widened(term), epsilon / 2 * (term->type == f64 ? 2 : 1),
                 epsilon * term->type.smallestNormal());
  SmallVector<Range, 3> operands;
  for (Term operand : term->operands)
    operands.push_back(widened(operand));
  return encloseOp({term->op, f64, term->attribute}, operands);
}

static Range roundOutwards(const Range &exact, Type type) {
  return Range::of(convertFloat(exact.low, type, Down),
                   convertFloat(exact.high, type, Up), exact.isUnsure);
}

/// The range of an op that may keep its exact result for the next one.
Range Enclosure::ofRounded(Term term, unsigned freedom) {
  bool mayFuse =
      (freedom & Contract) && (term->op == Op::Add || term->op == Op::Sub);
  if (!mayFuse && !(freedom & AnyRounding))
    return of(term);
  if (freedom & AnyRounding)
    return roundOutwards(exactResult(term), term->type);

  // The sum sees the product unrounded: up to an ulp away, and maybe finite.
  SmallVector<Range, 2> operands;
  for (Term operand : term->operands) {
    Range range = of(operand);
    if (range.isFusible) {
      Type type = term->type;
      Scalar epsilon = wide(range.low).like(type.epsilon());
      Range exact =
          Range::of(min(wide(range.low), type.largest()),
                    max(wide(range.high), -type.largest()), range.isUnsure);
      range = roundOutwards(
          widen(exact, epsilon, epsilon * type.smallestNormal()), type);
    }
    operands.push_back(range);
  }
  return encloseOp(*term, operands);
}

/// Widens the range of `term` by what another association of its chain of ops
/// could give.
Range Enclosure::reassociate(Range range, Term term) {
  if (!isArithmetic(term) && term->op != Op::Neg)
    return range;
  Type type = term->type;
  bool isSum = term->op == Op::Add || term->op == Op::Sub;
  double limit = std::pow(type.largest(), 0.25);
  unsigned length = 1;
  Scalars sizes;
  for (Term operand : term->operands) {
    Range part = of(operand);
    Scalar size = magnitudeInChain(part);
    // Another product of such factors could overflow or vanish.
    if (!isSum && term->op != Op::Neg)
      size = select((size > limit) | ((size < 1 / limit) & (size != 0)),
                    size.like(HUGE_VAL), size);
    sizes.push_back(size);
    length = std::min(length + part.chainLength, 1U << 20);
  }

  Scalar size = sizes[0];
  if (term->op == Op::Div) {
    Range divisor = of(term->operands[1]);
    Scalar least = wide(min(abs(divisor.low), abs(divisor.high)));
    size = size / least * (sizes[1] / least);
  } else if (term->op != Op::Neg) {
    size = apply(term->op == Op::Sub ? Op::Add : term->op, sizes);
  }
  if (length > 1) {
    Range exact = Range::of(wide(range.low), wide(range.high), range.isUnsure);
    Scalar error = (size + type.smallestNormal()) * (length * type.epsilon());
    Scalar hasNaN = scalar(graph.boolean(false));
    for (Term operand : term->operands)
      hasNaN = hasNaN | isNaN(of(operand).low);
    range = roundOutwards(widen(exact, size.like(0), error), type)
                .anythingIf(!(size < type.largest() / 2) & !hasNaN);
  }
  range.chainLength = length;
  range.chainMagnitude = size;
  return range;
}

Range Enclosure::ofNondet(Term nondet) {
  Term term = nondet->operands[0];
  Type type = term->type;
  unsigned freedom = nondet->attribute & honoured;
  if (freedom & Anything)
    return of(term).anythingIf(scalar(graph.boolean(true)));

  Range range = ofRounded(term, freedom);
  if (freedom & Error) {
    Scalar absolute = of(nondet->operands[2]).high;
    Scalar relative = of(nondet->operands[1]).high;
    Range exact = widen(exactResult(term), relative, absolute);
    Range plain = of(term);
    range = Range::of(min(convert(exact.low, type), plain.low),
                      max(convert(exact.high, type), plain.high),
                      exact.isUnsure | plain.isUnsure);
    range = range.anythingIf(
        (absolute == HUGE_VAL) | (isNaN(range.low) & !isNaN(plain.low)) |
        (!isFinite(relative + absolute) & !isNaN(plain.low)));
  }
  if (freedom & Reassociate)
    range = reassociate(range, term);
  if (freedom & Contract)
    range.isFusible = term->op == Op::Mul || term->isConstant() ||
                      (term->op == Op::Neg && of(term->operands[0]).isFusible);
  if (freedom & Flush) {
    auto flushed = [&](Scalar end) {
      return select(abs(end) < type.smallestNormal(), end * 0, end);
    };
    range.low = min(range.low, flushed(range.low));
    range.high = max(range.high, flushed(range.high));
  }
  if (freedom & ZeroSign) {
    range.low = select(range.low == 0, range.low.like(-0.0), range.low);
    range.high = select(range.high == 0, range.high.like(0.0), range.high);
  }
  if (freedom & NaNBits)
    range = range.anythingIf(isNaN(range.low) | range.isUnsure);
  return range;
}
