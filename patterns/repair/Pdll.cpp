#include "patterns/repair/Pdll.h"
#include "driver/pipeline/Patterns.h"
#include "patterns/instances/Matches.h"
#include "semantics/translate/Types.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace isomer::patterns {

using llvm::formatv;
using predicates::Condition;

/// PDLL has no other escapes than these and those of bytes.
static std::string quoted(StringRef text) {
  std::string all = "\"";
  for (char c : text)
    all += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return all + '"';
}

static std::string literalOf(Attribute attr) {
  std::string text = toText(attr);
  if (isa<IntegerAttr>(attr) && StringRef(text).ends_with(" : i64"))
    text = StringRef(text).split(' ').first;
  return "attr<" + quoted(text) + ">";
}

static std::string keyOf(StringRef name) {
  return llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; })
             ? name.str()
             : quoted(name);
}

namespace {
class Printer {
public:
  void print(Block &block, StringRef indent);
  std::string text;

private:
  /// Nothing for an op that is spelled out where it is used.
  std::string statementOf(Operation *op, StringRef indent);
  std::string operationOf(pdl::OperationOp op);
  std::string declare(Value variable, const Twine &rest);
  std::string listOf(ValueRange variables) {
    return llvm::join(
        llvm::map_range(variables, [&](Value x) { return spellings[x]; }),
        ", ");
  }
  std::string callOf(Operation *op) {
    return formatv("{0}({1})", calleeOf(op), listOf(op->getOperands()));
  }

  DenseMap<Value, std::string> spellings;
  llvm::StringSet<> taken;
};
} // namespace

std::string Printer::declare(Value variable, const Twine &rest) {
  std::string stem =
      sourceNameOf(variable).empty() ? "v" : sourceNameOf(variable).str();
  std::ranges::replace_if(stem, std::not_fn(llvm::isAlnum), '_');
  std::string name = stem;
  for (unsigned n = 2; !taken.insert(name).second; ++n)
    name = stem + std::to_string(n);
  spellings[variable] = name;
  return ("let " + name + rest + ";").str();
}

/// What PDLL supplies for a list that is left out.
static bool isOpen(ValueRange variables) {
  Operation *op =
      variables.size() == 1 ? variables[0].getDefiningOp() : nullptr;
  return isa_and_present<pdl::OperandsOp, pdl::TypesOp>(op) &&
         op->hasOneUse() && op->getNumOperands() == 0 &&
         op->getAttrDictionary().empty();
}

std::string Printer::operationOf(pdl::OperationOp op) {
  bool isMatch = isa<pdl::PatternOp>(op->getParentOp());
  std::string own = formatv("op<{0}>", op.getOpName().value_or(""));
  if (!isOpen(op.getOperandValues()) &&
      (isMatch || !op.getOperandValues().empty()))
    own += "(" + listOf(op.getOperandValues()) + ")";
  SmallVector<std::string> attributes;
  for (auto [key, variable] :
       llvm::zip_equal(op.getAttributeValueNames(), op.getAttributeValues()))
    attributes.push_back(keyOf(cast<StringAttr>(key)) + " = " +
                         spellings[variable]);
  if (!attributes.empty())
    own += " {" + llvm::join(attributes, ", ") + "}";
  if (!isOpen(op.getTypeValues()) && (isMatch || !op.getTypeValues().empty()))
    own += " -> (" + listOf(op.getTypeValues()) + ")";
  return own;
}

