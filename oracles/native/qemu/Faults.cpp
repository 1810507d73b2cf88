#include "oracles/native/qemu/Faults.h"
#include "semantics/core/TranslationConfig.h"

#include "mlir/Dialect/ArmSME/IR/ArmSME.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using llvm::createStringError;

static constexpr double probeSeconds = 20;

namespace {
struct Description {
  /// What the probe stores in the last three lanes on a right emulator.
  uint32_t expected;
  llvm::StringLiteral consequence;
};

struct ProbeFrame {
  uint64_t probe = 0, unused = 0;
  std::array<uint32_t, 4> lanes = {9, 9, 9, 9};
  /// A slice of the longest vector.
  char rest[256] = {};
};
} // namespace

static constexpr Description descriptions[] = {
    {4, "the emulator gets 4-way products of i8 wrong; QEMU 10 has them right"},
    {2, "the emulator lacks SME2, which QEMU 10 has"},
    {0,
     "the emulator leaves old data in the inactive lanes of a vertical load"}};

llvm::Expected<Faults> Faults::find(Launch probes) {
  auto memory = SharedArena::create(1 << 16);
  if (!memory)
    return memory.takeError();
  Guest guest(**memory, std::move(probes));
  Faults faults;
  for (auto [fault, description] : llvm::enumerate(descriptions))
    for (int64_t vscale : allVscales) {
      if (llvm::Error error = guest.start(Deadline(probeSeconds)))
        return std::move(error);
      guest::Arena &arena = (*memory)->reset(UINT64_MAX, vscale);
      auto *frame = new (arena.allocate(sizeof(ProbeFrame))) ProbeFrame{fault};
      arena.frame = frame;
      Guest::Outcome outcome = guest.run(probeSeconds);
      if (outcome.kind != Guest::Outcome::Returned && fault != NoSME2)
        return createStringError("it " + outcome.description);
      faults.found[fault] |= outcome.kind != Guest::Outcome::Returned ||
                             llvm::count(llvm::drop_begin(frame->lanes),
                                         description.expected) != 3;
      if (outcome.kind != Guest::Outcome::Returned)
        break;
    }
  return faults;
}

static bool isAllTrue(mlir::Value mask) {
  auto constant = mask.getDefiningOp<mlir::vector::ConstantMaskOp>();
  return matchPattern(mask, mlir::m_One()) ||
         (constant && constant.isAllOnesMask());
}

/// It goes by names, which the dialect's ops and their intrinsics share in
/// part.
static std::optional<Faults::Fault> faultOf(mlir::Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (!name.consume_front("arm_sme."))
    return std::nullopt;
  auto isMask = [](mlir::Value value) {
    return mlir::getElementTypeOrSelf(value).isInteger(1);
  };
  auto layout = op->getAttrOfType<mlir::arm_sme::TileSliceLayoutAttr>("layout");
  if ((name.starts_with("intr.ld1") && name.ends_with(".vert")) ||
      (name == "load_tile_slice" && layout &&
       layout.getValue() == mlir::arm_sme::TileSliceLayout::Vertical))
    return isAllTrue(*llvm::find_if(op->getOperands(), isMask))
               ? std::nullopt
               : std::optional(Faults::MaskedColumn);

  if (!name.contains("mop") && name != "outerproduct")
    return std::nullopt;
  mlir::Type factor =
      mlir::getElementTypeOrSelf(*llvm::find_if_not(op->getOperands(), isMask));
  bool isTwoWay = name.ends_with("_2way") || name.ends_with(".za32");
  bool widens = name.ends_with("way") || name.ends_with(".wide") || isTwoWay;
  if (widens && factor.isInteger(8))
    return Faults::ByteProducts;
  if ((isTwoWay && factor.isInteger()) ||
      (!widens && (factor.isF16() || factor.isBF16())))
    return Faults::NoSME2;
  return std::nullopt;
}

llvm::Error Faults::check(mlir::ModuleOp module) const {
  std::string reason;
  module.walk([&](mlir::Operation *op) {
    if (std::optional<Fault> fault = faultOf(op);
        fault && has(*fault) && reason.empty())
      reason = (op->getName().getStringRef() + ": " +
                descriptions[*fault].consequence)
                   .str();
  });
  return reason.empty() ? llvm::Error::success() : createStringError(reason);
}
