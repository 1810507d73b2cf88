// Calls into Predicates.h.

#ifndef ISOMER_REWRITES_PREDICATES_BASE_TD
#define ISOMER_REWRITES_PREDICATES_BASE_TD

include "mlir/IR/PatternBase.td"

class Isomer_Pred<string call> : CPred<"::isomer::predicates::" # call>;

class Isomer_Constraint<string call, string summary>
    : Constraint<Isomer_Pred<call>, summary>;

class Isomer_Builder<string call>
    : NativeCodeCall<"::isomer::predicates::" # call>;

#endif // ISOMER_REWRITES_PREDICATES_BASE_TD
