// A rule says which attributes it accounts for. This holds it to its word.

#include "semantics/translate/Attributes.h"
#include "driver/check/Signature.h"
#include "driver/input/Functions.h"
#include "driver/input/Source.h"
#include "fuzz/generators/ProgramGenerator.h"
#include "semantics/Rules.h"
#include "support/Worker.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

#include <map>

using namespace isomer;
using mlir::Attribute;
using mlir::Operation;

namespace {
struct Attributes : testing::Test {
  Attributes();
  void collect(mlir::OwningOpRef<mlir::ModuleOp> module);
  std::vector<Attribute> alternatives(Operation *op, StringRef name);

  Source source{{"test.mlir"}, {}};
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> modules;
  /// Some instances of each op, and the values that each name has had.
  std::map<StringRef, std::vector<Operation *>> instances;
  std::map<StringRef, llvm::SetVector<Attribute>> values;
};
} // namespace

static constexpr size_t maxInstances = 40, maxValues = 24;

void Attributes::collect(mlir::OwningOpRef<mlir::ModuleOp> module) {
  bool isNeeded = false;
  module->walk([&](Operation *op) {
    std::vector<Operation *> &known = instances[op->getName().getStringRef()];
    if (known.size() < maxInstances &&
        op->getParentOfType<mlir::FunctionOpInterface>()) {
      known.push_back(op);
      isNeeded = true;
    }
    for (mlir::NamedAttribute attribute : attributesOf(op))
      values[attribute.getName()].insert(attribute.getValue());
  });
  if (isNeeded)
    modules.push_back(std::move(module));
}

/// Ops that are seldom generated, or met on constants only.
static constexpr llvm::StringLiteral rareOps = R"mlir(
func.func @f(%x: f32, %s: f32, %t: tensor<?x?x?xf32>, %k: tensor<?xf32>) -> (f64, f16, tensor<?x?x?xf32>) {
  %0 = arith.scaling_extf %x, %s : f32, f32 to f64
  %1 = arith.scaling_truncf %x, %s : f32, f32 to f16
  %2 = linalg.pooling_ncw_sum {strides = dense<1> : tensor<1xi64>} ins(%t, %k : tensor<?x?x?xf32>, tensor<?xf32>)
      outs(%t : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %0, %1, %2 : f64, f16, tensor<?x?x?xf32>
}
func.func @g(%z: complex<f32>) -> (complex<f32>, tensor<?xindex>) {
  %0 = complex.atan2 %z, %z : complex<f32>
  %1 = shape.const_witness true
  %2 = shape.assuming %1 -> tensor<?xindex> {
    %3 = shape.const_shape [1, 2] : tensor<2xindex>
    %4 = tensor.cast %3 : tensor<2xindex> to tensor<?xindex>
    shape.assuming_yield %4 : tensor<?xindex>
  }
  return %0, %2 : complex<f32>, tensor<?xindex>
})mlir";

Attributes::Attributes() {
  ProgramGenerator::loadDialects(source.context);
  collect(mlir::parseSourceString<mlir::ModuleOp>(rareOps, &source.context));
  Productions table = Productions::all();
  std::set<std::string> topics;
  for (const weights::OfFamily &entry : weights::families)
    if (table.families.contains(entry.family))
      topics.insert(std::string(entry.topic));
  Random random(1);
  for (const std::string &topic : topics) {
    ProgramGenerator generator =
        llvm::cantFail(ProgramGenerator::create(topic));
    for (int n = 0; n < 1500; ++n)
      collect(generator.generate(source.context, random));
  }
  for (const Chunk &chunk : readChunks(ISOMER_SEMANTICS_TESTS))
    if (auto module = mlir::parseSourceString<mlir::ModuleOp>(chunk.text,
                                                              &source.context))
      collect(std::move(module));
}

