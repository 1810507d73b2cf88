#include "semantics/translate/AttributeReader.h"
#include "semantics/translate/Types.h"
#include "support/Input.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Diagnostics.h"

using namespace isomer;
using mlir::NamedAttribute;

static auto isCalled(StringRef name) {
  return
      [name](NamedAttribute attribute) { return attribute.getName() == name; };
}

void AttributeReader::refuse(StringRef name, const llvm::Twine &why) {
  b.unsupported("its attribute " + (owner.empty() ? "" : owner + ".") + name +
                " " + why);
}

bool AttributeReader::has(StringRef name) const {
  return llvm::any_of(attributes, isCalled(name));
}

mlir::Attribute AttributeReader::read(StringRef name) {
  const auto *found = llvm::find_if(attributes, isCalled(name));
  if (found == attributes.end()) {
    refuse(name, "is missing");
    return {};
  }
  isRead[found - attributes.begin()] = true;
  return found->getValue();
}

void AttributeReader::ignore(StringRef name) {
  if (has(name))
    read(name);
}

bool AttributeReader::wasRead(StringRef name) const {
  return has(name) &&
         isRead[llvm::find_if(attributes, isCalled(name)) - attributes.begin()];
}

void AttributeReader::refuseUnread() {
  for (auto [attribute, isDone] : llvm::zip_equal(attributes, isRead))
    if (!isDone)
      refuse(attribute.getName(), "has no semantics yet");
  for (AttributeReader &reader : nested)
    reader.refuseUnread();
}

bool AttributeReader::flag(StringRef name) {
  auto attribute = get<mlir::BoolAttr>(name);
  return attribute && attribute.getValue();
}

int64_t AttributeReader::toInteger(StringRef name, mlir::Attribute attribute) {
  auto integer = dyn_cast<mlir::IntegerAttr>(attribute);
  std::optional<int64_t> value;
  if (integer && !isa<mlir::BoolAttr>(integer))
    value =
        llvm::APSInt(integer.getValue(), integer.getType().isUnsignedInteger())
            .tryExtValue();
  if (!value)
    refuse(name, "holds what is no integer of 64 bits");
  return value.value_or(0);
}

int64_t AttributeReader::integer(StringRef name) {
  mlir::Attribute attribute = read(name);
  return attribute ? toInteger(name, attribute) : 0;
}

unsigned AttributeReader::dimension(StringRef name, unsigned rank) {
  int64_t value = integer(name);
  if (value >= 0 && value < rank)
    return value;
  refuse(name, "is no dimension of its operand");
  return 0;
}

SmallVector<int64_t> AttributeReader::integers(StringRef name) {
  auto convert = [&](auto entries) {
    SmallVector<int64_t> values;
    for (mlir::Attribute entry : entries)
      values.push_back(toInteger(name, entry));
    return values;
  };
  mlir::Attribute attribute = read(name);
  if (auto list = dyn_cast_if_present<mlir::ArrayAttr>(attribute))
    return convert(list);
  if (auto dense = dyn_cast_if_present<mlir::DenseIntElementsAttr>(attribute);
      dense && dense.getType().getRank() == 1)
    return convert(dense.getValues<mlir::Attribute>());
  if (auto array = dyn_cast_if_present<mlir::DenseI64ArrayAttr>(attribute))
    return llvm::to_vector(array.asArrayRef());
  if (auto array = dyn_cast_if_present<mlir::DenseI32ArrayAttr>(attribute))
    return llvm::to_vector_of<int64_t>(array.asArrayRef());
  refuse(name, "is no list of integers");
  return {};
}

SmallVector<int64_t> AttributeReader::dimensions(StringRef name,
                                                 unsigned rank) {
  SmallVector<int64_t> all = integers(name);
  if (llvm::all_of(all, [&](int64_t dim) {
        return dim >= 0 && dim < rank && llvm::count(all, dim) == 1;
      }))
    return all;
  refuse(name, "is no list of distinct dimensions");
  return {};
}

double AttributeReader::real(StringRef name) {
  auto attribute = get<mlir::FloatAttr>(name);
  if (attribute && attribute.getType().getIntOrFloatBitWidth() > 64)
    refuse(name, "is wider than f64");
  return attribute ? attribute.getValueAsDouble() : 0;
}

StringRef AttributeReader::string(StringRef name) {
  auto attribute = get<mlir::StringAttr>(name);
  return attribute ? attribute.getValue() : "";
}

std::string AttributeReader::body(StringRef name, StringRef kind) {
  mlir::Attribute attribute = read(name);
  std::string text = attribute ? toText(attribute) : "";
  auto [dialect, mnemonic] = kind.split('.');
  StringRef rest = text;
  if (rest.consume_back(">") &&
      (rest.consume_front(("#" + kind + "<").str()) ||
       rest.consume_front(("#" + dialect + "<" + mnemonic + " ").str())))
    return rest.trim().str();
  refuse(name, "is no #" + kind);
  return "";
}

size_t AttributeReader::keyword(StringRef name, StringRef kind,
                                ArrayRef<StringRef> cases) {
  std::string word = body(name, kind);
  const auto *found = llvm::find(cases, word);
  if (found != cases.end())
    return found - cases.begin();
  refuse(name, "is " + word + ", which has no semantics yet");
  return 0;
}

AttributeReader &AttributeReader::fields(StringRef name, StringRef kind) {
  std::string text = "{" + body(name, kind) + "}";
  mlir::DictionaryAttr dictionary;
  if (has(name) && !nestsTooDeeply(text)) {
    mlir::MLIRContext *context = read(name).getContext();
    mlir::ScopedDiagnosticHandler silence(context, [](mlir::Diagnostic &) {});
    dictionary = dyn_cast_if_present<mlir::DictionaryAttr>(
        mlir::parseAttribute(text, context));
  }
  if (!dictionary)
    refuse(name, "is no list of fields");
  return nested.emplace_back(b,
                             dictionary ? llvm::to_vector(dictionary)
                                        : SmallVector<NamedAttribute>(),
                             name);
}
