// `dot_general`, and the older ops that are cases of it.

#include "semantics/common/Einsum.h"
#include "semantics/dialects/stablehlo/StableHlo.h"
#include "semantics/translate/Attributes.h"

namespace isomer::stablehlo {

Number sumOfProducts(Translator &b, NumberType type, Index steps,
                     function_ref<std::pair<Number, Number>(Index)> factors) {
  Scalar sum =
      b.reduce(steps, Number::of(b, type, 0).bits, [&](Index k, Scalar soFar) {
        auto [x, y] = factors(k);
        return arithmetic(b, Op::Add, {&b, type, soFar},
                          arithmetic(b, Op::Mul, x.to(type), y.to(type)))
            .bits;
      });
  // An implementation need not take in the initial zero.
  if (sum.type().isFloat())
    b.leaveOpen(Portability::OfValues, "each product in a sum is -0",
                [&] { sum = nondet(sum, ZeroSign); });
  return {&b, type, sum};
}

/// The specification does not say what a precision computes. Where BEFORE asks
/// for a high one, AFTER may use none that is lower than all of BEFORE's.
static void notePrecision(Translator &b, GenericOp &op) {
  op.ignore("precision_config");
  mlir::Attribute config = attributeOf(op.getOperation(), "precision_config");
  std::string text = config ? toText(config) : "";
  UnmodelledBehavior request{"asks for a precision", ""};
  if (b.before && !b.before->unmodelled.contains(request))
    return;
  if (StringRef(text).contains("HIGH"))
    b.program.unmodelled.insert(request);
  for (StringRef level : {"HIGH", "HIGHEST"})
    if (StringRef(text).count(level) < 2)
      b.program.unmodelled.insert(
          {"multiplies at a precision below " + level.str(), ""});
}

Array withFreeOrder(Translator &b, GenericOp &op, Array result) {
  notePrecision(b, op);
  if (!b.failure && b.policy != FloatPolicy::Exact &&
      expressedTypeOf(b, op->getResult(0).getType()).isBitEncoded())
    noteFreeOrder(b, result);
  return result;
}

namespace {
/// The roles of the dimensions of one factor.
struct Factor {
  Factor(Translator &b, mlir::Value tensor, Dimensions batching,
         Dimensions contracting)
      : numbers(dequantized(b, tensor)), batching(std::move(batching)),
        contracting(std::move(contracting)),
        free(otherDimensions(b, numbers.rank(), this->batching,
                             this->contracting)) {}

  Scalars extents(ArrayRef<int64_t> dimensions) const {
    return selected(numbers.extents(), dimensions);
  }
  Number operator()(Index batch, Index own, Index step) const {
    Scalars at(numbers.rank());
    assign(at, batching, batch);
    assign(at, free, own);
    assign(at, contracting, step);
    return numbers[at];
  }

  NumberArray numbers;
  Dimensions batching, contracting, free;
};
} // namespace

static Array contract(Translator &b, GenericOp &op, const Factor &lhs,
                      const Factor &rhs) {
  if (!expect(b,
              lhs.batching.size() == rhs.batching.size() &&
                  lhs.contracting.size() == rhs.contracting.size(),
              "its dimensions do not come in pairs"))
    return {};
  Scalars batch = lhs.extents(lhs.batching),
          steps = lhs.extents(lhs.contracting);
  b.require(isSamePosition(b, joined(batch, steps),
                           joined(rhs.extents(rhs.batching),
                                  rhs.extents(rhs.contracting))),
            "the extents of the factors do not match");
  mlir::Type type = op->getResult(0).getType();
  Scalars extents = joined(batch, lhs.extents(lhs.free), rhs.extents(rhs.free));
  Array result = quantized(b, type, extents, [&](Index i) {
    Index which = i.take_front(batch.size());
    return sumOfProducts(b, expressedTypeOf(b, type), steps, [&](Index k) {
      return std::pair(lhs(which, i.slice(batch.size(), lhs.free.size()), k),
                       rhs(which, i.take_back(rhs.free.size()), k));
    });
  });
  return withFreeOrder(b, op, result);
}

static Array dotGeneral(Translator &b, GenericOp &op) {
  // An algorithm is a way to round floats, and none of those has semantics yet.
  if (!expressedTypeOf(b, op->getResult(0).getType()).is(inexact) &&
      !expressedTypeOf(b, op->getOperand(0).getType()).is(inexact))
    op.ignore("algorithm");
  else
    expect(b, !op.has("algorithm"), "its algorithm has no semantics yet");
  AttributeReader &numbers =
      op.fields("dot_dimension_numbers", "stablehlo.dot");
  auto factorOf = [&](unsigned operand, const std::string &side) {
    auto read = [&](const std::string &name) {
      return numbers.has(name)
                 ? numbers.dimensions(name, b[op->getOperand(operand)].rank())
                 : Dimensions();
    };
    return Factor(b, op->getOperand(operand),
                  read(side + "_batching_dimensions"),
                  read(side + "_contracting_dimensions"));
  };
  return contract(b, op, factorOf(0, "lhs"), factorOf(1, "rhs"));
}

static Array dot(Translator &b, GenericOp &op) {
  int64_t rank = b[op->getOperand(0)].rank();
  if (!expect(b, rank > 0 && b[op->getOperand(1)].rank() > 0,
              "a factor has rank 0"))
    return {};
  return contract(b, op, Factor(b, op->getOperand(0), {}, {rank - 1}),
                  Factor(b, op->getOperand(1), {}, {0}));
}

static Array einsum(Translator &b, GenericOp &op) {
  auto operands = llvm::map_to_vector(
      op->getOperands(), [&](mlir::Value x) { return dequantized(b, x); });
  Einsum sum(b, op.string("einsum_config"), operands);
  if (b.failure)
    return {};
  // It stretches no extent of 1.
  sum.requireNoBroadcast(b);
  mlir::Type type = op->getResult(0).getType();
  NumberType own = expressedTypeOf(b, type);
  Array result = quantized(b, type, sum.extents, [&](Index i) {
    auto factorsAt = [&](Index k) {
      SmallVector<Number> factors = sum.factorsAt(i, k);
      factors.resize(2, Number::of(b, own, 1));
      return std::pair(factors[0], factors[1]);
    };
    if (!sum.steps.empty())
      return sumOfProducts(b, own, sum.steps, factorsAt);
    auto [x, y] = factorsAt({});
    return arithmetic(b, Op::Mul, x.to(own), y.to(own));
  });
  return withFreeOrder(b, op, result);
}

void addDotRules(Rules &rules) {
  add(rules, "stablehlo.dot_general", {2}, dotGeneral);
  add(rules, "stablehlo.dot", {2}, dot);
  add(rules, "stablehlo.einsum", {2}, einsum);
  add(rules, "stablehlo.unary_einsum", {1}, einsum);
}

} // namespace isomer::stablehlo
