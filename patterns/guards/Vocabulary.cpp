#include "patterns/guards/Vocabulary.h"
#include "patterns/instances/Domains.h"
#include "patterns/instances/Ops.h"
#include "patterns/proof/Meanings.h"
#include "rewrites/predicates/Predicates.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace isomer::patterns {

using predicates::Condition;

/// Of each outcome, from either end of the list.
static constexpr size_t numProbes = 50;
static constexpr size_t maxLiterals = 16;

namespace {
/// What an argument of a condition is taken from.
enum class Sort : uint8_t {
  Values,
  Numbers,
  Sums,
  Lists,
  Axes,
  Attributes,
  Literal,
  Results
};

/// The arguments with which a condition is tried.
struct Usage {
  StringLiteral conditions;
  unsigned cost;
  /// One letter for each. In order, they stand for the sorts above.
  StringLiteral sorts;
  /// What the last `l` stands for.
  StringLiteral literals = "";
};

struct Argument {
  Expression expression;
  std::vector<PDLValue> values;
  unsigned cost = 0;
};

class Enumerator {
public:
  Enumerator(ArrayRef<Variable> variables, ArrayRef<const Trial *> trials);
  std::vector<Feature> run();

private:
  const Argument *add(Expression expression, unsigned cost = 0);
  void sortAttribute(const Argument *argument);
  void addDerived();
  void addAtoms(const Condition &condition, const Usage &usage,
                SmallVector<const Argument *, 3> arguments);
  void addAtom(const Condition &condition, unsigned cost,
               ArrayRef<const Argument *> arguments);
  void addSeenLiterals();

  ArrayRef<const Trial *> trials;
  MLIRContext *context;
  SmallVector<size_t> probes;
  std::deque<Argument> all;
  std::map<Sort, SmallVector<const Argument *>> sorts;
  std::vector<Feature> features;
  DenseMap<llvm::BitVector, size_t> byTruth;
};
} // namespace

static constexpr StringLiteral sortLetters = "vnsqxalr";

// clang-format off
static constexpr Usage usages[] = {
    {"HasFlag", 2, "vl", "\"nsw\" \"nuw\" \"exact\" \"nneg\" \"nnan\" \"ninf\" \"nsz\" \"reassoc\" \"arcp\" \"contract\" \"afn\""},
    {"HasComplexNumbers HasSignedness", 1, "v"},
    {"HasIntegers HasFloats IsNoneType HasStaticShape IsConstantLike", 2, "v"},
    {"HasOneUse", 3, "r"},
    {"HasUnsignedIntegers IsVector IsTensor HasInferableShape", 3, "v"},
    {"HasRank HasRankAtMost HasRankAtLeast", 3, "vl", "0 1 2 3 4"},
    {"HasWidthAtMost", 4, "vl", "1 2 8 16 32 64"},
    {"HasSomeExtent", 4, "vl", "0 1"},
    {"HasExtentAt", 5, "vxl", "1"},
    {"HaveSameType SameElementType BroadcastsInto", 2, "vv"},
    {"IsNoWiderThan HoldsAllValuesOf IsRankLessThanEqualTo HasSameStaticShapes HaveCompatibleShapes", 3, "vv"},
    {"IsSameValue IsReshapeEquivalentToTranspose HasStaticRepeats", 4, "vv"},
    {"OperandsBroadcastToOutputType BroadcastsIntoProduct", 5, "vvv"},
    {"IsPresent SplatElementsAttr", 3, "a"},
    {"IsZero IsNonZero IsOne IsMinusOne IsNegativeZero IsPositiveZero IsLowest IsHighest", 2, "n"},
    {"IsPositive IsNegative IsPowerOfTwo IsBelowWidth HasExactReciprocal IsFinite IsNotNaN", 3, "n"},
    {"IsZero IsOne IsMinusOne IsBelowWidth", 5, "s"},
    {"IsAtMost AreEqual", 2, "nn"},
    {"IsAtMostUnsigned SumFits SumFitsUnsigned DifferenceFits ProductFits ProductFitsUnsigned", 3, "nn"},
    {"AreEqual", 6, "sn"},
    {"AreEqual", 4, "aa"},
    {"IsTransposeNoop AreLastTwoDimsTransposed IsAllOnesConstant HasNonNegativeValues", 2, "q"},
    {"AreInversePermutations", 2, "qq"},
    {"HasOffsetAtLeast", 3, "qql", "0 1"},
    {"IsTransposeTrivial IsPermutationOf", 3, "vq"},
    {"IsWithinExtents", 3, "qv"},
};
// clang-format on

