#include "fuzz/generators/Draft.h"
#include "semantics/translate/BitEncodedTypes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;
using namespace mlir;

static constexpr unsigned maxDepth = 3;

Type isomer::withElement(Type type, Type element) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(element) : element;
}

Draft::Draft(func::FuncOp function, Random &random)
    : ImplicitLocOpBuilder(UnknownLoc::get(function.getContext()),
                           function.getBody().back().getTerminator()),
      function(function), random(random) {
  for (auto [feature, share] : weights::features)
    features |= uint32_t(random.percent(share))
                << static_cast<unsigned>(feature);
  for (int64_t n = random.between(1, 2); n > 0; --n) {
    unsigned width = uses(Feature::OddWidths)
                         ? random.weighted(weights::oddWidths).value
                         : random.weighted(weights::integerWidths).value;
    integers.push_back(width == 0 ? Type(getIndexType())
                                  : getIntegerType(width));
    width = random.weighted(weights::floatWidths).value;
    floats.push_back(width == 0    ? getBF16Type()
                     : width == 16 ? getF16Type()
                     : width == 32 ? getF32Type()
                                   : getF64Type());
  }
  for (int64_t n = random.between(1, 3); n > 0; --n)
    extents.push_back(random.weighted(weights::extents).value);
}

IntegerType Draft::anyInteger() {
  auto type = dyn_cast<IntegerType>(anyIntegerOrIndex());
  return type ? type : getI32Type();
}

Type Draft::anyElement() {
  return random.oneIn(2) ? Type(anyInteger()) : anyFloat();
}

int64_t Draft::anyExtent() {
  return uses(Feature::UnitExtents) ? 1 : random.anyOf(extents);
}

Extents Draft::anyStaticShape(int64_t rank) {
  Extents shape(rank);
  std::ranges::generate(shape, [&] { return anyExtent(); });
  return shape;
}

Extents Draft::anyShape(int64_t rank) {
  Extents shape = anyStaticShape(rank);
  for (int64_t &extent : shape)
    if (uses(Feature::DynamicExtents))
      extent = ShapedType::kDynamic;
    else if (uses(Feature::ZeroExtents) && random.oneIn(2))
      extent = 0;
  return shape;
}

RankedTensorType Draft::anyTensor(Type element, int64_t minRank,
                                  int64_t maxRank) {
  Extents shape = anyShape(random.between(minRank, maxRank));
  return RankedTensorType::get(shape, element ? element : anyElement());
}

Type Draft::maybeShaped(Type element) {
  if (!has(Feature::Shaped))
    return element;
  Extents shape = anyStaticShape(random.between(1, 2));
  if (random.oneIn(3))
    return RankedTensorType::get(shape, element);
  SmallVector<bool> isScalable(shape.size());
  isScalable.back() = uses(Feature::Scalable);
  return VectorType::get(shape, element, isScalable);
}

Value Draft::argument(Type type) {
  unsigned last = function.getNumArguments();
  (void)function.insertArgument(last, type, {}, getLoc());
  return function.getArgument(last);
}

Values Draft::visible(TypeTest fits) {
  Values values;
  auto add = [&](ValueRange range) {
    for (Value value : llvm::reverse(range))
      if (!isBitEncoded(value.getType()) && fits(value.getType()))
        values.push_back(value);
  };
  auto addUpTo = [&](Block *block, Block::iterator end) {
    for (Operation &op : llvm::reverse(llvm::make_range(block->begin(), end)))
      add(op.getResults());
    add(block->getArguments());
  };
  Block *block = getInsertionBlock();
  for (Block::iterator end = getInsertionPoint();;) {
    addUpTo(block, end);
    if (Block *entry = &block->getParent()->front(); entry != block)
      addUpTo(entry, entry->end());
    Operation *parent = block->getParentOp();
    if (!parent || parent->hasTrait<OpTrait::IsIsolatedFromAbove>())
      return values;
    block = parent->getBlock();
    end = parent->getIterator();
  }
}

