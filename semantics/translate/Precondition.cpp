#include "semantics/translate/Precondition.h"

#include "llvm/ADT/StringExtras.h"

using namespace isomer;

static constexpr size_t maxLength = 1000;

namespace {
/// Its operators bind as those of C. Numbers are unbounded.
struct Reader {
  bool takes(StringRef token) {
    rest = rest.ltrim();
    return problem.empty() && rest.consume_front(token);
  }
  void expect(bool condition, StringRef what) {
    if (!condition && problem.empty())
      problem = ("expected " + what +
                 (rest.empty() ? " at its end" : " before '" + rest + "'"))
                    .str();
  }
  /// `value`, if it is of that kind.
  Scalar as(Type type, Scalar value) {
    expect(value.type() == type, type.isSize() ? "a number" : "a comparison");
    return value.type() == type ? value : Scalar(graph, graph.zero(type));
  }
  Scalar number(Scalar value) { return as(Type::size(), value); }
  Scalar truth(Scalar value) { return as(Type::boolean(), value); }

  StringRef name();
  Scalar primary();
  Scalar product();
  Scalar sum();
  Scalar comparison();
  Scalar conjunction();
  Scalar disjunction();

  Graph &graph;
  FindValue find;
  StringRef rest;
  std::string problem = {};
  bool isMissing = false;
};
} // namespace

StringRef Reader::name() {
  takes("%");
  StringRef own = rest.take_while(
      [](char c) { return llvm::isAlnum(c) || StringRef("_$.").contains(c); });
  expect(!own.empty(), "a number or the name of an argument");
  rest = rest.drop_front(own.size());
  return own;
}

Scalar Reader::primary() {
  if (takes("!"))
    return !truth(primary());
  if (takes("-"))
    return -number(primary());
  if (takes("(")) {
    Scalar inside = disjunction();
    expect(takes(")"), "')'");
    return inside;
  }
  int64_t constant = 0;
  if (!rest.empty() && llvm::isDigit(rest[0])) {
    expect(!rest.consumeInteger(10, constant), "a smaller number");
    return {graph, graph.size(constant)};
  }
  bool isExtent = takes("dim(");
  StringRef own = name();
  std::optional<unsigned> dimension;
  if (isExtent) {
    expect(takes(","), "','");
    rest = rest.ltrim();
    expect(!rest.consumeInteger(10, dimension.emplace()), "a dimension");
    expect(takes(")"), "')'");
  }
  std::optional<Scalar> value = find("%" + own.str(), dimension);
  isMissing |= !value;
  return value.value_or(Scalar(graph, graph.size(0)));
}

Scalar Reader::product() {
  Scalar value = primary();
  while (true) {
    bool isQuotient = takes("/"), isRemainder = !isQuotient && takes("%");
    if (!isQuotient && !isRemainder && !takes("*"))
      return value;
    Scalar x = number(value), y = number(primary());
    bool divides = isQuotient || isRemainder;
    expect(!divides || (y.value->isConstant() && y.value->range.low > 0),
           "a positive constant as the divisor");
    value = !divides || !problem.empty() ? x * y
            : isQuotient                 ? floorDiv(x, y)
                                         : mod(x, y);
  }
}

Scalar Reader::sum() {
  Scalar value = product();
  for (bool adds = takes("+"); adds || takes("-"); adds = takes("+")) {
    Scalar x = number(value), y = number(product());
    value = adds ? x + y : x - y;
  }
  return value;
}

Scalar Reader::comparison() {
  Scalar value = sum();
  for (StringRef token : {"==", "!=", "<=", ">=", "<", ">"})
    if (takes(token)) {
      Scalar x = number(value), y = number(sum());
      return token == "=="   ? x == y
             : token == "!=" ? x != y
             : token == "<=" ? x <= y
             : token == ">=" ? x >= y
             : token == "<"  ? x < y
                             : x > y;
    }
  return value;
}

Scalar Reader::conjunction() {
  Scalar value = comparison();
  while (takes("&&"))
    value = truth(value) & truth(comparison());
  return value;
}

Scalar Reader::disjunction() {
  Scalar value = conjunction();
  while (takes("||"))
    value = truth(value) | truth(conjunction());
  return value;
}

llvm::Expected<std::optional<Scalar>>
isomer::readPrecondition(Graph &graph, StringRef text, FindValue find) {
  if (text.size() > maxLength)
    return llvm::createStringError("--assume: the condition is too long");
  Reader reader{graph, find, text};
  Scalar value = reader.disjunction();
  reader.expect(reader.rest.trim().empty(), "an operator");
  value = reader.truth(value);
  if (!reader.problem.empty())
    return llvm::createStringError("--assume='" + text +
                                   "': " + reader.problem);
  return reader.isMissing ? std::nullopt : std::optional(value);
}

llvm::Error isomer::checkPrecondition(StringRef text) {
  Graph graph;
  return readPrecondition(graph, text, [](auto, auto) { return std::nullopt; })
      .takeError();
}
