#include "Loaded.h"
#include "driver/pipeline/Pipeline.h"
#include "kernels/mlp/IreePlugin.h"
#include "kernels/mlp/MlpExternal.h"
#include "oracles/native/Binary.h"
#include "oracles/native/qemu/Qemu.h"

#include <Eigen/Core>
#include <gtest/gtest.h>

#include <random>
#include <span>

using namespace isomer;

static std::span<float> floatsOf(const Tensor &tensor) {
  return {reinterpret_cast<float *>(tensor.data()), tensor.numElements()};
}

static Tensor randomTensor(ArrayRef<int64_t> shape, ArrayRef<float> choices,
                           std::mt19937 &random) {
  Tensor tensor = Tensor::dense(Type::f32(), shape);
  for (float &element : floatsOf(tensor))
    element = choices[random() % choices.size()];
  return tensor;
}

TEST(MlpExternal, HasTheDocumentedLayouts) {
  EXPECT_EQ(sizeof(MlpParameters), 64U);
  EXPECT_EQ(offsetof(MlpParameters, rhs), 16U);
  EXPECT_EQ(offsetof(MlpParameters, m), 32U);
  EXPECT_EQ(offsetof(MlpParameters, k), 40U);
  EXPECT_EQ(offsetof(MlpParameters, result), 48U);
  EXPECT_EQ(sizeof(IreeMlpParameters), 64U);
  EXPECT_EQ(offsetof(IreeMlpParameters, result), 32U);
  EXPECT_EQ(offsetof(IreeMlpParameters, m), 48U);
  EXPECT_EQ(offsetof(IreeMlpParameters, doRelu), 60U);
}

TEST(MlpExternal, IsResolvedAsAPluginOfIree) {
  EXPECT_EQ(iree_hal_executable_plugin_query(0, nullptr), nullptr);
  const auto *plugin = reinterpret_cast<const iree::Plugin *>(
      iree_hal_executable_plugin_query(1, nullptr));
  ASSERT_NE(plugin, nullptr);
  void *self = nullptr;
  ASSERT_EQ(plugin->load(nullptr, 0, nullptr, &self), iree::Ok);

  const char *names[] = {"mlp_external", "?optional", "required"};
  void *functions[3] = {}, *contexts[3] = {};
  iree::Imports imports{2, names, functions, contexts};
  uint32_t resolution = 0;
  EXPECT_EQ(plugin->resolve(self, &imports, &resolution), iree::Ok);
  EXPECT_EQ(functions[0], reinterpret_cast<void *>(mlp_external_iree));
  EXPECT_EQ(functions[1], nullptr);
  EXPECT_EQ(resolution, iree::missesOptional);
  imports.count = 3;
  EXPECT_EQ(plugin->resolve(self, &imports, &resolution), iree::NotFound);
  plugin->unload(self);
}

static constexpr float untouched = 77;

/// The elements of `tensor`, `offset` floats into a longer buffer.
static std::vector<float> padded(const Tensor &tensor, size_t offset) {
  std::vector<float> buffer(offset + tensor.numElements() + 4, untouched);
  llvm::copy(floatsOf(tensor), buffer.data() + offset);
  return buffer;
}

