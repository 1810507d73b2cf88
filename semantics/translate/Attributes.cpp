#include "semantics/translate/Attributes.h"
#include "semantics/Rules.h"

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

using namespace isomer;
using mlir::FunctionOpInterface;
using mlir::SymbolTable;

namespace {
struct Harmless {
  /// The start of the names of the ops that it is for. If that is empty, it is
  /// for MLIR's own.
  StringRef op;
  StringRef name, reason;
};
} // namespace

static constexpr StringRef hint = "a hint for speed",
                           linking = "it only says how a symbol is linked",
                           remark = "a remark for people or tools",
                           grouping = "it only says which operand is which";

// clang-format off
static constexpr Harmless harmless[] = {
    {"", "operandSegmentSizes", grouping},
    {"llvm.intr.assume", "op_bundle_sizes", grouping},
    {"llvm.call", "op_bundle_sizes", grouping},
    {"", "case_operand_segments", grouping},
    {"llvm.call", "always_inline", hint},
    {"llvm.mlir.global", "dso_local", linking},
    {"llvm.mlir.global", "unnamed_addr", linking},
    {"llvm.mlir.global", "visibility_", linking},
    {"llvm.call", "inline_hint", hint},
    {"llvm.func", "llvm.emit_c_interface", "it adds a wrapper"},
    {"", "nontemporal", hint},
    {"", "no_inline", hint},
    {"", "branch_weights", hint},
    {"", "isDataCache", hint},
    {"", "isWrite", hint},
    {"", "localityHint", hint},
    {"affine.prefetch", "map", hint},
    {"tensor.pad", "nofold", hint},
    {"scf.forall", "mapping", "threads may run anywhere, in any order"},
    {"bufferization.alloc_tensor", "memory_space", "a tensor is a value in any memory"},
    {"linalg.", "linalg.memoized_indexing_maps", "MLIR's cache of the maps, which rules read"},
    {"linalg.generic", "doc", remark},
    {"cf.assert", "msg", "the message of an abort is not compared"},
    {"", "__inplace_operands_attr__", remark},
    {"func.return", "__equivalent_func_args__", remark},
    {"onnx.", "onnx_node_name", remark},
    {"shape.", "error", "an error's message is not compared"},
    {"shape.cstr_require", "msg", "an error's message is not compared"},
    {"stablehlo.", "mhlo.sharding", "it says where a value is kept"},
    {"stablehlo.", "mhlo.frontend_attributes", remark},
    {"func.func", "mhlo.sharding", "it says where a value is kept"},
    {"func.func", "mhlo.layout_mode", "it picks a layout for a later pass"},
    {"tosa.", "mlp_offload.fallback", "mlp-offload marks what it has left"},
    {"builtin.module", "gpu.container_module", "it only allows some ops"},
    {"builtin.module", "transform.with_named_sequence", "it only allows some ops"},
    {"builtin.module", "tosa.target_env", "it only allows some ops"},
    {"builtin.module", "llvm.target_triple", "no op with semantics depends on the target"},
    {"func.", "isomer.spelling", "it says how the user's dialect writes the op"},
    {"func.func", "isomer.adapter", "it marks the caller that a check makes for an llvm.func"},
    {"func.", "util.tied_operands", "a tensor is a value in any buffer"},
    {"func.", "util.inlining_policy", hint},
    {"func.func", "onnx.name", remark},
    {"func.func", "onnx.dim_params", remark},
    {"func.func", "jax.arg_info", remark},
    {"func.func", "jax.result_info", remark},
    {"func.func", "ml_program.identifier", remark},
    {"func.func", "bufferize.result", remark},
    {"func.func", "bufferization.buffer_layout", "it picks a layout for a later pass"},
    {"func.func", "llvm.emit_c_interface", "it adds a wrapper"},
    {"func.func", "llvm.linkage", "every definition of a symbol is taken to do the same"},
    {"func.func", "arm_streaming", "every vector length is checked"},
    {"func.func", "arm_locally_streaming", "every vector length is checked"},
    {"func.func", "arm_streaming_compatible", "every vector length is checked"},
    {"func.func", "arm_new_za", "tiles are values, wherever they are kept"},
};
// clang-format on

std::optional<StringRef> isomer::whyHarmless(mlir::OperationName op,
                                             StringRef name) {
  for (const Harmless &entry : harmless)
    if (entry.name == name && op.getStringRef().starts_with(entry.op) &&
        (!entry.op.empty() || entry.reason == remark ||
         !Rules::all().isByName(op)))
      return entry.reason;
  return std::nullopt;
}

static ArrayRef<mlir::NamedAttribute> propertiesOf(mlir::Operation *op) {
  auto properties =
      dyn_cast_if_present<mlir::DictionaryAttr>(op->getPropertiesAsAttribute());
  return properties ? properties.getValue() : ArrayRef<mlir::NamedAttribute>();
}

