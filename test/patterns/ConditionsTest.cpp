// Holds the three forms of the predicate library together: its C++, its
// declarations in PDLL, and what it means to the prover.

#include "fuzz/reducer/Reducer.h"
#include "patterns/instances/Domains.h"
#include "patterns/proof/Meanings.h"
#include "patterns/proof/Sampler.h"
#include "patterns/repair/Pdll.h"
#include "rewrites/predicates/Predicates.h"
#include "semantics/translate/Types.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "gtest/gtest.h"

using namespace mlir;

namespace isomer::patterns {

using predicates::Condition;

static std::string withoutParameterNames(StringRef declaration) {
  std::string text = declaration.str();
  for (llvm::Regex name("[a-z]+: "); name.match(text);)
    text = name.sub("", text);
  return text;
}

TEST(Conditions, AreThoseThatPdllDeclares) {
  std::vector<std::string> declared, listed;
  Chunk file =
      readFiles(ISOMER_SOURCE "/rewrites/predicates/Predicates.pdll")[0];
  for (StringRef line : llvm::split(file.text, '\n'))
    if (line.starts_with("Constraint"))
      declared.push_back(withoutParameterNames(line));
  for (const Condition &condition : Condition::all())
    listed.push_back(withoutParameterNames(declarationOf(condition)));
  llvm::sort(declared);
  llvm::sort(listed);
  EXPECT_EQ(declared, listed);
}

/// All of a narrow integer's, and the hostile ones of any other type.
static SmallVector<TypedAttr> numbersOf(Type type) {
  llvm::SetVector<TypedAttr> all;
  for (int64_t n = 0; type.isInteger() && n < 8; ++n)
    all.insert(cast<TypedAttr>(predicates::getNumberLike(type, n)));
  Domains domains(type.getContext());
  for (uint64_t seed : llvm::seq(80)) {
    Choices choices{.seed = seed};
    all.insert(
        cast<TypedAttr>(domains.number(choices, {0, Aspect::Number}, type)));
  }
  return all.takeVector();
}

/// A function that returns what `compute` makes of each list of arguments.
static OwningOpRef<ModuleOp> tabulate(
    const Condition &condition, Type type,
    function_ref<Value(ImplicitLocOpBuilder &, ArrayRef<TypedAttr>)> compute) {
  ImplicitLocOpBuilder builder(UnknownLoc::get(type.getContext()),
                               type.getContext());
  OwningOpRef<ModuleOp> module = ModuleOp::create(builder);
  builder.setInsertionPointToEnd(module->getBody());
  auto function =
      func::FuncOp::create(builder, "f", builder.getFunctionType({}, {}));
  builder.setInsertionPointToEnd(function.addEntryBlock());
  SmallVector<Value> results;
  SmallVector<TypedAttr> numbers = numbersOf(type);
  for (TypedAttr a : numbers)
    for (TypedAttr b : ArrayRef(numbers).take_front(
             condition.parameters.size() == 2 ? numbers.size() : 1)) {
      Value result = compute(builder, ArrayRef<TypedAttr>{a, b}.take_front(
                                          condition.parameters.size()));
      results.push_back(
          result ? result : symbolOf(builder, builder.getBoolAttr(false)).bits);
    }
  func::ReturnOp::create(builder, results);
  function.setType(builder.getFunctionType({}, TypeRange(results)));
  return module;
}

TEST(Conditions, MeanToTheProverWhatTheyDoInACompiler) {
  Options options{.policy = FloatPolicy::Exact, .timeoutSeconds = 1000};
  Source source(chunkOf(""), options);
  source.context
      .loadDialect<arith::ArithDialect, func::FuncDialect, math::MathDialect>();
  Checker checker(source, options);
  for (const Condition &condition : Condition::all())
    for (StringRef name : {"i1", "i3", "ui3", "index", "f16", "bf16"}) {
      if (!hasMeaning(condition.name))
        continue;
      Type type = parseType(name, &source.context);
      auto inCompiler = tabulate(
          condition, type,
          [&](ImplicitLocOpBuilder &builder, ArrayRef<TypedAttr> numbers) {
            PDLValue result = condition.evaluate(llvm::map_to_vector(
                numbers, [](Attribute x) { return PDLValue(x); }));
            if (!result)
              return Value();
            return symbolOf(builder,
                            condition.isTest()
                                ? builder.getBoolAttr(true)
                                : cast<TypedAttr>(result.cast<Attribute>()))
                .bits;
          });
      auto toProver = tabulate(
          condition, type,
          [&](ImplicitLocOpBuilder &builder, ArrayRef<TypedAttr> numbers) {
            return meaningOf(builder, condition.name,
                             llvm::map_to_vector(numbers, [&](TypedAttr x) {
                               return symbolOf(builder, x);
                             }));
          });
      Result result = checker.decide(*inCompiler, *toProver, 30);
      EXPECT_TRUE(result.verdict == Verdict::Proved ||
                  result.verdict == Verdict::Unchanged)
          << condition.name.str() << " of " << name.str() << ": "
          << result.reason;
    }
}

} // namespace isomer::patterns
