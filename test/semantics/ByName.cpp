// A plugin with the rules of the dialect `toy`, which no build has.

#include "semantics/Extension.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"

using namespace isomer;

static Array reverse(Translator &b, GenericOp &op) {
  Array input = b[op->getOperand(0)];
  unsigned axis = op.dimension("axis", input.rank());
  if (b.failure)
    return {};
  return b.tabulate(input.extents(), [&](Index i) {
    Scalars from(i);
    from[axis] = input.extent(axis) - 1 - i[axis];
    return input(from);
  });
}

static Scalar compare(Translator &, GenericOp &op, Scalar x, Scalar y) {
  return op.keyword("direction", "toy.direction", {"LT", "GT"}) == 0 ? x < y
                                                                     : x > y;
}

static Scalar polynomial(Translator &, GenericOp &op, Scalar x) {
  AttributeReader &form = op.fields("form", "toy.polynomial");
  Scalar sum = x.like(0);
  for (int64_t coefficient : form.integers("coefficients"))
    sum = sum * x + coefficient;
  return form.has("negated") && form.flag("negated") ? -sum : sum;
}

static Scalar scale(Translator &, GenericOp &op, Scalar x) {
  op.ignore("comment");
  return op.string("how") == "up" ? x * op.real("factor")
                                  : x / op.real("factor");
}

static Arrays call(Translator &b, GenericOp &op) {
  return b.run(op->getRegion(0), b[op->getOperands()]);
}

static void addRules(Rules &rules) {
  rules.add("toy.reverse", {.operands = 1}, reverse);
  rules.supports("toy.reverse", BitEncodedTypes::AsBits);
  rules.elementwise("toy.compare", 2, compare);
  rules.elementwise("toy.polynomial", 1, polynomial);
  rules.elementwise("toy.scale", 1, scale);
  rules.elementwise("toy.add", 2, [](Scalar x, Scalar y) { return x + y; });
  rules.add("toy.call", {Arity::any, Arity::any, /*regions=*/1}, call);
  rules.yield("toy.return");
  rules.types("toy", [](mlir::Type type) -> mlir::Type {
    return StringRef(toText(type)).starts_with("!toy.fixed<")
               ? mlir::IntegerType::get(type.getContext(), 16)
               : nullptr;
  });
}

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "toy", "1",
          [](mlir::DialectRegistry *registry) {
            registerSemantics<addRules>(*registry);
          }};
}
