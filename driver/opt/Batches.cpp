#include "driver/opt/Batches.h"
#include "driver/check/Cache.h"
#include "driver/input/Functions.h"

#include "mlir/IR/AttrTypeSubElements.h"

using namespace isomer;

/// Hands a job's new text to the parent.
using Send = llvm::function_ref<void(const Job &, StringRef)>;

/// Runs `task` in a worker for each batch of neighbours with one pipeline. What
/// it sends goes to that `field`.
static void forEachBatch(
    MutableArrayRef<Job> jobs, const Options &options, SharedText Job::*field,
    llvm::function_ref<void(ArrayRef<Job>, const Pipeline &, Send)> task) {
  std::vector<std::pair<size_t, size_t>> batches;
  for (auto [i, job] : llvm::enumerate(jobs)) {
    if (!job.pipeline || !job.pipeline->isExternal())
      continue;
    if (i == 0 || jobs[i - 1].pipeline != job.pipeline ||
        batches.back().second == batchSize)
      batches.emplace_back(i, 0);
    ++batches.back().second;
  }
  auto work = [&](size_t number, const Channel &channel) {
    auto [first, count] = batches[number];
    task(jobs.slice(first, count), *jobs[first].pipeline,
         [&](const Job &job, StringRef text) {
           channel.send(std::to_string(&job - jobs.data()) + " " + text.str());
         });
  };
  auto receive = [&](size_t, StringRef message) {
    size_t number = 0;
    message.consumeInteger(10, number);
    jobs[number].*field = message.drop_front().str();
    return true;
  };
  // What a dead worker leaves undone is done later, one chunk at a time.
  runWorkers(batches.size(), options.jobs, {HUGE_VAL, options.memoryMiB}, work,
             receive, [](size_t, const Ending &) {});
}

/// From places in the program's input, where the chunk began on `firstLine`, to
/// places in the chunk's file.
static void relocate(Source &source, int64_t firstLine) {
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement([&](mlir::FileLineColRange at) -> mlir::Attribute {
    if (at.getFilename() != "<stdin>")
      return at;
    int64_t line = std::max<int64_t>(at.getStartLine() - firstLine, 0);
    return mlir::FileLineColLoc::get(&source.context, source.chunk.file,
                                     source.chunk.firstLine + line,
                                     at.getStartColumn());
  });
  replacer.recursivelyReplaceElementsIn(source.module(), /*replaceAttrs=*/false,
                                        /*replaceLocs=*/true);
}

static void readBatch(ArrayRef<Job> jobs, const Pipeline &pipeline,
                      Options options, Send send) {
  options.allowsUnregisteredDialects |= pipeline.allowsUnregisteredDialects;
  Options strict = options;
  strict.allowsDialectsOfOpt = false;
  // `firstLine` is 0 if isomer reads the chunk's own text.
  auto read = [&](const Job &job, StringRef generic, int64_t firstLine) {
    CacheFile cache = cacheOfChunk(
        job.chunk, options, {"read", std::to_string(firstLine), generic});
    if (std::optional<std::string> stored = cache.read<std::string>())
      return send(job, *stored), true;
    Channel::setTimer(std::max(options.timeoutSeconds, 60.0));
    Source source(job.chunk, firstLine > 0 ? options : strict, generic);
    Channel::setTimer(0);
    if (!source.module())
      return false;
    if (firstLine == 0 && job.chunk.isLarge())
      return true;
    if (firstLine > 0)
      relocate(source, firstLine);
    prepareForPasses(source.module());
    std::string text = printGeneric(source.module());
    if (cache && llvm::json::isUTF8(text))
      cache.write(text);
    send(job, text);
    return true;
  };
  std::vector<const Job *> foreign;
  std::vector<std::string> texts;
  for (const Job &job : jobs)
    if (job.chunk.error.empty() && !read(job, "", 0)) {
      foreign.push_back(&job);
      texts.push_back(job.chunk.text.str());
    }
  for (auto [job, output] : llvm::zip_equal(
           foreign, runOptOnEach(pipeline.optReadCommand(), texts, options)))
    if (!output.program.empty())
      read(*job, output.program, output.firstLine);
}

void isomer::readAhead(MutableArrayRef<Job> jobs, const Options &options) {
  forEachBatch(jobs, options, &Job::before,
               [&](ArrayRef<Job> batch, const Pipeline &pipeline, Send send) {
                 readBatch(batch, pipeline, options, send);
               });
}

void isomer::transformAhead(MutableArrayRef<Job> jobs, const Options &options) {
  auto task = [&](ArrayRef<Job> batch, const Pipeline &pipeline, Send send) {
    std::vector<std::string> inputs;
    auto valid = llvm::make_filter_range(
        batch, [](const Job &job) { return !job.before.empty(); });
    for (const Job &job : valid)
      inputs.push_back(job.before.str());
    if (inputs.size() > 1)
      for (auto [job, output] : llvm::zip_equal(
               valid, runOptOnEach(pipeline.optCommand(), inputs, options)))
        send(job, output.program);
  };
  forEachBatch(jobs, options, &Job::after, task);
}
