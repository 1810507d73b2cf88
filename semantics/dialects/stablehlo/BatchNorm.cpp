// Batch normalization, by the formulas of the specification.

#include "semantics/dialects/stablehlo/StableHlo.h"

namespace isomer::stablehlo {

namespace {
/// An op's operands: tensors of the first one's shape, and lists that have an
/// entry for each feature.
struct BatchNorm {
  /// The operands from the second up to `numLists` are lists.
  BatchNorm(Translator &b, GenericOp &op, unsigned numLists);

  /// The entry of a list for the feature of a position.
  Number at(const NumberArray &list, Index i) const { return list[i[feature]]; }
  Number constant(double value) const { return Number::of(b, type, value); }
  Number deviation(Number variance) const { return sqrt(variance + epsilon); }
  /// The list of the sums of `term` over all positions with one feature.
  NumberArray sum(function_ref<Number(Index)> term) const;
  NumberArray mean(function_ref<Number(Index)> term) const;
  Array normalized(const NumberArray &mean, const NumberArray &variance) const;
  Array result(unsigned number, const NumberArray &numbers) const {
    return quantized(b, op->getResult(number).getType(), numbers.extents(),
                     [&](Index i) { return numbers[i]; });
  }

  Translator &b;
  GenericOp &op;
  SmallVector<NumberArray> operands;
  NumberType type;
  Scalars extents;
  unsigned feature = 0;
  Dimensions others;
  Number epsilon, count;
};
} // namespace

BatchNorm::BatchNorm(Translator &b, GenericOp &op, unsigned numLists)
    : b(b), op(op) {
  for (mlir::Value operand : op->getOperands())
    operands.push_back(dequantized(b, operand));
  type = operands[0].numberType;
  extents = operands[0].extents();
  feature = op.dimension("feature_index", extents.size());
  if (!expect(b, type.is(floats) && !type.isBitEncoded(),
              "it has no meaning for the type of its operand"))
    return;
  Array list = b.splat(extents[feature], b.boolean(false));
  for (auto [i, operand] : llvm::enumerate(operands)) {
    expect(b, operand.numberType == type, "the types of its operands differ");
    requireSameShape(b,
                     {i >= 1 && i <= numLists ? list : operands[0], operand});
  }
  others = otherDimensions(b, extents.size(), feature);
  epsilon = constant(op.real("epsilon"));
  count = epsilon.like(
      convert(convert(product(b, selected(extents, others)), Type::integer(64)),
              type.real));
}

NumberArray BatchNorm::sum(function_ref<Number(Index)> term) const {
  return tabulateNumbers(b, extents[feature], [&](Index own) {
    return sumOver(b, type, selected(extents, others), [&](Index k) {
      Scalars i(extents.size(), own[0]);
      assign(i, others, k);
      return term(i);
    });
  });
}

NumberArray BatchNorm::mean(function_ref<Number(Index)> term) const {
  NumberArray sums = sum(term);
  return tabulateNumbers(b, sums.extents(),
                         [&](Index i) { return sums[i] / count; });
}

Array BatchNorm::normalized(const NumberArray &mean,
                            const NumberArray &variance) const {
  return quantized(b, op->getResult(0).getType(), extents, [&](Index i) {
    return at(operands[1], i) *
               ((operands[0][i] - at(mean, i)) / deviation(at(variance, i))) +
           at(operands[2], i);
  });
}

static Array inference(Translator &b, GenericOp &op) {
  BatchNorm norm(b, op, 4);
  return b.failure ? Array()
                   : norm.normalized(norm.operands[3], norm.operands[4]);
}

static Arrays training(Translator &b, GenericOp &op) {
  BatchNorm norm(b, op, 2);
  if (b.failure)
    return {};
  NumberArray mean = norm.mean([&](Index i) { return norm.operands[0][i]; });
  NumberArray variance = norm.mean([&](Index i) {
    Number centered = norm.operands[0][i] - norm.at(mean, i);
    return centered * centered;
  });
  return {norm.normalized(mean, variance), norm.result(1, mean),
          norm.result(2, variance)};
}

static Arrays gradient(Translator &b, GenericOp &op) {
  BatchNorm norm(b, op, 3);
  if (b.failure)
    return {};
  NumberArray scale = norm.operands[1], variance = norm.operands[3],
              given = norm.operands[4];
  auto centered = [&](Index i) {
    return norm.operands[0][i] - norm.at(norm.operands[2], i);
  };
  auto deviation = [&](Index i) {
    return norm.deviation(norm.at(variance, i));
  };
  NumberArray ofOffset = norm.sum([&](Index i) { return given[i]; });
  NumberArray ofScale = norm.sum(
      [&](Index i) { return given[i] * (centered(i) / deviation(i)); });
  NumberArray moment =
      norm.sum([&](Index i) { return given[i] * centered(i); });
  Array ofOperand =
      quantized(b, op->getResult(0).getType(), norm.extents, [&](Index i) {
        return norm.at(scale, i) / deviation(i) / norm.count *
               (given[i] * norm.count - norm.at(ofOffset, i) -
                norm.at(moment, i) * centered(i) /
                    (norm.at(variance, i) + norm.epsilon));
      });
  return {ofOperand, norm.result(1, ofScale), norm.result(2, ofOffset)};
}

void addBatchNormRules(Rules &rules) {
  add(rules, "stablehlo.batch_norm_inference", {5}, inference);
  add(rules, "stablehlo.batch_norm_training", {3, 3}, training);
  add(rules, "stablehlo.batch_norm_grad", {5, 3}, gradient);
}

} // namespace isomer::stablehlo
