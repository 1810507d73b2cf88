#include "semantics/dialects/stablehlo/StableHlo.h"

#include "llvm/ADT/StringExtras.h"

namespace isomer::stablehlo {

Scalars sizesOr(Builder &b, GenericOp &op, StringRef name, size_t count,
                std::optional<int64_t> absent) {
  SmallVector<int64_t> entries;
  if (!absent || op.has(name))
    entries = op.integers(name);
  if (absent && entries.empty())
    entries.resize(count, *absent);
  expect(b, entries.size() == count,
         "its attribute " + name + " has the wrong length");
  entries.resize(count, 1);
  return b.sizes(entries);
}

Scalars sizesIn(Translator &b, mlir::Value list, size_t count) {
  NumberArray entries = dequantized(b, list);
  Scalars sizes(count, b.size(1));
  if (!expect(b, entries.rank() == 1, "a list operand is not of rank 1"))
    return sizes;
  b.require(entries.extent(0) == count, "a list operand has the wrong length");
  for (auto [i, size] : llvm::enumerate(sizes))
    size = sizeOf(b, entries[b.size(i)]);
  return sizes;
}

SmallVector<int64_t> shapeOfResult(Translator &b, GenericOp &op) {
  ArrayType type =
      b.inputs.typeOf(op->getResult(0).getType()).value_or(ArrayType());
  expect(b, type.isRanked, "its result has no rank");
  return type.shape;
}

Scalars runOnScalars(Translator &b, mlir::Region &region, Index arguments,
                     Index like) {
  if (!expect(b,
              !region.empty() && region.getNumArguments() == arguments.size(),
              "its region has the wrong number of arguments"))
    return Scalars(like);
  Arrays yielded = b.run(region, Arrays(arguments.begin(), arguments.end()));
  auto fits = [](Array own, Scalar wanted) {
    return own.rank() == 0 && own.type() == wanted.type();
  };
  if (!expect(b, llvm::equal(yielded, like, fits),
              "its region yields the wrong types"))
    return Scalars(like);
  return llvm::map_to_vector<4>(yielded, [](Array own) { return own(); });
}

/// Those in `#stablehlo.bounds<4, ?>`, or in its older spelling.
static std::optional<SmallVector<int64_t>> boundsIn(mlir::Attribute encoding) {
  std::string text = toText(encoding);
  StringRef rest = text;
  if (!(rest.consume_front("#stablehlo.bounds<") && rest.consume_back(">")) &&
      !(rest.consume_front("#stablehlo.type_extensions<bounds = [") &&
        rest.consume_back("]>")))
    return std::nullopt;
  SmallVector<int64_t> bounds;
  for (StringRef entry : llvm::split(rest, ','))
    if (int64_t &bound = bounds.emplace_back(INT64_MAX);
        entry.trim() != "?" && !llvm::to_integer(entry.trim(), bound, 10))
      return std::nullopt;
  return bounds;
}

} // namespace isomer::stablehlo

void isomer::addStableHloRules(Rules &rules) {
  using namespace stablehlo;
  addBatchNormRules(rules);
  addCheckRules(rules);
  addChloRules(rules);
  addControlRules(rules);
  addConvolutionRules(rules);
  addDataMovementRules(rules);
  addDotRules(rules);
  addElementwiseRules(rules);
  addIndexingRules(rules);
  addLinearAlgebraRules(rules);
  addReductionRules(rules);
  addSortRules(rules);

  for (StringRef dialect : {"stablehlo", "chlo", "check"}) {
    rules.supports(dialect, BitEncodedTypes::AsBits);
    rules.usesProperties(dialect);
  }
  // A token holds nothing, and the events keep their order without it.
  rules.types("stablehlo", [](mlir::Type type) -> mlir::Type {
    return toText(type) == "!stablehlo.token"
               ? mlir::NoneType::get(type.getContext())
               : nullptr;
  });
  rules.bounds("stablehlo", boundsIn);
}
