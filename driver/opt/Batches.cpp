#include "driver/opt/Batches.h"
#include "driver/Cache.h"
#include "driver/Functions.h"
#include "driver/opt/Opt.h"

#include "mlir/IR/AttrTypeSubElements.h"

using namespace isomer;

/// Hands a chunk's new text to the parent.
using Send = llvm::function_ref<void(const Chunk &, StringRef)>;

/// Runs `task` in a worker for each batch of neighbours with one pipeline. What
/// it sends goes to that `field`.
static void forEachBatch(
    MutableArrayRef<Chunk> chunks, ArrayRef<const Pipeline *> pipelines,
    const Options &options, SharedText Chunk::*field,
    llvm::function_ref<void(ArrayRef<Chunk>, const Pipeline &, Send)> task) {
  std::vector<std::pair<size_t, size_t>> batches;
  for (auto [i, pipeline] : llvm::enumerate(pipelines)) {
    if (!pipeline || !pipeline->isExternal())
      continue;
    if (i == 0 || pipelines[i - 1] != pipeline ||
        batches.back().second == batchSize)
      batches.emplace_back(i, 0);
    ++batches.back().second;
  }
  auto work = [&](size_t number, const Channel &channel) {
    auto [first, count] = batches[number];
    task(chunks.slice(first, count), *pipelines[first],
         [&](const Chunk &chunk, StringRef text) {
           channel.send(std::to_string(&chunk - chunks.data()) + " " +
                        text.str());
         });
  };
  auto receive = [&](size_t, StringRef message) {
    size_t number = 0;
    message.consumeInteger(10, number);
    chunks[number].*field = message.drop_front().str();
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

static void readBatch(ArrayRef<Chunk> chunks, const Pipeline &pipeline,
                      const Options &options, Send send) {
  Options strict = options;
  strict.allowsDialectsOfOpt = false;
  // `firstLine` is 0 if isomer reads the chunk's own text.
  auto read = [&](const Chunk &chunk, StringRef generic, int64_t firstLine) {
    Chunk own = chunk;
    own.generic = generic.str();
    ChunkCacheEntry entry(own, options, "read " + std::to_string(firstLine));
    if (auto stored = entry.read(); stored && stored->size() == 1)
      return send(chunk, stored->front()), true;
    Channel::setTimer(std::max(options.timeoutSeconds, 60.0));
    Source source(own, firstLine > 0 ? options : strict);
    Channel::setTimer(0);
    if (!source.module())
      return false;
    if (firstLine == 0 && chunk.text.size() > largeChunkBytes)
      return true;
    if (firstLine > 0)
      relocate(source, firstLine);
    prepareForPasses(source.module());
    std::string text = printGeneric(source.module());
    entry.write(text);
    send(chunk, text);
    return true;
  };
  std::vector<const Chunk *> foreign;
  std::vector<std::string> texts;
  for (const Chunk &chunk : chunks)
    if (chunk.error.empty() && !read(chunk, "", 0)) {
      foreign.push_back(&chunk);
      texts.push_back(chunk.text.str());
    }
  for (auto [chunk, output] : llvm::zip_equal(
           foreign, runOptOnEach(pipeline.optReadCommand(), texts, options)))
    if (!output.program.empty())
      read(*chunk, output.program, output.firstLine);
}

void isomer::readAhead(MutableArrayRef<Chunk> chunks,
                       ArrayRef<const Pipeline *> pipelines,
                       const Options &options) {
  forEachBatch(chunks, pipelines, options, &Chunk::generic,
               [&](ArrayRef<Chunk> batch, const Pipeline &pipeline, Send send) {
                 readBatch(batch, pipeline, options, send);
               });
}

void isomer::transformAhead(MutableArrayRef<Chunk> chunks,
                            ArrayRef<const Pipeline *> pipelines,
                            const Options &options) {
  auto task = [&](ArrayRef<Chunk> batch, const Pipeline &pipeline, Send send) {
    std::vector<std::string> inputs;
    auto valid = llvm::make_filter_range(
        batch, [](const Chunk &chunk) { return !chunk.generic.empty(); });
    for (const Chunk &chunk : valid)
      inputs.push_back(chunk.generic.str());
    if (inputs.size() > 1)
      for (auto [chunk, output] : llvm::zip_equal(
               valid, runOptOnEach(pipeline.optCommand(), inputs, options)))
        send(chunk, output.program);
  };
  forEachBatch(chunks, pipelines, options, &Chunk::transformed, task);
}