SmallVector<mlir::NamedAttribute> isomer::attributesOf(mlir::Operation *op) {
  SmallVector<mlir::NamedAttribute> all(propertiesOf(op));
  llvm::append_range(all, op->getRawDictionaryAttrs());
  return all;
}

mlir::Attribute isomer::attributeOf(mlir::Operation *op, StringRef name) {
  for (mlir::NamedAttribute attribute : attributesOf(op))
    if (attribute.getName() == name)
      return attribute.getValue();
  return {};
}

void isomer::forEachSymbol(mlir::Operation *op,
                           function_ref<void(mlir::SymbolRefAttr)> visit) {
  op->getRawDictionaryAttrs().walk(visit);
  if (mlir::Attribute properties = op->getPropertiesAsAttribute())
    properties.walk(visit);
}

bool isomer::refersToSymbol(mlir::Operation *op) {
  bool isFound = false;
  op->walk([&](mlir::Operation *nested) {
    forEachSymbol(nested, [&](mlir::SymbolRefAttr) { isFound = true; });
  });
  return isFound;
}

static bool isInherent(mlir::Operation *op, mlir::NamedAttribute attribute) {
  return llvm::is_contained(propertiesOf(op), attribute) ||
         llvm::is_contained(op->getName().getAttributeNames(),
                            attribute.getName());
}

void isomer::noteLabel(Translator &b, mlir::NamedAttribute label) {
  b.program.unmodelled.insert(
      {"has the attribute " + label.getName().str(), toText(label.getValue())});
}

void isomer::accountForAttributes(Translator &b, mlir::Operation *op) {
  for (mlir::NamedAttribute attribute : attributesOf(op)) {
    StringRef name = attribute.getName();
    bool isOwn = isInherent(op, attribute);
    if (whyHarmless(op->getName(), name) ||
        (isOwn && Rules::all().accountsFor(op->getName(), name)))
      continue;
    // That names a function which is to compute the same.
    if (isOwn ? name == "library_call" : !name.contains('.'))
      noteLabel(b, attribute);
    else
      b.unsupported("its attribute " + name + " has no semantics yet");
  }
}

SmallVector<mlir::NamedAttribute>
isomer::attributesAround(FunctionOpInterface function) {
  SmallVector<mlir::NamedAttribute> all;
  for (mlir::Operation *op = function->getParentOp(); op;
       op = op->getParentOp())
    for (mlir::NamedAttribute attribute : op->getDiscardableAttrs())
      if (attribute.getName().strref().contains('.') &&
          !whyHarmless(op->getName(), attribute.getName()))
        all.push_back(attribute);
  return all;
}

void isomer::accountForModule(Translator &b, FunctionOpInterface function) {
  for (mlir::NamedAttribute attribute : attributesAround(function)) {
    std::string what = "the module's attribute " + attribute.getName().str();
    b.program.unmodelled.insert({"has " + what, toText(attribute.getValue())});
    b.program.guarantees.insert({what, toText(attribute.getValue())});
  }
  mlir::Type index = mlir::IndexType::get(function.getContext());
  if (mlir::DataLayout::closest(function).getTypeSizeInBits(index) != 64)
    b.unsupported("an index of other than 64 bits has no semantics yet");
}

/// A function cannot be opaque. So both sides must have the attribute, and it
/// may excuse any difference.
static void noteUnknown(Translator &b, FunctionOpInterface function,
                        const llvm::Twine &place,
                        mlir::NamedAttribute attribute, bool isBoundary) {
  StringRef name = attribute.getName();
  // Those of a definition have been read when it was chosen.
  if (whyHarmless(function->getName(), name) ||
      (!isBoundary && name.starts_with("isomer.")))
    return;
  if (!name.contains('.'))
    return noteLabel(b, attribute);
  std::string what = llvm::formatv("the attribute {0} of {1}@{2}", name,
                                   place.str(), function.getName());
  b.program.guesses.push_back(what + " has no semantics yet");
  b.program.unmodelled.insert({"has " + what, toText(attribute.getValue())});
  if (isBoundary)
    b.program.guarantees.insert({what, toText(attribute.getValue())});
}

/// The value with what an attribute promises of it, if that is a known promise.
static std::optional<Array>
applyPromise(Translator &b, mlir::NamedAttribute attribute, Array value) {
  if (Machine::isHandle(value))
    return std::nullopt;
  if (attribute.getName() == "llvm.noundef")
    return b.tabulate(value.extents(), [&](Index i) {
      return b.definite(value(i), "a noundef value");
    });
  auto range = dyn_cast<mlir::LLVM::ConstantRangeAttr>(attribute.getValue());
  if (attribute.getName() != "llvm.range" || !range ||
      value.type() != Type::integer(range.getLower().getBitWidth()))
    return std::nullopt;
  return b.tabulate(value.extents(), [&](Index i) {
    Scalar x = value(i);
    return x.poisonIf(!lessUnsigned(
        x - range.getLower(), x.like(range.getUpper() - range.getLower())));
  });
}

