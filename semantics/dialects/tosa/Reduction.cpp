// TOSA's reductions, argmax and matmul.

#include "semantics/dialects/tosa/Numerics.h"
#include "semantics/machine/Layout.h"

namespace isomer::tosa {

namespace {
/// The elements along the axis, at one position of the other dimensions.
struct Line {
  Scalar length;
  function_ref<Scalar(Index)> at;
};
} // namespace

/// The array of `body` of each line, with the axis at extent 1.
template <typename OpT>
static Array alongAxis(Translator &b, OpT op, function_ref<Scalar(Line)> body) {
  Array input = b[op.getInput()];
  unsigned axis = op.getAxis();
  if (!hasAxis(b, input, axis))
    return {};
  return b.tabulate(replaced(input.extents(), axis, b.size(1)), [&](Index i) {
    auto at = [&](Index k) {
      return flushable(b, input(replaced(i, axis, k[0])));
    };
    return body({input.extent(axis), at});
  });
}

template <typename OpT, Op CoreOp, int Init>
static Array reduceWith(Translator &b, OpT op) {
  Scalar init = b.constant(b.typeOf(op.getInput()), Init);
  return alongAxis(b, op, [&](Line line) {
    Scalar result = b.reduce(line.length, init, [&](Index k, Scalar acc) {
      return apply(CoreOp, {acc, line.at(k)});
    });
    return allow(b, result, ZeroSign | Flush | AnyRounding);
  });
}

template <typename OpT, Op CoreOp>
static Array reduceExtremum(Translator &b, OpT op) {
  Extremum best(CoreOp, op.getInput(), op.getNanMode());
  Scalar init = best.neutral(b, b.typeOf(op.getInput()));
  return alongAxis(b, op, [&](Line line) {
    return Extremum::finish(
        b, b.reduce(line.length, init, [&](Index k, Scalar acc) {
          return best(b, acc, line.at(k));
        }));
  });
}

static Array reduceSum(Translator &b, ReduceSumOp op) {
  Type type = b.typeOf(op.getInput());
  Type accumulator = type == Type::bf16() ? Type::f32() : type;
  return alongAxis(b, op, [&](Line line) {
    Scalar sum = b.reduce(
        line.length, b.constant(accumulator, 0), [&](Index k, Scalar acc) {
          return checked(b, Op::Add, acc, convert(line.at(k), accumulator),
                         isSigned(op.getInput()));
        });
    return dotProductBound(b, convert(sum, type), accumulator, line.length,
                           [&](Index k) { return magnitude(line.at(k)); });
  });
}

static Array argMax(Translator &b, ArgMaxOp op) {
  Type type = b.typeOf(op.getType());
  if (type.isFloat())
    b.unsupported("an index cannot be a float");
  Extremum best(Op::Max, op.getInput(), op.getNanMode());
  auto beats = [&](Scalar x, Scalar y) {
    if (!x.type().isFloat())
      return best.isSigned ? x > y : lessUnsigned(y, x);
    return (x > y) |
           (best.ignoresNaN ? isNaN(y) & !isNaN(x) : isNaN(x) & !isNaN(y));
  };

  Array kept = alongAxis(b, op, [&](Line line) {
    b.require(fits(convert(line.length - 1, Type::integer(64)), type,
                   isSigned(op.getOutput())),
              "the index does not fit its type");
    Scalars inits{b.constant(type, 0),
                  best.neutral(b, b.typeOf(op.getInput()))};
    return b.reduce(line.length, inits, [&](Index k, ArrayRef<Scalar> acc) {
      Scalar x = line.at(k), wins = beats(x, acc[1]);
      return Scalars{select(wins, convert(k[0], type), acc[0]),
                     select(wins, x, acc[1])};
    })[0];
  });
  if (b.failure)
    return {};
  Scalars extents = kept.extents();
  extents.erase(extents.begin() + op.getAxis());
  return b.tabulate(extents, [&](Index i) {
    Scalars at(i);
    at.insert(at.begin() + op.getAxis(), b.size(0));
    return kept(at);
  });
}

static Array matmul(Translator &b, MatMulOp op) {
  Array lhs = b[op.getA()], rhs = b[op.getB()];
  Type type = b.typeOf(op.getType());
  Factor left(b, op.getA(), op.getAZp(), type);
  Factor right(b, op.getB(), op.getBZp(), type);
  if (!hasRank(b, lhs, 3) || !hasRank(b, rhs, 3))
    return {};
  b.require(lhs.extent(0) == rhs.extent(0), "the batches differ");
  b.require(lhs.extent(2) == rhs.extent(1), "the inner extents differ");

  Scalar length = lhs.extent(2);
  return b.tabulate(
      {lhs.extent(0), lhs.extent(1), rhs.extent(2)}, [&](Index i) {
        auto x = [&](Index k) { return lhs(i[0], i[1], k[0]); };
        auto y = [&](Index k) { return rhs(i[0], k[0], i[2]); };
        Scalar sum =
            b.reduce(length, b.constant(type, 0), [&](Index k, Scalar acc) {
              return checked(b, Op::Add, acc, left(x(k)) * right(y(k)),
                             isSigned(op.getOutput()));
            });
        return dotProductBound(b, sum, type, length, [&](Index k) {
          return magnitude(x(k)) * magnitude(y(k));
        });
      });
}

void addReductionRules(TosaRules &rules) {
  rules.add<ReduceAllOp>(reduceWith<ReduceAllOp, Op::And, 1>,
                         Elements::Booleans);
  rules.add<ReduceAnyOp>(reduceWith<ReduceAnyOp, Op::Or, 0>,
                         Elements::Booleans);
  rules.add<ReduceProductOp>(reduceWith<ReduceProductOp, Op::Mul, 1>);
  rules.add<ReduceMaxOp>(reduceExtremum<ReduceMaxOp, Op::Max>);
  rules.add<ReduceMinOp>(reduceExtremum<ReduceMinOp, Op::Min>);
  rules.add<ReduceSumOp>(reduceSum);
  rules.add<ArgMaxOp>(argMax);
  rules.add<MatMulOp>(matmul);
}

} // namespace isomer::tosa
