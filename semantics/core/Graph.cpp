#include "semantics/core/Graph.h"
#include "semantics/core/Fold.h"
#include "semantics/core/Shape.h"
#include "semantics/core/Simplify.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

using namespace isomer;

/// In nanoseconds, with what the maker of a term usually does besides.
static constexpr uint64_t makeCost = 150, makeSizeCost = 300, newTermCost = 700,
                          lookupCost = 40, operandCost = 25;

static unsigned hashOf(const Node &node) {
  uint64_t hash =
      node.rank << 16 | node.type.kind << 8 | static_cast<unsigned>(node.op);
  auto mix = [&](uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 29;
  };
  mix(node.type.width);
  mix(node.attribute);
  for (Term operand : node.operands)
    mix(operand->id);
  if (node.isConstant())
    llvm::for_each(ArrayRef(node.value.getRawData(), node.value.getNumWords()),
                   mix);
  return hash;
}

bool Graph::Key::isEqual(Key a, Key b) {
  if (a.hash != b.hash || !a.term || !b.term)
    return a.hash == b.hash && a.term == b.term;
  return static_cast<const Head &>(*a.term) == *b.term &&
         a.term->operands == b.term->operands &&
         (!a.term->isConstant() || a.term->value == b.term->value);
}

static void walkThrough(ArrayRef<Term> roots,
                        ArrayRef<Term> (*operandsOf)(Term),
                        llvm::function_ref<bool(Term)> visit) {
  llvm::DenseSet<Term> seen;
  SmallVector<Term> pending(llvm::reverse(roots));
  while (!pending.empty()) {
    Term term = pending.pop_back_val();
    if (seen.insert(term).second && visit(term))
      llvm::append_range(pending, llvm::reverse(operandsOf(term)));
  }
}

void isomer::walk(ArrayRef<Term> roots, llvm::function_ref<bool(Term)> visit) {
  walkThrough(roots, [](Term term) { return term->operands; }, visit);
}

void isomer::walkValues(ArrayRef<Term> roots,
                        llvm::function_ref<bool(Term)> visit) {
  walkThrough(roots, valueOperands, visit);
}

bool isomer::hasOp(ArrayRef<Term> roots, Op op) {
  bool isFound = false;
  walkValues(roots, [&](Term term) {
    isFound |= term->op == op;
    return !isFound;
  });
  return isFound;
}

static bool isComputed(const Node &node) {
  if (!node.type.isFloat())
    return false;
  switch (node.op) {
  case Op::Constant:
  case Op::Unset:
  case Op::Input:
  case Op::Table:
  case Op::Bitcast:
    return false;
  case Op::List:
  case Op::Tabulate:
  case Op::Choose:
  case Op::Element:
  case Op::Select:
  case Op::Neg:
  case Op::Abs:
  case Op::CopySign:
    return llvm::any_of(node.operands, [](Term t) { return t->isComputed; });
  default:
    return true;
  }
}

/// A placeholder's attribute is its depth, and above that a unique number.
static constexpr unsigned depthBits = 16;

static void deriveProperties(Node &node) {
  assert(((node.op != Op::Index && node.op != Op::Accumulator) ||
          node.attribute < Node::maxVariables) &&
         "a variable's slot has a bit");
  assert(
      (node.isArray() ? node.rank <= node.operands.size() : node.rank == 0) &&
      "an array starts with its extents, and nothing else has any");
  assert((node.op != Op::Element || node.operands[0]->isArray()) &&
         "only an array has elements");
  if (node.op == Op::Counter || node.op == Op::State)
    node.depth = node.attribute & llvm::maskTrailingOnes<uint64_t>(depthBits);
  node.isNondeterministic =
      node.op == Op::Nondet ||
      (node.op == Op::Stored && Procedure::Key::of(&node).isNondeterministic) ||
      (node.op == Op::Fold && Fold(&node).isOrderFree);
  node.dependsOnInput = node.op == Op::Input || node.op == Op::Stored ||
                        node.op == Op::Extent || node.op == Op::Opaque ||
                        node.depth > 0;
  node.hasUnset = node.op == Op::Unset;
  for (Term operand : node.operands) {
    assert(operand->id < node.id && "operands are older than their users");
    node.depth = std::max(node.depth, operand->depth);
    node.isNondeterministic |= operand->isNondeterministic;
    node.hasUnset |= operand->hasUnset;
    node.dependsOnInput |= operand->dependsOnInput;
    if (!node.isArray()) {
      node.indices |= operand->indices;
      node.accumulators |= operand->accumulators;
    }
  }
  if (node.op == Op::Index)
    node.indices = uint64_t(1) << node.attribute;
  if (node.op == Op::Accumulator)
    node.accumulators = uint64_t(1) << node.attribute;
  if (node.type.isSize())
    node.range = Interval::of(node);
  node.isComputed = isComputed(node);
}

