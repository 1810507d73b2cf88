#include "patterns/input/Drr.h"
#include "patterns/input/DrrCode.h"
#include "patterns/input/Scanner.h"
#include "support/Message.h"
#include "support/Worker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Parser.h"

using llvm::DagInit;
using llvm::DefInit;
using llvm::formatv;
using llvm::Init;
using llvm::Record;

namespace isomer::patterns {

static constexpr double readSeconds = 120;

namespace {
/// An argument of an op, as ODS declares it.
struct Formal {
  bool isOperand() const { return constraint->isSubClassOf("TypeConstraint"); }
  bool isList() const {
    return constraint->isSubClassOf("Variadic") ||
           constraint->isSubClassOf("Optional");
  }
  bool mayBeAbsent() const {
    return !constraint->isSubClassOf("Attr") ||
           constraint->getValueAsBit("isOptional");
  }

  StringRef name;
  const Record *constraint;
};

class Converter {
public:
  /// Bit n of `swaps` gives the order of the operands of the nth `either`.
  Converter(const Record &pattern, Rule &rule, bool onlyMatches, unsigned swaps)
      : pattern(pattern), rule(rule), onlyMatches(onlyMatches), swaps(swaps) {}
  void run();

  unsigned numEithers = 0;

private:
  Handle match(const DagInit &dag, StringRef name);
  Handle matchOperand(const Init &actual, StringRef name, const Formal &formal);
  std::optional<Handle> matchAttribute(const Init &actual, StringRef name,
                                       const Formal &formal);
  void addConstraints();
  void addRewrite();
  /// An op, or whatever else the dag gives.
  Handle build(const DagInit &dag, StringRef name, ArrayRef<Handle> types);
  Handle buildOp(const DagInit &dag, SmallVector<Handle> types);
  Handle argumentOf(const DagInit &dag, unsigned index);
  Placeholders placeholdersOf(const DagInit &dag);

  /// `name__1` is result 1 of an op.
  Handle lookUp(StringRef name);
  Handle resultOf(const Handle &handle, StringRef name = "");
  /// One that nothing in the pattern has, to be put into `list`.
  std::string invent(StringRef stem, StringRef own,
                     std::vector<std::string> *list);
  bool isUsed(StringRef name) const;
  Handle giveUp(const llvm::Twine &why);

