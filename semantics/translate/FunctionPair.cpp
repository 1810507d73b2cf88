#include "semantics/translate/FunctionPair.h"
#include "semantics/Rules.h"
#include "semantics/common/Calls.h"
#include "semantics/common/Globals.h"
#include "semantics/machine/EventMatching.h"
#include "semantics/translate/Attributes.h"
#include "semantics/translate/MemoryOutputs.h"
#include "semantics/translate/Outputs.h"
#include "semantics/translate/SplitValues.h"

#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using mlir::FunctionOpInterface;

/// Values of those types, whose tuples take their members from `leaves`.
static Arrays withTuples(Translator &b, mlir::TypeRange types,
                         ArrayRef<Array> &leaves) {
  Arrays values;
  for (mlir::Type type : types)
    if (auto tuple = dyn_cast<mlir::TupleType>(type))
      values.push_back(b.tupleOf(withTuples(b, tuple.getTypes(), leaves)));
    else
      values.push_back(leaves.consume_front());
  return values;
}

static Arrays argumentsOf(Translator &b, FunctionOpInterface function) {
  Arrays arguments;
  SmallVector<mlir::Type> types = flatten(function.getArgumentTypes());
  for (size_t number = 0; arguments.size() < types.size(); ++number) {
    const Inputs::Entry &entry = b.inputs.argument(number);
    ArrayRef<mlir::Type> rest = ArrayRef(types).drop_front(arguments.size());
    mlir::Type type = rest.front();
    if (std::optional<SplitValue> pieces = SplitValue::of(entry.type, rest)) {
      arguments.append(pieces->split(b, entry.array));
    } else if (!isMemRef(type)) {
      arguments.push_back(entry.array);
    } else if (entry.memory) {
      arguments.push_back(b.handleOf(b.conform(b.view(entry), type)));
    } else {
      b.unsupported("an argument became a memref");
      return {};
    }
  }
  ArrayRef<Array> leaves = arguments;
  return withTuples(b, function.getArgumentTypes(), leaves);
}

/// The results of `function`, with those that it splits as the `wanted` types.
static Arrays joinSplitValues(Translator &b, FunctionOpInterface function,
                              ArrayRef<Array> returned,
                              mlir::TypeRange wanted) {
  Arrays results;
  for (size_t i = 0; !returned.empty(); ++i) {
    std::optional<SplitValue> pieces;
    if (wanted.size() > i)
      pieces = SplitValue::of(
          wanted[i], function.getResultTypes().take_back(returned.size()));
    results.push_back(pieces ? pieces->join(b, returned) : returned.front());
    returned = returned.drop_front(pieces ? pieces->count() : 1);
  }
  return results;
}

static Arrays leavesOf(Translator &b, FunctionOpInterface function,
                       ArrayRef<Array> returned, const ResultPlaces &places) {
  Arrays leaves;
  for (auto [value, type] : llvm::zip(returned, function.getResultTypes()))
    leaves.append(b.leavesOf(value, type));
  if (llvm::any_of(leaves, Machine::isHandle) ||
      llvm::any_of(places, [](auto place) { return place.has_value(); }))
    b.unsupported("a memref beside a tuple has no semantics yet");
  return leaves;
}

/// `isPlaced` says which results have a place in memory to be compared.
static void observe(Translator &b, ArrayRef<Array> arguments,
                    ArrayRef<Array> returned, const ResultPlaces &places,
                    ArrayRef<bool> isPlaced) {
  std::vector<View> views;
  for (size_t i = 0; i < places.size() || !returned.empty(); ++i) {
    bool isDropped = i < places.size() && places[i];
    Array result = isDropped ? arguments[*places[i]] : returned.consume_front();
    if (Machine::isHandle(result)) {
      View view = b.viewOf(result);
      result = b.load(view);
      if (i < isPlaced.size() && isPlaced[i]) {
        views.push_back(view);
        observePlace(b, i, views);
        guaranteeAlignment(b, view, "result " + llvm::Twine(i));
      }
    }
    b.program.results.push_back(result);
  }
  observeMemory(b);
  if (b.config.calleesKeep)
    b.retained.finish(b);
}

