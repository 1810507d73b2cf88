// The ops that sort.

#include "semantics/common/Sort.h"
#include "semantics/dialects/stablehlo/StableHlo.h"

namespace isomer::stablehlo {

static Arrays sort(Translator &b, GenericOp &op) {
  Arrays inputs = b[op->getOperands()];
  if (!expect(b, !inputs.empty(), "it has no operands"))
    return {};
  requireSameShape(b, inputs);
  int64_t rank = inputs[0].rank();
  int64_t dim = op.has("dimension") ? op.integer("dimension") : -1;
  bool isStable = op.has("is_stable") && op.flag("is_stable");
  if (!expect(b, dim >= -rank && dim < rank, "its dimension does not exist"))
    return {};
  return sorted(b, inputs, (dim + rank) % rank, isStable,
                [&](Index i, Index j) {
                  Scalars arguments;
                  for (Array input : inputs)
                    arguments.append({input(i), input(j)});
                  return runOnScalars(b, op->getRegion(0), arguments,
                                      b.boolean(false))[0];
                });
}

static Arrays topKOp(Translator &b, GenericOp &op) {
  NumberArray operand = dequantized(b, op->getOperand(0));
  int64_t count = op.integer("k");
  if (!expect(b, operand.rank() > 0, "its operand is a scalar"))
    return {};
  return topK(b, b[op->getOperand(0)], operand.rank() - 1, b.size(count),
              Type::integer(32), [&](Index i, Index j) {
                Number x = operand[i], y = operand[j];
                return x.is(floats) ? totalOrderKey(y) < totalOrderKey(x)
                                    : y < x;
              });
}

void addSortRules(Rules &rules) {
  add(rules, "stablehlo.sort", {Arity::any, Arity::any, 1}, sort);
  add(rules, "chlo.top_k", {1, 2}, topKOp);
}

} // namespace isomer::stablehlo
