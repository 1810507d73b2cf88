#include "rewrites/predicates/Conditions.h"
#include "rewrites/predicates/Predicates.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using namespace isomer::predicates;
using namespace mlir;

Attribute predicates::noConstant(MLIRContext *context) {
  return TypeAttr::get(NoneType::get(context));
}

template <typename T>
static constexpr Condition::Kind kindOf() {
  if constexpr (llvm::is_one_of<T, Value, ValueRange>::value)
    return Condition::Value;
  if constexpr (std::is_same_v<T, Type>)
    return Condition::TypeOfValue;
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, StringRef>)
    return Condition::Literal;
  return Condition::Attribute;
}

/// What a parameter of type `T` is given. Nothing for a literal of another
/// kind.
template <typename T>
static auto unpack(PDLValue argument) {
  if constexpr (kindOf<T>() == Condition::Value) {
    return std::optional(argument.cast<Value>());
  } else if constexpr (kindOf<T>() == Condition::TypeOfValue) {
    return std::optional(argument.cast<Value>().getType());
  } else if constexpr (kindOf<T>() == Condition::Attribute) {
    auto attr = argument.cast<Attribute>();
    return std::optional(attr == noConstant(attr.getContext()) ? nullptr
                                                               : attr);
  } else if constexpr (std::is_same_v<T, StringRef>) {
    auto text = dyn_cast<StringAttr>(argument.cast<Attribute>());
    return text ? std::optional(text.getValue()) : std::nullopt;
  } else {
    auto integer = dyn_cast<IntegerAttr>(argument.cast<Attribute>());
    auto real = dyn_cast<FloatAttr>(argument.cast<Attribute>());
    if (real && std::is_floating_point_v<T>)
      return std::optional(static_cast<T>(real.getValueAsDouble()));
    std::optional<int64_t> whole =
        integer ? integer.getValue().trySExtValue() : std::nullopt;
    bool fits = whole && (std::is_signed_v<T> || llvm::isUInt<16>(*whole));
    return fits ? std::optional(static_cast<T>(*whole)) : std::nullopt;
  }
}

template <bool IsTest, typename T>
static PDLValue pack(Builder &builder, const T &result) {
  if constexpr (IsTest)
    return result ? Attribute(builder.getUnitAttr()) : PDLValue();
  else if constexpr (std::is_same_v<T, IntList>)
    return Attribute(result.toElements(builder));
  else if constexpr (std::is_base_of_v<Type, T>)
    return Type(result);
  else
    return Attribute(result);
}

template <auto Function, bool IsTest, bool TakesBuilder, typename... Parameters>
static PDLValue evaluate(ArrayRef<PDLValue> arguments) {
  auto first = arguments[0].dyn_cast<Value>();
  Builder builder(first ? first.getContext()
                        : arguments[0].cast<Attribute>().getContext());
  auto call = [&](auto... unpacked) {
    if (!(unpacked && ...))
      return PDLValue();
    if constexpr (TakesBuilder)
      return pack<IsTest>(builder, Function(builder, *unpacked...));
    else
      return pack<IsTest>(builder, Function(*unpacked...));
  };
  const PDLValue *next = arguments.begin();
  return std::apply(call, std::tuple{unpack<Parameters>(*next++)...});
}

template <auto Function, bool IsTest, bool TakesBuilder, typename Result,
          typename... Parameters>
static Condition rowOf(StringLiteral name, StringLiteral function,
                       StringLiteral words) {
  return {name,
          function,
          words,
          {kindOf<Parameters>()...},
          IsTest                            ? Condition::Truth
          : std::is_base_of_v<Type, Result> ? Condition::Type
                                            : Condition::Attribute,
          TakesBuilder,
          evaluate<Function, IsTest, TakesBuilder, Parameters...>};
}

template <auto Function, bool IsTest, typename Result, typename... Parameters>
static auto maker(Result (*)(Parameters...)) {
  return rowOf<Function, IsTest, false, Result, std::decay_t<Parameters>...>;
}

template <auto Function, bool IsTest, typename Result, typename... Parameters>
static auto maker(Result (*)(Builder &, Parameters...)) {
  return rowOf<Function, IsTest, true, Result, std::decay_t<Parameters>...>;
}

static Attribute constantOrNone(Value value) {
  Attribute attr = Constant(value);
  return attr ? attr : noConstant(value.getContext());
}

#define ROW(name, function, isTest, words)                                     \
  maker<predicates::function, isTest>(predicates::function)(#name, #function,  \
                                                            words)
#define TEST(name, function, words) ROW(name, function, true, words)
#define BUILDER(name, function, words) ROW(name, function, false, words)

