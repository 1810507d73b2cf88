#include "semantics/dialects/onnx/Onnx.h"

namespace isomer::onnx {

bool GraphNode::has(unsigned operand) const {
  return operand < op->getNumOperands() &&
         !isa<mlir::NoneType>(op->getOperand(operand).getType());
}

NumberArray GraphNode::operator[](unsigned operand) const {
  mlir::Value value = op->getOperand(operand);
  return {b, b[value], NumberType::of(b, value.getType())};
}

Number GraphNode::scalar(unsigned operand) const {
  NumberArray given = (*this)[operand];
  b.require(product(b, given.extents()) == 1, "an operand is not a scalar");
  return given[Scalars(given.rank(), b.size(0))];
}

Scalars GraphNode::sizes(unsigned operand, size_t length) const {
  NumberArray given = (*this)[operand];
  Scalars entries(length, b.size(1));
  b.require(b.boolean(given.rank() == 1), "a list operand is not of rank 1");
  if (given.rank() != 1)
    return entries;
  b.require(given.extent(0) == length, "a list operand has the wrong length");
  for (auto [i, entry] : llvm::enumerate(entries))
    entry = sizeOf(b, given[b.size(i)]);
  return entries;
}

std::optional<size_t> GraphNode::lengthOf(unsigned operand) const {
  if (!has(operand) || (*this)[operand].rank() != 1)
    return std::nullopt;
  Term length = (*this)[operand].extent(0).value;
  return length->isConstant() && length->value.ult(2 * Node::maxVariables)
             ? std::optional(length->value.getZExtValue())
             : std::nullopt;
}

Scalars GraphNode::sizes(unsigned operand) const {
  std::optional<size_t> length = lengthOf(operand);
  expect(b, length.has_value(), "the length of a list operand is dynamic");
  return sizes(operand, length.value_or(0));
}

size_t GraphNode::choice(StringRef name, ArrayRef<StringRef> cases) const {
  StringRef word = op.has(name) ? op.string(name) : cases[0];
  return expect(b, llvm::is_contained(cases, word),
                "its attribute " + name + " is " + word +
                    ", which has no semantics yet")
             ? llvm::find(cases, word) - cases.begin()
             : 0;
}

Scalars GraphNode::list(StringRef name, size_t count, int64_t absent) const {
  Dimensions entries =
      op.has(name) ? op.integers(name) : Dimensions(count, absent);
  expect(b, entries.size() == count,
         "its attribute " + name + " has the wrong length");
  entries.resize(count, 1);
  return b.sizes(entries);
}

static int64_t fromStart(Builder &b, int64_t axis, unsigned rank) {
  axis += axis < 0 ? rank : 0;
  return expect(b, axis >= 0 && axis < rank, "an axis does not exist") ? axis
                                                                       : 0;
}

unsigned GraphNode::axis(int64_t absent, unsigned rank, StringRef name) const {
  return fromStart(b, integer(name, absent), rank);
}

std::optional<Dimensions> GraphNode::axes(unsigned operand,
                                          unsigned rank) const {
  Dimensions all;
  if (has(operand)) {
    Scalars entries = (*this)[operand].rank() == 0
                          ? Scalars{sizeOf(b, scalar(operand))}
                          : sizes(operand);
    for (Scalar entry : entries)
      if (expect(b, entry.value->isConstant(), "its axes are no constants"))
        all.push_back(entry.value->value.getSExtValue());
  } else if (op.has("axes")) {
    all = op.integers("axes");
  } else {
    return std::nullopt;
  }
  for (int64_t &axis : all)
    axis = fromStart(b, axis, rank);
  otherDimensions(b, rank, all);
  return b.failure ? Dimensions() : all;
}

NumberType GraphNode::resultType(unsigned result) const {
  return NumberType::of(b, op->getResult(result).getType());
}

bool GraphNode::takes(unsigned kinds, ArrayRef<unsigned> operands) const {
  NumberType type = (*this)[operands[0]].numberType;
  for (unsigned operand : operands)
    expect(b, !has(operand) || (*this)[operand].numberType == type,
           "the types of its operands differ");
  return expect(b, type.is(kinds),
                "it has no meaning for the type " +
                    toText(op->getOperand(operands[0]).getType()));
}

Array GraphNode::invalid(StringRef reason) const {
  b.require(b.boolean(false), reason);
  return b.poisonOf(op->getResult(0).getType());
}

void addRule(Rules &rules, ArrayRef<StringRef> names, Operands operands,
             const std::function<Arrays(GraphNode)> &rule,
             unsigned numRegions) {
  auto checked = [=](Translator &b, GenericOp &op) -> Arrays {
    GraphNode node{b, op};
    if (!expect(b,
                op->getNumOperands() <= operands.most &&
                    op->getNumResults() > 0 &&
                    llvm::all_of(llvm::seq(operands.required),
                                 [&](unsigned i) { return node.has(i); }),
                "it has the wrong number of operands or results"))
      return {};
    Arrays results = rule(node);
    // Those that are left out have the type `none`, or are not there at all.
    results.resize(op->getNumResults());
    for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes())) {
      if (isa<mlir::NoneType>(type))
        result = b.boolean(false);
      expect(b, result.values, "it has no meaning for one of its results");
    }
    return results;
  };
  for (StringRef name : names)
    rules.add(("onnx." + name).str(), {Arity::any, Arity::any, numRegions},
              checked);
}

