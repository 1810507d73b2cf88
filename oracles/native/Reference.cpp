// The part of an Execution that says what the machine code has to compute.

#include "oracles/native/Execution.h"
#include "semantics/machine/Machine.h"

using namespace isomer;

/// How far to unroll the loops that have no summary, if the fuel lasts.
static constexpr int64_t reaches[] = {40, 8, 2}, unrollingFuel = 20'000;

/// Gives `sides` BEFORE, and for AFTER a stand-in for each of its outputs.
static void translate(Sides &sides, const Execution &execution) {
  std::optional<Program> program = sides.translate(execution.before);
  if (!program)
    return;
  Program &before = sides.before = std::move(*program);
  for (const Event &event : std::exchange(before.events, {}))
    if (event.name != Machine::abortName)
      sides.failure = "BEFORE calls " + event.name +
                      ", which has no body to say what it does";
  if (!before.opaque.empty())
    sides.failure = before.opaque.front();

  // An abort ends the guest, so there is nothing to compare then.
  Builder b(sides.graph, sides.problem.policy);
  b.program = sides.inputs.assumptions();
  b.origin.op = "cf.assert";
  b.assume(!Scalar(sides.graph, before.hasAborted), "it aborts");
  before.hints = b.program.hints;
  llvm::append_range(b.program.requirements, before.requirements);
  before.requirements = b.program.requirements;

  // Memory that BEFORE leaves alone has to stay as it was.
  std::vector<Trace> written = std::exchange(before.traces, {});
  for (const Inputs::Memory &memory : sides.inputs.memories()) {
    bool isGone = memory.name.starts_with("@") &&
                  !mlir::SymbolTable::lookupNearestSymbolFrom(
                      execution.after,
                      mlir::StringAttr::get(execution.after->getContext(),
                                            memory.name.substr(1)));
    auto own = std::ranges::find(written, memory.name, &Trace::name);
    if (memory.isObserved && !isGone)
      before.traces.push_back(
          own == written.end() ? Trace{memory.name, memory.contents} : *own);
  }

  uint64_t count = 0;
  auto standIn = [&](Array like) -> Array {
    ArrayRef<Term> extents = like.values->extents();
    return {sides.graph,
            sides.graph.intern(
                {Op::Input, like.type(), ~count++, like.values->rank}, extents),
            sides.graph.tabulate(extents, sides.graph.boolean(false))};
  };
  for (Array result : before.results)
    sides.after.results.push_back(standIn(result));
  for (const Trace &trace : before.traces)
    sides.after.traces.push_back({trace.name, standIn(trace.contents)});
}

std::shared_ptr<Sides> Execution::instantiate(Setting setting) const {
  std::shared_ptr<Sides> sides;
  for (int64_t reach : reaches) {
    setting.reach = reach;
    setting.fuel = reach == reaches[0] || !setting.summarizes ? unrollingFuel
                                                              : Setting().fuel;
    sides = declare(setting);
    if (!sides->failure)
      translate(*sides, *this);
    if (!sides->isOutOfFuel)
      break;
  }
  // AFTER may have scalable vectors though BEFORE has none.
  sides->isScalable |= platform.isScalable();
  return sides;
}
