#include "fuzz/run/Corpus.h"
#include "driver/Check.h"
#include "driver/Functions.h"
#include "fuzz/engine/Fuzzer.h"
#include "semantics/Types.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace isomer;
namespace fs = llvm::sys::fs;

llvm::Error isomer::storeProgram(const llvm::Twine &folder, StringRef program) {
  if (std::error_code error = fs::create_directories(folder))
    return llvm::createFileError(folder, error);
  return replaceFile(
      folder + "/" +
          llvm::utohexstr(llvm::xxh3_64bits(program), /*LowerCase=*/true, 16) +
          ".mlir",
      program);
}

std::vector<std::string> isomer::sampleCorpus(const llvm::Twine &folder,
                                              size_t limit, Random &random) {
  std::vector<std::string> paths, programs;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    if (StringRef(entry->path()).ends_with(".mlir"))
      paths.push_back(entry->path());
  llvm::sort(paths);
  random.shuffle(paths);
  for (const std::string &path : ArrayRef(paths).take_front(limit))
    for (Chunk &chunk : readChunks(path))
      if (chunk.error.empty() && chunk.text.size() <= maxProgramBytes)
        programs.push_back(std::move(chunk.text));
  return programs;
}

/// A finding without an op to blame is named after its function.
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
  return toText(*copy);
}

std::vector<std::string> isomer::readSeeds(ArrayRef<std::string> paths,
                                           const Options &options,
                                           Report skip) {
  std::vector<Chunk> chunks;
  for (const std::string &path : paths)
    llvm::append_range(chunks, readChunks(path));
  auto split = [](size_t, Source &source, const Options &, Report send) {
    returnUnusedValues(source.module());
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
  };
  std::vector<std::string> seeds;
  forEachChunk(
      chunks, options,
      [&](const Result &result) {
        if (result.verdict == Verdict::Invalid)
          skip(result);
        else
          seeds.push_back(result.beforeText);
      },
      split);
  return seeds;
}
