// Calls into Predicates.h. `isomer prove` reads them, so each is a plain call.

#ifndef ISOMER_REWRITES_PREDICATES_BASE_TD
#define ISOMER_REWRITES_PREDICATES_BASE_TD

include "mlir/IR/PatternBase.td"

class Isomer_Pred<string call> : CPred<"::isomer::predicates::" # call>;

class Isomer_Constraint<string call, string summary>
    : Constraint<Isomer_Pred<call>, summary>;

// A condition of Predicates.pdll by its call in C++, such as "isOne($0)".
class Isomer_Holds<string call> : Isomer_Constraint<call, "meets a condition">;

// Its negation.
class Isomer_Fails<string call>
    : Constraint<Neg<Isomer_Pred<call>>, "fails a condition">;

class Isomer_Builder<string call>
    : NativeCodeCall<"::isomer::predicates::" # call>;

#endif // ISOMER_REWRITES_PREDICATES_BASE_TD
