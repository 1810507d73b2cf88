#include "driver/opt/PassDumps.h"
#include "driver/pipeline/Pipeline.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace isomer;

mlir::LogicalResult PassDumps::Dump::replace(mlir::ModuleOp module) const {
  auto parsed =
      mlir::parseSourceString<mlir::ModuleOp>(program, module.getContext());
  if (parsed)
    module.getBodyRegion().takeBody(parsed->getBodyRegion());
  return mlir::success(bool(parsed));
}

static std::vector<PassDumps::Dump> readDumps(StringRef errors) {
  std::vector<PassDumps::Dump> dumps;
  while (!errors.empty()) {
    auto [line, rest] = errors.split('\n');
    if (std::optional<StringRef> pass = passOfDump(line);
        pass && !line.contains(" Failed (") && !line.contains(" Failed: "))
      dumps.push_back({pass->str(), rest.split("\n\n").first.str()});
    errors = rest;
  }
  return dumps;
}

/// From "… pattern: NAME (%0 = "arith.addi"(…) … loc(…))`".
static PassDumps::Attempt readAttempt(StringRef action) {
  size_t end = std::min(action.find(" (%"), action.find(" (\""));
  StringRef op = action.substr(end).split('"').second.split('"').first;
  StringRef location = action.substr(action.rfind(" loc("));
  location.consume_back(")`");
  return {0, patternName(action.take_front(end)), op.str(),
          location.trim().str(), false};
}

static std::vector<PassDumps::Attempt> readLog(StringRef log) {
  std::vector<PassDumps::Attempt> attempts;
  std::vector<StringRef> running;
  size_t numDumps = 0;
  for (StringRef line : llvm::split(log, '\n')) {
    if (line.contains("] completed `") && !running.empty()) {
      // The passes that only run nested pipelines have no dump.
      numDumps += running.back().starts_with("`pass-execution`") &&
                  !running.back().contains("OpToOpPassAdaptor");
      running.pop_back();
    }
    StringRef action = line.split(" breakpoint) Action ").second;
    if (!action.empty())
      running.push_back(action);
    if (!action.starts_with("`apply-pattern"))
      continue;
    PassDumps::Attempt &attempt = attempts.emplace_back(readAttempt(action));
    attempt.dump = numDumps;
    attempt.isConversion = llvm::any_of(running, [](StringRef outer) {
      return outer.starts_with("apply-conversion");
    });
  }
  return attempts;
}

PassDumps isomer::dumpPasses(const OptCommand &command, StringRef input,
                             std::optional<size_t> maxAttempts) {
  // MLIR cannot both log and count actions.
  std::string watch = maxAttempts ? "--mlir-debug-counter=apply-pattern-skip=0,"
                                    "apply-pattern-count=" +
                                        std::to_string(*maxAttempts)
                                  : "--log-actions-to=-";
  CommandOutcome outcome =
      runOpt(command,
             {watch, "--mlir-print-ir-after-all",
              "--mlir-print-ir-module-scope", "--mlir-print-local-scope"},
             input.str(), {});
  return {readDumps(outcome.errors), readLog(outcome.output),
          outcome.ending.status == 0};
}