// Sums of these values are exact in any order, so the bits have to agree.
TEST(MlpExternal, MeetsItsContractInBothLayouts) {
  const float values[] = {0,  -0.0F, -0.0F, 1,         -1,        2,
                          -3, 5,     NAN,   HUGE_VALF, -HUGE_VALF};
  const int32_t extents[] = {0, 1, 2, 3, 17, 40};
  Loaded call(ISOMER_SOURCE "/test/kernels/mlp.mlir", 1);
  std::mt19937 random(1);
  for (unsigned run = 0; run < 600; ++run) {
    auto extent = [&] { return extents[random() % std::size(extents)]; };
    int32_t m = extent(), n = extent(), k = extent();
    ArrayRef<float> choices = ArrayRef(values).drop_back(run % 4);
    Valuation inputs{{m, k, k, n},
                     {randomTensor({1, m, k}, choices, random),
                      randomTensor({1, k, n}, choices, random)}};
    Budget budget;
    Interpreter contract(call.pair.graph, inputs, budget);
    ASSERT_FALSE(contract.findViolation(call.pair.before));
    Tensor product = contract.array(call.pair.before.results[0].values);
    Tensor dense = Tensor::dense(Type::f32(), product.shape);
    for (auto [i, element] : llvm::enumerate(floatsOf(dense)))
      element = product.at(positionAt(i, product.shape)).bitsToFloat();

    std::vector<float> lhs = padded(inputs.inputs[0], 1);
    std::vector<float> rhs = padded(inputs.inputs[1], 2);
    std::vector<float> expected = padded(dense, 3);
    std::vector<float> plain(expected.size(), untouched), iree = plain;
    MlpParameters first{{lhs.data(), 1},  {rhs.data(), 2}, m, n, k,
                        {plain.data(), 3}};
    IreeMlpParameters second{first.lhs, first.rhs, {iree.data(), 3}, m, n,
                             k,         true};
    mlp_external(&first, nullptr, nullptr);
    ASSERT_EQ(mlp_external_iree(&second, nullptr, nullptr), 0);
    auto isSame = [](float x, float y) {
      return std::isnan(x) ? std::isnan(y)
                           : x == y && std::signbit(x) == std::signbit(y);
    };
    ASSERT_TRUE(llvm::equal(plain, expected, isSame)) << "run " << run;
    ASSERT_TRUE(llvm::equal(iree, expected, isSame)) << "run " << run;
  }
}

TEST(MlpExternal, LeavesOutTheReluOnRequestAndRefusesNegativeExtents) {
  float lhs = -2, rhs = 3, result = untouched;
  IreeMlpParameters p{{&lhs, 0}, {&rhs, 0}, {&result, 0}, -1, 1, 1, false};
  EXPECT_EQ(mlp_external_iree(&p, nullptr, nullptr), 1);
  EXPECT_EQ(result, untouched);
  p.m = 1;
  EXPECT_EQ(mlp_external_iree(&p, nullptr, nullptr), 0);
  EXPECT_EQ(result, -6);
}

TEST(SmeMatmul, AgreesWithEigenAtEveryVectorLength) {
  using Matrix =
      Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  auto matrix = [](const Tensor &tensor) {
    return Eigen::Map<const Matrix>(floatsOf(tensor).data(), tensor.shape[0],
                                    tensor.shape[1]);
  };
  registerPasses();
  std::unique_ptr<Platform> qemu = llvm::cantFail(createQemu("qemu-aarch64"));
  std::unique_ptr<SharedArena> arena =
      llvm::cantFail(SharedArena::create(1 << 24));
  std::mt19937 random(1);
  std::vector<float> values(997);
  for (float &value : values)
    value = static_cast<float>(random()) / 0x1p31F - 1;

  for (int64_t vscale : allVscales) {
    Loaded kernel(ISOMER_SOURCE "/kernels/sme/matmul.mlir", vscale);
    std::unique_ptr<Binary> binary = llvm::cantFail(Binary::compile(
        Harness::create(kernel.function, kernel.pair, {}, false), *qemu, *arena,
        Deadline(600)));
    int64_t side = 4 * vscale;
    for (auto [m, n, k] : {std::array<int64_t, 3>{1, 1, 1},
                           {3, 2, 0},
                           {side, side, side},
                           {2 * side + 1, side - 1, side + 3},
                           {side + 2, 2 * side + 3, 5}}) {
      Valuation inputs{{m, k, k, n, m, n},
                       {randomTensor({m, k}, values, random),
                        randomTensor({k, n}, values, random),
                        randomTensor({m, n}, values, random)}};
      Budget budget;
      Interpreter interpreter(kernel.pair.graph, inputs, budget);
      Binary::Run run = binary->run(kernel.pair, interpreter, UINT64_MAX, 600);
      ASSERT_EQ(run.outcome.kind, Guest::Outcome::Returned)
          << run.outcome.description;
      Matrix expected = matrix(inputs.inputs[2]) +
                        matrix(inputs.inputs[0]) * matrix(inputs.inputs[1]);
      EXPECT_LT((matrix(run.memories["%c"]) - expected).cwiseAbs().maxCoeff(),
                1e-4F)
          << m << "x" << n << "x" << k << " at vscale " << vscale;
    }
  }
}
