#include "fuzz/run/Minimize.h"
#include "fuzz/engine/InProcessChecker.h"
#include "fuzz/run/Corpus.h"
#include "support/Shared.h"

#include "llvm/Support/FileSystem.h"

using namespace isomer;
namespace fs = llvm::sys::fs;

static std::vector<std::string> programsOf(const FuzzTarget &target,
                                           ArrayRef<std::string> corpora) {
  Random random(0);
  std::vector<std::string> programs;
  for (const std::string &corpus : corpora)
    for (const std::string &directory : {corpus, corpus + "/" + target.name,
                                         corpus + "/corpus/" + target.name})
      llvm::append_range(programs, sampleCorpus(directory, SIZE_MAX, random));
  std::ranges::sort(programs, {}, [](const std::string &program) {
    return std::pair(program.size(), StringRef(program));
  });
  programs.erase(llvm::unique(programs), programs.end());
  return programs;
}

/// A program on which the passes die is kept too: it is a finding.
static void sift(const FuzzTarget &target, ArrayRef<std::string> programs,
                 llvm::function_ref<void(StringRef)> keep) {
  struct State {
    Coverage coverage;
    size_t next;
  };
  Shared<State> state;
  auto task = [&](const Channel &channel) {
    Channel::silence();
    InProcessChecker checker(target.setup, &channel);
    for (size_t &next = state->next; next < programs.size(); ++next) {
      if (target.setup.pipeline.isExternal() && !checker.isAhead())
        checker.transformAhead(programs.drop_front(next).take_front(batchSize));
      checker.load(programs[next], nullptr);
      if (checker.program() &&
          (checker.transform().suspect || state->coverage.absorb()))
        channel.send(programs[next]);
    }
  };
  auto receive = [&](StringRef program) { return keep(program), true; };
  WorkerLimits limits{HUGE_VAL, target.setup.options.memoryMiB};
  while (state->next < programs.size() &&
         runWorker(limits, task, receive).kind != Ending::Finished)
    if (state->next < programs.size())
      keep(programs[state->next++]);
}

llvm::Expected<Minimized> isomer::minimize(const Campaign &campaign,
                                           ArrayRef<std::string> corpora,
                                           StringRef directory, unsigned jobs) {
  for (const std::string &corpus : corpora)
    if (!fs::is_directory(corpus) || fs::equivalent(corpus, directory))
      return llvm::createStringError(
          corpus + " must be a directory, and not that of --out");
  if (std::error_code error = fs::create_directories(directory))
    return llvm::createFileError(directory, error);

  Minimized counts;
  Shared<std::atomic<size_t>> numRead;
  llvm::Error failure = llvm::Error::success();
  auto task = [&](size_t i, const Channel &channel) {
    std::vector<std::string> programs = programsOf(campaign[i], corpora);
    *numRead += programs.size();
    sift(campaign[i], programs, [&](StringRef kept) { channel.send(kept); });
  };
  auto receive = [&](size_t i, StringRef program) {
    ++counts.numKept;
    if (!failure)
      failure = storeProgram(directory + "/" + campaign[i].name, program);
    return true;
  };
  auto finish = [&](size_t i, const Ending &ending) {
    if (!failure && ending.kind != Ending::Finished)
      failure = llvm::createStringError("minimizing " + campaign[i].name + " " +
                                        ending.description);
  };
  runWorkers(campaign.size(), jobs, {}, task, receive, finish);
  counts.numRead = *numRead;
  if (failure)
    return std::move(failure);
  return counts;
}
