#include "driver/input/Source.h"
#include "fuzz/generators/ProgramGenerator.h"
#include "semantics/translate/Types.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/SetVector.h"
#include "gtest/gtest.h"

using namespace isomer;

namespace {
struct Generators : testing::Test {
  Generators() {
    mlir::DialectRegistry registry;
    registerDialects(registry);
    context.appendDialectRegistry(registry);
    ProgramGenerator::loadDialects(context);
    Productions table = Productions::all();
    for (const weights::OfFamily &entry : weights::families)
      if (table.families.contains(entry.family))
        topics.insert(entry.topic);
  }

  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> sample(StringRef topic,
                                                        size_t count) {
    ProgramGenerator generator =
        llvm::cantFail(ProgramGenerator::create(topic.str()));
    Random random(1);
    std::vector<mlir::OwningOpRef<mlir::ModuleOp>> programs;
    while (programs.size() < count)
      programs.push_back(generator.generate(context, random));
    return programs;
  }

  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  llvm::SetVector<StringRef> topics;
};
} // namespace

TEST_F(Generators, MakeValidProgramsOfEveryOpThatTheyList) {
  llvm::StringSet<> missing = Productions::all().ops;
  for (StringRef topic : topics)
    for (const auto &program : sample(topic, 2000)) {
      ASSERT_TRUE(succeeded(mlir::verify(*program))) << toText(*program);
      std::string text = toText(*program);
      ASSERT_TRUE(mlir::parseSourceString(text, &context)) << text;
      program.get()->walk([&](mlir::Operation *op) {
        missing.erase(op->getName().getStringRef());
      });
    }
  for (StringRef op : missing.keys())
    ADD_FAILURE() << op.str() << " is never generated";
}

TEST_F(Generators, RepeatWithTheirSeed) {
  for (StringRef topic : topics)
    for (auto [first, second] :
         llvm::zip_equal(sample(topic, 50), sample(topic, 50)))
      ASSERT_EQ(toText(*first), toText(*second));
}
