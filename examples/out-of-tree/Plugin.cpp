// What the ops mean, and the plugin that tells isomer.

#include "Dsp.h"
#include "semantics/Extension.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace isomer;

static Scalar average(Scalar x, Scalar y) {
  Type wide = Type::integer(x.width() + 1);
  return convert((convert(x, wide) + convert(y, wide)) >> 1, x.type());
}

static Array reverse(Translator &b, dsp::ReverseOp op) {
  Array signal = b[op.getSignal()];
  return b.tabulate(signal.extents(), [&](Index i) {
    return signal(signal.extent(0) - 1 - i[0]);
  });
}

static void addRules(Rules &rules) {
  rules.elementwise<dsp::AverageOp>(average);
  rules.add<dsp::ReverseOp>(reverse);
}

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "dsp", "1",
          [](mlir::DialectRegistry *registry) {
            registry->insert<dsp::DspDialect>();
            registerSemantics<dsp::DspDialect, addRules>(*registry);
          }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "dsp", "1", dsp::registerLoweringPass};
}