bool isomer::isReadOnly(FunctionOpInterface function, unsigned argument) {
  auto flag = function.getArgAttrOfType<mlir::BoolAttr>(
      argument, "bufferization.writable");
  return flag && !flag.getValue();
}

static bool takesMemRef(FunctionOpInterface function, size_t argument) {
  return isMemRef(function.getArgumentTypes()[argument]);
}

Arrays isomer::enterFunction(Translator &b, FunctionOpInterface function,
                             Arrays arguments, bool isBoundary) {
  for (mlir::NamedAttribute attribute : function->getDiscardableAttrs())
    noteUnknown(b, function, "", attribute, isBoundary);
  for (auto [number, argument] : llvm::enumerate(arguments))
    // By name, `llvm.range` comes after the `llvm.noundef` that has to see it.
    for (mlir::NamedAttribute attribute :
         llvm::reverse(function.getArgAttrs(number))) {
      StringRef name = attribute.getName();
      if (auto access = dyn_cast<mlir::StringAttr>(attribute.getValue());
          name == "bufferization.access" && access && !function.isExternal() &&
          !Machine::isHandle(argument)) {
        // Whether a tensor is written is for bufferization to decide.
        if (!access.getValue().contains("read"))
          argument = b.splat(argument.extents(), b.poison(argument.type()));
      } else if (name == "bufferization.access") {
        b.program.unmodelled.insert(
            {llvm::formatv("promises the access to argument {0} of @{1}",
                           number, function.getName()),
             toText(attribute.getValue())});
      }
      // FunctionPair.cpp, Calls.cpp, llvm/Promises.cpp and leaveFunction
      // account for these.
      if (name == "bufferization.writable" || name == "bufferization.access" ||
          (name == "llvm.noalias" && takesMemRef(function, number)) ||
          isa<mlir::LLVM::LLVMPointerType>(function.getArgumentTypes()[number]))
        continue;
      if (std::optional<Array> promised = applyPromise(b, attribute, argument))
        argument = *promised;
      else
        noteUnknown(b, function, "argument " + llvm::Twine(number) + " of ",
                    attribute, isBoundary);
    }
  return arguments;
}

/// Memory that is only read, or not used at all, may still overlap. Buffers
/// tell that of the whole run, so within it an overlap is only a doubt.
static void requireNoAlias(Translator &b, FunctionOpInterface function,
                           ArrayRef<Array> arguments, size_t number,
                           bool isBoundary) {
  auto has = [&](const View &view, auto property) {
    return llvm::any_of(view.targets, [&](const Target &target) {
      return std::invoke(property, b.buffer(target.buffer));
    });
  };
  auto isUsed = [&](const View &view) {
    return has(view, &Buffer::isRead) || has(view, &Buffer::isWritten);
  };
  auto isOpen = [](const Buffer &buffer) {
    return buffer.overlapId.has_value();
  };
  View own = b.viewOf(arguments[number]);
  SmallVector<View, 2> others;
  for (auto &[global, view] : b.globals)
    if (!SymbolTable::symbolKnownUseEmpty(global, function))
      others.push_back(view);
  for (auto [i, argument] : llvm::enumerate(arguments))
    if (i != number && takesMemRef(function, i))
      others.push_back(b.viewOf(argument));
  for (const View &other : others) {
    if (!(has(own, &Buffer::isWritten) && isUsed(other)) &&
        !(has(other, &Buffer::isWritten) && isUsed(own)))
      continue;
    if (isBoundary)
      b.requireApart(own, other, "a noalias argument overlaps another memref");
    else if (Term isShared = shareBuffer(b, own, other).value;
             !isShared->isFalse() || (has(own, isOpen) && has(other, isOpen)))
      b.program.unmodelled.insert(
          {llvm::formatv("may break llvm.noalias on argument {0} of @{1}",
                         number, function.getName()),
           std::to_string(isShared->id)});
  }
}

Arrays isomer::leaveFunction(Translator &b, FunctionOpInterface function,
                             ArrayRef<Array> arguments, Arrays results,
                             bool isBoundary) {
  if (b.failure)
    return results;
  for (size_t number = 0; number < arguments.size(); ++number)
    if (takesMemRef(function, number) &&
        function.getArgAttr(number, "llvm.noalias"))
      requireNoAlias(b, function, arguments, number, isBoundary);
  for (auto [number, result] : llvm::enumerate(results))
    for (mlir::NamedAttribute attribute :
         llvm::reverse(function.getResultAttrs(number))) {
      if (std::optional<Array> promised = applyPromise(b, attribute, result))
        result = *promised;
      else
        noteUnknown(b, function, "result " + llvm::Twine(number) + " of ",
                    attribute, isBoundary);
    }
  return results;
}
