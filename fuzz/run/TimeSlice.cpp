#include "fuzz/run/TimeSlice.h"
#include "driver/findings/Finding.h"
#include "fuzz/run/Corpus.h"

#include <deque>

using namespace isomer;

static constexpr uint64_t minReminders = 32, maxBatch = 1000;
/// Until the examiner sets limits of its own.
static constexpr double startSeconds = 60;

namespace {
class SliceFuzzer : public Fuzzer {
public:
  SliceFuzzer(const TimeSlice &slice, const Channel &channel);

  bool test(StringRef program) override;
  std::string mutate(StringRef parent, Random &random) override;
  std::string crossOver(StringRef first, StringRef second,
                        Random &random) override;

private:
  /// Where a program is from.
  enum Origin : uint8_t { Mutated, Pending, Reminder };
  using Drawn = std::pair<std::string, Origin>;

  Drawn draw(StringRef parent, Random &random);
  void drawBatch(Random &random);
  void count(const CheckOutcome &outcome);
  void tell(News news, StringRef text) const {
    channel.send(static_cast<char>(news) + text.str());
  }

  const TimeSlice &slice;
  const Channel &channel;
  TargetState::Tally &tally = *slice.state.tally;
  /// Programs of the corpus, which libFuzzer needs to see again.
  std::vector<std::string> reminders;
  /// That of the program that libFuzzer is about to test.
  Origin origin = Mutated;
  bool isOver = false;

  // An opt program takes a batch, which is bred from the parents that libFuzzer
  // picked during the one before.
  const bool isBatched = slice.target.setup.pipeline.isExternal();
  std::deque<Drawn> batch;
  std::vector<std::string> parents;
};
} // namespace

// A worker that died early is not followed by one that mostly reads its corpus.
SliceFuzzer::SliceFuzzer(const TimeSlice &slice, const Channel &channel)
    : Fuzzer(slice.target.setup, slice.target.generator, &channel),
      slice(slice), channel(channel) {
  Random random(slice.seed);
  Channel::setTimer(startSeconds);
  uint64_t share = slice.state.lastSlice / (isBatched ? 16 : 4);
  if (slice.state.lastSlice > 0)
    reminders =
        sampleCorpus(slice.corpus, std::max(minReminders, share), random);
}

SliceFuzzer::Drawn SliceFuzzer::draw(StringRef parent, Random &random) {
  if (!reminders.empty()) {
    std::string program = std::move(reminders.back());
    reminders.pop_back();
    return {program, Reminder};
  }
  if (size_t next = tally.nextPending++; next < slice.state.pending.size())
    return {slice.state.pending[next], Pending};
  // A seed that the passes leave alone never gets into libFuzzer's corpus.
  if (!slice.seeds.empty() && random.percent(weights::startsFromSeed))
    return {mutateAnyway(slice.seeds[random.below(slice.seeds.size())], random),
            Mutated};
  return {Fuzzer::mutate(parent, random), Mutated};
}

void SliceFuzzer::drawBatch(Random &random) {
  uint64_t left = slice.maxPrograms - slice.slate.numDrawn + reminders.size();
  // A suspect wastes the rest of its batch, so batches grow while none comes.
  uint64_t size =
      std::clamp<uint64_t>(slice.slate.numDrawn, batchSize, maxBatch);
  std::vector<std::string> programs;
  for (uint64_t n = 0; n < left && n < 10 * size && programs.size() < size;
       ++n) {
    Drawn drawn = draw(parents[n % parents.size()], random);
    if (drawn.first.empty() || drawn.first.size() > maxProgramBytes)
      continue;
    if (mlir::ModuleOp module = moduleOf(drawn.first);
        !module || drawn.second == Pending || !slice.state.avoids(module))
      programs.push_back(drawn.first);
    batch.push_back(std::move(drawn));
  }
  parents.clear();
  checker().transformAhead(programs);
}

std::string SliceFuzzer::mutate(StringRef parent, Random &random) {
  slice.slate.size = 0;
  if (isBatched)
    parents.push_back(parent.str());
  else
    batch.push_back(draw(parent, random));
  if (batch.empty())
    drawBatch(random);
  if (batch.empty())
    return "";
  Drawn next = std::move(batch.front());
  batch.pop_front();
  origin = next.second;
  return std::move(next.first);
}

std::string SliceFuzzer::crossOver(StringRef first, StringRef second,
                                   Random &random) {
  slice.slate.size = 0;
  origin = Mutated;
  return isBatched ? "" : Fuzzer::crossOver(first, second, random);
}

void SliceFuzzer::count(const CheckOutcome &outcome) {
  tally.counts[Count::Defined] += outcome.isDefined;
  tally.counts[Count::Fired] += outcome.hasFired;
  tally.counts[Count::Checked] += outcome.isChecked;
  tally.counts[Count::CheckedFully] += outcome.isCheckedFully;
  tally.counts[Count::Suspects] += outcome.suspect.has_value();
}

bool SliceFuzzer::test(StringRef program) {
  slice.slate.size = llvm::copy(program, slice.slate.text) - slice.slate.text;
  InProcessChecker &own = load(program);
  mlir::ModuleOp module = own.program();
  if (slice.state.needsFreshPasses)
    own.forgetPasses();
  CheckOutcome outcome;
  bool isReminder = origin == Reminder;
  if (module && origin != Pending && slice.state.avoids(module)) {
    tally.counts[Count::Avoided] += !isReminder;
  } else if (isReminder) {
    outcome.isDefined = module && own.transform().hasFired;
  } else {
    ++tally.counts[Count::Programs];
    tally.counts[Count::Valid] += module != nullptr;
    if (module)
      outcome = own.transformAndCheck(tally.coverage);
    count(outcome);
  }
  slice.slate.numDrawn += !isReminder;

  if (outcome.isNovel && !outcome.suspect)
    tell(News::Novel, program);
  // In an opt program each suspect is costly, and the run must hear of that.
  if (outcome.suspect &&
      (isBatched || slice.state.isDue(idOf(*outcome.suspect)))) {
    tell(News::Suspect, idOf(*outcome.suspect) + "\n" + program.str());
    isOver = true;
  }
  // No other worker would check the seeds that this one has drawn.
  if ((isOver &&
       !llvm::is_contained(llvm::make_second_range(batch), Pending)) ||
      slice.slate.numDrawn >= slice.maxPrograms || slice.deadline.hasPassed())
    Channel::finish();
  // The children of a program that fails would mostly fail alike.
  return outcome.isDefined && !outcome.suspect;
}

void TimeSlice::run(const Channel &channel) const {
  // The run handles crashes, hangs and memory, and has its own status line.
  std::vector<std::string> arguments{
      "isomer",       "-seed=" + std::to_string(seed % INT32_MAX + 1),
      "-verbosity=0", "-rss_limit_mb=0",
      "-timeout=0",   "-detect_leaks=0"};
  for (const char *signal : {"abrt", "bus", "fpe", "ill", "int", "segv", "term",
                             "trap", "usr1", "usr2", "xfsz"})
    arguments.push_back("-handle_" + std::string(signal) + "=0");
  SliceFuzzer(*this, channel).run(arguments);
}
