#include "driver/Check.h"
#include "driver/Cache.h"
#include "driver/CheckFunctions.h"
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

void isomer::forEachChunk(
    ArrayRef<Chunk> chunks, const Options &options, Report report,
    llvm::function_ref<void(size_t, Source &, const Options &, Report)> process,
    llvm::function_ref<std::string(size_t)> cachedAs) {
  // The jobs go to the chunks, or to the functions of the only one.
  Options inner = options;
  inner.jobs = chunks.size() == 1 ? options.jobs : 1;
  auto task = [&](size_t i, const Channel &channel) {
    ChunkCacheEntry entry(chunks[i], options, cachedAs ? cachedAs(i) : "");
    if (std::optional<std::vector<std::string>> stored = entry.read()) {
      for (const std::string &message : *stored)
        channel.send(message);
      return;
    }
    std::vector<std::string> sent;
    bool isFirm = true;
    auto send = [&](const Result &result) {
      // The cache of functions judges the others.
      isFirm &= !result.function.empty() &&
                result.verdict != Verdict::Crashed &&
                !StringRef(result.reason).contains(clockHasStruck);
      channel.send(sent.emplace_back(serialize(result)));
    };
    Channel::setTimer(std::max(options.timeoutSeconds, 60.0));
    Source source(chunks[i], options);
    Channel::setTimer(0);
    if (inner.progress && chunks.size() > 1)
      inner.progress =
          llvm::formatv("chunk {0} of {1}, ", i + 1, chunks.size());
    process(i, source, inner, send);
    if (isFirm)
      entry.write(sent);
  };

  size_t numResults = 0, numInFile = 0;
  auto forward = [&](Result result) {
    ++numResults;
    ++numInFile;
    result.policy = nameOf(options.policy);
    report(result);
  };
  auto receive = [&](size_t i, StringRef message) {
    Result result = deserialize(message);
    if (chunks[i].expectsErrors)
      excuseError(result, chunks[i]);
    forward(result);
    return true;
  };
  auto finish = [&](size_t i, const Ending &ending) {
    if (ending.kind != Ending::Finished)
      forward(chunks[i].result(Verdict::Invalid,
                               "reading it " + ending.description));
    bool isLast = i + 1 == chunks.size();
    if (!isLast && chunks[i + 1].firstLine > 1)
      return;
    Chunk file{chunks[i].file, 1, "", ""};
    file.run = chunks[i].run;
    if (options.function.empty() && numInFile == 0)
      forward(file.result(file.run ? Verdict::Vacuous : Verdict::Invalid,
                          "it holds no function to check"));
    if (isLast && numResults == 0)
      forward(file.result(Verdict::Invalid,
                          "no function is called @" + options.function));
    numInFile = 0;
  };
  runWorkers(chunks.size(), options.jobs, {HUGE_VAL, options.memoryMiB}, task,
             receive, finish);
}

void isomer::checkFiles(StringRef beforePath, StringRef afterPath,
                        const Options &options, Report report) {
  std::vector<Chunk> before = readChunks(beforePath);
  std::vector<Chunk> after = readChunks(afterPath);
  if (after.size() != before.size()) {
    before.resize(1);
    after.resize(1);
    if (after[0].error.empty())
      after[0].error = "it is not split into as many chunks as BEFORE";
  }
  checkChunks(before, after, options, report);
}

void isomer::checkChunks(ArrayRef<Chunk> before, ArrayRef<Chunk> after,
                         const Options &options, Report report) {

  auto process = [&](size_t i, Source &source, const Options &inner,
                     Report send) {
    if (!source.module())
      return send(source.takeErrors(Verdict::Invalid));
    // It has a context of its own, in which its resources keep their names.
    Source other(after[i], inner);
    if (!other.module())
      return send(other.takeErrors(Verdict::Invalid));
    checkFunctions(source, functionsOf(source.module(), inner.function),
                   other.module(), inner, send);
  };
  forEachChunk(before, options, report, process);
}
