#include "support/Worker.h"
#include "support/Backtrace.h"
#include "support/Deadline.h"
#include "support/Shared.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <deque>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace isomer;
using llvm::function_ref;
using llvm::StringRef;

// A worker that calls exit(0) by itself has not finished its task.
static constexpr int finishedStatus = 76;
static constexpr int outOfMemoryStatus = 77;
static constexpr int cannotExecuteStatus = 126;
static constexpr char outOfTime[] = "ran out of time";
static constexpr size_t headerSize = sizeof(uint64_t);

void Channel::send(StringRef message) const {
  char header[headerSize];
  llvm::support::endian::write64le(header, message.size());
  llvm::raw_fd_ostream(pipe, /*shouldClose=*/false)
      << StringRef(header, headerSize) << message;
}

void Channel::note(StringRef activity) const {
  sharedNote[std::string_view(activity).copy(sharedNote, noteCapacity - 1)] = 0;
}

void Channel::silence() {
  int null = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(null, STDOUT_FILENO);
  dup2(null, STDERR_FILENO);
}

static void startTimer(int kind, double seconds) {
  itimerval timer{};
  timer.it_value.tv_sec = static_cast<time_t>(seconds);
  timer.it_value.tv_usec =
      static_cast<suseconds_t>(std::fmod(seconds, 1) * 1e6);
  setitimer(kind, &timer, nullptr);
}

void Channel::setTimer(double seconds) { setProcessorTimer(0, seconds); }

void Channel::setProcessorTimer(double seconds, double orOnClock) {
  startTimer(ITIMER_REAL, orOnClock);
  startTimer(ITIMER_PROF, seconds);
}

void Channel::finish() {
  llvm::outs().flush();
  // No destructor runs: Z3's can crash, and the others only take time.
  _exit(finishedStatus);
}

void Channel::execute(char *const *arguments) {
  // The group holds all that the program starts, and goes when the parent does.
  setpgid(0, 0);
  std::signal(SIGUSR1, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGUSR1);
  pid_t program = 0;
  if (int error = posix_spawn(&program, arguments[0], nullptr, nullptr,
                              arguments, environ)) {
    llvm::errs() << arguments[0] << ": " << std::strerror(error) << "\n";
    _exit(cannotExecuteStatus);
  }
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, program, &status, 0);
  if (WIFSIGNALED(status)) {
    std::signal(WTERMSIG(status), SIG_DFL);
    raise(WTERMSIG(status));
  }
  _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

static void setLimit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

static void becomeWorker(WorkerLimits limits) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // What a pass prints must not mix with the results.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::signal(SIGALRM, SIG_DFL);
  std::signal(SIGPROF, SIG_DFL);
  setLimit(RLIMIT_CORE, 0);
  // Deep programs recurse deeply. Linux leaves a stack 128 MiB to grow into.
  setLimit(RLIMIT_STACK, rlim_t(120) << 20);
  // AddressSanitizer has reserved terabytes already. The hook below heeds a
  // limit that Linux does not.
  if (limits.memoryMiB != 0)
    setLimit(LLVM_ADDRESS_SANITIZER_BUILD ? RLIMIT_RSS : RLIMIT_DATA,
             rlim_t(limits.memoryMiB) << 20);
  std::set_new_handler([] { _exit(outOfMemoryStatus); });
  llvm::remove_bad_alloc_error_handler();
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(outOfMemoryStatus); });
}

class isomer::Process {
public:
  Process(WorkerLimits limits, function_ref<void(const Channel &)> task);

  /// Takes what the worker has written, or notices its end.
  void read();
  void stop(Ending::Kind why);
  std::optional<std::string> nextMessage();

  int pipe = -1;
  Deadline deadline;
  std::optional<Ending> ending;

private:
  /// Waits for the worker, and returns its status.
  int reap();
  void end(Ending::Kind kind, const llvm::Twine &description);

