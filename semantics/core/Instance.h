// Two functions as programs, under one TranslationConfig.

#ifndef ISOMER_SEMANTICS_CORE_INSTANCE_H
#define ISOMER_SEMANTICS_CORE_INSTANCE_H

#include "semantics/core/Problem.h"
#include "semantics/core/TranslationConfig.h"

namespace isomer {

/// A dynamic extent or an integer argument, which a TranslationConfig can fix.
/// So is the place of a memref under Overlap::Flat.
struct Variable {
  std::string name;
  Term term = nullptr;
  bool isPlace = false;
};

struct Instance {
  Instance(TranslationConfig config, FloatPolicy policy)
      : config(std::move(config)), problem{graph, before, after, policy} {
    graph.budget = this->config.deadline;
  }
  Instance(const Instance &) = delete;
  virtual ~Instance() = default;

  const TranslationConfig config;
  Graph graph;
  /// BEFORE also holds what is assumed of the inputs and of AFTER's loops.
  Program before, after;
  const Problem problem;
  std::vector<Variable> variables;
  bool isScalable = false;
  /// Which other configs could tell the two sides apart.
  bool dependsOnOverlap = false, dependsOnKeeping = false,
       dependsOnExit = false, dependsOnOldResults = false;
  /// For each level that would leave inputs out, the first reason.
  std::map<Portability, std::string> openPoints;

  /// Why there are no programs.
  std::optional<std::string> failure;
  bool isOutOfFuel = false;
  /// It is AFTER that has none, and `before` is set.
  bool hasBefore = false;
  /// Some trips were unrolled without knowing that they run.
  bool hasGuessedTrips = false;
};

} // namespace isomer

#endif // ISOMER_SEMANTICS_CORE_INSTANCE_H
