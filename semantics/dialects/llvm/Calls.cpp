// Calls, and the library functions that MLIR's lowerings use.

#include "semantics/common/Calls.h"
#include "semantics/dialects/llvm/Llvm.h"
#include "semantics/machine/Layout.h"
#include "semantics/translate/Attributes.h"
#include "semantics/translate/FunctionPair.h"

using namespace mlir::LLVM;

namespace isomer::lowered {

/// What `malloc` guarantees.
static constexpr uint64_t heapAlignment = 16;

bool isPlain(LLVMFuncOp function) {
  static constexpr StringRef harmless[] = {
      "CConv",         "always_inline", "arg_attrs",      "dso_local",
      "function_type", "inline_hint",   "linkage",        "no_inline",
      "res_attrs",     "sym_name",      "sym_visibility", "unnamed_addr",
      "visibility_"};
  return !function.isVarArg() && function.getCConv() == CConv::C &&
         llvm::is_contained(
             {Linkage::External, Linkage::Internal, Linkage::Private},
             function.getLinkage()) &&
         llvm::all_of(
             function->getAttrDictionary(), [](mlir::NamedAttribute attribute) {
               return llvm::is_contained(harmless, attribute.getName()) ||
                      attribute.getName().strref().contains('.');
             });
}

/// The sizes in the descriptor that a pointer is put into, as far as they have
/// been computed.
static Scalars guessShape(Translator &b, mlir::Value pointer) {
  Scalars sizes;
  for (mlir::Value value = pointer; value;) {
    InsertValueOp next;
    for (mlir::Operation *user : value.getUsers())
      if (auto insert = dyn_cast<InsertValueOp>(user); insert && !next)
        next = insert;
    value = next ? next.getResult() : nullptr;
    if (next && next.getPosition() == ArrayRef<int64_t>{3, std::ssize(sizes)} &&
        next.getValue().getType().isInteger(64) && b[next.getValue()].values)
      sizes.push_back(
          unwrapped(b.liftedSize(b.sizeOf(b.scalar(next.getValue())))));
  }
  return sizes;
}

/// The type whose size the number of bytes is a multiple of, if that is plain.
static mlir::Type elementsInSize(mlir::Value bytes) {
  while (auto sum = bytes.getDefiningOp<AddOp>())
    bytes = sum.getLhs();
  auto size = bytes.getDefiningOp<PtrToIntOp>();
  auto end = size ? size.getArg().getDefiningOp<GEPOp>() : nullptr;
  return end && end.getElemType().isIntOrFloat() ? end.getElemType() : nullptr;
}

/// It never fails. Its block gets the type and the shape that it is used with.
static Array allocateOnHeap(Translator &b, CallOp op) {
  mlir::Value size = op.getArgOperands().back();
  Scalar bytes =
      unwrapped(b.liftedSize(b.definite(b.sizeOf(b.scalar(size)), "the size")));
  Pointer pointer{
      .block = std::nullopt, .offset = b.size(0), .alignment = heapAlignment};
  mlir::Value used = op.getResult();
  if (std::optional<Realignment> rounding = Realignment::of(op);
      rounding && op.getCallee() == "malloc") {
    used = rounding->result;
    bytes = max(bytes - (rounding->bytes - 1), 0);
    pointer.alignment = rounding->bytes;
    pointer.role = Pointer::Allocated;
  }
  if (Term given = b.scalar(op.getArgOperands().front()).value;
      op.getCallee() == "aligned_alloc" && given->isConstant() &&
      given->value.isPowerOf2())
    pointer.alignment = given->value.getZExtValue();
  mlir::Type cell = elementsInSize(size);
  Type element = b.typeOf(cell ? cell : guessElements(used));
  pointer.cellBits = 8 * element.storageBytes();
  Scalars extents = guessShape(b, used);
  // Rounding up costs at most one byte less than is added for it.
  Scalar count = floorDiv(bytes, b.size(element.storageBytes()));
  if (!(product(b, extents) == count).value->isTrue() &&
      !(product(b, extents) == count - 1).value->isTrue())
    extents = {count};
  for (Scalar &extent : extents) {
    b.require(extent >= 0, "an extent is negative");
    extent = {b.graph, extent.value};
  }
  pointer.block = b.allocate(b.splat(extents, b.unset(element)), Buffer::Heap);
  b.setAlignment(*pointer.block, pointer.alignment);
  return handleOf(b, pointer);
}

static void freeBlock(Translator &b, Array handle) {
  withPointer(b, handle, [&](const Pointer &pointer) {
    if (pointer.role == Pointer::Aligned && !b.isAfter)
      b.unsupported("it has no semantics for a pointer that was rounded up");
    requireDefined(b, pointer);
    b.require(b.boolean(pointer.role != Pointer::Aligned) &
                  (pointer.offset == 0),
              "the pointer is not one that was allocated");
    if (pointer.block)
      b.free(*pointer.block);
    return Arrays();
  });
}

/// The memref behind a pointer to its rank and to its descriptor.
static View unrankedAt(Translator &b, Array handle) {
  for (int level = 0; level < 2 && !b.failure; ++level) {
    Arrays loaded =
        withPointer(b, handle, [&](const Pointer &pointer) -> Arrays {
          auto found =
              pointer.block
                  ? b.objects.find({pointer.block->targets[0].buffer, 0})
                  : b.objects.end();
          if (found == b.objects.end() ||
              !StringRef(toText(found->second.first))
                   .starts_with(level == 0 ? "!llvm.struct<(i64, ptr)>"
                                           : "!llvm.struct<(ptr, ptr, i64")) {
            b.unsupported("its operand is no descriptor");
            return {};
          }
          return {load(b, pointer, found->second.first)};
        });
    if (b.failure)
      return {};
    if (level == 1)
      return viewOfDescriptor(b, loaded[0]);
    handle = b.membersOf(loaded[0])[1];
  }
  return {};
}

/// That of MLIR's runtime library.
static void copyMemRef(Translator &b, CallOp op) {
  View source = unrankedAt(b, b[op.getOperand(1)]),
       target = unrankedAt(b, b[op.getOperand(2)]);
  if (b.failure || source.rank() != target.rank() ||
      source.element != target.element ||
      !(b.scalar(op.getOperand(0)) == source.element.storageBytes())
           .value->isTrue())
    return b.unsupported("it has no semantics for such memrefs");
  b.require(isSamePosition(b, source.sizes, target.sizes), "the shapes differ");
  if (!source.isPlainly(target))
    b.requireApart(target, source, "the source overlaps the target",
                   [&](Index i, Index j) { return isSamePosition(b, i, j); });
  b.store(target, b.load(source));
}

static std::optional<Arrays> callLibrary(Translator &b, CallOp op,
                                         LLVMFuncOp callee) {
  std::string type = toText(callee.getFunctionType());
  auto is = [&](StringRef name, StringRef signature) {
    return callee.getName() == name &&
           type == ("!llvm.func<" + signature + ">").str();
  };
  if (is("malloc", "ptr (i64)") || is("aligned_alloc", "ptr (i64, i64)"))
    return Arrays{allocateOnHeap(b, op)};
  if (is("free", "void (ptr)"))
    freeBlock(b, b[op.getOperand(0)]);
  else if (is("memrefCopy", "void (i64, ptr, ptr)"))
    copyMemRef(b, op);
  else if (is("abort", "void ()"))
    b.abortUnless(b.boolean(false));
  else
    return std::nullopt;
  return Arrays();
}

static Arrays call(Translator &b, CallOp op) {
  auto callee = dyn_cast_if_present<LLVMFuncOp>(
      op.getCallee() ? cast<mlir::CallOpInterface>(*op).resolveCallable()
                     : nullptr);
  if (!callee || !isPlain(callee) || op.getCConv() != CConv::C ||
      !op.getOpBundleOperands().empty() ||
      op.getFastmathFlags() != FastmathFlags::none ||
      op.getTailCallKind() != tailcallkind::TailCallKind::None) {
    b.unsupported("such a call or callee has no semantics yet");
    return {};
  }
  Arrays arguments = b[op.getArgOperands()], results;
  if (!callee.isExternal()) {
    b.withStack([&] {
      withPromises(b, op, callee, arguments,
                   [&] { results = inlineCall(b, callee, arguments); });
    });
    return results;
  }
  if (std::optional<Arrays> known = callLibrary(b, op, callee))
    return *known;
  if (llvm::any_of(op->getOperandTypes(), isLlvmObject) ||
      llvm::any_of(op->getResultTypes(), isLlvmObject) ||
      !llvm::all_of(callee->getParentRegion()->getOps<GlobalOp>(),
                    std::mem_fn(&GlobalOp::getConstant))) {
    b.unsupported("a call that can reach memory has no semantics yet");
    return {};
  }
  arguments = enterFunction(b, callee, arguments, /*isBoundary=*/true);
  return leaveFunction(b, callee, arguments,
                       callOut(b, "@" + callee.getName().str(), op, arguments),
                       /*isBoundary=*/true);
}

void addCallRules(Rules &rules) {
  rules.part<LLVMFuncOp>();
  rules.yield<ReturnOp>();
  rules.add<CallOp>(call);
  rules.reads<CallOp>("callee", "CConv", "TailCallKind");
}

} // namespace isomer::lowered

bool isomer::hasSemantics(mlir::FunctionOpInterface function) {
  auto own = dyn_cast<LLVMFuncOp>(*function);
  auto isValue = [](mlir::Type type) {
    return ArrayType::of(type).has_value();
  };
  return own ? lowered::isPlain(own) && own.getLinkage() == Linkage::External &&
                   llvm::all_of(own.getArgumentTypes(), isValue) &&
                   llvm::all_of(own.getResultTypes(), isValue)
             : isa<mlir::func::FuncOp>(*function);
}
