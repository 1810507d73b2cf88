#include "oracles/native/Guest.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cmath>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace isomer;
using guest::Arena;
using llvm::createStringError;
using llvm::formatv;
using llvm::StringRef;

MemoryFile::MemoryFile(StringRef contents)
    : descriptor(memfd_create("isomer", 0)) {
  if (descriptor < 0)
    llvm::reportFatalUsageError(llvm::Twine("cannot make a file in memory: ") +
                                std::strerror(errno));
  llvm::raw_fd_ostream(descriptor, /*shouldClose=*/false) << contents;
}

MemoryFile::~MemoryFile() { close(descriptor); }

std::string MemoryFile::path() const {
  return formatv("/proc/self/fd/{0}", descriptor);
}

std::string MemoryFile::contents() const {
  auto buffer = llvm::MemoryBuffer::getFile(path());
  return buffer ? (*buffer)->getBuffer().str() : "";
}

llvm::Expected<std::unique_ptr<SharedArena>>
SharedArena::create(uint64_t capacity) {
  auto arena = std::make_unique<SharedArena>();
  if (ftruncate(arena->file.descriptor, static_cast<off_t>(capacity)) != 0 ||
      mmap(&Arena::get(), capacity, PROT_READ | PROT_WRITE,
           MAP_SHARED | MAP_FIXED_NOREPLACE, arena->file.descriptor,
           0) == MAP_FAILED)
    return createStringError(llvm::Twine("cannot share memory with a guest: ") +
                             std::strerror(errno));
  arena->capacity = capacity;
  return arena;
}

SharedArena::~SharedArena() { munmap(&Arena::get(), capacity); }

Arena &SharedArena::reset(uint64_t limit, int64_t vscale) const {
  Arena &arena = Arena::get();
  arena = {.limit = std::min(limit, capacity),
           .vectorBytes = static_cast<uint64_t>(vscale) * 16,
           .frame = nullptr,
           .end = arena.begin(),
           .numBlocks = 0,
           .isExhausted = false,
           .escape = nullptr,
           .printed = nullptr,
           .numPrinted = 0,
           .maxPrinted = 0};
  return arena;
}

static void becomeGuest(int bell, int arena, int log) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // QEMU dies of its guest's signal, and would write two core files.
  rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  // Either may have the number that the other is to get.
  bell = fcntl(bell, F_DUPFD, guest::arenaDescriptor + 1);
  dup2(arena, guest::arenaDescriptor);
  dup2(bell, guest::bellDescriptor);
}

llvm::Error Guest::start(Deadline deadline) {
  if (pid > 0)
    return llvm::Error::success();
  MemoryFile log;
  int ends[2];
  llvm::outs().flush();
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0)
    pid = fork();
  if (pid < 0)
    return createStringError(std::strerror(errno));
  if (pid == 0) {
    close(ends[0]);
    becomeGuest(ends[1], arena.file.descriptor, log.descriptor);
    launch();
    _exit(1);
  }
  close(ends[1]);
  bell = ends[0];

  Outcome outcome = wait(deadline);
  if (outcome.kind == Outcome::Returned)
    return llvm::Error::success();
  if (outcome.kind == Outcome::TimedOut)
    return createStringError("time ran out");
  std::string output = log.contents();
  return createStringError(output.empty()
                               ? "it " + outcome.description
                               : StringRef(output).split('\n').first.str());
}

Guest::Outcome Guest::run(double seconds) {
  send(bell, "", 1, MSG_NOSIGNAL);
  Outcome outcome = wait(Deadline(seconds));
  if (outcome.kind == Outcome::Returned && Arena::get().isExhausted)
    return {Outcome::GaveUp, "runs out of memory"};
  return outcome;
}

static Guest::Outcome outcomeOf(int status) {
  using enum Guest::Outcome::Kind;
  // Only the kernel sends SIGKILL, when it is short of memory.
  if (WIFSIGNALED(status))
    return {WTERMSIG(status) == SIGKILL ? GaveUp : Trapped,
            formatv("traps ({0})", strsignal(WTERMSIG(status)))};
  switch (WEXITSTATUS(status)) {
  case guest::NoArena:
    return {GaveUp, "cannot map the shared memory"};
  case guest::NoVectorLength:
    return {GaveUp, "cannot set the streaming vector length"};
  case guest::Aborted:
    return {Trapped, "aborts"};
  default:
    return {Trapped, formatv("exits with status {0}", WEXITSTATUS(status))};
  }
}

Guest::Outcome Guest::wait(Deadline deadline) {
  pollfd ready{bell, POLLIN, 0};
  auto milliseconds = [&] {
    return static_cast<int>(
        std::ceil(std::min(deadline.remaining(), 60.0) * 1000));
  };
  while (poll(&ready, 1, milliseconds()) <= 0)
    if (deadline.hasPassed()) {
      stop();
      return {Outcome::TimedOut, "does not end"};
    }
  char byte = 0;
  return read(bell, &byte, 1) == 1 ? Outcome() : outcomeOf(stop());
}

int Guest::stop() {
  int status = 0;
  if (pid <= 0)
    return status;
  // One that has begun to exit keeps its own status.
  kill(pid, SIGKILL);
  waitpid(std::exchange(pid, -1), &status, 0);
  close(bell);
  return status;
}
