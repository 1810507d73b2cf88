#include "oracles/smt/Encoder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using z3::expr;

/// A larger table is an unknown function.
static constexpr size_t maxTableEntries = 2048;

z3::sort Encoder::sortOf(Type type) {
  if (type.isBoolean())
    return context.bool_sort();
  if (!type.isSize())
    return context.bv_sort(type.width);
  return encoding.sizeWidth ? context.bv_sort(encoding.sizeWidth)
                            : context.int_sort();
}

expr Encoder::constant(Type type, const APInt &bits) {
  if (type.isBoolean())
    return context.bool_val(bits.isOne());
  if (type.isSize())
    return {context, Z3_mk_int64(context, bits.getSExtValue(), sortOf(type))};
  return context.bv_val(llvm::toString(bits, 10, false).c_str(), type.width);
}

expr Encoder::bits(Term term) {
  expr value = (*this)(term);
  return value.is_bool()
             ? ite(value, context.bv_val(1, 1), context.bv_val(0, 1))
             : value;
}

expr Encoder::fromBits(const expr &bits, Type type) {
  return type.isBoolean() ? bits == context.bv_val(1, 1) : bits;
}

expr Encoder::allOf(ArrayRef<expr> conditions) {
  // The standard's `and` takes two operands or more.
  if (encoding.isStandard && conditions.size() < 2)
    return conditions.empty() ? context.bool_val(true) : conditions[0];
  z3::expr_vector all(context);
  for (const expr &condition : conditions)
    all.push_back(condition);
  return mk_and(all);
}

expr Encoder::apply(const std::string &name, ArrayRef<expr> arguments,
                    Type type) {
  z3::sort_vector domain(context);
  z3::expr_vector values(context);
  std::string signature = name;
  for (const expr &argument : arguments) {
    domain.push_back(argument.get_sort());
    values.push_back(argument);
    signature += "." + std::to_string(argument.get_sort().id());
  }
  signature += "." + std::to_string(sortOf(type).id());
  if (!encoding.sizeWidth)
    return context.function(signature.c_str(), domain, sortOf(type))(values);

  // Ackermann's reduction keeps the formula free of functions, so that Z3 can
  // hand all of it to its SAT solver.
  std::vector<Application> &earlier = applications[signature];
  expr result = context.constant(
      (signature + "!" + std::to_string(earlier.size())).c_str(), sortOf(type));
  for (const Application &other : earlier) {
    std::vector<expr> equal;
    for (auto [a, b] : llvm::zip_equal(arguments, other.arguments))
      equal.push_back(a == b);
    constraints.push_back(implies(allOf(equal), result == other.result));
  }
  earlier.push_back({arguments.vec(), result});
  return result;
}

/// An unknown function of the scalar operands. An array is part of the name.
expr Encoder::unknownFunction(Term term, const std::string &name) {
  std::string fullName = name;
  std::vector<expr> arguments;
  for (Term operand : term->operands)
    if (operand->isArray())
      fullName += "@" + std::to_string(operand->id);
    else
      arguments.push_back((*this)(operand));
  return apply(fullName, arguments, term->type);
}

expr Encoder::ofVariable(Term term) {
  expr variable = apply("v" + std::to_string(term->id), {}, term->type);
  if (term->op == Op::Extent)
    constraints.push_back(variable >= 0 &&
                          variable <= (*this)(term->operands[0]));
  if (term->op == Op::Index)
    constraints.push_back(variable >= 0 &&
                          variable < (*this)(term->operands[0]));
  return variable;
}

expr Encoder::ofElement(Term term) {
  Term array = term->operands[0];
  size_t size = array->type.storageBytes();
  if (array->op != Op::Table ||
      graph.blob(array).size() > maxTableEntries * size) {
    expr value = unknownFunction(term, "element");
    if (array->op == Op::Input && graph.inputs()[array->attribute].isFinite)
      constraints.push_back(isFinite(value, term->type));
    return value;
  }

  StringRef entries = graph.blob(array);
  auto lookUp = [&](auto &self, unsigned dim) -> expr {
    if (dim == array->rank) {
      APInt entry = array->type.load(entries.data());
      entries = entries.drop_front(size);
      return constant(array->type, entry);
    }
    expr at = (*this)(term->operands[dim + 1]);
    expr value = constant(array->type, APInt(array->type.width, 0));
    for (int i = 0; i < array->operands[dim]->range.low; ++i)
      value = ite(at == i, self(self, dim + 1), value);
    return value;
  };
  return lookUp(lookUp, 0);
}

