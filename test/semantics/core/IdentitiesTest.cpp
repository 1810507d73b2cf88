// The solver checks each identity of the simplifier, and of the normaliser, on
// terms at small widths. One that no term sets off fails the test too.

#include "RandomTerms.h"
#include "oracles/prover/Normalizer.h"
#include "oracles/smt/Solver.h"
#include "oracles/strategy/CoreDump.h"
#include "oracles/testing/Generator.h"

#include "gtest/gtest.h"

#include <map>

using namespace isomer;

static constexpr Type i1 = Type::boolean(), i2 = Type::integer(2),
                      i4 = Type::integer(4), i64 = Type::integer(64);

namespace {
/// Its questions are made with `intern`, so that no identity has a part in
/// them.
class Auditor {
public:
  explicit Auditor(ArrayRef<Identity> identities) : identities(identities) {}

  /// Checks each identity that applies to the node, and `Graph::make` with it.
  void audit(const Head &head, ArrayRef<Term> operands);
  void expectAllWereChecked() const;

  Graph graph;
  /// Which of the instances of an identity are checked: the first so many, and
  /// ever fewer of the later ones, which are larger.
  unsigned numFirst = 60;

private:
  Term raw(Op op, Type type, ArrayRef<Term> operands) {
    return graph.intern({op, type}, operands);
  }
  Term negated(Term x) { return raw(Op::Xor, i1, {x, graph.boolean(true)}); }
  Term expand(Term term, ArrayRef<Term> indices,
              ArrayRef<Term> accumulators = {});
  Term elementOf(Term array, ArrayRef<int64_t> position);
  void expectEqual(Term left, Term right, StringRef name);

  ArrayRef<Identity> identities;
  Solver solver{graph, Deadline(1e6), 60};
  llvm::DenseSet<Term> seen;
  std::map<StringRef, unsigned> numInstances;
  std::mt19937_64 random{1};
};
} // namespace

static Shape constantsOf(ArrayRef<Term> terms) {
  return resolveExtents(terms, {});
}

/// The term with every read of an array written out, by the array's definition.
Term Auditor::expand(Term term, ArrayRef<Term> indices,
                     ArrayRef<Term> accumulators) {
  if (term->op == Op::Index && term->attribute < indices.size())
    return indices[term->attribute];
  if (term->op == Op::Accumulator && term->attribute < accumulators.size())
    return accumulators[term->attribute];
  if (term->operands.empty() || term->isArray())
    return term;
  Terms operands;
  for (Term operand : term->operands)
    operands.push_back(expand(operand, indices, accumulators));
  if (term->op == Op::Element)
    return elementOf(operands[0], constantsOf(ArrayRef(operands).drop_front()));
  return graph.intern(*term, operands);
}

Term Auditor::elementOf(Term array, ArrayRef<int64_t> position) {
  Terms at = graph.sizes(position);
  ArrayRef<Term> parts = array->operands.drop_front(array->rank);
  switch (array->op) {
  case Op::Tabulate:
    return expand(parts[0], at);
  case Op::Choose:
    return raw(Op::Select, array->type,
               {expand(parts[0], {}), elementOf(parts[1], position),
                elementOf(parts[2], position)});
  case Op::List:
    return expand(parts[position[0]], {});
  case Op::Fold: {
    Fold fold(array);
    Terms state = llvm::map_to_vector<4>(fold.inits,
                                         [&](Term x) { return expand(x, at); });
    for (int64_t step = 0; step < constantsOf(fold.inner)[0]; ++step) {
      Terms both = at;
      both.push_back(graph.size(step));
      state = llvm::map_to_vector<4>(
          fold.steps, [&](Term x) { return expand(x, both, state); });
    }
    return state[0];
  }
  default:
    at.insert(at.begin(), array);
    return raw(Op::Element, array->type, at);
  }
}

void Auditor::expectEqual(Term left, Term right, StringRef name) {
  if (left->isArray()) {
    ASSERT_EQ(left->extents(), right->extents()) << name.str();
    for (int64_t i = 0; i < constantsOf(left->extents())[0]; ++i)
      expectEqual(elementOf(left, i), elementOf(right, i), name);
    return;
  }
  Term x = expand(left, {}), y = expand(right, {});
  Terms conjuncts;
  if (x->type.isFloat()) {
    // One of them is a number, and their bits differ.
    conjuncts.push_back(raw(
        Op::Or, i1, {raw(Op::Equal, i1, {x, x}), raw(Op::Equal, i1, {y, y})}));
    x = raw(Op::Bitcast, Type::integer(x->type.width), x);
    y = raw(Op::Bitcast, x->type, y);
  }
  conjuncts.push_back(negated(raw(Op::Equal, i1, {x, y})));
  // The core says nothing of these ops outside their domains.
  walk(x, [&](Term part) {
    if (part->op == Op::FloorDiv)
      conjuncts.push_back(
          raw(Op::Less, i1, {graph.size(0), part->operands[1]}));
    if (part->op == Op::Convert && part->operands[0]->type.isSize())
      conjuncts.push_back(raw(
          Op::Equal, i1,
          {part->operands[0], raw(Op::Wrap, Type::size(), part->operands[0])}));
    return true;
  });
  EXPECT_TRUE(solver.refutes(conjuncts)) << name.str() << " makes\n"
                                         << printTerm(graph, left) << "\ninto\n"
                                         << printTerm(graph, right);
}

