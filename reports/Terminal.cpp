#include "reports/Terminal.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using namespace isomer;
using llvm::formatv;
using llvm::raw_ostream;
using llvm::StringRef;

/// --json has the whole of a longer value.
static constexpr size_t maxValueLength = 2000;
/// Past this many inputs, those that are all zeros share one line.
static constexpr size_t manyInputs = 12;

static bool isAllZeros(StringRef attribute) {
  return attribute.starts_with("dense<0.0>") ||
         attribute.starts_with("dense<0>");
}

void isomer::printEvidence(raw_ostream &out, const Evidence &evidence) {
  struct Row {
    std::string name, value;
  };
  std::vector<Row> rows;
  bool hidesZeros = false;
  for (auto [name, input, remark] :
       llvm::zip_equal(evidence.names, evidence.inputs, evidence.remarks)) {
    if (evidence.inputs.size() > manyInputs && remark.empty() &&
        isAllZeros(input)) {
      hidesZeros = true;
      continue;
    }
    std::string value = input.substr(0, maxValueLength);
    if (input.size() > maxValueLength)
      value += "... (--json has all of it)";
    if (!remark.empty())
      value += "    // " + remark;
    rows.push_back({name, value});
  }
  if (hidesZeros)
    rows.push_back({"the rest", "zeros"});
  if (evidence.vscale)
    rows.push_back({"vscale", std::to_string(*evidence.vscale)});
  rows.push_back({"before", evidence.before});
  if (!evidence.after.empty())
    rows.push_back({"after", evidence.after});

  size_t width = 0;
  for (const Row &row : rows)
    width = std::max(width, row.name.size());
  for (const Row &row : rows)
    out << "    " << llvm::left_justify(printable(row.name), width + 1) << " = "
        << printable(row.value) << "\n";
}

std::string isomer::headline(const Result &result) {
  std::string text = (result.advice             ? "pattern " + result.function
                      : result.function.empty() ? "the input"
                                                : "@" + result.function) +
                     (result.verdict == Verdict::Crashed ? " " : " is ") +
                     nameOf(result.verdict).str();
  if (result.verdict == Verdict::Tested)
    text += formatv(" on {0} {1}{2}", result.runs,
                    result.advice ? "instance" : "input",
                    result.runs == 1 ? "" : "s");
  if (result.blame && !result.advice) {
    text += result.verdict == Verdict::Different  ? " after "
            : result.verdict == Verdict::Rejected ? " by "
                                                  : " in ";
    text += result.blame->pass;
    if (!result.blame->pattern.empty())
      text += " (pattern " + result.blame->pattern + ")";
  }
  if (result.run)
    text += formatv(" (RUN line {0})", result.run->line);
  return text;
}

void isomer::print(raw_ostream &out, const Result &result) {
  if (result.verdict == Verdict::Invalid && !result.diagnostics.empty()) {
    out << printable(result.diagnostics, /*keepsLines=*/true);
    return;
  }
  out << printable(result.file)
      << formatv(":{0}:{1}: ", result.line, result.column);
  ExitStatus status = exitStatusOf(result.verdict, Required::Tested);
  if (result.isKnown)
    llvm::WithColor::note(out) << "known: ";
  else if (result.isExpected)
    llvm::WithColor::note(out) << "expected: ";
  else if (status == TooWeak)
    llvm::WithColor::warning(out);
  else if (status != Passed)
    llvm::WithColor::error(out);
  printWithoutPlace(out, result);
}

static void printLines(raw_ostream &out, StringRef text) {
  for (StringRef line : llvm::split(text, '\n'))
    if (!line.empty())
      out << "    " << printable(line) << "\n";
}

static void printAdvice(raw_ostream &out, const Advice &advice) {
  if (!advice.guard.empty())
    out << "  it is right if " << printable(advice.guard) << "\n";
  printLines(out, advice.source);
  for (const std::string &condition : advice.unneeded)
    out << "  it does not need: " << printable(condition) << "\n";
}

void isomer::printWithoutPlace(raw_ostream &out, const Result &result) {
  out << printable(headline(result));
  if (!result.reason.empty())
    out << (exitStatusOf(result.verdict, Required::Tested) == Finding ? "\n  "
                                                                      : ": ")
        << printable(result.reason);
  out << "\n";
  if (result.counterexample)
    printEvidence(out, *result.counterexample);
  printLines(out, result.output);
  if (result.advice) {
    printLines(out, result.beforeText);
    printAdvice(out, *result.advice);
  }
  if (result.blame)
    for (const std::string &frame : result.blame->frames)
      out << "    in " << printable(frame) << "\n";
  if (!result.hint.empty())
    out << "  " << printable(result.hint) << "\n";
  if (result.advice && !result.advice->givenUp.empty()) {
    out << "  it gives up this program, which the pattern rewrites rightly:\n";
    printLines(out, result.advice->givenUp);
  }
  if (!result.replay.empty())
    out << "  replay: " << result.replay << "\n";
  if (!result.fixed.empty())
    out << "  fixed: " << printable(result.fixed) << "\n";
}

void isomer::printSkipped(raw_ostream &out, const Result &result) {
  out << printable(result.file)
      << formatv(":{0}:{1}: ", result.line, result.column);
  llvm::WithColor::warning(out)
      << "the seed is skipped: " << printable(result.reason) << "\n";
}

void Progress::show(const llvm::Twine &status) {
  if (out.is_displayed())
    out << status;
}

void Progress::clear() {
  if (out.is_displayed())
    out << "\r\033[K";
}
