#include "Dsp.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::registerAllPasses();
  dsp::registerLoweringPass();
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  registry.insert<dsp::DspDialect>();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "The dsp compiler\n", registry));
}
