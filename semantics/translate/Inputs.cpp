#include "semantics/translate/Inputs.h"
#include "semantics/common/ComplexParts.h"
#include "semantics/common/SmallFloats.h"
#include "semantics/machine/Layout.h"
#include "semantics/machine/Machine.h"
#include "semantics/translate/Precondition.h"

#include "llvm/Support/SaveAndRestore.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using mlir::ShapedType;

std::optional<ArrayType> Inputs::typeOf(mlir::Type type) {
  std::optional<ArrayType> known = ArrayType::of(type, config().vscale);
  instance.isScalable |= known && known->isScalable;
  return known;
}

int64_t Inputs::vscale() {
  instance.isScalable = true;
  return config().vscale;
}

Scalar Inputs::newExtent(const llvm::Twine &name, int64_t largest) {
  if (auto fixed = config().fixedInputs.find(name.str());
      fixed != config().fixedInputs.end())
    return b.size(fixed->second);
  instance.variables.push_back({name.str(), graph.newExtent(largest)});
  return {graph, instance.variables.back().term};
}

Scalars Inputs::newExtents(StringRef name, ArrayRef<int64_t> shape,
                           int64_t largest) {
  Scalars extents;
  for (auto [dim, extent] : llvm::enumerate(shape))
    extents.push_back(
        ShapedType::isDynamic(extent)
            ? newExtent("extent " + llvm::Twine(dim) + " of " + name, largest)
            : b.size(extent));
  return extents;
}

Array Inputs::newArray(StringRef name, Type type, Index extents,
                       bool mayBePoison) {
  Terms sizes = valuesOf(extents);
  Term values = graph.newInput(
      type, sizes,
      {.name = name.str(), .isFinite = options.areFinite && type.isFloat()});
  return {graph, values,
          mayBePoison ? graph.newInput(Type::boolean(), sizes,
                                       {.name = name.str(), .isPoison = true})
                      : graph.tabulate(sizes, graph.boolean(false))};
}

/// Complex numbers come from floats, so that tests give them hostile parts.
Array Inputs::newElements(const Argument &argument, Type type, Scalars extents,
                          bool mayBePoison) {
  std::optional<Type> part = complexPartOf(argument.type);
  if (!part)
    return newArray(argument.name, type, extents, mayBePoison);
  extents.push_back(b.size(2));
  return joinParts(b, newArray(argument.name, *part, extents, mayBePoison));
}

Array Inputs::newValue(const Argument &argument, const ArrayType &type,
                       bool isArgument) {
  if (argument.value)
    return *argument.value;
  if (isa<mlir::NoneType>(argument.type))
    return b.boolean(false);
  bool mayBePoison = isArgument && options.mayBePoison;
  Array value = newElements(argument, type.element,
                            newExtents(argument.name, type.shape), mayBePoison);
  for (auto [extent, bound] : llvm::zip(value.extents(), type.bounds))
    b.assume(extent <= bound,
             "an extent of " + argument.name + " is above its bound");
  if (!isArgument || !argument.type.isIntOrIndex() || type.element.width > 64)
    return value;
  auto fixed = config().fixedInputs.find(argument.name);
  if (fixed != config().fixedInputs.end())
    return Scalar(graph, value().like(fixed->second).value, value().poison);
  instance.variables.push_back({argument.name, value().value});
  return value;
}

/// The sizes and the layout of a memref, in no buffer yet.
View Inputs::newView(const Argument &argument, const ArrayType &type) {
  // Its bytes have addresses.
  int64_t largest = INT64_MAX / type.element.storageBytes();
  Scalars sizes = argument.value
                      ? argument.value->extents()
                      : newExtents(argument.name, type.shape, largest);
  Strided layout = Strided::rowMajor(b, sizes);
  auto memref = cast<mlir::MemRefType>(argument.type);
  if (!memref.getLayout().isIdentity()) {
    auto [strides, offset] = memref.getStridesAndOffset();
    if (ShapedType::isStatic(offset))
      layout.offset = b.size(offset);
    else if (!argument.value)
      layout.offset = newExtent("the offset of " + argument.name);
    for (auto [dim, stride, own] : llvm::enumerate(strides, layout.strides)) {
      if (ShapedType::isStatic(stride)) {
        own = b.size(stride);
      } else if (!argument.value) {
        own = newExtent("stride " + llvm::Twine(dim) + " of " + argument.name);
        b.assume(own > 0, "a stride of " + argument.name + " is not positive");
      }
    }
  }
  Scalars last;
  for (Scalar size : sizes)
    last.push_back(max(size, 1) - 1);
  Scalars atLeastOne =
      llvm::map_to_vector<4>(last, [](Scalar i) { return i + 1; });
  Scalar end = memref.getLayout().isIdentity() ? product(b, atLeastOne)
                                               : layout(last) + 1;
  b.assume(end <= largest,
           "the bytes of " + argument.name + " do not fit 63 bits");
  return View::whole(b, 0, type.element, sizes, layout);
}

