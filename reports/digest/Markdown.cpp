#include "reports/Terminal.h"
#include "reports/Undecided.h"
#include "reports/digest/Diff.h"
#include "reports/digest/Formats.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::formatv;
using llvm::raw_ostream;

/// GitHub shows a summary of up to 1 MiB, and takes a comment of 64 KiB.
static constexpr size_t maxSummary = 900 << 10, maxBlock = 16 << 10,
                        maxSpan = 400;

/// More backticks than `text` has in a row.
static std::string fenceFor(StringRef text, size_t least) {
  std::string fence(least, '`');
  while (text.contains(fence))
    fence += fence;
  return fence;
}

/// Nothing in code is markup, a link or a mention.
static std::string span(StringRef text) {
  std::string shown = excerpt(text, maxSpan), fence = fenceFor(shown, 1);
  std::string pad = fence.size() > 1 || shown.empty() ? " " : "";
  return fence + pad + shown + pad + fence;
}

static std::string block(StringRef language, StringRef text) {
  std::string shown = excerpt(text.rtrim(), maxBlock, /*keepsLines=*/true);
  return formatv("{0}{1}\n{2}\n{0}\n\n", fenceFor(shown, 3), language, shown);
}

static std::string titleOf(const Result &result) {
  std::string title =
      result.verdict == Verdict::Crashed ? "Crash" : "Wrong result";
  if (!result.blame)
    return title + " in " + span("@" + result.function);
  title += " in " + span(result.blame->pass);
  if (!result.blame->pattern.empty())
    title += ", pattern " + span(result.blame->pattern);
  if (!result.blame->op.empty())
    title += ", on " + span(result.blame->op);
  return title;
}

static void printValues(raw_ostream &out, const Evidence &evidence) {
  std::string inputs;
  for (auto [name, input, remark] :
       llvm::zip_equal(evidence.names, evidence.inputs, evidence.remarks))
    inputs += formatv("{0} = {1}{2}{3}\n", name, input,
                      remark.empty() ? "" : "  // ", remark);
  if (evidence.vscale)
    inputs += formatv("vscale = {0}\n", *evidence.vscale);
  if (!inputs.empty())
    out << "On these inputs:\n\n" << block("", inputs);
  out << "- Expected: " << span(evidence.before) << "\n"
      << "- Actual: " << span(evidence.after) << "\n\n";
}

static void printBugReport(raw_ostream &out, const Digest::Finding &finding) {
  const Result &result = *finding.result();
  out << "### " << titleOf(result) << "\n\n";
  out << "What goes wrong: " << span(result.reason) << "\n\n";
  if (!result.explanation.empty())
    out << "When: " << span(result.explanation) << "\n\n";
  if (result.advice && !result.advice->guard.empty())
    out << "The pattern is right if: " << span(result.advice->guard) << "\n\n";
  if (result.counterexample)
    printValues(out, *result.counterexample);
  if (result.blame && !result.blame->frames.empty())
    out << "The top of the stack:\n\n"
        << block("", llvm::join(result.blame->frames, "\n"));
  if (!result.output.empty())
    out << "The program printed:\n\n" << block("", result.output);
  if (!finding.afterPass.empty()) {
    std::string diff;
    for (const DiffLine &line : diffOf(finding.beforePass, finding.afterPass))
      diff += " -+ "[line.kind] + line.text + "\n";
    out << "What that pass alone changes:\n\n" << block("diff", diff);
  }
  if (finding.stored) {
    out << "`before.mlir`:\n\n" << block("mlir", finding.before);
    if (std::string command = plainCommandOf(*finding.stored); !command.empty())
      out << block("sh", command);
    if (!finding.after.empty() && finding.afterPass.empty())
      out << "It becomes:\n\n" << block("mlir", finding.after);
  }
  if (finding.stored)
    out << "Found by isomer on MLIR " << span(finding.stored->mlirVersion)
        << ", with " << span("--fp=" + result.policy) << ", as "
        << span(finding.id) << ".\n\n";
}

static std::string sectionOf(const Digest::Finding &finding) {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (finding.status != Digest::Finding::New || !finding.result()) {
    out << "- " << span(finding.id)
        << (finding.note.empty() ? "" : ": " + span(finding.note)) << "\n";
    return text;
  }
  printBugReport(out, finding);
  if (!finding.places.empty())
    out << "It shows at " << span(placeOf(finding.places[0]))
        << (finding.places.size() > 1
                ? formatv(", and in {0} more", finding.places.size() - 1).str()
                : "")
        << ".\n\n";
  if (finding.stored)
    out << block(
        "sh", replayCommand(finding.stored->directory, finding.stored->recipe));
  return text;
}

static void printTotals(raw_ostream &out, const Digest &digest) {
  out << "# isomer\n\nFindings: **" << digest.countsOfFindings() << "**\n\n";
  for (const auto *list : {&digest.gaps, &digest.errors})
    for (const std::string &sentence : ArrayRef(*list).take_front(100))
      out << "> **Warning:** " << span(sentence) << "\n\n";
  if (!digest.results.empty()) {
    out << "| Verdict | Functions |\n|---|--:|\n";
    for (auto [name, count] : digest.summary().parts())
      out << "| " << name << " | " << count << " |\n";
    out << "\n";
  }
  std::vector<Undecided> groups = groupUndecided(digest.results);
  if (!groups.empty())
    out << "| Without an answer | Verdict | Reason | To try "
           "|\n|--:|---|---|---|\n";
  for (const Undecided &group : ArrayRef(groups).take_front(20))
    out << "| " << group.results.size() << " | " << nameOf(group.verdict)
        << " | " << llvm::join(llvm::split(span(group.reason), '|'), "\\|")
        << " | " << group.advice << " |\n";
  if (!groups.empty())
    out << "\n";
  uint64_t numPrograms = 0, numChecked = 0;
  for (const Digest::FuzzRun &run : digest.fuzzRuns) {
    numPrograms += run.stats.counts[Count::Programs];
    numChecked += run.stats.counts[Count::Checked];
  }
  if (!digest.fuzzRuns.empty())
    out << formatv("Fuzzing tried {0:N} programs, and compared {1:N}.\n\n",
                   numPrograms, numChecked);
}

void isomer::printMarkdown(raw_ostream &out, const Digest &digest) {
  static constexpr StringRef headings[] = {"New", "Known", "Fixed", "Unseen"};
  if (digest.isOneFinding && digest.findings[0].result())
    return printBugReport(out, digest.findings[0]);
  printTotals(out, digest);
  for (auto [i, finding] : llvm::enumerate(digest.findings)) {
    std::string section = sectionOf(finding);
    if (out.tell() + section.size() > maxSummary) {
      out << formatv("\n{0} more are left out; the HTML report has them all.\n",
                     digest.findings.size() - i);
      return;
    }
    if (i == 0 || digest.findings[i - 1].status != finding.status)
      out << "\n## " << headings[finding.status] << "\n\n"
          << (finding.status == Digest::Finding::Unseen
                  ? "For each of these: " + aboutUnseen + "\n\n"
                  : "");
    out << section;
  }
}
