#include "semantics/translate/Translator.h"
#include "semantics/Rules.h"
#include "semantics/common/Calls.h"
#include "semantics/common/SmallFloats.h"
#include "semantics/translate/Attributes.h"
#include "semantics/translate/BitEncodedTypes.h"
#include "semantics/translate/Landmarks.h"
#include "semantics/translate/OpText.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace isomer;

/// In nanoseconds, without that of its terms.
static constexpr uint64_t opCost = 1500;

std::string isomer::locationOf(mlir::Operation *op) {
  auto at = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
  if (!at)
    return "";
  return llvm::formatv("{0}:{1}:{2}", at.getFilename().getValue(), at.getLine(),
                       at.getColumn());
}

void isomer::checkAlignment(Translator &b, std::optional<uint64_t> bytes,
                            mlir::Value base) {
  if (bytes.value_or(1) > b.typeOf(base).storageBytes())
    b.unsupported("its alignment has no semantics yet");
}

Arrays Translator::operator[](mlir::ValueRange range) const {
  Arrays arrays;
  for (mlir::Value value : range)
    arrays.push_back((*this)[value]);
  return arrays;
}

Array Translator::tupleOf(Arrays members) {
  tuples.push_back(std::move(members));
  return size(std::ssize(tuples) - 1);
}

Arrays Translator::membersOf(Array tuple) {
  Scalar handle = isHandle(tuple) ? tuple() : boolean(false);
  Arrays members;
  if (handle.value->op == Op::Select) {
    ArrayRef<Term> parts = handle.value->operands;
    Arrays others = membersOf(Scalar(graph, parts[2]));
    for (auto [x, y] : llvm::zip(membersOf(Scalar(graph, parts[1])), others))
      members.push_back(choose({graph, parts[0]}, x, y));
  } else if (isHandle(tuple) && handle.value->isConstant() &&
             handle.value->value.ult(tuples.size())) {
    members = tuples[handle.value->value.getZExtValue()];
  } else {
    unsupported("it has no meaning for what is no tuple");
  }
  if (!handle.poison->isFalse())
    for (Array &member : members)
      member = tabulate(member.extents(), [&](Index i) {
        return member(i).poisonIf({graph, handle.poison});
      });
  return members;
}

Arrays Translator::leavesOf(Array value, mlir::Type type) {
  auto tuple = dyn_cast<mlir::TupleType>(type);
  if (!tuple)
    return {value};
  Arrays leaves;
  for (auto [member, own] : llvm::zip(membersOf(value), tuple))
    leaves.append(leavesOf(member, own));
  return leaves;
}

Scalar Translator::sizeOf(Scalar integer) {
  // Sizes are polynomials, in which unset bits could cancel.
  Scalar size = convert(unsetBits.asPoison(integer), Type::size());
  // A summary has to see how a position follows from the trip.
  if (size.value->depth > 0)
    size.value = lifting.lift(size.value);
  return size;
}

Scalars Translator::sizesOf(mlir::ValueRange range) {
  Scalars result;
  for (mlir::Value value : range)
    result.push_back(sizeOf(scalar(value)));
  return result;
}

Scalars Translator::sizesOf(ArrayRef<mlir::OpFoldResult> mixed) {
  Scalars result;
  for (mlir::OpFoldResult entry : mixed)
    if (auto value = dyn_cast<mlir::Value>(entry))
      result.append(sizesOf(mlir::ValueRange(value)));
    else
      result.push_back(
          size(cast<mlir::IntegerAttr>(cast<mlir::Attribute>(entry)).getInt()));
  return result;
}

Type Translator::typeOf(mlir::Type type) {
  if (std::optional<ArrayType> known = inputs.typeOf(type))
    return known->element;
  unsupported("the type " + toText(type) + " has no semantics yet");
  return Type::f32();
}

Scalars Translator::extentsOf(mlir::Type type, mlir::ValueRange dynamic) {
  typeOf(type);
  Scalars extents, given = sizesOf(dynamic);
  Index rest = given;
  for (int64_t extent : inputs.typeOf(type).value_or(ArrayType()).shape) {
    extents.push_back(mlir::ShapedType::isDynamic(extent) ? rest.consume_front()
                                                          : size(extent));
    require(extents.back() >= 0, "an extent is negative");
    extents.back() = {graph, extents.back().value};
  }
  return extents;
}

Scalars Translator::extentsOf(mlir::Value value) {
  return isMemRef(value.getType()) ? view(value).sizes
                                   : (*this)[value].extents();
}

Array Translator::poisonOf(mlir::Type type) {
  SmallVector<int64_t> shape = inputs.typeOf(type).value_or(ArrayType()).shape;
  llvm::replace(shape, mlir::ShapedType::kDynamic, int64_t(1));
  return splat(sizes(shape), poison(typeOf(type)));
}

