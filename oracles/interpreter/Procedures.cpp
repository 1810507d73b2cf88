#include "oracles/interpreter/Procedures.h"
#include "oracles/interpreter/LaneOps.h"
#include "semantics/core/Unset.h"

#include "llvm/ADT/Sequence.h"

#include <cstring>

using namespace isomer;

/// In nanoseconds and in fuel, for each instruction that is run.
static constexpr uint64_t instructionCost = 4;
static constexpr uint64_t instructionsPerCharge = 1 << 14;

namespace {
/// Returns false to end the run.
using Instruction = std::function<bool()>;

class Runner {
public:
  Runner(Interpreter &interpreter, Graph &graph, const Procedure &procedure);
  void run();

private:
  /// A scalar, or an array that is dense.
  struct Slot {
    char *data = nullptr;
    Tensor *array = nullptr;
    /// The place of the statement after which it is there.
    unsigned place = 0;
  };
  /// An element of a dense tensor, or null if it is out of bounds.
  struct Address {
    char *operator()() const;
    Tensor *tensor;
    size_t size;
    SmallVector<const int64_t *, 4> position;
  };
  struct Memory {
    Tensor values, poison;
    bool mayBePoison = false, isMade = false;
  };

  /// Those of the outermost statement that begins at `place`.
  void compile(unsigned place, unsigned end);
  Instruction instructionFor(unsigned place);
  Instruction snapshot(const Statement &statement);
  Instruction store(const Statement &statement);
  Instruction check(const Statement &statement);
  Instruction loop(unsigned place);
  std::vector<Instruction> bodyOf(unsigned first, unsigned end);
  Slot slotOf(Term term);
  Slot compute(Term term);
  Slot computeSlowly(Term term);
  Address addressOf(Tensor *tensor, ArrayRef<Term> position, unsigned &place);
  /// Whether the buffer of a snapshot may change before it is read at `place`.
  bool isStale(unsigned snapshot, unsigned place) const;
  Tensor *snapshotAt(Term state, unsigned place);
  Tensor writable(Tensor tensor);
  char *newScalar(Type type) {
    return static_cast<char *>(storage.Allocate(type.storageBytes(), 16));
  }
  bool pay(uint64_t numInstructions);

  Interpreter &interpreter;
  Graph &graph;
  const Procedure &procedure;
  const std::vector<Statement> &statements = procedure.statements;
  UnsetBits unset{graph};
  std::vector<Memory> memories;
  /// For each statement: the place after its body, the terms that are computed
  /// after it, and its own instruction unless it is a loop.
  std::vector<unsigned> ends;
  std::vector<std::vector<Instruction>> following;
  std::vector<Instruction> own;
  llvm::DenseMap<Term, Slot> slots;
  llvm::DenseMap<Term, Tensor *> copies;
  std::deque<Tensor> tensors;
  llvm::BumpPtrAllocator storage;
  uint64_t unpaid = 0;
};
} // namespace

Runner::Runner(Interpreter &interpreter, Graph &graph,
               const Procedure &procedure)
    : interpreter(interpreter), graph(graph), procedure(procedure),
      memories(procedure.buffers.size()), following(statements.size()),
      own(statements.size()) {
  for (unsigned place = 0; place < statements.size(); ++place) {
    ends.push_back(place + 1);
    for (unsigned around : procedure.loopsAround(place))
      ends[around] = place + 1;
  }
}

char *Runner::Address::operator()() const {
  int64_t offset = 0;
  for (size_t dim = 0; dim < position.size(); ++dim) {
    if (uint64_t(*position[dim]) >= uint64_t(tensor->shape[dim]))
      return nullptr;
    offset += *position[dim] * tensor->strides[dim];
  }
  return tensor->data() + offset * size;
}

static void copy(char *to, const char *from, size_t size) {
  if (size == 4)
    std::memcpy(to, from, 4);
  else if (size == 8)
    std::memcpy(to, from, 8);
  else
    std::memcpy(to, from, size);
}

bool Runner::pay(uint64_t numInstructions) {
  unpaid += numInstructions;
  if (unpaid < instructionsPerCharge)
    return true;
  interpreter.charge(unpaid * instructionCost);
  return interpreter.spend(std::exchange(unpaid, 0) * instructionCost) &&
         interpreter.hasTime();
}

Tensor Runner::writable(Tensor tensor) {
  if (tensor.numElements() > Tensor::maxDenseElements)
    interpreter.stop(Interpreter::OutOfMemory);
  if (!interpreter.spend(tensor.numElements()))
    return Tensor::dense(tensor.type, Shape(tensor.shape.size(), 0));
  tensor.makeWritable();
  return tensor;
}

bool Runner::isStale(unsigned snapshot, unsigned place) const {
  unsigned end = place + 1;
  for (unsigned around : procedure.loopsAround(place))
    end = around > snapshot ? std::max(end, ends[around]) : end;
  if (statements[place].kind == Statement::Loop)
    end = std::max(end, ends[place]);
  return llvm::any_of(llvm::seq(snapshot, end), [&](unsigned between) {
    return statements[between].kind == Statement::Store &&
           statements[between].buffer == statements[snapshot].buffer;
  });
}

