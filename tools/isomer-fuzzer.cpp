// A plain libFuzzer target for one rewrite, which stops at its first finding.
// It takes libFuzzer's flags, and --rewrite=NAME, --drop-guard=NAME and
// --fp=POLICY.

#include "fuzz/engine/Fuzzer.h"
#include "fuzz/run/Campaign.h"
#include "reports/Terminal.h"

#include "llvm/Support/Path.h"

using namespace isomer;

namespace {
struct RewriteFuzzer : Fuzzer {
  using Fuzzer::Fuzzer;

  bool test(StringRef program) override {
    InProcessChecker &own = load(program);
    if (!own.program()) {
      llvm::errs() << "isomer-fuzzer: skipped an input that is not valid IR\n";
      return false;
    }
    CheckOutcome outcome = own.transformAndCheck(*coverage);
    if (outcome.suspect) {
      print(llvm::errs(), *outcome.suspect);
      std::abort();
    }
    return outcome.isDefined;
  }

  std::unique_ptr<Coverage> coverage = std::make_unique<Coverage>();
};
} // namespace

int main(int argc, char **argv) {
  std::vector<std::string> arguments(argv, argv + argc);
  StringRef name = llvm::sys::path::filename(argv[0]);
  name.consume_back("-fuzzer");
  Recipe recipe{.rewrite = name.str()};
  Options options;
  llvm::ExitOnError orExit("isomer-fuzzer: ", BadInput);
  // libFuzzer leaves flags with two dashes alone.
  for (StringRef flag : arguments)
    if (flag.consume_front("--rewrite="))
      recipe.rewrite = flag;
    else if (flag.consume_front("--drop-guard="))
      recipe.droppedGuards.push_back(flag.str());
    else if (const auto *name = llvm::find(policyNames, flag.substr(5));
             flag.starts_with("--fp=") && name != std::end(policyNames))
      options.policy = static_cast<FloatPolicy>(name - policyNames);
    else if (flag.starts_with("--"))
      orExit(llvm::createStringError("the options are --rewrite, --drop-guard, "
                                     "--fp, and those of -help=1"));

  registerPasses();
  FuzzTarget target = orExit(FuzzTarget::create(recipe, options, {}));
  return RewriteFuzzer(target.setup, target.generator, nullptr).run(arguments);
}
