#include "reports/digest/Formats.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace isomer;

/// Those of `isomer verify` or `isomer check` that give the same check.
static std::vector<std::string> flagsOf(const StoredFinding &finding) {
  const Recipe &recipe = finding.recipe;
  const Options &options = finding.options;
  std::vector<std::string> flags;
  auto addIf = [&](bool condition, const llvm::Twine &flag) {
    if (condition)
      flags.push_back(flag.str());
  };
  addIf(recipe.passes.has_value(),
        "--passes=" +
            llvm::join(llvm::split(recipe.passes.value_or(""), '\n'), " "));
  addIf(recipe.rewrite.has_value(), "--rewrite=" + recipe.rewrite.value_or(""));
  addIf(!recipe.droppedGuards.empty(),
        "--drop-guard=" + llvm::join(recipe.droppedGuards, ","));
  addIf(recipe.isAsPublished, "--as-published");
  addIf(recipe.exec != Exec::None,
        "--exec=" + execNames[static_cast<size_t>(recipe.exec)]);
  llvm::append_range(flags, recipe.replayFlags());
  addIf(options.policy != FloatPolicy::Spec, "--fp=" + nameOf(options.policy));
  addIf(options.assumesFinite, "--assume-finite");
  addIf(options.allowsPoisonInputs, "--poison-inputs");
  addIf(!options.allowsAliasing, "--alias=false");
  for (const std::string &condition : options.assumptions)
    flags.push_back("--assume=" + condition);
  addIf(options.allowsUnregisteredDialects, "--allow-unregistered-dialect");
  addIf(options.seed != 0, "--seed=" + llvm::Twine(options.seed));
  // To decline the input is one way to fix a crash.
  addIf(finding.origin.verdict == Verdict::Crashed, "--require=none");
  return flags;
}

void isomer::printLitTest(llvm::raw_ostream &out,
                          const Digest::Finding &finding) {
  const StoredFinding &stored = *finding.stored;
  std::string flags =
      llvm::join(llvm::split(shellLine(flagsOf(stored)), '%'), "%%");
  if (stored.recipe.isCheck)
    out << "// RUN: split-file %s %t\n"
        << "// RUN: isomer check %t/before.mlir %t/after.mlir";
  else
    out << "// RUN: isomer verify %s";
  // After END. lit reads no more, so nothing in the IR can pose as a RUN line.
  out << (flags.empty() ? "" : " ") << flags << "\n// END.\n\n"
      << "// A regression test for " << finding.id << ".\n";
  if (stored.recipe.isCheck)
    out << "//--- before.mlir\n"
        << finding.before << "//--- after.mlir\n"
        << finding.after;
  else
    out << finding.before;
}
