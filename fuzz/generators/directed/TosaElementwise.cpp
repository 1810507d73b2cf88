// The TOSA ops that have a kind in linalg.elementwise.

#include "fuzz/generators/directed/Directed.h"
#include "fuzz/generators/tosa/Tosa.h"

void isomer::model::aimAtTosaElementwise(Productions &table) {
  using namespace tosa;
  Aim aim{table, Family::AtTosaElementwise, tosaDialect};
  aim({isFloat}, {oneOf<unary<CeilOp>, unary<FloorOp>, unary<ExpOp>,
                        unary<LogOp>, unary<RsqrtOp>, unary<TanhOp>,
                        unary<ErfOp>, unary<ReciprocalOp>, power>});
  aim({isNumber}, {oneOf<unary<AbsOp>, negate>});
  aim({isAny}, {oneOf<with<binary<AddOp>>, with<binary<SubOp>>>});
  aim({isNumber}, {with<mul>});
  aim({isAny}, {oneOf<with<extremum<MaximumOp>>, with<extremum<MinimumOp>>>});
  aim({isDivisible}, {intDiv});
  aim({isAny}, {choose});
}
