// The shapes of an instance's values. Each value has a static one, its frame,
// of which its declared type may hide some or all.

#ifndef ISOMER_PATTERNS_INSTANCES_FRAMES_H
#define ISOMER_PATTERNS_INSTANCES_FRAMES_H

#include "patterns/instances/Domains.h"

namespace isomer::patterns {

/// `owner` keys the choices, here and below.
Type anyFrame(Choices &choices, const Domains &domains, unsigned owner,
              mlir::OperationName user);
/// One that broadcasts with `other`.
Type partnerFrame(Choices &choices, unsigned owner, mlir::OperationName user,
                  Type other);
/// That of a pointwise op's results. Null if those of its operands do not fit.
Type pointwiseFrame(mlir::OperationName name, llvm::ArrayRef<Type> operands);

/// Whether a value of type `declared` can have that frame.
bool mayHave(Type declared, Type frame);
/// A frame that it can have: `wish`, if possible.
Type frameFor(Type declared, Type wish);

/// The type of `frame` with what `operands` hide left hidden, as shape
/// inference would give it. Each is a frame, with its declared type.
Type naturalType(Type frame, llvm::ArrayRef<std::pair<Type, Type>> operands);
/// `natural` with a chance of `percent`, or else a type that hides other
/// extents.
Type blur(Choices &choices, unsigned owner, Type frame, Type natural,
          unsigned percent);

} // namespace isomer::patterns

#endif // ISOMER_PATTERNS_INSTANCES_FRAMES_H
