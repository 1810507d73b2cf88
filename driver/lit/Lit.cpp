#include "driver/lit/Lit.h"
#include "driver/check/Check.h"
#include "driver/lit/Conditions.h"
#include "driver/lit/Script.h"

#include <map>
#include <variant>

using namespace isomer;

namespace {
struct Suite {
  void add(const Chunk &file);
  void add(const Chunk &file, const LitRun &run, const Pipeline &pipeline);
  /// One result in place of a file's chunks.
  void pass(const Chunk &file, Verdict verdict, const llvm::Twine &reason,
            const LitContext &lit = {});

  const Toolchain &tools;
  const Options &options;
  std::vector<Job> jobs = {};
  /// By their passes. The string says why there is none.
  std::map<std::string, std::variant<Pipeline, std::string>> pipelines = {};
};
} // namespace

void Suite::pass(const Chunk &file, Verdict verdict, const llvm::Twine &reason,
                 const LitContext &lit) {
  // With --function, a file that cannot have it is of no interest.
  if (options.function.empty() || verdict == Verdict::Invalid)
    jobs.push_back({.chunk = {file.file},
                    .result = file.result(verdict, reason),
                    .lit = lit});
}

void Suite::add(const Chunk &file, const LitRun &run,
                const Pipeline &pipeline) {
  for (const Chunk &chunk : splitFile(file, run.marker)) {
    bool expectsErrors = run.verifiesDiagnostics &&
                         StringRef(chunk.text).contains("expected-error");
    jobs.push_back({.chunk = chunk,
                    .pipeline = &pipeline,
                    .lit = {run.run, expectsErrors}});
  }
}

static bool hasPasses(const LitRun &run, const Toolchain &tools) {
  std::optional<Pipeline> pipeline =
      llvm::expectedToOptional(Pipeline::read(run.run.passes, tools));
  return !pipeline || !pipeline->text().empty();
}

void Suite::add(const Chunk &whole) {
  if (!whole.error.empty())
    return pass(whole, Verdict::Invalid, whole.error);
  if (std::optional<std::string> line =
          findExemption(whole.text, options.litFeatures))
    return pass(whole, Verdict::Unsupported,
                "lit does not expect it to pass, by " + *line,
                {.isExempt = true});
  std::vector<LitRun> runs = findLitRuns(whole.file, whole.text, tools);
  if (runs.empty())
    return pass(whole, Verdict::Unsupported,
                "no RUN line gives it to an opt program, and expects success");
  llvm::erase_if(runs,
                 [&](const LitRun &run) { return !hasPasses(run, tools); });
  if (runs.empty())
    return pass(whole, Verdict::Unchanged,
                "its RUN lines give no pass to an opt program");

  for (const LitRun &run : runs) {
    if (!run.obstacle.empty()) {
      pass(whole, Verdict::Unsupported, run.obstacle, {run.run});
      continue;
    }
    auto [entry, isNew] = pipelines.try_emplace(run.run.passes);
    if (isNew) {
      auto &pipeline = *std::get_if<Pipeline>(&entry->second);
      llvm::Error error =
          Pipeline::parse(run.run.passes, tools).moveInto(pipeline);
      pipeline.allowsUnregisteredDialects |= options.allowsUnregisteredDialects;
      if (error)
        entry->second = llvm::toString(std::move(error));
    }
    if (const auto *error = std::get_if<std::string>(&entry->second))
      pass(whole, Verdict::Invalid,
           StringRef(*error).split('\n').first +
               (tools.opt ? "" : "; --opt can run it in your own program"),
           {run.run});
    else
      add(whole, run, *std::get_if<Pipeline>(&entry->second));
  }
}

void isomer::verifyLitTests(ArrayRef<std::string> paths, const Toolchain &tools,
                            const Options &options, Report report) {
  Suite suite{tools, options};
  for (const std::string &path : paths)
    for (const Chunk &file : readFiles(path))
      suite.add(file);
  if (suite.jobs.empty())
    return report(Chunk{paths[0]}.result(
        Verdict::Invalid, "no function is called @" + options.function));
  verifyJobs(std::move(suite.jobs), options, report);
}
