#include "support/Backtrace.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/MemAlloc.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <dlfcn.h>
#include <execinfo.h>

using namespace isomer;

static constexpr size_t numTopFrames = 3, handlerStackBytes = 1 << 16;
/// An address that comes up so often is part of a recursion without end.
static constexpr int numRepeats = 5;

/// A handler has no argument of ours, so the trace lies in its stack's base.
static void record(int signal) {
  stack_t stack;
  sigaltstack(nullptr, &stack);
  Backtrace &trace = **static_cast<Backtrace **>(stack.ss_sp);
  trace.size = backtrace(trace.addresses, std::size(trace.addresses));
  std::raise(signal);
}

void Backtrace::recordOnCrash() {
  // The first call allocates, which a broken heap would not survive.
  backtrace(addresses, 1);
  stack_t stack{llvm::safe_malloc(handlerStackBytes), 0, handlerStackBytes};
  *static_cast<Backtrace **>(stack.ss_sp) = this;
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = record;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(signal, &action, nullptr);
}

/// Without its parameters. Empty if it has none that is of use.
static std::string nameAt(void *address) {
  Dl_info info;
  llvm::ItaniumPartialDemangler demangler;
  if (!dladdr(address, &info) || !info.dli_sname ||
      llvm::sys::path::filename(info.dli_fname).starts_with("libstdc++") ||
      demangler.partialDemangle(info.dli_sname) || !demangler.isFunction())
    return "";
  std::unique_ptr<char, decltype(&std::free)> name(
      demangler.getFunctionName(nullptr, nullptr), std::free);
  return name.get();
}

std::vector<std::string> Backtrace::topFrames() const {
  std::vector<void *> all(addresses, addresses + size), repeated;
  llvm::copy_if(all, std::back_inserter(repeated), [&](void *address) {
    return llvm::count(all, address) >= numRepeats;
  });
  // Nested regions repeat frames too, but they do not fill the trace.
  if (4 * repeated.size() < 3 * std::size(addresses))
    repeated.clear();
  std::vector<std::string> names;
  for (void *address : repeated.empty() ? all : repeated)
    if (std::string name = nameAt(address);
        !name.empty() && !llvm::is_contained(names, name))
      names.push_back(name);
  // Where in its cycle a recursion runs out of stack is chance.
  if (!repeated.empty())
    llvm::sort(names);
  names.resize(std::min(names.size(), numTopFrames));
  return names;
}
