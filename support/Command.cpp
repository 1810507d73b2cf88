#include "support/Command.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace isomer;

namespace {
class MemoryFile {
public:
  explicit MemoryFile(llvm::StringRef text = "") {
    llvm::raw_fd_ostream(descriptor, /*shouldClose=*/false) << text;
    lseek(descriptor, 0, SEEK_SET);
  }
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile() { close(descriptor); }

  std::string text() const {
    std::string bytes(lseek(descriptor, 0, SEEK_END), 0);
    bytes.resize(
        std::max<ssize_t>(pread(descriptor, bytes.data(), bytes.size(), 0), 0));
    return bytes;
  }

  const int descriptor = memfd_create("isomer", MFD_CLOEXEC);
};
} // namespace

llvm::Expected<std::string> isomer::findProgram(llvm::StringRef name) {
  llvm::ErrorOr<std::string> path = std::errc::no_such_file_or_directory;
  if (!name.empty())
    path = llvm::sys::findProgramByName(name);
  if (!path || !llvm::sys::fs::can_execute(*path))
    return llvm::createStringError("there is no program '" + name + "' to run");
  return *path;
}

CommandOutcome isomer::runCommand(llvm::ArrayRef<std::string> words,
                                  std::string input, WorkerLimits limits) {
  MemoryFile in(std::exchange(input, {})), out, errors;
  auto task = [&](const Channel &) {
    dup2(in.descriptor, STDIN_FILENO);
    dup2(out.descriptor, STDOUT_FILENO);
    dup2(errors.descriptor, STDERR_FILENO);
    // A crash of an LLVM tool is then quick, and reads alike on every machine.
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/1);
    // Left to itself, AddressSanitizer ends a program as a refused input does.
    const char *own = getenv("ASAN_OPTIONS");
    setenv("ASAN_OPTIONS",
           ("abort_on_error=1:detect_leaks=0:" + std::string(own ? own : ""))
               .c_str(),
           /*replace=*/1);
    std::vector<char *> arguments;
    for (const std::string &word : words)
      arguments.push_back(const_cast<char *>(word.c_str()));
    arguments.push_back(nullptr);
    Channel::execute(arguments.data());
  };
  Ending ending = runWorker(limits, task, [](llvm::StringRef) { return true; });
  return {ending, out.text(), errors.text()};
}