/// Null stands for none. Most of them do not verify.
std::vector<Attribute> Attributes::alternatives(Operation *op, StringRef name) {
  mlir::Builder b(op->getContext());
  std::vector<Attribute> all{nullptr, b.getUnitAttr(), b.getBoolAttr(true),
                             b.getBoolAttr(false), b.getI64IntegerAttr(64)};
  for (StringRef text :
       {"#arith.fastmath<fast>", "#llvm.fastmath<fast>",
        "#llvm.loop_annotation<mustProgress = true>", "[{llvm.noundef}]"})
    all.push_back(mlir::parseAttribute(text, op->getContext()));
  Attribute own = op->getAttr(name);
  if (auto dense = dyn_cast_if_present<mlir::DenseIntElementsAttr>(own))
    all.push_back(dense.mapValues(dense.getElementType(),
                                  [](const APInt &x) { return x + 1; }));
  if (auto array = dyn_cast_if_present<mlir::ArrayAttr>(own);
      array && !array.empty() && isa<mlir::IntegerAttr>(array[0]))
    all.push_back(b.getI64ArrayAttr(SmallVector<int64_t>(array.size(), 7)));
  auto isAlike = [&](Attribute other) {
    auto x = dyn_cast_if_present<mlir::DenseArrayAttr>(own),
         y = dyn_cast<mlir::DenseArrayAttr>(other);
    auto typed = dyn_cast_if_present<mlir::TypedAttr>(own);
    return !own || (other.getTypeID() == own.getTypeID() &&
                    (!x || x.size() == y.size()) &&
                    (!typed || typed.getType() ==
                                   cast<mlir::TypedAttr>(other).getType()));
  };
  for (Attribute other : llvm::make_filter_range(values[name], isAlike))
    if (all.size() < maxValues)
      all.push_back(other);
  return all;
}

/// Sets an attribute, or a property that is none.
static bool change(Operation *op, StringRef name, Attribute value) {
  mlir::NamedAttrList properties(cast<mlir::DictionaryAttr>(
      op->getPropertiesAsAttribute()
          ? op->getPropertiesAsAttribute()
          : mlir::DictionaryAttr::get(op->getContext())));
  if (properties.get(name) == value)
    return false;
  if (!value)
    return op->removeAttr(name) != nullptr;
  properties.set(name, value);
  return succeeded(
      op->setPropertiesFromAttribute(properties.getDictionary(op->getContext()),
                                     [&] { return op->emitError(); }));
}

/// Whether the two are other programs. Nothing if the first has no semantics.
static std::optional<bool> differ(mlir::FunctionOpInterface before,
                                  mlir::FunctionOpInterface after) {
  FunctionPair pair({}, FloatPolicy::Spec, {});
  if (llvm::errorToBool(
          pair.inputs.declare(argumentsOf(before, after, [](auto name) {
            return std::to_string(name.getArgNumber());
          }))))
    return std::nullopt;
  pair.translate(before, after, ResultPlaces(before.getNumResults()));
  if (pair.failure)
    return pair.hasBefore ? std::optional(true) : std::nullopt;
  auto summaryOf = [](const Program &program) {
    Terms terms;
    for (Array output : program.outputs())
      terms.append({output.values, output.poison});
    std::vector<std::string> notes = program.opaque;
    llvm::append_range(notes, program.guesses);
    for (const Event &event : program.events)
      notes.push_back(event.name);
    return std::tuple(terms, notes, program.unmodelled, program.guarantees);
  };
  auto isShared = [&](const Requirement &own, const Program &other) {
    return own.isAssumption ||
           llvm::any_of(other.requirements, [&](const Requirement &r) {
             return r.guard == own.guard && r.holds == own.holds;
           });
  };
  return summaryOf(pair.before) != summaryOf(pair.after) ||
         !llvm::all_of(pair.after.requirements,
                       [&](auto &r) { return isShared(r, pair.before); }) ||
         !llvm::all_of(pair.before.requirements,
                       [&](auto &r) { return isShared(r, pair.after); });
}

