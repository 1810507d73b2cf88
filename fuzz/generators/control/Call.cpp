#include "fuzz/generators/Productions.h"
#include "fuzz/generators/control/Bodies.h"

using namespace isomer;
using namespace mlir;
using namespace mlir::func;

static FuncOp declare(Draft &d, StringRef name, FunctionType type) {
  auto function = FuncOp::create(d, name, type);
  function.setPrivate();
  addSymbol(d, function);
  return function;
}

/// Seldom a constant, as the callee may divide by it. A memref is passed on
/// only where the callee's accesses stay within it.
static Value anyOperand(Draft &d, Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    return d.random.oneIn(3) ? d.chain(type) : d.argument(type);
  Buffer buffer = pickBuffer(d, [&](Buffer other) {
    return other.getType() == type && memref.hasStaticShape();
  });
  return buffer && d.random.oneIn(2) ? buffer : newBuffer(d, memref);
}

static void callInternal(Draft &d) {
  Values passed = anyCarried(d);
  if (d.random.oneIn(3))
    passed.push_back(anyBuffer(d));
  llvm::erase_if(passed, [](Value value) {
    auto shaped = dyn_cast<ShapedType>(value.getType());
    return shaped && !shaped.hasStaticShape();
  });
  FuncOp callee =
      declare(d, "callee", d.getFunctionType(TypeRange(passed), {}));
  d.inside(callee.addEntryBlock(), [&] { ReturnOp::create(d); });

  Draft body(callee, d.random);
  // The callee of a callee runs no productions, or else there might be no end.
  if (d.function.isPublic())
    body.productions = d.productions;
  work(body, anyCarried(body));
  body.finish();

  for (int n = d.random.anyOf({1, 1, 2}); n > 0; --n) {
    for (Type type : callee.getArgumentTypes().drop_front(passed.size()))
      passed.push_back(anyOperand(d, type));
    CallOp::create(d, callee, passed);
    passed.resize(d.random.below(passed.size() + 1));
  }
}

static void callExternal(Draft &d) {
  Values passed = anyCarried(d);
  Buffer buffer = d.random.oneIn(2) ? anyBuffer(d) : Buffer();
  if (buffer) {
    loadOrStore(d, buffer);
    passed.push_back(buffer);
  }
  SmallVector<Type> results(d.random.below(2), d.anyElement());
  FuncOp callee =
      declare(d, "external", d.getFunctionType(TypeRange(passed), results));
  for (int n = d.random.anyOf({1, 1, 2}); n > 0; --n)
    CallOp::create(d, callee, passed);
  if (buffer)
    loadOrStore(d, buffer);
}

void isomer::addCallProductions(Productions &table) {
  using enum Family;
  for (Family family : {Call, Call})
    table.add<CallOp>(family, callInternal);
  table.add<CallOp>(Call, callExternal);
}
