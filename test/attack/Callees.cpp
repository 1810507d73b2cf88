#include "Callees.h"
#include "kernels/guest/Arena.h"
#include "oracles/native/Boundary.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/xxhash.h"

#include <csetjmp>
#include <cstring>

using namespace isomer;
using namespace mlir;

void Outside::start(bool first, int64_t returning) {
  isFirst = first;
  numReturning = returning;
  hasExited = isFull = false;
  numCalls = numWords = numBuffers = 0;
  next = {};
}

static void logWord(Outside &outside, int64_t word) {
  outside.isFull |= outside.numWords == Outside::maxWords;
  if (!outside.isFull)
    outside.words[outside.numWords++] = word;
}

/// All NaNs are one.
static int64_t canonical(uint64_t word, int64_t bits, int64_t fractionBits) {
  word &= llvm::maskTrailingOnes<uint64_t>(bits);
  uint64_t magnitude = word & llvm::maskTrailingOnes<uint64_t>(bits - 1);
  uint64_t infinity = llvm::maskTrailingOnes<uint64_t>(bits - 1 - fractionBits)
                      << fractionBits;
  return fractionBits > 0 && magnitude > infinity ? -1
                                                  : static_cast<int64_t>(word);
}

static size_t bytesOf(const Outside::Buffer &buffer) {
  return llvm::PowerOf2Ceil(llvm::divideCeil(buffer.bits, 8));
}

static void forEachElement(const Outside::Buffer &buffer,
                           function_ref<void(char *)> visit) {
  auto from = [&](auto &self, int64_t dim, char *at) -> void {
    if (dim == buffer.rank)
      return visit(at);
    for (int64_t i = 0; i < buffer.sizes[dim]; ++i)
      self(self, dim + 1,
           at +
               i * buffer.strides[dim] * static_cast<int64_t>(bytesOf(buffer)));
  };
  from(from, 0, buffer.first);
}

static void logBuffer(Outside &outside, const Outside::Buffer &buffer) {
  logWord(outside, buffer.isFreed);
  forEachElement(buffer, [&](char *at) {
    uint64_t word = 0;
    std::memcpy(&word, at, bytesOf(buffer));
    bool isFresh =
        (*at & 0xF0) == 0x70 && llvm::all_equal(ArrayRef(at, bytesOf(buffer)));
    logWord(outside, isFresh
                         ? Outside::unwritten
                         : canonical(word, buffer.bits, buffer.fractionBits));
  });
}

// The machine code finds these by name.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

void attack_dimension(Outside *outside, int64_t size, int64_t stride) {
  logWord(*outside, size);
  outside->next.sizes[outside->next.rank] = size;
  outside->next.strides[outside->next.rank++] = stride;
}

void attack_give(Outside *outside, char *base, int64_t offset, int64_t bits,
                 int64_t fractionBits, int64_t isKept) {
  Outside::Buffer buffer = std::exchange(outside->next, {});
  buffer.bits = bits;
  buffer.fractionBits = fractionBits;
  buffer.base = base;
  buffer.first = base + offset * static_cast<int64_t>(bytesOf(buffer));
  outside->isFull |= outside->numBuffers == Outside::maxBuffers;
  if (!isKept)
    logBuffer(*outside, buffer);
  else if (!outside->isFull)
    outside->buffers[outside->numBuffers++] = buffer;
}

void attack_forget(Outside *outside, char *base) {
  for (Outside::Buffer &buffer :
       MutableArrayRef(outside->buffers).take_front(outside->numBuffers))
    buffer.isFreed |= buffer.base == base;
}

/// Returns a small number, for the callee's results.
int64_t attack_call(Outside *outside, int64_t name) {
  logWord(*outside, name);
  size_t call = outside->numCalls++;
  outside->isFull |= call >= Outside::maxCalls;
  std::bitset<Outside::maxBuffers> &isThere =
      outside->isThere[call % Outside::maxCalls];
  for (size_t i = 0; i < outside->numBuffers; ++i) {
    if (outside->isFirst)
      isThere[i] = !outside->buffers[i].isFreed;
    if (isThere[i])
      logBuffer(*outside, outside->buffers[i]);
  }
  uint64_t count = 3 * call;
  for (size_t i = 0; i < outside->numBuffers; ++i)
    if (const Outside::Buffer &buffer = outside->buffers[i]; isThere[i])
      forEachElement(buffer, [&](char *at) {
        // As a float, it is about 2.
        uint64_t word = 1 + ++count % 5;
        if (buffer.fractionBits > 0)
          word = word << (buffer.fractionBits - 3) | uint64_t(1)
                                                         << (buffer.bits - 2);
        word &= llvm::maskTrailingOnes<uint64_t>(buffer.bits);
        std::memcpy(at, &word, bytesOf(buffer));
      });
  outside->hasExited = static_cast<int64_t>(call) == outside->numReturning;
  if (outside->hasExited || outside->isFull)
    std::longjmp(*static_cast<std::jmp_buf *>(guest::Arena::get().escape), 1);
  return 1 + static_cast<int64_t>(call % 3);
}
}
// NOLINTEND(readability-identifier-naming)

