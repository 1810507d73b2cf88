#include "patterns/proof/Coverage.h"
#include "patterns/instances/Domains.h"
#include "patterns/instances/Ops.h"
#include "semantics/translate/Types.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace isomer::patterns {

using llvm::formatv;

static constexpr unsigned maxExoticFailures = 2;

/// Without those of constant operands, which may be lists or zero points.
static SmallVector<Type> typesOf(const Instance &instance) {
  SmallVector<Type> types;
  for (Operation *op : instance.ops) {
    for (Value operand : op->getOperands())
      if (isa<BlockArgument>(operand))
        types.push_back(operand.getType());
    if (op == instance.root || !valueNameOf(op->getName()))
      llvm::append_range(types, op->getResultTypes());
  }
  llvm::erase_if(types, std::not_fn(holdsNumbers));
  return types;
}

Size Size::of(const Instance &instance) {
  Size size;
  for (Type type : typesOf(instance)) {
    Type element = getElementTypeOrSelf(type);
    size = std::max(size,
                    {element.isFloat() ? Floats : Integers, widthOf(element)});
  }
  if (instance.isExotic)
    size.family = Exotic;
  return size;
}

bool Coverage::isWorthProving(Size size) const {
  auto limit = limits.find(size.family);
  return size.family == Size::Exotic
             ? numExoticFailures < maxExoticFailures
             : limit == limits.end() || size.width < limit->second;
}

void Coverage::pace(Size size) {
  // Bytes are the least that is of use.
  if (std::exchange(last, size) != size && size.width > 8 &&
      work[size.family] > patience) {
    limits.try_emplace(size.family, size.width);
    numExoticFailures += size.family == Size::Exotic ? maxExoticFailures : 0;
  }
}

void Coverage::addProved(const Instance &instance, bool isSampled,
                         double spent) {
  proved.push_back({Size::of(instance), typesOf(instance), isSampled});
  work[proved.back().size.family] += spent;
}

void Coverage::addUnproved(const Instance &instance, StringRef reason) {
  Size size = Size::of(instance);
  numExoticFailures += size.family == Size::Exotic;
  unsigned &limit = limits.try_emplace(size.family, size.width).first->second;
  limit = std::min(limit, size.width);
  if (whyUnproved.empty())
    whyUnproved = reason;
}

void Coverage::addMeaningless(StringRef reason) {
  if (numMeaningless++ == 0)
    whyMeaningless = reason;
}

static void widen(std::vector<Bound> &bounds, StringRef of, int64_t value) {
  auto bound = std::ranges::find(bounds, of, &Bound::of);
  if (bound == bounds.end())
    bound = bounds.insert(bound, {of.str(), value, value});
  bound->min = std::min(bound->min, value);
  bound->max = std::max(bound->max, value);
}

void Coverage::conclude(Result &result) const {
  const std::string rank = "the rank";
  std::map<std::tuple<bool, bool, unsigned, std::string>, Type> elements;
  unsigned numSampled = 0;
  for (const Proved &one : proved) {
    if (one.size.family == Size::Exotic ? limits.contains(Size::Exotic)
                                        : !isWorthProving(one.size))
      continue;
    numSampled += one.isSampled;
    for (Type type : one.types) {
      Type element = getElementTypeOrSelf(type);
      elements[{!element.isIntOrIndex(), element.isUnsignedInteger(),
                widthOf(element), toText(element)}] = element;
      widen(result.bounds,
            element.isIntOrIndex() ? "the width of integers"
                                   : "the width of floats",
            widthOf(element));
      if (auto shaped = dyn_cast<ShapedType>(type);
          !coversRanks && (!shaped || shaped.hasRank()))
        widen(result.bounds, rank, shaped ? shaped.getRank() : 0);
    }
  }
  if (elements.empty()) {
    result.verdict = !limits.empty()      ? Verdict::Tested
                     : hasRunOut          ? Verdict::Unknown
                     : numMeaningless > 0 ? Verdict::Unsupported
                                          : Verdict::Vacuous;
    result.reason = !limits.empty() ? "no proof was found: " + whyUnproved
                    : hasRunOut     ? "the time ran out"
                    : numMeaningless > 0
                        ? whyMeaningless
                        : "no program that it matches is ever defined";
    return;
  }

  bool isEveryType =
      coversWidths ||
      llvm::all_of(llvm::make_second_range(elements), isStandard);
  std::string types =
      coversWidths
          ? "integers of every width"
          : llvm::join(llvm::map_range(llvm::make_second_range(elements),
                                       [](Type type) { return toText(type); }),
                       ", ");
  if (coversElements && coversRanks && isExhaustive && isEveryType &&
      numSampled == 0 && numMeaningless == 0 && limits.empty() && !hasRunOut) {
    result.verdict = Verdict::Proved;
    result.reason = "for " + types +
                    (coversWidths ? "" : ", which are all that it takes") +
                    ", at every rank";
    result.bounds.clear();
    return;
  }
  result.verdict = Verdict::Bounded;
  auto ranks = std::ranges::find(result.bounds, rank, &Bound::of);
  result.reason =
      "for " +
      llvm::join(llvm::map_range(llvm::make_second_range(elements),
                                 [](Type type) { return toText(type); }),
                 ", ") +
      (coversRanks ? ", at every rank"
       : ranks == result.bounds.end()
           ? ""
           : formatv(", at ranks {0} to {1}", ranks->min, ranks->max).str());
  if (numSampled > 0 || !coversElements)
    result.reason += formatv("; the proofs are of {0} instances, whose "
                             "attributes and static extents are samples",
                             proved.size());
  for (auto [family, width] : limits)
    result.reason +=
        family == Size::Exotic
            ? "; rare types and shapes are only tested"
            : formatv("; {0} of {1} bits or more are only tested",
                      family == Size::Floats ? "floats" : "integers", width)
                  .str();
  if (numMeaningless > 0)
    result.reason +=
        formatv("; it leaves out what has no semantics ({0})", whyMeaningless);
}

} // namespace isomer::patterns
