// What the rules share.

#ifndef ISOMER_REWRITES_TENSOR_SIMPLIFY_BASE_TD
#define ISOMER_REWRITES_TENSOR_SIMPLIFY_BASE_TD

include "dialects/onnx/Onnx.td"
include "mlir/Dialect/Tosa/IR/TosaOps.td"
include "rewrites/Guards.td"
include "rewrites/predicates/Predicates.td"

class Holds<string condition> : Constraint<CPred<condition>, "does not hold">;

class Not<Constraint c> : Constraint<Neg<c.predicate>, "not: " # c.summary>;

class AnyOf<list<Constraint> cs>
    : Constraint<Or<!foreach(c, cs, c.predicate)>, !head(cs).summary>;

class AllOf<list<Constraint> cs>
    : Constraint<And<!foreach(c, cs, c.predicate)>, !head(cs).summary>;

// `c` with `expression` for one of its arguments, such as "$0".
class With<string argument, string expression, Constraint c>
    : Constraint<SubstLeaves<argument, expression, c.predicate>, c.summary>;

class Runs<string rule> : Holds<"guardsOf($_builder).runs(\"" # rule # "\")">;

// Where a value can depend on itself, transposes would compose for ever.
def IsAcyclic : Holds<"!mayHaveCycles(*$_builder.getBlock()->getParent())">;

// One pattern of the rule that the pass's options call `name`.
class Rule<string name, dag source, dag result, list<dag> constraints,
           int benefit = 0>
    : Pat<source, result, [(Runs<name>), (IsAcyclic)] # constraints, [],
          (addBenefit benefit)>;

// (right, naive) For a guard that decides what is built, and not whether.
class IfGuarded<string guard>
    : NativeCodeCall<"guardsOf($_builder).has(" # guard # ") ? $0 : $1">;

// (a, b) The users of one accept the other.
def SameType : Guarded<"sameType", Holds<"$0.getType() == $1.getType()">>;

// A vague type between two ops can hide a contradiction from their verifiers,
// which that of one new op would see. `condition` says that there is none.
class Fits<string condition> : Guarded<"resultType", Holds<condition>>;

def NoZeroExtent : Guarded<"noZeroExtent", Holds<"!hasExtent($0, 0)">>;

// (t) The permutation of the transpose that defines t, in either dialect.
def PermOf : NativeCodeCall<"permOf($_builder, $0)">;

// `c`, on the permutation of the transpose that defines `argument`.
class OnPerm<Constraint c, string argument = "$0">
    : With<argument, "permOf($_builder, " # argument # ")", c>;

def CreateOnnxConstant
    : NativeCodeCall<"onnx::ConstantOp::create($_builder, $_loc, $0)">;
def CreateTosaShape : NativeCodeCall<"createShape($_builder, $_loc, $0)">;

defvar Unset = ConstantAttr<Onnx_IntAttr, "0">;

#endif // ISOMER_REWRITES_TENSOR_SIMPLIFY_BASE_TD
