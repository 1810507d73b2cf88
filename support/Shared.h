// An object that a process shares with the workers that it starts later.

#ifndef ISOMER_SUPPORT_SHARED_H
#define ISOMER_SUPPORT_SHARED_H

#include "llvm/Support/ErrorHandling.h"

#include <memory>
#include <sys/mman.h>

namespace isomer {

/// It starts as all zeros, and must hold no pointer.
template <typename T>
class Shared {
public:
  Shared() {
    void *memory = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
      llvm::reportFatalUsageError("cannot share memory with a worker");
    object.reset(static_cast<T *>(memory));
  }

  T &operator*() const { return *object; }
  T *operator->() const { return object.get(); }

private:
  struct Unmap {
    void operator()(T *memory) const { munmap(memory, sizeof(T)); }
  };
  std::unique_ptr<T, Unmap> object;
};

} // namespace isomer

#endif // ISOMER_SUPPORT_SHARED_H