Tensor *Runner::snapshotAt(Term state, unsigned place) {
  Slot live = slots.lookup(state);
  if (!isStale(live.place, place))
    return live.array;
  Tensor *&kept = copies[state];
  if (!kept) {
    kept = &tensors.emplace_back();
    following[live.place].insert(following[live.place].begin(),
                                 [this, to = kept, from = live.array] {
                                   *to = writable(*from);
                                   return !interpreter.hasStopped();
                                 });
  }
  return kept;
}

Runner::Address Runner::addressOf(Tensor *tensor, ArrayRef<Term> position,
                                  unsigned &place) {
  Address address{tensor, 0, {}};
  for (Term at : position) {
    Slot slot = slotOf(at);
    address.position.push_back(reinterpret_cast<const int64_t *>(slot.data));
    place = std::max(place, slot.place);
  }
  return address;
}

/// Arrays and unknown functions are left to the Interpreter.
Runner::Slot Runner::computeSlowly(Term term) {
  Terms parts, leaves;
  unsigned place = 0;
  walk(term, [&](Term part) {
    bool isLeaf = part->op == Op::Counter || part->op == Op::State;
    if (part->depth > 0)
      (isLeaf ? leaves : parts).push_back(part);
    if (isLeaf)
      place = std::max(place, slots.lookup(part).place);
    return part->depth > 0 && !isLeaf;
  });
  SmallVector<std::pair<Term, Slot>> bound;
  for (Term leaf : leaves) {
    bound.emplace_back(leaf, slots.lookup(leaf));
    if (leaf->op == Op::State)
      bound.back().second.array = snapshotAt(leaf, place);
  }
  Slot slot{newScalar(term->type), &tensors.emplace_back(), place};
  following[place].emplace_back([=, this] {
    for (const auto &[leaf, from] : bound)
      if (from.array)
        interpreter.bind(leaf, *from.array);
      else
        interpreter.bind(leaf, leaf->type.load(from.data));
    *slot.array = writable(interpreter.recompute(term, parts));
    if (!term->isArray())
      copy(slot.data, slot.array->data(), term->type.storageBytes());
    return !interpreter.hasStopped();
  });
  return slot;
}

Runner::Slot Runner::compute(Term term) {
  if (term->depth == 0 && term->isArray())
    return {nullptr, &tensors.emplace_back(writable(interpreter.array(term)))};
  Slot slot{newScalar(term->type)};
  size_t size = term->type.storageBytes();
  if (term->depth == 0) {
    term->type.store(interpreter.scalar(term), slot.data);
    return slot;
  }
  if (term->op == Op::Nondet)
    return slotOf(term->operands[0]);
  if (term->op == Op::Wrap)
    return slotOf(interpreter.wrapped(term));
  if (term->isArray() || term->op == Op::Opaque)
    return computeSlowly(term);
  if (term->op == Op::Element) {
    Slot array = slotOf(term->operands[0]);
    slot.place = array.place;
    Address address =
        addressOf(array.array, term->operands.drop_front(), slot.place);
    address.size = size;
    if (term->operands[0]->op == Op::State)
      address.tensor = snapshotAt(term->operands[0], slot.place);
    following[slot.place].emplace_back([address, to = slot.data] {
      if (const char *from = address())
        copy(to, from, address.size);
      else
        std::memset(to, 0, address.size);
      return true;
    });
    return slot;
  }
  Lanes lanes{*term, 1, slot.data, {}};
  for (auto [data, operand] : llvm::zip(lanes.operands, term->operands)) {
    Slot given = slotOf(operand);
    data = given.data;
    slot.place = std::max(slot.place, given.place);
  }
  following[slot.place].emplace_back([this, lanes, apply = laneOpFor(*term)] {
    if (apply(lanes))
      return true;
    interpreter.stop(Interpreter::SizeOverflow);
    return false;
  });
  return slot;
}

Runner::Slot Runner::slotOf(Term term) {
  if (auto known = slots.find(term); known != slots.end())
    return known->second;
  Slot slot = compute(term);
  return slots[term] = slot;
}

/// One inside a loop is the buffer itself, unless it is stale.
Instruction Runner::snapshot(const Statement &statement) {
  Memory &memory = memories[statement.buffer];
  if (statement.loop) {
    auto place = unsigned(&statement - statements.data());
    slots[statement.value] = {nullptr, &memory.values, place};
    slots[statement.poison] = {nullptr, &memory.poison, place};
    return nullptr;
  }
  return [&] {
    interpreter.bind(statement.value, writable(memory.values));
    interpreter.bind(statement.poison, memory.mayBePoison
                                           ? writable(memory.poison)
                                           : memory.poison);
    return !interpreter.hasStopped();
  };
}

