#include "fuzz/run/Turn.h"
#include "driver/Finding.h"
#include "fuzz/run/Corpus.h"

#include <deque>

using namespace isomer;

static constexpr uint64_t minReminders = 32;
/// Until the examiner sets limits of its own.
static constexpr double startSeconds = 60;

namespace {
class TurnFuzzer : public Fuzzer {
public:
  TurnFuzzer(const Turn &turn, const Channel &channel);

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
  void count(const Exam &exam);
  void tell(News news, StringRef text) const {
    channel.send(static_cast<char>(news) + text.str());
  }

  const Turn &turn;
  const Channel &channel;
  Ledger::Tally &tally = *turn.ledger.tally;
  /// Programs of the corpus, which libFuzzer needs to see again.
  std::vector<std::string> reminders;
  /// That of the program that libFuzzer is about to test.
  Origin origin = Mutated;
  bool isOver = false;

  // An opt program takes a batch, which is bred from the parents that libFuzzer
  // picked during the one before.
  const bool isBatched = turn.target.setup.pipeline.isExternal();
  std::deque<Drawn> batch;
  std::vector<std::string> parents;
};
} // namespace

// A worker that died early is not followed by one that mostly reads its corpus.
TurnFuzzer::TurnFuzzer(const Turn &turn, const Channel &channel)
    : Fuzzer(turn.target.setup, turn.target.generator, &channel), turn(turn),
      channel(channel) {
  Random random(turn.seed);
  Channel::setTimer(startSeconds);
  if (turn.ledger.lastTurn > 0)
    reminders = sampleCorpus(
        turn.corpus, std::max(minReminders, turn.ledger.lastTurn / 4), random);
}

TurnFuzzer::Drawn TurnFuzzer::draw(StringRef parent, Random &random) {
  if (!reminders.empty()) {
    std::string program = std::move(reminders.back());
    reminders.pop_back();
    return {program, Reminder};
  }
  if (size_t next = tally.nextPending++; next < turn.ledger.pending.size())
    return {turn.ledger.pending[next], Pending};
  // A seed that the passes leave alone never gets into libFuzzer's corpus.
  if (!turn.seeds.empty() && random.percent(weights::startsFromSeed))
    return {mutateAnyway(turn.seeds[random.below(turn.seeds.size())], random),
            Mutated};
  return {Fuzzer::mutate(parent, random), Mutated};
}

void TurnFuzzer::drawBatch(Random &random) {
  uint64_t left = turn.maxPrograms - turn.slate.numDrawn + reminders.size();
  std::vector<std::string> programs;
  for (uint64_t n = 0;
       n < left && n < 10 * batchSize && programs.size() < batchSize; ++n) {
    Drawn drawn = draw(parents[n % parents.size()], random);
    if (drawn.first.empty() || drawn.first.size() > maxProgramBytes)
      continue;
    if (mlir::ModuleOp module = moduleOf(drawn.first);
        !module || drawn.second == Pending || !turn.ledger.avoids(module))
      programs.push_back(drawn.first);
    batch.push_back(std::move(drawn));
  }
  parents.clear();
  examiner().transformAhead(programs);
}

std::string TurnFuzzer::mutate(StringRef parent, Random &random) {
  turn.slate.size = 0;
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

std::string TurnFuzzer::crossOver(StringRef first, StringRef second,
                                  Random &random) {
  turn.slate.size = 0;
  origin = Mutated;
  return isBatched ? "" : Fuzzer::crossOver(first, second, random);
}

void TurnFuzzer::count(const Exam &exam) {
  tally.counts[Count::Defined] += exam.isDefined;
  tally.counts[Count::Fired] += exam.hasFired;
  tally.counts[Count::Checked] += exam.isChecked;
  tally.counts[Count::CheckedFully] += exam.isCheckedFully;
  tally.counts[Count::Suspects] += exam.suspect.has_value();
}

bool TurnFuzzer::test(StringRef program) {
  turn.slate.size = llvm::copy(program, turn.slate.text) - turn.slate.text;
  Examiner &own = load(program);
  mlir::ModuleOp module = own.program();
  if (turn.ledger.needsFreshPasses)
    own.forgetPasses();
  Exam exam;
  bool isReminder = origin == Reminder;
  if (module && origin != Pending && turn.ledger.avoids(module)) {
    tally.counts[Count::Avoided] += !isReminder;
  } else if (isReminder) {
    exam.isDefined = module && own.transform().hasFired;
  } else {
    ++tally.counts[Count::Programs];
    tally.counts[Count::Valid] += module != nullptr;
    if (module)
      exam = own.examine(tally.coverage);
    count(exam);
  }
  turn.slate.numDrawn += !isReminder;

  if (exam.isNovel && !exam.suspect)
    tell(News::Novel, program);
  // In an opt program each suspect is costly, and the run must hear of that.
  if (exam.suspect && (isBatched || turn.ledger.isDue(idOf(*exam.suspect)))) {
    tell(News::Suspect, idOf(*exam.suspect) + "\n" + program.str());
    isOver = true;
  }
  // No other worker would check the seeds that this one has drawn.
  if ((isOver &&
       !llvm::is_contained(llvm::make_second_range(batch), Pending)) ||
      turn.slate.numDrawn >= turn.maxPrograms || turn.deadline.hasPassed())
    Channel::finish();
  // The children of a program that fails would mostly fail alike.
  return exam.isDefined && !exam.suspect;
}

void Turn::run(const Channel &channel) const {
  // The run handles crashes, hangs and memory, and has its own status line.
  std::vector<std::string> arguments{
      "isomer",       "-seed=" + std::to_string(seed % INT32_MAX + 1),
      "-verbosity=0", "-rss_limit_mb=0",
      "-timeout=0",   "-detect_leaks=0"};
  for (const char *signal : {"abrt", "bus", "fpe", "ill", "int", "segv", "term",
                             "trap", "usr1", "usr2", "xfsz"})
    arguments.push_back("-handle_" + std::string(signal) + "=0");
  TurnFuzzer(*this, channel).run(arguments);
}
