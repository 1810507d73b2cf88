#include "semantics/Sides.h"
#include "semantics/Outputs.h"
#include "semantics/Pieces.h"
#include "semantics/Rules.h"
#include "semantics/machine/Alignment.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::formatv;
using mlir::FunctionOpInterface;
using mlir::memref::GlobalOp;

static Arrays argumentsOf(Translator &b, FunctionOpInterface function) {
  Arrays arguments;
  for (size_t number = 0; arguments.size() < function.getNumArguments();
       ++number) {
    const Inputs::Entry &entry = b.inputs.argument(number);
    ArrayRef<mlir::Type> rest =
        function.getArgumentTypes().drop_front(arguments.size());
    mlir::Type type = rest.front();
    if (std::optional<Pieces> pieces = Pieces::of(entry.type, rest)) {
      arguments.append(pieces->split(b, entry.array));
    } else if (!isMemRef(type)) {
      arguments.push_back(entry.array);
    } else if (entry.memory) {
      arguments.push_back(b.handleOf(b.conform(b.view(entry), type)));
    } else {
      b.unsupported("an argument became a memref");
      break;
    }
  }
  return arguments;
}

/// The results of `function`, with those that it splits as the `wanted` types.
static Arrays joinPieces(Translator &b, FunctionOpInterface function,
                         ArrayRef<Array> returned, mlir::TypeRange wanted) {
  Arrays results;
  for (size_t i = 0; !returned.empty(); ++i) {
    std::optional<Pieces> pieces;
    if (wanted.size() > i)
      pieces = Pieces::of(wanted[i],
                          function.getResultTypes().take_back(returned.size()));
    results.push_back(pieces ? pieces->join(b, returned) : returned.front());
    returned = returned.drop_front(pieces ? pieces->count() : 1);
  }
  return results;
}

/// A caller can tell a view of its own memory from a copy, one result from two,
/// and memory that it may write from a constant. `views` ends with this result.
static void tracePlace(Translator &b, size_t result, ArrayRef<View> views) {
  constexpr Type i64 = Type::integer(64);
  const View &view = views.back();
  Scalar owner = b.size(0), base = b.size(0), isConstant = b.boolean(false);
  for (auto [number, other] : llvm::enumerate(views.drop_back()))
    owner = select(shareBuffer(b, view, other), b.size(-1) - number, owner);
  for (const Target &target : view.targets) {
    const Buffer &buffer = b.buffer(target.buffer);
    if (buffer.isLooseCopy)
      return;
    if (buffer.kind == Buffer::Constant)
      isConstant = isConstant | target.applies;
    for (auto [number, memory] : llvm::enumerate(b.inputs.memories()))
      if (b.sharedBuffers.contains(&memory) &&
          b.sharedBuffers[&memory] == target.buffer) {
        owner = select(target.applies, b.size(number + 1), owner);
        base = select(target.applies, target.base, base);
      }
  }
  b.program.traces.push_back({formatv("the buffer of result {0}", result),
                              convert(owner, i64).poisonIf(isConstant)});
  b.program.traces.push_back(
      {formatv("the addresses of result {0}", result),
       b.tabulate(view.sizes, [&](Index i) {
         Scalar address = select(owner > 0, base + view.layout(i), b.size(0));
         return convert(apply(Op::Wrap, address), i64).poisonIf(isConstant);
       })});
}

static std::string lifeOf(StringRef memory) {
  return "the life of " + memory.str();
}

static void traceMemory(Translator &b) {
  for (auto [memory, number] : b.sharedBuffers) {
    const Buffer &buffer = b.buffer(number);
    if (!memory->isObserved || !buffer.isWritten)
      continue;
    b.program.traces.push_back({memory->name, b.contentsOf(number)});
    if (!buffer.isLive.value->isTrue() && !b.setting.decide)
      b.program.traces.push_back(
          {lifeOf(memory->name), b.boolean(true).poisonIf(!buffer.isLive)});
  }
  for (auto &[op, view] : b.globals) {
    auto global = cast<GlobalOp>(op);
    std::string name = "@" + global.getName().str();
    if (global.getConstant() || global.isExternal())
      continue;
    if (!b.setting.decide)
      b.program.traces.push_back(
          {"the initial value of " + name,
           global.isUninitialized()
               ? b.splat(view.sizes, b.poison(view.element))
               : constantOf(b, global.getInitialValueAttr())});
    else if (b.buffer(view.targets[0].buffer).isWritten &&
             !global.isUninitialized())
      b.program.traces.push_back({name, b.load(view)});
  }
}

static void observe(Translator &b, ArrayRef<Array> arguments,
                    ArrayRef<Array> returned, const ResultPlaces &places) {
  std::vector<View> views;
  for (size_t i = 0; i < places.size() || !returned.empty(); ++i) {
    bool isDropped = i < places.size() && places[i];
    Array result = isDropped ? arguments[*places[i]] : returned.consume_front();
    if (Machine::isHandle(result)) {
      result = b.load(views.emplace_back(b.viewOf(result)));
      if (!isDropped && !b.setting.decide)
        tracePlace(b, i, views);
    }
    b.program.results.push_back(result);
  }
  traceMemory(b);
}

static void removeDuplicates(std::vector<Requirement> &requirements) {
  llvm::DenseSet<std::tuple<Term, Term, unsigned>> seen;
  llvm::erase_if(requirements, [&](const Requirement &r) {
    return !seen.insert({r.guard, r.holds, r.isAssumption}).second;
  });
}