NumberArray mapped(Builder &b, ArrayRef<NumberArray> operands,
                   function_ref<Number(Numbers)> body) {
  Scalars extents = operands[0].extents();
  for (Array operand : operands.drop_front())
    extents = broadcastExtents(b, extents, operand.extents());
  return tabulateNumbers(b, extents, [&](Index i) {
    return body(llvm::map_to_vector(operands, [&](const NumberArray &x) {
      return x[broadcastPosition(i, extents, x.extents())];
    }));
  });
}

Number stretched(const NumberArray &operand, Index extents, Index position) {
  Builder &b = *operand.b;
  if (!expect(b, operand.rank() <= extents.size(),
              "an operand has too many axes"))
    return Number::of(b, operand.numberType, 0);
  for (auto [own, wanted] :
       llvm::zip_equal(operand.extents(), extents.take_back(operand.rank())))
    b.require((own == wanted) | (own == 1), "an operand cannot be broadcast");
  return operand[broadcastPosition(position, extents, operand.extents())];
}

Number elementOf(Builder &b, double attribute, NumberType type) {
  if (type.is(inexact))
    return Number::of(b, type, attribute);
  // Wide enough for every f32.
  llvm::APSInt whole(130, /*isUnsigned=*/false);
  bool isExact = false;
  APFloat(attribute).convertToInteger(whole, APFloat::rmTowardZero, &isExact);
  expect(b, APFloat(attribute).isInteger(), "it has a fraction for an integer");
  return {&b, type,
          b.constant(type.stored, whole.sextOrTrunc(type.stored.width))};
}

Number elementOf(Builder &b, Scalar size, NumberType type) {
  Type i64 = Type::integer(64);
  return Number{&b, NumberType::of(NumberType::Signed, i64), convert(size, i64)}
      .to(type);
}

Number roughly(Number x) {
  Builder &b = *x.b;
  if (!x.is(floats) || x.type.isBitEncoded() || b.policy == FloatPolicy::Exact)
    return x;
  // The absolute part is for the formulas that cancel, such as exp(x) - 1.
  Scalar error = b.constant(Type::f64(), x.type.real.epsilon());
  return x.like(nondet(x.bits, Inherent, error * 16, error * 2));
}

Number extremum(Translator &b, Op op, Number x, Number y) {
  if (x.is(floats))
    b.leaveOpen(Portability::OfValues, "a NaN or a -0 is compared", [&] {
      for (Scalar z : {x.real(), y.real()})
        b.require(!isNaN(z) & !isSameValue(z, z.like(-0.0)),
                  "it is a NaN or -0");
    });
  return op == Op::Max ? maximum(x, y) : minimum(x, y);
}

Number identityOf(Builder &b, Op op, NumberType type) {
  Number zero = Number::of(b, type, 0);
  if (type.is(floats))
    return zero.like(op == Op::Max ? -HUGE_VAL : HUGE_VAL);
  Scalar least = type.is(NumberType::Signed) ? signedMin(zero.bits) : zero.bits;
  return zero.like(op == Op::Max ? least : ~least);
}

} // namespace isomer::onnx

void isomer::addOnnxRules(Rules &rules) {
  onnx::addActivationRules(rules);
  onnx::addControlRules(rules);
  onnx::addDataMovementRules(rules);
  onnx::addElementwiseRules(rules);
  onnx::addIndexingRules(rules);
  onnx::addNormalizationRules(rules);
  onnx::addProductRules(rules);
  onnx::addQuantizationRules(rules);
  onnx::addReductionRules(rules);
  onnx::addResizeRules(rules);
  onnx::addShapeRules(rules);
  onnx::addWindowRules(rules);
  rules.supports("onnx", BitEncodedTypes::AsBits);
  // Any other op is an unknown function.
  rules.pure("onnx");
}
