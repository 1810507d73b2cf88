#include "patterns/guards/Inference.h"
#include "driver/findings/Finding.h"
#include "driver/input/Functions.h"
#include "patterns/guards/Learner.h"
#include "patterns/repair/Edits.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace isomer::patterns {

static constexpr unsigned numFirstTrials = 700, numPerRound = 200,
                          numToAccept = 1000, maxRounds = 16;
static constexpr unsigned maxClauses = 4, numSuspects = 25;

namespace {
class Inference {
public:
  explicit Inference(Study &study) : study(study), sampler(study.sampler) {}
  std::optional<Inferred> run();

private:
  std::vector<const Trial *> labelled() const;
  void trace(const Twine &line) const {
    if (study.bench.checker.options.inspection.traces)
      llvm::errs() << "trace: guard: " << line << "\n";
  }
  /// Returns whether it has found a wrong instance that meets the guard.
  bool challenge(const Formula &guard, unsigned count);
  /// Adds the instances that refute it to the trials.
  Verdict assess(const Clause &clause);
  const Trial *findGivenUp(const Formula &guard);

  Study &study;
  Sampler &sampler;
  std::map<std::string, Verdict> verdicts;
};
} // namespace

static bool isBad(const Trial &trial) {
  return trial.isWrong() || trial.outcome == Outcome::Unreadable;
}

std::vector<const Trial *> Inference::labelled() const {
  std::vector<const Trial *> all;
  for (const Trial &trial : sampler.trials)
    if (trial.outcome != Outcome::Meaningless)
      all.push_back(&trial);
  return all;
}

bool Inference::challenge(const Formula &guard, unsigned count) {
  auto refutes = [&](const Trial &trial) {
    return isBad(trial) && holds(guard, trial.instance);
  };
  for (const Clause &clause : guard) {
    // What the clause excludes tells nothing against it.
    sampler.admits = [&](const Instance &instance) {
      return holds(clause, instance);
    };
    sampler.explore(count, [&](const Trial &trial) {
      return holds(clause, trial.instance);
    });
  }
  sampler.admits = {};
  auto wrong = llvm::find_if(sampler.trials, refutes);
  if (wrong != sampler.trials.end())
    trace("it lets this through:\n" + printWhole(*wrong->instance.module));
  return wrong != sampler.trials.end();
}

Verdict Inference::assess(const Clause &clause) {
  auto [entry, isNew] = verdicts.try_emplace(describe(Formula{clause}));
  if (!isNew)
    return entry->second;
  OwningOpRef<pdl::PatternOp> mended =
      withClause(study.matches.pattern, study.bench.pass ? Clause() : clause);
  Study other(study.bench, *mended, study.matches.insight);
  if (study.bench.pass)
    other.sampler.admits = [&](const Instance &instance) {
      return holds(clause, instance);
    };
  std::vector<Choices> seeds;
  for (const Trial &trial : sampler.trials)
    if (seeds.size() < numPerRound && holds(clause, trial.instance))
      seeds.push_back(trial.instance.choices);
  entry->second = other.assess(seeds).verdict;

  for (Trial &trial : other.sampler.trials)
    if (isBad(trial))
      sampler.trials.push_back(std::move(trial));
  // A few runs have missed this fault, and may have missed it elsewhere.
  unsigned count = 0;
  for (Trial &trial : sampler.trials)
    if (isFinding(entry->second) && trial.outcome == Outcome::Right &&
        !trial.isDecided && holds(clause, trial.instance) &&
        count++ < numSuspects)
      sampler.decide(trial);
  return entry->second;
}

const Trial *Inference::findGivenUp(const Formula &guard) {
  auto isExcluded = [&](const Trial &trial) {
    return !holds(guard, trial.instance);
  };
  for (size_t i = 0; i < sampler.trials.size(); ++i) {
    Trial &trial = sampler.trials[i];
    if (trial.outcome != Outcome::Right || !isExcluded(trial))
      continue;
    sampler.decide(trial);
    if (trial.outcome != Outcome::Right)
      continue;
    Trial &plain = sampler.shrink(trial, isExcluded);
    sampler.decide(plain);
    return plain.outcome == Outcome::Right ? &plain : &trial;
  }
  return nullptr;
}

std::optional<Inferred> Inference::run() {
  std::vector<Variable> variables = study.matches.variables();
  llvm::SaveAndRestore excusing(sampler.subject.excusesWayIn, true);
  for (Trial &trial : sampler.trials)
    if (study.bench.pass && trial.outcome == Outcome::Broken)
      sampler.judgeAgain(trial);
  if (llvm::none_of(sampler.trials, isBad) && study.bench.pass)
    return std::nullopt;
  sampler.explore(numFirstTrials / 2);
  // The rarer outcome shows where the border is.
  for (bool isWrong : {false, true})
    sampler.explore(numFirstTrials / 3, [&](const Trial &trial) {
      return isWrong ? trial.isWrong() : trial.outcome == Outcome::Right;
    });
  for (unsigned round = 0;
       round < maxRounds && !study.bench.checker.deadline.hasPassed();
       ++round) {
    // What has not settled by now is asked for less.
    unsigned late = round * maxClauses / maxRounds;
    Formula guard = learnGuard(variables, labelled(), maxClauses - late,
                               0.008 * (1 + 2 * late));
    trace(describe(guard));
    if (guard.empty())
      return std::nullopt;
    if (challenge(guard, numPerRound) || challenge(guard, numToAccept))
      continue;
    Verdict verdict = Verdict::Proved;
    for (size_t i = 0; i < guard.size() && verdict <= Verdict::Tested; ++i)
      verdict = std::max(verdict, assess(guard[i]));
    if (verdict <= Verdict::Tested) {
      // A shorter guard with a proof is better than a weaker one without.
      if (verdict == Verdict::Tested && assess(guard[0]) < Verdict::Tested) {
        std::erase_if(guard, [&](const Clause &clause) {
          return assess(clause) == Verdict::Tested;
        });
        verdict = Verdict::Bounded;
      }
      const Trial *givenUp = findGivenUp(guard);
      return Inferred{guard, verdict, givenUp,
                      static_cast<unsigned>(std::ranges::count(
                          sampler.trials, Outcome::Right, &Trial::outcome))};
    }
  }
  return std::nullopt;
}

std::optional<Inferred> inferGuard(Study &study) {
  return Inference(study).run();
}

std::vector<std::string> findUnneeded(Study &study) {
  std::vector<Choices> seeds;
  for (const Trial &trial : study.sampler.trials)
    if (seeds.size() < numSuspects)
      seeds.push_back(trial.instance.choices);
  std::vector<std::string> unneeded;
  for (auto &[words, weaker] : withoutEachCondition(study.matches.pattern))
    if (Study(study.bench, *weaker, study.matches.insight)
            .assess(seeds)
            .verdict <= Verdict::Bounded)
      unneeded.push_back(words);
  return unneeded;
}

} // namespace isomer::patterns
