// The memory that isomer shares with a guest, the process that runs generated
// code. Both map it at one address, so pointers into it need no translation.
// This header is freestanding.

#ifndef ISOMER_KERNELS_GUEST_ARENA_H
#define ISOMER_KERNELS_GUEST_ARENA_H

#include <stddef.h>
#include <stdint.h>

namespace isomer::guest {

/// The guest writes a byte to the bell when it is ready, and runs the program
/// once for each byte that it reads.
inline constexpr int bellDescriptor = 3, arenaDescriptor = 4;

/// The exit statuses of a guest that cannot go on.
enum Status : int {
  NoArena = 72,
  NoVectorLength,
  Aborted,
};

/// A buffer, between two margins. All three begin filled with a pattern.
struct Block {
  /// A whole row of the largest tile.
  static constexpr size_t margin = 256;

  uint64_t size;
  /// Neighbours differ in it, so that a copy between two margins shows.
  uint8_t pattern;

  char *data() { return reinterpret_cast<char *>(this) + margin; }
  Block *next() {
    return reinterpret_cast<Block *>(data() + (size / margin + 2) * margin);
  }
};

/// One call of MLIR's library for `vector.print`.
struct Printed {
  enum Kind : uint64_t {
    Signed,
    Unsigned,
    F16,
    BF16,
    F32,
    F64,
    Open,
    Close,
    Comma,
    NewLine,
    Text,
  };
  /// A text is known by its hash, which is FNV-1a.
  static uint64_t hashOf(const char *text) {
    uint64_t hash = 0xCBF2'9CE4'8422'2325;
    for (; *text; ++text)
      hash = (hash ^ static_cast<uint8_t>(*text)) * 0x100'0000'01B3;
    return hash;
  }

  Kind kind;
  uint64_t bits;
};

struct Arena {
  /// Far from where Linux, QEMU and the sanitizers put anything.
  static constexpr uintptr_t address = 0x2000'0000'0000;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  static Arena &get() { return *reinterpret_cast<Arena *>(address); }

  /// The bytes that this run may use.
  uint64_t limit;
  /// The length of a streaming vector for this run.
  uint64_t vectorBytes;
  /// The argument of the program.
  void *frame;
  Block *end;
  uint64_t numBlocks;
  /// The guest gave the run up for want of memory. That is too common with
  /// hostile sizes to start a new guest for.
  bool isExhausted;
  /// For the guest, to get out of the program then.
  void *escape;
  /// What the program has printed. Only the first `maxPrinted` are kept.
  Printed *printed;
  uint64_t numPrinted, maxPrinted;

  void print(Printed::Kind kind, uint64_t bits = 0) {
    if (numPrinted++ < maxPrinted)
      printed[numPrinted - 1] = {kind, bits};
  }

  Block *begin() {
    return reinterpret_cast<Block *>(reinterpret_cast<char *>(this) +
                                     Block::margin);
  }
  uint64_t used() const { return reinterpret_cast<uintptr_t>(end) - address; }

  /// Null if there is no room. Nothing is freed until the next run.
  char *allocate(uint64_t size) {
    isExhausted = size > limit || used() + size + 3 * Block::margin > limit;
    if (isExhausted)
      return nullptr;
    Block *block = end;
    // As a float of any width it is huge, so that no sum absorbs it.
    *block = {size, static_cast<uint8_t>(0x70 + numBlocks++ % 11)};
    end = block->next();
    auto *start = reinterpret_cast<char *>(block + 1);
    __builtin_memset(start, block->pattern,
                     reinterpret_cast<char *>(end) - start);
    return block->data();
  }
};

} // namespace isomer::guest

#endif // ISOMER_KERNELS_GUEST_ARENA_H
