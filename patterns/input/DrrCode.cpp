#include "patterns/input/DrrCode.h"
#include "rewrites/predicates/Conditions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace isomer::patterns {

using predicates::Condition;

StringRef Handle::type() const {
  constexpr StringLiteral names[] = {"!pdl.value",       "!pdl.range<value>",
                                     "!pdl.attribute",   "!pdl.type",
                                     "!pdl.range<type>", "!pdl.operation"};
  return names[kind];
}

static std::string quoted(StringRef text) {
  std::string all;
  raw_string_ostream out(all);
  printEscapedString(text, out);
  return '"' + all + '"';
}

Handle PdlWriter::add(Handle::Kind kind, const Twine &op,
                      StringRef sourceName) {
  Handle handle{"%" + std::to_string(count++), kind};
  text += formatv("  {0} = {1}{2}\n", handle.name, op.str(),
                  sourceName.empty() ? "" : " loc(" + quoted(sourceName) + ")");
  return handle;
}

std::string PdlWriter::listOf(ArrayRef<Handle> handles) {
  if (handles.empty())
    return "";
  return formatv(
      "({0} : {1})",
      join(map_range(handles, [](const Handle &x) { return x.name; }), ", "),
      join(map_range(handles, [](const Handle &x) { return x.type(); }), ", "));
}

namespace {
struct Parser {
  /// A call of a test makes its statement, and gives any handle.
  std::optional<Handle> expression(bool isTest, bool isNegated);
  std::optional<Handle> call(bool isTest, bool isNegated);
  std::optional<Handle> literal();
  bool take(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }
  StringRef take(const Regex &token, unsigned group = 0) {
    SmallVector<StringRef> parts;
    rest = rest.ltrim();
    if (!token.match(rest, &parts))
      return "";
    rest = rest.drop_front(parts[0].size());
    return parts[group];
  }

  PdlWriter &writer;
  const Placeholders &placeholders;
  StringRef rest;
};
} // namespace

