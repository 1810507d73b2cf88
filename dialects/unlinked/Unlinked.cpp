#include "dialects/unlinked/Unlinked.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectRegistry.h"

using namespace mlir;

Attribute isomer::parseAsText(const Dialect &dialect, DialectAsmParser &parser,
                              Type type) {
  Builder &builder = parser.getBuilder();
  return OpaqueAttr::get(builder.getStringAttr(dialect.getNamespace()),
                         parser.getFullSymbolSpec(),
                         type ? type : builder.getNoneType());
}

static constexpr StringLiteral names[] = {"stablehlo", "chlo", "check"};

namespace {
template <size_t Number>
struct UnlinkedDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UnlinkedDialect)

  static StringRef getDialectNamespace() { return names[Number]; }

  explicit UnlinkedDialect(MLIRContext *context)
      : Dialect(names[Number], context, TypeID::get<UnlinkedDialect>()) {
    allowUnknownOperations();
    allowUnknownTypes();
  }
  Attribute parseAttribute(DialectAsmParser &parser, Type type) const override {
    return isomer::parseAsText(*this, parser, type);
  }
};
} // namespace

template <size_t Number = 0>
static void registerFrom(DialectRegistry &registry) {
  if (!registry.getDialectAllocator(names[Number]))
    registry.insert<UnlinkedDialect<Number>>();
  if constexpr (Number + 1 < std::size(names))
    registerFrom<Number + 1>(registry);
}

void isomer::registerUnlinkedDialects(DialectRegistry &registry) {
  registerFrom(registry);
}
