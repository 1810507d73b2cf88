// SARIF 2.1.0, with one result for each new finding. GitHub would make an alert
// of a known one too, since it ignores `suppressions`.

#include "reports/Terminal.h"
#include "reports/digest/Formats.h"
#include "support/Version.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using List = llvm::json::Array;
using llvm::json::Object;

static constexpr size_t maxText = 4000, maxPlaces = 100;

/// Braces would be placeholders, and `[…](…)` a link.
static Object messageOf(StringRef text) {
  std::string plain;
  for (char c : excerpt(text, maxText, /*keepsLines=*/true)) {
    if (c == '{' || c == '}')
      plain += c;
    else if (c == '(' && StringRef(plain).ends_with("]"))
      plain += ' ';
    plain += c;
  }
  return Object{{"text", plain}};
}

/// Code scanning finds a file by its path from the root of the checkout.
static std::string uriOf(StringRef path) {
  llvm::SmallString<128> here;
  if (!llvm::sys::fs::current_path(here))
    path.consume_front(here += "/");
  path.consume_front("./");
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (char c : path)
    if (llvm::isAlnum(c) || StringRef("-./_~").contains(c))
      uri += c;
    else
      uri += "%" + llvm::toHex(StringRef(&c, 1));
  return uri;
}

/// From the function to the start of the next line.
static Object locationOf(const Result &result) {
  int64_t line = std::max<int64_t>(result.line, 1);
  return Object{
      {"physicalLocation",
       Object{{"artifactLocation", Object{{"uri", uriOf(result.file)}}},
              {"region",
               Object{{"startLine", line},
                      {"startColumn", std::max<int64_t>(result.column, 1)},
                      {"endLine", line + 1},
                      {"endColumn", 1}}}}}};
}

static Object resultOf(const Digest::Finding &finding) {
  const Result &first = finding.places[0];
  std::string text = headline(first) + ": " + first.reason + "\n";
  llvm::raw_string_ostream out(text);
  if (first.counterexample)
    printEvidence(out, *first.counterexample);
  List others;
  for (const Result &place :
       ArrayRef(finding.places).drop_front().take_front(maxPlaces)) {
    Object location = locationOf(place);
    location["id"] = others.size();
    others.push_back(std::move(location));
  }
  return Object{
      {"ruleId", nameOf(first.verdict)},
      {"level", "error"},
      {"message", messageOf(StringRef(text).rtrim())},
      {"locations", List{locationOf(first)}},
      {"relatedLocations", std::move(others)},
      {"partialFingerprints", Object{{"isomerFinding/v1", finding.id},
                                     {"primaryLocationLineHash", finding.id}}}};
}

static Object ruleOf(Verdict verdict, StringRef title, StringRef text) {
  return Object{
      {"id", nameOf(verdict)},
      {"shortDescription", messageOf(title)},
      {"fullDescription", messageOf(text)},
      {"help", messageOf("Run 'isomer replay' on the stored finding to see it "
                         "again, and 'isomer reduce' to shrink it. To accept "
                         "it, put its id into the file of --known.")}};
}

void isomer::printSarif(llvm::raw_ostream &out, const Digest &digest) {
  List results, notes;
  for (const Digest::Finding &finding : digest.findings)
    if (finding.status == Digest::Finding::New && !finding.places.empty())
      results.push_back(resultOf(finding));
  for (const std::string &gap : digest.gaps)
    notes.push_back(Object{{"level", "warning"}, {"message", messageOf(gap)}});
  for (const std::string &error : digest.errors)
    notes.push_back(Object{{"level", "error"}, {"message", messageOf(error)}});

  List rules{ruleOf(Verdict::Different, "Wrong result",
                    "A transformation changes what a function computes."),
             ruleOf(Verdict::Crashed, "Crash",
                    "A transformation crashes, hangs or "
                    "leaves IR that does not verify.")};
  Object run{{"tool", Object{{"driver", Object{{"name", "isomer"},
                                               {"version", version},
                                               {"rules", std::move(rules)}}}}},
             {"invocations",
              List{Object{{"executionSuccessful", digest.errors.empty()},
                          {"toolExecutionNotifications", std::move(notes)}}}},
             {"results", std::move(results)}};
  out << llvm::formatv(
      "{0:2}\n",
      llvm::json::Value(
          Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", List{std::move(run)}}}));
}