static bool isConstant(Value value) {
  Operation *op = value.getDefiningOp();
  return op && op->hasTrait<OpTrait::ConstantLike>();
}

Value Draft::pick(TypeTest fits) {
  Values values = visible(fits);
  llvm::erase_if(values, isConstant);
  if (values.empty() || !random.percent(weights::continuesChain))
    return {};
  return random.percent(weights::takesNewest) ? values[0]
                                              : random.anyOf(values);
}

bool isomer::canBeConstant(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return getElementTypeOrSelf(type).isSignlessIntOrIndexOrFloat() &&
         (!shaped || (shaped.hasStaticShape() && !isa<MemRefType>(type)));
}

Value Draft::fresh(Type type) {
  if (!canBeConstant(type) || !wantsConstant())
    return argument(type);
  if (uses(Feature::Poison) && random.oneIn(2))
    return ub::PoisonOp::create(*this, type);
  return constant(anyAttribute(type));
}

Value Draft::chain(TypeTest fits, Type otherwise) {
  if (Value value = pick(fits))
    return value;
  return has(Feature::ManyConstants) ? fresh(otherwise) : argument(otherwise);
}

Value Draft::chain(Type type) {
  return chain([&](Type other) { return other == type; }, type);
}

Value Draft::of(Type type) {
  Values values = visible([&](Type other) { return other == type; });
  return !values.empty() && random.percent(weights::reusesValue)
             ? random.anyOf(values)
             : fresh(type);
}

OpFoldResult Draft::mixedBelow(int64_t limit) {
  if (limit <= 1 || !uses(Feature::DynamicIndices))
    return getIndexAttr(random.between(0, std::max<int64_t>(limit, 1) - 1));
  if (random.oneIn(4))
    return index(random.between(0, limit - 1));
  Value any = argument(getIndexType());
  return arith::RemUIOp::create(*this, any, index(limit)).getResult();
}

Value Draft::indexBelow(int64_t limit) {
  OpFoldResult mixed = mixedBelow(limit);
  auto value = dyn_cast<Value>(mixed);
  return value ? value : constant(cast<TypedAttr>(cast<Attribute>(mixed)));
}

void Draft::inside(Block *block, function_ref<void()> fill) {
  InsertionGuard guard(*this);
  if (block->mightHaveTerminator())
    setInsertionPoint(block->getTerminator());
  else
    setInsertionPointToEnd(block);
  fill();
}

void Draft::grow(unsigned steps) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  for (unsigned step = 0; step < steps && depth < maxDepth; ++step)
    (*random.anyOf(productions))(*this);
}

/// A memref may not live to be returned.
static bool isReturnable(Type type) {
  return isa<TensorType, VectorType>(type) || type.isIntOrIndexOrFloat();
}

void Draft::finish() {
  Operation *terminator = function.getBody().back().getTerminator();
  auto exits = llvm::count_if(function.getBody(), [](Block &block) {
    return block.getTerminator()->hasTrait<OpTrait::ReturnLike>();
  });
  if (exits != 1 || !terminator->hasTrait<OpTrait::ReturnLike>())
    return;
  setInsertionPoint(terminator);
  Values results = visible(isReturnable);
  llvm::erase_if(results, [&](Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    if (argument && argument.getOwner()->isEntryBlock())
      return true;
    return !value.use_empty() &&
           (isConstant(value) || !uses(Feature::ExtraUses));
  });
  std::ranges::reverse(results);
  terminator->insertOperands(terminator->getNumOperands(), results);
  function.removeResAttrsAttr();
  function.setType(getFunctionType(function.getArgumentTypes(),
                                   terminator->getOperandTypes()));
}

Block *isomer::addBlock(Draft &d, Region &region, TypeRange arguments) {
  Block &block = region.emplaceBlock();
  for (Type type : arguments)
    block.addArgument(type, d.getLoc());
  return &block;
}