/// Nothing if the change is not valid. A named linalg op gets its body from its
/// attributes when it is read, so both go through text.
static std::optional<bool> matters(Operation *op, StringRef name,
                                   Attribute value) {
  auto module = op->getParentOfType<mlir::ModuleOp>();
  mlir::IRMapping copies;
  mlir::OwningOpRef<mlir::ModuleOp> changed =
      cast<mlir::ModuleOp>(module->clone(copies));
  Operation *copy = copies.lookup(op);
  copy->removeAttr("linalg.memoized_indexing_maps");
  if (!change(copy, name, value))
    return std::nullopt;
  // Few convolutions have room for another stride, and its rule checks that.
  if (isa<mlir::linalg::ConvolutionOpInterface>(op) &&
      isa_and_present<mlir::DenseIntElementsAttr>(value) && op->getAttr(name) &&
      cast<mlir::TypedAttr>(op->getAttr(name)).getType() ==
          cast<mlir::TypedAttr>(value).getType())
    return differ(op->getParentOfType<mlir::FunctionOpInterface>(),
                  copy->getParentOfType<mlir::FunctionOpInterface>());
  if (failed(mlir::verify(*changed)) ||
      printWhole(*changed) == printWhole(module))
    return std::nullopt;
  changed = mlir::parseSourceString<mlir::ModuleOp>(printWhole(*changed),
                                                    op->getContext());
  if (!changed)
    return std::nullopt;
  auto function = op->getParentOfType<mlir::FunctionOpInterface>();
  return differ(function, functionsOf(*changed, function.getName()).front().op);
}

/// The types say the same, but for extents of 1, where it makes no difference.
static bool repeatsTypes(StringRef op, StringRef name) {
  return name == "reassociation" || name == "gather_dims" ||
         name == "per_channel" || op == "onnx.NoValue";
}

TEST_F(Attributes, MatterOrAreKnownToBeHarmless) {
  unsigned numMattering = 0;
  for (const OpCoverage &covered : listOps(source.context)) {
    mlir::OperationName kind(covered.name, &source.context);
    if (!Rules::all().find(kind))
      continue;
    std::set<StringRef> names(kind.getAttributeNames().begin(),
                              kind.getAttributeNames().end());
    for (Operation *op : instances[covered.name])
      for (mlir::NamedAttribute attribute : attributesOf(op))
        names.insert(attribute.getName());

    for (StringRef name : names) {
      if (whyHarmless(kind, name) || repeatsTypes(covered.name, name) ||
          !Rules::all().accountsFor(kind, name))
        continue;
      EXPECT_FALSE(instances[covered.name].empty())
          << covered.name.str() << " is never met";
      bool isChanged = false, hasMattered = false;
      for (Operation *op : instances[covered.name]) {
        // Some verifiers crash.
        auto attempt = [&](const Channel &channel) {
          Channel::silence();
          for (Attribute value : alternatives(op, name))
            if (std::optional<bool> result = matters(op, name, value))
              channel.send(*result ? "matters" : "ignored");
        };
        runWorker({60}, attempt, [&](StringRef result) {
          isChanged = true;
          return !(hasMattered = result == "matters");
        });
        if (hasMattered)
          break;
      }
      numMattering += hasMattered;
      // One that the verifier ties to the op's types cannot change alone.
      EXPECT_EQ(isChanged, hasMattered)
          << covered.name.str() << " ignores " << name.str();
    }
  }
  EXPECT_GT(numMattering, 300U);
}

TEST_F(Attributes, MakeAnOpOpaqueIfNoRuleKnowsThem) {
  for (const auto &[name, ops] : instances)
    if (!ops.empty() && Rules::all().find(ops.front()->getName())) {
      EXPECT_TRUE(llvm::any_of(ops, [&](Operation *op) {
        auto function = op->getParentOfType<mlir::FunctionOpInterface>();
        mlir::IRMapping copies;
        mlir::OwningOpRef<Operation *> module =
            function->getParentOp()->clone(copies);
        copies.lookup(op)->setAttr("mine.promise",
                                   mlir::UnitAttr::get(op->getContext()));
        return differ(function, cast<mlir::FunctionOpInterface>(
                                    copies.lookup(function.getOperation())))
            .value_or(false);
      })) << name.str();
    }
}
