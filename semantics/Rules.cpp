#include "semantics/Rules.h"
#include "semantics/Extension.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/BuiltinDialect.h"

using namespace isomer;

static Rules collectRules() {
  Rules rules;
  addAffineRules(rules);
  addArithRules(rules);
  addArmSMERules(rules);
  addBranchRules(rules);
  addBufferizationRules(rules);
  addComplexRules(rules);
  addFuncRules(rules);
  addIndexRules(rules);
  addLinalgRules(rules);
  addLinalgAggregateRules(rules);
  addLlvmRules(rules);
  addMathRules(rules);
  addMemRefRules(rules);
  addOnnxRules(rules);
  addQuantRules(rules);
  addScfRules(rules);
  addShapeRules(rules);
  addStableHloRules(rules);
  addTensorRules(rules);
  addTestRules(rules);
  addTosaRules(rules);
  addVectorRules(rules);
  return rules;
}

const Rules &Rules::all() {
  static const Rules rules = collectRules();
  return rules;
}

bool Rules::contains(StringRef name) const {
  return rules.contains(name) || yields.contains(name) || parts.contains(name);
}

/// The tables of plugins for a dialect, which may be null. Rules for a dialect
/// that is not in the build are kept with the builtin one.
static SmallVector<const Rules *, 2> pluginTables(mlir::MLIRContext *context,
                                                  mlir::Dialect *dialect) {
  SmallVector<const Rules *, 2> tables;
  for (mlir::Dialect *owner : {dialect, context->getLoadedDialect("builtin")})
    if (auto *extension =
            owner ? owner->getRegisteredInterface<SemanticsExtension>()
                  : nullptr;
        extension && extension->isCompatible(version))
      tables.push_back(&extension->rules);
  return tables;
}

const Rules &Rules::tableOf(mlir::OperationName name) const {
  for (const Rules *table : pluginTables(name.getContext(), name.getDialect()))
    if (table->contains(name.getStringRef()))
      return *table;
  return *this;
}

const Rules::Rule *Rules::find(mlir::OperationName name) const {
  const llvm::StringMap<Rule> &table = tableOf(name).rules;
  if (auto found = table.find(name.getStringRef()); found != table.end())
    return &found->second;
  return name.hasInterface<mlir::linalg::LinalgOp>() ? &structured : nullptr;
}

const Rules::Rule *Rules::findOwnByName(StringRef name) const {
  auto found = rules.find(name);
  return found != rules.end() && byName.contains(name) ? &found->second
                                                       : nullptr;
}

const Rules::Rule *Rules::findCallee(mlir::MLIRContext *context,
                                     StringRef name) const {
  SmallVector<const Rules *, 2> tables = pluginTables(context, nullptr);
  tables.push_back(this);
  for (const Rules *table : tables)
    if (auto found = table->callees.find(name); found != table->callees.end())
      return &found->second;
  return nullptr;
}

bool Rules::accountsFor(mlir::OperationName op, StringRef attribute) const {
  return &tableOf(op) != this ||
         llvm::is_contained(attributes.lookup(op.getStringRef()), attribute) ||
         llvm::is_contained(attributes.lookup(op.getDialectNamespace()),
                            attribute);
}

bool Rules::isYield(mlir::OperationName name) const {
  return tableOf(name).yields.contains(name.getStringRef());
}

bool Rules::hasSemantics(mlir::OperationName name) const {
  return find(name) || tableOf(name).contains(name.getStringRef());
}

bool Rules::isByName(mlir::OperationName name) const {
  return tableOf(name).byName.contains(name.getStringRef());
}

bool Rules::isPure(mlir::Operation *op) const {
  mlir::OperationName name = op->getName();
  const llvm::StringSet<> &own = tableOf(name).pureOps;
  if (tableOf(name).effects.contains(name.getStringRef()))
    return false;
  if (!own.contains(name.getStringRef()) &&
      !own.contains(name.getDialectNamespace()))
    return mlir::isMemoryEffectFree(op);
  return llvm::all_of(op->getRegions(), [&](mlir::Region &region) {
    return llvm::all_of(region.getOps(), [&](mlir::Operation &nested) {
      return isPure(&nested);
    });
  });
}

bool Rules::hasProperties(mlir::OperationName name) const {
  return tableOf(name).withProperties.contains(name.getDialectNamespace());
}

std::optional<SmallVector<int64_t>>
Rules::boundsOf(mlir::Attribute encoding) const {
  auto opaque = dyn_cast<mlir::OpaqueAttr>(encoding);
  Bounds limits =
      encodings.lookup(opaque ? opaque.getDialectNamespace().strref()
                              : encoding.getDialect().getNamespace());
  return limits ? limits(encoding) : std::nullopt;
}

BitEncodedTypes Rules::bitEncodedTypesOf(mlir::OperationName name) const {
  for (const Rules *table : {&tableOf(name), this})
    for (StringRef key : {name.getStringRef(), name.getDialectNamespace()})
      if (auto found = table->bitEncoded.find(key);
          found != table->bitEncoded.end())
        return found->second;
  return BitEncodedTypes::None;
}

mlir::Type Rules::storageOf(mlir::Type type) const {
  auto opaque = dyn_cast<mlir::OpaqueType>(type);
  if (!opaque && isa<mlir::BuiltinDialect>(type.getDialect()))
    return {};
  StringRef dialect = opaque ? opaque.getDialectNamespace().strref()
                             : type.getDialect().getNamespace();
  SmallVector<const Rules *, 2> tables =
      pluginTables(type.getContext(), &type.getDialect());
  tables.push_back(this);
  for (const Rules *table : tables)
    if (auto found = table->storages.find(dialect);
        found != table->storages.end())
      if (mlir::Type storage = found->second(type);
          storage && !isMemRef(storage))
        return storage;
  return {};
}

std::vector<OpCoverage> isomer::listOps(mlir::MLIRContext &context) {
  context.loadAllAvailableDialects();
  const Rules &rules = Rules::all();
  llvm::StringSet<> covered;
  for (mlir::OperationName name : context.getRegisteredOperations())
    if (rules.hasSemantics(name))
      covered.insert(name.getDialectNamespace());

  std::vector<OpCoverage> ops;
  for (mlir::OperationName name : context.getRegisteredOperations())
    if (covered.contains(name.getDialectNamespace()))
      ops.push_back({name.getStringRef(), rules.hasSemantics(name)});
  SmallVector<const Rules *, 2> tables = pluginTables(&context, nullptr);
  tables.push_back(&rules);
  for (const Rules *table : tables)
    for (StringRef name : table->opsByName().keys())
      if (!context.isOperationRegistered(name))
        ops.push_back({name, true});
  std::ranges::sort(ops, {}, &OpCoverage::name);
  return ops;
}
