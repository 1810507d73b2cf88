// The ops that make pointers.

#include "semantics/dialects/llvm/Llvm.h"
#include "semantics/machine/Layout.h"
#include "semantics/translate/Attributes.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir::LLVM;

namespace isomer::lowered {

static constexpr Type i64 = Type::integer(64);

Array handleOf(Translator &b, Pointer pointer) {
  b.pointers.push_back(std::move(pointer));
  return b.size(std::ssize(b.pointers) - 1);
}

Pointer pointerTo(Translator &b, const View &view) {
  unsigned bytes = view.element.storageBytes();
  View base = view;
  base.layout.offset = b.size(0);
  return {view, view.layout.offset * bytes, 8 * bytes, b.alignmentOf(base)};
}

Arrays withPointer(Translator &b, Array handle,
                   function_ref<Arrays(const Pointer &)> use) {
  Scalar number = handle();
  if (b.failure)
    return {};
  if (number.value->isConstant()) {
    Pointer pointer = b.pointers[number.value->value.getZExtValue()];
    pointer.offset = pointer.offset.poisonIf({b.graph, number.poison});
    return use(pointer);
  }
  ArrayRef<Term> parts = number.value->operands;
  Scalar condition(b.graph, parts[0]);
  Arrays first, second;
  b.when(condition, [&] {
    first = withPointer(b, Scalar(b.graph, parts[1], number.poison), use);
  });
  b.when(!condition, [&] {
    second = withPointer(b, Scalar(b.graph, parts[2], number.poison), use);
  });
  for (auto [x, y] : llvm::zip(first, second))
    x = b.failure ? x : b.choose(condition, x, y);
  return first;
}

/// The same for an op with one result.
static Array mapPointer(Translator &b, mlir::Value value,
                        function_ref<Array(Pointer)> use) {
  Arrays results = withPointer(b, b[value], [&](const Pointer &pointer) {
    return Arrays{use(pointer)};
  });
  return b.failure ? Array() : results[0];
}

/// The extents of nested arrays and of their vector, and what is inside those.
static mlir::Type addExtents(Translator &b, Scalars &extents, mlir::Type type) {
  while (auto array = dyn_cast<LLVMArrayType>(type)) {
    extents.push_back(b.size(int64_t(array.getNumElements())));
    type = array.getElementType();
  }
  return type;
}

/// The block gets the shape of the type, which keeps its proofs short.
static Pointer allocateAs(Translator &b, mlir::Type type, mlir::Type cell,
                          Scalar count, Buffer::Kind kind) {
  std::optional<Layout> layout = Layout::of(type);
  if (!layout) {
    b.unsupported("the type " + toText(type) + " has no layout yet");
    return {std::nullopt, b.size(0)};
  }
  Scalars extents;
  if (!count.value->isOne())
    extents.push_back(count);
  mlir::Type inner = addExtents(b, extents, type);
  Type element = b.typeOf(cell);
  bool isPacked = element.isBoolean() && isa<mlir::VectorType>(inner);
  unsigned cellBits = isPacked ? 1 : 8 * element.storageBytes();
  int64_t innerBits = 8 * Layout::of(inner).value_or(Layout()).size;
  if (innerBits != cellBits)
    extents.push_back(b.size(innerBits / cellBits));
  View block = b.allocate(b.splat(extents, b.unset(element)), kind);
  return {block, b.size(0), cellBits, uint64_t(layout->alignment)};
}

Pointer allocate(Translator &b, mlir::Type type, Scalar count,
                 Buffer::Kind kind) {
  Scalars unused;
  mlir::Type cell = mlir::getElementTypeOrSelf(addExtents(b, unused, type));
  return allocateAs(
      b, type,
      cell.isIntOrFloat() ? cell : mlir::IntegerType::get(type.getContext(), 8),
      count, kind);
}

static Array stackSlot(Translator &b, AllocaOp op) {
  Scalar count = b.definite(
      b.sizeOf(convert(b.scalar(op.getArraySize()), i64, /*isSigned=*/false)),
      "the size");
  b.require(count >= 0, "it is larger than the stack");
  Pointer pointer =
      allocateAs(b, op.getElemType(), guessElements(op), count, Buffer::Stack);
  pointer.alignment = op.getAlignment().value_or(pointer.alignment);
  if (pointer.block &&
      llvm::any_of(op->getUsers(), llvm::IsaPred<LifetimeStartOp>))
    b.setLive(pointer.block->targets[0].buffer, false);
  return handleOf(b, pointer);
}

/// A slot holds nothing when its life begins.
template <bool Begins>
static void markLifetime(Translator &b, mlir::Operation *op) {
  if (!op->getOperand(0).getDefiningOp<AllocaOp>())
    return b.unsupported("its operand is not plainly a slot on the stack");
  withPointer(b, b[op->getOperand(0)], [&](const Pointer &pointer) {
    View block = pointer.block.value_or(View());
    unsigned buffer = block.targets[0].buffer;
    if (auto next = b.objects.lower_bound({buffer, INT64_MIN});
        Begins && next != b.objects.end() && next->first.first == buffer)
      b.unsupported("a slot that holds a pointer has one life only");
    b.setLive(buffer, Begins);
    if (Begins)
      b.store(block, b.splat(block.sizes, b.unset(block.element)));
    return Arrays();
  });
}

/// Blocks have no addresses, so only two pointers into one can be compared, or
/// a block of the function's own with null.
Array comparePointers(Translator &b, ICmpOp op) {
  auto isSame = [&](const Pointer &x, const Pointer &y) {
    auto isFresh = [&](const Pointer &own) {
      return own.block && own.offset.value->isZero() &&
             !b.buffer(own.block->targets[0].buffer).isShared;
    };
    auto isNull = [](const Pointer &own) {
      return !own.block && own.offset.value->isZero();
    };
    bool isPlain = llvm::all_of(std::array{&x, &y}, [](const Pointer *own) {
      return own->promises.empty() &&
             (!own->block || own->block->targets.size() == 1);
    });
    bool isOneBlock = x.block && y.block
                          ? x.role == y.role && x.block->isPlainly(*y.block)
                          : !x.block && !y.block;
    if (!isPlain || op.getPredicate() > ICmpPredicate::ne ||
        !(isOneBlock || (isFresh(x) && isNull(y)) || (isNull(x) && isFresh(y))))
      b.unsupported("an address has no semantics");
    return (apply(Op::Wrap, x.offset) == apply(Op::Wrap, y.offset)) &
           b.boolean(isOneBlock);
  };
  return mapPointer(b, op.getLhs(), [&](const Pointer &x) {
    return mapPointer(b, op.getRhs(), [&](const Pointer &y) -> Array {
      return isSame(x, y) == b.boolean(op.getPredicate() == ICmpPredicate::eq);
    });
  });
}

Scalar unwrapped(Scalar size) {
  if (size.value->op == Op::Wrap)
    size.value = size.value->operands[0];
  return size;
}

/// An index as a size. The flags of its sums and products become conditions on
/// sizes too, which an access in bounds plainly meets.
static Scalar indexOf(Translator &b, mlir::Value value, mlir::Block *block) {
  mlir::Operation *op = value.getDefiningOp();
  if (!isa_and_present<AddOp, MulOp>(op) || op->getBlock() != block ||
      !value.getType().isInteger(64))
    return b.liftedSize(b.sizeOf(convert(b.scalar(value), i64)));
  auto flags = cast<IntegerOverflowFlagsInterface>(op);
  if (flags.hasNoUnsignedWrap() && !flags.hasNoSignedWrap())
    return b.sizeOf(b.scalar(value));
  Scalar x = indexOf(b, op->getOperand(0), block),
         y = indexOf(b, op->getOperand(1), block);
  Op core = isa<AddOp>(op) ? Op::Add : Op::Mul;
  Scalar result = apply(Op::Wrap, apply(core, {unwrapped(x), unwrapped(y)}));
  if (flags.hasNoSignedWrap())
    result = result.poisonIf(result != apply(core, {x, y}));
  if (flags.hasNoUnsignedWrap())
    result = result.poisonIf(
        core == Op::Add
            ? ((x < 0) & (y < 0)) | (((x < 0) | (y < 0)) & (result >= 0))
            : ((x < 0) & ((y < 0) | (y > 1))) | ((y < 0) & (x > 1)));
  return result;
}

static Array elementPointer(Translator &b, GEPOp op) {
  auto has = [&](GEPNoWrapFlags flag) {
    return bitEnumContainsAll(op.getNoWrapFlags(), flag);
  };
  if (!Layout::of(op.getElemType()) ||
      isa<mlir::VectorType>(op.getBase().getType()))
    b.unsupported("it has no semantics for these types yet");
  return mapPointer(b, op.getBase(), [&](Pointer pointer) {
    auto step = [&](Scalar index, int64_t scale) {
      bool isInBounds =
          has(GEPNoWrapFlags::inboundsFlag) && !index.value->isZero();
      if (isInBounds)
        pointer.promises.push_back({b.size(0), 1, pointer.offset, false});
      pointer.offset = pointer.offset + unwrapped(index) * scale;
      if (op.getNoWrapFlags() != GEPNoWrapFlags::none)
        pointer.promises.push_back(
            {index, scale,
             isInBounds ? std::optional(pointer.offset) : std::nullopt,
             has(GEPNoWrapFlags::nuw)});
    };
    mlir::Type type;
    for (auto index : op.getIndices()) {
      auto number = dyn_cast<mlir::IntegerAttr>(index);
      if (isa_and_present<LLVMStructType>(type)) {
        auto [member, offset] = membersOf(type)[number.getInt()];
        step(b.size(offset), 1);
        type = member;
        continue;
      }
      if (type && !isa<LLVMArrayType>(type))
        b.unsupported("an index into a vector has no semantics yet");
      if (b.failure)
        break;
      type =
          type ? cast<LLVMArrayType>(type).getElementType() : op.getElemType();
      int64_t scale = Layout::of(type).value_or(Layout()).size;
      auto value = dyn_cast<mlir::Value>(index);
      if (!value || !isa<mlir::VectorType>(value.getType())) {
        step(value ? indexOf(b, value, op->getBlock())
                   : b.size(number.getInt()),
             scale);
        continue;
      }
      if (pointer.lanes || op.getNoWrapFlags() != GEPNoWrapFlags::none)
        b.unsupported("such a vector of pointers has no semantics yet");
      pointer.lanes = b[value];
      pointer.laneScale = scale;
    }
    return handleOf(b, pointer);
  });
}

static std::optional<int64_t> constantOf(mlir::Value value) {
  if (auto difference = value.getDefiningOp<SubOp>())
    if (auto x = constantOf(difference.getLhs()),
        y = constantOf(difference.getRhs());
        x && y)
      return int64_t(uint64_t(*x) - uint64_t(*y));
  APInt number;
  return matchPattern(value, mlir::m_ConstantInt(&number))
             ? number.trySExtValue()
             : std::nullopt;
}

std::optional<Realignment> Realignment::of(PtrToIntOp address) {
  auto sum = address->hasOneUse() && address.getType().isInteger(64)
                 ? dyn_cast<AddOp>(*address->user_begin())
                 : nullptr;
  if (!sum || sum.getLhs() != address || llvm::range_size(sum->getUses()) != 2)
    return std::nullopt;
  for (mlir::Operation *user : sum->getUsers()) {
    auto rounded = dyn_cast<SubOp>(user);
    auto rest = rounded ? rounded.getRhs().getDefiningOp<URemOp>() : nullptr;
    if (!rest || rounded.getLhs() != sum || rest.getLhs() != sum ||
        !rest->hasOneUse() || !rounded->hasOneUse())
      continue;
    int64_t bytes = constantOf(rest.getRhs()).value_or(0);
    if (auto result = dyn_cast<IntToPtrOp>(*rounded->user_begin());
        result && bytes > 0 && llvm::isPowerOf2_64(bytes) &&
        constantOf(sum.getRhs()) == bytes - 1)
      return Realignment{result, bytes};
  }
  return std::nullopt;
}

std::optional<Realignment> Realignment::of(CallOp call) {
  for (mlir::Operation *user : call->getUsers())
    if (auto address = dyn_cast<PtrToIntOp>(user))
      return of(address);
  return std::nullopt;
}

/// The `malloc` whose result is rounded up here.
static CallOp allocationOf(PtrToIntOp address) {
  auto call = address.getArg().getDefiningOp<CallOp>();
  std::optional<Realignment> own = Realignment::of(address),
                             first =
                                 call ? Realignment::of(call) : std::nullopt;
  return own && first && own->result == first->result &&
                 call.getCallee() == "malloc"
             ? call
             : nullptr;
}

/// A size is worked out as an offset from null. No other address is known.
static Array pointerToInteger(Translator &b, PtrToIntOp op) {
  if (allocationOf(op))
    return b.constant(i64, 0);
  return mapPointer(b, op.getArg(), [&](const Pointer &pointer) -> Array {
    if (pointer.block || pointer.lanes || !pointer.promises.empty() ||
        !op.getType().isInteger())
      b.unsupported("an address has no semantics");
    return convert(convert(apply(Op::Wrap, pointer.offset), i64),
                   b.typeOf(op.getType()), /*isSigned=*/false);
  });
}

static Array integerToPointer(Translator &b, IntToPtrOp op) {
  mlir::Value value = op.getArg();
  while (isa_and_present<SubOp, AddOp>(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  if (auto address = value.getDefiningOp<PtrToIntOp>();
      address && allocationOf(address))
    return mapPointer(b, address.getArg(), [&](Pointer pointer) {
      if (pointer.role != Pointer::Allocated ||
          address->getBlock() != op->getBlock())
        b.unsupported("an address has no semantics");
      pointer.role = Pointer::Aligned;
      return handleOf(b, pointer);
    });
  if (!op.getArg().getType().isInteger(64)) {
    b.unsupported("it has no semantics for this type yet");
    return {};
  }
  return handleOf(b, {std::nullopt, b.sizeOf(b.scalar(op.getArg()))});
}

static Array initialValueOf(Translator &b, GlobalOp global, Index extents,
                            Type type) {
  mlir::Attribute value = global.getValueOrNull();
  if (auto text = dyn_cast_if_present<mlir::StringAttr>(value))
    value = mlir::DenseElementsAttr::get(
        mlir::RankedTensorType::get(
            std::ssize(text.getValue()),
            mlir::IntegerType::get(global.getContext(), 8)),
        ArrayRef(text.getValue().data(), text.size()));
  if (!isa_and_present<mlir::TypedAttr>(value)) {
    b.unsupported("its initial value has no semantics yet");
    return {};
  }
  Array contents = isomer::constantOf(b, value);
  if (!b.failure && contents.type() != type)
    b.unsupported("its initial value has another type");
  if (b.failure || valuesOf(contents.extents()) == valuesOf(extents))
    return contents;
  return reshape(b, contents, extents);
}

static bool isOnlyLoadedFrom(mlir::Operation *address) {
  return llvm::all_of(address->getUsers(), [](mlir::Operation *user) {
    return isa<LoadOp>(user) || (isa<GEPOp>(user) && isOnlyLoadedFrom(user));
  });
}

static bool isNeverWritten(GlobalOp global) {
  auto uses = mlir::SymbolTable::getSymbolUses(global, global->getParentOp());
  return global.getLinkage() != Linkage::External && uses &&
         llvm::all_of(*uses, [](const mlir::SymbolTable::SymbolUse &use) {
           return isa<AddressOfOp>(use.getUser()) &&
                  isOnlyLoadedFrom(use.getUser());
         });
}

/// Earlier calls may have written to it, so it is an input unless nothing can.
static Pointer pointerToGlobal(Translator &b, GlobalOp global) {
  Scalars extents;
  mlir::Type element = addExtents(b, extents, global.getType());
  accountForAttributes(b, global);
  if (!element.isIntOrFloat() || global.getAddrSpace() != 0 ||
      !llvm::is_contained(
          {Linkage::Private, Linkage::Internal, Linkage::External},
          global.getLinkage()))
    b.unsupported("such a global has no semantics yet");
  std::string name = "@" + global.getName().str();
  Type type = b.typeOf(element);
  View view;
  if (b.failure)
    return {std::nullopt, b.size(0)};
  if (global.getValueOrNull() &&
      (global.getConstant() ||
       (isNeverWritten(global) && !b.inputs.hasNamed(name)))) {
    Array contents = initialValueOf(b, global, extents, type);
    if (b.failure)
      return {std::nullopt, b.size(0)};
    Buffer buffer(b, contents, Buffer::Constant);
    buffer.isShared = true;
    view = View::whole(b, b.addBuffer(std::move(buffer)), type, extents,
                       Strided::rowMajor(b, extents));
  } else {
    if (!b.inputs.hasNamed(name) &&
        (b.isAfter || b.config.isForRunning() ||
         llvm::any_of(b.inputs.arguments(),
                      [&](auto &entry) { return b.inputs.mayOverlap(entry); })))
      b.unsupported("a global that may change has no semantics here yet");
    auto shape = llvm::map_to_vector(
        extents, [](Scalar n) { return n.value->value.getSExtValue(); });
    view = b.view(*b.inputs.named(name, mlir::MemRefType::get(shape, element),
                                  global.getConstant() ? Buffer::Constant
                                                       : Buffer::Global));
  }
  Pointer pointer = pointerTo(b, view);
  pointer.alignment = global.getAlignment().value_or(pointer.alignment);
  return pointer;
}

static Array addressOf(Translator &b, AddressOfOp op) {
  auto global = mlir::SymbolTable::lookupNearestSymbolFrom<GlobalOp>(
      op, op.getGlobalNameAttr());
  if (!global) {
    b.unsupported("the address of a function has no semantics yet");
    return {};
  }
  if (b.addresses.contains(global))
    return b.addresses.lookup(global);
  Array handle = handleOf(b, pointerToGlobal(b, global));
  return b.failure ? handle : b.addresses[global] = handle;
}

static void restoreStack(Translator &b, StackRestoreOp op) {
  if (!op.getPtr().getDefiningOp<StackSaveOp>())
    return b.unsupported("its operand is not plainly a saved stack");
  withPointer(b, b[op.getPtr()], [&](const Pointer &saved) {
    b.releaseStack(saved.offset.value->value.getZExtValue());
    return Arrays();
  });
}

void addPointerRules(Rules &rules) {
  rules.add<AllocaOp>(stackSlot);
  rules.add<LifetimeStartOp>(markLifetime<true>);
  rules.add<LifetimeEndOp>(markLifetime<false>);
  rules.add<GEPOp>(elementPointer);
  rules.add<PtrToIntOp>(pointerToInteger);
  rules.add<IntToPtrOp>(integerToPointer);
  rules.add<AddressOfOp>(addressOf);
  rules.part<GlobalOp>();
  // Its offset is only a mark, which the promise keeps from any other use.
  rules.add<StackSaveOp>([](Translator &b, StackSaveOp) {
    return handleOf(b, {.block = std::nullopt,
                        .offset = b.size(b.numBuffers()),
                        .promises = {{b.size(0), 1, std::nullopt, false}}});
  });
  rules.add<StackRestoreOp>(restoreStack);

  rules.reads<AllocaOp>("alignment", "elem_type");
  rules.reads<GEPOp>("elem_type", "rawConstantIndices", "noWrapFlags");
  rules.reads<AddressOfOp>("global_name");
  rules.reads<GlobalOp>("addr_space", "alignment", "constant", "global_type",
                        "linkage", "sym_name", "value");
}

} // namespace isomer::lowered
