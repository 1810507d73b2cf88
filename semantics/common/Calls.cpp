#include "semantics/common/Calls.h"
#include "semantics/common/Globals.h"
#include "semantics/machine/Layout.h"
#include "semantics/translate/Attributes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
namespace func = mlir::func;

namespace {
/// An event whose place in the sequence may depend on the input.
struct Call {
  /// An input of its own for each place that the call may have. A memref may
  /// instead be one of `operands`, or one that the outside already has.
  Array input(const llvm::Twine &what, mlir::Type type,
              ArrayRef<Array> operands = {}) const {
    std::optional<Array> chosen;
    Interval places = number.value->range;
    for (auto n = static_cast<int64_t>(places.low); n <= places.high; ++n) {
      const Inputs::Entry *entry = b.inputs.named(
          llvm::formatv("{0} call {1}, {2}", what, n + 1, name).str(), type);
      if (!entry) {
        b.unsupported("it returns a value without a rank");
        return {};
      }
      Array value = entry->memory ? freshOrOld(*entry, operands) : entry->array;
      chosen = chosen ? b.choose(number == n, value, *chosen) : value;
    }
    // In a parallel loop, its place depends on the order of the trips.
    return chosen && b.isInParallelLoop() && !Machine::isHandle(*chosen)
               ? b.inAnyOrder(*chosen)
               : chosen.value_or(Array());
  }

  Array freshOrOld(const Inputs::Entry &fresh, ArrayRef<Array> operands) const;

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

/// Where the memrefs that a callee knows are, among the inputs. The last few
/// stand for all.
static SmallVector<const Inputs::Entry *>
knownBefore(const Inputs &inputs, const Inputs::Entry &result) {
  SmallVector<const Inputs::Entry *> known;
  for (const Inputs::Entry &entry : inputs.entries()) {
    if (&entry == &result)
      break;
    if (entry.type == result.type &&
        (inputs.mayOverlap(entry) || entry.name.starts_with("result ")))
      known.push_back(&entry);
  }
  return llvm::to_vector(ArrayRef(known).take_back(8));
}

Array Call::freshOrOld(const Inputs::Entry &fresh,
                       ArrayRef<Array> operands) const {
  Array result = b.handleOf(b.view(fresh));
  SmallVector<size_t> given;
  for (auto [i, operand] : llvm::enumerate(operands))
    if (i < types.size() && types[i] == fresh.type &&
        Machine::isHandle(operand))
      given.push_back(i);
  SmallVector<const Inputs::Entry *> known = knownBefore(b.inputs, fresh);
  b.mayGetOldMemory |= !given.empty() || !known.empty();
  if (!b.config.calleesReturnOld)
    return result;

  // Only BEFORE asks, since a memref of AFTER may stand for a tensor.
  auto offer = [&](const llvm::Twine &what, Array old) {
    std::string question = ("whether " + fresh.name + " is " + what).str();
    if (!b.isAfter || b.inputs.hasNamed(question))
      result = b.choose(
          b.inputs.named(question, mlir::IntegerType::get(context, 1))->array(),
          old, result);
  };
  for (const Inputs::Entry *entry : known)
    offer(entry->name, b.handleOf(b.view(*entry)));
  for (size_t i : given)
    offer("its argument " + llvm::Twine(i), operands[i]);
  return result;
}

/// Whether the callee may `use` an operand, which is "read" or "write".
static bool mayAccess(mlir::Operation *op, size_t operand, StringRef use) {
  auto call = dyn_cast<func::CallOp>(op);
  if (!call || operand >= op->getNumOperands())
    return true;
  auto callee = mlir::SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      op, call.getCalleeAttr());
  auto access = callee.getArgAttrOfType<mlir::StringAttr>(
      operand, "bufferization.access");
  return !access || access.getValue().contains(use);
}

/// Whether MLIR knows the op, and cannot tie its effects to its operands. Other
/// threads may then use any memory while it runs, as at a barrier.
static bool isBarrier(mlir::Operation *op) {
  if (!op->isRegistered() || isa<func::CallOp, mlir::LLVM::CallOp>(op))
    return false;
  auto effects = mlir::getEffectsRecursively(op);
  return !effects || llvm::any_of(*effects, [](const auto &effect) {
    return !effect.getValue();
  });
}

/// A base buffer names one element, and reaches all that follow.
static View withWholeBuffer(Translator &b, const View &view) {
  if (!view.isBase)
    return view;
  Scalar length = b.size(0);
  for (const Target &target : view.targets) {
    const Buffer &buffer = b.buffer(target.buffer);
    int64_t cells =
        view.element == buffer.type() ? 1 : view.element.storageBytes();
    Scalar own =
        floorDiv(product(b, buffer.extents()) - target.base, b.size(cells));
    length = select(target.applies, own, length);
  }
  return length.value->isOne()
             ? view
             : view.reinterpreted(length, Strided::rowMajor(b, length));
}

namespace {
/// What an event is given, and what else it can reach.
struct Exposure {
  Exposure(Translator &b, mlir::Operation *op, Arrays operands)
      : b(b), op(op), arguments(std::move(operands)),
        types(op->getOperandTypes()) {}
  void add(const View &view, mlir::Type type) {
    arguments.push_back(b.handleOf(view));
    types.push_back(type);
  }
  void addGlobals();
  void addSharedAllocations();
  void loadMemRefs();
  void addEscapedArguments();
  SmallVector<size_t> keepable() const;