/// What callers count on besides the signature.
static void guaranteeInterface(Translator &b, FunctionOpInterface function) {
  if (!function.isPrivate() && !function->hasAttr("llvm.linkage"))
    b.program.guarantees.insert(
        {"the function from what callers can link to", ""});
  // A pass may add these, which only make more things possible.
  for (StringRef name :
       {"llvm.emit_c_interface", "arm_streaming", "arm_locally_streaming",
        "arm_streaming_compatible", "arm_new_za", "arm_in_za", "arm_out_za",
        "arm_inout_za", "arm_preserves_za"})
    if (function->hasAttr(name))
      b.program.guarantees.insert({"the attribute " + name.str(), ""});
  // As a memref, the argument's buffer is compared.
  for (auto [number, type] : llvm::enumerate(function.getArgumentTypes()))
    if (isMemRef(type) ? b.isAfter : isReadOnly(function, number))
      b.program.guarantees.insert(
          {llvm::formatv("bufferization.writable = false on argument {0}",
                         number),
           ""});
}

static void removeDuplicates(std::vector<Requirement> &requirements) {
  llvm::DenseSet<std::tuple<Term, Term, unsigned>> seen;
  llvm::erase_if(requirements, [&](const Requirement &r) {
    return !seen.insert({r.guard, r.holds, r.isAssumption}).second;
  });
}

bool FunctionPair::run(Translator &b, FunctionOpInterface function,
                       const Role &role) {
  b.origin = {toText(function->getName()), locationOf(function)};
  b.reversesParallelLoops = b.isAfter && config.reversesAfter;
  if (config.calleesExit) {
    mlir::Type count = mlir::IntegerType::get(function.getContext(), 32);
    b.numReturning =
        convert(inputs.named("the number of calls that return", count)->array(),
                Type::size(), /*isSigned=*/false);
  }
  graph.freedomUsed = 0;
  guaranteeInterface(b, function);
  accountForModule(b, function);
  Arrays arguments = argumentsOf(b, function), returned;
  if (!b.failure)
    arguments = enterFunction(b, function, arguments, /*isBoundary=*/true);
  b.withStack([&] { returned = b.run(function.getFunctionBody(), arguments); });
  // The operands of onnx.Return may have vaguer types than the function.
  for (auto [array, type] : llvm::zip(returned, function.getResultTypes()))
    array = b.failure ? array : b.conform(array, type);
  returned =
      leaveFunction(b, function, arguments, returned, /*isBoundary=*/true);
  if (!b.failure &&
      llvm::any_of(function.getResultTypes(), llvm::IsaPred<mlir::TupleType>))
    observe(b, arguments, leavesOf(b, function, returned, role.places), {}, {});
  else if (!b.failure)
    observe(b, arguments, joinSplitValues(b, function, returned, role.returned),
            role.places, role.isPlaced);
  b.finishProcedure();
  b.program.freedom = graph.freedomUsed;
  b.program.hasAborted = b.hasAborted().value;
  needsAddresses |= b.needsAddresses;
  if (b.needsAddresses)
    b.unsupported("the addresses in this layout have no semantics yet");
  if (b.failure) {
    failure = b.failure;
    isOutOfFuel = b.isOutOfFuel;
    hasGuessedTrips = b.hasGuessedTrips;
    return false;
  }
  openPoints.merge(b.openPoints);
  dependsOnKeeping |= b.retained.isNeeded;
  dependsOnOldResults |= !b.isAfter && b.mayGetOldMemory;
  dependsOnExit |= !b.isAfter && b.isUndefinedAfterEvent();
  removeDuplicates(b.program.requirements);
  return true;
}

std::optional<Program> FunctionPair::translate(FunctionOpInterface function) {
  inputs.exposedGlobals = exposedGlobals(function);
  Translator b(Rules::all(), inputs, problem.policy);
  if (!run(b, function, Role()))
    return std::nullopt;
  removeUnset(graph, b.program);
  return std::move(b.program);
}

/// Nothing is returned, and no memory is seen, after an abort.
static void hideAfterAbort(Builder &b, Program &before, Program &after) {
  if (before.hasAborted->isFalse() && after.hasAborted->isFalse())
    return;
  auto hide = [&](Array &x, Array &y) {
    Array nothing = absent(b, x);
    x = b.choose({b.graph, before.hasAborted}, nothing, x);
    if (x.rank() == y.rank())
      y = b.choose({b.graph, before.hasAborted}, nothing, y);
  };
  for (auto [x, y] : llvm::zip_equal(before.results, after.results))
    hide(x, y);
  for (auto [x, y] : llvm::zip_equal(before.memoryOutputs, after.memoryOutputs))
    hide(x.contents, y.contents);
}

