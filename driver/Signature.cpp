#include "driver/Signature.h"

#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using mlir::FunctionOpInterface;

static constexpr size_t maxWays = 32;

/// Whether the values of both can be compared. A type without semantics passes,
/// to be named later.
static bool haveSameElements(mlir::Type a, mlir::Type b) {
  std::optional<ArrayType> x = ArrayType::of(a), y = ArrayType::of(b);
  bool keepsKind =
      isMemRef(a) == isMemRef(b) || (isa<mlir::TensorType>(a) && isMemRef(b));
  return !x || !y || (keepsKind && x->element == y->element);
}

static bool canStandFor(mlir::Type a, mlir::Type b) {
  std::optional<ArrayType> x = ArrayType::of(a), y = ArrayType::of(b);
  return haveSameElements(a, b) &&
         (!x || !y || !x->isRanked || !y->isRanked ||
          succeeded(mlir::verifyCompatibleShape(x->shape, y->shape)));
}

static bool isWritable(FunctionOpInterface function, unsigned argument) {
  auto flag = function.getArgAttrOfType<mlir::BoolAttr>(
      argument, "bufferization.writable");
  return !flag || flag.getValue();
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
    // A destination comes after the operands, more often than not.
    for (unsigned argument = before.getNumArguments(); argument-- > 0;)
      if (canHold(argument))
        attempt(argument, returned, nextNew);
  }

  FunctionOpInterface before, after;
  ResultPlaces places = {};
  std::vector<ResultPlaces> ways = {};
  size_t steps = 0;
};
} // namespace

std::vector<ResultPlaces> isomer::placesOfResults(FunctionOpInterface before,
                                                  FunctionOpInterface after) {
  unsigned count = before.getNumArguments();
  if (!llvm::equal(before.getArgumentTypes(),
                   after.getArgumentTypes().take_front(count), canStandFor))
    return {};
  Search search{before, after};
  search.extend(after.getResultTypes(), count);
  return search.ways;
}

std::vector<Inputs::Argument> isomer::argumentsOf(
    FunctionOpInterface before, FunctionOpInterface after,
    llvm::function_ref<std::string(mlir::BlockArgument)> nameOf) {
  std::vector<Inputs::Argument> arguments;
  for (auto [number, type] : llvm::enumerate(after.getArgumentTypes())) {
    if (number >= before.getNumArguments()) {
      arguments.push_back({"argument " + std::to_string(number) + " of AFTER",
                           type, /*wasTensor=*/true, /*isObserved=*/false});
      continue;
    }
    mlir::BlockArgument own = before.getArgument(number);
    bool wasTensor = isMemRef(type) && !isMemRef(own.getType());
    arguments.push_back({nameOf(own), wasTensor ? type : own.getType(),
                         wasTensor, !wasTensor || !isWritable(before, number)});
  }
  return arguments;
}
