#include "fuzz/run/Corpus.h"
#include "driver/ResultMessage.h"
#include "driver/input/Functions.h"
#include "driver/opt/Batches.h"
#include "fuzz/engine/Fuzzer.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace isomer;
namespace fs = llvm::sys::fs;

llvm::Error isomer::storeProgram(const llvm::Twine &directory,
                                 StringRef program) {
  if (std::error_code error = fs::create_directories(directory))
    return llvm::createFileError(directory, error);
  return replaceFile(
      directory + "/" +
          llvm::utohexstr(llvm::xxh3_64bits(program), /*LowerCase=*/true, 16) +
          ".mlir",
      program);
}

std::vector<std::string> isomer::sampleCorpus(const llvm::Twine &directory,
                                              size_t limit, Random &random) {
  std::vector<std::string> paths = listFiles(directory, ".mlir"), programs;
  random.shuffle(paths);
  for (const std::string &path : ArrayRef(paths).take_front(limit))
    for (Chunk &chunk : readChunks(path))
      if (chunk.error.empty() && chunk.text.size() <= maxProgramBytes)
        programs.push_back(chunk.text.str());
  return programs;
}

/// With the name that generated functions have.
static std::string asProgram(mlir::ModuleOp module, const Function &function) {
  mlir::OwningOpRef<mlir::ModuleOp> copy = module.clone();
  mlir::FunctionOpInterface own = findFunction(*copy, function.key);
  isolate(*copy, own);
  if (!hasCallers(own) &&
      !mlir::SymbolTable::lookupNearestSymbolFrom(
          own, mlir::StringAttr::get(own.getContext(), "f"))) {
    own.setName("f");
    own.setPublic();
  }
  return printWhole(*copy);
}

static void split(Source &source, Report send) {
  if (!source.module())
    return send(source.takeErrors(Verdict::Invalid));
  prepareForPasses(source.module());
  for (const Function &function : functionsOf(source.module())) {
    Result result = source.chunk.result(Verdict::Unchanged, "");
    locate(result, function.op->getLoc());
    result.beforeText = asProgram(source.module(), function);
    if (result.beforeText.size() > maxProgramBytes) {
      result.verdict = Verdict::Invalid;
      result.reason = "the function is too long to mutate";
    }
    send(result);
  }
}

std::vector<std::string> isomer::readSeeds(ArrayRef<std::string> paths,
                                           const Setup &setup,
                                           Deadline deadline, Report skip) {
  const Options &options = setup.options;
  std::vector<Chunk> chunks;
  for (const std::string &path : paths)
    llvm::append_range(chunks, readChunks(path));
  llvm::erase_if(chunks, [&](const Chunk &chunk) {
    if (!chunk.error.empty())
      skip(chunk.result(Verdict::Invalid, chunk.error));
    return !chunk.error.empty();
  });
  std::vector<Job> jobs = jobsFor(chunks, &setup.pipeline);
  readAhead(jobs, options);

  // A test suite has thousands of chunks, so one worker reads on until it dies.
  size_t next = 0;
  auto task = [&](const Channel &channel) {
    Source source({}, options);
    for (; next < chunks.size() && !deadline.hasPassed(); ++next) {
      channel.note(std::to_string(next));
      Channel::setTimer(options.timeoutSeconds);
      source.replace(chunks[next], jobs[next].before);
      split(source,
            [&](const Result &result) { ResultMessage{result}.send(channel); });
    }
  };
  std::vector<std::string> seeds;
  auto receive = [&](StringRef message) {
    if (Result result = decodeMessage<ResultMessage>(message).result;
        result.verdict == Verdict::Invalid)
      skip(result);
    else
      seeds.push_back(result.beforeText);
    return true;
  };
  while (next < chunks.size()) {
    Ending ending = runWorker({HUGE_VAL, options.memoryMiB}, task, receive);
    if (ending.kind == Ending::Finished)
      break;
    StringRef(ending.lastNote).getAsInteger(10, next);
    skip(chunks[next++].result(Verdict::Invalid,
                               "reading it " + ending.description));
  }
  return seeds;
}
