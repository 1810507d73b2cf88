// How often the generators and the mutator choose each thing.

#ifndef ISOMER_FUZZ_GENERATORS_WEIGHTS_H
#define ISOMER_FUZZ_GENERATORS_WEIGHTS_H

#include "llvm/ADT/StringRef.h"

namespace isomer {

/// Ops that are related. A program draws on one or two families.
enum class Family : uint8_t {
  Integer,
  Float,
  Conversion,
  Range,
  SmallFloat,
  Complex,
  Math,
  Index,
  TensorShape,
  TensorSlice,
  LinalgGeneric,
  LinalgElementwise,
  LinalgContraction,
  LinalgWindow,
  LinalgAggregate,
  Llvm,
  LlvmMemory,

  TosaElementwise,
  TosaDataMovement,
  TosaReduction,
  TosaWindow,
  Onnx,
  OnnxByName,
  StableHloElementwise,
  StableHloDataMovement,
  StableHloRegions,

  VectorDataMovement,
  VectorReduction,
  VectorMemory,
  ArmSME,
  MemRef,
  Bufferization,
  Scf,
  AffineExpression,
  AffineLoop,
  Branch,
  Call,

  AtMlpOffload,
  AtOnnxCombine,
  AtSmeSplat,
  AtTensorSimplify,
  AtTosaElementwise,
  /// The user's PDL.
  AtPatterns,
};

/// What a program may have at all. Each is switched on or off for each program.
enum class Feature : uint8_t {
  OddWidths,
  Unsigned,
  UnitExtents,
  ZeroExtents,
  DynamicExtents,
  Unranked,
  /// Scalar ops work on vectors, or on tensors.
  Shaped,
  Scalable,
  /// Fast-math, overflow and the like.
  Flags,
  Masks,
  Strides,
  /// Offsets, positions and loop bounds that are not constants.
  DynamicIndices,
  /// Most operands are constants, for the folders.
  ManyConstants,
  Poison,
  ExtraUses,
};

namespace weights {

struct OfFamily {
  Family family;
  /// The dialect, or the rewrite, that asks for it.
  llvm::StringLiteral topic;
  unsigned weight;
  /// A family that its ops often meet.
  Family neighbour;
};

inline constexpr OfFamily families[] = {
    {Family::Integer, "arith", 10, Family::Conversion},
    {Family::Float, "arith", 5, Family::Conversion},
    {Family::Conversion, "arith", 6, Family::Integer},
    {Family::Range, "arith", 4, Family::Integer},
    {Family::SmallFloat, "arith", 1, Family::Conversion},
    {Family::Complex, "complex", 1, Family::Float},
    {Family::Math, "math", 6, Family::Float},
    {Family::Index, "index", 4, Family::Conversion},
    {Family::TensorShape, "tensor", 5, Family::TensorSlice},
    {Family::TensorSlice, "tensor", 6, Family::TensorShape},
    {Family::LinalgGeneric, "linalg", 7, Family::TensorShape},
    {Family::LinalgElementwise, "linalg", 2, Family::TensorSlice},
    {Family::LinalgContraction, "linalg", 2, Family::LinalgGeneric},
    {Family::LinalgWindow, "linalg", 2, Family::LinalgElementwise},
    {Family::LinalgAggregate, "linalg", 2, Family::TensorSlice},
    {Family::Llvm, "llvm", 2, Family::Llvm},
    {Family::LlvmMemory, "llvm", 2, Family::Llvm},

    {Family::TosaElementwise, "tosa", 10, Family::TosaDataMovement},
    {Family::TosaDataMovement, "tosa", 5, Family::TosaElementwise},
    {Family::TosaReduction, "tosa", 3, Family::TosaElementwise},
    {Family::TosaWindow, "tosa", 3, Family::TosaDataMovement},
    {Family::Onnx, "onnx", 1, Family::Onnx},
    {Family::OnnxByName, "onnx", 1, Family::Onnx},
    {Family::StableHloElementwise, "stablehlo", 4,
     Family::StableHloDataMovement},
    {Family::StableHloDataMovement, "stablehlo", 3,
     Family::StableHloElementwise},
    {Family::StableHloRegions, "stablehlo", 3, Family::StableHloDataMovement},

    {Family::VectorDataMovement, "vector", 10, Family::VectorReduction},
    {Family::VectorReduction, "vector", 5, Family::VectorDataMovement},
    {Family::VectorMemory, "vector", 8, Family::VectorDataMovement},
    {Family::ArmSME, "arm_sme", 1, Family::ArmSME},
    {Family::MemRef, "memref", 5, Family::Index},
    {Family::Bufferization, "bufferization", 2, Family::TensorSlice},
    {Family::Scf, "scf", 8, Family::Integer},
    {Family::AffineExpression, "affine", 4, Family::Index},
    {Family::AffineLoop, "affine", 5, Family::AffineLoop},
    {Family::Branch, "cf", 2, Family::Integer},
    {Family::Call, "func", 1, Family::Integer},

    {Family::AtMlpOffload, "mlp-offload", 1, Family::AtMlpOffload},
    {Family::AtOnnxCombine, "onnx-combine", 1, Family::AtOnnxCombine},
    {Family::AtSmeSplat, "sme-splat", 1, Family::AtSmeSplat},
    {Family::AtTensorSimplify, "tensor-simplify", 1, Family::AtTensorSimplify},
    {Family::AtTosaElementwise, "tosa-elementwise", 1,
     Family::AtTosaElementwise},
    {Family::AtPatterns, "pdl", 100, Family::Integer},
};

/// The percentage of programs that have a feature.
inline constexpr std::pair<Feature, unsigned> features[] = {
    {Feature::OddWidths, 20},      {Feature::Unsigned, 15},
    {Feature::UnitExtents, 40},    {Feature::ZeroExtents, 4},
    {Feature::DynamicExtents, 30}, {Feature::Unranked, 8},
    {Feature::Shaped, 15},         {Feature::Scalable, 10},
    {Feature::Flags, 35},          {Feature::Masks, 45},
    {Feature::Strides, 40},        {Feature::DynamicIndices, 35},
    {Feature::ManyConstants, 25},  {Feature::Poison, 4},
    {Feature::ExtraUses, 20},
};

struct OfNumber {
  unsigned value, weight;
};

/// 0 stands for `index`.
inline constexpr OfNumber integerWidths[] = {{1, 2},  {8, 8},  {16, 2},
                                             {32, 6}, {64, 3}, {0, 2}};
inline constexpr OfNumber oddWidths[] = {{2, 2},  {3, 2},  {4, 2},  {7, 3},
                                         {13, 1}, {33, 1}, {48, 1}, {128, 1}};
/// 0 stands for `bf16`.
inline constexpr OfNumber floatWidths[] = {{32, 10}, {16, 3}, {0, 2}, {64, 2}};
inline constexpr OfNumber extents[] = {{2, 8}, {3, 6}, {4, 6},
                                       {5, 2}, {6, 2}, {8, 1}};

/// The productions that a program takes from its first family, and how many
/// steps it has.
inline constexpr OfNumber numProductions[] = {{1, 3}, {2, 6}, {3, 4}, {6, 1}};
inline constexpr OfNumber numSteps[] = {{1, 1}, {2, 5}, {3, 5}, {4, 2}, {6, 1}};
/// A step that aims at a rewrite is a whole pattern already.
inline constexpr OfNumber numDirectedSteps[] = {{1, 9}, {2, 1}};
/// How many loops are nested at once, how many values they carry, and the step.
inline constexpr OfNumber nestDepths[] = {{1, 10}, {2, 7}, {3, 1}};
inline constexpr OfNumber numCarried[] = {{0, 5}, {1, 6}, {2, 3}, {3, 1}};
inline constexpr OfNumber loopSteps[] = {{1, 10}, {2, 4}, {3, 3}, {4, 1}};
inline constexpr OfNumber vectorRanks[] = {{0, 1}, {1, 8}, {2, 9}, {3, 3}};
/// With more ops than this, a function gets no further nests.
inline constexpr unsigned crowdedOps = 20;

/// The integers of TOSA and ONNX.
inline constexpr OfNumber modelWidths[] = {{1, 2},  {8, 8},  {16, 3},
                                           {32, 8}, {48, 1}, {64, 1}};
/// The size of their tensors when a chain begins, and when it goes on.
inline constexpr int64_t maxFreshElements = 18, maxChainedElements = 64;

// The rest are percentages.
inline constexpr unsigned addsNeighbour = 30, addsStranger = 10;
/// Of the places where a feature that is on could show.
inline constexpr unsigned usesFeature = 55;
/// An operand that carries a chain on, and of those the newest one that fits.
inline constexpr unsigned continuesChain = 90, takesNewest = 70;
/// The same for a memref, and an access that goes where the last one went.
inline constexpr unsigned takesNewestBuffer = 55, revisitsPlace = 45;
/// A subscript is more than an induction variable and a constant.
inline constexpr unsigned skewsSubscript = 20;
/// A loop starts elsewhere than at 0, or has no trip.
inline constexpr unsigned shiftsLoop = 40, emptiesLoop = 6;
/// A body runs other productions, or has an invariant op that can trap.
inline constexpr unsigned growsBody = 35, trapsInBody = 15;
/// Any other operand.
inline constexpr unsigned reusesValue = 35, isConstant = 40,
                          isConstantOfMany = 85;
inline constexpr unsigned isSplat = 55;
/// A constant is a neighbour of an earlier one, is 0, 1, 2 or -1, is another
/// hostile value, or else is random.
inline constexpr unsigned isNearEarlier = 20, isPlain = 35, isHostile = 65;
/// Choices for an op of TOSA or ONNX.
inline constexpr unsigned modelHasFloats = 45, broadcasts = 40,
                          reusesTensor = 20, ignoresNaN = 35;
/// An ONNX list is written in an unusual way, or an entry of it is unusual.
inline constexpr unsigned hasRareForm = 20, hasRareBound = 6;
/// A pattern for a rewrite breaks a condition, has unranked operands, declares
/// a wrong type and so is never defined, or is too large to run.
inline constexpr unsigned missesPattern = 12, hidesRanks = 4, misdeclares = 3,
                          isHuge = 1;

enum class Mutation : uint8_t {
  /// A new program takes the place of the old one.
  Generate,
  Grow,
  Shrink,
  Tweak,
  FixArgument,
  ChangeElements,
  ChangeExtent,
};

struct OfMutation {
  Mutation mutation;
  unsigned weight;
};

inline constexpr OfMutation mutations[] = {
    {Mutation::Generate, 50},   {Mutation::Grow, 10},
    {Mutation::Shrink, 4},      {Mutation::Tweak, 24},
    {Mutation::FixArgument, 4}, {Mutation::ChangeElements, 4},
    {Mutation::ChangeExtent, 4}};

/// The percentage of libFuzzer's calls for a crossover that get one, and of
/// mutations that start from one of the user's seeds.
inline constexpr unsigned crossesOver = 5, startsFromSeed = 30;
/// A longer program is mutated less often, in proportion.
inline constexpr unsigned bytesOfShortProgram = 500;
/// A program of more ops does not grow.
inline constexpr unsigned maxOps = 24;

} // namespace weights

} // namespace isomer

#endif // ISOMER_FUZZ_GENERATORS_WEIGHTS_H