static bool isRowMajor(Builder &b, const View &view) {
  return view.layout.offset.value->isZero() &&
         valuesOf(view.layout.strides) ==
             valuesOf(Strided::rowMajor(b, view.sizes).strides);
}

static bool canHaveAddresses(const View &view) {
  return llvm::all_of(view.layout.strides, [](Scalar stride) {
    return stride.value->range.low >= 0;
  });
}

/// Puts memrefs into one flat buffer. It holds bytes if their types differ.
void Inputs::giveBuffer(ArrayRef<Entry *> entries, StringRef name,
                        bool mayBePoison, size_t numFixed) {
  auto types = llvm::map_to_vector(
      entries, [](const Entry *entry) { return entry->view.element; });
  Type cell = llvm::all_equal(types) ? types[0] : Type::integer(8);
  Scalar length = b.size(0);
  for (auto [number, entry] : llvm::enumerate(entries)) {
    View &view = entry->view;
    unsigned cells = view.element == cell ? 1 : view.element.storageBytes();
    Scalar base = ceilDiv(length, b.size(cells));
    if (number >= numFixed && entries.size() > 1) {
      base = newExtent("the base of " + entry->name);
      if (!base.value->isConstant())
        instance.variables.back().isPlace = true;
    }
    length = max(length, (base + spanOf(b, view.sizes, view.layout)) * cells);
    view =
        View::flat(b, 0, base * cells, view.element, view.sizes, view.layout);
    for (unsigned dim = 1; dim < view.rank(); ++dim)
      b.program.hints.push_back((view.layout.strides[dim - 1] >=
                                 view.layout.strides[dim] * view.sizes[dim])
                                    .value);
    if (!isRowMajor(b, view) && !overlapsItself(view))
      b.forEach(view.sizes, [&](Index i) {
        b.forEach(view.sizes, [&](Index j) {
          b.assume(isSamePosition(b, i, j) | (view.layout(i) != view.layout(j)),
                   entry->name + " overlaps itself");
        });
      });
  }
  b.assume(apply(Op::Wrap, length) == length, "a buffer does not fit 63 bits");
  Memory &memory = memoryList.emplace_back(
      Memory{name.str(), newArray(name, cell, length, mayBePoison)});

  for (Entry *entry : entries) {
    entry->memory = &memory;
    Machine reader(graph, FloatPolicy::Exact, config());
    reader.addBuffer({reader, memory.contents, Buffer::Heap});
    entry->array = reader.load(entry->view);
    if (options.areFinite && cell != entry->view.element &&
        entry->view.element.isFloat())
      b.forEach(entry->view.sizes, [&](Index i) {
        b.assume(isFinite(entry->array(i)), entry->name + " is not finite");
      });
  }
}

Inputs::Entry &Inputs::add(const Argument &argument, const ArrayType &type,
                           bool isArgument, bool mayOverlap) {
  Entry &entry = list.emplace_back(Entry{argument.name, argument.type, {}});
  if (!isMemRef(argument.type)) {
    entry.array = newValue(argument, type, isArgument);
    return entry;
  }
  entry.view = newView(argument, type);
  bool mayBePoison = isArgument && options.mayBePoison;
  bool isDense = isRowMajor(b, entry.view);
  bool canBeFlat = !argument.value && canHaveAddresses(entry.view);
  if (canBeFlat && mayOverlap && config().overlap == Overlap::Flat)
    return entry;
  if (canBeFlat && !isDense &&
      (options.hasAddresses || overlapsItself(entry.view))) {
    giveBuffer(&entry, "the buffer of " + entry.name, mayBePoison);
  } else {
    entry.array = argument.value ? *argument.value
                                 : newElements(argument, type.element,
                                               entry.view.sizes, mayBePoison);
    entry.memory =
        &memoryList.emplace_back(Memory{entry.name, entry.array, isDense});
  }
  memoryList.back().isObserved = argument.isObserved;
  if (mayOverlap)
    memoryList.back().overlapId = memoryList.size();
  memoryList.back().kind = argument.wasTensor ? Buffer::Borrowed : Buffer::Heap;
  return entry;
}

/// The core sees only the bits of these types, and so cannot keep them in
/// range.
void Inputs::excludeSpecials(const Entry &entry) {
  if (auto quantized = dyn_cast<mlir::quant::QuantizedType>(
          mlir::getElementTypeOrSelf(entry.type));
      quantized && quantized.hasStorageTypeBounds())
    b.forEach(entry.array.extents(), [&](Index i) {
      Scalar x =
          convert(entry.array(i), Type::integer(64), quantized.isSigned());
      b.assume((x >= quantized.getStorageTypeMin()) &
                   (x <= quantized.getStorageTypeMax()),
               entry.name + " is outside the range of its type");
    });
  const llvm::fltSemantics *format = smallFormatOf(entry.type);
  std::optional<Type> part = complexPartOf(entry.type);
  if (!options.areFinite || (!format && !(part && entry.memory)))
    return;
  Array numbers = part ? splitParts(b, entry.array, *part) : entry.array;
  b.forEach(numbers.extents(), [&](Index i) {
    Scalar x(graph, numbers(i).value);
    b.assume(isFinite(format ? widen(x, *format) : x),
             entry.name + " is not finite");
  });
}