namespace {
struct Linker {
  Value word(int64_t number) {
    return arith::ConstantIntOp::create(b, number, 64);
  }
  Value call(StringRef name, SmallVector<Value> operands,
             bool hasResult = false);
  SmallVector<Value> formatOf(Type element);
  void give(Value buffer, bool isKept);
  void forget(Value buffer);
  void define(func::FuncOp function);

  ModuleOp module;
  Outside &outside;
  ImplicitLocOpBuilder b{module.getLoc(), module.getContext()};
};
} // namespace

Value Linker::call(StringRef name, SmallVector<Value> operands,
                   bool hasResult) {
  operands.insert(operands.begin(), word(reinterpret_cast<int64_t>(&outside)));
  for (Value &operand : operands)
    if (operand.getType().isIndex())
      operand = arith::IndexCastOp::create(b, b.getI64Type(), operand);
  auto callee = module.lookupSymbol<func::FuncOp>(name);
  if (!callee) {
    SmallVector<Type> results(hasResult, b.getI64Type());
    callee = func::FuncOp::create(
        b.getLoc(), name, b.getFunctionType(TypeRange(operands), results));
    callee.setPrivate();
    module.push_back(callee);
  }
  auto made = func::CallOp::create(b, callee, operands);
  return hasResult ? made.getResult(0) : nullptr;
}

SmallVector<Value> Linker::formatOf(Type element) {
  auto real = dyn_cast<FloatType>(element);
  return {word(element.isIndex() ? 64 : element.getIntOrFloatBitWidth()),
          word(real ? real.getFPMantissaWidth() - 1 : 0)};
}

void Linker::give(Value buffer, bool isKept) {
  auto parts = memref::ExtractStridedMetadataOp::create(b, buffer);
  for (auto [size, stride] :
       llvm::zip_equal(parts.getSizes(), parts.getStrides()))
    call("attack_dimension", {size, stride});
  SmallVector<Value> operands{
      memref::ExtractAlignedPointerAsIndexOp::create(b, buffer),
      parts.getOffset()};
  operands.append(formatOf(getElementTypeOrSelf(buffer)));
  operands.push_back(word(isKept));
  call("attack_give", operands);
}

void Linker::forget(Value buffer) {
  call("attack_forget",
       {memref::ExtractAlignedPointerAsIndexOp::create(b, buffer)});
}

void Linker::define(func::FuncOp function) {
  b.setInsertionPointToStart(function.addEntryBlock());
  for (Value argument : function.getArguments()) {
    bool isMemRef = isa<MemRefType>(argument.getType());
    give(isMemRef ? argument : copyToBuffer(b, argument), isMemRef);
  }
  Value number =
      call("attack_call",
           {word(static_cast<int64_t>(llvm::xxh3_64bits(function.getName())))},
           /*hasResult=*/true);
  SmallVector<Value> results;
  for (Type type : function.getResultTypes())
    results.push_back(convertScalarToDtype(b, b.getLoc(), number, type,
                                           /*isUnsignedCast=*/false));
  func::ReturnOp::create(b, results);
}

static bool isWord(Type type) {
  return type.isIndex() ||
         (type.isSignlessIntOrFloat() && type.getIntOrFloatBitWidth() <= 64);
}

bool isomer::linkCallees(ModuleOp module, Outside &outside) {
  auto external =
      llvm::filter_to_vector(module.getOps<func::FuncOp>(),
                             [](func::FuncOp f) { return f.isExternal(); });
  if (external.empty())
    return true;
  Linker linker{module, outside};
  for (func::FuncOp function : external) {
    if (!llvm::all_of(function.getResultTypes(), isWord) ||
        !llvm::all_of(function.getArgumentTypes(), [](Type type) {
          return canCross(type) && isWord(getElementTypeOrSelf(type)) &&
                 !isa<UnrankedMemRefType, UnrankedTensorType>(type);
        }))
      return false;
    linker.define(function);
  }
  SmallVector<Operation *> ends;
  module.walk([&](Operation *op) {
    if (isa<memref::DeallocOp, memref::ReallocOp, memref::AllocaOp>(op))
      ends.push_back(op);
  });
  for (Operation *op : ends) {
    bool isStack = isa<memref::AllocaOp>(op);
    linker.b.setInsertionPoint(isStack ? op->getBlock()->getTerminator() : op);
    linker.forget(isStack ? op->getResult(0) : op->getOperand(0));
  }
  return true;
}
