#include "driver/Commands.h"
#include "driver/Check.h"
#include "driver/Finding.h"

using namespace isomer;

llvm::Error isomer::checkByRecipe(ArrayRef<std::string> paths,
                                  const Recipe &recipe, Options options,
                                  Report report) {
  llvm::Expected<Pipeline> pipeline = recipe.createPipeline();
  if (!pipeline)
    return pipeline.takeError();
  llvm::Expected<std::unique_ptr<Platform>> platform = recipe.createPlatform();
  if (!platform)
    return platform.takeError();
  options.platform = platform->get();
  options.allowsUnregisteredDialects |= pipeline->allowsUnregisteredDialects;
  if (recipe.isCheck)
    checkFiles(paths[0], paths[1], options, report);
  else
    verifyFiles(paths, *pipeline, options, report);
  return llvm::Error::success();
}

static llvm::Error replay(StringRef folder, const Recipe &own, Report report) {
  llvm::Expected<StoredFinding> finding = StoredFinding::load(folder, own);
  if (!finding)
    return finding.takeError();
  std::vector<std::string> paths{finding->before()};
  if (finding->recipe.isCheck)
    paths.push_back(finding->after());
  return checkByRecipe(paths, finding->recipe, finding->options, report);
}

void isomer::replayFindings(StringRef path, const Recipe &own, Report report) {
  auto refuse = [&](StringRef where, llvm::Error error) {
    Result result = Chunk{where.str(), 1, "", ""}.result(
        Verdict::Invalid, llvm::toString(std::move(error)));
    result.policy = nameOf(FloatPolicy::Spec);
    report(result);
  };
  llvm::Expected<std::vector<std::string>> folders = StoredFinding::find(path);
  if (!folders)
    return refuse(path, folders.takeError());
  for (const std::string &folder : *folders)
    if (llvm::Error error = replay(folder, own, report))
      refuse(folder, std::move(error));
}
