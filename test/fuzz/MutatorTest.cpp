#include "fuzz/mutators/Mutator.h"
#include "driver/input/Source.h"
#include "fuzz/reducer/Edits.h"

#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace isomer;

namespace {
struct Mutation : testing::Test {
  Mutation() { ProgramGenerator::loadDialects(source.context); }

  Source source{{"empty.mlir"}, {}};
  ProgramGenerator generator = llvm::cantFail(ProgramGenerator::create({}));
  Mutator mutator{generator, source.context};
  Random random{1};
};
} // namespace

TEST_F(Mutation, KeepsProgramsValidOverManyGenerations) {
  std::string parent = "not a program";
  for (int i = 0; i < 3000; ++i) {
    Mutant child = mutator.mutate(parent, random);
    ASSERT_TRUE(child.module) << parent;
    ASSERT_TRUE(mlir::parseSourceString(child.text, &source.context))
        << child.text;
    parent = child.text;
  }
}

TEST_F(Mutation, CrossoverFeedsOneProgramFromTheOther) {
  auto unary = [](const std::string &op) {
    return "func.func @f(%x: f32) -> f32 {\n%r = " + op +
           " %x : f32\nreturn %r : f32\n}";
  };
  bool isChained = false;
  for (int i = 0; i < 10; ++i) {
    Mutant child =
        mutator.crossOver(unary("math.exp"), unary("math.log"), random);
    isChained |= StringRef(child.text).contains("math.log %0");
    EXPECT_TRUE(child.text.empty() || countOps(*child.module) == 2);
  }
  EXPECT_TRUE(isChained);
}
