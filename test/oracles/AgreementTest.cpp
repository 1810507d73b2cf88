// The interpreter's native loops, the constant folder and the prover's encoding
// are three implementations of each scalar op. They must agree.

#include "RandomTerms.h"
#include "oracles/smt/Encoder.h"
#include "oracles/smt/Solver.h"
#include "oracles/testing/Generator.h"
#include "semantics/core/Evaluate.h"
#include "semantics/core/Scalar.h"

#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

#include <set>

using namespace isomer;

using Case = SmallVector<APInt, 3>;

static constexpr Type floats[] = {Type::f16(), Type::bf16(), Type::f32(),
                                  Type::f64()};

/// All values up to 4 bits. Above that, the hostile ones and some random ones.
static std::vector<APInt> testValues(Type type, std::mt19937_64 &random) {
  std::vector<APInt> values;
  if (type.width <= 4) {
    for (unsigned bits = 0; bits < 1U << type.width; ++bits)
      values.emplace_back(type.width, bits);
    return values;
  }
  values = hostileValues(type);
  for (int i = 0; i < 6; ++i)
    values.emplace_back(type.width, ArrayRef<uint64_t>{random(), random()});
  return values;
}

/// Every combination of operand values, or a seeded sample of `limit` of them.
static std::vector<Case> casesOf(const Signature &signature, size_t limit) {
  std::mt19937_64 random(1);
  std::vector<Case> cases(1);
  for (Type type : signature.operands) {
    std::vector<Case> longer;
    for (const APInt &value : testValues(type, random))
      for (const Case &start : cases)
        longer.emplace_back(start).push_back(value);
    cases = std::move(longer);
  }
  for (size_t i = 0; i < limit && cases.size() > limit; ++i)
    std::swap(cases[i], cases[i + random() % (cases.size() - i)]);
  cases.resize(std::min(cases.size(), limit));
  return cases;
}

static std::string describe(const Signature &signature, const Case &operands) {
  std::string text = "op " + std::to_string(int(signature.head.op)) + "." +
                     std::to_string(signature.head.attribute) + " to width " +
                     std::to_string(signature.head.type.width) + " on";
  for (auto [type, value] : llvm::zip(signature.operands, operands))
    text += " 0x" + llvm::toString(value, 16, false) + " (kind " +
            std::to_string(type.kind) + ")";
  return text;
}

/// Runs the op over all cases at once, as the lanes of one array.
static Tensor interpret(const Signature &signature, ArrayRef<Case> cases) {
  Graph graph;
  Valuation valuation;
  auto count = static_cast<int64_t>(cases.size());
  Term extent = graph.size(count);
  Terms operands;
  for (auto [number, type] : llvm::enumerate(signature.operands)) {
    Tensor &input = valuation.inputs.emplace_back(Tensor::dense(type, count));
    for (int64_t lane = 0; lane < count; ++lane)
      input.set(lane, cases[lane][number]);
    operands.push_back(
        graph.element(graph.newInput(type, extent), graph.index(0, extent)));
  }
  Budget budget;
  Interpreter interpreter(graph, valuation, budget);
  Tensor result = interpreter.array(
      graph.tabulate(extent, graph.intern(signature.head, operands)));
  EXPECT_FALSE(interpreter.hasStopped());
  return result;
}

static bool isUninterpreted(const Signature &signature) {
  return signature.head.op == Op::Math ||
         (signature.head.op == Op::Rem && signature.head.type.isFloat());
}

static void expectAgreement(const Signature &signature,
                            unsigned sizeWidth = 0) {
  Graph graph;
  Terms variables;
  for (auto [slot, type] : llvm::enumerate(signature.operands))
    variables.push_back(graph.accumulator(slot, type));
  Term term = graph.intern(signature.head, variables);
  Type type = term->type;

  // A size that leaves 64 bits has no value in the interpreter.
  std::vector<Case> cases = casesOf(signature, 4096);
  llvm::erase_if(cases, [&](const Case &c) { return !evaluate(*term, c); });
  ASSERT_FALSE(cases.empty());
  Tensor interpreted = interpret(signature, cases);

  z3::context context;
  Encoder encoder(context, graph, {sizeWidth, /*isIEEE=*/true});
  z3::expr formula = encoder(term);
  for (auto [lane, operands] : llvm::enumerate(cases)) {
    APInt expected = interpreted.at(static_cast<int64_t>(lane));
    ASSERT_TRUE(isSameValue(type, expected, *evaluate(*term, operands)))
        << "folder: " << describe(signature, operands);
    if (isUninterpreted(signature))
      continue;
    z3::expr_vector from(context), to(context);
    for (auto [variable, value] : llvm::zip(variables, operands)) {
      from.push_back(encoder(variable));
      to.push_back(encoder(graph.constant(variable->type, value)));
    }
    if (type.isFloat() && term->isComputed && term->op != Op::Select &&
        term->op != Op::Neg && term->op != Op::Abs &&
        term->op != Op::CopySign && std::isnan(type.decode(expected)))
      expected = type.encode(NAN);
    z3::expr actual = z3::expr(formula).substitute(from, to);
    ASSERT_TRUE((actual == encoder(graph.constant(type, expected)))
                    .simplify()
                    .is_true())
        << "prover: " << describe(signature, operands);
  }
}

