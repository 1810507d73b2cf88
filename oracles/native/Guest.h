// The process that runs generated code, and the memory that it shares.

#ifndef ISOMER_ORACLES_NATIVE_GUEST_H
#define ISOMER_ORACLES_NATIVE_GUEST_H

#include "kernels/guest/Arena.h"
#include "support/Deadline.h"

#include "llvm/Support/Error.h"

#include <functional>

namespace isomer {

/// A file without a name, which no crash leaves behind. Children inherit it.
class MemoryFile {
public:
  explicit MemoryFile(llvm::StringRef contents = "");
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile();

  std::string path() const;
  std::string contents() const;

  const int descriptor;
};

/// A process has at most one at a time, since its address is fixed.
class SharedArena {
public:
  static llvm::Expected<std::unique_ptr<SharedArena>> create(uint64_t capacity);
  ~SharedArena();

  /// Empties it for a run that may use so many bytes.
  guest::Arena &reset(uint64_t limit, int64_t vscale) const;

  MemoryFile file;

private:
  uint64_t capacity = 0;
};

/// Makes a new process into the guest of one program. If it returns, it has
/// printed why it could not.
using Launch = std::function<void()>;

class Guest {
public:
  struct Outcome {
    enum Kind : uint8_t { Returned, Trapped, TimedOut, GaveUp };
    Kind kind = Returned;
    /// Completes "it …": "traps (Illegal instruction)".
    std::string description = {};
  };

  Guest(const SharedArena &arena, Launch launch)
      : arena(arena), launch(std::move(launch)) {}
  Guest(const Guest &) = delete;
  ~Guest() { stop(); }

  /// Does nothing if it is running.
  llvm::Error start(Deadline deadline);
  /// Runs the program on the arena's frame. A trap or a timeout ends the guest.
  Outcome run(double seconds);

private:
  Outcome wait(Deadline deadline);
  /// Returns the status of the process.
  int stop();

  const SharedArena &arena;
  Launch launch;
  int pid = -1, bell = -1;
};

} // namespace isomer

#endif // ISOMER_ORACLES_NATIVE_GUEST_H