Array Translator::conform(Array array, mlir::Type type) {
  if (auto tuple = dyn_cast<mlir::TupleType>(type)) {
    Arrays members = membersOf(array);
    if (members.size() != tuple.size())
      unsupported("it has no meaning for the type " + toText(type));
    for (auto [member, own] : llvm::zip(members, tuple))
      member = conform(member, own);
    return tupleOf(members);
  }
  if (isMemRef(type) || isLlvmObject(type)) {
    if (!isHandle(array))
      unsupported("it has no meaning for the type " + toText(type));
    return array;
  }
  if (typeOf(type) != array.type())
    unsupported("it has no meaning for the type " + toText(type));
  // Its zeros have no sign, and a product with one may be left out.
  if (isSparse(type) &&
      program.unmodelled
          .insert({"has a sparse tensor",
                   toText(cast<mlir::RankedTensorType>(type).getEncoding())})
          .second)
    program.guesses.push_back(
        "a sparse tensor is only compared as a dense one");
  std::optional<ArrayType> declared = inputs.typeOf(type);
  if (failure || !declared || !declared->isRanked ||
      (declared->shape.empty() && array.rank() == 0))
    return array;

  Scalars extents;
  bool hasRank = declared->shape.size() == array.rank();
  require(boolean(hasRank), "the rank is not the declared one");
  for (auto [dim, extent] : llvm::enumerate(declared->shape)) {
    Scalar actual = hasRank ? array.extent(dim) : size(1);
    extents.push_back(mlir::ShapedType::isDynamic(extent) ? actual
                                                          : size(extent));
    require(actual == extents.back(), "an extent is not the declared one");
    if (!declared->bounds.empty())
      require(actual <= declared->bounds[dim], "an extent is above its bound");
  }
  if (!hasRank)
    return splat(extents, poison(array.type()));
  if (array.values->extents() == ArrayRef(valuesOf(extents)))
    return array;
  return tabulate(extents, array);
}

View Translator::conform(View view, mlir::Type type) {
  auto memref = dyn_cast<mlir::MemRefType>(type);
  std::optional<ArrayType> declared = inputs.typeOf(type);
  if (!memref || !declared)
    return view;
  if (declared->shape.size() != view.rank()) {
    require(boolean(false), "the rank is not the declared one");
    view = allocate(
        splat(Scalars(declared->shape.size(), size(1)), poison(view.element)),
        Buffer::Heap);
  }
  auto fix = [&](Scalar &actual, Scalar wanted, StringRef what) {
    require(actual == wanted, what.str() + " is not the declared one");
    actual = wanted;
  };
  for (auto [actual, extent] : llvm::zip_equal(view.sizes, declared->shape))
    if (mlir::ShapedType::isStatic(extent))
      fix(actual, size(extent), "an extent");

  Strided wanted = Strided::rowMajor(*this, view.sizes);
  if (!memref.getLayout().isIdentity()) {
    auto [strides, offset] = memref.getStridesAndOffset();
    wanted = view.layout;
    if (mlir::ShapedType::isStatic(offset))
      wanted.offset = size(offset);
    for (auto [own, stride] : llvm::zip_equal(wanted.strides, strides))
      own = mlir::ShapedType::isStatic(stride) ? size(stride) : own;
  }
  fix(view.layout.offset, wanted.offset, "the offset");
  // No element is reached along a dimension of one.
  for (auto [actual, stride, extent] :
       llvm::zip_equal(view.layout.strides, wanted.strides, view.sizes))
    when(extent > 1, [&] { fix(actual, stride, "a stride"); });
  return view;
}

View Translator::view(const Inputs::Entry &entry) {
  const Inputs::Memory &memory = *entry.memory;
  auto [shared, isNew] = sharedBuffers.try_emplace(&memory);
  if (isNew) {
    Buffer buffer(*this, memory.contents, memory.kind);
    buffer.isShared = true;
    buffer.overlapId = memory.overlapId;
    if (!memory.hasAddresses)
      buffer.layout = entry.view.layout;
    shared->second = addBuffer(std::move(buffer));
  }
  View own = entry.view;
  own.targets[0].buffer = shared->second;
  return own;
}

bool Translator::isYield(mlir::Operation *op) const {
  return rules.isYield(op->getName());
}

void Translator::enter(mlir::Block &block, ArrayRef<Array> arguments) {
  for (auto [name, array] : llvm::zip_first(block.getArguments(), arguments))
    bind(name, conform(array, name.getType()));
  for (mlir::Operation &op : llvm::drop_end(block))
    if (!failure && hasOperands(&op))
      translate(&op);
  if (failure || block.empty())
    return;
  mlir::Operation *last = &block.back();
  if (!hasOperands(last))
    return;
  noteStaleTensors(*this, last);
  if (isYield(last) && rules.isByName(last->getName()))
    GenericOp::translate(*this, last, {Arity::any, /*results=*/0},
                         [](Translator &, GenericOp &) { return Arrays(); });
  else if (rules.hasSemantics(last->getName()))
    accountForAttributes(*this, last);
}

