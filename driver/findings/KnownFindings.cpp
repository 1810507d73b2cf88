#include "driver/findings/KnownFindings.h"
#include "driver/findings/Finding.h"
#include "support/Files.h"
#include "support/Input.h"

#include "llvm/ADT/StringExtras.h"

using namespace isomer;
using llvm::StringRef;

llvm::Expected<KnownFindings> KnownFindings::read(StringRef path) {
  llvm::Expected<std::string> text = readInput(path);
  if (!text)
    return llvm::createFileError(path, text.takeError());
  KnownFindings known;
  size_t number = 0;
  for (StringRef line : llvm::split(*text, '\n')) {
    ++number;
    auto [id, note] = llvm::getToken(line);
    if (id.empty() || id.starts_with("#"))
      continue;
    if (!isId(id))
      return llvm::createFileError(
          path, number,
          llvm::createStringError(
              "a line must begin with the id of a finding, in UTF-8"));
    known.notes[id.str()] = note.trim();
  }
  return known;
}

llvm::Error KnownFindings::write(StringRef path) const {
  std::string text =
      "# Known findings, for isomer's --known: an id, and then any note.\n";
  for (const auto &[id, note] : notes)
    text += id + "  " + StringRef(note).split('\n').first.str() + "\n";
  return replaceFile(path, text);
}
