// The part of an Execution that says what the machine code has to compute.

#include "oracles/native/Execution.h"
#include "oracles/native/Prints.h"
#include "semantics/machine/Machine.h"

using namespace isomer;

/// How far to unroll the loops that have no summary, if the fuel lasts.
static constexpr int64_t unrollBounds[] = {40, 8, 2}, unrollingFuel = 20'000;

/// Gives `sides` BEFORE, and for AFTER a stand-in for each of its outputs.
static void translate(FunctionPair &pair, const Execution &execution) {
  std::optional<Program> program = pair.translate(execution.before);
  if (!program)
    return;
  Program &before = pair.before = std::move(*program);
  for (const Event &event : std::exchange(before.events, {}))
    if (isPrint(event))
      before.events.push_back(event);
    else if (event.name != Machine::abortName)
      pair.failure = "BEFORE calls " + event.name +
                     ", which has no body to say what it does";
  if (!before.opaque.empty())
    pair.failure = before.opaque.front();

  // An abort ends the guest, so there is nothing to compare then.
  Builder b(pair.graph, pair.problem.policy);
  b.program = pair.inputs.assumptions();
  b.origin.op = "cf.assert";
  b.assume(!Scalar(pair.graph, before.hasAborted), "it aborts");
  before.hints = b.program.hints;
  llvm::append_range(b.program.requirements, before.requirements);
  before.requirements = b.program.requirements;

  // Memory that BEFORE leaves alone has to stay as it was.
  std::vector<MemoryOutput> written = std::exchange(before.memoryOutputs, {});
  for (const Inputs::Memory &memory : pair.inputs.memories()) {
    bool isGone = memory.name.starts_with("@") &&
                  !mlir::SymbolTable::lookupNearestSymbolFrom(
                      execution.after,
                      mlir::StringAttr::get(execution.after->getContext(),
                                            memory.name.substr(1)));
    auto own = std::ranges::find(written, memory.name, &MemoryOutput::name);
    if (memory.isObserved && !isGone)
      before.memoryOutputs.push_back(
          own == written.end() ? MemoryOutput{memory.name, memory.contents}
                               : *own);
  }

  uint64_t count = 0;
  auto standIn = [&](Array like) -> Array {
    ArrayRef<Term> extents = like.values->extents();
    return {pair.graph,
            pair.graph.intern(
                {Op::Input, like.type(), ~count++, like.values->rank}, extents),
            pair.graph.tabulate(extents, pair.graph.boolean(false))};
  };
  for (Array result : before.results)
    pair.after.results.push_back(standIn(result));
  for (Event &event : before.events) {
    pair.after.events.push_back(event);
    for (auto [number, other] :
         llvm::zip_equal(event.arguments, pair.after.events.back().arguments)) {
      other = standIn(number);
      if (event.guard)
        number = number().poisonIf(!*event.guard);
    }
  }
  for (const MemoryOutput &memoryOutput : before.memoryOutputs)
    pair.after.memoryOutputs.push_back(
        {memoryOutput.name, standIn(memoryOutput.contents)});
}

std::shared_ptr<FunctionPair>
Execution::instantiate(TranslationConfig config) const {
  std::shared_ptr<FunctionPair> pair;
  for (int64_t unrollBound : unrollBounds) {
    config.unrollBound = unrollBound;
    config.fuel = unrollBound == unrollBounds[0] || !config.summarizes
                      ? unrollingFuel
                      : TranslationConfig().fuel;
    pair = declare(config);
    if (!pair->failure)
      translate(*pair, *this);
    if (!pair->isOutOfFuel)
      break;
  }
  // AFTER may have scalable vectors though BEFORE has none.
  pair->isScalable |= platform.isScalable();
  return pair;
}
