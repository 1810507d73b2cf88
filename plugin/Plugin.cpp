// The rewrites, the validating pass and the onnx dialect for a stock mlir-opt,
// through
// --load-pass-plugin and --load-dialect-plugin.

#include "dialects/onnx/Onnx.h"
#include "plugin/ValidatePass.h"
#include "rewrites/Rewrite.h"
#include "support/Version.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "isomer", isomer::version, [] {
            isomer::registerRewritePasses();
            isomer::registerValidatePass();
          }};
}

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "isomer", isomer::version,
          [](mlir::DialectRegistry *registry) {
            registry->insert<isomer::onnx::OnnxDialect>();
          }};
}
