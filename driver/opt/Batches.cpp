#include "driver/opt/Batches.h"
#include "driver/check/Cache.h"
#include "driver/input/Functions.h"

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

static void readBatch(ArrayRef<Job> jobs, const Pipeline &pipeline,
                      Options options, Send send) {
  options.allowsUnregisteredDialects |= pipeline.allowsUnregisteredDialects;
  Options strict = options;
  strict.allowsDialectsOfOpt = false;
  // `generic` is empty if isomer reads the chunk's own text.
  auto read = [&](const Job &job, StringRef generic) {
    CacheFile cache =
        cacheOfChunk(job.chunk, options,
                     {pipeline.hasPasses() ? "prepare" : "read",
                      options.hasOptOfOtherRelease ? "other" : "own", generic});
    if (std::optional<std::string> stored = cache.read<std::string>())
      return send(job, *stored), true;
    Channel::setTimer(std::max(options.timeoutSeconds, 60.0));
    Source source(job.chunk, generic.empty() ? strict : options, generic);
    Channel::setTimer(0);
    // The chunk's own worker then says what is wrong.
    if (!source.module() && !generic.empty())
      send(job, generic);
    if (!source.module())
      return false;
    if (generic.empty() && job.chunk.isLarge())
      return true;
    // A program of another release could not read what has been changed.
    bool isPrepared = pipeline.hasPasses() && !options.hasOptOfOtherRelease &&
                      prepareForPasses(source.module());
    std::string text = (isPrepared ? Source::preparedMark.str() : "") +
                       printGeneric(source.module());
    if (cache && llvm::json::isUTF8(text))
      cache.write(text);
    send(job, text);
    return true;
  };
  std::vector<const Job *> foreign;
  std::vector<std::string> texts;
  for (const Job &job : jobs)
    if (job.chunk.error.empty() &&
        (options.hasOptOfOtherRelease || !read(job, ""))) {
      foreign.push_back(&job);
      texts.push_back(job.chunk.text.str());
    }
  for (auto [job, output] : llvm::zip_equal(
           foreign, runOptOnEach(pipeline.optReadCommand(), texts, options)))
    if (!output.program.empty())
      read(*job, relocated(output.program, output.firstLine, job->chunk));
}

void isomer::readAhead(MutableArrayRef<Job> jobs, const Options &options) {
  forEachBatch(jobs, options, &Job::before,
               [&](ArrayRef<Job> batch, const Pipeline &pipeline, Send send) {
                 readBatch(batch, pipeline, options, send);
               });
}

std::vector<Job> isomer::readJobs(ArrayRef<Chunk> chunks,
                                  const Pipeline &reader,
                                  const Options &options) {
  std::vector<Job> jobs = jobsFor(chunks, &reader);
  readAhead(jobs, options);
  return jobs;
}

static bool isAsWritten(const Job &job) {
  return !StringRef(job.before).starts_with(Source::preparedMark) &&
         !job.chunk.isBytecode();
}

void isomer::transformAhead(MutableArrayRef<Job> jobs, const Options &options) {
  auto task = [&](ArrayRef<Job> batch, const Pipeline &pipeline, Send send) {
    std::vector<std::string> inputs;
    auto valid = llvm::make_filter_range(
        batch, [](const Job &job) { return !job.before.empty(); });
    for (const Job &job : valid)
      inputs.push_back((isAsWritten(job) ? job.chunk.text : job.before).str());
    if (inputs.size() > 1)
      for (auto [job, output] : llvm::zip_equal(
               valid, runOptOnEach(pipeline.optCommand(), inputs, options)))
        send(job, isAsWritten(job)
                      ? relocated(output.program, output.firstLine, job.chunk)
                      : output.program);
  };
  forEachBatch(jobs, options, &Job::after, task);
}
