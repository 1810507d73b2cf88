// A plugin with the C++ constraints of natives.test.

#include "rewrites/predicates/Conditions.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

using namespace mlir;

static LogicalResult isBelow(Attribute attr, uint64_t limit) {
  APInt value;
  return success(matchPattern(attr, m_ConstantInt(&value)) && value.ult(limit));
}

static void addConstraints(PDLPatternModule &patterns) {
  patterns.registerConstraintFunction(
      "IsNothing",
      [](PatternRewriter &, Attribute attr) { return isBelow(attr, 1); });
  patterns.registerConstraintFunction(
      "IsSmall",
      [](PatternRewriter &, Attribute attr) { return isBelow(attr, 3); });
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "natives", "1",
          [](DialectRegistry *registry) {
            isomer::predicates::registerNatives<addConstraints>(*registry);
          }};
}
