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

bool isomer::isAllOnes(Term term) {
  return term->isConstant() && term->value.isAllOnes();
}

bool isomer::isNot(Term term) {
  return term->op == Op::Xor && isAllOnes(term->operands[1]);
}

static bool allConstant(ArrayRef<Term> terms) {
  return llvm::all_of(terms, [](Term term) { return term->isConstant(); });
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

// Arrays.

/// The row-major offset of a constant position that is in bounds.
static std::optional<uint64_t> offsetOfRead(const Redex &r) {
  ArrayRef<Term> position = r.node.operands.drop_front();
  if (!allConstant(position) ||
      !r.graph.inBounds(position, r.a->extents())->isTrue())
    return std::nullopt;
  uint64_t offset = 0;
  for (auto [i, extent] : llvm::zip_equal(position, r.a->extents()))
    offset = offset * extent->value.getZExtValue() + i->value.getZExtValue();
  return offset;
}

static Term readConstantPosition(const Redex &r) {
  Term array = r.a;
  std::optional<uint64_t> offset;
  if (array->op == Op::Table || array->op == Op::List)
    offset = offsetOfRead(r);
  if (!offset)
    return nullptr;
  if (array->op == Op::List)
    return elementsOf(array)[*offset];
  StringRef rest =
      r.graph.blob(array).drop_front(*offset * array->type.storageBytes());
  return r.graph.constant(array->type, array->type.load(rest.data()));
}

static Term removeCopy(const Redex &r) {
  Term body = r.b;
  ArrayRef<Term> extents = r.node.extents();
  bool isCopy =
      body->op == Op::Element && body->operands[0]->extents() == extents &&
      body->operands.drop_front() == ArrayRef(r.graph.indices(extents));
  return isCopy ? body->operands[0] : nullptr;
}

/// The alternative of a Select or a Choose, if it is known.
static Term pick(const Redex &r) {
  ArrayRef<Term> parts = r.node.operands.take_back(3);
  if (parts[0]->isTrue() || parts[1] == parts[2])
    return parts[1];
  return parts[0]->isFalse() ? parts[2] : nullptr;
}

ArrayRef<Identity> isomer::arrayIdentities() {
  // clang-format off
  static constexpr Identity all[] = {
    {"a position below 1 is 0", {Op::Index, Op::Counter},
     [](const Redex &r) { return r.a->isOne() ? r.zero() : nullptr; }},
    {"tabulate(x)[i] = x, if x uses no position", {Op::Element},
     [](const Redex &r) {
       Term body = r.a->op == Op::Tabulate ? r.a->operands.back() : nullptr;
       return body && (r.a->rank == 0 || body->isClosed()) ? body : nullptr;
     }},
    {"[x0, x1, ...][k] = xk", {Op::Element}, readConstantPosition},
    {"[x, x, ...] = tabulate(x)", {Op::List},
     [](const Redex &r) {
       return llvm::all_equal(elementsOf(&r.node))
                  ? r.graph.tabulate(r.node.extents(), r.b) : nullptr;
     }},
    {"tabulate(a[i]) = a", {Op::Tabulate}, removeCopy},
    {"a fold needs only the accumulators that change", {Op::Fold},
     [](const Redex &r) { return Fold(&r.node).build(r.graph); }},
    {"choose(true, a, b) = a, and the like", {Op::Choose}, pick}};
  // clang-format on
  return all;
}

// Selects.

static Term mergeSelects(const Redex &r) {
  Term condition = r.a, x = r.node.operands[1], y = r.b;
  if (x->op == Op::Select && areOneValue(x->operands[0], condition))
    return r.make(Op::Select, {condition, x->operands[1], y});
  if (y->op == Op::Select && areOneValue(y->operands[0], condition))
    return r.make(Op::Select, {condition, x, y->operands[2]});
  return nullptr;
}

static Term selectAsLogic(const Redex &r) {
  Term condition = r.a, x = r.node.operands[1], y = r.b;
  if (!x->type.isBoolean())
    return nullptr;
  if (x->isConstant())
    return x->isTrue() ? r.make(Op::Or, {condition, y})
                       : r.make(Op::And, {r.graph.logicalNot(condition), y});
  if (y->isConstant())
    return y->isTrue() ? r.graph.implies(condition, x)
                       : r.make(Op::And, {condition, x});
  return nullptr;
}

ArrayRef<Identity> isomer::selectIdentities() {
  // clang-format off
  static constexpr Identity all[] = {
    {"select(true, x, y) = x, and the like", {Op::Select}, pick},
    {"select(!c, x, y) = select(c, y, x)", {Op::Select},
     [](const Redex &r) {
       return isNot(r.a) ? r.make(Op::Select, {r.a->operands[0], r.b, r.node.operands[1]})
                         : nullptr;
     }},
    {"select(c, select(c, x, y), z) = select(c, x, z)", {Op::Select}, mergeSelects},
    {"select(c, true, y) = c | y, and the like", {Op::Select}, selectAsLogic}};
  // clang-format on
  return all;
}

// Floats.

/// A nondet on a constant, for which it allows nothing else.
static Term removeIdleNondet(const Redex &r) {
  uint64_t freedom = r.node.attribute;
  if (!r.a->isConstant() || !r.node.type.isFloat() ||
      (freedom & ~uint64_t(ZeroSign | AsOperand | Flush)))
    return nullptr;
  APFloat value(r.node.type.format(), r.a->value);
  return value.isDenormal() || (value.isZero() && (freedom & ZeroSign))
             ? nullptr
             : r.a;
}

/// That may show only once a placeholder is filled in, and may hold on one side
/// of a choice.
static Term keepBitsOfMovedNaN(const Redex &r) {
  Term value = r.a;
  if (r.node.attribute != NaNBits)
    return nullptr;
  if (!value->isComputed)
    return value;
  // Only some elements of the array may be computed.
  if (Term array = value->op == Op::Element ? value->operands[0] : nullptr;
      array && array->op == Op::Tabulate)
    if (Term body = array->operands.back();
        body->op == Op::Select || body->op == Op::Element)
      if (Term own = r.graph.make(r.node, body); own->op != Op::Nondet)
        return r.graph.element(r.graph.tabulate(array->extents(), own),
                               value->operands.drop_front());
  if (value->op != Op::Select ||
      (value->operands[1]->isComputed && value->operands[2]->isComputed))
    return nullptr;
  return r.graph.make(*value, {value->operands[0],
                               r.graph.make(r.node, {value->operands[1]}),
                               r.graph.make(r.node, {value->operands[2]})});
}

ArrayRef<Identity> isomer::floatIdentities() {
  // clang-format off
  static constexpr Identity all[] = {
    {"-(-x) = x", {Op::Neg},
     [](const Redex &r) { return r.a->op == Op::Neg ? r.a->operands[0] : nullptr; }},
    {"a NaN that was only moved keeps its bits", {Op::Nondet}, keepBitsOfMovedNaN},
    {"a normal constant is not flushed", {Op::Nondet}, removeIdleNondet}};
  // clang-format on
  return all;
}

ArrayRef<Identity> isomer::identitiesFor(const Node &node) {
  if (node.op <= Op::Opaque)
    return arrayIdentities();
  if (node.op == Op::Select)
    return selectIdentities();
  if (node.op >= Op::Convert)
    return conversionIdentities();
  Type type = node.operands[0]->type;
  if (node.op == Op::Nondet || type.isFloat())
    return floatIdentities();
  return type.isSize() ? sizeIdentities() : integerIdentities();
}

Term isomer::applyFirst(ArrayRef<Identity> identities, Graph &graph,
                        const Node &node) {
  for (const Identity &identity : identities)
    if (identity.ops.contains(node.op))
      if (Term simpler = identity.apply({graph, node})) {
        assert(simpler->type == node.type && "an identity keeps the type");
        return simpler;
      }
  return nullptr;
}

Term isomer::simplify(Graph &graph, const Node &node) {
  if (node.op > Op::Select && allConstant(node.operands))
    if (Term folded = foldConstants(graph, node))
      return folded;
  return applyFirst(identitiesFor(node), graph, node);
}