  Translator &b;
  mlir::Operation *op;
  Arrays arguments;
  SmallVector<mlir::Type> types;
  std::vector<Reached> reached = {};
};
} // namespace

void Exposure::addGlobals() {
  std::vector<std::string> names = b.inputs.exposedGlobals;
  if (isBarrier(op))
    for (auto global : op->getParentOfType<mlir::FunctionOpInterface>()
                           ->getParentRegion()
                           ->getOps<mlir::memref::GlobalOp>())
      if (!global.getConstant() && !llvm::is_contained(names, global.getName()))
        names.push_back(global.getName().str());
  for (const std::string &name : names) {
    mlir::memref::GlobalOp global = findGlobal(op, name);
    if (!global)
      return b.unsupported("@" + name + " is missing from AFTER");
    add(globalOf(b, global), global.getType());
  }
}

/// An op of an unknown dialect may be a barrier too, for memory that is
/// plainly not a thread's own.
void Exposure::addSharedAllocations() {
  for (const auto &[view, type] : b.allocations)
    if (Scalar isLive = b.isLive(view);
        !isLive.value->isFalse() &&
        (isBarrier(op) || (!op->isRegistered() && type.getMemorySpace()))) {
      b.program.guarantees.insert(
          {"the memory space of a buffer at " + b.origin.op,
           llvm::formatv("{0} {1}", arguments.size(),
                         toText(type.getMemorySpace()))});
      Array seen;
      b.when(isLive, [&] { seen = b.load(view); });
      reached.push_back({arguments.size(), view, isLive});
      arguments.push_back(seen);
      types.push_back(type);
    }
}

void Exposure::loadMemRefs() {
  for (auto [number, argument] : llvm::enumerate(arguments)) {
    if (Machine::isHandle(argument) && !b.failure) {
      View view = withWholeBuffer(b, b.viewOf(argument));
      reached.push_back(
          {number, view, b.boolean(true), mayAccess(op, number, "write")});
      argument = b.load(view);
    }
    if (!mayAccess(op, number, "read"))
      argument = b.splat(argument.extents(), b.poison(argument.type()));
  }
}

/// A callee may have kept a memref that it was given. Each of the caller's is
/// an argument of every call, so that the sides agree, but is poison until
/// then. One that may overlap may be known to the callee from the start.
void Exposure::addEscapedArguments() {
  for (const Inputs::Entry &entry : b.inputs.arguments()) {
    if (!entry.memory || entry.memory->kind != Buffer::Heap)
      continue;
    View view = b.view(entry);
    unsigned number = view.targets[0].buffer;
    if (b.config.overlap != Overlap::InOrder)
      b.revealOverlap(view);
    bool isKnown = isBarrier(op) || (b.config.overlap == Overlap::Flat &&
                                     b.inputs.mayOverlap(entry));
    Scalar isKept =
        (b.boolean(isKnown) | b.escaped.lookup_or(number, b.boolean(false))) &
        b.buffer(number).isLive;
    Array seen = b.splat(view.sizes, b.poison(view.element));
    if (!isKept.value->isFalse()) {
      b.when(isKept, [&] { seen = b.choose(isKept, b.load(view), seen); });
      reached.push_back({arguments.size(), view, isKept});
    }
    arguments.push_back(seen);
    types.push_back(entry.type);
  }
}

/// The operands that `addEscapedArguments` does not follow.
SmallVector<size_t> Exposure::keepable() const {
  auto isArgument = [&](const Target &target) {
    return llvm::any_of(b.inputs.arguments(), [&](const Inputs::Entry &entry) {
      return b.bufferOf(entry.memory) == target.buffer;
    });
  };
  SmallVector<size_t> numbers;
  for (const Reached &given : reached)
    if (given.argument < op->getNumOperands() &&
        !llvm::all_of(given.view.targets, isArgument))
      numbers.push_back(given.argument);
  return numbers;
}

/// Whether a keeper would have anything to follow or to keep apart.
static bool needsKeeper(Translator &b, const Exposure &exposure) {
  if (!b.isAfter)
    return !exposure.keepable().empty() ||
           llvm::any_of(exposure.op->getResultTypes(), isMemRef);
  for (const Reached &x : exposure.reached)
    for (const Reached &y : exposure.reached)
      if (x.argument < y.argument &&
          y.argument < exposure.op->getNumOperands() &&
          !shareBuffer(b, x.view, y.view).value->isFalse())
        return true;
  return false;
}

void isomer::guaranteeAlignment(Translator &b, const View &view,
                                const llvm::Twine &what) {
  for (uint64_t bytes = b.alignmentOf(view);
       bytes > view.element.storageBytes(); bytes /= 2)
    b.program.guarantees.insert(
        {llvm::formatv("an alignment of {0} in {1}", bytes, what.str()), ""});
}

void isomer::guaranteeAtomic(Translator &b, const View &view, Scalar address,
                             bool reads, bool hasMemorySpace) {
  std::string place = hasMemorySpace ? "shared memory" : "";
  for (const Inputs::Memory *memory : llvm::make_first_range(b.sharedBuffers))
    if (llvm::is_contained(
            llvm::map_range(view.targets, std::mem_fn(&Target::buffer)),
            b.bufferOf(memory)))
      place = memory->name;
  if (place.empty() || b.runs().value->isFalse())
    return;
  std::string what =
      (reads ? "an atomic update of " : "an atomic store to ") + place;
  b.program.guarantees.insert({what, ""});
  if (address.value->isConstant())
    b.program.guarantees.insert({what, std::to_string(address.value->id)});
}

Arrays isomer::callOut(Translator &b, StringRef name, mlir::Operation *op,
                       ArrayRef<Array> operands) {
  if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<mlir::TupleType>))
    b.unsupported("a tuple that leaves the program has no semantics yet");
  Exposure exposure(b, op, Arrays(operands));
  exposure.addGlobals();
  exposure.loadMemRefs();
  if (b.failure)
    return {};
  exposure.addEscapedArguments();
  exposure.addSharedAllocations();

  ArrayRef<mlir::Type> types = b.inputs.declareCall(name, exposure.types);
  for (auto [first, own] : llvm::zip(types, op->getOperandTypes()))
    if (isa<func::CallOp>(op) && !keepsMeaning(first, own) &&
        hasElements(first, b.typeOf(own)))
      b.unsupported("the signature of " + name + " has changed");
  bool happens = b.emits(), keeps = happens && b.config.calleesKeep;
  b.retained.isNeeded |= happens && needsKeeper(b, exposure);
  if (keeps)
    b.retained.beforeCall(b, name, op->getNumOperands(), exposure.keepable(),
                          exposure.arguments, exposure.reached);

  Call call{b, name, b.emit(name, exposure.arguments), types, op->getContext()};
  for (const auto &[number, view, condition, isWritable] : exposure.reached) {
    if (!happens || b.failure)
      break;
    if (number < op->getNumOperands())
      guaranteeAlignment(b, view,
                         "argument " + llvm::Twine(number) + " of " + name);
    if (number < op->getNumOperands() && isWritable && isa<func::CallOp>(op) &&
        llvm::any_of(
            view.targets,
            [&](const Target &target) {
              return b.buffer(target.buffer).kind == Buffer::Constant;
            }))
      b.program.unmodelled.insert({"gives read-only memory to " + name.str() +
                                       ", which may write to it",
                                   std::to_string(number)});
    for (const Target &target : view.targets)
      b.escaped[target.buffer] =
          b.escaped.lookup_or(target.buffer, b.boolean(false)) |
          (b.runs() & condition & target.applies);
    if (isWritable)
      b.when(condition, [&] { call.overwrite(number, view); });
  }
  Arrays results;
  for (mlir::OpResult result : op->getResults())
    results.push_back(
        call.input("result " + llvm::Twine(result.getResultNumber()) + " of",
                   result.getType(), operands));
  if (keeps)
    b.retained.afterCall(b, results);
  return results;
}

Arrays isomer::inlineCall(Translator &b, mlir::FunctionOpInterface callee,
                          Arrays arguments) {
  arguments = enterFunction(b, callee, arguments, /*isBoundary=*/false);
  Arrays results;
  if (b.burnFuel(1))
    b.withStack([&] { results = b.run(callee.getFunctionBody(), arguments); });
  return leaveFunction(b, callee, arguments, results, /*isBoundary=*/false);
}
