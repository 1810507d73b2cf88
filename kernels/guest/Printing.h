// The functions that `vector.print` is lowered to. They print into the arena.
// This header is freestanding.

#ifndef ISOMER_KERNELS_GUEST_PRINTING_H
#define ISOMER_KERNELS_GUEST_PRINTING_H

#include "kernels/guest/Arena.h"

namespace isomer::guest {

template <Printed::Kind Kind, typename T>
void printNumber(T number) {
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &number, sizeof number);
  Arena::get().print(Kind, bits);
}

template <Printed::Kind Kind>
void printMark() {
  Arena::get().print(Kind);
}

inline void printText(const char *text) {
  Arena::get().print(Printed::Text, Printed::hashOf(text));
}

} // namespace isomer::guest

#endif // ISOMER_KERNELS_GUEST_PRINTING_H
