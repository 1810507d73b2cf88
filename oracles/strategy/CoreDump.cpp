#include "oracles/strategy/CoreDump.h"
#include "semantics/core/Fold.h"
#include "semantics/core/Shape.h"
#include "semantics/core/Simplify.h"
#include "support/Text.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::formatv;

/// A longer operand gets a line of its own, and a longer table is cut off.
static constexpr size_t maxInlineText = 60, maxTableEntries = 16;

// In the order of their enums. The ops start at Op::Select.
// clang-format off
static constexpr StringRef opNames[] = {
    "select", "+", "-", "*", "min", "max", "==", "<", "/", "%", "udiv", "urem", "ult",
    "&", "|", "^", "<<", ">>", "lshr", "ctlz", "cttz", "ctpop", "floordiv", "wrap",
    "neg", "abs", "copysign", "sqrt", "fma", "round", "math", "convert", "uconvert", "bitcast"};
static constexpr StringRef mathNames[] = {
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "cos", "cosh", "erf",
    "erfc", "exp", "exp2", "expm1", "log", "log10", "log1p", "log2", "pow", "rsqrt", "sigmoid",
    "sin", "sinh", "tan", "tanh"};
static constexpr StringRef roundingNames[] = {"even", "down", "up", "toward_zero", "away"};
static constexpr StringRef freedomNames[] = {
    "zero_sign", "flush", "rounding", "error", "inherent", "reassociate", "contract", "anything",
    "nan_bits", "partial", "each_use"};
static constexpr StringRef kindNames[] = {"i", "size", "f16", "bf16", "f32", "f64"};
// clang-format on
static_assert(std::size(opNames) ==
              size_t(Op::Bitcast) - size_t(Op::Select) + 1);
static_assert(std::size(mathNames) == Tanh + 1);
static_assert(1 << (std::size(freedomNames) - 1) == AsOperand);

static std::string nameOf(Type type) {
  return kindNames[type.kind].str() +
         (type.isInteger() ? std::to_string(type.width) : "");
}

static std::string numberOf(Type type, const APInt &bits) {
  if (type.isBoolean())
    return bits.isOne() ? "true" : "false";
  if (!type.isFloat())
    return llvm::toString(bits, 10, /*Signed=*/true);
  APFloat value(type.format(), bits);
  if (value.isNaN())
    return "nan:0x" + llvm::toString(bits, 16, /*Signed=*/false);
  llvm::SmallString<32> text;
  value.toString(text);
  return text.str().lower() +
         (text.find_first_of(".EI") == StringRef::npos ? ".0" : "");
}

static std::string nameOfOp(Term term) {
  if (term->op == Op::Math)
    return mathNames[term->attribute].str();
  std::string name = opNames[size_t(term->op) - size_t(Op::Select)].str();
  if (term->op >= Op::Convert)
    name += "." + nameOf(term->type);
  if (term->op == Op::Round ||
      (term->type.isFloat() && term->attribute != NearestEven))
    name += "." + roundingNames[term->attribute].str();
  return name;
}

namespace {
class Printer {
public:
  Printer(const Graph &graph, llvm::raw_ostream &out)
      : graph(graph), out(out) {}

  /// Prints the lines that `roots` need. Operands come before their users.
  void define(ArrayRef<Term> roots,
              const llvm::DenseMap<Term, Origin> &origins);
  /// What stands for a term that has been defined.
  std::string operator()(Term term) const { return texts.lookup(term); }
  std::string typeOf(Term array) const {
    return nameOf(array->type) +
           (array->rank ? "[" + list(array->extents()) + "]" : "");
  }

private:
  std::string list(ArrayRef<Term> terms) const {
    return llvm::join(llvm::map_range(terms, std::ref(*this)), ", ");
  }
  std::string operand(Term term) const {
    return infixes.contains(term) ? "(" + (*this)(term) + ")" : (*this)(term);
  }
  std::string binders(ArrayRef<Term> extents, size_t firstSlot) const;
  std::string ofLeaf(Term term) const;
  std::string ofArray(Term array) const;
  std::string ofScalar(Term term);

  const Graph &graph;
  llvm::raw_ostream &out;
  llvm::DenseMap<Term, std::string> texts;
  llvm::DenseSet<Term> infixes;
};
} // namespace

std::string Printer::binders(ArrayRef<Term> extents, size_t firstSlot) const {
  SmallVector<std::string> parts;
  for (Term extent : extents)
    parts.push_back(formatv("i{0} < {1}", firstSlot++, (*this)(extent)));
  return "[" + llvm::join(parts, ", ") + "]";
}

