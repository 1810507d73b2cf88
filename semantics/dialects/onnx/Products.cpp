// Matrix products.

#include "semantics/common/Einsum.h"
#include "semantics/dialects/onnx/Onnx.h"

#include <numeric>

namespace isomer::onnx {

static constexpr unsigned numbers = integers | floats;

static Array matMul(GraphNode node, const NumberArray &lhs,
                    const NumberArray &rhs) {
  Translator &b = node.b;
  if (lhs.rank() == 0 || rhs.rank() == 0)
    return node.invalid("a factor has rank 0");

  // Each has a batch, and then a matrix or a vector. A vector has the inner
  // axis alone, so it gives the result no rows, or no columns.
  Scalars lhsExtents = lhs.extents(), rhsExtents = rhs.extents();
  Index left = Index(lhsExtents).take_back(2);
  Index right = Index(rhsExtents).take_back(2);
  Index lhsBatch = Index(lhsExtents).drop_back(left.size());
  Index rhsBatch = Index(rhsExtents).drop_back(right.size());
  Index rows = left.drop_back(), columns = right.drop_front();
  b.require(left.back() == right.front(), "the inner extents differ");

  Scalars batch = broadcastExtents(b, lhsBatch, rhsBatch);
  return tabulateNumbers(b, joined(batch, rows, columns), [&](Index i) {
    Index which = i.take_front(batch.size());
    Index row = i.slice(batch.size(), rows.size());
    Index column = i.take_back(columns.size());
    return sumOver(b, lhs.numberType, left.back(), [&](Index k) {
      return lhs[joined(broadcastPosition(which, batch, lhsBatch), row, k)] *
             rhs[joined(broadcastPosition(which, batch, rhsBatch), k, column)];
    });
  });
}

static Array gemm(GraphNode node) {
  Translator &b = node.b;
  NumberArray lhs = node[0], rhs = node[1];
  bool flipsA = node.flag("transA"), flipsB = node.flag("transB");
  double alpha = node.real("alpha", 1), beta = node.real("beta", 1);
  if (!node.takes(numbers, {0, 1, 2}))
    return {};
  if (lhs.rank() != 2 || rhs.rank() != 2)
    return node.invalid("a factor is not a matrix");
  if (node.has(2) && node[2].rank() > 2)
    return node.invalid("the bias has more than two axes");

  Scalars extents{lhs.extent(flipsA), rhs.extent(!flipsB)};
  Scalar length = lhs.extent(!flipsA);
  b.require(length == rhs.extent(flipsB), "the inner extents differ");
  if (node.has(2))
    for (auto [own, wanted] :
         llvm::zip(node[2].extents(), Index(extents).take_back(node[2].rank())))
      b.require((own == wanted) | (own == 1),
                "the bias cannot be broadcast to the product");

  // A factor of 1 changes nothing, and proofs are shorter without it.
  auto scale = [&](double factor, Number x) {
    return factor == 1 ? x : elementOf(b, factor, x.type) * x;
  };
  return tabulateNumbers(b, extents, [&](Index i) {
    Number product =
        scale(alpha, sumOver(b, lhs.numberType, length, [&](Index k) {
                return lhs[flipsA ? joined(k, i[0]) : joined(i[0], k)] *
                       rhs[flipsB ? joined(i[1], k) : joined(k, i[1])];
              }));
    if (!node.has(2))
      return product;
    return product +
           scale(beta,
                 node[2][broadcastPosition(i, extents, node[2].extents())]);
  });
}

static Array einsum(GraphNode node) {
  auto all = llvm::to_vector(llvm::seq(node.op->getNumOperands()));
  Einsum sum(node.b, node.op.string("equation"),
             llvm::map_to_vector(all, [&](unsigned i) { return node[i]; }));
  if (!node.takes(numbers, all))
    return {};
  return tabulateNumbers(node.b, sum.extents, [&](Index i) {
    auto term = [&](Index k) {
      SmallVector<Number> factors = sum.factorsAt(i, k);
      return std::accumulate(factors.begin() + 1, factors.end(), factors[0],
                             std::multiplies());
    };
    return sum.steps.empty()
               ? term({})
               : sumOver(node.b, node[0].numberType, sum.steps, term);
  });
}

/// A list of zero points has one for each row of A, or each column of B.
static Array matMulInteger(GraphNode node) {
  NumberArray lhs = centered(node, 0, 2, -2), rhs = centered(node, 1, 3, -1);
  return node.b.failure ? Array() : matMul(node, lhs, rhs);
}

static Array quantizedMatMul(GraphNode node) {
  NumberArray lhs = dequantized(node, 0, -2), rhs = dequantized(node, 3, -1);
  if (!expect(node.b,
              lhs.numberType == rhs.numberType && lhs.rank() > 0 &&
                  rhs.rank() > 0,
              "its factors do not fit"))
    return {};
  return quantized(node, {node.b, matMul(node, lhs, rhs), lhs.numberType}, 6,
                   -2);
}

void addProductRules(Rules &rules) {
  add(rules, {"MatMul"}, {2}, [](GraphNode node) {
    return node.takes(numbers, {0, 1}) ? matMul(node, node[0], node[1])
                                       : Array();
  });
  add(rules, {"Gemm"}, {2, 3}, gemm);
  add(rules, {"Einsum"}, {1, Arity::any}, einsum);
  add(rules, {"MatMulInteger"}, {2, 4}, matMulInteger);
  add(rules, {"QLinearMatMul"}, {8}, quantizedMatMul);
}

} // namespace isomer::onnx
