#include "patterns/repair/Repair.h"
#include "patterns/input/Scanner.h"
#include "patterns/repair/Edits.h"
#include "patterns/repair/Pdll.h"
#include "semantics/translate/Types.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace isomer::patterns {

using llvm::formatv;
using predicates::Condition;

/// For a string of TableGen. `names` gets the variables, in the order of their
/// placeholders.
static std::string codeOf(const Expression &expression, Condition::Kind kind,
                          SmallVector<std::string> &names) {
  if (expression.variable) {
    std::string name = "$" + expression.variable->name;
    size_t number = llvm::find(names, name) - names.begin();
    if (number == names.size())
      names.push_back(name);
    return formatv("${0}{1}", number,
                   kind == Condition::TypeOfValue ? ".getType()" : "");
  }
  if (expression.literal && kind == Condition::Literal)
    return isa<StringAttr>(expression.literal)
               ? "\\\"" + expression.describe() + "\\\""
               : expression.describe();
  if (expression.literal)
    return formatv(R"(::mlir::parseAttribute(\"{0}\", $_builder.getContext()))",
                   toText(expression.literal));
  SmallVector<std::string> arguments;
  for (auto [argument, own] :
       llvm::zip_equal(expression.arguments, expression.callee->parameters))
    arguments.push_back(codeOf(argument, own, names));
  return formatv("{0}{1}({2})",
                 expression.callee->isTest() ? "" : "::isomer::predicates::",
                 expression.callee->function, llvm::join(arguments, ", "));
}

static std::string printDrr(const Clause &clause) {
  return llvm::join(
      llvm::map_range(clause,
                      [](const Atom &atom) {
                        SmallVector<std::string> names;
                        std::string code =
                            codeOf(atom.test, Condition::Truth, names);
                        return formatv("(Isomer_{0}<\"{1}\"> {2})",
                                       atom.isNegated ? "Fails" : "Holds", code,
                                       llvm::join(names, ", "))
                            .str();
                      }),
      ", ");
}

std::string sourceOf(const Formula &guard, Language language) {
  return llvm::join(llvm::map_range(guard,
                                    [&](const Clause &clause) {
                                      return language == Language::Drr
                                                 ? printDrr(clause)
                                                 : printPdll(clause);
                                    }),
                    "\n");
}

static bool mentions(StringRef text, StringRef variable) {
  return llvm::Regex(("\\$" + variable + "([^A-Za-z0-9_]|$)").str())
      .match(text);
}

/// Gives the ops and the `$_` of a source pattern the names that `guard` has.
static std::string withNames(StringRef dag, const Rule &rule, StringRef guard) {
  std::string text;
  ArrayRef<std::string> ops = rule.opNames, blanks = rule.blankNames;
  SmallVector<StringRef> parts;
  for (llvm::Regex token(R"(\( *([A-Za-z0-9_]+)|\$_[,) ])");
       token.match(dag, &parts);) {
    bool isBlank = parts[1].empty();
    size_t end = parts[0].end() - dag.begin() - isBlank;
    text += dag.take_front(end);
    dag = dag.drop_front(end);
    ArrayRef<std::string> &names = isBlank ? blanks : ops;
    StringRef name = names.empty() || parts[1] == "either"
                         ? ""
                         : StringRef(names.consume_front());
    if (!name.empty() && mentions(guard, name))
      text.replace(text.size() - isBlank, isBlank,
                   ((isBlank ? "" : ":$") + name).str());
  }
  return text + dag.str();
}

