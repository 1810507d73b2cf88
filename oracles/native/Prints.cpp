#include "oracles/native/Prints.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringSwitch.h"

using namespace isomer;
using guest::Printed;

static constexpr StringRef prefix = "vector.print";

bool isomer::isPrint(const Event &event) {
  return StringRef(event.name).starts_with(prefix) &&
         llvm::all_of(event.arguments, [](Array number) {
           return number.rank() == 0 && number.type().width <= 64;
         });
}

/// Whether it is the same mark or text, or a number of the same kind.
static bool isLike(Printed own, const Event &event,
                   mlir::MLIRContext *context) {
  StringRef what = StringRef(event.name).drop_front(prefix.size()).ltrim();
  if (what.starts_with("\"")) {
    auto text = cast<mlir::StringAttr>(mlir::parseAttribute(what, context));
    return own.kind == Printed::Text &&
           own.bits == Printed::hashOf(text.str().c_str());
  }
  if (event.arguments.empty())
    return own.kind == llvm::StringSwitch<Printed::Kind>(what)
                           .Case("<open>", Printed::Open)
                           .Case("<close>", Printed::Close)
                           .Case("<comma>", Printed::Comma)
                           .Default(Printed::NewLine);
  Type type = event.arguments[0].type();
  if (type.isFloat())
    return own.kind == (type == Type::f64()   ? Printed::F64
                        : type == Type::f32() ? Printed::F32
                        : type == Type::f16() ? Printed::F16
                                              : Printed::BF16);
  // The sign shows only in the text of a negative number.
  return int64_t(own.bits) < 0
             ? own.kind == (what.empty() ? Printed::Signed : Printed::Unsigned)
             : own.kind <= Printed::Unsigned;
}

std::optional<std::string> isomer::bindPrinted(Interpreter &interpreter,
                                               const Program &after,
                                               ArrayRef<Printed> printed,
                                               mlir::MLIRContext *context) {
  size_t count = 0;
  for (const Event &event : after.events) {
    Printed own{};
    if (!event.guard || interpreter.isTrue(event.guard->value)) {
      if (count == printed.size())
        return "prints less than BEFORE";
      if (own = printed[count++]; !isLike(own, event, context))
        return "prints something else than BEFORE, as item " +
               std::to_string(count);
    }
    for (Array standIn : event.arguments)
      interpreter.bind(
          standIn.values,
          Tensor::splat(standIn.type(), {},
                        APInt(64, own.bits).trunc(standIn.type().width)));
  }
  if (count < printed.size())
    return "prints more than BEFORE";
  return std::nullopt;
}