static void expectAgreementOn(Type type) {
  for (const Signature &signature : signaturesOn(type))
    expectAgreement(signature);
}

TEST(Agreement, ExhaustivelyAtFourBitsAndBelow) {
  for (unsigned width : {1, 2, 3, 4}) {
    expectAgreementOn(Type::integer(width));
    for (unsigned other : {1, 2, 3, 4})
      for (const Signature &signature :
           conversions(Type::integer(width), Type::integer(other)))
        expectAgreement(signature);
  }
}

TEST(Agreement, OnHostileIntegers) {
  for (unsigned width : {7, 8, 16, 32, 48, 64, 65, 128})
    expectAgreementOn(Type::integer(width));
}

TEST(Agreement, OnHostileFloats) {
  for (Type type : floats)
    expectAgreementOn(type);
}

TEST(Agreement, OnSizesAsIntegersAndAsBits) {
  for (unsigned sizeWidth : {0, 130})
    for (const Signature &signature : signaturesOn(Type::size()))
      // The Graph writes a difference of sizes as a sum.
      if (signature.head.op != Op::Sub)
        expectAgreement(signature, sizeWidth);
  expectAgreement(conversions(Type::size(), Type::integer(64))[0]);
  expectAgreement(conversions(Type::size(), Type::integer(64))[0], 130);
  expectAgreement(conversions(Type::integer(64), Type::size())[0], 130);
}

static std::vector<Signature> conversionsAmong(ArrayRef<unsigned> widths) {
  std::vector<Type> types(std::begin(floats), std::end(floats));
  for (unsigned width : widths)
    types.push_back(Type::integer(width));
  std::vector<Signature> all;
  for (Type from : types)
    for (Type to : types)
      if (from != to)
        llvm::append_range(all, conversions(from, to));
  return all;
}

TEST(Agreement, OnConversions) {
  for (const Signature &signature :
       conversionsAmong({1, 4, 8, 16, 32, 64, 100}))
    expectAgreement(signature);
}

TEST(Agreement, CoversEveryScalarOp) {
  std::set<Op> covered;
  for (Type type : {Type::integer(4), Type::size(), Type::f32()})
    for (const Signature &signature : signaturesOn(type))
      covered.insert(signature.head.op);
  for (const Signature &signature : conversionsAmong({32}))
    covered.insert(signature.head.op);
  EXPECT_EQ(covered.size(), size_t(Op::Bitcast) - size_t(Op::Select) + 1);
}

/// Z3 simplifies constants with other code than it bit-blasts with, so this
/// gives it the operands as equations.
static void expectSolverAgrees(const Signature &signature, size_t numCases) {
  Graph graph;
  Solver solver(graph, Deadline(600), 600);
  Scalars variables;
  for (auto [slot, type] : llvm::enumerate(signature.operands))
    variables.emplace_back(graph, graph.accumulator(slot, type));
  Scalar result(graph, graph.intern(signature.head, valuesOf(variables)));

  for (const Case &operands : casesOf(signature, numCases)) {
    Terms conjuncts;
    for (auto [variable, value] : llvm::zip(variables, operands)) {
      Head bits{Op::Bitcast, Type::integer(variable.width())};
      Scalar pattern = apply(bits, variable);
      conjuncts.push_back((pattern == value).value);
    }
    Scalar expected = result.like(*evaluate(*result.value, operands));
    conjuncts.push_back((!isSameValue(result, expected)).value);
    ASSERT_TRUE(solver.refutes(conjuncts)) << describe(signature, operands);
  }
}

TEST(Agreement, OnBitBlastedArithmetic) {
  for (Type type : {Type::f16(), Type::bf16(), Type::f32()})
    for (const Signature &signature : signaturesOn(type))
      if (!isUninterpreted(signature))
        expectSolverAgrees(signature, 12);
}

TEST(Agreement, OnBitBlastedConversions) {
  for (const Signature &signature : conversionsAmong({1, 8, 64}))
    expectSolverAgrees(signature, 8);
}