Enumerator::Enumerator(ArrayRef<Variable> variables,
                       ArrayRef<const Trial *> trials)
    : trials(trials), context(trials[0]->instance.root->getContext()) {
  for (bool isWrong : {false, true}) {
    auto own = llvm::filter_to_vector(llvm::seq(trials.size()), [&](size_t i) {
      return trials[i]->isWrong() == isWrong;
    });
    llvm::append_range(probes, ArrayRef(own).take_front(numProbes));
    llvm::append_range(probes, ArrayRef(own).take_back(numProbes));
  }
  for (const Variable &variable : variables) {
    const Argument *argument = add({variable});
    if (variable.part == Variable::Attribute) {
      sortAttribute(argument);
      continue;
    }
    sorts[Sort::Values].push_back(argument);
    if (variable.part == Variable::Result)
      sorts[Sort::Results].push_back(argument);
    if (variable.part != Variable::Operand)
      continue;
    // A guard is seldom about the value of what is mostly no constant.
    size_t numConstant = llvm::count_if(argument->values, [](PDLValue value) {
      return value && predicates::isConstantLike(value.cast<Value>());
    });
    sortAttribute(add({.callee = Condition::find("GetConstantAttr"),
                       .arguments = {{variable}}},
                      3 * numConstant > 2 * trials.size() ? 1 : 6));
  }
  // That of a batch.
  sorts[Sort::Axes].push_back(
      add({.literal = Builder(context).getI64IntegerAttr(0)}, 2));
  addDerived();
}

const Argument *Enumerator::add(Expression expression, unsigned cost) {
  Argument &argument =
      all.emplace_back(std::move(expression), std::vector<PDLValue>(), cost);
  for (const Trial *trial : trials)
    argument.values.push_back(argument.expression.in(trial->instance));
  return &argument;
}

void Enumerator::sortAttribute(const Argument *argument) {
  llvm::SetVector<Sort, SmallVector<Sort>, std::set<Sort>> own;
  for (PDLValue value : argument->values) {
    auto attr = value.dyn_cast<Attribute>();
    if (!attr || attr == predicates::noConstant(context) ||
        isFlag({StringAttr::get(context, "-"), attr}))
      continue;
    own.insert(Sort::Attributes);
    if (isa<BoolAttr, DenseBoolArrayAttr>(attr) ||
        (isa<ArrayAttr>(attr) &&
         llvm::any_of(cast<ArrayAttr>(attr), llvm::IsaPred<BoolAttr>)))
      own.insert(argument->expression.variable &&
                         argument->expression.variable->attribute == "value"
                     ? Sort::Numbers
                     : Sort::Attributes);
    else if (predicates::scalarOf(attr))
      own.insert(Sort::Numbers);
    if (const std::optional<Variable> &variable = argument->expression.variable;
        variable && isAmong(variable->attribute, "axis dim dimension"))
      own.insert(Sort::Axes);
    if (predicates::IntList(attr) && !isa<DenseBoolArrayAttr>(attr))
      own.insert(Sort::Lists);
  }
  for (Sort sort : own)
    sorts[sort].push_back(argument);
}

void Enumerator::addDerived() {
  auto combine = [&](StringRef builder, Sort from, Sort to, bool commutes) {
    for (auto [i, a] :
         llvm::enumerate(SmallVector<const Argument *>(sorts[from])))
      for (auto [j, b] :
           llvm::enumerate(SmallVector<const Argument *>(sorts[from])))
        if (i != j && (i < j || !commutes) && a->cost + b->cost == 0)
          sorts[to].push_back(add({.callee = Condition::find(builder),
                                   .arguments = {a->expression, b->expression}},
                                  3));
  };
  for (StringRef builder : {"GetSum", "GetProduct", "GetBitAnd", "GetBitOr"})
    combine(builder, Sort::Numbers, Sort::Sums, /*commutes=*/true);
  combine("RemapPermutation", Sort::Lists, Sort::Lists, /*commutes=*/false);
}