void Auditor::audit(const Head &head, ArrayRef<Term> operands) {
  Term left = graph.intern(head, operands);
  bool isOwn = identities.data() == identitiesFor(*left).data() ||
               identities.data() == neutralFloatIdentities().data();
  if (!isOwn || !seen.insert(left).second)
    return;
  for (const Identity &identity : identities) {
    Term right = identity.ops.contains(head.op) ? identity.apply({graph, *left})
                                                : nullptr;
    if (!right || right == left ||
        random() % ++numInstances[identity.name] >= numFirst)
      continue;
    expectEqual(left, right, identity.name);
    if (Term made = graph.make(head, operands); made != right && made != left)
      expectEqual(left, made, "Graph::make");
  }
}

void Auditor::expectAllWereChecked() const {
  for (const Identity &identity : identities)
    EXPECT_TRUE(numInstances.contains(identity.name))
        << identity.name.str() << " never applied";
}

/// Grows many short pools from the leaves.
static void auditRandomTerms(Auditor &auditor,
                             const std::vector<Signature> &signatures,
                             const Terms &leaves, int numRounds) {
  RandomTerms random(signatures, 1);
  for (int round = 0; round < numRounds; ++round) {
    Terms pool = leaves;
    std::shuffle(pool.begin(), pool.end(), random.random);
    for (int size = 0; size < 12; ++size) {
      auto [head, places] = random.next(pool);
      Terms operands = pickFrom(pool, places);
      if (head.op == Op::FloorDiv && operands[1]->range.low <= 0)
        continue;
      // Constants are folded before any identity sees them.
      if (!llvm::all_of(operands, std::mem_fn(&Node::isConstant)))
        auditor.audit(head, operands);
      pool.push_back(auditor.graph.make(head, operands));
    }
  }
  auditor.expectAllWereChecked();
}

static Term variable(Graph &graph, Type type) {
  return graph.element(graph.newInput(type, {}), {});
}

static std::vector<Signature> integerSignatures() {
  std::vector<Signature> all;
  for (Type type : {i1, i2, i4}) {
    llvm::append_range(all, signaturesOn(type));
    for (Type to : {i1, i2, i4})
      llvm::append_range(all, conversions(type, to));
  }
  return all;
}

/// Among them are the pieces of an integer that is put together from two.
static Terms integerLeaves(Graph &graph) {
  Terms leaves;
  for (Type type : {i1, i2, i4}) {
    leaves.append({variable(graph, type), variable(graph, type)});
    for (int64_t number : {0, 1, 2, -1})
      leaves.push_back(graph.constant(type, type.encodeInteger(number)));
  }
  Term low = graph.make({Op::ConvertUnsigned, i4}, variable(graph, i2));
  for (uint64_t amount : {1, 2, 3}) {
    Term high =
        graph.make(Op::ShiftLeft, {low, graph.constant(i4, APInt(4, amount))});
    leaves.append({high, graph.make(Op::Or, {high, low}), high->operands[1]});
  }
  return leaves;
}

TEST(Identities, OfIntegers) {
  Auditor auditor(integerIdentities());
  auditRandomTerms(auditor, integerSignatures(), integerLeaves(auditor.graph),
                   30000);
}

TEST(Identities, OfSelects) {
  Auditor auditor(selectIdentities());
  auditRandomTerms(auditor, integerSignatures(), integerLeaves(auditor.graph),
                   10000);
}

TEST(Identities, OfConversions) {
  Auditor auditor(conversionIdentities());
  Graph &graph = auditor.graph;
  std::vector<Signature> signatures = signaturesOn(i4);
  for (Type from : {i1, i2, i4, i64})
    for (Type to : {i1, i2, i4, i64})
      llvm::append_range(signatures, conversions(from, to));
  signatures.insert(signatures.end(),
                    {{{Op::Convert, i64}, {Type::size()}},
                     {{Op::Convert, Type::size()}, {i64}},
                     {{Op::Bitcast, Type::f16()}, {Type::integer(16)}},
                     {{Op::Bitcast, Type::integer(16)}, {Type::f16()}}});
  Terms leaves = integerLeaves(graph);
  leaves.append({variable(graph, i64), variable(graph, Type::f16()),
                 variable(graph, Type::integer(16))});
  // These just fit four bits, or just do not.
  for (int64_t largest : {7, 8})
    for (int64_t offset : {0, -1})
      leaves.push_back(graph.make(
          {Op::Convert, i64},
          graph.make(Op::Add, {graph.newExtent(largest), graph.size(offset)})));
  leaves.push_back(graph.newExtent());
  auditRandomTerms(auditor, signatures, leaves, 10000);
}

