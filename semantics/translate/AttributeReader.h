// Checked access to attributes by name, for an op that no verifier has seen.

#ifndef ISOMER_SEMANTICS_TRANSLATE_ATTRIBUTEREADER_H
#define ISOMER_SEMANTICS_TRANSLATE_ATTRIBUTEREADER_H

#include "semantics/core/Builder.h"

#include "mlir/IR/BuiltinAttributes.h"

#include <list>

namespace isomer {

/// Where an attribute is missing, or is of another kind, the op is given up on
/// and the value is zero or empty. So it is if one is never read.
class AttributeReader {
public:
  /// `owner` is the name of the attribute that these are the fields of, if any.
  AttributeReader(Builder &b, SmallVector<mlir::NamedAttribute> attributes,
                  StringRef owner = "")
      : b(b), attributes(std::move(attributes)),
        isRead(this->attributes.size()), owner(owner) {}

  bool has(StringRef name) const;

  /// One of that class, or null.
  template <typename AttrT>
  AttrT get(StringRef name) {
    auto attribute = dyn_cast_if_present<AttrT>(read(name));
    if (!attribute)
      refuse(name, "is of another kind");
    return attribute;
  }
  bool flag(StringRef name);
  int64_t integer(StringRef name);
  /// An integer from 0 up to `rank`, which it is not.
  unsigned dimension(StringRef name, unsigned rank);
  /// Written as `[1, 2]`, `array<i64: 1, 2>` or `dense<[1, 2]>`.
  SmallVector<int64_t> integers(StringRef name);
  /// Such a list of dimensions, each of them once.
  SmallVector<int64_t> dimensions(StringRef name, unsigned rank);
  double real(StringRef name);
  StringRef string(StringRef name);

  // These read a dialect's own attribute, which MLIR keeps as text if it lacks
  // the dialect. `kind` is "d.k" for both `#d.k<body>` and `#d<k body>`.

  std::string body(StringRef name, StringRef kind);
  /// The place in `cases` of a body that is one of them.
  size_t keyword(StringRef name, StringRef kind, ArrayRef<StringRef> cases);
  /// Those of a body such as `rows = [0, 1], batch = 2`.
  AttributeReader &fields(StringRef name, StringRef kind);

  /// Says that the attribute cannot change what the op computes.
  void ignore(StringRef name);
  /// For a rule that takes them all into account by other means.
  void ignoreAll() { llvm::fill(isRead, true); }
  bool wasRead(StringRef name) const;
  /// Gives up on the op if an attribute or a field has not been read.
  void refuseUnread();

protected:
  Builder &b;

private:
  mlir::Attribute read(StringRef name);
  void refuse(StringRef name, const llvm::Twine &why);
  int64_t toInteger(StringRef name, mlir::Attribute attribute);

  SmallVector<mlir::NamedAttribute> attributes;
  SmallVector<bool> isRead;
  std::string owner;
  std::list<AttributeReader> nested;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_TRANSLATE_ATTRIBUTEREADER_H
