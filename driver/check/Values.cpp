#include "driver/check/Values.h"
#include "semantics/translate/Types.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <charconv>

using namespace isomer;

/// A remark lists no more elements than this.
static constexpr uint64_t fewElements = 16;
/// A larger tensor is printed as sparse if few of its elements are not zero.
static constexpr uint64_t maxListedElements = 64;

static std::optional<APFloat> floatIn(const APInt &bits, Type type,
                                      mlir::Type declared) {
  if (type.isFloat())
    return APFloat(type.format(), bits);
  if (const auto *format = declared ? smallFormatOf(declared) : nullptr)
    return APFloat(*format, bits);
  return std::nullopt;
}

std::string isomer::formatNumber(const APInt &bits, Type type,
                                 mlir::Type declared) {
  if (type.isBoolean())
    return bits.isOne() ? "true" : "false";
  std::optional<APFloat> value = floatIn(bits, type, declared);
  if (!value)
    return llvm::toString(
        bits, 10, !declared || !scalarTypeOf(declared).isUnsignedInteger());

  const APFloat &number = *value;
  if (number.isNaN())
    return "nan";
  char digits[32];
  std::string text(
      digits,
      (type == Type::f64()
           ? std::to_chars(digits, std::end(digits), number.convertToDouble())
           : std::to_chars(digits, std::end(digits), number.convertToFloat()))
          .ptr);
  // MLIR reads a number as a float only if it has a point.
  if (number.isFinite() && !StringRef(text).contains('.'))
    text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

std::string isomer::formatShape(ArrayRef<int64_t> shape) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::interleaveComma(shape, stream);
  return "[" + text + "]";
}

namespace {
struct Formatter {
  /// `format` of an element, or of both parts of a complex one.
  std::string ofParts(const APInt &bits, auto format) const {
    if (!part)
      return format(bits, tensor.type);
    return "(" + format(bits.trunc(part->width), *part) + ", " +
           format(bits.extractBits(part->width, part->width), *part) + ")";
  }

  std::string number(const APInt &bits) const {
    return ofParts(bits, [&](const APInt &own, Type scalar) {
      return formatNumber(own, scalar, type);
    });
  }

  /// MLIR writes NaN and the infinities as their bits.
  std::string literal(const APInt &bits) const {
    return ofParts(bits, [&](const APInt &own, Type scalar) {
      std::optional<APFloat> value = floatIn(own, scalar, type);
      return value && !value->isFinite() ? "0x" + llvm::toString(own, 16, false)
                                         : formatNumber(own, scalar, type);
    });
  }

  bool isSpecial(const APInt &bits) const {
    return literal(bits) != number(bits);
  }

  std::string nested(Shape &position) const {
    if (position.size() == tensor.shape.size())
      return literal(tensor.at(position));
    SmallVector<std::string> parts;
    for (int64_t i = 0; i < tensor.shape[position.size()]; ++i) {
      position.push_back(i);
      parts.push_back(nested(position));
      position.pop_back();
    }
    return "[" + llvm::join(parts, ", ") + "]";
  }

  /// The positions whose element is not `usual`, if they are few.
  std::optional<std::vector<Shape>> exceptions(const APInt &usual,
                                               uint64_t limit) const {
    std::vector<Shape> found;
    Shape position(tensor.shape.size(), 0);
    if (tensor.numElements() > Tensor::maxDenseElements) {
      if (tensor.type.load(tensor.data()) != usual ||
          tensor.numBytes() != tensor.type.storageBytes())
        return std::nullopt;
      llvm::append_range(found, llvm::make_first_range(tensor.patches));
      return found;
    }
    do
      if (tensor.at(position) != usual)
        found.push_back(position);
    while (found.size() <= limit && nextPosition(position, tensor.shape));
    return found.size() <= limit ? std::optional(found) : std::nullopt;
  }

  std::string list(ArrayRef<Shape> positions, auto format) const {
    return llvm::join(llvm::map_range(positions, format), ", ");
  }

  /// A complex number is written as in `complex.constant`.
  ValueText scalar() const {
    APInt bits = tensor.at({});
    std::string text = literal(bits);
    if (auto complex = dyn_cast<mlir::ComplexType>(type)) {
      auto [re, im] = StringRef(text).trim("()").split(", ");
      text = llvm::formatv("[{0} : {2}, {1} : {2}]", re, im,
                           toText(complex.getElementType()));
    } else if (!tensor.type.isBoolean()) {
      text += " : " + toText(type);
    }
    return {text, isSpecial(bits) ? number(bits) : ""};
  }

  ValueText elements() const {
    APInt first = tensor.type.load(tensor.data());
    auto numberAt = [&](const Shape &at) { return number(tensor.at(at)); };
    if (tensor.numElements() == 0)
      return {"dense<>", ""};
    if (tensor.isSplat())
      return {"dense<" + literal(first) + ">",
              isSpecial(first) ? number(first) : ""};

    if (tensor.numElements() > maxListedElements)
      if (auto set =
              exceptions(APInt(tensor.type.width, 0), tensor.numElements() / 8))
        return {
            "sparse<[" + list(*set, formatShape) + "], [" +
                list(*set,
                     [&](const Shape &at) { return literal(tensor.at(at)); }) +
                "]>",
            ""};
    if (!tensor.patches.empty())
      return {"dense<" + literal(first) + ">",
              "but " +
                  list(llvm::to_vector(llvm::make_first_range(tensor.patches)),
                       [&](const Shape &at) {
                         return formatShape(at) + " is " + numberAt(at);
                       })};

    Shape position;
    ValueText text{"dense<" + nested(position) + ">", ""};
    if (tensor.numElements() <= fewElements &&
        StringRef(text.attribute).contains("0x")) {
      std::vector<Shape> all;
      for (uint64_t i = 0; i < tensor.numElements(); ++i)
        all.push_back(positionAt(i, tensor.shape));
      text.remark = list(all, numberAt);
    }
    return text;
  }

  const Tensor &tensor;
  mlir::Type type;
  std::optional<Type> part = type ? complexPartOf(type) : std::nullopt;
};
} // namespace

/// A memref is written as a tensor, and a scalable vector at its length.
static mlir::Type typeOfValue(mlir::Type type, ArrayRef<int64_t> shape) {
  mlir::Type element = isa<mlir::ShapedType>(type)
                           ? scalarTypeOf(type)
                           : mlir::IndexType::get(type.getContext());
  if (isa<mlir::VectorType>(type) && volume(shape) > 0)
    return mlir::VectorType::get(shape, element);
  return mlir::RankedTensorType::get(shape, element);
}

ValueText isomer::formatValue(const Tensor &values, const Tensor &poison,
                              mlir::Type type) {
  if (isa<mlir::NoneType>(type))
    return {"unit", ""};
  Formatter formatter{values, type};
  bool hasPoison = poison.find(true).has_value();
  if (!isa<mlir::ShapedType>(type) && values.shape.empty())
    return hasPoison ? ValueText{"#ub.poison", ""} : formatter.scalar();

  ValueText text = formatter.elements();
  text.attribute += " : " + toText(typeOfValue(type, values.shape));
  if (hasPoison) {
    auto where = Formatter{poison, {}}.exceptions(APInt(1, 0), fewElements);
    text.remark += text.remark.empty() ? "poison " : "; poison ";
    text.remark += poison.isSplat() ? "everywhere"
                   : where ? "at " + formatter.list(*where, formatShape)
                           : "in many elements";
  }
  return text;
}
