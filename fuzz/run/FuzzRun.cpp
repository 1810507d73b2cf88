#include "fuzz/run/FuzzRun.h"
#include "driver/Commands.h"
#include "fuzz/run/Corpus.h"
#include "fuzz/run/TimeSlice.h"
#include "fuzz/run/Triage.h"
#include "support/Message.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/FileSystem.h"

#include <deque>
#include <set>

using namespace isomer;
namespace fs = llvm::sys::fs;

/// A turn ends after so many programs, or so long if other targets wait.
static constexpr double programsPerSlice = 50'000, secondsPerSlice = 15;
/// The time to reduce a finding when the run is over.
static constexpr double lateSeconds = 3;
/// What a lost worker costs, in programs.
static constexpr uint64_t costOfCrash = 50, costOfHang = 1000;
/// The same for a suspect in an opt program, which takes many starts to blame.
static constexpr uint64_t costOfBlame = 500;
static constexpr uint64_t maxUnconfirmedKept = 100;

namespace {
struct Suspect {
  size_t target;
  std::string id, program;
  bool isCrash = false;
};

class FuzzRun {
public:
  FuzzRun(const Campaign &campaign, const FuzzSettings &settings,
          FuzzListener &listener)
      : campaign(campaign), settings(settings), listener(listener),
        states(campaign.size()) {}

  llvm::Error run();

private:
  llvm::Error prepare();
  void replayStored();
  bool isOver() const;
  size_t nextTarget() const;
  void startSlice();
  void hear(size_t target, StringRef message);
  void endSlice(size_t target, const Slate &slate, const Ending &ending);
  void note(Suspect suspect);
  void startTriage(const Suspect &suspect);
  void file(const Suspect &suspect, Triage triage);
  void dismiss(const Suspect &suspect);
  void publish(bool isFinal);

  std::string corpusOf(size_t target) const {
    return directory + "/corpus/" + campaign[target].name;
  }
  bool isTimed() const { return std::isfinite(settings.seconds); }
  /// The first error ends the run.
  void check(llvm::Error error) {
    std::string message = llvm::toString(std::move(error));
    failure = failure.empty() ? message : failure;
  }

  const Campaign &campaign;
  const FuzzSettings &settings;
  FuzzListener &listener;
  const double totalWeight =
      llvm::sum_of(llvm::map_range(campaign, std::mem_fn(&FuzzTarget::weight)));
  Deadline deadline{settings.seconds};
  std::string directory = settings.directory, failure;
  Random random{0};
  std::vector<std::string> seeds;
  std::vector<TargetState> states;
  /// What the run had done before it was started this time.
  Stats earlier;
  /// The programs that workers have drawn, or may yet draw.
  uint64_t numGranted = 0;
  std::deque<Suspect> suspects;
  /// The ids that were reported, and those with the ones in the directory.
  std::set<std::string> reported, stored;
  uint64_t numNew = 0;
  WorkerPool workers;
};
} // namespace

/// What the run found before it was resumed is still its finding, unless it is
/// fixed.
void FuzzRun::replayStored() {
  for (const std::string &path :
       llvm::expectedToOptional(StoredFinding::find(directory))
           .value_or(std::vector<std::string>())) {
    std::string id = StringRef(path).rsplit('/').second.str();
    stored.insert(id);
    auto report = [&](Result result, const Recipe &recipe,
                      const Options &options) {
      if (isFinding(result.verdict))
        result.id = identify(result, recipe, options);
      if ((result.id == id || result.formerId == id) &&
          reported.insert(result.id).second)
        check(listener.found(result, recipe, options).takeError());
      if (!result.fixed.empty())
        listener.fixed(result);
    };
    if (!isOver() && !deadline.hasPassed())
      replayFindings(path, settings.own, /*keepsPrograms=*/false, report);
  }
}

