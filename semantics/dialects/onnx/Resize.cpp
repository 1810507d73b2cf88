// Resize, which interpolates along one axis after the other. Places are
// computed in f64.

#include "semantics/dialects/onnx/Onnx.h"

namespace isomer::onnx {

namespace {
struct Resize {
  enum Mode : uint8_t { Nearest, Linear, Cubic };
  enum Mapping : uint8_t {
    HalfPixel,
    PyTorch,
    Corners,
    Asymmetric,
    HalfPixelForNearest
  };
  enum Tie : uint8_t { PreferFloor, PreferCeil, Floor, Ceil };

  /// Where the element at `i` of `count` lies among `extent`.
  Scalar source(Scalar i, Scalar count, Scalar extent, Scalar scale) const;
  /// That of an element at this distance from the place.
  Scalar weight(Scalar distance) const;
  NumberArray along(const NumberArray &x, unsigned axis, Scalar count,
                    Scalar scale) const;

  Translator &b;
  size_t mode = Nearest, mapping = Asymmetric, tie = Floor;
  double cubic = 0;
  bool excludesOutside = false;
};
} // namespace

static Scalar real(Scalar size) {
  return convert(convert(size, Type::integer(64)), Type::f64());
}

static Scalar whole(Scalar real) {
  return convert(convert(real, Type::integer(64)), Type::size());
}

Scalar Resize::source(Scalar i, Scalar count, Scalar extent,
                      Scalar scale) const {
  Scalar x = real(i), length = scale * real(extent);
  if (mode == Nearest)
    b.leaveOpen(Portability::OfValues, "its scale is rounded", [&] {
      b.require(convert(convert(scale, Type::f16()), Type::f64()) == scale,
                "it is rounded");
    });
  if (mapping == Asymmetric)
    return x / scale;
  if (mapping == HalfPixelForNearest)
    return (x + 0.5) / scale;
  Scalar place = mapping == Corners ? x * real(extent - 1) / (length - 1)
                                    : (x + 0.5) / scale - 0.5;
  if (mapping == Corners)
    b.leaveOpen(Portability::OfValues, "a scaled extent is no whole number",
                [&] { b.require(length == real(count), "it has a fraction"); });
  return mapping == HalfPixel ? place : select(count > 1, place, x.like(0));
}

Scalar Resize::weight(Scalar distance) const {
  Scalar d = abs(distance);
  if (mode == Linear)
    return -d + 1;
  return select(d <= 1, (d * (cubic + 2) - (cubic + 3)) * d * d + 1,
                (((d - 5) * d + 8) * d - 4) * cubic);
}

NumberArray Resize::along(const NumberArray &x, unsigned axis, Scalar count,
                          Scalar scale) const {
  Scalar extent = x.extent(axis);
  NumberType f64 = NumberType::of(NumberType::Float, Type::f64());
  return tabulateNumbers(b, replaced(x.extents(), axis, count), [&](Index i) {
    Scalar place = source(i[axis], count, extent, scale);
    b.require(extent > 0, "its input is empty");
    auto at = [&](Scalar position) {
      return x[replaced(i, axis, min(max(whole(position), 0), extent - 1))];
    };
    if (mode == Nearest)
      return at(tie == PreferFloor  ? round(place - 0.5, Up)
                : tie == PreferCeil ? round(place + 0.5, Down)
                                    : round(place, tie == Floor ? Down : Up));
    Scalar sum = place.like(0), total = sum;
    int reach = mode == Linear ? 1 : 2;
    for (int offset = 1 - reach; offset <= reach; ++offset) {
      Scalar position = round(place, Down) + offset,
             share = weight(place - position);
      if (excludesOutside)
        share =
            select(b.inBounds(whole(position), extent), share, share.like(0));
      sum = sum + at(position).to(f64).bits * share;
      total = total + share;
    }
    return Number{&b, f64, excludesOutside ? sum / total : sum};
  });
}

/// `scales` and `sizes` are the numbers of those operands.
static Array resize(GraphNode node, const Resize &how, unsigned scales,
                    unsigned sizes) {
  Translator &b = node.b;
  NumberArray x = node[0];
  Dimensions axes =
      node.axes(UINT_MAX, x.rank())
          .value_or(llvm::to_vector(llvm::seq<int64_t>(x.rank())));
  Scalars counts;
  if (node.has(sizes) && node.lengthOf(sizes) != 0)
    counts = node.sizes(sizes, axes.size());
  else if (expect(b, node.has(scales) && node[scales].rank() == 1,
                  "it has no scales and no sizes") &&
           node.takes(floats, scales))
    b.require(node[scales].extent(0) == axes.size(),
              "a list operand has the wrong length");
  if (!node.takes(how.mode == Resize::Nearest ? anyNumbers : floats))
    return {};
  for (auto [entry, axis] : llvm::enumerate(axes)) {
    Scalar extent = real(x.extent(axis));
    Scalar scale = counts.empty() ? convert(node[scales][b.size(entry)].real(),
                                            Type::f64())
                                  : real(counts[entry]) / extent;
    b.require((scale > 0) & (scale * extent < 0x1p62),
              "a scale is out of range");
    if (!(scale == 1).value->isTrue() ||
        how.mapping == Resize::HalfPixelForNearest)
      x = how.along(x, axis,
                    max(counts.empty() ? whole(round(scale * extent, Down))
                                       : counts[entry],
                        0),
                    scale);
  }
  if (how.mode == Resize::Nearest)
    return x;
  b.leaveOpen(Portability::OfValues, "it interpolates between large numbers",
              [&] {
                b.forEach(node[0].extents(), [&](Index i) {
                  b.require(abs(node[0][i].real()) <= 1, "it is large");
                });
              });
  return mapped(b, x, [&](Numbers own) {
    return roughly(own[0].to(node[0].numberType));
  });
}

static size_t modeOf(GraphNode node) {
  return node.choice("mode", {"nearest", "linear", "cubic"});
}

void addResizeRules(Rules &rules) {
  add(rules, {"Resize", "ResizeV11", "ResizeV13", "ResizeV18"}, {1, 4},
      [](GraphNode node) {
        // This one is for a mapping that has no semantics yet.
        node.op.ignore("extrapolation_value");
        node.choice("keep_aspect_ratio_policy", {"stretch"});
        expect(node.b, !node.flag("antialias"),
               "antialias has no semantics yet");
        Resize how{
            node.b,
            modeOf(node),
            node.choice("coordinate_transformation_mode",
                        {"half_pixel", "pytorch_half_pixel", "align_corners",
                         "asymmetric", "tf_half_pixel_for_nn"}),
            node.choice("nearest_mode", {"round_prefer_floor",
                                         "round_prefer_ceil", "floor", "ceil"}),
            node.real("cubic_coeff_a", -0.75),
            node.flag("exclude_outside")};
        return resize(node, how, 2, 3);
      });
  add(rules, {"Upsample", "ResizeV10"}, {2}, [](GraphNode node) {
    node.b.leaveOpen(
        Portability::OfValues, "it maps places by an old version's rule", [&] {
          node.b.require(node.b.boolean(false), "the rule is not stated");
        });
    return resize(node, {node.b, node.choice("mode", {"nearest", "linear"})}, 1,
                  UINT_MAX);
  });
}

} // namespace isomer::onnx
