#include "oracles/Ladder.h"
#include "oracles/smt/Prover.h"
#include "oracles/testing/Generator.h"
#include "support/Worker.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
namespace json = llvm::json;

namespace {
/// How much testing to do. It is counted in fuel, so that a seed repeats it.
struct Effort {
  unsigned runs;
  /// Larger inputs are splats.
  uint64_t maxElements;
  uint64_t fuelPerRun, totalFuel;
};

constexpr Effort quickEffort{200, 1 << 14, 20'000'000, 60'000'000};
constexpr Effort fullEffort{1000, 1 << 27, UINT64_MAX, 3'000'000'000};
constexpr uint64_t shrinkFuel = 2'000'000'000;

class Ladder {
public:
  Ladder(const Problem &problem, const LadderOptions &options)
      : problem(problem), options(options), judge(problem),
        generator(problem, options.seed), prover(problem) {
    for (const Program *side : {&problem.before, &problem.after})
      llvm::append_range(opaque, side->opaque);
  }

  Decision climb();

private:
  Budget budget(uint64_t fuel) const {
    // Half of the memory is left for the inputs and for the terms.
    return {fuel, uint64_t(options.memoryMiB) << 19, options.deadline};
  }
  void note(const Valuation &valuation, const Trial &trial);
  void test(const Effort &effort);
  void probeCorners();
  void pursueSuspect();
  bool findWitness();
  /// Runs `ask` in a worker, and returns its answer, or false if it gave none.
  bool withSolver(llvm::function_ref<bool(Solver &, Prover::OnModel)> ask,
                  llvm::function_ref<bool(const Model &, size_t)> wantsMore);
  bool solve();
  bool replay(const Model &model, size_t output);

  Decision passed(StringRef oracle);
  Decision refuted(StringRef oracle);
  Decision undecided() const;

  const Problem &problem;
  const LadderOptions &options;
  Judge judge;
  Generator generator;
  Prover prover;
  /// A program with opaque ops cannot be run for evidence.
  std::vector<std::string> opaque;

  // What the runs have shown so far.
  std::optional<Counterexample> found;
  bool hasWitness = false, isVacuous = false, wasIdentical = false,
       wasEmpty = false;
  unsigned agreed = 0, inconclusive = 0, unfinished = 0;
  /// The typical runs that agreed, less those that were inconclusive. Hostile
  /// runs often agree just because everything in them is NaN.
  int typicalBalance = 0;
  const Requirement *violated = nullptr;
  const Stage *suspect = nullptr;
};
} // namespace

void Ladder::note(const Valuation &valuation, const Trial &trial) {
  switch (trial.outcome) {
  case Trial::Differs:
    found = {valuation, trial.difference};
    break;
  case Trial::Agrees:
  case Trial::Inconclusive:
    ++(trial.outcome == Trial::Agrees ? agreed : inconclusive);
    hasWitness |= trial.outcome == Trial::Agrees;
    wasIdentical |= trial.isIdentical;
    suspect = trial.outcome == Trial::Inconclusive && trial.suspect
                  ? trial.suspect
                  : suspect;
    generator.remember(valuation);
    break;
  case Trial::Undefined:
    if (isVacuous || !trial.violated)
      break;
    violated = trial.violated;
    isVacuous =
        !violated->guard->dependsOnInput && !violated->holds->dependsOnInput;
    break;
  case Trial::Unfinished:
    ++unfinished;
    break;
  case Trial::Empty:
    wasEmpty = true;
    isVacuous |= llvm::none_of(problem.before.outputs(), [](Array output) {
      return output.poison->dependsOnInput;
    });
    break;
  }
}

void Ladder::test(const Effort &effort) {
  unsigned runs = problem.graph.inputs().empty() ? 1 : effort.runs;
  uint64_t used = 0;
  for (unsigned run = 0; run < runs && used < effort.totalFuel && !found &&
                         !isVacuous && !options.deadline.hasPassed();
       ++run) {
    // If there is time for one run only, it should be a typical one.
    bool isTypical = effort.fuelPerRun == UINT64_MAX && run % 16 == 0;
    Valuation valuation =
        isTypical ? generator.realistic() : generator.next(effort.maxElements);
    Budget left = budget(effort.fuelPerRun);
    Trial trial = judge.run(valuation, left);
    note(valuation, trial);
    if (isTypical)
      typicalBalance += (trial.outcome == Trial::Agrees) -
                        (trial.outcome == Trial::Inconclusive);
    used += effort.fuelPerRun - left.fuel;
    for (const Tensor &input : valuation.inputs)
      used += input.numBytes();
  }
}

/// Compares single elements, which takes little time at any size.
void Ladder::probeCorners() {
  constexpr unsigned numInputs = 4, probesPerInput = 8;
  size_t numOutputs = problem.before.outputs().size();
  Budget left = budget(quickEffort.totalFuel);
  for (unsigned n = 0; n < numInputs && numOutputs > 0; ++n) {
    Valuation valuation = generator.corners();
    for (unsigned probe = 0; probe < probesPerInput; ++probe) {
      Difference place;
      place.output = (n * probesPerInput + probe) % numOutputs;
      Shape shape = judge.shapeOf(place.output, valuation);
      if (volume(shape) == 0)
        continue;
      place.position = generator.cornerOf(shape);
      Trial trial = judge.runAt(valuation, left, place);
      if (trial.outcome == Trial::Differs)
        found = {valuation, trial.difference};
      if (found || trial.outcome == Trial::Unfinished)
        return;
    }
  }
}

/// A stage looks wrong, but the enclosure of the results hid it.
void Ladder::pursueSuspect() {
  constexpr unsigned attempts = 16;
  for (unsigned n = 0; n < attempts && !found && !options.deadline.hasPassed();
       ++n) {
    Valuation valuation = generator.aimedAt(problem.before, *suspect);
    Budget left = budget(fullEffort.fuelPerRun);
    if (Trial trial = judge.run(valuation, left);
        trial.outcome == Trial::Differs)
      note(valuation, trial);
  }
}

bool Ladder::withSolver(
    llvm::function_ref<bool(Solver &, Prover::OnModel)> ask,
    llvm::function_ref<bool(const Model &, size_t)> wantsMore) {
  Deadline deadline = options.deadline.share(0.5);
  auto task = [&](const Channel &channel) {
    auto send = [&](json::Object message) {
      channel.send(llvm::formatv("{0}", json::Value(std::move(message))).str());
    };
    Solver solver(problem.graph, deadline, deadline.remaining() / 2);
    bool answer = ask(solver, [&](const Model &model, size_t output) {
      send(json::Object{{"model", model}, {"output", output}});
    });
    send(json::Object{{"answer", answer}, {"obstacle", prover.obstacle}});
  };

  bool answer = false;
  Ending ending =
      runWorker({deadline.remaining() * 1.1}, task, [&](StringRef text) {
        json::Value value = llvm::cantFail(json::parse(text));
        const json::Object &message = *value.getAsObject();
        if (const json::Object *model = message.getObject("model"))
          return wantsMore(modelFromJSON(problem.graph, *model),
                           message.getInteger("output").value_or(0));
        answer = message.getBoolean("answer").value_or(false);
        prover.obstacle = message.getString("obstacle").value_or("").str();
        return false;
      });
  if (ending.kind != Ending::Finished)
    prover.obstacle = "the solver " + ending.description;
  return answer;
}

bool Ladder::replay(const Model &model, size_t output) {
  for (bool copiesChosen : {false, true}) {
    Valuation valuation =
        model.complete(problem.graph, problem.extentAliases(), copiesChosen);
    Difference place;
    place.output = output;
    place.position = model.position;

    Budget left = budget(fullEffort.totalFuel);
    Trial trial = judge.runAt(valuation, left, place);
    if (trial.outcome != Trial::Differs) {
      left = budget(quickEffort.totalFuel);
      trial = judge.run(valuation, left);
    }
    note(valuation, trial);
    if (found)
      return true;
  }
  return false;
}

bool Ladder::solve() {
  auto ask = [&](Solver &solver, Prover::OnModel onModel) {
    if (!opaque.empty())
      onModel = {};
    return prover.prove(&solver, onModel) ||
           (prover.couldUnroll() &&
            Prover(problem, Normalizer::shortFold).prove(&solver, onModel));
  };
  return withSolver(ask, [&](const Model &model, size_t output) {
    return !replay(model, output);
  });
}

/// Looks for an input on which BEFORE is defined and has something to compare.
bool Ladder::findWitness() {
  auto isWitness = [&](const Valuation &valuation) {
    Budget left = budget(fullEffort.totalFuel);
    Trial trial = judge.runBefore(valuation, left);
    if (trial.outcome != Trial::Agrees)
      note(valuation, trial);
    else
      generator.remember(valuation);
    return hasWitness |= trial.outcome == Trial::Agrees;
  };
  isVacuous |=
      problem.before.outputs().empty() && problem.before.events.empty();
  for (int64_t number : {1, 0})
    if (hasWitness || isVacuous || isWitness(generator.uniform(1, number)))
      return hasWitness;
  for (unsigned run = 0; run < quickEffort.runs && unfinished < 3; ++run)
    if (isVacuous || isWitness(generator.next(/*maxElements=*/256)))
      return hasWitness;

  auto ask = [&](Solver &solver, Prover::OnModel onModel) {
    return prover.proveVacuous(solver, onModel);
  };
  isVacuous = withSolver(ask, [&](const Model &model, size_t) {
    return llvm::none_of(std::array{true, false}, [&](bool copiesChosen) {
      return isWitness(
          model.complete(problem.graph, problem.extentAliases(), copiesChosen));
    });
  });
  return hasWitness;
}

Decision Ladder::passed(StringRef oracle) {
  if (!findWitness())
    return undecided();
  return {Verdict::Proved, "", oracle.str(), 0, {}};
}

Decision Ladder::refuted(StringRef oracle) {
  Budget left = budget(shrinkFuel);
  left.deadline = options.deadline.share(0.5);
  return {Verdict::Different, "", oracle.str(), 0,
          shrink(problem.graph, judge, found.value_or(Counterexample()), left)};
}

Decision Ladder::undecided() const {
  auto decision = [](Verdict verdict, std::string reason) {
    return Decision{verdict, std::move(reason), "interpreter", 0, {}};
  };
  std::string violation = violated ? ": " + violated->describe() : "";
  if (isVacuous)
    return decision(Verdict::Vacuous,
                    violated && !wasEmpty
                        ? "BEFORE is undefined on every input" + violation
                        : "BEFORE has no defined value to compare");
  if (!opaque.empty())
    return {Verdict::Unsupported, opaque.front(), "", 0, {}};
  if (inconclusive > 0)
    return decision(
        Verdict::Unknown,
        "the results differ, but BEFORE allows too much to tell if they may" +
            (suspect ? "; the first value that differs is that of " +
                           suspect->origin.describe()
                     : ""));
  if (unfinished > 0 || options.deadline.hasPassed())
    return decision(Verdict::Unknown,
                    "time or memory ran out before a run ended");
  return decision(Verdict::Unknown,
                  "no input was found on which BEFORE is defined and has "
                  "something to compare" +
                      violation);
}

Decision Ladder::climb() {
  if (prover.prove())
    return passed("normalizer");
  if (!opaque.empty())
    return solve() ? passed("smt") : undecided();

  test(quickEffort);
  if (!found && !hasWitness && findWitness())
    test(quickEffort);
  if (!found)
    probeCorners();
  if (found)
    return refuted("interpreter");
  if (isVacuous)
    return undecided();

  if (solve())
    return passed("smt");
  if (found)
    return refuted("smt");

  // Splats say little of a large program, so they cannot outvote full runs.
  unsigned quickRuns = std::exchange(agreed, 0);
  inconclusive = 0;
  suspect = nullptr;
  test(fullEffort);
  if (suspect)
    pursueSuspect();
  if (found)
    return refuted("interpreter");
  if (agreed + quickRuns == 0 || agreed < inconclusive || typicalBalance < 0)
    return undecided();
  if (agreed == 0)
    prover.obstacle += ", and there was time for small or uniform inputs only";
  bool isAfterFree = llvm::any_of(problem.after.outputs(), [](Array output) {
    return output.values->isLoose || output.poison->isLoose;
  });
  if (problem.graph.inputs().empty() && wasIdentical && !isAfterFree)
    return passed("interpreter");
  return {
      Verdict::Tested, prover.obstacle, "interpreter", quickRuns + agreed, {}};
}

Decision isomer::decide(const Problem &problem, const LadderOptions &options) {
  return Ladder(problem, options).climb();
}
