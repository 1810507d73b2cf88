#include "oracles/native/Binary.h"

using namespace isomer;
using Outcome = Guest::Outcome;

llvm::Expected<std::unique_ptr<Binary>>
Binary::compile(llvm::Expected<Harness> harness, const Platform &platform,
                const SharedArena &arena, Deadline deadline) {
  if (!harness)
    return harness.takeError();
  llvm::Expected<Launch> launch = platform.compile(*harness->module, deadline);
  if (!launch)
    return launch.takeError();
  auto binary = std::make_unique<Binary>(arena, std::move(*launch),
                                         harness->outputs, deadline);
  if (llvm::Error error = binary->guest.start(deadline))
    return llvm::make_error<Obstacle>(
        deadline.hasPassed() ? Verdict::Unknown : Verdict::Unsupported,
        "the machine code does not start: " + llvm::toString(std::move(error)),
        "");
  return binary;
}

Binary::Run Binary::run(const FunctionPair &pair, Interpreter &interpreter,
                        uint64_t bytes, double seconds) {
  if (llvm::Error error = guest.start(deadline))
    return {{Outcome::GaveUp, llvm::toString(std::move(error))}};
  guest::Arena &memory = arena.reset(bytes, pair.config.vscale);
  Frame frame(memory, pair.inputs, outputs);
  size_t maxPrinted = pair.before.events.size() + 1;
  bool fits = frame.fill(interpreter);
  auto *printed = reinterpret_cast<guest::Printed *>(
      memory.allocate(maxPrinted * sizeof(guest::Printed)));
  memory.printed = printed;
  memory.maxPrinted = maxPrinted;
  if (!fits || !printed)
    return {{Outcome::GaveUp, "runs out of memory"}};

  Run run{guest.run(std::min(seconds, deadline.remaining()))};
  if (run.outcome.kind == Outcome::TimedOut && deadline.hasPassed())
    run.outcome.kind = Outcome::GaveUp;
  if (run.outcome.kind != Outcome::Returned)
    return run;
  if (std::optional<std::string> stray = frame.findStrayWrite())
    return {{Outcome::Trapped, *stray}};
  std::optional<std::vector<Tensor>> results = frame.results();
  if (!results)
    return {{Outcome::Trapped, "returns a value with impossible extents"}};
  run.results = std::move(*results);
  run.printed.assign(printed,
                     printed + std::min<size_t>(memory.numPrinted, maxPrinted));
  for (const Inputs::Memory &memory : pair.inputs.memories())
    if (memory.isObserved)
      run.memories[memory.name] = frame.contentsOf(memory);
  return run;
}
