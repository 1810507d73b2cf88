#include "patterns/Explain.h"
#include "fuzz/generators/ProgramGenerator.h"
#include "patterns/guards/Learner.h"
#include "patterns/instances/Variants.h"

#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace isomer::patterns {

using llvm::createStringError;
using llvm::formatv;

static constexpr unsigned numPerRound = 100, numRounds = 4;

static std::string describeCause(Variants &variants, Sampler &sampler) {
  std::vector<const Trial *> trials;
  for (const Trial &trial : sampler.trials)
    if (trial.isWrong() || trial.outcome == Outcome::Right)
      trials.push_back(&trial);
  size_t numWrong = llvm::count_if(trials, std::mem_fn(&Trial::isWrong));
  if (trials.size() == 1)
    return "No other types or constants make a program that is rewritten too.";
  Clause cause = numWrong < trials.size()
                     ? learnCause(variants.variables(), trials)
                     : Clause();
  size_t numLeft = llvm::count_if(trials, [&](const Trial *trial) {
    return holds(cause, trial->instance);
  });
  return formatv("{0} This is tested, not proved: of {1} variants of the "
                 "program that are rewritten, {2} are wrong{3}.",
                 numWrong == trials.size()
                     ? "No other type or constant was seen to make it right."
                 : cause.empty() ? "No short condition says when it goes wrong."
                                 : "It goes wrong only when " +
                                       describe(Formula{cause}) + ".",
                 trials.size(), numWrong,
                 cause.empty() ? ""
                 : numLeft == numWrong
                     ? ", and those are just the ones that meet the condition"
                     : formatv(", and {0} right ones meet the condition too",
                               numLeft - numWrong)
                           .str());
}

/// Empty if the program itself is not wrong.
static std::string explainHere(const StoredFinding &finding, const Setup &setup,
                               const Chunk &chunk) {
  Channel::silence();
  llvm::CrashRecoveryContext::Enable();
  Source source(chunk, setup.options);
  if (!source.module())
    return "";
  ProgramGenerator::loadDialects(source.context);
  source.context.printOpOnDiagnostic(false);
  ScopedDiagnosticHandler silence(&source.context, [](Diagnostic &) {});
  OwningOpRef<ModuleOp> program = source.module().clone();
  Blame blame = finding.origin.blame.value_or(Blame());
  Variants variants(*program, blame.op);
  Checker checker(source, setup.options);
  // A constant folder does not show by its name.
  for (const std::string &pattern : {blame.pattern, std::string()}) {
    PassSubject subject(setup.pipeline, setup.options, source, pattern);
    Sampler sampler(variants, subject, &checker, setup.options.seed);
    sampler.isThorough = true;
    Trial *own = sampler.add({});
    if (!own)
      continue;
    // It is stored as wrong, even if that takes longer to show.
    if (!own->isWrong() &&
        checker.decide(*program, subject.rewrite(own->instance)->after,
                       checker.deadline.remaining() / 2)
                .verdict != Verdict::Different)
      return "";
    if (!own->isWrong())
      own->outcome = Outcome::Different;
    for (unsigned round = 0; round < numRounds; ++round)
      sampler.explore(numPerRound, [&](const Trial &trial) {
        return round % 2 == 1 || trial.isWrong();
      });
    return describeCause(variants, sampler);
  }
  return "";
}

llvm::Expected<std::string> explainFinding(const StoredFinding &finding,
                                           double seconds) {
  if (finding.recipe.isCheck || finding.recipe.exec != Exec::None)
    return createStringError("it was not found in what passes do to IR, so "
                             "there is no pattern to try again");
  if (!finding.missingFlag.empty())
    return createStringError("it was found with " + finding.missingFlag +
                             "; give that again");
  Options options = finding.options;
  options.timeoutSeconds = seconds;
  llvm::Expected<Setup> setup = finding.recipe.setUp(options);
  if (!setup)
    return setup.takeError();
  Chunk chunk = readFiles(finding.before())[0];
  if (!chunk.error.empty())
    return createStringError("before.mlir: " + chunk.error);

  std::string text;
  Ending ending = runWorker(
      {2 * Deadline::backstopFor(seconds), options.memoryMiB},
      [&](const Channel &channel) {
        channel.send(explainHere(finding, *setup, chunk));
      },
      [&](StringRef message) {
        text = message;
        return true;
      });
  if (ending.kind != Ending::Finished)
    return createStringError(
        "the passes cannot be tried on its variants: one " +
        ending.description);
  if (text.empty())
    return createStringError("it does not show any more");
  return text;
}

} // namespace isomer::patterns