Instruction Runner::store(const Statement &statement) {
  if (statement.guard->isFalse())
    return nullptr;
  Memory &memory = memories[statement.buffer];
  Scalar element =
      unset.asPoison(Scalar(graph, statement.value, statement.poison));
  unsigned place = 0;
  Terms position = llvm::map_to_vector<4>(
      statement.position, [&](Term at) { return unset.valueOf(at); });
  Address values = addressOf(&memory.values, position, place), poison = values;
  values.size = element.type().storageBytes();
  poison.size = 1;
  poison.tensor = memory.mayBePoison ? &memory.poison : nullptr;
  return [=, guard = slotOf(unset.valueOf(statement.guard)).data,
          value = slotOf(element.value).data,
          isPoison = slotOf(element.poison).data] {
    if (char *to = *guard ? values() : nullptr) {
      copy(to, value, values.size);
      if (poison.tensor)
        *poison() = *isPoison;
    }
    return true;
  };
}

Instruction Runner::check(const Statement &statement) {
  if (!statement.verdict)
    return nullptr;
  Term holds = unset.valueOf(statement.value);
  Slot slot = slotOf(holds->rank == 0 ? graph.element(holds, {}) : holds);
  return [=, this, &statement,
          guard = slotOf(unset.valueOf(statement.guard)).data] {
    if (!*guard || (holds->rank == 0 ? *slot.data : !slot.array->find(false)))
      return true;
    interpreter.bind(statement.verdict,
                     Tensor::splat(Type::boolean(), {}, APInt(1, 0)));
    return false;
  };
}

Instruction Runner::instructionFor(unsigned place) {
  const Statement &statement = statements[place];
  switch (statement.kind) {
  case Statement::Snapshot:
    return snapshot(statement);
  case Statement::Store:
    return store(statement);
  case Statement::Check:
    return check(statement);
  default:
    slotOf(unset.valueOf(statement.guard));
    slotOf(unset.valueOf(statement.value->operands[0]));
    slots[statement.value] = {newScalar(Type::size()), nullptr, place};
    return nullptr;
  }
}

std::vector<Instruction> Runner::bodyOf(unsigned first, unsigned end) {
  std::vector<Instruction> body;
  for (unsigned place = first; place < end; place = ends[place]) {
    if (statements[place].kind == Statement::Loop) {
      body.push_back(loop(place));
      continue;
    }
    if (own[place])
      body.push_back(std::move(own[place]));
    llvm::move(following[place], std::back_inserter(body));
  }
  return body;
}

Instruction Runner::loop(unsigned place) {
  const Statement &statement = statements[place];
  std::vector<Instruction> body = std::move(following[place]);
  llvm::append_range(body, bodyOf(place + 1, ends[place]));
  auto number = [&](Term term) {
    return reinterpret_cast<int64_t *>(slotOf(term).data);
  };
  return [this, body = std::move(body), trip = number(statement.value),
          count = number(unset.valueOf(statement.value->operands[0])),
          guard = slotOf(unset.valueOf(statement.guard)).data] {
    for (*trip = 0; *guard && *trip < *count; ++*trip) {
      for (const Instruction &instruction : body)
        if (!instruction())
          return false;
      if (!pay(body.size() + 1))
        return false;
    }
    return true;
  };
}

void Runner::compile(unsigned place, unsigned end) {
  for (; place < end; ++place)
    own[place] = instructionFor(place);
}

void Runner::run() {
  for (const Statement &statement : statements)
    if (statement.verdict)
      interpreter.bind(statement.verdict,
                       Tensor::splat(Type::boolean(), {}, APInt(1, 1)));
  bool goesOn = true;
  // A statement outside the loops may read what those before it have bound.
  for (unsigned place = 0; place < statements.size(); place = ends[place]) {
    for (const Statement &statement :
         ArrayRef(statements).slice(place, ends[place] - place)) {
      if (statement.kind != Statement::Snapshot &&
          statement.kind != Statement::Store)
        continue;
      const Procedure::Buffer &buffer = procedure.buffers[statement.buffer];
      Memory &memory = memories[statement.buffer];
      if (std::exchange(memory.isMade, true))
        continue;
      Shape shape = interpreter.sizes(buffer.extents);
      memory.values = writable(buffer.values ? interpreter.array(buffer.values)
                                             : Tensor(buffer.type, shape, {}));
      memory.poison = buffer.poison ? interpreter.array(buffer.poison)
                                    : Tensor(Type::boolean(), shape, {});
      memory.mayBePoison = buffer.mayHoldPoison;
      if (memory.mayBePoison)
        memory.poison = writable(memory.poison);
    }
    // After a check has failed, the snapshots only have to be there.
    if (goesOn || statements[place].kind == Statement::Snapshot)
      compile(place, ends[place]);
    if (interpreter.hasStopped())
      return;
    if (goesOn || statements[place].kind == Statement::Snapshot)
      for (const Instruction &instruction : bodyOf(place, ends[place]))
        goesOn &= instruction();
  }
}

void isomer::runProcedure(Interpreter &interpreter, Graph &graph,
                          const Procedure &procedure) {
  if (!interpreter.hasStopped())
    Runner(interpreter, graph, procedure).run();
}