Term Graph::intern(Node node) {
  auto [key, isNew] = unique.insert({&node, hashOf(node)});
  budget.charge((isNew ? newTermCost : lookupCost) +
                node.operands.size() * operandCost);
  if (!isNew)
    return key->term;
  node.operands = node.operands.copy(operandStorage);
  node.id = nodes.size();
  deriveProperties(node);
  return key->term = &nodes.emplace_back(std::move(node));
}

Term Graph::intern(const Head &head, ArrayRef<Term> operands) {
  return intern(Node(head, operands));
}

static bool isWellTyped(Op op, ArrayRef<Term> operands) {
  if (op == Op::Select)
    return operands[0]->type.isBoolean() &&
           operands[1]->type == operands[2]->type;
  if (op < Op::Add || op > Op::Math)
    return true;
  Type type = operands[0]->type;
  if (type != operands.back()->type)
    return false;
  if (op >= Op::Neg)
    return type.isFloat();
  if (op >= Op::FloorDiv)
    return type.isSize();
  return op >= Op::DivUnsigned ? type.isInteger()
                               : op < Op::Div || !type.isSize();
}

Term Graph::make(const Head &head, ArrayRef<Term> operands) {
  budget.charge(head.type.isSize() ? makeSizeCost : makeCost);
  if (!isWellTyped(head.op, operands)) {
    hasTypeError = true;
    return zero(head.type);
  }
  // Poison bits and bounds checks are mostly constants.
  if (head.type.isBoolean() && (head.op == Op::And || head.op == Op::Or))
    for (unsigned i : {0, 1})
      if (operands[i]->isConstant())
        return operands[operands[i]->isTrue() == (head.op == Op::Or) ? i
                                                                     : 1 - i];
  Terms ordered(operands);
  if (isCommutative(head.op) && comesBefore(ordered[1], ordered[0]))
    std::swap(ordered[0], ordered[1]);
  Node node(head, ordered);
  Term simpler = simplify(*this, node);
  if (head.op == Op::Nondet && !simpler && head.attribute != Unordered)
    freedomUsed |= head.attribute;
  return simpler ? simpler : intern(std::move(node));
}

Term Graph::make(Op op, ArrayRef<Term> operands) {
  bool compares = op == Op::Equal || op == Op::Less || op == Op::LessUnsigned;
  return make({op, compares ? Type::boolean() : operands.back()->type},
              operands);
}

Graph::Graph() {
  for (uint64_t bit : {0, 1})
    booleans[bit] = constant(Type::boolean(), APInt(1, bit));
}

Term Graph::constant(Type type, const APInt &bits) {
  assert(bits.getBitWidth() == type.width && "a constant fills its type");
  Term *cached = nullptr;
  if (type.isBoolean())
    cached = &booleans[bits.getZExtValue()];
  else if (type.isSize() && bits.ult(smallSizes.size()))
    cached = &smallSizes[bits.getZExtValue()];
  if (cached && *cached)
    return *cached;
  Node node({Op::Constant, type}, {});
  node.value = bits;
  Term term = intern(std::move(node));
  return cached ? *cached = term : term;
}

Term Graph::size(int64_t value) {
  return constant(Type::size(), APInt(64, value));
}

Terms Graph::sizes(ArrayRef<int64_t> values) {
  Terms terms;
  for (int64_t value : values)
    terms.push_back(size(value));
  return terms;
}

Term Graph::index(unsigned slot, Term extent) {
  return make({Op::Index, Type::size(), slot}, extent);
}

Terms Graph::indices(ArrayRef<Term> extents, unsigned first) {
  Terms variables;
  for (Term extent : extents)
    variables.push_back(index(first++, extent));
  return variables;
}

Term Graph::accumulator(unsigned slot, Type type) {
  return intern({Op::Accumulator, type, slot}, {});
}

Term Graph::newCounter(unsigned depth, Term count) {
  return make({Op::Counter, Type::size(), nodes.size() << depthBits | depth},
              count);
}

