#include "fuzz/generators/ProgramGenerator.h"
#include "rewrites/Rewrite.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace isomer;
using namespace mlir;

static bool isRewrite(StringRef topic) {
  return std::ranges::count(allRewrites(), topic, &Rewrite::name) > 0;
}

llvm::Expected<ProgramGenerator>
ProgramGenerator::create(ArrayRef<std::string> topics, StringRef patterns) {
  ProgramGenerator generator;
  if (!patterns.empty())
    addPatternProductions(generator.table, patterns.str());
  llvm::SetVector<StringRef> known;
  for (const weights::OfFamily &entry : weights::families) {
    if (!generator.table.families.contains(entry.family))
      continue;
    known.insert(entry.topic);
    // MLIR's own passes do nothing with the ops that go by name.
    bool isDefault = !isRewrite(entry.topic) && entry.topic != "stablehlo" &&
                     entry.family != Family::OnnxByName;
    if (entry.family == Family::AtPatterns ||
        llvm::is_contained(topics, entry.topic) ||
        (topics.empty() && patterns.empty() && isDefault))
      generator.families.push_back(entry);
  }
  for (StringRef topic : topics)
    if (!known.contains(topic))
      return llvm::createStringError("there is no generator for '" + topic +
                                     "'; there are " + llvm::join(known, ", "));
  return generator;
}

void ProgramGenerator::loadDialects(MLIRContext &context) {
  for (const weights::OfFamily &entry : weights::families)
    context.getOrLoadDialect(entry.topic);
  context.getOrLoadDialect("ub");
}

unsigned ProgramGenerator::chooseProductions(Draft &draft) const {
  Random &random = draft.random;
  auto take = [&](Family family, unsigned count) {
    auto found = table.families.find(family);
    for (unsigned i = 0; i < count && found != table.families.end(); ++i)
      draft.productions.push_back(
          &found->second[random.below(found->second.size())]);
  };
  const weights::OfFamily &first = random.weighted(families);
  take(first.family, random.weighted(weights::numProductions).value);
  if (random.percent(weights::addsNeighbour))
    take(first.neighbour, random.between(1, 2));
  if (random.percent(weights::addsStranger))
    take(random.weighted(families).family, 1);
  return isRewrite(first.topic) || first.family == Family::AtPatterns
             ? random.weighted(weights::numDirectedSteps).value
             : random.weighted(weights::numSteps).value;
}

OwningOpRef<ModuleOp> ProgramGenerator::generate(MLIRContext &context,
                                                 Random &random) const {
  ImplicitLocOpBuilder b(UnknownLoc::get(&context), &context);
  OwningOpRef<ModuleOp> module = ModuleOp::create(b);
  b.setInsertionPointToEnd(module->getBody());
  auto function = func::FuncOp::create(b, "f", b.getFunctionType({}, {}));
  b.setInsertionPointToEnd(function.addEntryBlock());
  func::ReturnOp::create(b);

  Draft draft(function, random);
  while (llvm::hasSingleElement(function.getOps()))
    draft.grow(chooseProductions(draft));
  draft.finish();
  return module;
}
