#include "semantics/dialects/func/LibraryCalls.h"

using namespace isomer;

/// The ReLU of one M×K by K×N product. The operands and the result come in
/// batches, of which the kernel knows only the first.
static Array mlpExternal(Translator &b, Array lhs, Array rhs, Scalar m,
                         Scalar n, Scalar k) {
  b.require((lhs.extent(0) > 0) & (rhs.extent(0) > 0), "a batch is empty");
  b.require((m == lhs.extent(1)) & (n == rhs.extent(2)) & (k == lhs.extent(2)) &
                (k == rhs.extent(1)),
            "M, N and K are not the extents of the operands");
  Scalar zero = b.constant(Type::f32(), 0);
  return b.tabulate(
      {lhs.extent(0), lhs.extent(1), rhs.extent(2)}, [&](Index i) {
        Scalar sum = b.reduce(lhs.extent(2), zero, [&](Index j, Scalar acc) {
          return acc + lhs(i[0], i[1], j[0]) * rhs(i[0], j[0], i[2]);
        });
        // A sum from +0 is never -0, so these are one function. Proofs are
        // short with the form that tosa.clamp has under the policy.
        Scalar relu = b.policy == FloatPolicy::Exact
                          ? select(sum == 0, sum, max(sum, 0))
                          : max(sum, 0);
        return relu.poisonIf(i[0] != 0);
      });
}

static bool isBatch(mlir::Type type) {
  auto tensor = dyn_cast<mlir::RankedTensorType>(type);
  return tensor && tensor.getRank() == 3;
}

bool isomer::isMlpSignature(mlir::FunctionType type) {
  return type.getNumInputs() == 5 && type.getNumResults() == 1 &&
         isBatch(type.getResult(0)) &&
         llvm::all_of(type.getInputs().take_front(2), isBatch) &&
         llvm::all_of(type.getInputs().drop_front(2), [](mlir::Type size) {
           return size.isSignlessInteger(32);
         });
}

std::optional<Arrays> isomer::callLibrary(Translator &b,
                                          mlir::func::CallOp op) {
  if (op.getCallee() != mlpName)
    return std::nullopt;
  if (!isMlpSignature(op.getCalleeType())) {
    b.unsupported("@mlp_external has no contract for this signature");
    return Arrays();
  }

  Array lhs = b[op.getOperand(0)], rhs = b[op.getOperand(1)];
  Type element = b.typeOf(op.getType(0));
  if (!llvm::all_equal({Type::f32(), lhs.type(), rhs.type(), element})) {
    b.require(b.boolean(false), "mlp_external takes and gives only f32");
    return Arrays{b.splat({lhs.extent(0), lhs.extent(1), rhs.extent(2)},
                          b.poison(element))};
  }
  Scalars sizes = b.sizesOf(op.getOperands().drop_front(2));
  return Arrays{mlpExternal(b, lhs, rhs, sizes[0], sizes[1], sizes[2])};
}