llvm::Error FuzzRun::prepare() {
  for (const std::string &path : settings.seedPaths)
    if (path != "-" && !fs::exists(path))
      return llvm::createStringError("there are no seeds at " + path);
  if (std::error_code error = fs::create_directories(directory + "/corpus"))
    return llvm::createFileError(directory, error);
  if (llvm::Error error = Stats::read(directory).moveInto(earlier))
    return llvm::createStringError(
        "cannot resume from " + directory +
        "/stats.json: " + llvm::toString(std::move(error)) +
        "; without that file, only the counts start again");
  replayStored();
  // A resumed run must not draw the same programs again.
  random = Random(llvm::stable_hash_combine(settings.seed, settings.shard,
                                            earlier.counts[Count::Programs]));

  earlier.counts[Count::BadSeeds] = 0;
  // An opt program may know more dialects.
  auto reader = llvm::max_element(campaign, [](auto &a, auto &b) {
    return a.setup.pipeline.isExternal() < b.setup.pipeline.isExternal();
  });
  seeds = readSeeds(settings.seedPaths, reader->setup, deadline.share(0.5),
                    [&](const Result &result) {
                      ++earlier.counts[Count::BadSeeds];
                      listener.skippedSeed(result);
                    });
  earlier.counts[Count::Seeds] = seeds.size();
  std::vector<std::string> unsorted =
      sampleCorpus(directory + "/corpus", SIZE_MAX, random);
  for (auto [target, state] : llvm::enumerate(states)) {
    for (size_t i = settings.shard; i < seeds.size(); i += settings.numShards)
      state.pending.push_back(seeds[i]);
    llvm::append_range(state.pending,
                       sampleCorpus(corpusOf(target), SIZE_MAX, random));
    llvm::append_range(state.pending, unsorted);
  }
  return llvm::Error::success();
}

bool FuzzRun::isOver() const {
  return !failure.empty() || numNew >= settings.maxFindings ||
         listener.wantsToStop();
}

/// Without a time limit nothing depends on the clock, so a seed repeats a run.
size_t FuzzRun::nextTarget() const {
  std::vector<double> shares;
  for (auto [target, state] : llvm::zip_equal(campaign, states))
    shares.push_back((isTimed() ? state.seconds : double(state.numDrawn())) /
                     target.weight);
  return llvm::min_element(shares) - shares.begin();
}

void FuzzRun::startSlice() {
  size_t target = nextTarget();
  TargetState &state = states[target];
  // Each target is to have two turns, however short the run.
  double share =
      campaign.size() == 1 ? 1 : campaign[target].weight / totalWeight / 2;
  double seconds = deadline.remaining();
  if (isTimed() && campaign.size() > 1)
    seconds = std::min(
        {seconds, secondsPerSlice, settings.seconds * settings.jobs * share});
  double fair = static_cast<double>(settings.maxPrograms) *
                std::min(share, 1.0 / settings.jobs);
  uint64_t granted = std::min(
      settings.maxPrograms - numGranted,
      static_cast<uint64_t>(std::ceil(std::min(fair, programsPerSlice))));
  // It is charged beforehand, so that the next worker takes another target.
  double charge = isTimed() ? seconds : 0;
  state.seconds += charge;
  numGranted += granted;

  auto slate = std::make_shared<Shared<Slate>>();
  TimeSlice slice{campaign[target], state,         **slate, seeds,
                  corpusOf(target), random.bits(), granted, Deadline(seconds)};
  workers.start(
      {HUGE_VAL, slice.target.setup.options.memoryMiB},
      [&](const Channel &channel) {
        Channel::silence();
        slice.run(channel);
      },
      [=, this](StringRef message) { hear(target, message); },
      [=, this](const Ending &ending) {
        states[target].seconds += ending.seconds - charge;
        endSlice(target, **slate, ending);
        numGranted -= granted - states[target].lastSlice;
      });
}

void FuzzRun::hear(size_t target, StringRef message) {
  if (static_cast<News>(message[0]) == News::Novel)
    return check(storeProgram(corpusOf(target), message.drop_front()));
  auto [id, program] = message.drop_front().split('\n');
  // Such hazards are many, so they split one share.
  if (auto &hazards = states[target].hazards;
      campaign[target].setup.pipeline.isExternal())
    hazards[id.str()].cost += costOfBlame * std::max<size_t>(hazards.size(), 1);
  note({target, id.str(), program.str()});
}

void FuzzRun::endSlice(size_t target, const Slate &slate,
                       const Ending &ending) {
  TargetState &state = states[target];
  bool hasDied = ending.kind != Ending::Finished;
  state.lastSlice = slate.numDrawn + hasDied;
  if (!hasDied)
    return;
  ++state.tally->counts[Count::Restarts];
  // A verifier has died of a mutant.
  if (slate.program().empty()) {
    ++state.tally->counts[Count::Programs];
    return;
  }
  Result death = deathOf({}, ending);
  if (!death.blame)
    death.blame = {"", "", "", ending.frames};
  std::string id = idOf(death);
  state.hazards[id].cost +=
      ending.kind == Ending::Crashed ? costOfCrash : costOfHang;
  note({target, id, slate.program().str(), ending.kind == Ending::Crashed});
}

void FuzzRun::note(Suspect suspect) {
  TargetState &state = states[suspect.target];
  if (!state.isDue(suspect.id))
    return;
  state.triaged[suspect.id] = state.numDrawn();
  suspects.push_back(std::move(suspect));
}

