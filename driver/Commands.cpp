#include "driver/Commands.h"
#include "driver/Check.h"
#include "driver/Finding.h"

using namespace isomer;

void isomer::checkPaths(ArrayRef<std::string> paths, const Setup &setup,
                        Report report) {
  if (setup.isCheck)
    checkFiles(paths[0], paths[1], setup.options, report);
  else
    verifyFiles(paths, setup.pipeline, setup.options, report);
}

static llvm::Error replay(StringRef folder, const Recipe &own, Report report) {
  llvm::Expected<StoredFinding> finding = StoredFinding::load(folder, own);
  if (!finding)
    return finding.takeError();
  llvm::Expected<Setup> setup = finding->recipe.setUp(finding->options);
  if (!setup)
    return setup.takeError();
  std::vector<std::string> paths{finding->before()};
  if (setup->isCheck)
    paths.push_back(finding->after());
  checkPaths(paths, *setup, report);
  return llvm::Error::success();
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
