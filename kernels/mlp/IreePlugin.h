// Makes the library an executable plugin of IREE. The layouts are those of
// version 0.1 in its runtime/src/iree/hal/local/executable_plugin.h.

#ifndef ISOMER_KERNELS_MLP_IREEPLUGIN_H
#define ISOMER_KERNELS_MLP_IREEPLUGIN_H

#include <cstddef>
#include <cstdint>

namespace isomer::iree {

/// It has the size of a pointer.
enum Status : uintptr_t {
  Ok = 0,
  NotFound = 5
}; // NOLINT(performance-enum-size)
inline constexpr uint32_t missesOptional = 1;

struct Header {
  uint32_t version;
  const char *name, *description;
  uint32_t features = 0, sanitizer = 0;
  uint64_t reserved[8] = {};
};

/// A name that begins with `?` is optional.
struct Imports {
  size_t count;
  const char *const *names;
  void **functions, **contexts;
};

struct Plugin {
  const Header *header;
  Status (*load)(const void *environment, size_t numParameters,
                 const void *parameters, void **self);
  void (*unload)(void *self);
  Status (*resolve)(void *self, const Imports *imports, uint32_t *resolution);
};

} // namespace isomer::iree

/// The start of a Plugin, or null if the runtime is too old for it.
extern "C" const isomer::iree::Header *const *
// NOLINTNEXTLINE(readability-identifier-naming): the ABI has this name.
iree_hal_executable_plugin_query(uint32_t maxVersion, void *reserved);

#endif // ISOMER_KERNELS_MLP_IREEPLUGIN_H
