// A function as machine code, ready to run on the inputs of an interpreter.

#ifndef ISOMER_ORACLES_NATIVE_BINARY_H
#define ISOMER_ORACLES_NATIVE_BINARY_H

#include "oracles/native/Frame.h"
#include "oracles/native/Platform.h"

namespace isomer {

class Binary {
public:
  struct Run {
    Guest::Outcome outcome;
    /// If it returned, the outputs of its Harness and the observed memory.
    std::vector<Tensor> results = {};
    llvm::StringMap<Tensor> memories = {};
    /// It is cut off after one more than BEFORE may print.
    std::vector<guest::Printed> printed = {};
  };

  static llvm::Expected<std::unique_ptr<Binary>>
  compile(llvm::Expected<Harness> harness, const Platform &platform,
          const SharedArena &arena, Deadline deadline);

  /// `bytes` and `seconds` limit the run.
  Run run(const FunctionPair &pair, Interpreter &interpreter, uint64_t bytes,
          double seconds);

  Binary(const SharedArena &arena, Launch launch,
         std::vector<Harness::Output> outputs, Deadline deadline)
      : arena(arena), guest(arena, std::move(launch)),
        outputs(std::move(outputs)), deadline(deadline) {}

private:
  const SharedArena &arena;
  Guest guest;
  std::vector<Harness::Output> outputs;
  Deadline deadline;
};

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_BINARY_H
