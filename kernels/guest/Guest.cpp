// The program that QEMU runs: a loop around the generated code, and the little
// that such code asks of a C library. It uses general registers only, so it
// runs in or out of streaming mode, and leaves ZA alone.

#include "kernels/guest/Printing.h"

using namespace isomer::guest;

// In Start.S.
extern "C" int64_t systemCall(int64_t number, int64_t, int64_t = 0, int64_t = 0,
                              int64_t = 0, int64_t = 0, int64_t = 0);
extern "C" void enter(void *frame);
extern "C" [[noreturn]] void abandon();

// The numbers of Linux on AArch64.
static constexpr int64_t sysLseek = 62, sysRead = 63, sysWrite = 64,
                         sysExit = 93, sysPrctl = 167, sysMmap = 222;
static constexpr int64_t seekEnd = 2, readWrite = 3, sharedFixed = 0x11;
static constexpr int64_t setStreamingLength = 63, lengthMask = 0xFFFF;

[[noreturn]] static void leave(int status) {
  systemCall(sysExit, status);
  __builtin_unreachable();
}

static bool ring(int64_t call) {
  char byte = 0;
  return systemCall(call, bellDescriptor, reinterpret_cast<int64_t>(&byte),
                    1) == 1;
}

extern "C" void mapArena() {
  int64_t capacity = systemCall(sysLseek, arenaDescriptor, 0, seekEnd);
  if (systemCall(sysMmap, Arena::address, capacity, readWrite, sharedFixed,
                 arenaDescriptor) != Arena::address)
    leave(NoArena);
}

extern "C" [[noreturn]] void serve() {
  Arena &arena = Arena::get();
  while (ring(sysWrite) && ring(sysRead)) {
    // Linux grants another length without a word if it lacks this one.
    auto length = static_cast<int64_t>(arena.vectorBytes);
    if ((systemCall(sysPrctl, setStreamingLength, length) & lengthMask) !=
        length)
      leave(NoVectorLength);
    enter(arena.frame);
  }
  leave(0);
}

namespace {
struct UnrankedMemRef {
  int64_t rank;
  /// Two pointers, the offset, the sizes and the strides.
  const int64_t *descriptor;

  int64_t size(int64_t dim) const { return descriptor[3 + dim]; }
  int64_t stride(int64_t dim) const { return descriptor[3 + rank + dim]; }
  char *element(int64_t offset, int64_t bytes) const {
    return reinterpret_cast<char *const *>(descriptor)[1] +
           (descriptor[2] + offset) * bytes;
  }
};
} // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" {

void *malloc(size_t size) {
  void *data = Arena::get().allocate(size);
  if (!data)
    abandon();
  return data;
}
void free(void *) {}
void abort() { leave(Aborted); }
int puts(const char *) { return 0; }

void printI64(int64_t x) { printNumber<Printed::Signed>(x); }
void printU64(uint64_t x) { printNumber<Printed::Unsigned>(x); }
void printF16(uint16_t x) { printNumber<Printed::F16>(x); }
void printBF16(uint16_t x) { printNumber<Printed::BF16>(x); }
// Start.S moves these out of their registers.
void printF32Bits(uint32_t x) { printNumber<Printed::F32>(x); }
void printF64Bits(uint64_t x) { printNumber<Printed::F64>(x); }
void printOpen() { printMark<Printed::Open>(); }
void printClose() { printMark<Printed::Close>(); }
void printComma() { printMark<Printed::Comma>(); }
void printNewline() { printMark<Printed::NewLine>(); }
void printString(const char *text) { printText(text); }

void *memset(void *to, int byte, size_t size) {
  auto *at = static_cast<char *>(to);
  uint64_t word = static_cast<uint8_t>(byte) * 0x0101'0101'0101'0101U;
  for (; size >= sizeof word; size -= sizeof word, at += sizeof word)
    __builtin_memcpy(at, &word, sizeof word);
  while (size-- > 0)
    *at++ = static_cast<char>(byte);
  return to;
}

void *memmove(void *to, const void *from, size_t size) {
  for (size_t n = 0; n < size; ++n) {
    size_t i = to < from ? n : size - 1 - n;
    static_cast<char *>(to)[i] = static_cast<const char *>(from)[i];
  }
  return to;
}

void memrefCopy(int64_t bytes, UnrankedMemRef *from, UnrankedMemRef *to) {
  int64_t count = 1;
  for (int64_t dim = 0; dim < from->rank; ++dim)
    count *= from->size(dim);
  for (int64_t n = 0; n < count; ++n) {
    int64_t source = 0, target = 0;
    for (int64_t dim = from->rank, rest = n; dim-- > 0;
         rest /= from->size(dim)) {
      source += rest % from->size(dim) * from->stride(dim);
      target += rest % from->size(dim) * to->stride(dim);
    }
    memmove(to->element(target, bytes), from->element(source, bytes), bytes);
  }
}

// LLVM calls the last three from streaming code.
[[gnu::alias("memmove")]] void *memcpy(void *, const void *, size_t);
[[gnu::alias("memmove")]] void *__arm_sc_memcpy(void *, const void *, size_t);
[[gnu::alias("memmove")]] void *__arm_sc_memmove(void *, const void *, size_t);
[[gnu::alias("memset")]] void *__arm_sc_memset(void *, int, size_t);
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
