#include "driver/check/Signature.h"
#include "driver/input/Functions.h"
#include "semantics/common/Globals.h"
#include "semantics/translate/Attributes.h"
#include "semantics/translate/SplitValues.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace isomer;
using mlir::FunctionOpInterface;

static constexpr size_t maxWays = 32;

/// Whether the values of both can be compared. A type without semantics passes,
/// to be named later.
static bool haveSameElements(mlir::Type a, mlir::Type b) {
  std::optional<ArrayType> x = ArrayType::of(a), y = ArrayType::of(b);
  if (!x || !y)
    return keepsEncoding(a, b);
  return keepsMeaning(a, b) && x->element == y->element &&
         complexPartOf(a) == complexPartOf(b);
}

static bool canStandFor(mlir::Type a, mlir::Type b) {
  std::optional<ArrayType> x = ArrayType::of(a), y = ArrayType::of(b);
  return haveSameElements(a, b) &&
         (!x || !y || !x->isRanked || !y->isRanked ||
          succeeded(mlir::verifyCompatibleShape(x->shape, y->shape)));
}

/// The value whose buffer `value` takes over, if it is bufferized in place.
static mlir::Value destinationOf(mlir::Value value) {
  auto result = dyn_cast<mlir::OpResult>(value);
  mlir::Operation *op = result ? result.getOwner() : nullptr;
  mlir::OpOperand *tied = nullptr;
  if (auto update = dyn_cast_if_present<mlir::DestinationStyleOpInterface>(op))
    tied = update.getTiedOpOperand(result);
  else if (auto loop = dyn_cast_if_present<mlir::LoopLikeOpInterface>(op))
    tied = loop.getTiedLoopInit(result);
  else if (auto branch = dyn_cast_if_present<mlir::scf::IfOp>(op))
    tied = &branch.thenYield()->getOpOperand(result.getResultNumber());
  else if (isa_and_present<mlir::CastOpInterface>(op) &&
           op->getNumOperands() == 1)
    tied = &op->getOpOperand(0);
  return tied ? tied->get() : nullptr;
}

/// The argument that a result is computed in, if its ops name one.
static std::optional<unsigned> equivalentArgument(FunctionOpInterface function,
                                                  unsigned result) {
  mlir::Operation &last = function.getFunctionBody().back().back();
  if (!isReturn(last))
    return std::nullopt;
  mlir::Value value = last.getOperand(result);
  while (mlir::Value destination = destinationOf(value))
    value = destination;
  auto argument = dyn_cast<mlir::BlockArgument>(value);
  if (!argument || argument.getOwner() != &function.front())
    return std::nullopt;
  return argument.getArgNumber();
}

namespace {
struct Search {
  /// Places the results from `places.size()` on.
  void extend(ArrayRef<mlir::Type> returned, unsigned nextNew) {
    ArrayRef<mlir::Type> arguments = after.getArgumentTypes();
    if (places.size() == before.getNumResults() || ways.size() == maxWays) {
      if (returned.empty() && nextNew == arguments.size() &&
          ways.size() < maxWays)
        ways.push_back(places);
      return;
    }
    mlir::Type type = before.getResultTypes()[places.size()];
    auto attempt = [&](std::optional<unsigned> place, ArrayRef<mlir::Type> rest,
                       unsigned next) {
      places.push_back(place);
      extend(rest, next);
      places.pop_back();
    };
    auto canHold = [&](unsigned argument) {
      return isa<mlir::TensorType, mlir::BaseMemRefType>(type) &&
             isMemRef(arguments[argument]) &&
             canStandFor(type, arguments[argument]);
    };
    size_t left = before.getNumResults() - places.size();
    if (!returned.empty() && returned.size() <= left &&
        haveSameElements(type, returned.front()))
      attempt(std::nullopt, returned.drop_front(), nextNew);
    if (left <= returned.size() || ++steps > 100 * maxWays)
      return;
    if (nextNew < arguments.size() && canHold(nextNew) &&
        cast<mlir::ShapedType>(arguments[nextNew]).hasStaticShape())
      attempt(nextNew, returned, nextNew + 1);
    std::optional<unsigned> own = equivalentArgument(before, places.size());
    for (unsigned argument = before.getNumArguments(); argument-- > 0;)
      if (canHold(argument) && own.value_or(argument) == argument)
        attempt(argument, returned, nextNew);
  }