static std::string repairDrr(StringRef text, const Rule &rule,
                             const Clause &clause, StringRef suffix) {
  SmallVector<StringRef> head;
  if (!llvm::Regex("^def[ \n]*([A-Za-z0-9_]*)[ \n]*:[ \n]*Pat(tern)?[ \n]*<")
           .match(text, &head) ||
      !text.ends_with(";"))
    return "";
  SmallVector<std::string> arguments;
  for (size_t begin = head[0].size(), end = 0; text[end] != '>';
       begin = end + 1) {
    end = findOutside(text, begin, ",>", "()[]<>");
    arguments.push_back(text.slice(begin, end).str());
  }
  std::string guard = printDrr(clause);
  arguments[0] = withNames(arguments[0], rule, guard);
  if (arguments.size() == 2)
    arguments.emplace_back("\n    []");
  StringRef old = StringRef(arguments[2]).rtrim();
  if (!old.consume_back("]"))
    return "";
  arguments[2] = formatv(
      "{0}{1}{2}]", old,
      old.rtrim().ends_with("[") || old.rtrim().ends_with(",") ? ""
                                                               : ",\n     ",
      guard);
  // The guard may need an attribute that the pattern has no place for.
  SmallVector<StringRef> parts;
  for (StringRef rest = guard;
       llvm::Regex(R"( \$([A-Za-z][A-Za-z0-9_]*))").match(rest, &parts);
       rest = rest.substr(parts[0].end() - rest.begin()))
    if (!mentions(arguments[0], parts[1]))
      return "";
  return formatv(
      "def {0}{1}{2}>;", head[1], head[1].empty() ? "" : suffix.str() + " ",
      head[0].substr(head[0].find(':')).str() + llvm::join(arguments, ","));
}

std::string printRepaired(const RuleFile &file, const Rule &rule,
                          pdl::PatternOp pattern, const Formula &guard,
                          Language language) {
  SmallVector<std::string> copies;
  for (auto [i, clause] : llvm::enumerate(guard)) {
    std::string suffix = i == 0 ? "" : "Case" + std::to_string(i + 1);
    OwnedPattern copy = withClause(pattern, clause);
    copy->setSymName(rule.name + suffix);
    copies.push_back(
        language == Language::Pdl ? printPdl(*copy)
        : language == Language::Pdll
            ? printPdll(*copy)
            : repairDrr(StringRef(file.text).slice(rule.begin, rule.end), rule,
                        clause, suffix));
  }
  bool hasPlace = language == Language::Pdl || language != file.language ||
                  rule.begin < rule.end;
  return !hasPlace || llvm::is_contained(copies, "")
             ? ""
             : llvm::join(copies, "\n\n");
}

/// Those that `patterns` need, and that `text` does not have.
static std::string declarationsFor(StringRef patterns, StringRef text,
                                   Language language) {
  if (patterns.empty() || language == Language::Pdl ||
      text.contains("rewrites/predicates/Predicates."))
    return "";
  if (language == Language::Drr)
    return "include \"rewrites/predicates/Base.td\"\n\n";
  std::string all;
  for (const Condition &condition : Condition::all())
    if (llvm::Regex(("[ (]" + condition.name + "\\(").str()).match(patterns) &&
        !llvm::Regex(("Constraint +" + condition.name + " *\\(").str())
             .match(text))
      all += declarationOf(condition) + "\n";
  return all.empty() ? ""
                     : "// Of isomer's rewrites/predicates/Predicates.pdll.\n" +
                           all + "\n";
}

llvm::Expected<std::string> assemble(const RuleFile &file,
                                     ArrayRef<std::string> repaired,
                                     Language language, Source &source) {
  if (language == file.language && language != Language::Pdl) {
    std::string text = file.text;
    std::map<size_t, size_t, std::greater<>> fromLast;
    for (auto [i, rule] : llvm::enumerate(file.rules))
      if (!repaired[i].empty())
        fromLast[rule.begin] = i;
    for (auto [begin, i] : fromLast)
      text.replace(begin, file.rules[i].end - begin, repaired[i]);
    text.insert(0,
                declarationsFor(llvm::join(repaired, ""), file.text, language));
    StringRef ending = StringRef(file.text).detectEOL();
    return ending == "\n"
               ? text
               : llvm::join(
                     llvm::split(llvm::join(llvm::split(text, ending), "\n"),
                                 '\n'),
                     ending);
  }
  std::string text;
  for (auto [rule, own] : llvm::zip_equal(file.rules, repaired)) {
    source.replace({rule.file, 1, rule.pdl, ""});
    if (!rule.obstacle.empty() || !source.module())
      return llvm::createStringError(rule.name +
                                     " cannot be written in another language");
    text +=
        (!own.empty() ? own
         : language == Language::Pdl
             ? rule.pdl
             : printPdll(*source.module().getOps<pdl::PatternOp>().begin())) +
        "\n\n";
  }
  return declarationsFor(text, "", language) +
         StringRef(text).drop_back().str();
}

} // namespace isomer::patterns
