// The rewrites for a stock mlir-opt, through --load-pass-plugin.

#include "rewrites/Rewrite.h"

#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "isomer", ISOMER_VERSION,
          isomer::registerRewritePasses};
}