/// In the region of an op that MLIR does not know, a use may come first.
bool Translator::hasOperands(mlir::Operation *op) {
  if (!llvm::all_of(op->getOperands(),
                    [&](mlir::Value name) { return values.contains(name); }))
    unsupported(toText(op->getName()) +
                ": it uses a value before its definition");
  return !failure;
}

Arrays Translator::run(mlir::Region &region, ArrayRef<Array> arguments) {
  if (llvm::is_contained(activeRegions, &region))
    unsupported("recursion has no semantics yet");
  if (failure || region.empty())
    return {};

  llvm::SaveAndRestore scope(activeRegions);
  activeRegions.push_back(&region);
  mlir::Operation *last =
      region.front().empty() ? nullptr : &region.front().back();
  if (!region.hasOneBlock())
    return runBlocks(*this, region, arguments);
  if (region.getNumArguments() > arguments.size())
    unsupported("a region takes more arguments than it is given");
  if (last && !failure)
    enter(region.front(), arguments);
  // MLIR takes any unregistered op for a terminator, and tests rely on that.
  auto function = dyn_cast<mlir::func::FuncOp>(region.getParentOp());
  if (last && !last->isRegistered() && !isYield(last) && function &&
      function.getNumResults() == 0) {
    if (!failure)
      translate(last);
    return {};
  }
  if (!last || !isYield(last))
    unsupported("a region ends without a yield");
  else if (function && last->getNumOperands() != function.getNumResults())
    unsupported("a function returns the wrong number of values");
  return failure ? Arrays() : (*this)[last->getOperands()];
}

Arrays Translator::runAt(mlir::Region &region, Index position,
                         ArrayRef<Array> rest) {
  Arrays arguments;
  for (auto [i, name] : llvm::zip(position, region.getArguments()))
    arguments.push_back(convert(i, typeOf(name)));
  llvm::append_range(arguments, rest);
  return run(region, arguments);
}

Scalar Translator::runAt(mlir::Region &region, Index position) {
  Arrays yielded = runAt(region, position, {});
  if (yielded.empty())
    unsupported("a region yields nothing");
  return failure ? poison(typeOf(region.getParentOp()->getResult(0)))
                 : yielded[0]();
}

static Scalar computeInF32(mlir::Operation *op, Scalars elements,
                           function_ref<Scalars(ArrayRef<Scalar>)> body) {
  for (Scalar &element : elements)
    element = widen(element, *smallFormatOf(op->getOperand(0).getType()));
  Scalar result = body(elements)[0];
  const llvm::fltSemantics *format = smallFormatOf(op->getResult(0).getType());
  return format ? narrow(result, *format, NearestEven) : result;
}

Arrays Translator::mapElements(mlir::Operation *op,
                               function_ref<Scalars(ArrayRef<Scalar>)> body) {
  if (llvm::any_of(op->getOperandTypes(), isLlvmObject) &&
      op->getName().getStringRef() != "llvm.select") {
    unsupported("it has no semantics for pointers yet");
    return {};
  }
  Arrays operands = (*this)[op->getOperands()];
  std::optional<Scalars> common;
  for (auto [operand, type] : llvm::zip(operands, op->getOperandTypes())) {
    if (!isa<mlir::ShapedType>(type))
      continue;
    common = common.value_or(operand.extents());
    if (operand.rank() != common->size()) {
      unsupported("the ranks of its operands differ");
      return {};
    }
    for (auto [own, other] : llvm::zip(operand.extents(), *common))
      require(own == other, "the shapes of the operands differ");
  }
  Scalars extents = common.value_or(Scalars());
  if (llvm::any_of(operands,
                   [&](Array x) { return x.rank() > extents.size(); })) {
    unsupported("the ranks of its operands differ");
    return {};
  }
  bool isWidened = computesInF32(op);
  Arrays results;
  for (unsigned result = 0; result < op->getNumResults(); ++result)
    results.push_back(tabulate(extents, [&](Index i) {
      Scalars elements;
      for (Array operand : operands)
        elements.push_back(operand(i.take_front(operand.rank())));
      return isWidened ? computeInF32(op, elements, body)
                       : body(elements)[result];
    }));
  // The rounding after each op hides a sum from the core.
  if (isWidened && policy == FloatPolicy::Relaxed)
    results[0] = inAnyOrder(results[0]);
  return results;
}

