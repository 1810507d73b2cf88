// Translates a function into the core language, one op at a time.

#ifndef ISOMER_SEMANTICS_TRANSLATE_TRANSLATOR_H
#define ISOMER_SEMANTICS_TRANSLATE_TRANSLATOR_H

#include "semantics/common/RetainedMemory.h"
#include "semantics/core/Lifting.h"
#include "semantics/machine/Machine.h"
#include "semantics/translate/Inputs.h"
#include "semantics/translate/Pointer.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/MapVector.h"

namespace isomer {

class Rules;

/// A Machine that knows the value of each SSA name. Rules receive it as `b`.
class Translator : public Machine {
public:
  Translator(const Rules &rules, Inputs &inputs, FloatPolicy policy)
      : Machine(inputs.graph, policy, inputs.config()), inputs(inputs),
        rules(rules), lifting(graph, {}) {}

  /// That of a memref is its handle.
  Array operator[](mlir::Value value) const { return values.lookup(value); }
  Arrays operator[](mlir::ValueRange range) const;
  Scalar scalar(mlir::Value value) const { return (*this)[value](); }
  View view(mlir::Value memref) { return viewOf((*this)[memref]); }
  /// A shared memref, in this side's buffer.
  View view(const Inputs::Entry &entry);
  /// That buffer, if this side has used the memory.
  std::optional<unsigned> bufferOf(const Inputs::Memory *memory) const {
    const auto *found = sharedBuffers.find(memory);
    return found == sharedBuffers.end() ? std::nullopt
                                        : std::optional(found->second);
  }
  void bind(mlir::Value name, Array value) { values[name] = value; }

  /// A tuple or a struct travels as a handle.
  Array tupleOf(Arrays members);
  Arrays membersOf(Array tuple);
  /// The value, or the members of a tuple and of the tuples in it.
  Arrays leavesOf(Array value, mlir::Type type);

  /// Integers as sizes.
  Scalar sizeOf(Scalar integer);
  /// An equal size, with the arithmetic at its top done on sizes.
  Scalar liftedSize(Scalar size) {
    return {graph, lifting.lift(size.value), size.poison};
  }
  Scalars sizesOf(mlir::ValueRange range);
  Scalars sizesOf(ArrayRef<mlir::OpFoldResult> mixed);

  /// The element type of a value or type that an op's rule is given.
  Type typeOf(mlir::Type type);
  Type typeOf(mlir::Value value) { return typeOf(value.getType()); }
  /// The extents of a ranked type at this vector length, with `dynamic` in the
  /// places of its `?`.
  Scalars extentsOf(mlir::Type type, mlir::ValueRange dynamic = {});
  /// Those of a tensor, a vector or a memref.
  Scalars extentsOf(mlir::Value value);
  /// Some value of that type, for an op that is undefined.
  Array poisonOf(mlir::Type type);
  /// `array` as a value of `type`, whose static extents it must have.
  Array conform(Array array, mlir::Type type);
  /// `view` as a memref of `type`, whose static sizes and layout it must have.
  View conform(View view, mlir::Type type);

  /// Runs a region, and returns what it yields.
  Arrays run(mlir::Region &region, ArrayRef<Array> arguments);
  /// The same for one whose arguments are a position, and then `rest`.
  Arrays runAt(mlir::Region &region, Index position, ArrayRef<Array> rest);
  /// The same for a region that maps positions to one scalar.
  Scalar runAt(mlir::Region &region, Index position);
  /// Runs all of a block but its terminator.
  void enter(mlir::Block &block, ArrayRef<Array> arguments);
  bool isYield(mlir::Operation *op) const;

  /// Applies `body` at each position of operands that must agree in shape. A
  /// scalar operand is used at every position.
  Arrays mapElements(mlir::Operation *op,
                     function_ref<Scalars(ArrayRef<Scalar>)> body);

  Inputs &inputs;
  /// For AFTER, the program of BEFORE.
  const Program *before = nullptr;
  /// The Definitions that it has used, by their text.
  llvm::DenseMap<const void *, mlir::OwningOpRef<mlir::ModuleOp>> definitions;
  /// In the body of a linalg op, the positions of its loops.
  std::optional<Scalars> loopPosition;
  /// The buffer of each shared memory that this side has used.
  llvm::MapVector<const Inputs::Memory *, unsigned> sharedBuffers;
  /// The memref of each global that it has used.
  llvm::MapVector<mlir::Operation *, View> globals;
  /// The pointers that it has made, by their handles.
  std::deque<Pointer> pointers;
  /// Whether TranslationConfig::guessesPositions holds for this side.
  bool guessesPositions = false;
  /// The values with pointers in them that are on the stack, by their buffer
  /// and their offset.
  std::map<std::pair<unsigned, int64_t>, std::pair<mlir::Type, Array>> objects;
  /// The address of each global of the llvm dialect that it has used.
  llvm::DenseMap<mlir::Operation *, Array> addresses;
  /// For a shared buffer, the condition that a call has been given it.
  llvm::DenseMap<unsigned, Scalar> escaped;
  RetainedMemory retained;
  /// A call's result could be a memref that was there before.
  bool mayGetOldMemory = false;
  /// The memrefs that it has allocated.
  std::vector<std::pair<View, mlir::MemRefType>> allocations;
  /// Those that have become tensors, with the op that made each one and the
  /// number of changes that their buffers had by then.
  llvm::MapVector<mlir::Operation *, std::pair<View, uint64_t>> tensorSources;

private:
  bool hasOperands(mlir::Operation *op);
  void translate(mlir::Operation *op);
  /// Makes `op` the one that requirements are charged to.
  void charge(mlir::Operation *op);
  Arrays applyRule(mlir::Operation *op);

  const Rules &rules;
  Lifting lifting;
  llvm::DenseMap<mlir::Value, Array> values;
  llvm::DenseMap<mlir::Operation *, Origin> origins;
  std::vector<Arrays> tuples;
  SmallVector<mlir::Region *> activeRegions;
  /// Whether `failure` already names the op that it is about.
  bool isFailureLocated = false;
};

/// The value of a constant's attribute. Two floats are a complex number.
Array constantOf(Translator &b, mlir::Attribute attribute);

/// Runs a region of several blocks.
Arrays runBlocks(Translator &b, mlir::Region &region,
                 ArrayRef<Array> arguments);

/// The results of an op without semantics: unknown functions of all that it
/// reads, or those of an event. Nothing if the op may do more.
std::optional<Arrays> opaqueResults(Translator &b, mlir::Operation *op);
/// Those unknown functions, for an op that does nothing else.
std::optional<Arrays> unknownResults(Translator &b, mlir::Operation *op);

/// The results of an event whose name is all that the op is, but its operands.
Arrays unknownEffect(Translator &b, mlir::Operation *op);

/// A tensor is a value, but bufferization puts the buffer that it came from in
/// its place. So to use one whose buffer has changed is unmodelled behaviour.
void noteStaleTensors(Translator &b, mlir::Operation *op);

/// Memory has no addresses, so an access may count only on the alignment of an
/// element.
void checkAlignment(Translator &b, std::optional<uint64_t> bytes,
                    mlir::Value base);

/// `file:line:column`, or nothing.
std::string locationOf(mlir::Operation *op);

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_TRANSLATOR_H