  pid_t pid = -1;
  struct LastWords {
    char note[Channel::noteCapacity];
    Backtrace backtrace;
  };
  Shared<LastWords> lastWords;
  std::string received;
};

Process::Process(WorkerLimits limits, function_ref<void(const Channel &)> task)
    : deadline(limits.seconds) {
  llvm::outs().flush();
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) == 0)
    pid = fork();
  if (pid < 0)
    llvm::reportFatalUsageError(llvm::Twine("cannot start a worker: ") +
                                std::strerror(errno));
  if (pid == 0) {
    close(ends[0]);
    becomeWorker(limits);
    lastWords->backtrace.recordOnCrash();
    task(Channel(ends[1], lastWords->note));
    Channel::finish();
  }
  close(ends[1]);
  pipe = ends[0];
}

int Process::reap() {
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, pid, &status, 0);
  close(std::exchange(pipe, -1));
  return status;
}

void Process::end(Ending::Kind kind, const llvm::Twine &description) {
  ending = {kind, description.str(), lastWords->note, deadline.elapsed(),
            lastWords->backtrace.topFrames()};
}

void Process::stop(Ending::Kind why) {
  if (ending)
    return;
  kill(-pid, SIGKILL);
  kill(pid, SIGKILL);
  reap();
  end(why, why == Ending::TimedOut ? outOfTime : "was stopped");
}

void Process::read() {
  char buffer[1 << 16];
  ssize_t count = ::read(pipe, buffer, sizeof buffer);
  if (count > 0) {
    received.append(buffer, count);
    return;
  }
  int status = reap();
  if (WIFSIGNALED(status) &&
      (WTERMSIG(status) == SIGALRM || WTERMSIG(status) == SIGPROF))
    end(Ending::TimedOut, outOfTime);
  else if (WIFSIGNALED(status))
    end(Ending::Crashed,
        llvm::formatv("crashed ({0})", strsignal(WTERMSIG(status))));
  else if (WEXITSTATUS(status) == outOfMemoryStatus)
    end(Ending::OutOfMemory, "ran out of memory");
  else if (WEXITSTATUS(status) == finishedStatus)
    end(Ending::Finished, "finished");
  else
    end(Ending::Crashed,
        llvm::formatv("exited with status {0}", WEXITSTATUS(status)));
  if (WIFEXITED(status))
    ending->status = WEXITSTATUS(status);
}

std::optional<std::string> Process::nextMessage() {
  if (received.size() < headerSize)
    return std::nullopt;
  size_t size = llvm::support::endian::read64le(received.data());
  if (received.size() < headerSize + size)
    return std::nullopt;
  std::string message = received.substr(headerSize, size);
  received.erase(0, headerSize + size);
  return message;
}

/// Waits until a running worker writes, ends or runs out of time.
static void advance(auto &&processes, double wait = 60) {
  std::vector<pollfd> pipes;
  for (const Process &process : processes) {
    pipes.push_back({process.pipe, POLLIN, 0});
    if (!process.ending)
      wait = std::min(wait, process.deadline.remaining());
  }
  poll(pipes.data(), pipes.size(), static_cast<int>(std::ceil(wait * 1000)));
  for (auto [process, pipe] : llvm::zip_equal(processes, pipes))
    if (pipe.revents != 0)
      process.read();
    else if (process.deadline.hasPassed())
      process.stop(Ending::TimedOut);
}