/// Whether one side may write, or let a callee write, what the other uses.
static bool mayOverlapMatter(const Translator &x, const Translator &y) {
  std::set<unsigned> used;
  bool isWritten = false, hasArgument = false;
  for (const Translator *b : {&x, &y})
    for (auto [memory, number] : b->sharedBuffers)
      if (const Buffer &buffer = b->buffer(number);
          buffer.overlapId && (buffer.isRead || buffer.isWritten())) {
        used.insert(*buffer.overlapId);
        isWritten |= buffer.isWritten();
        hasArgument |= memory->kind != Buffer::Global;
      }
  return hasArgument && ((isWritten && used.size() > 1) || x.revealsOverlap ||
                         y.revealsOverlap);
}

/// Makes the claim of Overlap::Harmless or Overlap::InOrder AFTER's obligation.
static void addOverlapClaim(Builder &b, Translator &x, Translator &y) {
  bool isStated = !x.revealsOverlap && !y.revealsOverlap;
  if (x.config.overlap == Overlap::InOrder) {
    isStated = isStated && requireSameStores(b, x.overlappingAccesses(),
                                             y.overlappingAccesses());
  } else {
    for (Translator *side : {&x, &y}) {
      isStated = isStated &&
                 requireNoHazard(b, side->overlappingAccesses(), x.separations);
      side->program.results.clear();
      side->program.memoryOutputs.clear();
      side->program.events.clear();
    }
    y.program.freedom = 0;
    llvm::erase_if(y.program.requirements, [](const Requirement &r) {
      return r.reason != overlapMatters && r.maxTrips == 0;
    });
  }
  if (!isStated)
    b.unsupported(overlapMatters);
  llvm::append_range(y.program.requirements, b.program.requirements);
}

void FunctionPair::translate(FunctionOpInterface first,
                             FunctionOpInterface second,
                             const ResultPlaces &places) {
  Role own, other{places, {}, {}};
  for (auto [i, type] : llvm::enumerate(first.getResultTypes())) {
    std::optional<unsigned> place =
        i < places.size() ? places[i] : std::nullopt;
    if (!place)
      other.returned.push_back(type);
    // A new argument gets a copy of the result, wherever that was.
    own.isPlaced.push_back(isMemRef(type) &&
                           (!place || *place < first.getNumArguments()));
  }
  other.isPlaced = own.isPlaced;

  failure.reset();
  inputs.exposedGlobals = exposedGlobals(first);
  Translator x(Rules::all(), inputs, problem.policy),
      y(Rules::all(), inputs, problem.policy);
  hasBefore = run(x, first, own);
  numInputsOfBefore = inputs.entries().size();
  if (!hasBefore)
    return;
  y.isAfter = true;
  y.before = &x.program;
  // Where BEFORE has pointers too, both sides are to take them alike.
  y.guessesPositions = config.guessesPositions && x.pointers.empty();
  y.retained.follow(x.retained);
  y.separations = x.separations;
  if (!run(y, second, other)) {
    before = std::move(x.program);
    removeUnset(graph, before);
    return;
  }

  Builder b(graph, problem.policy);
  compareState(x, y, first, second);
  compareAtomics(x, y);
  for (const UnmodelledBehavior &guarantee : x.program.guarantees)
    if (!y.program.guarantees.contains(guarantee))
      y.program.unmodelled.insert({"drops " + guarantee.what, ""});
  dependsOnOverlap = mayOverlapMatter(x, y);
  if (config.overlap == Overlap::Harmless || config.overlap == Overlap::InOrder)
    addOverlapClaim(b, x, y);
  before = std::move(x.program);
  after = std::move(y.program);
  // Where every call returns, the other settings have compared the rest.
  if (config.calleesExit)
    for (Program *side : {&before, &after}) {
      side->results.clear();
      side->memoryOutputs.clear();
    }

  pairMemoryOutputs(b, inputs, {&before, &after}, {first, second});
  hideAfterAbort(b, before, after);
  alignEvents(b, before, after);
  removeUnset(graph, before, after);
  makeComparable(b, before, after, inputs, flatten(first.getResultTypes()));
  failure = x.failure ? x.failure : y.failure ? y.failure : b.failure;

  before.hints = inputs.assumptions().hints;
  ArrayRef<Requirement> valid = inputs.assumptions().requirements;
  before.requirements.insert(before.requirements.begin(), valid.begin(),
                             valid.end());
  llvm::copy_if(after.requirements, std::back_inserter(before.requirements),
                [](const Requirement &r) { return r.maxTrips > 0; });
}
