#include "driver/Cache.h"
#include "driver/Finding.h"
#include "semantics/Translator.h"
#include "support/Files.h"
#include "support/Input.h"

#include "mlir/IR/AsmState.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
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

static std::string digestOf(mlir::ModuleOp module, bool hasLocations) {
  llvm::raw_sha1_ostream out;
  mlir::AsmState state(module, mlir::OpPrintingFlags()
                                   .printGenericOpForm()
                                   .useLocalScope()
                                   .enableDebugInfo(hasLocations));
  module->print(out, state);
  out << digestOfResources(module);
  return llvm::toHex(out.sha1());
}

/// Those that a verdict depends on.
static std::string keyOf(const Options &options) {
  return llvm::formatv("{0} {1} {2} {3} {4} {5} {6}", nameOf(options.policy),
                       options.assumesFinite, options.allowsPoisonInputs,
                       options.allowsAliasing,
                       options.checkSeconds.value_or(options.timeoutSeconds),
                       options.memoryMiB, options.seed);
}

CacheEntry::CacheEntry(const Function &before, mlir::ModuleOp after,
                       const Options &options,
                       const std::optional<std::string> &passes) {
  mlir::ModuleOp module = rootOf(before.op);
  std::string key =
      llvm::formatv("{0} {1} {2} {3} {4}", before.key, passes.has_value(),
                    keyOf(options), digestOf(module, /*hasLocations=*/false),
                    digestOf(after, /*hasLocations=*/false));
  anywhere = options.cache + "/" + digestOf(key) + ".json";
  key += llvm::formatv("{0} {1} {2} {3} {4}", options.wantsHints,
                       options.keepsPrograms, passes.value_or(""),
                       digestOf(module, /*hasLocations=*/true),
                       digestOf(after, /*hasLocations=*/true));
  here = options.cache + "/" + digestOf(key) + ".json";
}

std::optional<Result> CacheEntry::read(const Result &blank) const {
  for (const std::string &path : {anywhere, here}) {
    std::optional<std::string> text = llvm::expectedToOptional(readInput(path));
    std::optional<Result> result;
    if (text && !nestsTooDeeply(*text))
      result = llvm::expectedToOptional(llvm::json::parse<Result>(*text));
    if (!result)
      continue;
    result->file = blank.file;
    result->line = blank.line;
    result->column = blank.column;
    result->run = blank.run;
    return result;
  }
  return std::nullopt;
}

void CacheEntry::write(const Result &result) const {
  llvm::consumeError(
      replaceFile(result.reason.empty() ? anywhere : here, serialize(result)));
}

ChunkCacheEntry::ChunkCacheEntry(const Chunk &chunk, const Options &options,
                                 StringRef task) {
  if (options.cache.empty() || options.platform || options.briefRuns ||
      task.empty())
    return;
  std::string key = llvm::formatv(
      "{0} {1} {2} {3} {4} {5} {6} {7} {8}", keyOf(options), options.wantsHints,
      options.keepsPrograms, options.allowsUnregisteredDialects,
      chunk.allowsUnregisteredDialects, chunk.firstLine,
      chunk.run ? chunk.run->line : 0, chunk.isExempt,
      digestOf(chunk.run ? chunk.run->passes : ""));
  for (StringRef part : std::initializer_list<StringRef>{
           task, options.function, chunk.file, chunk.text, chunk.generic,
           chunk.transformed})
    key += digestOf(part);
  path = options.cache + "/" + digestOf(key) + ".json";
}

std::optional<std::vector<std::string>> ChunkCacheEntry::read() const {
  std::optional<std::string> text;
  if (!path.empty())
    text = llvm::expectedToOptional(readInput(path));
  if (!text || nestsTooDeeply(*text))
    return std::nullopt;
  return llvm::expectedToOptional(
      llvm::json::parse<std::vector<std::string>>(*text));
}

void ChunkCacheEntry::write(ArrayRef<std::string> texts) const {
  if (!path.empty() && llvm::all_of(texts, [](StringRef text) {
        return llvm::json::isUTF8(text);
      }))
    llvm::consumeError(replaceFile(
        path, llvm::formatv("{0}", llvm::json::Value(texts.vec())).str()));
}
