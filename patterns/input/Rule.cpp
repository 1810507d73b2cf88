#include "patterns/input/Rule.h"
#include "patterns/input/Drr.h"
#include "patterns/input/Scanner.h"
#include "support/Message.h"

#include "mlir/Dialect/PDL/IR/PDLOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace isomer::patterns {

using mlir::Builder;

Language languageOf(StringRef path) {
  return path.ends_with_insensitive(".pdll") ? Language::Pdll
         : path.ends_with_insensitive(".td") ? Language::Drr
                                             : Language::Pdl;
}

llvm::json::Value toJSON(const Rule &rule) {
  return llvm::json::Object{{"name", toUTF8(rule.name)},
                            {"file", toUTF8(rule.file)},
                            {"line", rule.line},
                            {"column", rule.column},
                            {"pdl", toUTF8(rule.pdl)},
                            {"obstacle", toUTF8(rule.obstacle)},
                            {"omissions", rule.omissions},
                            {"begin", rule.begin},
                            {"end", rule.end},
                            {"ops", rule.opNames},
                            {"blanks", rule.blankNames}};
}

bool fromJSON(const llvm::json::Value &value, Rule &rule,
              llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  return object && object.map("name", rule.name) &&
         object.map("file", rule.file) && object.map("line", rule.line) &&
         object.map("column", rule.column) && object.map("pdl", rule.pdl) &&
         object.map("obstacle", rule.obstacle) &&
         object.map("omissions", rule.omissions) &&
         object.map("begin", rule.begin) && object.map("end", rule.end) &&
         object.map("ops", rule.opNames) &&
         object.map("blanks", rule.blankNames);
}

std::string printPdl(pdl::PatternOp pattern) {
  std::string text;
  llvm::raw_string_ostream out(text);
  pattern->print(out, OpPrintingFlags()
                          .enableDebugInfo()
                          .useLocalScope()
                          .printNameLocAsPrefix());
  return text;
}

/// What the source calls the variable that is made at that offset, if anything.
static StringRef nameAt(StringRef text, size_t offset, bool isDeclaration) {
  SmallVector<StringRef> parts;
  StringRef before = text.take_front(offset).take_back(200);
  if (llvm::Regex("(let +|%)([A-Za-z][A-Za-z0-9_]*) *=[ \n]*$")
          .match(before, &parts))
    return parts[2];
  StringRef word = text.substr(offset).take_while(
      [](char c) { return llvm::isAlnum(c) || c == '_'; });
  return isDeclaration && word != "_" &&
                 text.substr(offset + word.size()).ltrim().starts_with(":")
             ? word
             : "";
}

/// Makes a name of its own the location of each variable of the match.
static void nameVariables(pdl::PatternOp pattern,
                          function_ref<StringRef(Operation *)> findName) {
  llvm::StringSet<> taken{"attr",    "erase",  "let",     "not",  "op",
                          "replace", "return", "rewrite", "type", "with"};
  DenseMap<Operation *, std::string> names;
  pattern.walk([&](Operation *op) {
    if (StringRef name = op->getNumResults() == 1 ? findName(op) : "";
        !name.empty() && !isa<pdl::ResultOp, pdl::ResultsOp>(op) &&
        taken.insert(name).second)
      names[op] = name;
  });
  auto nodes = llvm::to_vector(pattern.getOps<pdl::OperationOp>());
  pattern.walk([&](Operation *op) {
    std::string stem = isa<pdl::OperandOp>(op) ? "x"
                       : isa<pdl::TypeOp>(op)  ? "t"
                                               : "";
    if (auto attr = dyn_cast<pdl::AttributeOp>(op); attr && !attr.getValue())
      stem = "a";
    if (auto node = dyn_cast<pdl::OperationOp>(op)) {
      bool isTwin = llvm::count_if(nodes, [&](auto other) {
                      return other.getOpName() == node.getOpName();
                    }) == 2;
      stem = !llvm::is_contained(nodes, node) ? "made"
             : isTwin && node.getOpName() == nodes.back().getOpName()
                 ? (node == nodes.back() ? "outer" : "inner")
                 : node.getOpName().value_or(".any").rsplit('.').second.lower();
    }
    std::string &name = names[op];
    for (unsigned n = 1; name.empty() && !stem.empty(); ++n)
      if (std::string own = n == 1 ? stem : stem + std::to_string(n);
          taken.insert(own).second)
        name = own;
    Builder builder(op);
    op->setLoc(name.empty() ? builder.getUnknownLoc()
                            : NameLoc::get(builder.getStringAttr(name)));
  });
}

