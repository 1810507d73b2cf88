#include "semantics/core/Simplify.h"
#include "semantics/core/Evaluate.h"
#include "semantics/core/Fold.h"

using namespace isomer;

bool isomer::isCommutative(Op op) {
  return llvm::is_contained(
      {Op::Add, Op::Mul, Op::Min, Op::Max, Op::Equal, Op::And, Op::Or, Op::Xor},
      op);
}

bool isomer::comesBefore(Term a, Term b) {
  return std::pair(a->isConstant(), a->id) < std::pair(b->isConstant(), b->id);
}

bool isomer::isFloatOf(Term term, double number) {
  return term->isConstant() && term->type.isFloat() &&
         APFloat(term->type.format(), term->value).isExactlyValue(number);
}

static bool allConstant(ArrayRef<Term> terms) {
  return llvm::all_of(terms, [](Term term) { return term->isConstant(); });
}

static bool isAllOnes(Term term) {
  return term->isConstant() && term->value.isAllOnes();
}

/// Equal terms with unset bits may have been read from different places.
static bool areOneValue(Term a, Term b) { return a == b && !a->hasUnset; }

static bool isNot(Term term) {
  return term->op == Op::Xor && isAllOnes(term->operands[1]);
}

static bool areComplements(Term a, Term b) {
  return (isNot(a) && areOneValue(a->operands[0], b)) ||
         (isNot(b) && areOneValue(b->operands[0], a));
}

static Term foldConstants(Graph &graph, const Node &node) {
  SmallVector<APInt, 3> values;
  for (Term operand : node.operands)
    values.push_back(operand->value);
  std::optional<APInt> result = evaluate(node, values);
  // A constant NaN has fixed bits, which a computed one has not.
  if (!result ||
      (node.type.isFloat() && APFloat(node.type.format(), *result).isNaN()))
    return nullptr;
  return graph.constant(node.type, *result);
}

static Term simplifyElement(Graph &graph, Term array, ArrayRef<Term> position) {
  if (array->op == Op::Tabulate) {
    Term body = array->operands.back();
    return array->rank == 0 || body->isClosed() ? body : nullptr;
  }
  if ((array->op != Op::Table && array->op != Op::List) ||
      !allConstant(position) ||
      !graph.inBounds(position, array->extents())->isTrue())
    return nullptr;
  uint64_t offset = 0;
  for (auto [i, extent] : llvm::zip_equal(position, array->extents()))
    offset = offset * extent->value.getZExtValue() + i->value.getZExtValue();
  if (array->op == Op::List)
    return elementsOf(array)[offset];
  StringRef rest =
      graph.blob(array).drop_front(offset * array->type.storageBytes());
  return graph.constant(array->type, array->type.load(rest.data()));
}

static Term simplifyTabulate(Graph &graph, const Node &node) {
  Term body = node.operands.back();
  bool isCopy =
      body->op == Op::Element &&
      body->operands[0]->extents() == node.extents() &&
      body->operands.drop_front() == ArrayRef(graph.indices(node.extents()));
  return isCopy ? body->operands[0] : nullptr;
}

/// The alternative of a Select or a Choose, if it is known.
static Term pick(ArrayRef<Term> operands) {
  Term condition = operands[0], a = operands[1], b = operands[2];
  if (condition->isTrue() || a == b)
    return a;
  return condition->isFalse() ? b : nullptr;
}

static Term simplifySelect(Graph &graph, Term condition, Term a, Term b) {
  if (Term picked = pick({condition, a, b}))
    return picked;
  if (isNot(condition))
    return graph.make(Op::Select, {condition->operands[0], b, a});
  if (a->op == Op::Select && areOneValue(a->operands[0], condition))
    return graph.make(Op::Select, {condition, a->operands[1], b});
  if (b->op == Op::Select && areOneValue(b->operands[0], condition))
    return graph.make(Op::Select, {condition, a, b->operands[2]});
  if (!a->type.isBoolean())
    return nullptr;
  if (a->isConstant())
    return a->isTrue() ? graph.make(Op::Or, {condition, b})
                       : graph.make(Op::And, {graph.logicalNot(condition), b});
  if (b->isConstant())
    return b->isTrue() ? graph.implies(condition, a)
                       : graph.make(Op::And, {condition, a});
  return nullptr;
}

