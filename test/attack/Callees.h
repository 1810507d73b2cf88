// Hostile bodies for the external functions of a module. They log all that they
// can see, keep each buffer, overwrite what they keep, and may not return.

#ifndef ISOMER_TEST_ATTACK_CALLEES_H
#define ISOMER_TEST_ATTACK_CALLEES_H

#include "mlir/IR/BuiltinOps.h"

#include <array>
#include <bitset>

namespace isomer {

/// What the callees of one run share. Machine code runs in a process of its
/// own, so this has to be in shared memory.
struct Outside {
  static constexpr size_t maxWords = 1 << 16, maxBuffers = 64, maxCalls = 256,
                          maxRank = 8;
  struct Buffer {
    char *base, *first;
    int64_t bits, fractionBits, rank;
    std::array<int64_t, maxRank> sizes, strides;
    bool isFreed;
  };

  /// The first run of a pair says which buffers are there at each call.
  void start(bool isFirst, int64_t numReturning);
  llvm::ArrayRef<int64_t> log() const {
    return llvm::ArrayRef(words).take_front(numWords);
  }
  /// Stands in the log for an element that nothing has written.
  static constexpr int64_t unwritten = 0x0123'4567'89AB'CDEF;

  bool isFirst, hasExited, isFull;
  int64_t numReturning;
  size_t numCalls, numWords, numBuffers;
  Buffer next;
  std::array<Buffer, maxBuffers> buffers;
  std::array<std::bitset<maxBuffers>, maxCalls> isThere;
  std::array<int64_t, maxWords> words;
};

/// False if some function takes or gives what these callees cannot handle.
bool linkCallees(mlir::ModuleOp module, Outside &outside);

} // namespace isomer

#endif // ISOMER_TEST_ATTACK_CALLEES_H
