// `convolution`, and its form with dynamic padding.

#include "semantics/dialects/stablehlo/StableHlo.h"

#include "llvm/ADT/StringExtras.h"

namespace isomer::stablehlo {

/// In a layout such as `[b, 0, 1, f]`, the dimensions that have the two
/// letters, and then the spatial ones.
static Dimensions rolesIn(Builder &b, StringRef layout, StringRef letters,
                          unsigned rank) {
  SmallVector<StringRef> entries;
  layout = layout.trim();
  if (layout.consume_front("[") && layout.consume_back("]"))
    for (StringRef entry : llvm::split(layout, ','))
      entries.push_back(entry.trim());
  Dimensions roles;
  for (unsigned role = 0; role < rank; ++role) {
    std::string name =
        role < 2 ? letters.substr(role, 1).str() : std::to_string(role - 2);
    roles.push_back(llvm::find(entries, name) - entries.begin());
  }
  expect(b,
         rank >= 2 && entries.size() == rank &&
             !llvm::is_contained(roles, rank),
         "its dimension_numbers do not fit its operands");
  return roles;
}

/// The tensor with its dimensions in that order.
static NumberArray inOrder(Builder &b, const NumberArray &tensor,
                           ArrayRef<int64_t> roles) {
  Array permuted = b.tabulate(selected(tensor.extents(), roles), [&](Index i) {
    Scalars at(i.size());
    assign(at, roles, i);
    return tensor(at);
  });
  return {b, permuted, tensor.numberType};
}

static void readDynamicPadding(Translator &b, mlir::Value operand,
                               Window &window) {
  NumberArray padding = dequantized(b, operand);
  if (!expect(b, padding.rank() == 2, "its padding is not of rank 2"))
    return;
  b.require(isSamePosition(b, padding.extents(),
                           b.sizes({std::ssize(window.sizes), 2})),
            "its padding has the wrong shape");
  for (auto [dim, low, high] : llvm::enumerate(window.low, window.high))
    for (auto [side, amount] : llvm::enumerate(std::array{&low, &high}))
      *amount = sizeOf(b, padding[b.sizes({int64_t(dim), int64_t(side)})]);
}

static Array convolution(Translator &b, GenericOp &op) {
  NumberArray lhs = dequantized(b, op->getOperand(0)),
              rhs = dequantized(b, op->getOperand(1));
  std::string layouts = op.body("dimension_numbers", "stablehlo.conv");
  auto [operands, result] = StringRef(layouts).split("->");
  unsigned rank = lhs.rank();
  Dimensions lhsRoles = rolesIn(b, operands.split('x').first, "bf", rank),
             rhsRoles = rolesIn(b, operands.split('x').second, "oi", rank),
             resultRoles = rolesIn(b, result, "bf", rank);
  int64_t featureGroups = op.integer("feature_group_count"),
          batchGroups = op.integer("batch_group_count");
  expect(b, std::min(featureGroups, batchGroups) == 1, "its groups are wrong");
  if (!expect(b, rhs.rank() == rank, "the ranks of its operands differ"))
    return {};
  lhs = inOrder(b, lhs, lhsRoles);
  rhs = inOrder(b, rhs, rhsRoles);

  Scalars lhsExtents = lhs.extents(), rhsExtents = rhs.extents();
  Window window(b, op, Scalars(Index(rhsExtents).drop_front(2)), "lhs_dilation",
                "rhs_dilation");
  if (op->getNumOperands() == 3)
    readDynamicPadding(b, op->getOperand(2), window);
  ArrayRef<bool> isReversed;
  if (op.has("window_reversal"))
    if (auto flags = op.get<mlir::DenseBoolArrayAttr>("window_reversal"))
      isReversed = flags.asArrayRef();
  if (!expect(b, isReversed.empty() || isReversed.size() == rank - 2,
              "its attribute window_reversal has the wrong length"))
    return {};

  Scalar batch = floorDiv(lhsExtents[0], b.size(batchGroups));
  Scalar outputs = rhsExtents[0], inputs = rhsExtents[1];
  Scalar groupSize = floorDiv(outputs, b.size(featureGroups * batchGroups));
  b.require((batch * batchGroups == lhsExtents[0]) &
                (inputs * featureGroups == lhsExtents[1]) &
                (groupSize * (featureGroups * batchGroups) == outputs),
            "the extents do not fit the groups");
  Scalars none = b.sizes({0, 0});
  NumberArray input(b,
                    padded(b, lhs, Number::of(b, lhs.numberType, 0).bits,
                           joined(none, window.low), joined(none, window.high),
                           joined(none, window.interior)),
                    lhs.numberType);

  Scalars extents(rank);
  assign(
      extents, resultRoles,
      joined({batch, outputs}, window.count(Index(lhsExtents).drop_front(2))));
  mlir::Type type = op->getResult(0).getType();
  Array sums = quantized(b, type, extents, [&](Index position) {
    Scalars i = selected(position, resultRoles);
    Scalar group = floorDiv(i[1], max(groupSize, 1));
    auto factorsAt = [&](Index k) {
      Scalars offset(k.drop_back());
      for (auto [own, size, flag] : llvm::zip(offset, window.sizes, isReversed))
        own = flag ? size - 1 - own : own;
      Scalars from{batchGroups > 1 ? group * batch + i[0] : i[0],
                   featureGroups > 1 ? group * inputs + k.back() : k.back()};
      return std::pair(
          input[joined(from, window.at(Index(i).drop_front(2), offset))],
          rhs[joined({i[1], k.back()}, k.drop_back())]);
    };
    return sumOfProducts(b, expressedTypeOf(b, type),
                         joined(window.sizes, inputs), factorsAt);
  });
  return withFreeOrder(b, op, sums);
}

void addConvolutionRules(Rules &rules) {
  add(rules, "stablehlo.convolution", {2}, convolution);
  add(rules, "stablehlo.dynamic_conv", {3}, convolution);
}

} // namespace isomer::stablehlo
