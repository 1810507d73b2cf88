// Asks whether terms can all be true. Z3 can overrun its time limit and can
// crash, so use this only in a worker.

#ifndef ISOMER_ORACLES_SMT_SOLVER_H
#define ISOMER_ORACLES_SMT_SOLVER_H

#include "oracles/smt/Model.h"
#include "semantics/core/Graph.h"

namespace z3 {
class context; // NOLINT(readability-identifier-naming): Z3's name.
} // namespace z3

namespace isomer {

struct Query;

enum class Answer : uint8_t { Unsat, Sat, Unknown };

struct SolverOptions {
  /// The path of a program that gets the queries that Z3 gives up on, or empty.
  std::string secondSolver = {};
  /// Where to write each query, or empty.
  std::string dumpDirectory = {};
  /// What the queries are about. Its first word names their files.
  std::string subject = {};
};

class Solver {
public:
  /// No query takes more than `querySeconds`.
  Solver(Graph &graph, Deadline deadline, double querySeconds,
         SolverOptions options = {});

  /// Whether the normal terms in `conjuncts` are shown never to hold together.
  /// `onModel`, if given, sees each assignment that may make them hold.
  bool refutes(ArrayRef<Term> conjuncts,
               llvm::function_ref<void(const Model &)> onModel = {},
               bool mayUseIEEE = true);
  /// The same, but briefly, and without IEEE arithmetic.
  bool refutesQuickly(ArrayRef<Term> conjuncts);

  SolverOptions options;
  /// How often each Answer has been given.
  std::array<unsigned, 3> numAnswers{};

private:
  using OnModel = llvm::function_ref<void(const Model &)>;

  Answer ask(const Query &query, bool isIEEE, double seconds, OnModel onModel);
  Answer askZ3(const Query &query, bool isIEEE, double seconds,
               OnModel onModel);
  Answer askSecond(const Query &query, bool isIEEE, double seconds);

  /// `steps` is Z3's count so far, and `granted` what the last query had,
  /// which the clock may have stopped.
  void chargeFor(double steps, double granted, bool isStopped);

  Graph &graph;
  Deadline deadline;
  double stepsTaken = 0;
  double querySeconds;
  bool hasWarned = false;
  /// Made on first use. It is never freed, because that can crash.
  z3::context *context = nullptr;
};

} // namespace isomer

#endif // ISOMER_ORACLES_SMT_SOLVER_H
