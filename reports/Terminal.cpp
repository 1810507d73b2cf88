#include "reports/Terminal.h"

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

/// Names and messages come from the user's IR, and must not steer the terminal.
static std::string printable(StringRef text, bool keepsLines = false) {
  std::string result;
  for (char c : text)
    if (llvm::isASCII(c) && !llvm::isPrint(c) && c != '\t' &&
        !(keepsLines && c == '\n'))
      result +=
          keepsLines && c == '\r' ? "" : "\\" + llvm::toHex(StringRef(&c, 1));
    else
      result += c;
  return result;
}

/// As one word of a shell.
static std::string quoted(StringRef path) {
  if (llvm::all_of(path, [](char c) {
        return llvm::isAlnum(c) || StringRef("+-./_").contains(c);
      }))
    return path.str();
  return "'" + llvm::join(llvm::split(path, '\''), "'\\''") + "'";
}

static bool isAllZeros(StringRef attribute) {
  return attribute.starts_with("dense<0.0>") ||
         attribute.starts_with("dense<0>");
}

static void printEvidence(raw_ostream &out, const Evidence &evidence) {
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

static std::string headline(const Result &result) {
  std::string text =
      (result.function.empty() ? "the input" : "@" + result.function) +
      (result.verdict == Verdict::Crashed ? " " : " is ") +
      nameOf(result.verdict).str();
  if (result.verdict == Verdict::Tested)
    text +=
        formatv(" on {0} input{1}", result.runs, result.runs == 1 ? "" : "s");
  if (result.blame) {
    text += result.verdict == Verdict::Different  ? " after "
            : result.verdict == Verdict::Rejected ? " by "
                                                  : " in ";
    text += result.blame->pass;
    if (!result.blame->pattern.empty())
      text += " (pattern " + result.blame->pattern + ")";
  }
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
  else if (status == TooWeak)
    llvm::WithColor::warning(out);
  else if (status != Passed)
    llvm::WithColor::error(out);

  out << printable(headline(result));
  if (!result.reason.empty())
    out << (status == Finding ? "\n  " : ": ") << printable(result.reason);
  out << "\n";
  if (result.counterexample)
    printEvidence(out, *result.counterexample);
  if (result.blame)
    for (const std::string &frame : result.blame->frames)
      out << "    in " << printable(frame) << "\n";
  if (!result.hint.empty())
    out << "  " << result.hint << "\n";
  if (!result.folder.empty())
    out << "  replay: isomer replay " << printable(quoted(result.folder))
        << "\n";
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