static expr resize(const expr &bits, unsigned width, bool isSigned) {
  unsigned own = bits.get_sort().bv_size();
  if (width <= own)
    return bits.extract(width - 1, 0);
  return isSigned ? sext(bits, width - own) : zext(bits, width - own);
}

expr Encoder::toSize(Term integer) {
  if (encoding.sizeWidth)
    return resize(bits(integer), encoding.sizeWidth, /*isSigned=*/true);
  expr value = apply("size" + std::to_string(integer->id), {}, Type::size());
  integerValues[integer] = value;
  return value;
}

expr Encoder::toInteger(const expr &bits, bool isSigned) {
  if (!encoding.isStandard)
    return bv2int(bits, isSigned);
  unsigned width = bits.get_sort().bv_size();
  expr zero = context.int_val(0), sum = zero;
  for (unsigned i = 0; i < width; ++i) {
    expr weight = context.int_val(uint64_t(1) << i);
    sum = sum + ite(bits.extract(i, i) == 1,
                    isSigned && i + 1 == width ? -weight : weight, zero);
  }
  return sum;
}

/// The low 64 bits of `integer`, which are the value of `term`.
expr Encoder::toBits(Term term, const expr &integer) {
  if (!encoding.isStandard)
    return int2bv(64, integer);
  expr bits = apply("bits" + std::to_string(term->id), {}, term->type);
  constraints.push_back(toInteger(bits, /*isSigned=*/false) ==
                        mod(integer, context.int_val("18446744073709551616")));
  return bits;
}

expr Encoder::ofSize(Term term) {
  if (term->op == Op::Convert && term->type.isSize())
    return toSize(term->operands[0]);
  expr a = (*this)(term->operands.front()), b = (*this)(term->operands.back());
  bool isBits = encoding.sizeWidth != 0;
  switch (term->op) {
  case Op::Add:
    return a + b;
  case Op::Sub:
    return a - b;
  case Op::Mul:
    return a * b;
  case Op::Min:
    return ite(a < b, a, b);
  case Op::Max:
    return ite(a < b, b, a);
  case Op::Equal:
    return a == b;
  case Op::Less:
    return a < b;
  case Op::FloorDiv:
    return ite(b > 0, isBits ? (a - smod(a, b)) / b : a / b,
               context.num_val(0, a.get_sort()));
  case Op::Convert:
    return isBits ? a.extract(63, 0) : toBits(term, a);
  default:
    break;
  }
  assert(term->op == Op::Wrap && "no other op is on sizes");
  if (isBits)
    return resize(a.extract(63, 0), encoding.sizeWidth, /*isSigned=*/true);
  expr half = context.int_val(uint64_t(1) << 63);
  return ite(a >= -half && a < half, a, mod(a + half, half + half) - half);
}

static expr countBits(Op op, const expr &x) {
  z3::context &context = x.ctx();
  unsigned width = x.get_sort().bv_size();
  expr count = context.bv_val(op == Op::Ones ? 0 : width, width);
  for (unsigned i = 0; i < width; ++i) {
    unsigned at = op == Op::TrailingZeros ? width - 1 - i : i;
    expr bit = x.extract(at, at);
    count = op == Op::Ones
                ? count + resize(bit, width, /*isSigned=*/false)
                : ite(bit == 1, context.bv_val(width - 1 - i, width), count);
  }
  return count;
}

