#include "driver/check/Check.h"
#include "driver/check/Cache.h"
#include "driver/check/CheckFunctions.h"
#include "driver/opt/Batches.h"
#include "support/Worker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;

/// Whether some `expected-error {{…}}` in `text` is part of `message`.
static bool isAnnounced(StringRef text, StringRef message) {
  return llvm::any_of(
      llvm::drop_begin(llvm::split(text, "expected-error")),
      [&](StringRef rest) {
        return message.contains(
            rest.split("{{").second.split("}}").first.split("{{").first);
      });
}

/// Broken IR is a finding, unless the test is about that very error.
static void excuseError(Result &result, const Chunk &chunk) {
  if (result.verdict == Verdict::Rejected ||
      (result.verdict == Verdict::Invalid && !result.diagnostics.empty()) ||
      (result.verdict == Verdict::Crashed && !result.diagnostics.empty() &&
       isAnnounced(chunk.text, result.reason))) {
    result.verdict = Verdict::Rejected;
    result.isExpected = true;
  }
}

/// Results that another run would repeat. The cache of functions judges the
/// rest.
static bool isFirm(const Result &result) {
  return !result.function.empty() && result.verdict != Verdict::Crashed &&
         result.interruption == Interruption::None;
}

/// The part of `forEachJob` that is in the worker.
static void
runJob(const Job &job, Options options, const Channel &channel,
       llvm::function_ref<void(Source &, const Options &, Report)> process) {
  if (job.result)
    return ResultMessage{*job.result}.send(channel);
  options.allowsUnregisteredDialects |=
      job.pipeline && job.pipeline->allowsUnregisteredDialects;
  // Only if the passes have run is all known that the results depend on.
  CacheFile cache;
  if (!job.after.empty() && CacheFile::isUsed(options))
    cache =
        cacheOfChunk(job.chunk, options,
                     {"verify", job.pipeline->text(), job.before, job.after});
  if (auto stored = cache.read<std::vector<ResultMessage>>()) {
    for (const ResultMessage &message : *stored)
      message.send(channel);
    return;
  }

  Channel::setTimer(std::max(options.timeoutSeconds, 60.0));
  Source source(job.chunk, options, job.before);
  Channel::setTimer(0);
  std::vector<ResultMessage> sent;
  process(source, options, [&](const Result &result) {
    ResultMessage{result}.send(channel);
    if (!isFirm(result))
      cache = {};
    if (cache)
      sent.push_back({result});
  });
  cache.write(sent);
}

void isomer::forEachJob(
    ArrayRef<Job> jobs, const Options &options, Report report,
    llvm::function_ref<void(size_t, Source &, const Options &, Report)>
        process) {
  auto task = [&](size_t i, const Channel &channel) {
    // The workers go to the chunks, or to the functions of the only one.
    Options inner = options;
    inner.jobs = jobs.size() == 1 ? options.jobs : 1;
    if (inner.progress && jobs.size() > 1)
      inner.progress = llvm::formatv("chunk {0} of {1}, ", i + 1, jobs.size());
    runJob(jobs[i], inner, channel,
           [&](Source &source, const Options &own, Report send) {
             process(i, source, own, send);
           });
  };

  size_t numResults = 0, numInFile = 0;
  auto forward = [&](const Job &job, Result result) {
    ++numResults;
    ++numInFile;
    result.policy = nameOf(options.policy);
    result.run = job.lit.run;
    result.isExpected |= job.lit.isExempt;
    report(result);
  };
  auto receive = [&](size_t i, StringRef text) {
    Result result = decodeMessage<ResultMessage>(text).result;
    if (jobs[i].lit.expectsErrors)
      excuseError(result, jobs[i].chunk);
    forward(jobs[i], result);
    return true;
  };
  auto finish = [&](size_t i, const Ending &ending) {
    const Job &job = jobs[i];
    if (ending.kind != Ending::Finished)
      forward(job, job.chunk.result(Verdict::Invalid,
                                    "reading it " + ending.description));
    bool isLast = i + 1 == jobs.size();
    if (!isLast && jobs[i + 1].chunk.firstLine > 1)
      return;
    Chunk file{job.chunk.file};
    if (options.function.empty() && numInFile == 0)
      forward(job,
              file.result(job.lit.run ? Verdict::Vacuous : Verdict::Invalid,
                          "it holds no function to check"));
    if (isLast && numResults == 0)
      forward(job, file.result(Verdict::Invalid,
                               "no function is called @" + options.function));
    numInFile = 0;
  };
  runWorkers(jobs.size(), options.jobs, {HUGE_VAL, options.memoryMiB}, task,
             receive, finish);
}

void isomer::checkFiles(StringRef beforePath, StringRef afterPath,
                        const Options &options, Report report,
                        const Pipeline &reader) {
  std::vector<Chunk> before = readChunks(beforePath);
  std::vector<Chunk> after = readChunks(afterPath);
  if (after.size() != before.size()) {
    before.resize(1);
    after.resize(1);
    if (after[0].error.empty())
      after[0].error = "it is not split into as many chunks as BEFORE";
  }
  checkChunks(before, after, options, report, reader);
}

void isomer::checkChunks(ArrayRef<Chunk> before, ArrayRef<Chunk> after,
                         const Options &options, Report report,
                         const Pipeline &reader) {
  std::vector<Job> others = readJobs(after, reader, options);
  auto process = [&](size_t i, Source &source, const Options &inner,
                     Report send) {
    if (!source.module())
      return send(source.takeErrors(Verdict::Invalid));
    // It has a context of its own, in which its resources keep their names.
    Source other(after[i], inner, others[i].before);
    if (!other.module())
      return send(other.takeErrors(Verdict::Invalid));
    checkFunctions(source, functionsOf(source.module(), inner.function),
                   other.module(), inner, send);
  };
  forEachJob(readJobs(before, reader, options), options, report, process);
}
