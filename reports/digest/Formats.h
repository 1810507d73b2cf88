// The forms that a report takes. The user's text stays text in each.

#ifndef ISOMER_REPORTS_DIGEST_FORMATS_H
#define ISOMER_REPORTS_DIGEST_FORMATS_H

#include "reports/digest/Digest.h"

namespace isomer {

enum class Format : uint8_t { Html, Markdown, JUnit, Sarif, Lit };

/// `path` is `-` for standard output. For several lit tests it is a directory.
llvm::Error writeReport(const Digest &digest, Format format, StringRef path);

void printHtml(llvm::raw_ostream &out, const Digest &digest);
/// A summary for CI, or for one finding its bug report.
void printMarkdown(llvm::raw_ostream &out, const Digest &digest);
void printJUnit(llvm::raw_ostream &out, const Digest &digest);
void printSarif(llvm::raw_ostream &out, const Digest &digest);
/// It fails until the finding, which must be stored, is fixed.
void printLitTest(llvm::raw_ostream &out, const Digest::Finding &finding);

// What they share.

/// "file:line:column".
std::string placeOf(const Result &result);
/// How a stored finding's AFTER is made without isomer, or nothing.
std::string plainCommandOf(const StoredFinding &finding);
/// At most `limit` bytes of valid UTF-8, and a mark if that is not all.
std::string excerpt(StringRef text, size_t limit, bool keepsLines = false);

} // namespace isomer

#endif // ISOMER_REPORTS_DIGEST_FORMATS_H