Term Graph::newState(unsigned depth, Type type, ArrayRef<Term> extents) {
  unsigned rank = extents.size();
  return intern({Op::State, type, nodes.size() << depthBits | depth, rank},
                extents);
}

Term Graph::newExtent(int64_t largest) {
  return extentList.emplace_back(
      intern({Op::Extent, Type::size(), extentList.size()}, size(largest)));
}

Term Graph::newInput(Type type, ArrayRef<Term> extents, Input properties) {
  unsigned rank = extents.size();
  properties.array = intern({Op::Input, type, inputList.size(), rank}, extents);
  return inputList.emplace_back(std::move(properties)).array;
}

uint64_t Graph::internBlob(StringRef bytes) {
  auto [entry, isNew] = blobNumbers.try_emplace(bytes, blobs.size());
  if (isNew)
    blobs.push_back(entry->getKey());
  return entry->second;
}

Term Graph::table(Type type, ArrayRef<int64_t> shape, StringRef elements) {
  assert(elements.size() == volume(shape) * type.storageBytes() &&
         "a table has all its elements");
  unsigned rank = shape.size();
  return intern({Op::Table, type, internBlob(elements), rank}, sizes(shape));
}

Term Graph::list(ArrayRef<Term> extents, ArrayRef<Term> elements) {
  unsigned rank = extents.size();
  Terms operands(extents);
  llvm::append_range(operands, elements);
  return make({Op::List, elements[0]->type, 0, rank}, operands);
}

Term Graph::tabulate(ArrayRef<Term> extents, Term body) {
  unsigned rank = extents.size();
  Terms operands(extents);
  operands.push_back(body);
  return make({Op::Tabulate, body->type, 0, rank}, operands);
}

Term Graph::element(Term array, ArrayRef<Term> position) {
  Terms operands{array};
  llvm::append_range(operands, position);
  return make({Op::Element, array->type}, operands);
}

Term Graph::opaque(Type type, StringRef name, ArrayRef<Term> operands) {
  return intern({Op::Opaque, type, internBlob(name)}, operands);
}

Term Graph::inBounds(ArrayRef<Term> position, ArrayRef<Term> extents) {
  Term inside = boolean(true);
  for (auto [i, extent] : llvm::zip_equal(position, extents)) {
    inside = make(Op::And, {inside, logicalNot(make(Op::Less, {i, size(0)}))});
    inside = make(Op::And, {inside, make(Op::Less, {i, extent})});
  }
  return inside;
}

Term Graph::pick(ArrayRef<Term> terms, Term i) {
  assert(!terms.empty() && i->type.isSize() && "a size picks among some");
  auto among = [&](auto &self, int64_t first, int64_t end) -> Term {
    int64_t middle = (first + end) / 2;
    if (middle == first)
      return terms[first];
    Term isLow = make(Op::Less, {i, size(middle)});
    if (isLow->isConstant())
      return isLow->isTrue() ? self(self, first, middle)
                             : self(self, middle, end);
    Term low = self(self, first, middle);
    return make(Op::Select, {isLow, low, self(self, middle, end)});
  };
  return among(among, 0, std::ssize(terms));
}

Term Graph::mapOperands(Term term, llvm::function_ref<Term(Term)> map) {
  Terms operands;
  for (Term operand : term->operands)
    operands.push_back(map(operand));
  return term->operands == ArrayRef(operands) ? term : make(*term, operands);
}

namespace {
struct Substitution {
  Graph &graph;
  ArrayRef<Term> indices, accumulators;
  llvm::SmallDenseMap<Term, Term, 16> done = decltype(done)();

  Term operator()(Term term) {
    if (term->isClosed() || (indices.empty() && term->accumulators == 0))
      return term;
    if (term->op == Op::Index || term->op == Op::Accumulator) {
      ArrayRef<Term> values = term->op == Op::Index ? indices : accumulators;
      uint64_t slot = term->attribute;
      return slot < values.size() && values[slot] ? values[slot] : term;
    }
    if (Term known = done.lookup(term))
      return known;
    Term result = graph.mapOperands(term, *this);
    return done[term] = result;
  }
};
} // namespace

Term Graph::substitute(Term term, ArrayRef<Term> indices,
                       ArrayRef<Term> accumulators) {
  return Substitution{*this, indices, accumulators}(term);
}