std::optional<Handle> Parser::literal() {
  std::string text =
      take(Regex(R"(^(-?[0-9]+(\.[0-9]+(e-?[0-9]+)?)?|"[^"\]*"))")).str();
  if (StringRef list =
          text.empty() ? take(Regex(R"(^\{([-0-9, ]+)\})"), 1) : "";
      !list.empty())
    text = "[" + list.str() + "]";
  if (text.empty())
    text = take(
        Regex(
            R"re(^::mlir::parseAttribute\("([^"\]*)", \$_builder\.getContext\(\)\))re"),
        1);
  return text.empty() ? std::nullopt
                      : std::optional(writer.add(Handle::Attribute,
                                                 "attribute = " + text));
}

std::optional<Handle> Parser::call(bool isTest, bool isNegated) {
  StringRef function =
      take(Regex(R"(^(::)?(isomer::)?predicates::([A-Za-z0-9]+)\()"), 3);
  const Condition *condition =
      find_if(Condition::all(), [&](const Condition &own) {
        return own.function == function && own.isTest() == isTest;
      });
  if (condition == Condition::all().end() ||
      (condition->takesBuilder && !take("$_builder,")))
    return std::nullopt;
  SmallVector<Handle> arguments;
  StringRef op =
      writer.isInRewrite ? "apply_native_rewrite" : "apply_native_constraint";
  for (Condition::Kind kind : condition->parameters) {
    std::optional<Handle> argument = arguments.empty() || take(",")
                                         ? expression(false, false)
                                         : std::nullopt;
    if (argument && argument->kind == Handle::Value &&
        kind == Condition::Attribute)
      argument =
          writer.add(Handle::Attribute, op + " \"GetConstantAttr\"" +
                                            PdlWriter::listOf(*argument) +
                                            " : !pdl.attribute");
    if (!argument ||
        argument->kind != (kind <= Condition::TypeOfValue ? Handle::Value
                                                          : Handle::Attribute))
      return std::nullopt;
    arguments.push_back(*argument);
  }
  if (!take(")"))
    return std::nullopt;
  take(".toElements($_builder)");
  std::string text = formatv("{0} \"{1}\"{2}", op, condition->name,
                             PdlWriter::listOf(arguments));
  Handle result{"", condition->result == Condition::Type ? Handle::Type
                                                         : Handle::Attribute};
  if (!isTest)
    return writer.add(result.kind, text + " : " + result.type());
  writer.text += "  " + text + (isNegated ? " {isNegated = true}\n" : "\n");
  return result;
}

std::optional<Handle> Parser::expression(bool isTest, bool isNegated) {
  if (isTest)
    return call(isTest, isNegated);
  if (StringRef name = take(Regex(R"(^\$([0-9]+|_self)(\.getType\(\))?)"), 1);
      !name.empty())
    return placeholders.contains(name)
               ? std::optional(placeholders.lookup(name))
               : std::nullopt;
  std::optional<Handle> constant = literal();
  return constant ? constant : call(false, false);
}

/// Leaves the writer as it was, unless all of the code is read.
static std::optional<Handle> parse(PdlWriter &writer, StringRef code,
                                   const Placeholders &arguments, bool isTest,
                                   bool isNegated) {
  PdlWriter attempt = writer;
  Parser parser{attempt, arguments, code};
  std::optional<Handle> result = parser.expression(isTest, isNegated);
  if (!result || !parser.rest.trim().empty())
    return std::nullopt;
  writer = attempt;
  return result;
}

std::optional<Handle> addCode(PdlWriter &writer, StringRef code,
                              const Placeholders &arguments) {
  return parse(writer,
               Regex(R"(^(\$[0-9]+)\.getType\(\)$)")
                   .sub(R"(predicates::getTypeOf(\1))", code),
               arguments, false, false);
}

/// The same in the library's words, if it is one of the tests that rules write
/// out.
static std::string withoutIdiom(StringRef code) {
  constexpr std::pair<StringLiteral, StringLiteral> idioms[] = {
      {R"(^(\$[0-9]+)\.getType\(\) ==  *(\$[0-9]+)\.getType\(\)$)",
       R"(predicates::haveSameType(\1, \2))"},
      {R"(^(\$[0-9]+)\.getType\(\) !=  *(\$[0-9]+)\.getType\(\)$)",
       R"(!predicates::haveSameType(\1, \2))"},
      {R"(^(\$[0-9]+) == (\$[0-9]+)$)", R"(predicates::isSameValue(\1, \2))"},
      {R"(^(\$[0-9]+) != (\$[0-9]+)$)", R"(!predicates::isSameValue(\1, \2))"},
      {R"(^(\$[0-9]+)\.hasOneUse\(\)$)", R"(predicates::isUsedOnce(\1))"}};
  std::string text = code.trim().str();
  for (auto [from, to] : idioms)
    text = Regex(from).sub(to, text);
  return text;
}

static void addPredicate(PdlWriter &writer, const Record &predicate,
                         const Placeholders &arguments, const Handle &root,
                         bool isNegated,
                         SmallVector<const Record *> substitutions) {
  std::string unknown = "a choice of conditions";
  if (predicate.isSubClassOf("CPred")) {
    unknown = predicate.getValueAsString("predExpr").drop_front().drop_back();
    for (const Record *one : reverse(substitutions))
      unknown = join(split(unknown, one->getValueAsString("pattern")),
                     one->getValueAsString("replacement"));
    std::string code = withoutIdiom(unknown);
    StringRef call = code;
    bool isNot = call.consume_front("!");
    if ((code == "true" && !isNegated) ||
        parse(writer, call, arguments, true, isNot != isNegated))
      return;
  } else {
    StringRef kind = predicate.getValueAsDef("kind")->getName();
    std::vector<const Record *> children =
        predicate.getValueAsListOfDefs("children");
    if (kind == "PredCombinerSubstLeaves")
      substitutions.push_back(&predicate);
    if (kind != "PredCombinerConcat" &&
        (children.size() == 1 ||
         kind == (isNegated ? "PredCombinerOr" : "PredCombinerAnd"))) {
      for (const Record *child : children)
        addPredicate(writer, *child, arguments, root,
                     isNegated != (kind == "PredCombinerNot"), substitutions);
      return;
    }
  }
  writer.text +=
      formatv("  apply_native_constraint {0}{1}\n",
              quoted(StringRef(unknown).trim()), PdlWriter::listOf(root));
}

void addPredicate(PdlWriter &writer, const Record &predicate,
                  const Placeholders &arguments, const Handle &root) {
  addPredicate(writer, predicate, arguments, root, false, {});
}

std::string spellType(const Record &type) {
  for (StringRef kind : {"I", "SI", "UI", "F"})
    if (type.isSubClassOf(kind))
      return kind.lower() + std::to_string(type.getValueAsInt("bitwidth"));
  return type.getName() == "Index"  ? "index"
         : type.getName() == "BF16" ? "bf16"
                                    : "";
}

static std::string spellCase(const Record &attr, StringRef symbol) {
  const Record &info =
      attr.getValue("enum") ? *attr.getValueAsDef("enum") : attr;
  for (const Record *one : info.getValueAsListOfDefs("enumerants"))
    if (one->getValueAsString("symbol") == symbol)
      return attr.isSubClassOf("EnumAttr")
                 ? formatv(
                       "#{0}.{1}<{2}>",
                       attr.getValueAsDef("dialect")->getValueAsString("name"),
                       attr.getValueAsString("mnemonic"),
                       one->getValueAsString("str"))
                       .str()
                 : formatv("{0} : i{1}", one->getValueAsInt("value"),
                           one->getValueAsInt("width"))
                       .str();
  return "";
}

std::string spellAttribute(const Record &constant) {
  if (constant.isSubClassOf("EnumCase"))
    return formatv("{0} : i{1}", constant.getValueAsInt("value"),
                   constant.getValueAsInt("width"));
  if (!constant.isSubClassOf("ConstantAttr") &&
      !constant.isSubClassOf("ConstantEnumCaseBase"))
    return "";
  const Record *attr = constant.getValueAsDef("attr");
  while (const Record *base = attr->getValue("enumerants")
                                  ? nullptr
                                  : attr->getValueAsOptionalDef("baseAttr"))
    attr = base;
  StringRef value = constant.getValueAsString("value");
  if (attr->getValue("enum") || attr->getValue("enumerants"))
    return value.contains('|')
               ? ""
               : spellCase(*attr, value.rsplit("::").second.rtrim(") "));

  StringRef builder =
      attr->getValueAsOptionalString("constBuilderCall").value_or("");
  if (builder.contains("getBoolAttr") || builder.contains("getStringAttr"))
    return Regex(R"(^(true|false|"[^"\]*")$)").match(value) ? value.str() : "";
  value.consume_back("f");
  SmallVector<StringRef> parts;
  if (!Regex("^-?[0-9]+(\\.[0-9]+)?$").match(value))
    return "";
  if (Regex(R"(getIntegerType\(([0-9]+)(, /\*isSigned=\*/(true|false))?\))")
          .match(builder, &parts))
    return formatv("{0} : {1}i{2}", value,
                   parts[3].empty()     ? ""
                   : parts[3] == "true" ? "s"
                                        : "u",
                   parts[1]);
  if (Regex("getF([0-9]+)Type").match(builder, &parts))
    return formatv("{0}{1} : f{2}", value, value.contains('.') ? "" : ".0",
                   parts[1]);
  return builder.contains("getIndexType") ? value.str() + " : index" : "";
}

} // namespace isomer::patterns