ArrayRef<Condition> Condition::all() {
  static const Condition conditions[] = {
      TEST(IsSameValue, isSameValue, "{0} [is|is not] {1}"),
      TEST(HasOneUse, isUsedOnce, "{0} has [one use|another use]"),
      TEST(HaveSameType, haveSameType,
           "{0} and {1} [have one type|differ in type]"),
      BUILDER(GetTypeOf, getTypeOf, "the type of {0}"),
      TEST(IsVector, isVector, "{0} is [a|no] vector"),
      TEST(IsTensor, isTensor, "{0} is [a|no] tensor"),
      TEST(IsNoneType, isNone, "{0} is [left out|given]"),

      TEST(SameElementType, haveSameElement,
           "{0} and {1} [have one|differ in] element type"),
      TEST(HasElementType, hasElementType,
           "{0} [has|does not have] elements of {1}"),
      TEST(HasIntegers, hasIntegers, "{0} [holds|does not hold] integers"),
      TEST(HasUnsignedIntegers, hasUnsignedIntegers,
           "{0} [is|is not] unsigned"),
      TEST(HasFloats, hasFloats, "{0} [holds|does not hold] floats"),
      TEST(HasSignedness, hasSignedness,
           "{0} [has|does not have] a signed or unsigned type"),
      TEST(HasComplexNumbers, hasComplexNumbers,
           "{0} [holds|does not hold] complex numbers"),
      TEST(IsQuantized, isQuantized, "{0} [is|is not] quantized"),
      TEST(HasWidthAtLeast, hasWidthAtLeast,
           "{0} has [at least|fewer than] {1} bits"),
      TEST(HasWidthAtMost, hasWidthAtMost,
           "the width of {0} is [at most|more than] {1}"),
      TEST(IsNoWiderThan, isNoWiderThan,
           "{1} is [at least as wide as|narrower than] {0}"),
      TEST(HoldsAllValuesOf, holdsAllValuesOf,
           "the element type of {0} [holds every|lacks some] value of that of "
           "{1}"),

      TEST(HasRank, hasRank, "{0} [has|does not have] rank {1}"),
      TEST(HasRankAtLeast, hasRankAtLeast,
           "{0} [has a|has no] rank of at least {1}"),
      TEST(HasRankAtMost, hasRankAtMost,
           "{0} [has a|has no] rank of at most {1}"),
      TEST(IsRankLessThanEqualTo, hasNoGreaterRank,
           "{0} [has no|may have] more axes than {1}"),
      TEST(HasStaticShape, hasStaticShape, "{0} has [a|no] static shape"),
      TEST(HasInferableShape, hasInferableShape,
           "the number of elements [fixes|does not fix] the shape of {0}"),
      TEST(HasSomeExtent, hasSomeExtent, "{0} has [an|no] extent of {1}"),
      TEST(HasExtentAt, hasExtentAt,
           "the extent of {0} on axis {1} [is|may not be] {2}"),
      TEST(HasSameStaticShapes, haveSameStaticShape,
           "{0} and {1} [have one static shape|may differ in shape]"),
      TEST(HaveCompatibleShapes, haveCompatibleShapes,
           "the shapes of {0} and {1} [may be|cannot be] equal"),
      TEST(OpHasSameStaticShapes, hasSameStaticOperands,
           "the operands of {0} [have one static shape|may differ in shape]"),
      TEST(BroadcastsInto, broadcastsInto,
           "a broadcast with {0} [cannot|may] change the shape of {1}"),
      TEST(BroadcastsIntoProduct, broadcastsIntoProduct,
           "a broadcast with {0} [cannot|may] change the shape of the product "
           "of the matrices {1} and {2}"),
      TEST(HasStaticRepeats, hasStaticRepeats,
           "it [is|is not] known how a broadcast with {1} repeats {0}"),
      TEST(OperandsBroadcastToOutputType, broadcastsTo,
           "{0} and {1} [broadcast|may not broadcast] to the shape of {2}"),
      TEST(OperandsDontBroadcastToOutputType, broadcastsToOtherThan,
           "{0} and {1} [broadcast|are not known to broadcast] to another "
           "shape than that of {2}"),
      TEST(IsReshapeEquivalentToTranspose, movesOnlyUnitAxes,
           "from {0} to {1}, [only axes of extent 1 move|other axes than those "
           "of extent 1 may move]"),
      TEST(HaveSameUnitCount, matchUnitAxes,
           "{0} and {1} [have|do not have] as many axes of extent 1"),
      TEST(CanMoveAxes, canMoveAxes, "the axes of {0} [can|cannot] move"),
      BUILDER(GetShapeAttr, getExtents, "the shape of {0}"),
      BUILDER(GetExpandedShapeAttr, getShape,
              "the shape of {0} after {1} ones"),
      BUILDER(GetExpandedShapeType, getExpandedType,
              "the type of {0} after {1} ones"),

      TEST(HasFlag, hasFlag, "{0} [has|lacks] {1}"),
      TEST(HasAttribute, hasAttribute, "{0} has [a|no] {1}"),
      BUILDER(GetCommonFlags, getCommonFlags,
              "the flags that {0} and {1} share"),

      TEST(IsConstantLike, isConstantLike, "{0} is [a|no] constant"),
      maker<constantOrNone, false>(constantOrNone)("GetConstantAttr",
                                                   "constantOf", "{0}"),
      TEST(IsPresent, isPresent, "{0} is [known|missing]"),
      TEST(DenseFPElementsAttrPred, isDenseFloats,
           "{0} [holds|does not hold] dense floats"),
      TEST(DenseIntElementsAttrPred, isDenseIntegers,
           "{0} [holds|does not hold] dense integers"),
      TEST(SplatElementsAttr, isSplat, "{0} is [a|no] splat"),
      TEST(FPSplatConstAttr, isFloatSplatOf,
           "{0} is [a|no] float splat of {1}"),
      TEST(FPSplatConstAttrWithTolerance, isFloatSplatNear,
           "{0} is [a|no] float splat within {2} of {1}"),
      TEST(IntSplatConstAttr, isIntegerSplatOf,
           "{0} is [an|no] integer splat of {1}"),
      TEST(ZeroIntAttr, isZeroInteger, "{0} [is|is not] the integer 0"),
      TEST(CanHoldScalar, getScalar,
           "the elements of {0} [can|cannot] hold {1}"),
      BUILDER(GetScalarOfType, getScalar, "{1} as an element of {0}"),
      BUILDER(GetScalarElementsAttrFromSplat, getSplatScalar, "{0} at rank 0"),
      BUILDER(GetSplatAtRankOf, getSplatAtRankOf, "{0} at the rank of {1}"),

      TEST(IsZero, isZero, "{0} [is|is not] zero"),
      TEST(IsNonZero, isNonZero, "{0} is [a|no] number other than zero"),
      TEST(IsPositiveZero, isPositiveZero, "{0} [is|is not] +0"),
      TEST(IsNegativeZero, isNegativeZero, "{0} [is|is not] -0"),
      TEST(IsOne, isOne, "{0} [is|is not] 1"),
      TEST(IsMinusOne, isMinusOne, "{0} [is|is not] -1"),
      TEST(IsPositive, isPositive, "{0} [is|is not] above zero"),
      TEST(IsNegative, isNegative, "{0} [is|is not] below zero"),
      TEST(IsFinite, isFinite, "{0} is [a|no] finite number"),
      TEST(IsNotNaN, isNotNaN,
           "{0} is [a number, and no NaN|a NaN, or not one number]"),
      TEST(IsLowest, isLowest, "{0} [is|is not] the lowest value of its type"),
      TEST(IsHighest, isHighest,
           "{0} [is|is not] the highest value of its type"),
      TEST(IsPowerOfTwo, isPowerOfTwo, "{0} is [a|no] power of two"),
      TEST(HasExactReciprocal, hasExactReciprocal,
           "{0} has [an|no] exact reciprocal"),
      TEST(IsBelowWidth, isBelowWidth,
           "{0} [is|is not] below the width of its type"),
      TEST(AreEqual, areEqual, "{0} [is|is not] {1}"),
      TEST(IsAtMost, isAtMost, "{0} [is|is not] at most {1}"),
      TEST(IsAtMostUnsigned, isAtMostUnsigned,
           "{0} [is|is not] at most {1}, both unsigned"),
      TEST(SumFits, sumFits, "{0} + {1} [does not overflow|may overflow]"),
      TEST(SumFitsUnsigned, sumFitsUnsigned,
           "the unsigned {0} + {1} [does not overflow|may overflow]"),
      TEST(DifferenceFits, differenceFits,
           "{0} - {1} [does not overflow|may overflow]"),
      TEST(ProductFits, productFits,
           "{0} * {1} [does not overflow|may overflow]"),
      TEST(ProductFitsUnsigned, productFitsUnsigned,
           "the unsigned {0} * {1} [does not overflow|may overflow]"),

      BUILDER(GetNumberLike, getNumberLike, "{1} in the type of {0}"),
      BUILDER(GetNegation, getNegation, "-{0}"),
      BUILDER(GetLog2, getLog2, "log2({0})"),
      BUILDER(GetReciprocal, getReciprocal, "1 / {0}"),
      BUILDER(GetSum, getSum, "{0} + {1}"),
      BUILDER(GetDifference, getDifference, "{0} - {1}"),
      BUILDER(GetProduct, getProduct, "{0} * {1}"),
      BUILDER(GetBitAnd, getBitAnd, "{0} & {1}"),
      BUILDER(GetBitOr, getBitOr, "{0} | {1}"),
      BUILDER(GetBitXor, getBitXor, "{0} ^ {1}"),
      BUILDER(GetMinimum, getMinimum, "min({0}, {1})"),
      BUILDER(GetMaximum, getMaximum, "max({0}, {1})"),

      TEST(IsIntList, isIntList, "{0} is [a|no] list of integers of {1} bits"),
      TEST(IsAllOnesConstant, isAllOnes,
           "{0} [holds only ones|may hold more than ones]"),
      TEST(HasNonNegativeValues, isNonNegative,
           "{0} [has no|may have a] negative entry"),
      TEST(IsWithinExtents, isWithinExtents,
           "{0} [is|may not be] within the extents of {1}"),
      TEST(HasOffset, getOffset, "{0} [can|cannot] be subtracted from {1}"),
      TEST(HasOffsetAtLeast, hasOffsetAtLeast,
           "[each|not each] entry of {1} is at least {2} above that of {0}"),
      BUILDER(GetOffSet, getOffset, "{1} - {0}"),
      BUILDER(GetDenseI32ArrayAttr, toI32Array, "{0}"),
      BUILDER(GetI64ArrayAttr, toI64Array, "{0}"),
      TEST(IsPermutationOf, isPermutationOf,
           "{1} is [a|no] permutation of the axes of {0}"),
      TEST(IsTransposeNoop, isIdentity, "{0} [is|is not] the identity"),
      TEST(IsTransposeTrivial, keepsOrder,
           "{1} [moves only|may move other than] axes of extent 1 in {0}"),
      TEST(AreLastTwoDimsTransposed, isLastTwoSwap,
           "{0} [swaps|does not swap] just the last two axes"),
      TEST(AreInversePermutations, areInverses,
           "{0} and {1} [are|are not] inverse permutations"),
      TEST(CanRemapPermutation, compose,
           "{0} and {1} [are|are not] permutations of one length"),
      BUILDER(RemapPermutation, compose, "{0} followed by {1}"),
      BUILDER(GetTransposedType, getTransposedType,
              "the type of {0} transposed by {1}"),
      BUILDER(TransposeFCLastTwoDims, getSwappedType,
              "the type of {0} with its last two axes swapped"),
      BUILDER(GetPermutationFromTrivialReshape, matchUnitAxes,
              "the permutation from {0} to {1}"),
  };
  return conditions;
}

