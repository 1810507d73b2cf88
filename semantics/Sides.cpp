#include "semantics/Sides.h"
#include "semantics/Rules.h"
#include "semantics/core/Alignment.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::formatv;
using mlir::func::FuncOp;

static Arrays argumentsOf(Translator &b, FuncOp function) {
  Arrays arguments;
  for (auto [number, type] : llvm::enumerate(function.getArgumentTypes())) {
    const Inputs::Entry &entry = b.inputs.argument(number);
    if (!isMemRef(type)) {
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

/// A caller can tell a view of its own memory from a copy.
static void tracePlace(Translator &b, size_t result, const View &view) {
  constexpr Type i64 = Type::integer(64);
  Scalar owner = b.size(0), base = b.size(0);
  for (auto [number, memory] : llvm::enumerate(b.inputs.memories()))
    for (const Target &target : view.targets)
      if (memory.kind != Buffer::Constant &&
          b.sharedBuffers.contains(&memory) &&
          b.sharedBuffers[&memory] == target.buffer) {
        owner = select(target.applies, b.size(number + 1), owner);
        base = select(target.applies, target.base, base);
      }
  b.program.traces.push_back(
      {formatv("the buffer of result {0}", result), convert(owner, i64)});
  b.program.traces.push_back(
      {formatv("the addresses of result {0}", result),
       b.tabulate(view.sizes, [&](Index i) {
         return convert(
             apply(Op::Wrap, select(owner == 0, owner, base + view.layout(i))),
             i64);
       })});
}

static void traceMemory(Translator &b) {
  for (auto [memory, number] : b.sharedBuffers)
    if (memory->isObserved && b.buffer(number).isWritten)
      b.program.traces.push_back({memory->name, b.contentsOf(number)});
  for (auto &[op, view] : b.globals) {
    auto global = cast<mlir::memref::GlobalOp>(op);
    std::string name = "@" + global.getName().str();
    if (global.getConstant() || global.isExternal() || global.isUninitialized())
      continue;
    if (!b.setting.decide)
      b.program.traces.push_back({"the initial value of " + name,
                                  constantOf(b, global.getInitialValueAttr())});
    else if (b.buffer(view.targets[0].buffer).isWritten)
      b.program.traces.push_back({name, b.load(view)});
  }
}

static void observe(Translator &b, ArrayRef<Array> arguments,
                    ArrayRef<Array> returned, const ResultPlaces &places) {
  for (size_t i = 0; i < places.size() || !returned.empty(); ++i) {
    bool isDropped = i < places.size() && places[i];
    Array result = isDropped ? arguments[*places[i]] : returned.consume_front();
    if (Machine::isHandle(result)) {
      View view = b.viewOf(result);
      result = b.load(view);
      if (!isDropped && !b.hasLooseCopy && !b.setting.decide)
        tracePlace(b, i, view);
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

std::optional<Program> Sides::translate(FuncOp function,
                                        const ResultPlaces &places) {
  Rules rules = Rules::all();
  Translator b(rules, inputs, problem.policy);
  b.origin = {"func.func", locationOf(function)};
  graph.freedomUsed = 0;
  Arrays arguments = argumentsOf(b, function), returned;
  b.withStack([&] { returned = b.run(function.getBody(), arguments); });
  if (!b.failure)
    observe(b, arguments, returned, places);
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

static bool hasGlobal(FuncOp function, StringRef name) {
  return mlir::SymbolTable::lookupNearestSymbolFrom(
             function, mlir::StringAttr::get(function.getContext(), name)) !=
         nullptr;
}

/// Gives both sides the same traces. Memory that one side does not write to
/// stays as it was.
static void pairTraces(const Inputs &inputs, std::array<Program *, 2> sides,
                       std::array<FuncOp, 2> functions) {
  llvm::MapVector<StringRef, std::array<std::optional<Array>, 2>> byName;
  std::array<std::vector<Trace>, 2> own{std::exchange(sides[0]->traces, {}),
                                        std::exchange(sides[1]->traces, {})};
  for (size_t side : {0, 1})
    for (const Trace &trace : own[side])
      byName[trace.name][side] = trace.contents;
  for (auto &[name, contents] : byName) {
    auto memory = llvm::find_if(inputs.memories(), [&](const auto &candidate) {
      return candidate.name == name;
    });
    bool isMemory = memory != inputs.memories().end();
    // A global that a pass has added or removed is that side's own business.
    if (isMemory && memory->kind == Buffer::Global &&
        !llvm::all_of(functions, [&](FuncOp function) {
          return hasGlobal(function, name.drop_front());
        }))
      continue;
    if (isMemory || (contents[0] && contents[1]))
      for (size_t side : {0, 1})
        sides[side]->traces.push_back(
            {name.str(), contents[side] ? *contents[side] : memory->contents});
  }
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

/// Two globals of one name are one input only if they have one type.
static std::optional<std::string> findRetyped(const Inputs &inputs) {
  llvm::StringSet<> names;
  for (const Inputs::Memory &memory : inputs.memories())
    if (!names.insert(memory.name).second)
      return memory.name;
  return std::nullopt;
}

void Sides::translate(FuncOp first, FuncOp second, const ResultPlaces &places) {
  failure.reset();
  std::optional<Program> x = translate(first);
  numInputsOfBefore = inputs.entries().size();
  std::optional<Program> y = x ? translate(second, places) : std::nullopt;
  if (!x || !y)
    return;
  before = std::move(*x);
  after = std::move(*y);

  Builder b(graph, problem.policy);
  pairTraces(inputs, {&before, &after}, {first, second});
  hideAfterAbort(b, before, after);
  alignEvents(b, before, after);
  if (std::optional<std::string> name = findRetyped(inputs))
    b.unsupported("the type of " + *name + " has changed");
  failure = b.failure;

  ArrayRef<Requirement> valid = inputs.assumptions();
  before.requirements.insert(before.requirements.begin(), valid.begin(),
                             valid.end());
  llvm::copy_if(after.requirements, std::back_inserter(before.requirements),
                [](const Requirement &r) { return r.maxTrips > 0; });
}
