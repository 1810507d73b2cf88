// Fills in Page.html, whose template escapes every string.

#include "driver/check/Values.h"
#include "reports/Terminal.h"
#include "reports/Undecided.h"
#include "reports/digest/Diff.h"
#include "reports/digest/Formats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Mustache.h"

using namespace isomer;
using llvm::formatv;
using List = llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

static constexpr llvm::StringLiteral page =
#include "reports/digest/Page.inc"
    ;

static constexpr size_t maxText = 2000, maxRows = 50;

/// Null hides the section that it is in.
static Value text(StringRef text) {
  return text.empty() ? Value(nullptr) : excerpt(text, maxText);
}

static List rowsOf(StringRef before, StringRef after) {
  constexpr StringRef classes[] = {"same", "del", "ins", "quiet"};
  List rows;
  for (const DiffLine &line : diffOf(before, after.empty() ? before : after))
    rows.push_back(Object{{"kind", classes[line.kind]},
                          {"line", excerpt(line.text, maxText)}});
  return rows;
}

static Value pictureOf(const Evidence &evidence) {
  constexpr size_t side = 18, maxSide = 64;
  if (!evidence.picture || evidence.picture->origin.empty())
    return nullptr;
  const Picture &picture = *evidence.picture;
  ArrayRef<std::string> rows = ArrayRef(picture.rows).take_front(maxSide);
  List cells;
  size_t width = 0;
  for (auto [y, row] : llvm::enumerate(rows))
    for (auto [x, cell] : llvm::enumerate(StringRef(row).take_front(maxSide))) {
      std::vector<int64_t> position = picture.origin;
      position.back() += x;
      if (position.size() > 1)
        position.end()[-2] += y;
      StringRef kind = cell == 'x'   ? "wrong"
                       : cell == '~' ? "allowed"
                       : cell == '?' ? "poison"
                                     : "same";
      cells.push_back(Object{{"x", x * side + 1},
                             {"y", y * side + 1},
                             {"kind", kind},
                             {"isShown", position == evidence.index},
                             {"position", formatShape(position)}});
      width = std::max(width, x + 1);
    }
  return Object{{"width", width * side},
                {"height", rows.size() * side},
                {"shape", formatShape(picture.shape)},
                {"origin", formatShape(picture.origin)},
                {"cells", std::move(cells)}};
}

static Value evidenceOf(const Result &result) {
  if (!result.counterexample)
    return nullptr;
  const Evidence &evidence = *result.counterexample;
  List inputs;
  for (auto [name, input, remark] :
       llvm::zip_equal(evidence.names, evidence.inputs, evidence.remarks))
    inputs.push_back(Object{{"name", text(name)},
                            {"value", text(input)},
                            {"remark", text(remark)}});
  return Object{{"inputs", std::move(inputs)},
                {"vscale", evidence.vscale},
                {"before", text(evidence.before)},
                {"after", text(evidence.after)},
                {"picture", pictureOf(evidence)}};
}

static Object describe(const Digest::Finding &finding, bool isOpen) {
  Result result = finding.result() ? *finding.result() : Result();
  Blame blame = result.blame.value_or(Blame());
  List places, frames;
  for (const Result &place : ArrayRef(finding.places).take_front(maxRows))
    places.push_back(text(placeOf(place) + " @" + place.function));
  if (finding.places.size() > maxRows)
    places.push_back(formatv("and {0} more", finding.places.size() - maxRows));
  for (const std::string &frame : blame.frames)
    frames.push_back(text(frame));
  const std::optional<StoredFinding> &stored = finding.stored;
  bool isOfOnePass = !finding.afterPass.empty();
  return Object{
      {"id", finding.id},
      {"status", Digest::Finding::statusNames[finding.status]},
      {"isOpen", isOpen},
      {"reason", text(finding.status == Digest::Finding::Unseen
                          ? StringRef(aboutUnseen)
                          : StringRef(result.reason))},
      {"note", text(finding.note)},
      {"hint", text(result.hint)},
      {"pass", text(blame.pass)},
      {"pattern", text(blame.pattern)},
      {"op", text(blame.op)},
      {"frames", std::move(frames)},
      {"places", std::move(places)},
      {"evidence", evidenceOf(result)},
      {"hasDiff", stored.has_value()},
      {"hasAfter", !finding.after.empty()},
      {"isOfOnePass", isOfOnePass},
      {"diff", isOfOnePass ? rowsOf(finding.beforePass, finding.afterPass)
                           : rowsOf(finding.before, finding.after)},
      {"output", result.output.empty()
                     ? Value(nullptr)
                     : excerpt(result.output, maxText, /*keepsLines=*/true)},
      {"replay",
       text(stored ? replayCommand(stored->directory, stored->recipe) : "")},
      {"command", text(stored ? plainCommandOf(*stored) : "")}};
}

