// Runs code in forked processes, so that a crash, a hang or a memory blow-up
// ends only that piece of work. The calling process must have one thread.

#ifndef ISOMER_SUPPORT_WORKER_H
#define ISOMER_SUPPORT_WORKER_H

#include "support/Deadline.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace isomer {

struct WorkerLimits {
  /// As the memory, this lifts the caller's limit.
  static constexpr unsigned unlimited = UINT32_MAX;
  double seconds = HUGE_VAL;
  /// 0 keeps the caller's limit.
  unsigned memoryMiB = 0;
};

/// A worker's line to its parent.
class Channel {
public:
  static constexpr size_t noteCapacity = 4096;

  Channel(int pipe, char *sharedNote) : pipe(pipe), sharedNote(sharedNote) {}

  void send(llvm::StringRef message) const;
  /// Says what the worker is doing, in case it dies there. It is cheap.
  void note(llvm::StringRef activity) const;

  /// Throws away whatever this worker prints from now on.
  static void silence();
  /// Ends this worker as timed out after that long; 0 lifts the limit.
  static void setTimer(double seconds);
  /// The same for the time that it has on a core, which load does not change.
  static void setProcessorTimer(double seconds, double orOnClock = 0);
  /// Ends this worker as if its task had returned.
  [[noreturn]] static void finish();
  /// Runs the program at `arguments[0]`, and ends this worker as that ends.
  [[noreturn]] static void execute(char *const *arguments);

private:
  int pipe;
  char *sharedNote;
};

struct Ending {
  enum Kind : uint8_t { Finished, Crashed, TimedOut, OutOfMemory };
  Kind kind = Finished;
  /// Completes "it …": "crashed (Segmentation fault)".
  std::string description;
  std::string lastNote;
  double seconds = 0;
  /// After a fatal signal, the innermost few functions that have names.
  std::vector<std::string> frames = {};
  /// The exit status, unless a signal ended it.
  std::optional<int> status = std::nullopt;
};

/// Runs tasks 0 to `count` - 1, at most `jobs` at a time. The parent sees all
/// messages of a task, and then its ending, before any of the next task's.
/// `receive` returns whether the task should go on.
void runWorkers(size_t count, unsigned jobs, WorkerLimits limits,
                llvm::function_ref<void(size_t, const Channel &)> task,
                llvm::function_ref<bool(size_t, llvm::StringRef)> receive,
                llvm::function_ref<void(size_t, const Ending &)> finish);

Ending runWorker(WorkerLimits limits,
                 llvm::function_ref<void(const Channel &)> task,
                 llvm::function_ref<bool(llvm::StringRef)> receive);

/// Runs a worker that has until `deadline`. The work that it has done by the
/// last message that `receive` takes is charged to that.
Ending runWorkerUntil(
    const Deadline &deadline,
    llvm::function_ref<void(llvm::function_ref<void(llvm::StringRef)> send)>
        task,
    llvm::function_ref<bool(llvm::StringRef)> receive);

class Process;

/// Workers that come and go in any order. Those that are left die with it.
class WorkerPool {
public:
  WorkerPool();
  ~WorkerPool();

  void start(WorkerLimits limits,
             llvm::function_ref<void(const Channel &)> task,
             std::function<void(llvm::StringRef)> receive,
             std::function<void(const Ending &)> finish);
  size_t size() const { return members.size(); }
  /// Waits at most so long for news, and passes it on. No callback may start a
  /// worker.
  void wait(double seconds);

private:
  struct Member {
    std::unique_ptr<Process> process;
    std::function<void(llvm::StringRef)> receive;
    std::function<void(const Ending &)> finish;
  };
  std::vector<Member> members;
};

} // namespace isomer

#endif // ISOMER_SUPPORT_WORKER_H