/// Empty for any other term.
std::string Printer::ofLeaf(Term term) const {
  auto numbered = [&](StringRef prefix) {
    return prefix.str() + std::to_string(term->attribute);
  };
  switch (term->op) {
    // clang-format off
  case Op::Constant: return numberOf(term->type, term->value);
  case Op::Extent: return numbered("n");
  case Op::Index: return numbered("i");
  case Op::Accumulator: return numbered("acc");
  case Op::Counter: return "trip" + std::to_string(term->id);
  case Op::State: return "state" + std::to_string(term->id);
  case Op::Stored: return "stored" + std::to_string(term->id);
  case Op::Unset: return "unset";
  case Op::Input: return numbered("in");
  default: return "";
    // clang-format on
  }
}

std::string Printer::ofArray(Term array) const {
  std::string type = nameOf(array->type);
  if (array->op == Op::Tabulate)
    return formatv("tabulate {0}{1}: {2}", type, binders(array->extents(), 0),
                   (*this)(array->operands.back()));
  if (array->op == Op::Choose)
    return "choose(" + list(array->operands.take_back(3)) + ")";
  if (array->op == Op::List)
    return "list " + typeOf(array) + ": " + list(elementsOf(array));
  SmallVector<std::string> parts;
  if (array->op == Op::Table) {
    StringRef rest = graph.blob(array);
    for (; !rest.empty() && parts.size() < maxTableEntries;
         rest = rest.drop_front(array->type.storageBytes()))
      parts.push_back(numberOf(array->type, array->type.load(rest.data())));
    return "table " + typeOf(array) + ": " + llvm::join(parts, ", ") +
           (rest.empty() ? "" : ", ...");
  }
  Fold fold(array);
  for (auto [slot, init, step] : llvm::enumerate(fold.inits, fold.steps))
    parts.push_back(
        formatv("acc{0} = {1} from {2}", slot, (*this)(step), (*this)(init)));
  return formatv("fold {0}{1} over {2}{3}: {4}", type, binders(fold.outer, 0),
                 binders(fold.inner, fold.outer.size()),
                 !fold.isOrderFree ? ""
                 : fold.tiling     ? " in any order within tiles"
                                   : " in any order",
                 llvm::join(parts, "; "));
}

std::string Printer::ofScalar(Term term) {
  ArrayRef<Term> x = term->operands;
  if (term->op == Op::Element)
    return (*this)(x[0]) +
           (x.size() > 1 ? "[" + list(x.drop_front()) + "]" : "");
  if (term->op == Op::Opaque)
    return formatv("opaque<{0}>({1})",
                   graph.blob(term).split('\n').first.take_front(maxInlineText),
                   list(x));
  if (term->op == Op::Nondet) {
    SmallVector<StringRef> kinds;
    for (auto [bit, name] : llvm::enumerate(freedomNames))
      if (term->attribute >> bit & 1)
        kinds.push_back(name);
    return "nondet<" + llvm::join(kinds, ", ") + ">(" + list(x) + ")";
  }
  if (isNot(term))
    return (term->type.isBoolean() ? "!" : "~") + operand(x[0]);
  std::string name = nameOfOp(term);
  if (llvm::isAlpha(name[0]))
    return name + "(" + list(x) + ")";
  infixes.insert(term);
  return operand(x[0]) + " " + name + " " + operand(x[1]);
}

void Printer::define(ArrayRef<Term> roots,
                     const llvm::DenseMap<Term, Origin> &origins) {
  Terms terms;
  llvm::DenseMap<Term, unsigned> numUses;
  walk(roots, [&](Term term) {
    terms.push_back(term);
    for (Term part : term->operands)
      ++numUses[part];
    return true;
  });
  llvm::sort(terms, [](Term a, Term b) { return a->id < b->id; });
  for (Term term : terms) {
    std::string text = ofLeaf(term);
    // A scalar is an array of rank 0, which would only be noise.
    if (term->op == Op::Tabulate && term->rank == 0) {
      text = (*this)(term->operands[0]);
      if (infixes.contains(term->operands[0]))
        infixes.insert(term);
    }
    if (text.empty()) {
      text = term->isArray() ? ofArray(term) : ofScalar(term);
      auto origin = origins.find(term);
      bool isShared = numUses[term] > 1 && term->op != Op::Element;
      bool isFromOp = origin != origins.end() && term->op != Op::Element;
      if (term->isArray() || isShared || isFromOp ||
          text.size() > maxInlineText) {
        std::string name = "t" + std::to_string(term->id);
        out << "  " << name << " = " << printable(text);
        if (origin != origins.end())
          out << "  // " << printable(origin->second.describe());
        out << "\n";
        infixes.erase(term);
        text = name;
      }
    }
    texts[term] = text;
  }
}

