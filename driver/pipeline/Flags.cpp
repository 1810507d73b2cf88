#include "driver/pipeline/Flags.h"

#include "mlir/Pass/PassRegistry.h"

using namespace isomer;
using llvm::StringRef;

/// Those of MLIR 22's own mlir-opt.
static constexpr StringRef idleFlags[] = {
    "debug",
    "debug-only",
    "dump-pass-pipeline",
    "elide-resource-data-from-bytecode",
    "emit-bytecode",
    "emit-bytecode-version",
    "help",
    "info-output-file",
    "list-passes",
    "log-actions-to",
    "log-mlir-actions-filter",
    "mlir-debug-counter",
    "mlir-diagnostic-verbosity-level",
    "mlir-disable-diagnostic-notes",
    "mlir-disable-threading",
    "mlir-elide-elementsattrs-if-larger",
    "mlir-elide-resource-strings-if-larger",
    "mlir-enable-debugger-hook",
    "mlir-generate-reproducer",
    "mlir-output-format",
    "mlir-pass-pipeline-crash-reproducer",
    "mlir-pass-pipeline-local-reproducer",
    "mlir-pass-statistics",
    "mlir-pass-statistics-display",
    "mlir-pretty-debuginfo",
    "mlir-print-assume-verified",
    "mlir-print-debug-counter",
    "mlir-print-debuginfo",
    "mlir-print-elementsattrs-with-hex-if-larger",
    "mlir-print-ir-after",
    "mlir-print-ir-after-all",
    "mlir-print-ir-after-change",
    "mlir-print-ir-after-failure",
    "mlir-print-ir-before",
    "mlir-print-ir-before-all",
    "mlir-print-ir-module-scope",
    "mlir-print-ir-tree-dir",
    "mlir-print-local-scope",
    "mlir-print-op-generic",
    "mlir-print-op-on-diagnostic",
    "mlir-print-skip-regions",
    "mlir-print-stacktrace-on-diagnostic",
    "mlir-print-unique-ssa-ids",
    "mlir-print-value-users",
    "mlir-timing",
    "mlir-timing-display",
    "mlir-use-nameloc-as-prefix",
    "mlir-very-unsafe-disable-verifier-on-parsing",
    "no-implicit-module",
    "o",
    "output-split-marker",
    "profile-actions-to",
    "remark-format",
    "remark-policy",
    "remarks-filter",
    "remarks-filter-analyse",
    "remarks-filter-failed",
    "remarks-filter-missed",
    "remarks-filter-passed",
    "remarks-output-file",
    "show-dialects",
    "split-input-file",
    "stats",
    "verify-diagnostics",
    "verify-each",
    "verify-roundtrip",
    "version"};

FlagKind isomer::kindOfFlag(StringRef name, const Toolchain &tools) {
  if (llvm::is_contained({"load", "load-dialect-plugin", "load-pass-plugin"},
                         name))
    return FlagKind::LoadsCode;
  const OptProgram *program = tools.program.get();
  if (program ? program->passes.contains(name)
              : mlir::PassInfo::lookup(name) ||
                    mlir::PassPipelineInfo::lookup(name))
    return FlagKind::Pass;
  if (llvm::is_contained(idleFlags, name))
    return FlagKind::Idle;
  if (!program || !program->settings.contains(name))
    return FlagKind::Pass;
  // Another release has other ways to print.
  return name.starts_with("mlir-print-") || name.starts_with("mlir-elide-")
             ? FlagKind::Idle
             : FlagKind::Setting;
}
