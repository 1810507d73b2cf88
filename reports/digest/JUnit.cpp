#include "reports/Terminal.h"
#include "reports/digest/Formats.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::formatv;

static constexpr size_t maxText = 20'000;

namespace {
struct Case {
  std::string name;
  /// The element inside it: none, `failure`, `error` or `skipped`.
  StringRef outcome = {};
  std::string message = {};
  const Result *result = nullptr;
};
} // namespace

static std::string escaped(StringRef text, bool keepsLines = false) {
  std::string xml;
  llvm::raw_string_ostream out(xml);
  llvm::printHTMLEscaped(excerpt(text, maxText, keepsLines), out);
  return xml;
}

static Case caseOf(const Result &result) {
  ExitStatus status = exitStatusOf(result.verdict, Required::Tested);
  std::string name = result.function.empty()
                         ? formatv("line {0}", result.line).str()
                         : "@" + result.function;
  if (result.run)
    name += " " + result.run->passes;
  return {name,
          status == Passed || result.isExpected ? ""
          : result.isKnown || status == TooWeak ? "skipped"
          : status == Finding                   ? "failure"
                                                : "error",
          (result.isKnown ? "known: " : "") + headline(result) + ": " +
              result.reason,
          &result};
}

static void printCase(llvm::raw_ostream &out, StringRef suite,
                      const Case &own) {
  out << formatv(R"(    <testcase classname="{0}" name="{1}")", escaped(suite),
                 escaped(own.name));
  std::string details;
  llvm::raw_string_ostream text(details);
  if (const Result *result = own.result) {
    out << formatv(R"( file="{0}" line="{1}" time="{2:F3}")",
                   escaped(result->file), result->line, result->seconds);
    print(text, *result);
    if (!result->id.empty())
      text << "  id: " << result->id << "\n";
  }
  if (own.outcome.empty()) {
    out << "/>\n";
    return;
  }
  out << formatv(">\n      <{0} message=\"{1}\"", own.outcome,
                 escaped(own.message));
  if (own.result && own.outcome != "skipped")
    out << formatv(R"( type="{0}")", nameOf(own.result->verdict));
  out << formatv(">{0}</{1}>\n    </testcase>\n",
                 escaped(details, /*keepsLines=*/true), own.outcome);
}

static std::string countsOf(ArrayRef<Case> cases) {
  auto count = [&](StringRef outcome) {
    return std::ranges::count(cases, outcome, &Case::outcome);
  };
  return formatv(R"(tests="{0}" failures="{1}" errors="{2}" skipped="{3}")",
                 cases.size(), count("failure"), count("error"),
                 count("skipped"));
}

void isomer::printJUnit(llvm::raw_ostream &out, const Digest &digest) {
  llvm::MapVector<StringRef, std::vector<Case>> suites;
  std::vector<Case> all;
  llvm::StringMap<unsigned> uses;
  auto add = [&](StringRef suite, Case own) {
    // CI tools merge cases of one name, and split files repeat names.
    if (unsigned number = ++uses[suite.str() + "\n" + own.name]; number > 1)
      own.name += formatv(" ({0})", number);
    all.push_back(own);
    suites[suite].push_back(std::move(own));
  };
  for (const Result &result : digest.results)
    add(result.file, caseOf(result));
  for (const Digest::FuzzRun &run : digest.fuzzRuns)
    add("fuzzing", {run.directory});
  for (const std::string &gap : digest.gaps)
    add("fuzzing", {"missing work", "skipped", gap});
  for (const std::string &error : digest.errors)
    add("report", {"unreadable file", "error", error});

  out << R"(<?xml version="1.0" encoding="UTF-8"?>)" << "\n"
      << formatv("<testsuites name=\"isomer\" {0}>\n", countsOf(all));
  for (const auto &[suite, cases] : suites) {
    out << formatv("  <testsuite name=\"{0}\" {1}>\n", escaped(suite),
                   countsOf(cases));
    for (const Case &own : cases)
      printCase(out, suite, own);
    out << "  </testsuite>\n";
  }
  out << "</testsuites>\n";
}
