#include "fuzz/reducer/Edits.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

SmallVector<Operation *> isomer::opsOf(Operation *root) {
  using namespace linalg;
  SmallVector<Operation *> ops;
  root->walk([&](Operation *op) {
    if (op->hasTrait<OpTrait::IsTerminator>() ||
        isa<ModuleOp, FunctionOpInterface>(op))
      return;
    Operation *parent = op->getParentOp();
    if (!isa<LinalgOp>(parent) || isa<GenericOp, MapOp, ReduceOp>(parent))
      ops.push_back(op);
  });
  return ops;
}

/// The last comes first: without it, those before it may be dead.
static Operation *opAt(FunctionOpInterface function, size_t number) {
  SmallVector<Operation *> ops = isomer::opsOf(function);
  return number < ops.size() ? ops[ops.size() - 1 - number] : nullptr;
}

/// Erases the ops and the arguments that nothing uses.
static void tidy(FunctionOpInterface function) {
  function.getFunctionBody().walk<WalkOrder::PostOrder, ReverseIterator>(
      [](Operation *op) {
        if (isOpTriviallyDead(op))
          op->erase();
      });
  llvm::BitVector unused;
  for (BlockArgument argument : function.getArguments())
    unused.push_back(argument.use_empty());
  (void)function.eraseArguments(unused);
}

static bool returnOnly(FunctionOpInterface function, size_t number) {
  if (!function.getFunctionBody().hasOneBlock())
    return false;
  SmallVector<Value> values;
  for (Operation &op : function.front())
    llvm::append_range(values, op.getResults());
  if (number >= values.size())
    return false;
  function.front().getTerminator()->setOperands(values[number]);
  function.removeResAttrsAttr();
  function.setType(function.cloneTypeWith(function.getArgumentTypes(),
                                          values[number].getType()));
  tidy(function);
  return true;
}

static bool dropResult(FunctionOpInterface function, size_t number) {
  if (!function.getFunctionBody().hasOneBlock() ||
      number >= function.getNumResults())
    return false;
  function.front().getTerminator()->eraseOperand(number);
  (void)function.eraseResult(number);
  tidy(function);
  return true;
}

static bool replaceByArguments(FunctionOpInterface function, size_t number) {
  Operation *op = opAt(function, number);
  if (!op)
    return false;
  for (Value result : op->getResults()) {
    unsigned last = function.getNumArguments();
    if (failed(
            function.insertArgument(last, result.getType(), {}, op->getLoc())))
      return true;
    result.replaceAllUsesWith(function.getArgument(last));
  }
  op->erase();
  tidy(function);
  return true;
}

static bool replaceByOperand(FunctionOpInterface function, size_t number) {
  constexpr size_t maxOperands = 3;
  Operation *op = opAt(function, number / maxOperands);
  size_t operand = number % maxOperands;
  if (op && op->getNumResults() == 1 && operand < op->getNumOperands() &&
      op->getOperand(operand).getType() == op->getResult(0).getType()) {
    op->getResult(0).replaceAllUsesWith(op->getOperand(operand));
    op->erase();
    tidy(function);
  }
  return op != nullptr;
}

/// One of an op's regions takes its place, with new arguments of the function
/// for its own.
static bool unwrapRegion(FunctionOpInterface function, size_t number) {
  Operation *op = opAt(function, number / 2);
  if (!op || number % 2 >= op->getNumRegions() ||
      !op->getRegion(number % 2).hasOneBlock())
    return op != nullptr;
  Block &body = op->getRegion(number % 2).front();
  if (!body.mightHaveTerminator() ||
      !llvm::equal(body.back().getOperandTypes(), op->getResultTypes()))
    return true;
  for (BlockArgument own : body.getArguments()) {
    unsigned last = function.getNumArguments();
    if (failed(function.insertArgument(last, own.getType(), {}, own.getLoc())))
      return true;
    own.replaceAllUsesWith(function.getArgument(last));
  }
  op->replaceAllUsesWith(body.back().getOperands());
  body.back().erase();
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         body.getOperations());
  op->erase();
  tidy(function);
  return true;
}

static ShapedType resized(ShapedType type, int64_t from, int64_t to) {
  if (!type.hasRank())
    return type;
  SmallVector<int64_t> shape(type.getShape());
  llvm::replace(shape, from, to);
  return type.clone(shape);
}

void isomer::keepSparseElements(AttrTypeReplacer &replacer) {
  replacer.addReplacement([](SparseElementsAttr elements) {
    return std::pair<Attribute, WalkResult>(elements, WalkResult::skip());
  });
}

void isomer::replaceExtent(FunctionOpInterface function, int64_t from,
                           int64_t to) {
  AttrTypeReplacer replacer;
  keepSparseElements(replacer);
  replacer.addReplacement(
      [&](ShapedType type) -> Type { return resized(type, from, to); });
  replacer.addReplacement([&](DenseIntOrFPElementsAttr elements) -> Attribute {
    ShapedType type = resized(elements.getType(), from, to);
    if (elements.isSplat())
      return elements.resizeSplat(type);
    SmallVector<Attribute> values;
    for (int64_t i = 0; i < type.getNumElements(); ++i)
      values.push_back(elements.getValues<Attribute>()[i % elements.size()]);
    return DenseElementsAttr::get(type, values);
  });
  replacer.recursivelyReplaceElementsIn(function, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

static bool shrinkExtent(FunctionOpInterface function, size_t number) {
  constexpr size_t numChoices = 3;
  llvm::SetVector<int64_t> extents;
  function->walk([&](Operation *op) {
    for (Type type :
         llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()))
      if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
        extents.insert_range(shaped.getShape());
  });
  extents.remove_if([](int64_t extent) { return extent <= 1; });
  if (number / numChoices >= extents.size())
    return false;
  int64_t from = extents[number / numChoices];
  int64_t to =
      std::array<int64_t, numChoices>{1, 2, from / 2}[number % numChoices];
  isomer::replaceExtent(function, from, to);
  return true;
}

/// A constant becomes zeros, or else a splat of its first element.
static bool simplifyConstant(FunctionOpInterface function, size_t number) {
  Operation *op = opAt(function, number / 2);
  if (!op || !op->hasTrait<OpTrait::ConstantLike>())
    return op != nullptr;
  for (NamedAttribute attribute : op->getAttrDictionary()) {
    auto typed = dyn_cast<TypedAttr>(attribute.getValue());
    if (!typed || !isa<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(typed))
      continue;
    auto elements = dyn_cast<DenseElementsAttr>(typed);
    Attribute plain = Builder(op).getZeroAttr(typed.getType());
    if (number % 2 == 1)
      plain = elements && !elements.empty()
                  ? DenseElementsAttr::get(elements.getType(),
                                           *elements.value_begin<Attribute>())
                  : Attribute();
    if (plain)
      op->setAttr(attribute.getName(), plain);
  }
  return true;
}

ArrayRef<isomer::Edit> isomer::allEdits() {
  static constexpr Edit edits[] = {
      returnOnly,   dropResult,   replaceByArguments, replaceByOperand,
      unwrapRegion, shrinkExtent, simplifyConstant};
  return edits;
}