/// One line for each run, on axes that are 1000 by 1000.
static Object chartOf(StringRef title, const Digest &digest,
                      uint64_t Stats::Moment::*field) {
  double seconds = 1;
  uint64_t top = 1;
  for (const Digest::FuzzRun &run : digest.fuzzRuns)
    for (const Stats::Moment &moment : run.stats.history) {
      seconds = std::max(seconds, moment.seconds);
      top = std::max(top, moment.*field);
    }
  List lines;
  for (auto [number, run] : llvm::enumerate(digest.fuzzRuns)) {
    std::string points = "0,1000";
    for (const Stats::Moment &moment : run.stats.history)
      points += formatv(" {0:F0},{1:F0}", 1000 * moment.seconds / seconds,
                        1000 - 1000 * double(moment.*field) / double(top));
    lines.push_back(Object{{"colour", number % 6}, {"points", points}});
  }
  return Object{{"title", title},
                {"top", formatv("{0:N}", top)},
                {"seconds", formatv("{0:F0}", seconds)},
                {"lines", std::move(lines)}};
}

static Value fuzzingOf(const Digest &digest) {
  if (digest.fuzzRuns.empty())
    return nullptr;
  List runs;
  for (auto [number, run] : llvm::enumerate(digest.fuzzRuns)) {
    const Stats &stats = run.stats;
    runs.push_back(
        Object{{"colour", number % 6},
               {"directory", text(run.directory)},
               {"seconds", formatv("{0:F0}", stats.seconds)},
               {"programs", formatv("{0:N}", stats.counts[Count::Programs])},
               {"checked", formatv("{0:N}", stats.counts[Count::Checked])},
               {"coverage", formatv("{0:N}", stats.coverage)},
               {"found", stats.findings}});
  }
  return Object{
      {"runs", std::move(runs)},
      {"charts", List{chartOf("Coverage", digest, &Stats::Moment::coverage),
                      chartOf("Findings", digest, &Stats::Moment::findings)}}};
}

/// The commonest reasons for no verdict, each with its first function.
static List undecidedOf(const Digest &digest) {
  std::vector<Undecided> groups = groupUndecided(digest.results);
  List rows;
  for (const Undecided &group : ArrayRef(groups).take_front(maxRows))
    rows.push_back(Object{{"count", group.results.size()},
                          {"verdict", nameOf(group.verdict)},
                          {"reason", text(group.reason)},
                          {"advice", group.advice},
                          {"place", text(placeOf(*group.results[0]))}});
  return rows;
}

void isomer::printHtml(llvm::raw_ostream &out, const Digest &digest) {
  constexpr size_t maxOpen = 10;
  List verdicts, statuses, findings, warnings, undecided = undecidedOf(digest);
  for (auto [name, count] : digest.summary().parts())
    verdicts.push_back(Object{{"name", name}, {"count", count}});
  for (auto [status, name] : llvm::enumerate(Digest::Finding::statusNames))
    if (size_t count =
            digest.count(static_cast<Digest::Finding::Status>(status));
        count > 0 || status != Digest::Finding::Unseen)
      statuses.push_back(Object{{"name", name}, {"count", count}});
  for (const Digest::Finding &finding : digest.findings)
    findings.push_back(
        describe(finding, finding.status == Digest::Finding::New &&
                              findings.size() < maxOpen));
  for (const std::string &warning :
       llvm::concat<const std::string>(digest.gaps, digest.errors))
    warnings.push_back(text(warning));

  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::mustache::MustacheContext context(memory, saver);
  bool hasUndecided = !undecided.empty();
  llvm::mustache::Template(page, context)
      .render(Object{{"summary", digest.countsOfFindings()},
                     {"warnings", std::move(warnings)},
                     {"verdicts", std::move(verdicts)},
                     {"statuses", std::move(statuses)},
                     {"findings", std::move(findings)},
                     {"fuzzing", fuzzingOf(digest)},
                     {"hasUndecided", hasUndecided},
                     {"undecided", std::move(undecided)}},
              out);
}