const Condition *Condition::find(StringRef name) {
  ArrayRef<Condition> table = all();
  const Condition *found = std::ranges::find(table, name, &Condition::name);
  return found == table.end() ? nullptr : found;
}

std::string Condition::describe(ArrayRef<std::string> arguments,
                                bool isNegated) const {
  auto [start, rest] = words.split('[');
  auto [outcomes, end] = rest.split(']');
  auto [holds, fails] = outcomes.split('|');
  SmallVector<std::string> padded(arguments);
  padded.resize(3);
  return llvm::formatv(
      false, (start + (isNegated ? fails : holds) + end).str().c_str(),
      padded[0], padded[1], padded[2]);
}

void predicates::registerConditions(PDLPatternModule &patterns) {
  for (const Condition &condition : Condition::all()) {
    auto push = [&](PDLResultList &results, PDLValue result) {
      if (condition.result == Condition::Type)
        results.push_back(result ? result.cast<mlir::Type>() : nullptr);
      else if (!condition.isTest())
        results.push_back(result ? result.cast<mlir::Attribute>() : nullptr);
    };
    patterns.registerConstraintFunction(
        condition.name,
        PDLConstraintFunction([=, &condition](PatternRewriter &,
                                              PDLResultList &results,
                                              ArrayRef<PDLValue> arguments) {
          PDLValue result = condition.evaluate(arguments);
          if (result)
            push(results, result);
          return success(bool(result));
        }));
    // In a rewrite, as in DRR, a builder without a result gives null.
    patterns.registerRewriteFunction(
        condition.name,
        PDLRewriteFunction([=, &condition](PatternRewriter &,
                                           PDLResultList &results,
                                           ArrayRef<PDLValue> arguments) {
          bool hasAll = llvm::all_of(
              arguments, [](PDLValue argument) { return bool(argument); });
          push(results, hasAll ? condition.evaluate(arguments) : PDLValue());
          return success();
        }));
  }
}
