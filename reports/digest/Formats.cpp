#include "reports/digest/Formats.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
namespace fs = llvm::sys::fs;

std::string isomer::placeOf(const Result &result) {
  return llvm::formatv("{0}:{1}:{2}", result.file, result.line, result.column);
}

std::string isomer::plainCommandOf(const StoredFinding &finding) {
  return finding.plainCommand.empty()
             ? ""
             : shellLine(finding.plainCommand) + " before.mlir";
}

std::string isomer::excerpt(StringRef text, size_t limit, bool keepsLines) {
  std::string shown = printable(text.take_front(limit), keepsLines);
  if (text.size() > limit || shown.size() > limit)
    shown = shown.substr(0, limit) + "... (cut short)";
  // XML has no room for these two characters either.
  for (StringRef banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    shown = llvm::join(llvm::split(shown, banned), "\xEF\xBF\xBD");
  return llvm::json::isUTF8(shown) ? shown : llvm::json::fixUTF8(shown);
}

static llvm::Error writeLitTests(const Digest &digest, StringRef path) {
  auto stored =
      llvm::make_filter_range(digest.findings, [](const Digest::Finding &own) {
        return own.stored.has_value();
      });
  bool isOneFile = path == "-" || path.ends_with(".mlir");
  if (isOneFile && !llvm::hasSingleElement(stored))
    return llvm::createStringError(
        "one file holds the test of one finding; give --out a directory");
  if (std::error_code error =
          isOneFile ? std::error_code() : fs::create_directories(path))
    return llvm::createFileError(path, error);
  for (const Digest::Finding &finding : stored) {
    std::string text;
    llvm::raw_string_ostream out(text);
    printLitTest(out, finding);
    if (llvm::Error error = replaceFile(
            isOneFile ? path.str() : (path + "/" + finding.id + ".mlir").str(),
            text))
      return error;
  }
  return llvm::Error::success();
}

llvm::Error isomer::writeReport(const Digest &digest, Format format,
                                StringRef path) {
  if (format == Format::Lit)
    return writeLitTests(digest, path);
  std::string text;
  llvm::raw_string_ostream out(text);
  (format == Format::Html       ? printHtml
   : format == Format::Markdown ? printMarkdown
   : format == Format::JUnit    ? printJUnit
                                : printSarif)(out, digest);
  return replaceFile(path, text);
}
