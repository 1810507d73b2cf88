#include "oracles/testing/Judge.h"

using namespace isomer;

static constexpr int64_t maxRows = 16, maxColumns = 32;

std::optional<Picture> Judge::draw(const Valuation &valuation, Budget &budget,
                                   const Difference &difference) {
  Shape position = difference.position;
  Interpreter interpreter(problem.graph, valuation, budget);
  if (position.empty() || difference.kind == Difference::Undefined ||
      (executor && executor->run(interpreter)))
    return std::nullopt;
  Array expected = before[difference.output];
  Shape shape = interpreter.sizes(expected.values->extents());
  Term mismatches = comparisons[difference.output].mismatches();
  Term violations = comparisons[difference.output].violations(enclosure);
  auto holds = [&](Term array) {
    return interpreter.element(array, position).isOne();
  };

  // Moves to the start of a window around the difference, and gives its length.
  auto centre = [&](size_t axis, int64_t limit) {
    int64_t length = std::min(shape[axis], limit);
    position[axis] = std::clamp<int64_t>(position[axis] - length / 2, 0,
                                         shape[axis] - length);
    return length;
  };
  size_t last = shape.size() - 1;
  int64_t numColumns = centre(last, maxColumns);
  int64_t numRows = last > 0 ? centre(last - 1, maxRows) : 1;
  Picture picture{{shape.begin(), shape.end()},
                  {position.begin(), position.end()},
                  std::vector<std::string>(numRows)};
  for (std::string &row : picture.rows) {
    for (int64_t column = 0; column < numColumns; ++column) {
      position[last] = picture.origin[last] + column;
      row += holds(expected.poison) ? '?'
             : !holds(mismatches)   ? '.'
             : holds(violations)    ? 'x'
                                    : '~';
    }
    if (last > 0)
      ++position[last - 1];
  }
  return interpreter.hasStopped() ? std::nullopt : std::optional(picture);
}
