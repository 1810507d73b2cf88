#include "driver/lit/Lit.h"
#include "driver/Check.h"
#include "driver/lit/Conditions.h"
#include "driver/lit/Script.h"

#include <map>
#include <variant>

using namespace isomer;

namespace {
struct Suite {
  void add(const Chunk &file);
  void add(Chunk file, const LitRun &run, const Pipeline &pipeline);
  /// One result in place of a file's chunks.
  void pass(Chunk file, Verdict verdict, const llvm::Twine &reason);

  const Toolchain &tools;
  const Options &options;
  std::vector<Chunk> chunks = {};
  std::vector<const Pipeline *> pipelineOfChunk = {};
  /// By their passes. The string says why there is none.
  std::map<std::string, std::variant<Pipeline, std::string>> pipelines = {};
};
} // namespace

void Suite::pass(Chunk file, Verdict verdict, const llvm::Twine &reason) {
  file.text = {};
  file.error = reason.str();
  file.verdictOfError = verdict;
  // With --function, a file that cannot have it is of no interest.
  if (options.function.empty() || verdict == Verdict::Invalid) {
    chunks.push_back(std::move(file));
    pipelineOfChunk.push_back(nullptr);
  }
}

void Suite::add(Chunk file, const LitRun &run, const Pipeline &pipeline) {
  file.allowsUnregisteredDialects = pipeline.allowsUnregisteredDialects;
  for (Chunk &chunk : splitFile(file, run.marker)) {
    chunk.expectsErrors = run.verifiesDiagnostics &&
                          StringRef(chunk.text).contains("expected-error");
    chunks.push_back(std::move(chunk));
    pipelineOfChunk.push_back(&pipeline);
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
          findExemption(whole.text, options.litFeatures)) {
    Chunk file = whole;
    file.isExempt = true;
    return pass(file, Verdict::Unsupported,
                "lit does not expect it to pass, by " + *line);
  }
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
    Chunk file = whole;
    file.run = run.run;
    if (!run.obstacle.empty()) {
      pass(file, Verdict::Unsupported, run.obstacle);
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
      pass(file, Verdict::Invalid,
           StringRef(*error).split('\n').first +
               (tools.opt ? "" : "; --opt can run it in your own program"));
    else
      add(file, run, *std::get_if<Pipeline>(&entry->second));
  }
}

void isomer::verifyLitTests(ArrayRef<std::string> paths, const Toolchain &tools,
                            const Options &options, Report report) {
  Suite suite{tools, options};
  for (const std::string &path : paths)
    for (const Chunk &file : readFiles(path))
      suite.add(file);
  if (suite.chunks.empty())
    return report(Chunk{paths[0], 1, "", ""}.result(
        Verdict::Invalid, "no function is called @" + options.function));
  verifyChunks(std::move(suite.chunks), suite.pipelineOfChunk, options, report);
}
