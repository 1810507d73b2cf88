#include "driver/Commands.h"
#include "driver/check/Check.h"
#include "driver/findings/Finding.h"
#include "driver/lit/Lit.h"

using namespace isomer;

void isomer::checkPaths(ArrayRef<std::string> paths, const Recipe &recipe,
                        const Setup &setup, Report report) {
  if (recipe.isCheck)
    checkFiles(paths[0], paths[1], setup.options, report, setup.pipeline);
  else if (recipe.isLit)
    verifyLitTests(paths, recipe.tools, setup.options, report);
  else
    verifyFiles(paths, setup.pipeline, setup.options, report);
}

static llvm::Error replay(StringRef directory, const Recipe &own,
                          bool keepsPrograms, RecipeReport report) {
  llvm::Expected<StoredFinding> finding = StoredFinding::load(directory, own);
  if (!finding)
    return finding.takeError();
  finding->options.keepsPrograms = keepsPrograms;
  const Result &origin = finding->origin;
  if (origin.counterexample &&
      finding->options.question == Question::DoesAfterRefine)
    finding->options.firstInput =
        std::make_shared<Evidence>(*origin.counterexample);
  llvm::Expected<Setup> setup = finding->recipe.setUp(finding->options);
  std::vector<std::string> paths{finding->before()};
  if (finding->recipe.isCheck)
    paths.push_back(finding->after());
  std::vector<Result> results;
  if (setup)
    checkPaths(paths, finding->recipe, *setup,
               [&](const Result &result) { results.push_back(result); });

  // With another compiler it may still show, but cannot be called fixed.
  if (!finding->missingFlag.empty() &&
      llvm::none_of(results, [](const Result &result) {
        return isFinding(result.verdict);
      })) {
    llvm::consumeError(setup.takeError());
    return llvm::createStringError("it was found with " + finding->missingFlag +
                                   "; give that again");
  }
  if (!setup)
    return setup.takeError();
  if (!results.empty() && llvm::all_of(results, [&](const Result &result) {
        return isFix(finding->origin.verdict, result.verdict);
      }))
    results.back().fixed = finding->origin.id;
  for (Result &result : results) {
    if (origin.footprint.empty() && isVague(origin) &&
        result.verdict == origin.verdict &&
        result.blame.value_or(Blame()).pass ==
            origin.blame.value_or(Blame()).pass)
      result.formerId = origin.id;
    report(result, finding->recipe, setup->options);
  }
  return llvm::Error::success();
}

void isomer::replayFindings(StringRef path, const Recipe &own,
                            bool keepsPrograms, RecipeReport report) {
  auto refuse = [&](StringRef where, llvm::Error error) {
    Result result = Chunk{where.str()}.result(Verdict::Invalid,
                                              llvm::toString(std::move(error)));
    result.policy = nameOf(FloatPolicy::Spec);
    report(result, own, {});
  };
  llvm::Expected<std::vector<std::string>> directories =
      StoredFinding::find(path);
  if (!directories)
    return refuse(path, directories.takeError());
  for (const std::string &directory : *directories)
    if (llvm::Error error = replay(directory, own, keepsPrograms, report))
      refuse(directory, std::move(error));
}
