#include "patterns/proof/Study.h"
#include "patterns/proof/Proofs.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace isomer::patterns {

static constexpr unsigned numTrials = 1000;

Study::Study(const Workbench &bench, pdl::PatternOp pattern, Insight insight)
    : bench(bench), matches(pattern, bench.catalog, insight),
      own(bench.pass ? std::nullopt : std::make_optional<PdlSubject>(pattern)),
      sampler(matches, bench.pass ? *bench.pass : *own, &bench.checker,
              bench.checker.options.seed) {}

std::vector<Trial *> Study::wrongTrials() {
  std::vector<Trial *> wrong;
  for (Outcome outcome : {Outcome::Different, Outcome::Broken})
    for (bool isExotic : {false, true})
      for (Trial &trial : sampler.trials)
        if (trial.outcome == outcome && trial.instance.isExotic == isExotic)
          wrong.push_back(&trial);
  return wrong;
}

Result Study::assess(ArrayRef<Choices> seeds) {
  Deadline &deadline = bench.checker.deadline;
  llvm::SaveAndRestore limited(
      deadline, deadline.after(std::min(bench.seconds, deadline.remaining())));
  for (const Choices &seed : seeds)
    sampler.add(seed);
  {
    llvm::SaveAndRestore share(deadline, deadline.share(0.5));
    sampler.explore(numTrials, {}, [](const Trial &trial) {
      return trial.outcome == Outcome::Different && !trial.instance.isExotic;
    });
  }
  Result result;
  if (wrongTrials().empty())
    result = proveInstances(*this);
  result.runs =
      std::ranges::count(sampler.trials, Outcome::Right, &Trial::outcome);
  if (std::vector<Trial *> wrong = wrongTrials(); !wrong.empty())
    result.verdict = wrong[0]->outcome == Outcome::Different
                         ? Verdict::Different
                         : Verdict::Crashed;
  return result;
}

} // namespace isomer::patterns