static std::string keyOf(StringRef name, mlir::Type type) {
  return name.str() + " : " + toText(type);
}

llvm::Error Inputs::declare(ArrayRef<Argument> arguments,
                            ArrayRef<Argument> globals) {
  SmallVector<Entry *> flat;
  bool hasOverlap = false;
  for (const Argument &argument : arguments) {
    std::optional<ArrayType> type = typeOf(argument.type);
    bool isGiven = argument.value && !isMemRef(argument.type);
    if (!isGiven && (!type || !type->isRanked))
      return llvm::createStringError("an argument of type " +
                                     toText(argument.type) +
                                     " has no semantics yet");
    bool mayOverlap = options.mayAlias && isMemRef(argument.type) &&
                      !argument.wasTensor && !argument.isNoAlias;
    hasOverlap |= mayOverlap;
    Entry &entry = add(argument, type.value_or(ArrayType()), true, mayOverlap);
    if (mayOverlap && config().overlap == Overlap::Flat) {
      if (entry.memory)
        return llvm::createStringError(
            "a negative stride has no semantics where memrefs overlap");
      flat.push_back(&entry);
    }
  }
  numArguments = std::ssize(list);

  size_t numFixed = 0;
  for (const Argument &global : globals) {
    std::optional<ArrayType> type = typeOf(global.type);
    if (!type || !hasOverlap)
      continue;
    Entry &entry =
        add(global, *type, /*isArgument=*/false, /*mayOverlap=*/true);
    byKey[keyOf(global.name, global.type)] = &entry;
    if (entry.memory)
      memoryList.back().kind = Buffer::Global;
    else
      flat.insert(flat.begin() + numFixed++, &entry);
  }
  if (!flat.empty()) {
    giveBuffer(flat, "the arguments' memory", options.mayBePoison, numFixed);
    flatMemory = &memoryList.back();
  }
  for (const Entry &entry : list)
    excludeSpecials(entry);
  return llvm::Error::success();
}

llvm::Expected<bool> Inputs::assume(StringRef condition) {
  auto find = [&](StringRef name,
                  std::optional<unsigned> dimension) -> std::optional<Scalar> {
    for (const Entry &entry : arguments()) {
      if (entry.name != name)
        continue;
      if (dimension && *dimension < entry.array.rank())
        return entry.array.extent(*dimension);
      if (!dimension && entry.type.isIntOrIndex() &&
          entry.array.type().width <= 64)
        return convert({graph, entry.array().value}, Type::size(),
                       !entry.type.isUnsignedInteger() &&
                           !entry.type.isInteger(1));
    }
    return std::nullopt;
  };
  std::optional<Scalar> holds;
  if (llvm::Error error =
          readPrecondition(graph, condition, find).moveInto(holds))
    return error;
  llvm::SaveAndRestore charged(b.origin, {"--assume", ""});
  if (holds)
    b.require(*holds, ("'" + condition + "' does not hold").str());
  return holds.has_value();
}

bool Inputs::hasNamed(StringRef name) const {
  return llvm::is_contained(
      llvm::map_range(list,
                      [](const Entry &entry) { return StringRef(entry.name); }),
      name);
}

const Inputs::Entry *Inputs::named(StringRef name, mlir::Type type,
                                   Buffer::Kind kind, bool isObserved) {
  std::optional<ArrayType> layout = typeOf(type);
  if (!layout || !layout->isRanked)
    return nullptr;
  const Entry *&entry = byKey[keyOf(name, type)];
  if (!entry) {
    Argument input{name.str(), type, /*wasTensor=*/false, isObserved};
    // Bufferization makes a memref of the tensor that a call returns.
    for (const Entry &other : list)
      if (other.name == name && isMemRef(type) && !other.memory &&
          other.array.type() == layout->element &&
          other.array.rank() == layout->shape.size()) {
        input.value = other.array;
        input.isObserved = false;
      }
    entry = &add(input, *layout, /*isArgument=*/false);
    excludeSpecials(*entry);
    list.back().isCopy = input.value.has_value();
    if (entry->memory)
      memoryList.back().kind = kind;
  }
  return entry;
}

mlir::Type Inputs::typeOfMemory(StringRef name) const {
  SmallVector<mlir::Type> types;
  for (const Entry &entry : list)
    if (entry.memory && entry.memory->name == name)
      types.push_back(scalarTypeOf(entry.type));
  return !types.empty() && llvm::all_equal(types) ? types[0] : nullptr;
}