void FuzzRun::startTriage(const Suspect &suspect) {
  auto triage = std::make_shared<std::optional<Triage>>();
  workers.start(
      {},
      [&](const Channel &channel) {
        Channel::silence();
        Deadline own =
            isTimed()
                ? Deadline(std::min(std::max(deadline.remaining(), lateSeconds),
                                    settings.reduceSeconds))
                : Deadline::ofWork(settings.reduceSeconds);
        if (auto done =
                Triage::run(suspect.program, campaign, suspect.target, own))
          channel.send(encodeMessage(*done));
      },
      [=](StringRef message) { *triage = decodeMessage<Triage>(message); },
      [=, this](const Ending &) {
        if (*triage)
          file(suspect, std::move(**triage));
        else
          dismiss(suspect);
      });
}

/// It may have been slow, or have met a fault of isomer's.
void FuzzRun::dismiss(const Suspect &suspect) {
  TargetState &state = states[suspect.target];
  uint64_t count = ++state.tally->counts[Count::Unconfirmed];
  if (suspect.isCrash && !std::exchange(state.needsFreshPasses, true))
    state.triaged.erase(suspect.id);
  if (count <= maxUnconfirmedKept)
    check(storeProgram(directory + "/unconfirmed/" +
                           campaign[suspect.target].name,
                       suspect.program));
}

void FuzzRun::file(const Suspect &suspect, Triage triage) {
  TargetState &state = states[suspect.target];
  if (auto hazard = state.hazards.find(suspect.id);
      hazard != state.hazards.end())
    hazard->second.ops = triage.ops;
  std::string id = triage.result.id;
  if (numNew >= settings.maxFindings || !reported.insert(id).second)
    return;
  const FuzzTarget &target = campaign[triage.target];
  Recipe recipe = target.recipe;
  recipe.passes = triage.passes;
  Options options = target.setup.options;
  options.seed = seedOf(suspect.program);
  if (!settings.directory.empty())
    triage.result.file =
        (StringRef(directory).rtrim('/') + "/findings/" + id + "/before.mlir")
            .str();
  llvm::Expected<bool> isNew = listener.found(triage.result, recipe, options);
  if (!isNew)
    return check(isNew.takeError());
  numNew += *isNew;
  stored.insert(id);
}

void FuzzRun::publish(bool isFinal) {
  Stats stats = earlier;
  stats.seconds += deadline.elapsed();
  stats.jobs = settings.jobs;
  stats.findings = stored.size();
  stats.coverage = 0;
  stats.shard = settings.shard;
  stats.numShards = settings.numShards;
  stats.isFinished = isFinal && failure.empty() && !listener.wantsToStop();
  for (auto [target, state] : llvm::zip_equal(campaign, states)) {
    Stats::OfTarget own{
        target.name, state.seconds, {}, state.tally->coverage.size};
    llvm::copy(state.tally->counts.all, own.counts.all.begin());
    for (auto [sum, count] : llvm::zip_equal(stats.counts.all, own.counts.all))
      sum += count;
    stats.coverage += own.coverage;
    stats.targets.push_back(std::move(own));
  }
  stats.addToHistory(isFinal);
  earlier.history = stats.history;
  check(stats.write(directory));
  listener.progressed(stats, isFinal);
}

llvm::Error FuzzRun::run() {
  // Workers hand the corpus on through its directory, so there is always one.
  if (directory.empty()) {
    llvm::SmallString<128> path;
    if (std::error_code error = fs::createUniqueDirectory("isomer-fuzz", path))
      return llvm::createFileError(path, error);
    directory = path.str();
  }
  llvm::scope_exit tidy([&] {
    if (settings.directory.empty())
      std::ignore = fs::remove_directories(directory);
  });
  if (llvm::Error error = prepare())
    return error;

  for (Deadline quiet(0); !isOver(); workers.wait(quiet.remaining())) {
    for (; workers.size() < settings.jobs && !suspects.empty();
         suspects.pop_front())
      startTriage(suspects.front());
    while (workers.size() < settings.jobs && !deadline.hasPassed() &&
           numGranted < settings.maxPrograms)
      startSlice();
    if (workers.size() == 0)
      break;
    if (quiet.hasPassed()) {
      publish(/*isFinal=*/false);
      quiet = Deadline(1);
    }
  }
  publish(/*isFinal=*/true);
  return failure.empty() ? llvm::Error::success()
                         : llvm::createStringError(failure);
}

llvm::Error isomer::fuzz(const Campaign &campaign, const FuzzSettings &settings,
                         FuzzListener &listener) {
  return FuzzRun(campaign, settings, listener).run();
}
