// What all rewrites share: named guards, and a pass that can drop them.

#ifndef ISOMER_REWRITES_REWRITE_H
#define ISOMER_REWRITES_REWRITE_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringSet.h"

namespace isomer {

/// A condition without which a rewrite is wrong on some program. One that has
/// no such witness, or that only affects profit, is plain code instead.
struct Guard {
  llvm::StringLiteral name;
  /// Whether the published form of the pattern has it.
  bool isPublished;
  /// The --fp policy under which its absence shows.
  llvm::StringLiteral policy = "spec";
};

/// A part of a rewrite that the user can switch on or off.
struct RewriteRule {
  llvm::StringLiteral name;
  bool isDefault = true;
};

/// The guards and the rules that are in force. By default, all of them.
class Guards {
public:
  void drop(const Guard &guard) { dropped.insert(guard.name); }
  bool has(const Guard &guard) const { return !dropped.contains(guard.name); }
  /// Whether a match may go on: `condition` holds, or is not asked for.
  bool allow(const Guard &guard, bool condition) const {
    return condition || !has(guard);
  }

  void disable(const RewriteRule &rule) { disabled.insert(rule.name); }
  bool runs(llvm::StringRef rule) const { return !disabled.contains(rule); }

private:
  llvm::StringSet<> dropped, disabled;
};

/// Adds the patterns that DRR generated. They cannot hold `guards`, so they get
/// them through their rewriter. Guards.td has the other half.
void addGuarded(mlir::RewritePatternSet &patterns, const Guards &guards,
                void (*populateWithGenerated)(mlir::RewritePatternSet &));
/// The guards of the pattern that runs with `rewriter`; all of them, unless
/// `addGuarded` added it.
const Guards &guardsOf(const mlir::PatternRewriter &rewriter);

struct Rewrite {
  /// Also the name of its pass.
  llvm::StringLiteral name;
  llvm::StringLiteral summary;
  llvm::ArrayRef<Guard> guards;
  void (*populate)(mlir::RewritePatternSet &patterns, const Guards &guards);
  /// Adds the dialects whose ops it creates.
  void (*addDialects)(mlir::DialectRegistry &registry);
  llvm::ArrayRef<RewriteRule> rules = {};
  /// It declares functions, so its pass runs only on a symbol table.
  bool addsSymbols = false;

  const Guard *findGuard(llvm::StringRef guard) const;
  /// Its options are `drop-guard=NAME,…`, `as-published`, `enable=RULE,…` and
  /// `disable=RULE,…`.
  std::unique_ptr<mlir::Pass> createPass() const;
};

llvm::ArrayRef<const Rewrite *> allRewrites();
void registerRewritePasses();

} // namespace isomer

#endif // ISOMER_REWRITES_REWRITE_H
