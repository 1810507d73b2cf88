// The Machine's events.

#include "semantics/machine/Machine.h"

using namespace isomer;

Scalar Machine::emit(StringRef name, Arrays arguments) {
  Scalar number = eventCount;
  if (isInBody())
    unsupported("an effect in the body of an op has no semantics yet");
  Scalar happens = Scalar(graph, path) & !hasAborted();
  if (failure || happens.value->isFalse() || abandonSummary())
    return number;
  if (name != abortName)
    dependOnSchedule();
  program.events.push_back(
      {name.str(), std::move(arguments),
       happens.value->isTrue() ? std::nullopt : std::optional(happens)});
  eventCount = select(happens, eventCount + 1, eventCount);
  return number;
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