std::optional<Program> Sides::translate(FunctionOpInterface function,
                                        const Role &role) {
  const Rules &rules = Rules::all();
  Translator b(rules, inputs, problem.policy);
  b.origin = {toText(function->getName()), locationOf(function)};
  b.reversesParallelLoops = role.isReversed;
  graph.freedomUsed = 0;
  Arrays arguments = argumentsOf(b, function), returned;
  b.withStack([&] { returned = b.run(function.getFunctionBody(), arguments); });
  // The operands of onnx.Return may have vaguer types than the function.
  for (auto [array, type] : llvm::zip(returned, function.getResultTypes()))
    array = b.failure ? array : b.conform(array, type);
  if (!b.failure)
    observe(b, arguments, joinPieces(b, function, returned, role.returned),
            role.places);
  b.program.freedom = graph.freedomUsed;
  b.program.hasAborted = b.hasAborted().value;

  needsAddresses |= b.needsAddresses;
  if (b.needsAddresses)
    b.unsupported("the addresses in this layout have no semantics yet");
  if (b.failure) {
    failure = b.failure;
    isOutOfFuel = b.isOutOfFuel;
    hasGuessedTrips = b.hasGuessedTrips;
    return std::nullopt;
  }
  removeDuplicates(b.program.requirements);
  return std::move(b.program);
}

/// The global of that memory on each side that has one.
static SmallVector<GlobalOp>
globalsOf(const Inputs::Memory &memory,
          ArrayRef<FunctionOpInterface> functions) {
  SmallVector<GlobalOp> globals;
  for (FunctionOpInterface function : functions)
    if (auto global = mlir::SymbolTable::lookupNearestSymbolFrom<GlobalOp>(
            function, mlir::StringAttr::get(function.getContext(),
                                            memory.name.substr(1)));
        global && memory.kind == Buffer::Global)
      globals.push_back(global);
  return globals;
}

/// A private global that a pass has added or removed is that side's own
/// business.
static bool isOneSided(const Inputs::Memory &memory,
                       ArrayRef<FunctionOpInterface> functions) {
  SmallVector<GlobalOp> globals = globalsOf(memory, functions);
  return globals.size() == 1 && globals[0].isPrivate();
}

/// Gives both sides the same traces. Memory that one side does not write to
/// stays as it was.
static void pairTraces(Builder &b, const Inputs &inputs,
                       std::array<Program *, 2> sides,
                       std::array<FunctionOpInterface, 2> functions) {
  llvm::StringMap<Array> untouched;
  llvm::StringSet<> ignored;
  for (const Inputs::Memory &memory : inputs.memories()) {
    untouched[memory.name] = memory.contents;
    untouched[lifeOf(memory.name)] = b.boolean(true);
    if (isOneSided(memory, functions))
      ignored.insert(memory.name);
  }
  llvm::MapVector<StringRef, std::array<Array, 2>> byName;
  std::array<std::vector<Trace>, 2> own{std::exchange(sides[0]->traces, {}),
                                        std::exchange(sides[1]->traces, {})};
  for (size_t side : {0, 1})
    for (const Trace &trace : own[side]) {
      Array initial = untouched.lookup(trace.name);
      byName.try_emplace(trace.name, std::array{initial, initial})
          .first->second[side] = trace.contents;
    }
  for (auto &[name, contents] : byName)
    if (contents[0].values && contents[1].values && !ignored.contains(name) &&
        contents[0].type() == contents[1].type())
      for (size_t side : {0, 1})
        sides[side]->traces.push_back({name.str(), contents[side]});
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
  for (auto [x, y] : llvm::zip_equal(before.traces, after.traces))
    hide(x.contents, y.contents);
}

/// Globals are matched by name and type, which a pass may rightly change.
static void checkGlobals(Builder &b, const Inputs &inputs,
                         ArrayRef<FunctionOpInterface> functions) {
  unsigned numOneSided = 0;
  for (const Inputs::Memory &memory : inputs.memories()) {
    SmallVector<GlobalOp> globals = globalsOf(memory, functions);
    numOneSided += isOneSided(memory, functions);
    if (globals.size() == 2 &&
        (toText(globals[0].getType()) != toText(globals[1].getType()) ||
         globals[0].getConstant() != globals[1].getConstant()))
      b.unsupported("the declaration of " + memory.name + " has changed");
  }
  if (numOneSided > 1)
    b.unsupported("the sides have different private globals");
}

void Sides::translate(FunctionOpInterface first, FunctionOpInterface second,
                      const ResultPlaces &places) {
  failure.reset();
  std::optional<Program> x = translate(first);
  numInputsOfBefore = inputs.entries().size();
  Role role{places, {}, setting.reversesAfter};
  for (auto [i, type] : llvm::enumerate(first.getResultTypes()))
    if (i >= places.size() || !places[i])
      role.returned.push_back(type);
  std::optional<Program> y = x ? translate(second, role) : std::nullopt;
  hasBefore = x.has_value();
  if (x)
    before = std::move(*x);
  if (!y)
    return;
  after = std::move(*y);

  Builder b(graph, problem.policy);
  pairTraces(b, inputs, {&before, &after}, {first, second});
  hideAfterAbort(b, before, after);
  alignEvents(b, before, after);
  makeComparable(b, before, after, inputs, first.getResultTypes());
  checkGlobals(b, inputs, {first, second});
  failure = b.failure;

  before.hints = inputs.assumptions().hints;
  ArrayRef<Requirement> valid = inputs.assumptions().requirements;
  before.requirements.insert(before.requirements.begin(), valid.begin(),
                             valid.end());
  llvm::copy_if(after.requirements, std::back_inserter(before.requirements),
                [](const Requirement &r) { return r.maxTrips > 0; });
}
