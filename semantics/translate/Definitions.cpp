#include "semantics/translate/Definitions.h"
#include "semantics/common/Calls.h"
#include "semantics/translate/Attributes.h"

#include "mlir/Dialect/PDL/IR/PDLOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace isomer;
using mlir::ModuleOp;
using mlir::StringAttr;
using mlir::func::FuncOp;
namespace pdl = mlir::pdl;

static constexpr llvm::StringLiteral opKey = "isomer.op",
                                     calleeKey = "isomer.callee",
                                     whereKey = "isomer.where",
                                     elementwiseKey = "isomer.elementwise",
                                     attributeKey = "isomer.attribute",
                                     depthKey = "isomer.depth";
static constexpr int64_t maxDepth = 16;

static StringRef textOf(mlir::Attribute attribute) {
  auto text = dyn_cast_if_present<StringAttr>(attribute);
  return text ? text.getValue() : "";
}

/// A public function is named after its op, unless it says what it defines.
static StringRef opOf(FuncOp function) {
  if (function->hasAttr(opKey))
    return textOf(function->getAttr(opKey));
  return function.isPublic() && !function->hasAttr(calleeKey)
             ? function.getName()
             : "";
}

static pdl::OperationOp rootOf(pdl::PatternOp pattern) {
  mlir::Value root = pattern.getRewriter().getRoot();
  return root ? root.getDefiningOp<pdl::OperationOp>() : nullptr;
}

static StringRef opOf(pdl::PatternOp pattern) {
  return rootOf(pattern) ? rootOf(pattern).getOpName().value_or("") : "";
}

llvm::Expected<Definitions> Definitions::read(std::string text,
                                              ModuleOp module) {
  Definitions all{std::make_shared<std::string>(std::move(text))};
  std::string fault;
  auto addOp = [&](StringRef name, const llvm::Twine &owner) {
    if (!name.contains('.'))
      fault = (owner + " does not name an op, such as \"dsp.average\"").str();
    all.ops.insert(name.str());
  };
  for (FuncOp function : module.getOps<FuncOp>()) {
    if (function->hasAttr(calleeKey))
      all.callees.insert(textOf(function->getAttr(calleeKey)).str());
    else if (function.isPublic() || function->hasAttr(opKey))
      addOp(opOf(function), "@" + function.getName());
    else
      continue;
    if (function.isExternal())
      fault = ("@" + function.getName() + " has no body").str();
    for (mlir::NamedAttribute attribute : function->getDiscardableAttrs())
      if (!llvm::is_contained({opKey, calleeKey, whereKey, elementwiseKey},
                              attribute.getName().strref()))
        fault = "there is no attribute " + attribute.getName().str();
  }
  module.walk([&](mlir::Operation *op) {
    if (auto pattern = dyn_cast<pdl::PatternOp>(op))
      addOp(opOf(pattern), "the root of a pattern");
    if (op->hasAttr("name") &&
        isa<pdl::ApplyNativeConstraintOp, pdl::ApplyNativeRewriteOp,
            pdl::RewriteOp>(op))
      fault =
          "a pattern calls " + toText(op->getAttr("name")) + ", which is C++";
  });
  if (all.ops.empty() && all.callees.empty())
    fault = "it defines nothing";
  if (!fault.empty())
    return llvm::createStringError(fault);
  return all;
}

/// It lives as long as the Translator, which knows values by their addresses.
static ModuleOp parsed(Translator &b, const std::string &text,
                       mlir::MLIRContext *context) {
  mlir::OwningOpRef<ModuleOp> &module = b.definitions[&text];
  if (!module)
    module = mlir::parseSourceString<ModuleOp>(text, context, "definitions");
  if (!module)
    b.unsupported("its definition cannot be read");
  return module.get();
}

/// Whether each value of the type `given` has the declared shape.
static bool hasShape(mlir::Type given, mlir::Type declared) {
  auto own = dyn_cast<mlir::ShapedType>(given),
       wanted = dyn_cast<mlir::ShapedType>(declared);
  if (!own || !wanted || !wanted.hasRank())
    return !own == !wanted;
  return own.hasRank() && llvm::equal(own.getShape(), wanted.getShape(),
                                      [](int64_t x, int64_t y) {
                                        return x == y ||
                                               mlir::ShapedType::isDynamic(y);
                                      });
}

