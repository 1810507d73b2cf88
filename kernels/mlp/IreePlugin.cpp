#include "kernels/mlp/IreePlugin.h"
#include "kernels/mlp/MlpExternal.h"

#include <string_view>

using namespace isomer::iree;

static Status load(const void *, size_t, const void *, void **self) {
  *self = nullptr;
  return Ok;
}

/// An import that another plugin has resolved stays as it is.
static Status resolve(void *, const Imports *imports, uint32_t *resolution) {
  Status status = Ok;
  *resolution = 0;
  for (size_t i = 0; i < imports->count; ++i) {
    if (imports->functions[i])
      continue;
    std::string_view name = imports->names[i];
    bool isOptional = name.starts_with('?');
    if (name.substr(isOptional) == "mlp_external") {
      imports->functions[i] = reinterpret_cast<void *>(mlp_external_iree);
      imports->contexts[i] = nullptr;
    } else if (isOptional) {
      *resolution |= missesOptional;
    } else {
      status = NotFound;
    }
  }
  return status;
}

const Header *const *iree_hal_executable_plugin_query(uint32_t maxVersion,
                                                      void *) {
  static constexpr Header header{1, "isomer_mlp", "mlp_external, on Eigen"};
  static constexpr Plugin plugin{&header, load, [](void *) {}, resolve};
  return maxVersion >= header.version ? &plugin.header : nullptr;
}
