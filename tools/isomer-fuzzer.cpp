// A plain libFuzzer target for one rewrite, which stops at its first finding.
// It takes libFuzzer's flags, and --rewrite=NAME, --drop-guard=NAME,
// --fp=exact.

#include "fuzz/engine/Fuzzer.h"
#include "fuzz/run/Campaign.h"
#include "reports/Terminal.h"

#include "llvm/Support/Path.h"

using namespace isomer;

namespace {
struct RewriteFuzzer : Fuzzer {
  using Fuzzer::Fuzzer;

  bool test(StringRef program) override {
    Examiner &own = load(program);
    Exam exam = own.program() ? own.examine(*coverage) : Exam();
    if (exam.suspect) {
      print(llvm::errs(), *exam.suspect);
      std::abort();
    }
    return exam.isDefined;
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
  // libFuzzer leaves flags with two dashes alone.
  for (StringRef flag : arguments)
    if (flag.consume_front("--rewrite="))
      recipe.rewrite = flag;
    else if (flag.consume_front("--drop-guard="))
      recipe.droppedGuards.push_back(flag.str());
    else if (flag == "--fp=exact")
      options.policy = FloatPolicy::Exact;
    else if (flag.starts_with("--"))
      llvm::reportFatalUsageError("there is no option " + flag);

  registerPasses();
  Target target = llvm::ExitOnError("isomer-fuzzer: ", BadInput)(
      Target::create(recipe, options, {}));
  return RewriteFuzzer(target.setup, target.generator, nullptr).run(arguments);
}