/// All that the op is, but for its operands.
static std::string nameOfUnregistered(mlir::Operation *op) {
  std::string name = toText(op->getName());
  if (mlir::Attribute properties = op->getPropertiesAsAttribute())
    name += " <" + toText(properties) + ">";
  if (!op->getAttrs().empty())
    name += " " + toText(op->getAttrDictionary());
  return name + digestOfResources(op);
}

/// The other rules would take a pointer's handle for a memref's.
static bool takesLlvmObjects(mlir::Operation *op) {
  return isa<mlir::UnrealizedConversionCastOp, mlir::scf::IfOp,
             mlir::scf::ForOp, mlir::scf::WhileOp, mlir::scf::ExecuteRegionOp>(
             op) ||
         op->getName().getDialectNamespace() == "llvm";
}

Arrays Translator::applyRule(mlir::Operation *op) {
  const Rules::Rule *rule = rules.find(op->getName());
  bool isEvent = !op->isRegistered() && op->getNumRegions() == 0 &&
                 !rules.isPure(op) && !refersToSymbol(op);
  if (!rule && !isEvent)
    unsupported("it has no semantics yet");
  if (mlir::Type type = rule ? findMisreadType(op) : nullptr)
    unsupported("it has no meaning for the type " + toText(type));
  if (!rule && llvm::any_of(op->getOperandTypes(), isLlvmObject))
    unsupported("it has no semantics yet");
  for (mlir::Type type : flatten(op->getResultTypes()))
    if (!isLlvmObject(type) || !rule || !takesLlvmObjects(op))
      typeOf(type);
  for (mlir::Type type : op->getOperandTypes())
    if (isLlvmObject(type) && !takesLlvmObjects(op))
      typeOf(type);
  if (rule && !rules.isByName(op->getName()))
    accountForAttributes(*this, op);
  if (failure)
    return {};

  if (!rule)
    program.guesses.push_back(
        origin.op +
        ": it has no semantics, which a dialect plugin can give it");
  Arrays results = rule ? (*rule)(*this, op)
                        : callOut(*this, nameOfUnregistered(op), op,
                                  (*this)[op->getOperands()]);
  if (std::exchange(graph.hasTypeError, false))
    unsupported("it has no meaning for the types of its operands");
  for (auto [array, type] : llvm::zip(results, op->getResultTypes()))
    if (!failure)
      array = conform(array, type);
  return results;
}

void Translator::charge(mlir::Operation *op) {
  auto [known, isNew] = origins.try_emplace(op);
  if (isNew) {
    known->second = {op->getName().getStringRef().str(), locationOf(op)};
    addLandmarks(op, program.landmarks);
  }
  origin = known->second;
  currentOp = op;
}

/// A scalar is wrapped in an array, unless it is read from one.
static Term definingTerm(Array array) {
  bool isWrapped = array.rank() == 0 && array.values->op == Op::Tabulate;
  return isWrapped ? array.values->operands[0] : array.values;
}

void Translator::translate(mlir::Operation *op) {
  llvm::SaveAndRestore outerOrigin(origin);
  llvm::SaveAndRestore outerOp(currentOp);
  charge(op);
  noteStaleTensors(*this, op);
  graph.budget.charge(opCost);
  isFailureLocated = false;
  size_t numRequirements = program.requirements.size();
  Arrays results;
  if (op->hasTrait<mlir::OpTrait::AutomaticAllocationScope>())
    withStack([&] { results = applyRule(op); });
  else
    results = applyRule(op);
  // A loop's body is built once, before what its own stores have changed.
  if (!tensorSources.empty() && isa<mlir::LoopLikeOpInterface>(op))
    for (mlir::Region &region : op->getRegions())
      region.walk([&](mlir::Operation *nested) {
        if (llvm::none_of(nested->getOperands(), [&](mlir::Value operand) {
              return tensorSources.contains(operand.getDefiningOp()) &&
                     op->isAncestor(operand.getDefiningOp());
            }))
          noteStaleTensors(*this, nested);
      });

  if (failure) {
    std::string reason =
        isFailureLocated ? *failure : origin.op + ": " + *failure;
    failure.reset();
    program.requirements.resize(numRequirements);
    std::optional<Arrays> unknown =
        isOutOfFuel ? std::nullopt : opaqueResults(*this, op);
    isFailureLocated = !unknown || failure;
    if (!unknown || failure) {
      failure = reason;
      return;
    }
    // An event can be tested, with inputs for all that it may give.
    bool isEvent = !rules.isPure(op) && !config.isForRunning();
    (isEvent ? program.guesses : program.opaque).push_back(reason);
    results = *unknown;
  }
  for (auto [name, array] : llvm::zip_equal(op->getResults(), results)) {
    values[name] = array;
    if (config.keepsOrigins)
      program.origins.try_emplace(definingTerm(array), origin);
    if (isUnconditional() && array.rank() > 0)
      program.stages.push_back({array.values, origin, array.poison});
  }
}
