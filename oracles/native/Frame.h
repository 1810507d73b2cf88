// One run's inputs and outputs in the arena, as a Harness expects them.

#ifndef ISOMER_ORACLES_NATIVE_FRAME_H
#define ISOMER_ORACLES_NATIVE_FRAME_H

#include "kernels/guest/Arena.h"
#include "oracles/interpreter/Interpreter.h"
#include "oracles/native/Harness.h"

namespace isomer {

class Frame {
public:
  Frame(guest::Arena &arena, const Inputs &inputs,
        ArrayRef<Harness::Output> outputs)
      : arena(arena), inputs(inputs), outputs(outputs) {}

  /// Lays out the interpreter's inputs. False if they do not fit.
  bool fill(Interpreter &interpreter);

  // The rest is for after the run.

  /// Completes "it …", if the program wrote into a margin, or over a tensor.
  std::optional<std::string> findStrayWrite() const;
  /// Nothing if a descriptor names memory outside the arena.
  std::optional<std::vector<Tensor>> results() const;
  Tensor contentsOf(const Inputs::Memory &memory) const;

private:
  struct Placed {
    std::string name;
    /// Null for the elements of a value that is no memref.
    const Inputs::Memory *memory;
    char *data;
    /// What it began as.
    Tensor tensor;
  };

  const Placed *place(Tensor tensor, StringRef name,
                      const Inputs::Memory *memory);
  const Placed *find(const Inputs::Memory &memory) const;

  guest::Arena &arena;
  const Inputs &inputs;
  ArrayRef<Harness::Output> outputs;
  std::vector<Placed> buffers;
  /// The descriptor of the first output.
  const int64_t *descriptors = nullptr;
  /// As it was before the program could write over it.
  uint64_t limit = arena.limit;
};

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_FRAME_H