  const Record &pattern;
  Rule &rule;
  bool onlyMatches;
  unsigned swaps;
  PdlWriter writer;
  Handle root, rootTypes;
  llvm::StringMap<Handle> symbols;
  llvm::StringSet<> invented;
  SmallVector<std::pair<const Record *, Handle>> leaves;
};
} // namespace

static const Record *recordOf(const Init &init) {
  if (const auto *dag = dyn_cast<DagInit>(&init))
    return recordOf(*dag->getOperator());
  const auto *def = dyn_cast<DefInit>(&init);
  return def ? def->getDef() : nullptr;
}

static bool isDagOf(const Init &init, StringRef kind) {
  const Record *record = isa<DagInit>(init) ? recordOf(init) : nullptr;
  return record && (record->getName() == kind || record->isSubClassOf(kind));
}

static SmallVector<Formal> formalsOf(const Record &op) {
  const DagInit *arguments = op.getValueAsDag("arguments");
  SmallVector<Formal> formals;
  for (unsigned i : llvm::seq(arguments->getNumArgs())) {
    const Record *own = recordOf(*arguments->getArg(i));
    formals.push_back(
        {arguments->getArgNameStr(i), own->isSubClassOf("OpVariable")
                                          ? own->getValueAsDef("constraint")
                                          : own});
  }
  return formals;
}

static std::string operationOf(const Record &op, ArrayRef<Handle> operands,
                               ArrayRef<std::string> attributes,
                               ArrayRef<Handle> types) {
  return formatv("operation \"{0}.{1}\"{2}{3}{4}{5}",
                 op.getValueAsDef("opDialect")->getValueAsString("name"),
                 op.getValueAsString("opName"), PdlWriter::listOf(operands),
                 attributes.empty() ? ""
                                    : " {" + llvm::join(attributes, ", ") + "}",
                 types.empty() ? "" : " -> ", PdlWriter::listOf(types));
}

static unsigned countUses(const Init &init, StringRef name) {
  if (const auto *list = dyn_cast<llvm::ListInit>(&init))
    return llvm::sum_of(
        llvm::map_range(*list,
                        [&](const Init *one) { return countUses(*one, name); }),
        0U);
  const auto *dag = dyn_cast<DagInit>(&init);
  unsigned count = dag && dag->getNameStr() == name;
  for (unsigned i : llvm::seq(dag ? dag->getNumArgs() : 0))
    count += (dag->getArgNameStr(i) == name) + countUses(*dag->getArg(i), name);
  return count;
}

bool Converter::isUsed(StringRef name) const {
  return countUses(*pattern.getValueInit("sourcePattern"), name) > 1 ||
         (!onlyMatches &&
          countUses(*pattern.getValueInit("resultPatterns"), name) +
                  countUses(*pattern.getValueInit("constraints"), name) >
              0);
}

std::string Converter::invent(StringRef stem, StringRef own,
                              std::vector<std::string> *list) {
  bool isNamed = !own.empty() && own != "_";
  std::string name = isNamed ? own.str() : stem.str();
  for (unsigned n = 2;
       !isNamed &&
       (isUsed(name) ||
        countUses(*pattern.getValueInit("sourcePattern"), name) > 0 ||
        !invented.insert(name).second);
       ++n)
    name = stem.str() + std::to_string(n);
  if (list)
    list->push_back(isNamed ? "" : name);
  return name;
}

Handle Converter::giveUp(const llvm::Twine &why) {
  if (rule.obstacle.empty())
    rule.obstacle = why.str();
  return root;
}

Handle Converter::resultOf(const Handle &handle, StringRef name) {
  if (handle.kind != Handle::Operation)
    return handle;
  StringRef number = name.rsplit("__").second;
  return writer.add(
      Handle::Value,
      formatv("result {0} of {1}", number.empty() ? "0" : number, handle.name));
}

Handle Converter::lookUp(StringRef name) {
  auto found = symbols.find(name.rsplit("__").first);
  return found == symbols.end() ? giveUp("nothing binds $" + name)
                                : resultOf(found->second, name);
}

Handle Converter::matchOperand(const Init &actual, StringRef name,
                               const Formal &formal) {
  if (isDagOf(actual, "Op")) {
    StringRef own = name.empty() ? cast<DagInit>(actual).getNameStr() : name;
    if (symbols.contains(own))
      giveUp("it binds $" + own + " twice");
    return resultOf(match(cast<DagInit>(actual), own.rsplit("__").first), own);
  }
  if (isDagOf(actual, "NativeCodeCall") &&
      recordOf(actual)->getName() == "ConstantLikeMatcher") {
    const auto &dag = cast<DagInit>(actual);
    Handle value =
        writer.add(Handle::Value, "operand", invent(formal.name, "", nullptr));
    if (!onlyMatches)
      writer.text += "  apply_native_constraint \"IsConstantLike\"" +
                     PdlWriter::listOf(value) + "\n";
    Handle constant =
        *addCode(writer, "predicates::constantOf($0)", {{"0", value}});
    if (dag.getNumArgs() != 1 ||
        !symbols.try_emplace(dag.getArgNameStr(0), constant).second)
      giveUp("it compares two constants");
    else if (const Record *leaf = recordOf(*dag.getArg(0)))
      leaves.emplace_back(leaf, constant);
    rule.begin = rule.end = 0;
    return value;
  }
  if (isa<DagInit>(actual))
    giveUp("it matches with " +
           (isDagOf(actual, "NativeCodeCall")
                ? recordOf(actual)->getValueAsString("expression")
                : recordOf(actual)->getName()));
  std::string own =
      invent(formal.name, name, name == "_" ? &rule.blankNames : nullptr);
  const Record *leaf = isa<DefInit>(actual) ? recordOf(actual) : nullptr;
  std::string type = leaf && !formal.isList() && !symbols.contains(own)
                         ? spellType(*leaf)
                         : "";
  if (!symbols.contains(own))
    symbols[own] =
        formal.isList()
            ? writer.add(Handle::Values, "operands", own)
            : writer.add(
                  Handle::Value,
                  type.empty()
                      ? "operand"
                      : "operand : " +
                            writer.add(Handle::Type, "type : " + type).name,
                  own);
  Handle handle = lookUp(own);
  if (leaf && type.empty())
    leaves.emplace_back(leaf, handle);
  return handle;
}

std::optional<Handle> Converter::matchAttribute(const Init &actual,
                                                StringRef name,
                                                const Formal &formal) {
  std::string own =
      invent(formal.name, name, name == "_" ? &rule.blankNames : nullptr);
  const Record *leaf = recordOf(actual);
  std::string literal = leaf ? spellAttribute(*leaf) : "";
  if (symbols.contains(own))
    return symbols[own];
  if (formal.mayBeAbsent() && !isUsed(own) &&
      (!leaf || (onlyMatches && literal.empty())))
    return std::nullopt;
  if (formal.mayBeAbsent() && literal.empty())
    rule.omissions.push_back(formatv("ops without `{0}`", formal.name));
  symbols[own] =
      writer.add(Handle::Attribute,
                 literal.empty() ? "attribute" : "attribute = " + literal, own);
  if (leaf && literal.empty())
    leaves.emplace_back(leaf, symbols[own]);
  return symbols[own];
}

Handle Converter::match(const DagInit &dag, StringRef name) {
  const Record &op = *recordOf(dag);
  std::string own =
      invent(op.getValueAsString("opName").rsplit('.').first.lower(), name,
             &rule.opNames);
  SmallVector<std::pair<const Init *, StringRef>> actuals;
  for (unsigned i : llvm::seq(dag.getNumArgs())) {
    const auto *either = isDagOf(*dag.getArg(i), "either")
                             ? cast<DagInit>(dag.getArg(i))
                             : nullptr;
    for (unsigned j : llvm::seq(either ? either->getNumArgs() : 0))
      actuals.emplace_back(either->getArg(j), either->getArgNameStr(j));
    if (either && either->getNumArgs() == 2 && (swaps >> numEithers++ & 1))
      std::swap(actuals.back(), actuals[actuals.size() - 2]);
    else if (!either)
      actuals.emplace_back(dag.getArg(i), dag.getArgNameStr(i));
  }
  SmallVector<Formal> formals = formalsOf(op);
  if (formals.size() != actuals.size())
    giveUp(formatv("{0} takes {1} arguments", op.getName(), formals.size()));
  SmallVector<Handle> operands;
  SmallVector<std::string> attributes;
  for (auto [formal, actual] : llvm::zip(formals, actuals))
    if (formal.isOperand())
      operands.push_back(matchOperand(*actual.first, actual.second, formal));
    else if (std::optional<Handle> value =
                 matchAttribute(*actual.first, actual.second, formal))
      attributes.push_back(formatv("\"{0}\" = {1}", formal.name, value->name));
  rootTypes = writer.add(Handle::Types, "types");
  return symbols[own] =
             writer.add(Handle::Operation,
                        operationOf(op, operands, attributes, rootTypes), own);
}

Handle Converter::argumentOf(const DagInit &dag, unsigned index) {
  const Init &actual = *dag.getArg(index);
  StringRef name = dag.getArgNameStr(index);
  if (const auto *nested = dyn_cast<DagInit>(&actual))
    return resultOf(build(*nested, name, {}),
                    name.empty() ? nested->getNameStr() : name);
  const Record *leaf = recordOf(actual);
  if (!leaf)
    return isa<llvm::UnsetInit>(actual)
               ? lookUp(name)
               : giveUp("it builds " + actual.getAsString());
  if (std::string literal = spellAttribute(*leaf); !literal.empty())
    return writer.add(Handle::Attribute, "attribute = " + literal);
  if (!leaf->isSubClassOf("NativeCodeCall"))
    return giveUp("it builds " + leaf->getName());
  StringRef code = leaf->getValueAsString("expression");
  std::optional<Handle> result =
      name.empty() ? std::nullopt
                   : addCode(writer, code, {{"_self", lookUp(name)}});
  return result ? *result : giveUp("it builds with " + code);
}

Placeholders Converter::placeholdersOf(const DagInit &dag) {
  Placeholders all;
  for (unsigned i : llvm::seq(dag.getNumArgs()))
    all[std::to_string(i)] = argumentOf(dag, i);
  if (!dag.getNameStr().empty() && symbols.contains(dag.getNameStr()))
    all["_self"] = lookUp(dag.getNameStr());
  else if (!all.empty())
    all["_self"] = Handle(all["0"]);
  return all;
}

Handle Converter::buildOp(const DagInit &dag, SmallVector<Handle> types) {
  SmallVector<Formal> formals = formalsOf(*recordOf(dag));
  SmallVector<Handle> operands;
  SmallVector<std::string> attributes;
  for (unsigned i : llvm::seq(dag.getNumArgs())) {
    if (isDagOf(*dag.getArg(i), "location"))
      continue;
    if (isDagOf(*dag.getArg(i), "returnType")) {
      const auto &list = *cast<DagInit>(dag.getArg(i));
      types.clear();
      for (unsigned j : llvm::seq(list.getNumArgs())) {
        Handle own = argumentOf(list, j);
        types.push_back(own.kind == Handle::Value
                            ? *addCode(writer, "$0.getType()", {{"0", own}})
                            : own);
      }
    } else if (i >= formals.size()) {
      giveUp(formatv("{0} takes {1} arguments", recordOf(dag)->getName(),
                     formals.size()));
    } else if (formals[i].isOperand()) {
      operands.push_back(argumentOf(dag, i));
    } else {
      attributes.push_back(
          formatv("\"{0}\" = {1}", formals[i].name, argumentOf(dag, i).name));
    }
  }
  return writer.add(Handle::Operation,
                    operationOf(*recordOf(dag), operands, attributes, types));
}

Handle Converter::build(const DagInit &dag, StringRef name,
                        ArrayRef<Handle> types) {
  Handle result;
  if (isDagOf(dag, "Op")) {
    result = buildOp(dag, SmallVector<Handle>(types));
  } else if (isDagOf(dag, "replaceWithValue") && dag.getNumArgs() == 1) {
    result = argumentOf(dag, 0);
  } else if (isDagOf(dag, "NativeCodeCall")) {
    StringRef code = recordOf(dag)->getValueAsString("expression");
    std::optional<Handle> own = addCode(writer, code, placeholdersOf(dag));
    result = own ? *own : giveUp("it builds with " + code);
  } else {
    return giveUp("it builds with " + dag.getOperator()->getAsString());
  }
  symbols[(name.empty() ? dag.getNameStr() : name).rsplit("__").first] = result;
  return result;
}

void Converter::addConstraints() {
  for (auto [leaf, handle] : leaves)
    if (leaf->getValue("predicate") && leaf->getValueAsOptionalDef("predicate"))
      addPredicate(writer, *leaf->getValueAsDef("predicate"),
                   {{"_self", handle}, {"0", handle}}, root);
  for (const Init *one : *pattern.getValueAsListInit("constraints"))
    addPredicate(writer, *recordOf(*one)->getValueAsDef("predicate"),
                 placeholdersOf(*cast<DagInit>(one)), root);
}

void Converter::addRewrite() {
  writer.isInRewrite = true;
  ArrayRef<const Init *> results =
      pattern.getValueAsListInit("resultPatterns")->getElements();
  size_t numResults = recordOf(*pattern.getValueAsDag("sourcePattern"))
                          ->getValueAsDag("results")
                          ->getNumArgs();
  auto givesAll = [&](const Init *last) {
    return isDagOf(*last, "Op") &&
           cast<DagInit>(last)->getNameStr().rsplit("__").second.empty() &&
           recordOf(*last)->getValueAsDag("results")->getNumArgs() ==
               numResults;
  };
  bool isWhole = numResults > 0 && !results.empty() && givesAll(results.back());
  if (!pattern.getValueAsListInit("supplementalPatterns")->empty() ||
      (!isWhole && results.size() < numResults))
    giveUp("it has supplemental patterns, or too few results");
  SmallVector<Handle> values;
  for (auto [i, one] : llvm::enumerate(results)) {
    bool isLast = i + 1 == results.size();
    Handle own =
        build(*cast<DagInit>(one), "",
              isWhole && isLast ? ArrayRef(rootTypes) : ArrayRef<Handle>());
    if (isWhole ? isLast : i + numResults >= results.size())
      values.push_back(
          isWhole ? own : resultOf(own, cast<DagInit>(one)->getNameStr()));
  }
  writer.text += values.empty() ? "  erase " + root.name
                                : "  replace " + root.name + " with " +
                                      (isWhole ? values[0].name
                                               : PdlWriter::listOf(values));
}

void Converter::run() {
  const DagInit *source = pattern.getValueAsDag("sourcePattern");
  if (!isDagOf(*source, "Op")) {
    giveUp("its source pattern is no op");
    return;
  }
  root = match(*source, source->getNameStr());
  if (!onlyMatches)
    addConstraints();
  writer.text += "  rewrite " + root.name + " {\n";
  if (onlyMatches)
    writer.text += "  erase " + root.name;
  else
    addRewrite();
  rule.pdl = formatv("pdl.pattern @\"{0}\" : benefit(1) {{\n{1}\n  }\n}\n",
                     rule.name, writer.text);
}

/// Only a plain `def Name : Pat<...>;` of the file itself can be edited.
static void locate(Rule &rule, const Record &pattern,
                   const llvm::SourceMgr &buffers, const RuleFile &file) {
  llvm::SMLoc place = pattern.getLoc().back();
  unsigned buffer = buffers.FindBufferContainingLoc(place);
  rule.file = buffers.getMemoryBuffer(buffer)->getBufferIdentifier();
  std::tie(rule.line, rule.column) = buffers.getLineAndColumn(place, buffer);
  if (buffer != buffers.getMainFileID() || pattern.getLoc().size() > 1)
    return;
  StringRef text = file.text;
  size_t offset = offsetOf(text, rule.line, rule.column);
  rule.begin =
      text.take_front(offset +
                      (text.substr(offset).starts_with("def ") ? 3 : 0))
          .rfind("def");
  rule.end = findOutside(text, rule.begin, ";{", "()[]<>") + 1;
}

llvm::Error readDrr(RuleFile &file, const std::vector<std::string> &includePath,
                    bool areCompiled) {
  // TableGen ends its process on some errors.
  auto task = [&](const Channel &channel) {
    llvm::SourceMgr buffers;
    buffers.AddNewSourceBuffer(
        llvm::MemoryBuffer::getMemBuffer(file.text, file.path), {});
    buffers.setIncludeDirs(includePath);
    buffers.setDiagHandler(
        [](const llvm::SMDiagnostic &diagnostic, void *line) {
          Rule error;
          llvm::raw_string_ostream out(error.obstacle);
          diagnostic.print(nullptr, out, /*ShowColors=*/false);
          static_cast<const Channel *>(line)->send(encodeMessage(error));
        },
        const_cast<Channel *>(&channel));
    llvm::RecordKeeper records;
    if (llvm::TableGenParseFile(buffers, records))
      return;
    unsigned numUnnamed = 0;
    for (const Record *pattern :
         records.getAllDerivedDefinitionsIfDefined("Pattern")) {
      // As the generated C++ calls it.
      Rule rule{pattern->isAnonymous()
                    ? "GeneratedConvert" + std::to_string(numUnnamed++)
                    : pattern->getName().str()};
      locate(rule, *pattern, buffers, file);
      for (unsigned swaps = 0, count = 1; swaps < count; ++swaps) {
        Rule own = rule;
        if (swaps > 0)
          own = {rule.name + "/swapped" + std::to_string(swaps), rule.file,
                 rule.line, rule.column};
        Converter converter(*pattern, own, areCompiled, swaps);
        converter.run();
        count = 1 << converter.numEithers;
        channel.send(encodeMessage(own));
      }
    }
  };
  std::string errors;
  Ending ending = runWorker({readSeconds}, task, [&](StringRef message) {
    if (auto rule = decodeMessage<Rule>(message); rule.name.empty())
      errors += rule.obstacle;
    else
      file.rules.push_back(rule);
    return true;
  });
  if (ending.kind != Ending::Finished ||
      (file.rules.empty() && !errors.empty()))
    return llvm::createStringError("cannot read " + file.path + ":\n" +
                                   (errors.empty()
                                        ? "TableGen " + ending.description
                                        : StringRef(errors).trim().str()));
  llvm::sort(file.rules, [](const Rule &a, const Rule &b) {
    return std::tie(a.file, a.line, a.name) < std::tie(b.file, b.line, b.name);
  });
  return file.rules.empty()
             ? llvm::createStringError(file.path + ": it holds no pattern")
             : llvm::Error::success();
}

} // namespace isomer::patterns