TEST(Identities, OfSizes) {
  Auditor auditor(sizeIdentities());
  auditor.numFirst = 25;
  Graph &graph = auditor.graph;
  Term n = graph.newExtent(5),
       positive = graph.make(Op::Add, {graph.newExtent(3), graph.size(1)});
  Term two = graph.make(Op::Add, {graph.newExtent(0), graph.size(2)});
  Terms leaves{graph.boolean(true),
               n,
               positive,
               two,
               graph.index(0, n),
               graph.index(1, positive),
               graph.index(2, graph.size(4))};
  leaves.append(graph.sizes({-3, 1, 2, 4}));
  std::vector<Signature> signatures = signaturesOn(Type::size());
  signatures.insert(
      signatures.end(), 2,
      {{Op::FloorDiv, Type::size()}, {Type::size(), Type::size()}});
  auditRandomTerms(auditor, signatures, leaves, 400);
}

static void auditFloats(ArrayRef<Identity> identities) {
  for (Type type : {Type::f16(), Type::bf16()}) {
    Auditor auditor(identities);
    Graph &graph = auditor.graph;
    Term x = variable(graph, type), negated = graph.make(Op::Neg, x);
    Terms values{x, negated,
                 graph.make(Op::Select, {variable(graph, i1), x,
                                         graph.make(Op::Max, {x, negated})})};
    for (const APInt &bits : hostileValues(type))
      values.push_back(graph.constant(type, bits));
    for (Term value : values) {
      auditor.audit({Op::Neg, type}, value);
      for (unsigned freedom :
           {0U + ZeroSign, 0U + Flush, 0U + ZeroSign + Flush, 0U + NaNBits})
        auditor.audit({Op::Nondet, type, freedom}, value);
      for (Op op : {Op::Add, Op::Mul, Op::Min, Op::Max})
        auditor.audit({op, type}, {x, value});
    }
    auditor.expectAllWereChecked();
  }
}

TEST(Identities, OfFloats) { auditFloats(floatIdentities()); }

TEST(Identities, OfNeutralFloats) { auditFloats(neutralFloatIdentities()); }

TEST(Identities, OfArrays) {
  Auditor auditor(arrayIdentities());
  Graph &graph = auditor.graph;
  Term three = graph.size(3), i = graph.index(0, three),
       x = variable(graph, i4), y = variable(graph, i4);
  Term input = graph.newInput(i4, three);
  Head list{Op::List, i4, 0, 1}, tabulate{Op::Tabulate, i4, 0, 1};
  Term mirrored = graph.element(input, graph.make(Op::Sub, {graph.size(2), i}));

  for (int64_t extent : {1, 2})
    auditor.audit({Op::Index, Type::size()}, graph.size(extent));
  for (Term last : {x, y})
    auditor.audit(list, {three, x, x, last});
  for (Term body : {graph.element(input, i), mirrored, x})
    auditor.audit(tabulate, {three, body});
  Terms arrays{input, graph.table(i4, 3, "\1\2\7"),
               graph.list(three, {x, y, y}), graph.tabulate(three, x),
               graph.tabulate(three, mirrored)};
  for (Term array : arrays) {
    for (int64_t at : {0, 1, 2})
      auditor.audit({Op::Element, i4}, {array, graph.size(at)});
    for (Term condition :
         {graph.boolean(false), graph.boolean(true), variable(graph, i1)})
      auditor.audit({Op::Choose, i4, 0, 1}, {three, condition, array, input});
  }

  Term first = graph.accumulator(0, i4), second = graph.accumulator(1, i4);
  for (int64_t count : {0, 1, 3}) {
    Term read = graph.element(input, graph.index(1, graph.size(count)));
    Terms steps{first, second, graph.make(Op::Add, {first, read}),
                graph.make(Op::Sub, {second, first}),
                graph.make(Op::Mul, {first, second})};
    for (Term own : steps)
      for (Term other : steps)
        auditor.audit(
            {Op::Fold, i4, /*one inner dimension*/ 2, 1},
            {three, graph.size(count), mirrored, graph.zero(i4), own, other});
  }
  auditor.expectAllWereChecked();
}

TEST(Identities, OnlyCommutativeOpsAreSorted) {
  Graph graph;
  Solver solver(graph, Deadline(600), 60);
  Term x = variable(graph, i4), y = variable(graph, i4);
  for (const Signature &signature : signaturesOn(i4)) {
    if (signature.operands.size() != 2)
      continue;
    Term same =
        graph.intern({Op::Equal, i1}, {graph.intern(signature.head, {x, y}),
                                       graph.intern(signature.head, {y, x})});
    EXPECT_EQ(solver.refutes(
                  graph.intern({Op::Xor, i1}, {same, graph.boolean(true)})),
              isCommutative(signature.head.op))
        << printTerm(graph, same);
  }
}