static bool fits(mlir::Type given, mlir::Type declared) {
  return mlir::getElementTypeOrSelf(given) ==
             mlir::getElementTypeOrSelf(declared) &&
         isa<mlir::TensorType>(given) == isa<mlir::TensorType>(declared) &&
         hasShape(given, declared);
}

/// Nothing unless the function fits the op's types and attributes.
static std::optional<Arrays> applyFunction(Translator &b, GenericOp &op,
                                           FuncOp function) {
  bool isElementwise = function->hasAttr(elementwiseKey);
  auto fitsHere = [&](mlir::Type given, mlir::Type declared) {
    return fits(isElementwise ? mlir::getElementTypeOrSelf(given) : given,
                declared);
  };
  // For each argument, the attribute that it stands for, if any.
  SmallVector<StringRef> names;
  SmallVector<mlir::Type> operands;
  for (auto [i, type] : llvm::enumerate(function.getArgumentTypes())) {
    names.push_back(textOf(function.getArgAttr(i, attributeKey)));
    mlir::Attribute value = attributeOf(op.getOperation(), names.back());
    if (names.back().empty())
      operands.push_back(type);
    else if (!value || !typeOfConstant(value) ||
             !fits(typeOfConstant(value), type))
      return std::nullopt;
  }
  auto where = function->getAttrOfType<mlir::DictionaryAttr>(whereKey);
  ArrayRef<mlir::NamedAttribute> fixed =
      where ? where.getValue() : ArrayRef<mlir::NamedAttribute>();
  if (!llvm::equal(op->getOperandTypes(), operands, fitsHere) ||
      !llvm::equal(op->getResultTypes(), function.getResultTypes(), fitsHere) ||
      !llvm::all_of(fixed, [&](mlir::NamedAttribute wanted) {
        return attributeOf(op.getOperation(), wanted.getName()) ==
               wanted.getValue();
      }))
    return std::nullopt;

  for (mlir::NamedAttribute wanted : fixed)
    op.ignore(wanted.getName());
  auto call = [&](ArrayRef<Array> rest) {
    Arrays arguments;
    for (StringRef name : names)
      arguments.push_back(name.empty()
                              ? rest.consume_front()
                              : constantOf(b, op.get<mlir::Attribute>(name)));
    return b.failure ? Arrays() : inlineCall(b, function, arguments);
  };
  if (!isElementwise)
    return call(b[op->getOperands()]);
  if (op->getNumResults() == 0) {
    b.unsupported("an elementwise definition needs a result");
    return Arrays();
  }
  op.expectOneShape();
  return b.mapElements(op.getOperation(), [&](ArrayRef<Scalar> elements) {
    Arrays results = call(Arrays(elements.begin(), elements.end()));
    Scalars scalars;
    for (auto [i, type] : llvm::enumerate(op->getResultTypes()))
      scalars.push_back(b.failure ? b.poison(b.typeOf(type)) : results[i]());
    return scalars;
  });
}

/// A function in `module` that is nothing but a copy of `op`.
static FuncOp isolated(mlir::Operation *op, ModuleOp module) {
  auto builder = mlir::OpBuilder::atBlockEnd(module.getBody());
  auto function = FuncOp::create(
      builder, op->getLoc(), "",
      builder.getFunctionType(op->getOperandTypes(), op->getResultTypes()));
  auto depth = op->getParentOp()->getAttrOfType<mlir::IntegerAttr>(depthKey);
  function->setAttr(depthKey,
                    builder.getIndexAttr(depth ? depth.getInt() + 1 : 1));
  builder.setInsertionPointToEnd(function.addEntryBlock());
  mlir::Operation *copy = builder.clone(*op);
  copy->setOperands(function.getArguments());
  mlir::func::ReturnOp::create(builder, op->getLoc(), copy->getResults());
  return function;
}