std::string Printer::statementOf(Operation *op, StringRef indent) {
  Value result = op->getNumResults() == 1 ? op->getResult(0) : Value();
  auto inlined = [&](const Twine &spelling) {
    spellings[result] = spelling.str();
    return std::string();
  };
  auto variable = [&](StringRef kind) {
    if (auto user = isOpen(result)
                        ? dyn_cast<pdl::OperationOp>(*op->user_begin())
                        : nullptr;
        user && isOpen(isa<pdl::TypesOp>(op) ? user.getTypeValues()
                                             : user.getOperandValues()))
      return std::string();
    return declare(result, ": " + kind +
                               (op->getNumOperands() > 0
                                    ? "<" + listOf(op->getOperands()) + ">"
                                    : ""));
  };
  auto typeOf = [](Type type) { return "type<" + quoted(toText(type)) + ">"; };
  return llvm::TypeSwitch<Operation *, std::string>(op)
      .Case([&](pdl::OperandOp) { return variable("Value"); })
      .Case([&](pdl::OperandsOp) { return variable("ValueRange"); })
      .Case([&](pdl::AttributeOp own) {
        return own.getValue() ? inlined(literalOf(*own.getValue()))
                              : variable("Attr");
      })
      .Case([&](pdl::TypeOp own) {
        return own.getConstantType() ? inlined(typeOf(*own.getConstantType()))
                                     : variable("Type");
      })
      .Case([&](pdl::TypesOp own) {
        return own.getConstantTypes()
                   ? inlined(llvm::join(
                         llvm::map_range(own.getConstantTypes()
                                             ->getAsValueRange<TypeAttr>(),
                                         typeOf),
                         ", "))
                   : variable("TypeRange");
      })
      .Case([&](pdl::OperationOp own) {
        return declare(result, " = " + operationOf(own));
      })
      .Case([&](pdl::ResultOp own) {
        return inlined(spellings[own.getParent()] + "." +
                       Twine(own.getIndex()));
      })
      .Case([&](pdl::ResultsOp own) {
        return inlined(
            spellings[own.getParent()] +
            (own.getIndex() ? "." + std::to_string(*own.getIndex()) : ""));
      })
      .Case([&](pdl::RangeOp own) {
        return inlined("(" + listOf(own.getArguments()) + ")");
      })
      .Case([&](pdl::EraseOp own) {
        return "erase " + spellings[own.getOpValue()] + ";";
      })
      .Case([&](pdl::ReplaceOp own) {
        std::string values = listOf(own->getOperands().drop_front());
        return "replace " + spellings[own.getOpValue()] + " with " +
               (own->getNumOperands() == 2 ? values : "(" + values + ")") + ";";
      })
      .Case([&](pdl::RewriteOp own) {
        std::string outer = std::exchange(text, "");
        if (own.getName())
          text = formatv("{0}  {1};\n", indent, callOf(own));
        else
          print(own.getBodyRegion().front(), (indent + "  ").str());
        Value root =
            own.getRoot()
                ? own.getRoot()
                : Value(llvm::to_vector(
                            own->getBlock()->getOps<pdl::OperationOp>())
                            .back());
        return formatv("rewrite {0} with {{\n{1}{2}};", spellings[root],
                       std::exchange(text, outer), indent)
            .str();
      })
      .Default([&](Operation *) {
        auto test = dyn_cast<pdl::ApplyNativeConstraintOp>(op);
        if (op->getNumResults() == 0)
          return (test && test.getIsNegated() ? "not " : "") + callOf(op) + ";";
        std::string statement = declare(op->getResult(0), " = " + callOf(op));
        if (std::string tuple = spellings[op->getResult(0)]; !result)
          for (OpResult one : op->getResults())
            spellings[one] = formatv("{0}.{1}", tuple, one.getResultNumber());
        return statement;
      });
}

void Printer::print(Block &block, StringRef indent) {
  for (Operation &op : block)
    if (std::string statement = statementOf(&op, indent); !statement.empty())
      text += indent.str() + statement + "\n";
}

std::string printPdll(pdl::PatternOp pattern) {
  Printer printer;
  printer.print(pattern.getBodyRegion().front(), "  ");
  StringRef name = pattern.getSymName().value_or("");
  return formatv("Pattern {0}{1}{{\n{2}}",
                 keyOf(name) == name && !name.empty() ? name.str() + " " : "",
                 pattern.getBenefit() > 0
                     ? formatv("with benefit({0}) ", pattern.getBenefit()).str()
                     : "",
                 printer.text);
}

static std::string printPdll(const Expression &expression) {
  if (!expression.callee)
    return expression.variable ? expression.variable->name
                               : literalOf(expression.literal);
  return formatv("{0}({1})", expression.callee->name,
                 llvm::join(llvm::map_range(expression.arguments,
                                            [](const Expression &x) {
                                              return printPdll(x);
                                            }),
                            ", "));
}

std::string printPdll(const Clause &clause) {
  return llvm::join(llvm::map_range(clause,
                                    [](const Atom &atom) {
                                      return (atom.isNegated ? "not " : "") +
                                             printPdll(atom.test) + ";";
                                    }),
                    " ");
}

std::string declarationOf(const Condition &condition) {
  SmallVector<std::string> parameters;
  for (auto [i, kind] : llvm::enumerate(condition.parameters))
    parameters.push_back(
        formatv("{0}: {1}", static_cast<char>('a' + i),
                kind <= Condition::TypeOfValue ? "Value" : "Attr"));
  return formatv("Constraint {0}({1}){2};", condition.name,
                 llvm::join(parameters, ", "),
                 condition.isTest()                    ? ""
                 : condition.result == Condition::Type ? " -> Type"
                                                       : " -> Attr");
}

} // namespace isomer::patterns
