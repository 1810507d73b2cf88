// The Machine's events.

#include "semantics/machine/Machine.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;

Scalar Machine::emit(StringRef name, Arrays arguments) {
  Scalar number = eventCount;
  if (isInBody())
    unsupported("an effect in the body of an op has no semantics yet");
  Scalar happens = runs();
  if (failure || happens.value->isFalse() || abandonSummary())
    return number;
  Scalar guard = happens & Scalar(graph, isReached);
  program.events.push_back(
      {name.str(), std::move(arguments),
       guard.value->isTrue() ? std::nullopt : std::optional(guard)});
  eventCount = select(happens, eventCount + 1, eventCount);
  if (name == abortName)
    return number;

  for (const OpenLoop &open : openLoops)
    if (open.isParallel) {
      program.dependsOnSchedule = program.hasUnorderedEvents = true;
      program.unmodelled.insert(
          {"has effects in the order of a parallel loop's trips",
           llvm::formatv("{0} {1} {2}", open.firstEvent->id,
                         open.firstEventOfTrip->id, number.value->id)});
    }
  if (numReturning)
    isReached = (eventCount <= *numReturning).value;
  if (!numEarlyRequirements)
    numEarlyRequirements = program.requirements.size();
  return number;
}

bool Machine::isUndefinedAfterEvent() const {
  return numEarlyRequirements &&
         *numEarlyRequirements < program.requirements.size() &&
         llvm::any_of(
             llvm::drop_begin(program.requirements, *numEarlyRequirements),
             [](const Requirement &r) { return !r.isAssumption; });
}

void Machine::abortUnless(Scalar condition) {
  when(!definite(condition, "the condition"), [&] {
    if (path->isFalse())
      return;
    emit(abortName, {});
    if (!hasStopped())
      isAlive = graph.make(Op::And, {isAlive, graph.logicalNot(path)});
  });
}

void Machine::leaveOpen(Portability level, StringRef what,
                        function_ref<void()> exclude) {
  if (isAfter || failure)
    return;
  if (config.portability >= level)
    exclude();
  else if (!openPoints.contains(level))
    openPoints[level] = what.str() + " in " + origin.describe();
}