void isomer::runWorkers(size_t count, unsigned jobs, WorkerLimits limits,
                        function_ref<void(size_t, const Channel &)> task,
                        function_ref<bool(size_t, StringRef)> receive,
                        function_ref<void(size_t, const Ending &)> finish) {
  // Those that have started and are not reported yet, from task `first`.
  std::deque<Process> processes;
  for (size_t first = 0; first < count;) {
    size_t running = llvm::count_if(
        processes, [](const Process &process) { return !process.ending; });
    for (size_t next = first + processes.size(); next < count && running < jobs;
         ++next, ++running)
      processes.emplace_back(
          limits, [&](const Channel &channel) { task(next, channel); });
    advance(processes);

    for (; !processes.empty(); processes.pop_front(), ++first) {
      Process &oldest = processes.front();
      while (std::optional<std::string> message = oldest.nextMessage())
        if (!receive(first, *message)) {
          oldest.stop(Ending::Finished);
          break;
        }
      if (!oldest.ending)
        break;
      finish(first, *oldest.ending);
    }
  }
}

Ending isomer::runWorker(WorkerLimits limits,
                         function_ref<void(const Channel &)> task,
                         function_ref<bool(StringRef)> receive) {
  Ending result;
  runWorkers(
      1, 1, limits, [&](size_t, const Channel &channel) { task(channel); },
      [&](size_t, StringRef message) { return receive(message); },
      [&](size_t, const Ending &ending) { result = ending; });
  return result;
}

Ending
isomer::runWorkerUntil(const Deadline &deadline,
                       function_ref<void(function_ref<void(StringRef)>)> task,
                       function_ref<bool(StringRef)> receive) {
  struct Header {
    double work;
    bool hasClockStruck;
  };
  Deadline own = deadline.share(1);
  double granted = own.remaining(), charged = 0;
  auto work = [&](const Channel &channel) {
    Channel::setProcessorTimer(Deadline::backstopFor(granted));
    task([&](StringRef message) {
      Header header{own.elapsed(), own.hasClockStruck()};
      channel.send(
          std::string(reinterpret_cast<char *>(&header), sizeof header) +
          message.str());
    });
  };
  Ending ending = runWorker({}, work, [&](StringRef message) {
    Header header{};
    std::memcpy(&header, message.data(), sizeof header);
    own.chargeSeconds(header.work - std::exchange(charged, header.work));
    if (header.hasClockStruck)
      own.noteClockStruck();
    return receive(message.drop_front(sizeof header));
  });
  // It may well have been about to use all that it had.
  if (ending.kind == Ending::TimedOut) {
    own.chargeSeconds(std::max(granted - charged, 0.0));
    own.noteClockStruck();
  }
  return ending;
}

WorkerPool::WorkerPool() = default;

WorkerPool::~WorkerPool() {
  for (Member &member : members)
    member.process->stop(Ending::Finished);
}

void WorkerPool::start(WorkerLimits limits,
                       function_ref<void(const Channel &)> task,
                       std::function<void(StringRef)> receive,
                       std::function<void(const Ending &)> finish) {
  members.push_back({std::make_unique<Process>(limits, task),
                     std::move(receive), std::move(finish)});
}

void WorkerPool::wait(double seconds) {
  advance(
      llvm::map_range(
          members, [](Member &member) -> Process & { return *member.process; }),
      seconds);
  for (Member &member : members) {
    while (std::optional<std::string> message = member.process->nextMessage())
      member.receive(*message);
    if (member.process->ending)
      member.finish(*member.process->ending);
  }
  llvm::erase_if(members, [](const Member &member) {
    return member.process->ending.has_value();
  });
}

#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/allocator_interface.h>

void __sanitizer_malloc_hook(const volatile void *, size_t size) {
  rlimit limit{};
  if (size >= 1 << 20 && getrlimit(RLIMIT_RSS, &limit) == 0 &&
      __sanitizer_get_current_allocated_bytes() > limit.rlim_cur)
    _exit(outOfMemoryStatus);
}

/// A Solver keeps its context on purpose.
extern "C" const char *__lsan_default_suppressions() {
  return "leak:isomer::Solver::ask";
}

/// MLIR's library has no sanitizer, and reuses memory that its inline code here
/// has poisoned. An abort lets a worker's parent see the frames.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_container_overflow=0:abort_on_error=1:"
         "handle_segv=0";
}
#endif
