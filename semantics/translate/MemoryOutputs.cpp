#include "semantics/translate/MemoryOutputs.h"
#include "semantics/common/Globals.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using llvm::formatv;
using mlir::FunctionOpInterface;
using mlir::memref::GlobalOp;

/// A clone may be its source, so that is where AFTER's is taken to be.
static View withoutClones(Translator &b, const View &view) {
  View result = view;
  for (const Target &target : view.targets)
    if (const View *source = b.sourceOf(target.buffer);
        source && source->rank() == view.rank())
      result = View::select(target.applies, withoutClones(b, *source), result);
  return result;
}

void isomer::observePlace(Translator &b, size_t result, ArrayRef<View> views) {
  constexpr Type i64 = Type::integer(64);
  auto placeOf = [&](const View &view) {
    return b.isAfter ? withoutClones(b, view) : view;
  };
  View view = placeOf(views.back());
  Scalar owner = b.size(0), base = b.size(0), isOpen = b.boolean(false);
  // In a fresh buffer, only how far it is from an earlier result counts.
  Scalar distance = b.size(0);
  for (auto [number, earlier] : llvm::enumerate(views.drop_back())) {
    View other = placeOf(earlier);
    Scalar isShared = shareBuffer(b, view, other);
    owner = select(isShared, b.size(-1) - number, owner);
    distance = select(isShared, startOf(b, view) - startOf(b, other), distance);
  }
  if (overlapsItself(view)) {
    UnmodelledBehavior twice{
        formatv("two names for an element of result {0}", result), ""};
    b.program.guarantees.insert(twice);
    b.program.unmodelled.insert({"has " + twice.what, ""});
  }
  for (const Target &target : view.targets) {
    const Buffer &buffer = b.buffer(target.buffer);
    if (buffer.kind == Buffer::Constant || buffer.kind == Buffer::Stack ||
        (buffer.mayBeItsSource && !b.isAfter))
      isOpen = isOpen | target.applies;
    for (auto [number, memory] : llvm::enumerate(b.inputs.memories()))
      if (b.bufferOf(&memory) == target.buffer) {
        owner = select(target.applies, b.size(number + 1), owner);
        base = select(target.applies, target.base, base);
      }
  }
  b.program.memoryOutputs.push_back(
      {formatv("the buffer of result {0}", result),
       convert(owner, i64).poisonIf(isOpen)});
  b.program.memoryOutputs.push_back(
      {formatv("the addresses of result {0}", result),
       b.tabulate(view.sizes, [&](Index i) {
         Scalar address = select(owner > 0, base + view.layout(i), distance);
         return convert(apply(Op::Wrap, address), i64).poisonIf(isOpen);
       })});
}

static std::string lifeOf(StringRef memory) {
  return "the life of " + memory.str();
}

void isomer::observeMemory(Translator &b) {
  for (auto [memory, number] : b.sharedBuffers) {
    const Buffer &buffer = b.buffer(number);
    if (!memory->isObserved || !buffer.isWritten())
      continue;
    b.program.memoryOutputs.push_back({memory->name, b.contentsOf(number)});
    if (!buffer.isLive.value->isTrue() && !b.config.isForRunning())
      b.program.memoryOutputs.push_back(
          {lifeOf(memory->name), b.boolean(true).poisonIf(!buffer.isLive)});
  }
  // In a run on known inputs, a global starts from its initial value.
  for (auto &[op, view] : b.globals)
    if (auto global = cast<GlobalOp>(op);
        b.config.isForRunning() && !global.isExternal() &&
        !global.isUninitialized() &&
        b.buffer(view.targets[0].buffer).isWritten())
      b.program.memoryOutputs.push_back(
          {"@" + global.getName().str(), b.load(view)});
}

/// A private global that a pass has added or removed is that side's own
/// business: whatever reads it has a verdict too.
static bool isOneSided(const Inputs::Memory &memory,
                       ArrayRef<FunctionOpInterface> functions) {
  SmallVector<GlobalOp> globals;
  for (FunctionOpInterface function : functions)
    if (memory.kind == Buffer::Global)
      if (GlobalOp global = findGlobal(function, memory.name.substr(1)))
        globals.push_back(global);
  return globals.size() == 1 && globals[0].isPrivate();
}

void isomer::pairMemoryOutputs(Builder &b, const Inputs &inputs,
                               std::array<Program *, 2> sides,
                               std::array<FunctionOpInterface, 2> functions) {
  llvm::StringMap<Array> untouched;
  llvm::StringSet<> oneSided, unread;
  for (const Inputs::Memory &memory : inputs.memories()) {
    untouched[memory.name] = memory.contents;
    untouched[lifeOf(memory.name)] = b.boolean(true);
    if (isOneSided(memory, functions))
      oneSided.insert(memory.name);
    if (GlobalOp own = memory.kind == Buffer::Global
                           ? findGlobal(functions[1], memory.name.substr(1))
                           : nullptr;
        own && !isEverRead(own))
      unread.insert(memory.name);
  }
  if (oneSided.size() > 1)
    b.unsupported("the sides have different private globals");

  llvm::MapVector<StringRef, std::array<Array, 2>> byName;
  std::array<std::vector<MemoryOutput>, 2> own{
      std::exchange(sides[0]->memoryOutputs, {}),
      std::exchange(sides[1]->memoryOutputs, {})};
  for (size_t side : {0, 1})
    for (const MemoryOutput &memoryOutput : own[side]) {
      Array initial = untouched.lookup(memoryOutput.name);
      byName.try_emplace(memoryOutput.name, std::array{initial, initial})
          .first->second[side] = memoryOutput.contents;
    }
  for (auto &[name, contents] : byName)
    if (!contents[0].values || !contents[1].values ||
        contents[0].type() != contents[1].type())
      b.unsupported(name + " has no counterpart to be compared with");
    else if (!oneSided.contains(name) && !unread.contains(name))
      for (size_t side : {0, 1})
        sides[side]->memoryOutputs.push_back({name.str(), contents[side]});
}

void isomer::compareAtomics(const Translator &before, Translator &after) {
  auto writersOf = [](const Translator &b, const Inputs::Memory *memory) {
    std::optional<unsigned> buffer = b.bufferOf(memory);
    auto found = buffer ? b.writers.find(*buffer) : b.writers.end();
    return found == b.writers.end() ? Machine::Writers() : found->second;
  };
  for (const Inputs::Memory *memory :
       llvm::make_first_range(before.sharedBuffers)) {
    Machine::Writers own = writersOf(before, memory),
                     other = writersOf(after, memory);
    // Unrolling copies the ops of both kinds alike.
    size_t copies = llvm::divideCeil(other.atomic.size(),
                                     std::max<size_t>(own.atomic.size(), 1));
    if (!own.atomic.empty() && other.plain.size() > own.plain.size() * copies)
      after.program.unmodelled.insert(
          {"writes to " + memory->name +
               " without an atomic, where BEFORE has one",
           ""});
  }
}
