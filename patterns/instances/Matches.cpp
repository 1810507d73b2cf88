#include "patterns/instances/Matches.h"
#include "driver/pipeline/Patterns.h"
#include "patterns/instances/MatchBuilder.h"
#include "patterns/instances/Ops.h"

using namespace mlir;

namespace isomer::patterns {

/// No wider integer is worth a proof.
static constexpr int64_t maxWidth = 256;

Catalog::Catalog(const Productions &table, pdl::PatternOp pattern,
                 HasSemantics hasSemantics)
    : table(table), domains(pattern.getContext()),
      hasSemantics(std::move(hasSemantics)) {
  pattern.walk([&](Operation *op) {
    if (isa<pdl::AttributeOp, pdl::TypeOp, pdl::TypesOp>(op))
      for (NamedAttribute literal : op->getAttrDictionary()) {
        domains.learn(literal.getValue());
        literal.getValue().walk([&](TypeAttr type) { domains.learn(type); });
      }
    auto literal = callsLibrary(op) ? op->getOperands()
                                          .back()
                                          .getDefiningOp()
                                          ->getAttrOfType<IntegerAttr>("value")
                                    : nullptr;
    if (!literal)
      return;
    auto number =
        static_cast<int64_t>(literal.getValue().getLimitedValue(INT32_MAX));
    if (isAmong(calleeOf(op), "HasExtentAt HasSomeExtent") && number > 1)
      domains.extents.insert(number);
    for (int64_t width : {number - 1, number, number + 1})
      if (calleeOf(op).starts_with("HasWidth") && 0 < width &&
          width <= maxWidth)
        domains.learnElement(IntegerType::get(op->getContext(), width));
  });
}

Examples &Catalog::of(OperationName name, std::optional<unsigned> numOperands) {
  std::unique_ptr<Examples> &own =
      examples[{name, numOperands ? *numOperands + 1 : 0}];
  if (!own)
    own = std::make_unique<Examples>(table, domains, name, numOperands,
                                     hasSemantics);
  return *own;
}

StringRef sourceNameOf(Value variable) {
  auto name = dyn_cast<NameLoc>(variable.getLoc());
  return name ? name.getName().getValue() : "";
}

Matches::Matches(pdl::PatternOp pattern, Catalog &catalog, Insight insight)
    : pattern(pattern), nodes(pattern.getOps<pdl::OperationOp>()),
      root(nodes.back()), catalog(catalog), insight(insight) {
  if (Value named = pattern.getRewriter().getRoot())
    root = named.getDefiningOp<pdl::OperationOp>();
}

std::optional<OperationName> Matches::nameOf(pdl::OperationOp node) const {
  if (!node.getOpName())
    return std::nullopt;
  return OperationName(*node.getOpName(), node.getContext());
}

bool Matches::asks(Value variable, StringRef condition) const {
  return llvm::any_of(variable.getUsers(), [&](Operation *user) {
    return calleeOf(user) == condition ||
           (isa<pdl::ResultOp, pdl::ResultsOp>(user) &&
            asks(user->getResult(0), condition));
  });
}

StringRef Matches::findStranger() {
  for (pdl::OperationOp node : nodes)
    if (std::optional<OperationName> name = nameOf(node);
        name && !valueNameOf(*name) &&
        catalog
            .of(*name, llvm::any_of(node.getOperandValues(), isRange)
                           ? std::nullopt
                           : std::optional(node.getOperandValues().size()))
            .all.empty())
      return name->getStringRef();
  return "";
}

std::optional<Instance> Matches::build(Choices &choices) {
  return MatchBuilder(*this, choices).run();
}

std::vector<Variable> Matches::variables() {
  std::vector<Variable> all;
  DenseSet<Value> seen;
  for (auto [i, node] : llvm::enumerate(nodes)) {
    auto op = static_cast<unsigned>(i);
    std::string name = sourceNameOf(node).str();
    ValueRange operands = node.getOperandValues();
    for (unsigned index = 0;
         index < operands.size() && !isRange(operands[index]); ++index)
      if (operands[index].getDefiningOp<pdl::OperandOp>() &&
          seen.insert(operands[index]).second)
        all.push_back({sourceNameOf(operands[index]).str(), op,
                       Variable::Operand, index});
    all.push_back({name, op, Variable::Result});

    llvm::MapVector<StringAttr, Value> attributes;
    for (auto [key, variable] :
         llvm::zip_equal(node.getAttributeValueNames().getAsRange<StringAttr>(),
                         node.getAttributeValues()))
      attributes[key] = variable;
    if (std::optional<OperationName> own = nameOf(node);
        own && valueNameOf(*own))
      attributes.try_emplace(valueNameOf(*own));
    else if (own)
      for (Operation *example : catalog.of(*own, std::nullopt).all)
        for (NamedAttribute attr : example->getAttrDictionary())
          if (attr.getName() != "operandSegmentSizes")
            attributes.try_emplace(attr.getName());
    if (std::optional<OperationName> own = nameOf(node);
        own && !valueNameOf(*own) && llvm::none_of(operands, isRange))
      for (StringAttr key :
           llvm::make_first_range(catalog.of(*own, operands.size()).attributes))
        if (catalog.of(*own, operands.size()).unset.contains(key))
          attributes.try_emplace(key);
    for (auto [key, variable] : attributes)
      if (!variable ||
          (!variable.getDefiningOp<pdl::AttributeOp>().getValue() &&
           seen.insert(variable).second))
        all.push_back(
            {variable ? sourceNameOf(variable).str() : name + "_" + key.str(),
             op, Variable::Attribute, 0, key, insight == Insight::Anything});
  }
  return all;
}

} // namespace isomer::patterns
