#include "driver/check/Cache.h"
#include "semantics/translate/OpText.h"
#include "support/Files.h"
#include "support/Input.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_sha1_ostream.h"

using namespace isomer;

static std::string digestOf(StringRef text) {
  return llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(text)),
                     /*LowerCase=*/true);
}

std::string isomer::digestOfBuild(ArrayRef<std::string> plugins) {
  std::vector<std::string> files = plugins;
  files.push_back(llvm::sys::fs::getMainExecutable(nullptr, nullptr));
  std::string all = LLVM_VERSION_STRING;
  for (const std::string &file : files)
    all += digestOf(llvm::expectedToOptional(readInput(file)).value_or(file));
  return digestOf(all);
}

bool CacheFile::isUsed(const Options &options) {
  // Nothing says whether a library or an emulator has changed, and a stored
  // verdict has no steps to show.
  return !options.cache.empty() && options.isOrdinaryCheck() &&
         !options.inspection.isOn();
}

CacheFile::CacheFile(const Options &options, ArrayRef<StringRef> key) {
  if (!isUsed(options))
    return;
  std::string all = llvm::formatv(
      "{0} {1} {2} {3} {4} {5} {6}", nameOf(options.policy),
      options.assumesFinite, options.allowsPoisonInputs, options.allowsAliasing,
      options.timeoutSeconds, options.memoryMiB, options.seed);
  all += digestOf(llvm::join(options.assumptions, "\n"));
  for (StringRef part : key)
    all += digestOf(part);
  path = options.cache + "/" + digestOf(all) + ".json";
}

std::string CacheFile::text() const {
  std::string text =
      *this ? llvm::expectedToOptional(readInput(path)).value_or("") : "";
  return nestsTooDeeply(text) ? "" : text;
}

void CacheFile::write(const llvm::json::Value &value) const {
  if (*this)
    llvm::consumeError(replaceFile(path, llvm::formatv("{0}", value).str()));
}

/// The options that decide what else a result holds than its verdict.
static std::string detailsOf(const Options &options) {
  return llvm::formatv("{0} {1}", options.wantsHints, options.keepsPrograms);
}

CacheFile isomer::cacheOfChunk(const Chunk &chunk, const Options &options,
                               ArrayRef<StringRef> task) {
  std::string how =
      llvm::formatv("{0} {1} {2}", detailsOf(options),
                    options.allowsUnregisteredDialects, chunk.firstLine);
  SmallVector<StringRef> key{how, options.function, chunk.file, chunk.text};
  llvm::append_range(key, task);
  return {options, key};
}

FunctionCache::FunctionCache(const Function &before, mlir::ModuleOp after,
                             const Options &options,
                             const std::optional<std::string> &passes) {
  auto digestOfBoth = [&](bool withLocations) {
    llvm::raw_sha1_ostream out;
    printFully(rootOf(before.op), out, withLocations);
    printFully(after, out, withLocations);
    return llvm::toHex(out.sha1());
  };
  StringRef command = passes ? "verify" : "check";
  anywhere = {options, {command, before.key, digestOfBoth(false)}};
  if (stored = anywhere.read<ResultMessage>(); stored)
    return;
  here = {options,
          {command, before.key, digestOfBoth(true), detailsOf(options),
           passes.value_or("")}};
  stored = here.read<ResultMessage>();
}

std::optional<Result> FunctionCache::read(const Result &blank) const {
  if (!stored)
    return std::nullopt;
  Result result = stored->result;
  result.file = blank.file;
  result.line = blank.line;
  result.column = blank.column;
  return result;
}

void FunctionCache::write(const Result &result) const {
  (result.reason.empty() ? anywhere : here).write(ResultMessage{result});
}