static Term simplifyBitwise(Graph &graph, Op op, Term a, Term b) {
  if (b->isZero())
    return op == Op::And ? b : a;
  if (areOneValue(a, b))
    return op == Op::Xor ? graph.zero(a->type) : a;
  if (areComplements(a, b))
    return graph.constant(a->type,
                          a->type.encodeInteger(op == Op::And ? 0 : -1));
  for (auto [mask, other] : {std::pair(a, b), {b, a}})
    if (op == Op::And && mask->op == Op::Convert &&
        mask->operands[0]->type.isBoolean())
      return graph.make(Op::Select,
                        {mask->operands[0], other, graph.zero(a->type)});
  if (!isAllOnes(b))
    return nullptr;
  if (op == Op::Xor)
    return isNot(a) ? a->operands[0] : nullptr;
  return op == Op::And ? a : b;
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

/// The high part of an integer that was put together from two.
static Term simplifyHighPart(Graph &graph, Term whole, Term amount) {
  if (!amount->isConstant() || amount->value.uge(whole->type.width))
    return nullptr;
  uint64_t bit = amount->value.getZExtValue();
  if (endsBelow(whole, bit))
    return graph.zero(whole->type);
  for (unsigned i : {0, 1})
    if (whole->op == Op::Or && endsBelow(whole->operands[i], bit))
      return graph.make(Op::ShiftRightUnsigned,
                        {whole->operands[1 - i], amount});
  bool undoesShift = whole->op == Op::ShiftLeft &&
                     whole->operands[1] == amount &&
                     endsBelow(whole->operands[0], whole->type.width - bit);
  return undoesShift ? whole->operands[0] : nullptr;
}

/// Its low part, as the narrower `type`.
static Term simplifyLowPart(Graph &graph, Term whole, Type type) {
  if (startsFrom(whole, type.width))
    return graph.zero(type);
  for (unsigned i : {0, 1})
    if (whole->op == Op::Or && startsFrom(whole->operands[i], type.width))
      return graph.make({Op::Convert, type}, whole->operands[1 - i]);
  return nullptr;
}

static Term simplifyInteger(Graph &graph, Op op, Term a, Term b) {
  switch (op) {
  case Op::Add:
    if (b->isConstant() && a->op == Op::Add && a->operands[1]->isConstant())
      return graph.make(op,
                        {a->operands[0], graph.make(op, {a->operands[1], b})});
    return b->isZero() ? a : nullptr;
  case Op::Sub:
    if (b->isConstant())
      return graph.make(Op::Add, {a, graph.constant(b->type, -b->value)});
    return areOneValue(a, b) ? graph.zero(a->type) : nullptr;
  case Op::Mul:
    if (b->isZero())
      return b;
    return b->isOne() ? a : nullptr;
  case Op::Div:
  case Op::DivUnsigned:
    return b->isOne() ? a : nullptr;
  case Op::Min:
  case Op::Max:
    return a == b ? a : nullptr;
  case Op::Equal:
    return areOneValue(a, b) ? graph.boolean(true) : nullptr;
  case Op::Less:
    return areOneValue(a, b) ? graph.boolean(false) : nullptr;
  case Op::LessUnsigned:
    return areOneValue(a, b) || b->isZero() ? graph.boolean(false) : nullptr;
  case Op::And:
  case Op::Or:
  case Op::Xor:
    return simplifyBitwise(graph, op, a, b);
  case Op::ShiftLeft:
  case Op::ShiftRight:
    return b->isZero() ? a : nullptr;
  case Op::ShiftRightUnsigned:
    return b->isZero() ? a : simplifyHighPart(graph, a, b);
  default:
    return nullptr;
  }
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

static Term simplifyConvert(Graph &graph, const Node &node) {
  Term operand = node.operands[0];
  Type to = node.type, middle = operand->type;
  if (to == middle)
    return operand;
  bool narrows =
      to.isInteger() && middle.isInteger() && to.width < middle.width;
  if (narrows && node.op == Op::ConvertUnsigned)
    return graph.make({Op::Convert, to}, operand);
  if (Term low = narrows ? simplifyLowPart(graph, operand, to) : nullptr)
    return low;
  if (operand->op == Op::Select && to.isInteger() && middle.isInteger() &&
      operand->operands[2]->isZero())
    return graph.make(Op::Select,
                      {operand->operands[0],
                       graph.make(node, operand->operands[1]), graph.zero(to)});
  if (operand->op != Op::Convert && operand->op != Op::ConvertUnsigned)
    return nullptr;

  Term source = operand->operands[0];
  Type from = source->type;
  if (to == from && (to.isSize() || middle.isSize()))
    return source;
  if (!to.isInteger() || !middle.isInteger() || !from.isInteger())
    return nullptr;
  if (to == from && !narrows &&
      isSizeWithin(graph, source, middle, node.op == Op::Convert))
    return source;
  // After a zero extension the top bit is clear, so both extensions agree.
  bool extendsAlike = from.width < middle.width &&
                      (operand->op == node.op || node.op == Op::Convert);
  return narrows || extendsAlike ? graph.make({operand->op, to}, source)
                                 : nullptr;
}

static Term simplifyBitcast(const Node &node) {
  Term operand = node.operands[0];
  if (operand->type == node.type)
    return operand;
  if (operand->op == Op::Bitcast && operand->operands[0]->type == node.type)
    return operand->operands[0];
  return nullptr;
}

/// Whether the mark is on a constant that it allows nothing else for.
static bool isIdleMark(const Node &mark) {
  Term operand = mark.operands[0];
  if (!operand->isConstant() || !mark.type.isFloat() ||
      (mark.attribute & ~uint64_t(ZeroSign | AsOperand | Flush)))
    return false;
  APFloat value(mark.type.format(), operand->value);
  return !value.isDenormal() &&
         !(value.isZero() && (mark.attribute & ZeroSign));
}

/// A NaN that was only moved keeps its bits. That may show only once a
/// placeholder is filled in, and may hold on one side of a choice.
static Term simplifyExposedBits(Graph &graph, const Node &mark) {
  Term value = mark.operands[0];
  if (!value->isComputed)
    return value;
  if (value->op != Op::Select ||
      (value->operands[1]->isComputed && value->operands[2]->isComputed))
    return nullptr;
  return graph.make(*value,
                    {value->operands[0], graph.make(mark, {value->operands[1]}),
                     graph.make(mark, {value->operands[2]})});
}

Term isomer::simplify(Graph &graph, const Node &node) {
  ArrayRef<Term> operands = node.operands;
  switch (node.op) {
  case Op::Extent:
  case Op::Unset:
  case Op::Input:
  case Op::State:
  case Op::Table:
  case Op::Opaque:
    return nullptr;
  case Op::List:
    return llvm::all_equal(elementsOf(&node))
               ? graph.tabulate(node.extents(), operands.back())
               : nullptr;
  case Op::Mark:
    if (node.attribute == NaNBits)
      return simplifyExposedBits(graph, node);
    return isIdleMark(node) ? operands[0] : nullptr;
  case Op::Index:
  case Op::Counter:
    return operands[0]->isOne() ? graph.size(0) : nullptr;
  case Op::Tabulate:
    return simplifyTabulate(graph, node);
  case Op::Fold:
    return Fold(&node).build(graph);
  case Op::Choose:
    return pick(operands.take_back(3));
  case Op::Element:
    return simplifyElement(graph, operands[0], operands.drop_front());
  case Op::Select:
    return simplifySelect(graph, operands[0], operands[1], operands[2]);
  default:
    break;
  }

  if (allConstant(operands))
    if (Term folded = foldConstants(graph, node))
      return folded;
  if (node.op == Op::Convert || node.op == Op::ConvertUnsigned)
    return simplifyConvert(graph, node);
  if (node.op == Op::Bitcast)
    return simplifyBitcast(node);
  if (operands[0]->type.isSize())
    return simplifySize(graph, node);
  if (operands[0]->type.isInteger())
    return simplifyInteger(graph, node.op, operands.front(), operands.back());
  if (node.op == Op::Neg && operands[0]->op == Op::Neg)
    return operands[0]->operands[0];
  return nullptr;
}
