#include "semantics/translate/SplitValues.h"
#include "semantics/machine/Layout.h"

#include "mlir/IR/TypeUtilities.h"

using namespace isomer;
using mlir::VectorType;

static bool holdsHalves(VectorType piece, mlir::Type whole) {
  auto vector = dyn_cast<VectorType>(whole);
  mlir::Type wide = vector ? vector.getElementType() : whole;
  SmallVector<int64_t> shape(vector ? vector.getShape() : ArrayRef<int64_t>());
  shape.push_back(2);
  return wide.isInteger() && piece.getElementType().isInteger() &&
         wide.getIntOrFloatBitWidth() == 2 * piece.getElementTypeBitWidth() &&
         piece.getShape() == ArrayRef(shape) && !piece.isScalable() &&
         !(vector && vector.isScalable());
}

static bool isTiled(VectorType type) {
  return type && type.getRank() == 2 && type.allDimsScalable();
}

std::optional<SplitValue> SplitValue::of(mlir::Type whole,
                                         mlir::TypeRange types) {
  auto piece = types.empty() ? VectorType() : dyn_cast<VectorType>(types[0]);
  SplitValue pieces;
  pieces.areHalves = piece && holdsHalves(piece, whole);
  if (pieces.areHalves)
    return pieces;
  auto vector = dyn_cast<VectorType>(whole);
  if (!isTiled(piece) || !isTiled(vector) ||
      toText(piece.getElementType()) != toText(vector.getElementType()) ||
      vector.getDimSize(0) % piece.getDimSize(0) != 0 ||
      vector.getDimSize(1) % piece.getDimSize(1) != 0)
    return std::nullopt;
  pieces.numRows = vector.getDimSize(0) / piece.getDimSize(0);
  pieces.numColumns = vector.getDimSize(1) / piece.getDimSize(1);
  if (pieces.count() == 1 || types.size() < pieces.count() ||
      !llvm::all_equal(types.take_front(pieces.count())))
    return std::nullopt;
  return pieces;
}

Arrays SplitValue::split(Builder &b, Array whole) const {
  Scalars extents = whole.extents();
  if (areHalves) {
    Type half = Type::integer(whole.type().width / 2);
    extents.push_back(b.size(2));
    return {b.tabulate(extents, [&](Index i) {
      Scalar wide = whole(i.drop_back());
      return select(i.back() == 0, convert(wide, half),
                    convert(wide >> half.width, half));
    })};
  }
  Scalar height = floorDiv(extents[0], b.size(numRows));
  Scalar width = floorDiv(extents[1], b.size(numColumns));
  Arrays tiles;
  for (int64_t row = 0; row < numRows; ++row)
    for (int64_t column = 0; column < numColumns; ++column)
      tiles.push_back(b.tabulate({height, width}, [&](Index i) {
        return whole(height * row + i[0], width * column + i[1]);
      }));
  return tiles;
}

Array SplitValue::join(Builder &b, ArrayRef<Array> pieces) const {
  if (areHalves) {
    Array halves = pieces[0];
    Type wide = Type::integer(2 * halves.type().width);
    Scalars extents = halves.extents();
    return b.tabulate(Index(extents).drop_back(), [&](Index i) {
      auto half = [&](int64_t number) {
        Scalars at(i);
        at.push_back(b.size(number));
        return convert(halves(at), wide, /*isSigned=*/false);
      };
      return half(0) | (half(1) << halves.type().width);
    });
  }
  Arrays rows;
  for (int64_t row = 0; row < numRows; ++row)
    rows.push_back(concat(b, pieces.slice(row * numColumns, numColumns), 1));
  return concat(b, rows, 0);
}