  FunctionOpInterface before, after;
  ResultPlaces places = {};
  std::vector<ResultPlaces> ways = {};
  size_t steps = 0;
};
} // namespace

/// How many of `wholes` are in pieces in `types`, if the rest are as they were.
static std::optional<size_t> countSplit(ArrayRef<mlir::Type> wholes,
                                        ArrayRef<mlir::Type> types) {
  size_t count = 0;
  for (mlir::Type whole : wholes) {
    std::optional<SplitValue> pieces = SplitValue::of(whole, types);
    if (!pieces && (types.empty() || toText(whole) != toText(types.front())))
      return std::nullopt;
    count += pieces.has_value();
    types = types.drop_front(pieces ? pieces->count() : 1);
  }
  return types.empty() ? std::optional(count) : std::nullopt;
}

bool isomer::splitsSignature(FunctionOpInterface before,
                             FunctionOpInterface after) {
  auto isVector = llvm::IsaPred<mlir::VectorType>;
  if (llvm::none_of(after.getArgumentTypes(), isVector) &&
      llvm::none_of(after.getResultTypes(), isVector))
    return false;
  auto arguments =
      countSplit(before.getArgumentTypes(), after.getArgumentTypes());
  auto results = countSplit(before.getResultTypes(), after.getResultTypes());
  return arguments && results && *arguments + *results > 0;
}

std::vector<ResultPlaces> isomer::placesOfResults(FunctionOpInterface before,
                                                  FunctionOpInterface after) {
  if (splitsSignature(before, after))
    return {ResultPlaces(before.getNumResults())};
  unsigned count = before.getNumArguments();
  if (!llvm::equal(before.getArgumentTypes(),
                   after.getArgumentTypes().take_front(count), canStandFor))
    return {};
  Search search{before, after};
  search.extend(after.getResultTypes(), count);
  return search.ways;
}

std::vector<Inputs::Argument> isomer::argumentsFor(const std::string &name,
                                                   mlir::Type type) {
  auto tuple = dyn_cast<mlir::TupleType>(type);
  if (!tuple)
    return {{name, type}};
  std::vector<Inputs::Argument> arguments;
  for (auto [i, member] : llvm::enumerate(tuple))
    llvm::append_range(arguments,
                       argumentsFor(name + "#" + std::to_string(i), member));
  return arguments;
}

std::vector<Inputs::Argument> isomer::argumentsOf(
    FunctionOpInterface before, FunctionOpInterface after,
    llvm::function_ref<std::string(mlir::BlockArgument)> nameOf) {
  if (splitsSignature(before, after))
    after = before;
  std::vector<Inputs::Argument> arguments;
  for (auto [number, type] : llvm::enumerate(after.getArgumentTypes())) {
    if (number >= before.getNumArguments()) {
      arguments.push_back({"argument " + std::to_string(number) + " of AFTER",
                           type, /*wasTensor=*/true, /*isObserved=*/false});
      continue;
    }
    mlir::BlockArgument own = before.getArgument(number);
    if (isa<mlir::TupleType>(type)) {
      llvm::append_range(arguments, argumentsFor(nameOf(own), type));
      continue;
    }
    bool wasTensor = isMemRef(type) && !isMemRef(own.getType());
    arguments.push_back({nameOf(own), wasTensor ? type : own.getType(),
                         wasTensor, !wasTensor || isReadOnly(before, number)});
    arguments.back().isNoAlias =
        before.getArgAttr(number, "llvm.noalias") != nullptr;
  }
  return arguments;
}

std::vector<Inputs::Argument>
isomer::globalArgumentsOf(FunctionOpInterface function) {
  std::vector<Inputs::Argument> globals;
  if (llvm::none_of(function.getArgumentTypes(), isMemRef))
    return globals;
  llvm::SetVector<mlir::Operation *> named;
  for (mlir::Operation *symbol : closureOf(function))
    symbol->walk([&](mlir::memref::GetGlobalOp use) {
      named.insert(findGlobal(use, use.getName()));
    });
  for (mlir::Operation *op : named)
    if (auto global = cast<mlir::memref::GlobalOp>(op); mayBeArgument(global))
      globals.push_back({"@" + global.getName().str(), global.getType()});
  return globals;
}
