#include "oracles/Ladder.h"
#include "oracles/smt/Prover.h"
#include "oracles/testing/Tester.h"
#include "support/Worker.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
namespace json = llvm::json;

namespace {
class Ladder {
public:
  Ladder(const Problem &problem, const LadderOptions &options)
      : problem(problem), options(options),
        tester(problem, options.deadline, options.memoryMiB, options.seed),
        prover(problem) {
    for (const Program *side : {&problem.before, &problem.after})
      llvm::append_range(opaque, side->opaque);
  }

  Decision climb();

private:
  /// Runs `ask` in a worker, and returns its answer, or false if it gave none.
  /// `wantsMore` sees the inputs that the solver suggests, and where to look.
  bool
  withSolver(llvm::function_ref<bool(Solver &, Prover::OnModel)> ask,
             llvm::function_ref<bool(const Valuation &, const Difference &)>
                 wantsMore);
  bool solve();
  bool findWitness();
  Decision test();

  Decision proved(StringRef oracle);
  Decision refuted(StringRef oracle);
  Decision undecided() const;

  const Problem &problem;
  const LadderOptions &options;
  Tester tester;
  Findings &findings = tester.findings;
  Prover prover;
  /// A program with opaque ops cannot be run for evidence.
  std::vector<std::string> opaque;
};
} // namespace

bool Ladder::withSolver(
    llvm::function_ref<bool(Solver &, Prover::OnModel)> ask,
    llvm::function_ref<bool(const Valuation &, const Difference &)> wantsMore) {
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

  auto suggest = [&](const Model &model, size_t output) {
    Difference place;
    place.output = output;
    place.position = model.position;
    return llvm::all_of(std::array{false, true}, [&](bool copiesChosen) {
      return wantsMore(
          model.complete(problem.graph, problem.extentAliases(), copiesChosen),
          place);
    });
  };
  bool answer = false;
  Ending ending =
      runWorker({deadline.remaining() * 1.1}, task, [&](StringRef text) {
        json::Value value = llvm::cantFail(json::parse(text));
        const json::Object &message = *value.getAsObject();
        if (const json::Object *model = message.getObject("model"))
          return suggest(modelFromJSON(problem.graph, *model),
                         message.getInteger("output").value_or(0));
        answer = message.getBoolean("answer").value_or(false);
        prover.obstacle = message.getString("obstacle").value_or("").str();
        return false;
      });
  if (ending.kind != Ending::Finished)
    prover.obstacle = "the solver " + ending.description;
  return answer;
}

bool Ladder::solve() {
  auto ask = [&](Solver &solver, Prover::OnModel onModel) {
    if (!opaque.empty())
      onModel = {};
    return prover.prove(&solver, onModel) ||
           (prover.couldUnroll() &&
            Prover(problem, Normalizer::shortFold).prove(&solver, onModel));
  };
  return withSolver(ask,
                    [&](const Valuation &valuation, const Difference &place) {
                      tester.replay(valuation, place);
                      return !findings.counterexample;
                    });
}

/// Looks for an input on which BEFORE is defined and has something to compare.
bool Ladder::findWitness() {
  if (tester.findWitness() || findings.isVacuous)
    return findings.hasWitness;
  auto ask = [&](Solver &solver, Prover::OnModel onModel) {
    return prover.proveVacuous(solver, onModel);
  };
  if (withSolver(ask, [&](const Valuation &valuation, const Difference &) {
        return !tester.tryWitness(valuation);
      }))
    findings.isVacuous = true;
  return findings.hasWitness;
}

Decision Ladder::proved(StringRef oracle) {
  if (!findWitness())
    return undecided();
  return {Verdict::Proved, "", oracle.str(), 0, {}};
}

Decision Ladder::refuted(StringRef oracle) {
  return {Verdict::Different, "", oracle.str(), 0, tester.shrunk()};
}

Decision Ladder::undecided() const {
  auto decision = [](Verdict verdict, std::string reason) {
    return Decision{verdict, std::move(reason), "interpreter", 0, {}};
  };
  std::string violation =
      findings.violated ? ": " + findings.violated->describe() : "";
  if (findings.isVacuous)
    return decision(Verdict::Vacuous,
                    findings.violated && findings.empty == 0
                        ? "BEFORE is undefined on every input" + violation
                        : "BEFORE has no defined value to compare");
  if (!opaque.empty())
    return {Verdict::Unsupported, opaque.front(), "", 0, {}};
  if (findings.inconclusive > 0)
    return decision(
        Verdict::Unknown,
        "the results differ, but BEFORE allows too much to tell if they may" +
            (findings.suspect ? "; the first value that differs is that of " +
                                    findings.suspect->origin.describe()
                              : ""));
  if (findings.unfinished > 0 || options.deadline.hasPassed())
    return decision(Verdict::Unknown,
                    "time or memory ran out before a run ended");
  return decision(Verdict::Unknown, "no input was found on which BEFORE is "
                                    "defined and has something to compare" +
                                        violation);
}

/// The last step, once the prover has failed.
Decision Ladder::test() {
  // Splats say little of a large program, so they cannot outvote full runs.
  unsigned quickRuns = std::exchange(findings.agreed, 0);
  findings.inconclusive = 0;
  findings.suspect = nullptr;
  tester.testFully();
  if (findings.counterexample)
    return refuted("interpreter");
  unsigned runs = quickRuns + findings.agreed;
  if (runs == 0 || findings.agreed < findings.inconclusive ||
      findings.typicalBalance < 0)
    return undecided();

  // Without inputs or freedom, one run is all there is.
  bool isAfterFree = llvm::any_of(problem.after.outputs(), [](Array output) {
    return output.values->isLoose || output.poison->isLoose;
  });
  if (problem.graph.inputs().empty() && findings.identical > 0 && !isAfterFree)
    return proved("interpreter");
  if (findings.agreed == 0)
    prover.obstacle += ", and there was time for small or uniform inputs only";
  return {Verdict::Tested, prover.obstacle, "interpreter", runs, {}};
}

Decision Ladder::climb() {
  if (prover.prove())
    return proved("normalizer");
  if (!opaque.empty())
    return solve() ? proved("smt") : undecided();

  tester.testQuickly();
  if (!findings.counterexample && !findings.hasWitness && findWitness())
    tester.testQuickly();
  if (findings.counterexample)
    return refuted("interpreter");
  if (findings.isVacuous)
    return undecided();

  if (solve())
    return proved("smt");
  return findings.counterexample ? refuted("smt") : test();
}

Decision isomer::decide(const Problem &problem, const LadderOptions &options) {
  return Ladder(problem, options).climb();
}
