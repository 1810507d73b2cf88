// A file of the user's patterns, in PDL, PDLL or DRR.

#ifndef ISOMER_PATTERNS_INPUT_RULE_H
#define ISOMER_PATTERNS_INPUT_RULE_H

#include "driver/input/Source.h"
#include "driver/pipeline/Patterns.h"

namespace isomer::patterns {

enum class Language : uint8_t { Pdl, Pdll, Drr };
/// By the end of its name.
Language languageOf(StringRef path);

struct Rule {
  /// Each other order of an `either` in DRR is a rule, whose name has a suffix.
  StringRef ownName() const { return StringRef(name).split('/').first; }

  std::string name;
  /// The file may be one that was included.
  std::string file = {};
  int64_t line = 1, column = 1;
  /// One pattern. The locations of its variables are their names.
  std::string pdl = {};
  /// Why that is only its match, if it is.
  std::string obstacle = {};
  /// The programs that it matches and its PDL does not, in words.
  std::vector<std::string> omissions = {};
  /// Its text in the file, if that is the one that was named.
  size_t begin = 0, end = 0;
  /// For DRR: the names that isomer has given to each op and each `$_` of its
  /// source pattern, in order. Those that have their own are empty.
  std::vector<std::string> opNames = {}, blankNames = {};
};

llvm::json::Value toJSON(const Rule &rule);
bool fromJSON(const llvm::json::Value &value, Rule &rule,
              llvm::json::Path path);

struct RuleFile {
  /// `source` lends its context. With `areCompiled`, a rule needs only its
  /// match.
  static llvm::Expected<RuleFile> read(StringRef path,
                                       ArrayRef<std::string> includes,
                                       Source &source, const Options &options,
                                       bool areCompiled);

  std::string path, text;
  Language language;
  std::vector<Rule> rules;
};

/// With the names of its variables.
std::string printPdl(mlir::pdl::PatternOp pattern);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INPUT_RULE_H