void Enumerator::addAtom(const Condition &condition, unsigned cost,
                         ArrayRef<const Argument *> arguments) {
  SmallVector<PDLValue, 3> values(arguments.size());
  // Nothing if an argument is missing.
  auto truthIn = [&](size_t trial) -> std::optional<bool> {
    for (auto [value, argument] : llvm::zip_equal(values, arguments)) {
      value = argument->values[trial];
      if (!value)
        return std::nullopt;
    }
    return bool(condition.evaluate(values));
  };
  if (std::optional<bool> first = truthIn(probes[0]); llvm::all_of(
          probes, [&](size_t trial) { return truthIn(trial) == first; }))
    return;

  Expression test{.callee = &condition};
  for (const Argument *argument : arguments) {
    test.arguments.push_back(argument->expression);
    cost += argument->cost;
  }
  // That of a number holds of all that is no number, which is seldom meant.
  unsigned surcharge = hasMeaning(condition.name) ? 3 : 1;
  Feature both[] = {
      {{test, false}, cost, llvm::BitVector(trials.size())},
      {{test, true}, cost + surcharge, llvm::BitVector(trials.size())}};
  for (size_t trial : llvm::seq(trials.size()))
    if (std::optional<bool> truth = truthIn(trial))
      both[!*truth].truth.set(trial);
  for (Feature &feature : both)
    if (auto [entry, isNew] =
            byTruth.try_emplace(feature.truth, features.size());
        isNew)
      features.push_back(std::move(feature));
    else if (feature.cost < features[entry->second].cost)
      features[entry->second] = std::move(feature);
}

void Enumerator::addAtoms(const Condition &condition, const Usage &usage,
                          SmallVector<const Argument *, 3> arguments) {
  if (arguments.size() == usage.sorts.size())
    return addAtom(condition, usage.cost, arguments);
  auto sort =
      static_cast<Sort>(sortLetters.find(usage.sorts[arguments.size()]));
  for (const Argument *argument : sorts[sort])
    if (!llvm::is_contained(arguments, argument)) {
      arguments.push_back(argument);
      addAtoms(condition, usage, arguments);
      arguments.pop_back();
    }
}

/// An element type, a mode or a predicate is compared with those that it has
/// been.
void Enumerator::addSeenLiterals() {
  for (Sort sort : {Sort::Values, Sort::Attributes})
    for (const Argument *argument : sorts[sort]) {
      llvm::SetVector<Attribute> seen;
      for (PDLValue value : argument->values)
        if (auto own = value.dyn_cast<Value>())
          seen.insert(TypeAttr::get(getElementTypeOrSelf(own)));
        else if (auto attr = value.dyn_cast<Attribute>();
                 attr && !isa<ElementsAttr>(attr))
          seen.insert(attr);
      seen.remove(predicates::noConstant(context));
      if (sort == Sort::Attributes && seen.size() > maxLiterals)
        continue;
      for (Attribute literal : seen)
        addAtom(*Condition::find(sort == Sort::Values ? "HasElementType"
                                                      : "AreEqual"),
                sort == Sort::Values ? 5 : 3,
                {argument, add({.literal = literal})});
    }
}

std::vector<Feature> Enumerator::run() {
  for (const Usage &usage : usages) {
    sorts[Sort::Literal].clear();
    for (StringRef text : llvm::split(usage.literals, ' '))
      if (!text.empty())
        sorts[Sort::Literal].push_back(
            add({.literal = parseAttribute(text, context)}));
    for (StringRef name : llvm::split(usage.conditions, ' '))
      addAtoms(*Condition::find(name), usage, {});
  }
  addSeenLiterals();
  // PDL cannot bind an attribute that is not there.
  for (const Argument *result : sorts[Sort::Results])
    for (const Argument *attribute : sorts[Sort::Attributes])
      if (const std::optional<Variable> &own = attribute->expression.variable;
          own && own->op == result->expression.variable->op)
        addAtom(*Condition::find("HasAttribute"), 2,
                {result, add({.literal = own->attribute})});
  // Of two that cost the same, the earlier is the more usual.
  llvm::sort(features, [&](const Feature &a, const Feature &b) {
    return std::pair(a.cost, byTruth[a.truth]) <
           std::pair(b.cost, byTruth[b.truth]);
  });
  return std::move(features);
}

std::vector<Feature> featuresOf(ArrayRef<Variable> variables,
                                ArrayRef<const Trial *> trials) {
  return Enumerator(variables, trials).run();
}

} // namespace isomer::patterns
