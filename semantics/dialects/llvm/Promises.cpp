// The attributes of a pointer argument.

#include "semantics/dialects/llvm/Llvm.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir::LLVM;

namespace isomer::lowered {

/// The callee gets a copy of what such an argument points to.
static Array passByValue(Translator &b, Array handle, mlir::Type type,
                         mlir::IntegerAttr alignment) {
  Pointer own = allocate(b, type, b.size(1), Buffer::Stack);
  if (alignment)
    own.alignment = std::max<uint64_t>(own.alignment, alignment.getInt());
  withPointer(b, handle, [&](const Pointer &given) {
    copy(b, own, given, b.size(Layout::of(type).value_or(Layout()).size));
    return Arrays();
  });
  return handleOf(b, own);
}

/// How many stores and frees there have been in the memory behind a pointer.
static uint64_t numChangesOf(Translator &b, Array handle) {
  uint64_t count = 0;
  withPointer(b, handle, [&](const Pointer &pointer) {
    View block = pointer.block.value_or(View());
    for (const Target &target : block.targets)
      count += b.buffer(target.buffer).numChanges;
    return Arrays();
  });
  return count;
}

/// Requires what an attribute promises. False if the terms cannot say that.
static bool keep(Translator &b, const Pointer &pointer,
                 mlir::NamedAttribute attribute) {
  StringRef name = attribute.getName();
  auto number = dyn_cast<mlir::IntegerAttr>(attribute.getValue());
  if (name == "llvm.align" && number) {
    assumeAligned(b, pointer, number.getInt());
  } else if (name == "llvm.noundef") {
    requireDefined(b, pointer);
  } else if (name == "llvm.dereferenceable" && number && pointer.block &&
             number.getInt() > 0 && !b.isInParallelLoop()) {
    for (int64_t byte : {int64_t(0), number.getInt() - 1})
      loadScalar(b, pointer, b.size(byte) * 8, Type::integer(8), 8);
  } else {
    // A pointer from outside may be null, which no block stands for.
    return name == "llvm.nonnull" && pointer.block &&
           pointer.offset.value->isZero() &&
           llvm::none_of(pointer.block->targets, [&](const Target &target) {
             return b.buffer(target.buffer).isShared;
           });
  }
  return true;
}

void withPromises(Translator &b, CallOp op, LLVMFuncOp callee,
                  Arrays &arguments, function_ref<void()> call) {
  // Both sides must have such a promise, and it may excuse any difference.
  auto leaveOpen = [&](size_t number, mlir::NamedAttribute attribute) {
    std::string what =
        llvm::formatv("the attribute {0} of argument {1} of @{2}",
                      attribute.getName().strref(), number, callee.getName());
    if (attribute.getName() != "llvm.nonnull")
      b.program.guesses.push_back(what + " has no semantics here yet");
    b.program.unmodelled.insert({"has " + what, toText(attribute.getValue())});
  };
  SmallVector<std::tuple<size_t, mlir::NamedAttribute, uint64_t>> readOnly;
  for (auto [number, argument] : llvm::enumerate(arguments)) {
    if (!isa<LLVMPointerType>(callee.getArgumentTypes()[number]))
      continue;
    if (auto type =
            callee.getArgAttrOfType<mlir::TypeAttr>(number, "llvm.byval"))
      argument = passByValue(
          b, argument, type.getValue(),
          callee.getArgAttrOfType<mlir::IntegerAttr>(number, "llvm.align"));
    for (mlir::NamedAttribute attribute :
         mlir::FunctionOpInterface(callee).getArgAttrs(number)) {
      StringRef name = attribute.getName();
      // An adapter has it on its memref.
      if (name == "llvm.byval" ||
          (name == "llvm.noalias" && op->getParentOp()->hasAttr(adapterKey)))
        continue;
      if (name == "llvm.readonly")
        readOnly.emplace_back(number, attribute, numChangesOf(b, argument));
      else
        withPointer(b, argument, [&](const Pointer &pointer) {
          if (!keep(b, pointer, attribute))
            leaveOpen(number, attribute);
          return Arrays();
        });
    }
  }
  if (!b.failure)
    call();
  for (auto [number, attribute, numChanges] : readOnly)
    if (numChangesOf(b, arguments[number]) != numChanges)
      leaveOpen(number, attribute);
}

} // namespace isomer::lowered
