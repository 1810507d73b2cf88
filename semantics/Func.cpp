// Calls, within the program and out of it.

#include "semantics/Kernels.h"
#include "semantics/Rules.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
namespace func = mlir::func;

/// The globals that code outside the module can name and write, by name.
static SmallVector<mlir::memref::GlobalOp> publicGlobals(mlir::Operation *op) {
  SmallVector<mlir::memref::GlobalOp> globals;
  if (auto module = op->getParentOfType<mlir::ModuleOp>())
    for (auto global : module.getOps<mlir::memref::GlobalOp>())
      if (!global.getConstant() && (global.isPublic() || global.isExternal()))
        globals.push_back(global);
  std::ranges::sort(globals, {}, [](auto global) { return global.getName(); });
  return globals;
}

namespace {
/// An event whose place in the sequence may depend on the input.
struct Call {
  /// An input of its own for each place that the call may have.
  Array input(const llvm::Twine &what, mlir::Type type) const {
    std::optional<Array> chosen;
    Interval places = number.value->range;
    for (auto n = static_cast<int64_t>(places.low); n <= places.high; ++n) {
      const Inputs::Entry *entry = b.inputs.named(
          llvm::formatv("{0} call {1}, {2}", what, n + 1, name).str(), type);
      if (!entry) {
        b.unsupported("it returns a value without a rank");
        return {};
      }
      Array value = entry->memory ? b.handleOf(b.view(*entry)) : entry->array;
      chosen = chosen ? b.choose(number == n, value, *chosen) : value;
    }
    return chosen.value_or(Array());
  }

  /// The sides may know the sizes to a different degree, so they are dynamic.
  void overwrite(size_t argument, const View &view) const {
    mlir::Type element =
        argument < types.size() && hasElements(types[argument], view.element)
            ? scalarTypeOf(types[argument])
            : toMlir(view.element, context);
    Array written =
        input("argument " + llvm::Twine(argument) + " after",
              mlir::RankedTensorType::get(
                  SmallVector<int64_t>(view.rank(), mlir::ShapedType::kDynamic),
                  element));
    Scalar isWritable = b.boolean(true);
    for (const Target &target : view.targets)
      if (b.buffer(target.buffer).kind == Buffer::Constant)
        isWritable = isWritable & !target.applies;
    b.when(isWritable, [&] {
      b.store(view, b.tabulate(view.sizes, [&](Index i) {
        return select(b.inBounds(i, written.extents()), written(i),
                      b.constant(view.element, 0));
      }));
    });
  }

  Translator &b;
  StringRef name;
  Scalar number;
  ArrayRef<mlir::Type> types;
  mlir::MLIRContext *context;
};
} // namespace

static func::FuncOp calleeOf(func::CallOp op) {
  return mlir::SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      op, op.getCalleeAttr());
}

static bool onlyReads(mlir::Operation *op, size_t argument) {
  auto call = dyn_cast<func::CallOp>(op);
  auto access = call ? calleeOf(call).getArgAttrOfType<mlir::StringAttr>(
                           argument, "bufferization.access")
                     : nullptr;
  return access && !access.getValue().contains("write");
}

namespace {
/// Memory that a call can see and write where `condition` holds.
struct Reached {
  size_t argument;
  View view;
  Scalar condition;
};
} // namespace

/// A callee may have kept a memref that it was given. Each of the caller's is
/// an argument of every call, so that the sides agree, but is poison until
/// then.
static void addEscaped(Translator &b, Arrays &arguments,
                       SmallVector<mlir::Type> &types,
                       std::vector<Reached> &reached) {
  for (const Inputs::Entry &entry : b.inputs.arguments()) {
    if (!entry.memory || entry.memory->kind != Buffer::Heap)
      continue;
    View view = b.view(entry);
    unsigned number = view.targets[0].buffer;
    Scalar isKept =
        b.escaped.lookup_or(number, b.boolean(false)) & b.buffer(number).isLive;
    Array seen = b.splat(view.sizes, b.poison(view.element));
    if (!isKept.value->isFalse()) {
      b.when(isKept, [&] { seen = b.choose(isKept, b.load(view), seen); });
      reached.push_back({arguments.size(), view, isKept});
    }
    arguments.push_back(seen);
    types.push_back(entry.type);
  }
}

Arrays isomer::callOut(Translator &b, StringRef name, mlir::Operation *op) {
  Arrays arguments = b[op->getOperands()];
  SmallVector<mlir::Type> types(op->getOperandTypes());
  for (auto global : publicGlobals(op)) {
    arguments.push_back(b.handleOf(globalOf(b, global)));
    types.push_back(global.getType());
  }
  std::vector<Reached> reached;
  for (auto [number, argument] : llvm::enumerate(arguments))
    if (Machine::isHandle(argument) && !b.failure) {
      reached.push_back({number, b.viewOf(argument), b.boolean(true)});
      argument = b.load(reached.back().view);
    }
  if (b.failure)
    return {};
  addEscaped(b, arguments, types, reached);

  size_t numEvents = b.program.events.size();
  Call call{b, name, b.emit(name, arguments), b.inputs.declareCall(name, types),
            op->getContext()};
  for (const auto &[number, view, condition] : reached) {
    if (b.program.events.size() == numEvents || b.failure)
      break;
    Scalar happens =
        b.program.events.back().guard.value_or(b.boolean(true)) & condition;
    for (const Target &target : view.targets)
      b.escaped[target.buffer] =
          b.escaped.lookup_or(target.buffer, b.boolean(false)) |
          (happens & target.applies);
    if (number >= op->getNumOperands() || !onlyReads(op, number))
      b.when(condition, [&] { call.overwrite(number, view); });
  }
  Arrays results;
  for (mlir::OpResult result : op->getResults())
    results.push_back(
        call.input("result " + llvm::Twine(result.getResultNumber()) + " of",
                   result.getType()));
  return results;
}

static Arrays call(Translator &b, func::CallOp op) {
  func::FuncOp callee = calleeOf(op);
  if (callee.isExternal()) {
    std::optional<Arrays> results = callKernel(b, op);
    return results ? *results : callOut(b, "@" + op.getCallee().str(), op);
  }
  Arrays results;
  if (b.burnFuel(1))
    b.withStack(
        [&] { results = b.run(callee.getBody(), b[op.getOperands()]); });
  return results;
}

void isomer::addFuncRules(Rules &rules) {
  rules.part<mlir::ModuleOp>();
  rules.part<func::FuncOp>();
  rules.add<func::CallOp>(call);
  rules.yield<func::ReturnOp>();
}