expr Encoder::ofInteger(Term term) {
  Term first = term->operands.front(), last = term->operands.back();
  if (term->op == Op::Equal)
    return (*this)(first) == (*this)(last);
  if (term->type.isBoolean() && term->op >= Op::And && term->op <= Op::Xor) {
    expr p = (*this)(first), q = (*this)(last);
    return term->op == Op::And ? p && q : term->op == Op::Or ? p || q : p != q;
  }

  expr a = bits(first), b = bits(last);
  auto result = [&](const expr &value) { return fromBits(value, term->type); };
  switch (term->op) {
    // clang-format off
  case Op::Less: return a < b;
  case Op::LessUnsigned: return ult(a, b);
  case Op::Add: return result(a + b);
  case Op::Sub: return result(a - b);
  case Op::Mul: return result(a * b);
  case Op::Min: return result(ite(a < b, a, b));
  case Op::Max: return result(ite(a < b, b, a));
  case Op::Div: return result(a / b);
  case Op::Rem: return result(srem(a, b));
  case Op::DivUnsigned: return result(udiv(a, b));
  case Op::RemUnsigned: return result(urem(a, b));
  case Op::And: return a & b;
  case Op::Or: return a | b;
  case Op::Xor: return a ^ b;
  case Op::ShiftLeft: return result(shl(a, b));
  case Op::ShiftRight: return result(ashr(a, b));
  case Op::ShiftRightUnsigned: return result(lshr(a, b));
  case Op::Convert: return result(resize(a, term->type.width, true));
  case Op::ConvertUnsigned: return result(resize(a, term->type.width, false));
  case Op::LeadingZeros: case Op::TrailingZeros: case Op::Ones: return result(countBits(term->op, a));
  default: llvm_unreachable("no other op is on integers");
    // clang-format on
  }
}

expr Encoder::compute(Term term) {
  assert(!term->isArray() && term->op != Op::Counter && term->op != Op::Unset &&
         "only finished scalars are encoded");
  switch (term->op) {
  case Op::Constant:
    return constant(term->type, term->value);
  case Op::Extent:
  case Op::Index:
  case Op::Accumulator:
    return ofVariable(term);
  case Op::Element:
    return ofElement(term);
  case Op::Opaque:
    return unknownFunction(term, "opaque" + std::to_string(term->attribute));
  case Op::Nondet:
    return ofNondet(term);
  case Op::Bitcast:
    return (*this)(term->operands[0]);
  case Op::Select: {
    expr condition = (*this)(term->operands[0]);
    expr a = (*this)(term->operands[1]);
    return ite(condition, a, (*this)(term->operands[2]));
  }
  default:
    break;
  }
  Type from = term->operands[0]->type;
  if (from.isFloat() || term->type.isFloat())
    return ofFloat(term);
  return from.isSize() || term->type.isSize() ? ofSize(term) : ofInteger(term);
}

expr Encoder::operator()(Term term) {
  if (std::optional<expr> found = known.lookup(term))
    return *found;
  expr result = compute(term);
  known[term] = result;
  return result;
}

/// An input that is one number, so that nothing else can be equal to it.
static bool isScalarInput(Term term) {
  return term->op == Op::Element && term->operands.size() == 1 &&
         term->operands[0]->op == Op::Input;
}

expr Encoder::sideConditions() {
  // Encoding one integer can bring in others, which may use an earlier input.
  for (size_t i = 0; i < integerValues.size(); ++i)
    if (Term integer = integerValues.begin()[i].first; !isScalarInput(integer))
      (*this)(integer);
  expr half = context.int_val(uint64_t(1) << 63);
  for (const auto &[integer, slot] : integerValues) {
    expr value = slot.value_or(half);
    constraints.push_back(value >= -half && value < half);
    if (!known.contains(integer))
      continue;
    bool isExtended =
        (integer->op == Op::Convert || integer->op == Op::ConvertUnsigned) &&
        integer->operands[0]->type.isInteger() &&
        integer->operands[0]->type.width < 64;
    constraints.push_back(
        value == toInteger(bits(isExtended ? integer->operands[0] : integer),
                           !isExtended || integer->op == Op::Convert));
  }
  return allOf(constraints);
}

Terms Encoder::variables() const {
  Terms terms;
  for (Term term : llvm::concat<const Term>(known.keys(), integerValues.keys()))
    if (term->op == Op::Extent || term->op == Op::Index ||
        (term->op == Op::Element && term->operands[0]->op == Op::Input))
      terms.push_back(term);
  return terms;
}

APInt Encoder::valueIn(const z3::model &model, Term term) {
  std::optional<expr> integer = integerValues.lookup(term);
  expr value = model.eval(integer ? *integer : (*this)(term), true);
  if (value.is_bool())
    return {1, value.is_true() ? 1U : 0U};
  StringRef digits = Z3_get_numeral_string(context, value);
  unsigned width = std::max<unsigned>(4 * digits.size() + 1, term->type.width);
  return APInt(width, digits, 10).trunc(term->type.width);
}
