// Guards for rules in DRR. `guard` names a C++ `Guard` that the generated code
// can see, and `addGuarded` adds that code's patterns:
//
//   def Rule : Pat<(SomeOp $x), ..., [(Guarded<"rankTwo", HasRank<2>> $x)]>;
//
//   addGuarded(patterns, guards, populateWithGenerated);
//
// A NativeCodeCall reaches the guards as `guardsOf($_builder)`.

#ifndef ISOMER_REWRITES_GUARDS_TD
#define ISOMER_REWRITES_GUARDS_TD

include "mlir/IR/PatternBase.td"

class IsDropped<string guard>
    : CPred<"!::isomer::guardsOf($_builder).has(" # guard # ")">;

// `constraint`, which is not even evaluated if the guard is dropped.
class Guarded<string guard, Constraint constraint>
    : Constraint<Or<[IsDropped<guard>, constraint.predicate]>,
                 constraint.summary>;

#endif // ISOMER_REWRITES_GUARDS_TD
