#include "fuzz/mutators/Mutator.h"
#include "driver/input/Functions.h"
#include "driver/pipeline/Pipeline.h"
#include "fuzz/mutators/Tweaks.h"
#include "fuzz/reducer/Edits.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace isomer;
using namespace mlir;
using weights::Mutation;

func::FuncOp isomer::entryOf(ModuleOp module) {
  auto functions = llvm::to_vector(module.getOps<func::FuncOp>());
  llvm::erase_if(functions, std::mem_fn(&func::FuncOp::isExternal));
  for (func::FuncOp function : llvm::reverse(functions))
    if (functions.size() == 1 || !hasCallers(function))
      return function;
  return {};
}

static Mutant print(OwningOpRef<ModuleOp> module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  module->print(out, OpPrintingFlags().assumeVerified());
  return {std::move(text), std::move(module)};
}

static Value anyValue(Draft &d) {
  Operation *op = anyOp(d);
  Values values;
  if (op)
    llvm::append_range(
        values, llvm::concat<Value>(op->getOperands(), op->getResults()));
  return values.empty() ? Value() : d.random.anyOf(values);
}

static void fixArgument(Draft &d) {
  if (d.function.getNumArguments() == 0)
    return;
  BlockArgument argument = d.random.anyOf(d.function.getArguments());
  if (!canBeConstant(argument.getType()) || argument.getType().isIndex())
    return;
  d.setInsertionPointToStart(argument.getOwner());
  argument.replaceAllUsesWith(d.constant(d.anyAttribute(argument.getType())));
  (void)d.function.eraseArgument(argument.getArgNumber());
}

static void changeElements(Draft &d) {
  Value value = anyValue(d);
  Type from = value ? getElementTypeOrSelf(value) : Type();
  if (!from || !from.isIntOrFloat())
    return;
  Type to = from.isFloat() ? Type(d.anyFloat()) : d.anyInteger();
  if (to.isInteger() && d.uses(Feature::Unsigned))
    to = d.getIntegerType(to.getIntOrFloatBitWidth(), /*isSigned=*/false);
  AttrTypeReplacer replacer;
  keepSparseElements(replacer);
  replacer.addReplacement([&](Type type) {
    return type == from ? std::optional(to) : std::nullopt;
  });
  replacer.addReplacement([&](TypedAttr old) -> std::optional<Attribute> {
    if (!isa<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(old) ||
        getElementTypeOrSelf(old.getType()) != from)
      return std::nullopt;
    return d.anyAttribute(withElement(old.getType(), to));
  });
  d.function->walk([&](Operation *op) {
    DictionaryAttr all = op->getAttrDictionary();
    replacer.replaceElementsIn(op, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                               /*replaceTypes=*/true);
    // An enum is an integer too, and an op drops one of another width.
    for (NamedAttribute old : all)
      if (!op->getAttr(old.getName()))
        op->setAttr(old.getName(), old.getValue());
  });
}

static void changeExtent(Draft &d) {
  Value value = anyValue(d);
  auto type = value ? dyn_cast<ShapedType>(value.getType()) : ShapedType();
  if (!type || !type.hasRank() || type.getRank() == 0)
    return;
  int64_t from = d.random.anyOf(type.getShape());
  if (from > 0)
    replaceExtent(d.function, from, d.anyExtent());
}

static void shrink(Draft &d) {
  Edit edit = d.random.anyOf(allEdits());
  edit(d.function, d.random.below(2 * countOps(d.function) + 1));
}

/// New ops go before any op, which may then use what they make.
void Mutator::grow(Draft &d) const {
  Operation *next = d.random.oneIn(2) ? anyOp(d) : nullptr;
  if (next)
    d.setInsertionPoint(next);
  generator.chooseProductions(d);
  d.grow(1);
  if (next && next->getPrevNode())
    for (OpOperand &operand : next->getOpOperands())
      for (Value result : next->getPrevNode()->getResults())
        if (result.use_empty() && result.getType() == operand.get().getType())
          operand.set(result);
  d.finish();
}

void Mutator::apply(Mutation mutation, ModuleOp module, Random &random) const {
  Draft draft(entryOf(module), random);
  switch (mutation) {
  case Mutation::Generate:
  case Mutation::Grow:
    return countOps(module) < weights::maxOps ? grow(draft) : shrink(draft);
  case Mutation::Shrink:
    return shrink(draft);
  case Mutation::Tweak:
    tweak(draft);
    return draft.finish();
  case Mutation::FixArgument:
    return fixArgument(draft);
  case Mutation::ChangeElements:
    return changeElements(draft);
  case Mutation::ChangeExtent:
    return changeExtent(draft);
  }
}

OwningOpRef<ModuleOp> Mutator::parse(StringRef text) const {
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context);
  return module && entryOf(*module) ? std::move(module) : nullptr;
}

Mutant Mutator::mutate(StringRef parent, Random &random) const {
  constexpr unsigned attempts = 4;
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  Mutation mutation = random.weighted(weights::mutations).mutation;
  OwningOpRef<ModuleOp> old = mutation == Mutation::Generate || parent.empty()
                                  ? nullptr
                                  : parse(parent);
  for (unsigned n = 0; old && n < attempts; ++n) {
    OwningOpRef<ModuleOp> module = old->clone();
    llvm::hash_code start = quickHash(*module);
    apply(mutation, *module, random);
    if (quickHash(*module) != start && countOps(*module) > 0 &&
        succeeded(verify(*module)))
      return print(std::move(module));
  }
  OwningOpRef<ModuleOp> module = generator.generate(context, random);
  if (succeeded(verify(*module)))
    return print(std::move(module));
  // The custom printers need IR that verifies. This counts as not valid.
  return {"?"};
}

Mutant Mutator::crossOver(StringRef first, StringRef second,
                          Random &random) const {
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  OwningOpRef<ModuleOp> module = parse(first), other = parse(second);
  if (!module || !other ||
      countOps(*module) + countOps(*other) > weights::maxOps ||
      !entryOf(*other).getBody().hasOneBlock())
    return {};
  Draft d(entryOf(*module), random);
  Block &donor = entryOf(*other).front();
  IRMapping values;
  bool areJoined = false;
  for (BlockArgument argument : donor.getArguments()) {
    Value own = d.pick([&](Type type) { return type == argument.getType(); });
    values.map(argument, own ? own : d.argument(argument.getType()));
    areJoined |= own != nullptr;
  }
  for (Operation &op : donor.without_terminator())
    d.clone(op, values);
  d.finish();
  return areJoined && succeeded(verify(*module)) ? print(std::move(module))
                                                 : Mutant();
}