static size_t endOfPdllPattern(StringRef text, size_t begin) {
  size_t body = findOutside(text, begin, "={", "()");
  return 1 + findOutside(text, body + 1,
                         text.substr(body).starts_with("=") ? ";" : "}",
                         "(){}");
}

static llvm::Error readPdl(RuleFile &file, ArrayRef<std::string> includes,
                           Source &source, const Options &options) {
  llvm::Expected<Patterns> all = Patterns::read(file.path, includes);
  if (llvm::Error error = all ? all->check(options, /*allowsUnknownCalls=*/true)
                              : all.takeError())
    return error;
  // mlir-pdll has read it from there.
  StringRef own =
      file.language == Language::Pdll ? "<stdin>" : StringRef(file.path);
  if (file.language == Language::Pdl)
    file.text = all->text;
  source.replace({own.str(), 1, all->text, ""});
  auto offsetIn = [&](Operation *op) -> std::optional<size_t> {
    auto place = dyn_cast<FileLineColLoc>(op->getLoc());
    if (!place || place.getFilename() != own)
      return std::nullopt;
    return offsetOf(file.text, place.getLine(), place.getColumn());
  };
  source.module().walk([&](pdl::PatternOp pattern) {
    Rule rule{pattern.getSymName()
                  ? pattern.getSymName()->str()
                  : "#" + std::to_string(file.rules.size() + 1),
              file.path};
    if (auto place = dyn_cast<FileLineColLoc>(pattern.getLoc());
        place && (offsetIn(pattern) || file.language == Language::Pdll)) {
      rule.file = offsetIn(pattern) ? file.path : place.getFilename().str();
      rule.line = place.getLine();
      rule.column = place.getColumn();
    }
    if (std::optional<size_t> begin = offsetIn(pattern);
        begin && file.language == Language::Pdll) {
      rule.begin = *begin;
      rule.end = endOfPdllPattern(file.text, *begin);
    }
    pattern.setSymName(rule.name);
    nameVariables(pattern, [&](Operation *op) {
      if (auto name = dyn_cast<NameLoc>(op->getLoc()))
        return name.getName().getValue();
      // The lists that PDLL supplies are at the place of their op.
      bool isImplicit =
          isa<pdl::OperandsOp, pdl::TypesOp>(op) && op->hasOneUse();
      return offsetIn(op) && !isImplicit
                 ? nameAt(file.text, *offsetIn(op),
                          file.language == Language::Pdll)
                 : "";
    });
    rule.pdl = printPdl(pattern);
    file.rules.push_back(std::move(rule));
  });
  return llvm::Error::success();
}

llvm::Expected<RuleFile> RuleFile::read(StringRef path,
                                        ArrayRef<std::string> includes,
                                        Source &source, const Options &options,
                                        bool areCompiled) {
  RuleFile file{path.str(), "", languageOf(path), {}};
  if (file.language != Language::Pdl) {
    Chunk chunk = readFiles(path)[0];
    if (!chunk.error.empty())
      return llvm::createStringError(path + ": " + chunk.error);
    file.text = chunk.text.str();
  }
  if (llvm::Error error =
          file.language == Language::Drr
              ? readDrr(file, includePathOf(path, includes), areCompiled)
              : readPdl(file, includes, source, options))
    return std::move(error);
  return file;
}

} // namespace isomer::patterns
