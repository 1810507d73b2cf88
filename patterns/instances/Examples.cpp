#include "patterns/instances/Examples.h"
#include "fuzz/generators/directed/Sketch.h"
#include "patterns/instances/Ops.h"
#include "rewrites/predicates/Predicates.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace mlir;

namespace isomer::patterns {

static constexpr unsigned numExamples = 96, maxDraws = 5000,
                          maxSignatures = 600;
/// For a given shape. It gives up sooner on one that it has never met.
static constexpr unsigned maxDrawsToFit = 300, maxFirstDraws = 40;

Type typeAt(Operation *op, unsigned position) {
  return position < op->getNumOperands()
             ? op->getOperand(position).getType()
             : op->getResult(position - op->getNumOperands()).getType();
}

Type frameOf(Type type) {
  return holdsNumbers(type)
             ? withElement(type, IndexType::get(type.getContext()))
             : type;
}

Examples::Signature signatureOf(Operation *op) {
  Examples::Signature signature;
  for (unsigned i : llvm::seq(op->getNumOperands() + op->getNumResults()))
    signature.push_back(holdsNumbers(typeAt(op, i))
                            ? getElementTypeOrSelf(typeAt(op, i))
                            : nullptr);
  return signature;
}

Type Fit::frameAt(unsigned position) const {
  Type frame = frameOf(typeAt(example, position));
  if (!isa<RankedTensorType, VectorType>(frame))
    return frame;
  Extents shape(cast<ShapedType>(frame).getShape());
  for (int64_t &extent : shape)
    extent = renaming.lookup_or(extent, extent);
  return cast<ShapedType>(frame).cloneWith(shape, getElementTypeOrSelf(frame));
}

static bool standsAlone(Operation *op) {
  SetVector<Value> outer;
  getUsedValuesDefinedAbove(op->getRegions(), outer);
  auto isStatic = [&](Type type) {
    return !isa<TensorType>(type) || predicates::hasStaticShape(type) ||
           (isa<RankedTensorType>(type) && spellsOutExtents(op->getName()));
  };
  return outer.empty() && llvm::all_of(op->getOperandTypes(), isStatic) &&
         llvm::all_of(op->getResultTypes(), isStatic);
}

Operation *Examples::draw(Type given, unsigned position) {
  const std::vector<Production> &makers = table.makers.at(name.getStringRef());
  Scratch scratch(name.getContext(), random);
  Draft &d = scratch.draft;
  Value value = given ? d.argument(given) : Value();
  d.productions = {&makers[random.below(makers.size())]};
  d.grow(1);
  Operation *found = nullptr;
  d.function.walk([&](Operation *op) {
    if (op->getName() == name && isVariadic(name))
      op->setOperands(SmallVector<Value>(
          numOperands.value_or(random.between(1, 4)), op->getOperand(0)));
    if (op->getName() == name &&
        op->getNumOperands() == numOperands.value_or(op->getNumOperands()) &&
        (all.empty() || op->getNumResults() == all[0]->getNumResults()) &&
        (!given || op->getOperand(position) == value) && standsAlone(op))
      found = op;
  });
  if (found)
    modules.push_back(std::move(scratch.module));
  return found;
}

Operation *Examples::guess() {
  Scratch scratch(name.getContext(), random);
  Sketch sketch(scratch.draft, table, name.getStringRef(),
                numOperands.value_or(random.below(4)), 1);
  SmallVector<Value> operands;
  for (Type type : sketch.operandTypes)
    operands.push_back(scratch.draft.argument(type));
  Operation *op = sketch.create(operands);
  if (!op || !standsAlone(op) ||
      (isOfTensorDialect(name) && !isa<TensorType>(typeAt(op, 0))))
    return nullptr;
  modules.push_back(std::move(scratch.module));
  return op;
}

Examples::Examples(const Productions &table, const Domains &domains,
                   OperationName name, std::optional<unsigned> numOperands,
                   const HasSemantics &hasSemantics)
    : table(table), name(name), numOperands(numOperands) {
  bool hasMakers = table.makers.contains(name.getStringRef());
  for (unsigned n = 0; n < maxDraws && all.size() < numExamples; ++n)
    if (Operation *op = hasMakers ? draw({}, 0) : guess())
      all.push_back(op);
  if (all.empty() || !numOperands)
    return;
  analyze();
  if (!name.isRegistered() && name.getDialectNamespace() == "onnx")
    probeOnnx(hasSemantics);
  findSignatures(domains);
}

void Examples::analyze() {
  for (unsigned position : llvm::seq(*numOperands)) {
    auto isGiven = [&](Operation *op) {
      Operation *source = op->getOperand(position).getDefiningOp();
      return source && source->getNumOperands() == 0;
    };
    bool isData = isPointwise(name) &&
                  (name.getStringRef() == "tosa.mul"      ? position < 2
                   : name.getStringRef() == "tosa.negate" ? position == 0
                                                          : true);
    if (isPointwise(name)
            ? !isData
            : 4 * llvm::count_if(all, isGiven) > 3 * std::ssize(all))
      parameters.insert(position);
  }

  for (Operation *op : all)
    for (NamedAttribute attr : attributesOf(op))
      attributes[attr.getName()].insert(attr.getValue());
  for (auto &[key, values] : attributes) {
    if (llvm::any_of(all,
                     [&](Operation *op) { return !attributesOf(op).get(key); }))
      values.insert(nullptr);
    auto hasOwnElement = [&](Operation *op) {
      auto typed = op->getAttrOfType<TypedAttr>(key);
      return typed && typed.getType() == getElementTypeOrSelf(typeAt(op, 0));
    };
    if (llvm::all_of(all, hasOwnElement) &&
        !llvm::all_equal(llvm::map_range(all, signatureOf)))
      bounds.insert(key);
  }
  for (StringAttr key : name.getAttributeNames())
    if (!attributes.contains(key))
      probe(key);
}

void Examples::probe(StringAttr key) {
  Builder builder(key.getContext());
  SmallVector<Attribute> candidates{builder.getUnitAttr(),
                                    builder.getBoolAttr(true),
                                    builder.getF32FloatAttr(2)};
  for (int32_t number : llvm::seq(8))
    candidates.append(
        {builder.getI32IntegerAttr(number), builder.getI64IntegerAttr(number)});
  for (Attribute value : candidates) {
    OwningOpRef<Operation *> copy = all[0]->clone();
    copy.get()->setAttr(key, value);
    bool isValid = false;
    llvm::CrashRecoveryContext().RunSafely([&] {
      isValid = copy.get()->getAttr(key) == value &&
                succeeded(name.verifyInvariants(*copy));
    });
    if (isValid)
      attributes[key].insert_range(std::array{Attribute(), value});
  }
  unset.insert(key);
}

/// The rule of an op refuses the attributes that it does not have.
void Examples::probeOnnx(const HasSemantics &hasSemantics) {
  constexpr std::pair<StringLiteral, StringLiteral> kinds[] = {
      {"alpha beta bias epsilon gamma lambd threshold", "[2.0 : f32]"},
      {"axis", "[0 : si64, 1 : si64, -1 : si64, -2 : si64]"},
      {"ceil_mode count_include_pad detect_negative detect_positive exclusive "
       "fmod keepdims noop_with_empty_axes "
       "reverse select_last_index upper",
       "[0 : si64, 1 : si64]"},
      {"approximate", R"(["tanh"])"}};
  for (auto [keys, values] : kinds)
    for (StringRef own : llvm::split(keys, ' ')) {
      auto key = StringAttr::get(name.getContext(), own);
      auto candidates =
          cast<ArrayAttr>(parseAttribute(values, key.getContext()));
      auto accepts = [&](Operation *example) {
        example->setAttr(key, candidates[0]);
        bool isAccepted = hasSemantics(example->getParentOfType<ModuleOp>());
        example->removeAttr(key);
        return isAccepted;
      };
      if (attributes.contains(key) ||
          llvm::none_of(ArrayRef(all).take_front(4), accepts))
        continue;
      unset.insert(key);
      attributes[key].insert(nullptr);
      attributes[key].insert_range(candidates);
    }
}

NamedAttrList Examples::attributesFor(Operation *example, Type element) const {
  NamedAttrList own = attributesOf(example);
  for (StringAttr key : bounds)
    if (Attribute zero = predicates::getNumberLike(element, 0))
      own.set(key, zero);
  return own;
}

bool Examples::verifiesAs(const Signature &signature) const {
  auto isAlike = [&](Operation *op) {
    return llvm::equal(signatureOf(op), signature,
                       [](Type a, Type b) { return !a == !b; });
  };
  Operation *example = *llvm::find_if(all, isAlike);
  Block block;
  OpBuilder builder(example->getContext());
  builder.setInsertionPointToEnd(&block);
  SmallVector<Value> operands;
  SmallVector<Type> results;
  for (auto [i, element] : llvm::enumerate(signature)) {
    Type type =
        element ? withElement(typeAt(example, i), element) : typeAt(example, i);
    if (i >= *numOperands)
      results.push_back(type);
    else
      operands.push_back(element ? block.addArgument(type, example->getLoc())
                                 : example->getOperand(i));
  }
  return createOp(builder, name, operands, results,
                  attributesFor(example, signature[0])) != nullptr;
}

/// An op whose class is not in the build has no verifier.
bool Examples::resemblesExamples(const Signature &signature) const {
  ArrayRef<Signature> known = ArrayRef(signatures).take_front(numCommon);
  for (auto [i, element] : llvm::enumerate(signature)) {
    if (!element || llvm::any_of(known, [&](const Signature &other) {
          return other[i] == element;
        }))
      continue;
    bool isFixed = llvm::all_equal(llvm::map_range(
        known, [&](const Signature &other) { return other[i]; }));
    bool hasKind = kindsOf(name).contains(kindOf(element)) ||
                   llvm::any_of(known, [&](const Signature &other) {
                     return other[i] && kindOf(other[i]) == kindOf(element);
                   });
    if (isFixed || !isStandard(element) || element.isIndex() || !hasKind)
      return false;
  }
  for (unsigned i : llvm::seq(signature.size()))
    for (unsigned j : llvm::seq(i))
      if (signature[i] && signature[j] && signature[i] != signature[j] &&
          llvm::all_of(known, [&](const Signature &other) {
            return !other[i] || !other[j] || other[i] == other[j];
          }))
        return false;
  return true;
}

/// From those of the examples, by changing one element type at a time.
void Examples::findSignatures(const Domains &domains) {
  DenseSet<Signature> seen;
  auto isNew = [&](const Signature &signature) {
    return seen.insert(signature).second;
  };
  for (Operation *op : all)
    if (isNew(signatureOf(op)))
      signatures.push_back(signatureOf(op));
  auto rank = [&](Type element) {
    return llvm::find(domains.elements, element) - domains.elements.begin();
  };
  llvm::sort(signatures, [&](const Signature &a, const Signature &b) {
    return std::ranges::lexicographical_compare(a, b, {}, rank, rank);
  });
  numCommon = signatures.size();
  // A region would have to change too.
  if (all[0]->getNumRegions() > 0)
    return;
  auto add = [&](const Signature &signature) {
    if (isNew(signature) &&
        (name.isRegistered() ? verifiesAs(signature)
                             : resemblesExamples(signature)))
      signatures.push_back(signature);
  };
  for (size_t n = 0; n < signatures.size() && signatures.size() < maxSignatures;
       ++n)
    for (unsigned i : llvm::seq(signatures[n].size()))
      for (Type element : domains.elements)
        if (Signature one = signatures[n], each = one; one[i]) {
          std::ranges::replace(each, one[i], element);
          one[i] = element;
          add(each);
          add(one);
        }
  // The generators' odd widths would only multiply the instances.
  auto isOdd = [&](const Signature &signature) {
    return llvm::any_of(signature, [&](Type element) {
      return element && element.isSignlessInteger() &&
             !domains.elements.contains(element);
    });
  };
  numCommon -=
      llvm::count_if(ArrayRef(signatures).take_front(numCommon), isOdd);
  std::erase_if(signatures, isOdd);
}

/// Most ops do not care what an extent is, but only where else it occurs.
static std::optional<Fit> renamed(Operation *example, unsigned position,
                                  Type frame) {
  Fit fit{example};
  auto own = dyn_cast<ShapedType>(typeAt(example, position));
  auto wanted = dyn_cast<ShapedType>(frame);
  if (own && wanted && own.hasRank() && own.getRank() == wanted.getRank())
    for (auto [from, to] : llvm::zip_equal(own.getShape(), wanted.getShape()))
      if (from > 1 && (to > 0 || isa<TensorType>(frame)))
        fit.renaming.try_emplace(from, to);
  return fit.frameAt(position) == frame ? std::optional(fit) : std::nullopt;
}

std::optional<Fit> Examples::fit(unsigned position, Type frame,
                                 unsigned number) {
  auto [entry, isNew] = fits.try_emplace({position, frame});
  std::vector<Fit> &found = entry->second;
  if (isNew) {
    // The same examples, whatever was asked for before.
    random = Random(position);
    bool canDraw =
        position < *numOperands && table.makers.contains(name.getStringRef());
    for (unsigned n = 0; canDraw && found.size() < numPerShape &&
                         n < (found.empty() ? maxFirstDraws : maxDrawsToFit);
         ++n) {
      Type element = signatureOf(random.anyOf(all))[position];
      if (Operation *op =
              draw(element ? withElement(frame, element) : frame, position))
        found.push_back({op});
    }
    for (Operation *example :
         found.empty() ? ArrayRef(all) : ArrayRef<Operation *>())
      if (std::optional<Fit> other = renamed(example, position, frame))
        found.push_back(*other);
  }
  return found.empty() ? std::nullopt
                       : std::optional(found[number % found.size()]);
}

} // namespace isomer::patterns