std::string isomer::printTerm(const Graph &graph, Term term) {
  std::string text;
  llvm::raw_string_ostream out(text);
  Printer print(graph, out);
  print.define(term, decltype(Program::origins)());
  return text + print(term);
}

static bool isNeverPoison(Array array) {
  return array.poison->op == Op::Tabulate &&
         array.poison->operands.back()->isFalse();
}

static void printStatements(llvm::raw_ostream &out, const Printer &print,
                            const Procedure &procedure) {
  for (auto [place, own] : llvm::enumerate(procedure.statements)) {
    out.indent(2 + 2 * procedure.loopsAround(place).size());
    if (own.kind == Statement::Loop)
      out << formatv("for {0} < {1}", print(own.value),
                     print(own.value->operands[0]));
    else if (own.kind == Statement::Snapshot)
      out << formatv("{0} = buffer{1}", print(own.value), own.buffer);
    else if (own.kind == Statement::Check)
      out << (own.verdict ? "require " : "assume ") << print(own.value);
    else
      out << formatv(
          "buffer{0}[{1}] = {2}", own.buffer,
          llvm::join(llvm::map_range(own.position, std::cref(print)), ", "),
          print(own.value));
    if (own.kind == Statement::Store && !own.poison->isFalse())
      out << ", poison if " << print(own.poison);
    if (own.guard && !own.guard->isTrue())
      out << " if " << print(own.guard);
    out << "\n";
  }
}

static void printProgram(llvm::raw_ostream &out, const Graph &graph,
                         const Program &program) {
  Terms roots;
  for (Array output : program.outputs())
    roots.append(
        {output.values, isNeverPoison(output) ? output.values : output.poison});
  for (const Requirement &requirement : program.requirements)
    roots.append({requirement.guard, requirement.holds});
  if (program.procedure)
    for (const Statement &statement : program.procedure->statements)
      roots.append(statement.terms());
  llvm::DenseMap<Term, Origin> origins = program.origins;
  for (const Stage &stage : program.stages)
    origins.try_emplace(stage.values, stage.origin);
  Printer print(graph, out);
  print.define(roots, origins);

  if (program.procedure)
    printStatements(out, print, *program.procedure);
  for (const Requirement &r : program.requirements)
    out << formatv("  {0} {1}{2}  // or else {3}\n",
                   r.isAssumption ? "assume" : "require", print(r.holds),
                   r.guard->isTrue() ? "" : " if " + print(r.guard),
                   printable(r.origin.op.empty() ? r.reason : r.describe()));
  for (const Event &event : program.events)
    out << "  event " << printable(event.name) << "\n";
  for (auto [number, output] : llvm::enumerate(program.outputs()))
    out << formatv(
        "  {0} = {1}{2}\n", printable(program.nameOfOutput(number)),
        print(output.values),
        isNeverPoison(output) ? "" : ", poison if " + print(output.poison));
  for (const UnmodelledBehavior &behavior : program.unmodelled)
    out << "  unmodelled: it " << printable(behavior.what) << "\n";
}

void isomer::dumpCore(const Instance &instance,
                      const StrategyOptions &options) {
  if (!options.inspection.dumpsCore)
    return;
  const Graph &graph = instance.graph;
  std::string text = "core of " + printable(options.path) + "\ninputs:\n";
  llvm::raw_string_ostream out(text);
  Printer print(graph, out);
  Terms leaves(graph.extents());
  for (const Input &input : graph.inputs())
    leaves.push_back(input.array);
  print.define(leaves, decltype(Program::origins)());
  for (const Variable &variable : instance.variables)
    if (variable.term->op == Op::Extent)
      out << formatv("  {0} : size  // {1}\n", print(variable.term),
                     printable(variable.name));
  for (const Input &input : graph.inputs())
    out << formatv("  {0} : {1}  // {2}{3}{4}\n", print(input.array),
                   print.typeOf(input.array),
                   input.isPoison ? "the poison of " : "",
                   printable(input.name), input.isFinite ? ", finite" : "");
  out << "BEFORE:\n";
  printProgram(out, graph, instance.before);
  out << "AFTER:\n";
  printProgram(out, graph, instance.after);
  // One write, so that the dumps of several workers do not mix.
  llvm::errs() << text;
}
