// mlir-opt with isomer's rewrites, its validating pass and its onnx dialect.

#include "dialects/onnx/Onnx.h"
#include "plugin/ValidatePass.h"
#include "rewrites/Rewrite.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::registerAllPasses();
  isomer::registerRewritePasses();
  isomer::registerValidatePass();
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  registry.insert<isomer::onnx::OnnxDialect>();
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc, argv, "mlir-opt with isomer's rewrites\n", registry));
}