/// Nothing unless the pattern matches, and names each attribute of the op.
static std::optional<Arrays> applyPattern(Translator &b, GenericOp &op,
                                          pdl::PatternOp pattern) {
  mlir::MLIRContext *context = op->getContext();
  mlir::ArrayAttr named = rootOf(pattern).getAttributeValueNames();
  for (mlir::NamedAttribute attribute : attributesOf(op.getOperation()))
    if (!llvm::is_contained(named, attribute.getName()) &&
        !whyHarmless(op->getName(), attribute.getName()))
      return std::nullopt;
  pattern.walk([&](pdl::OperationOp made) {
    context->getOrLoadDialect(made.getOpName().value_or("").split('.').first);
  });
  mlir::OwningOpRef<ModuleOp> alone = ModuleOp::create(pattern.getLoc());
  alone->push_back(pattern.clone());
  mlir::FrozenRewritePatternSet patterns(
      mlir::RewritePatternSet(mlir::PDLPatternModule(std::move(alone))));
  mlir::PatternApplicator applicator(patterns);
  applicator.applyDefaultCostModel();

  FuncOp function =
      isolated(op.getOperation(), pattern->getParentOfType<ModuleOp>());
  mlir::PatternRewriter rewriter(context);
  if (failed(applicator.matchAndRewrite(&function.front().front(), rewriter)))
    return std::nullopt;
  op.ignoreAll();
  mlir::ScopedDiagnosticHandler handler(
      context, [&](mlir::Diagnostic &diagnostic) {
        b.unsupported("its definition gives IR that does not verify: " +
                      diagnostic.str());
      });
  if (function->getAttrOfType<mlir::IntegerAttr>(depthKey).getInt() > maxDepth)
    b.unsupported("its definition does not end");
  return succeeded(mlir::verify(function))
             ? b.run(function.getBody(), b[op->getOperands()])
             : Arrays();
}

/// The first that fits counts, and after those isomer's own rule by name.
static Arrays defineOp(Translator &b, GenericOp &op, const std::string &text) {
  ModuleOp module = parsed(b, text, op->getContext());
  if (!module)
    return {};
  StringRef name = op->getName().getStringRef();
  for (mlir::Operation &definition : module.getOps()) {
    std::optional<Arrays> results;
    if (auto function = dyn_cast<FuncOp>(definition);
        function && opOf(function) == name)
      results = applyFunction(b, op, function);
    if (auto pattern = dyn_cast<pdl::PatternOp>(definition);
        pattern && opOf(pattern) == name)
      results = applyPattern(b, op, pattern);
    if (results)
      return *results;
  }
  if (const Rules::Rule *own = Rules::all().findOwnByName(name)) {
    op.ignoreAll();
    return (*own)(b, op.getOperation());
  }
  b.unsupported("no definition fits its types and attributes");
  return {};
}

/// AFTER is undefined if it passes other elements than the function takes.
static Arrays defineCall(Translator &b, mlir::func::CallOp call,
                         const std::string &text) {
  ModuleOp module = parsed(b, text, call->getContext());
  if (!module)
    return {};
  auto isAlike = [](mlir::Type given, mlir::Type declared) {
    return !isMemRef(given) && hasShape(given, declared);
  };
  auto matches = [&](FuncOp function, auto relation) {
    return textOf(function->getAttr(calleeKey)) == call.getCallee() &&
           llvm::equal(call.getOperandTypes(), function.getArgumentTypes(),
                       relation) &&
           llvm::equal(call.getResultTypes(), function.getResultTypes(),
                       relation);
  };
  for (FuncOp function : module.getOps<FuncOp>())
    if (matches(function, fits))
      return inlineCall(b, function, b[call.getOperands()]);
  if (!b.isAfter ||
      llvm::none_of(module.getOps<FuncOp>(), [&](FuncOp function) {
        return matches(function, isAlike);
      }))
    b.unsupported("@" + call.getCallee() +
                  " has no contract for this signature");
  b.require(b.boolean(false),
            ("@" + call.getCallee() + " takes other elements").str());
  Arrays results;
  for (mlir::Type type : call.getResultTypes())
    results.push_back(b.poisonOf(type));
  return results;
}

void Definitions::addTo(Rules &rules) const {
  for (const std::string &name : ops) {
    rules.add(name, {Arity::any, Arity::any},
              [text = text](Translator &b, GenericOp &op) {
                return defineOp(b, op, *text);
              });
    rules.supports(name, BitEncodedTypes::AsBits);
  }
  for (const std::string &name : callees)
    rules.callee(name, [text = text](Translator &b, mlir::Operation *op) {
      return defineCall(b, cast<mlir::func::CallOp>(op), *text);
    });
}
