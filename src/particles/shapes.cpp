// Where particles are born, and which way they fly.
#include "base/hash.hpp"
#include "particles/builder.hpp"

namespace virga::particles {
namespace {

using effect::Field;
using effect::Section;
using schema::Stage;

/// Three unit vectors at right angles; the last is the given one.
using Basis = std::array<Vec, 3>;

/// From Duff et al., "Building an Orthonormal Basis, Revisited" (2017).
Basis basis_about(const Vec& n) {
  const Expr sign = select(n[2] < 0, -1, 1);
  const Expr a = -1 / select(n[2] < 0, min(n[2] - 1, -1), max(n[2] + 1, 1));
  const Expr b = n[0] * n[1] * a;
  const auto unit = [](const Vec& v) { return each([](Expr x) { return assume(x, {-1, 1}); }, v); };
  return {unit({sign * n[0] * n[0] * a + 1, sign * b, -sign * n[0]}),
          unit({b, n[1] * n[1] * a + sign, -n[1]}), n};
}

Vec in_basis(const Basis& basis, const Vec& v) {
  return basis[0] * v[0] + basis[1] * v[1] + basis[2] * v[2];
}

/// Uniform over the cap of a unit sphere about z that is `height` high.
Vec on_cap(Expr height, Expr up, Expr around) {
  const Expr drop = up * height;
  const Expr radius = assume(sqrt(drop * (2 - drop)), {0, 1});
  return {radius * cos_turns(around), radius * sin_turns(around), 1 - drop};
}

/// Each shape gives a uniform point, as an offset from its centre.
class Sampler {
 public:
  Sampler(Builder& b, const Section& shape) : b_(b), shape_(shape) {}

  [[nodiscard]] Vec center() const {
    return has_ends() ? (read("from") + read("to")) * 0.5 : read("center");
  }

  [[nodiscard]] Vec offset() const {
    const std::string_view type = shape_.type();
    if (type == "line") return line();
    if (type == "box") return read("size") * (Vec(draw(0), draw(1), draw(2)) - 0.5);
    if (type == "circle" || type == "ring") return disc();
    if (type == "sphere") return ball(dimensions(), hollow()) * read("radius");
    if (type == "ellipsoid") return ball(dimensions(), read("hollow")[0]) * read("size") * 0.5;
    if (type == "cylinder") return along_axis(hollow(), 1, draw(3) - 0.5);
    if (type == "cone") {
      const Expr depth = pow(draw(3), 1.0 / dimensions());
      return along_axis(0, depth, depth);
    }
    return {0, 0, 0};
  }

 private:
  [[nodiscard]] Vec read(std::string_view key) const { return b_.reader.read(shape_[key]); }
  [[nodiscard]] Expr draw(std::uint64_t n) const { return b_.draw(hash_with(shape_.stream(), n)); }
  [[nodiscard]] int dimensions() const { return b_.flat ? 2 : 3; }
  [[nodiscard]] bool has_ends() const {
    return shape_.type() == "line" && shape_["from"] && shape_["to"];
  }

  [[nodiscard]] Vec line() const {
    const Field end = shape_["from"] ? shape_["from"] : shape_["to"];
    if (end && (!has_ends() || shape_["center"] || shape_["size"])) {
      b_.reader.fail(end, "takes both 'from' and 'to', and then no 'center' or 'size'");
    }
    return (has_ends() ? read("to") - read("from") : read("size")) * (draw(0) - 0.5);
  }

  /// The inner radius as a fraction of the outer.
  [[nodiscard]] Expr hollow() const {
    const Expr inner = read("inner_radius")[0];
    const Expr outer = read("radius")[0];
    if (inner.range().lo > outer.range().hi) {
      b_.reader.fail(shape_["inner_radius"], "must not be above 'radius'");
    }
    return min(inner / max(outer, 1e-30), 1);
  }

  /// In a unit ball of one, two or three dimensions.
  [[nodiscard]] Vec ball(int dimensions, Expr hollow) const {
    const Expr volume = assume(mix(pow(hollow, dimensions), 1, draw(0)), {0, 1});
    const Expr radius = assume(pow(volume, 1.0 / dimensions), {0, 1});
    if (dimensions == 1) return {radius * select(draw(1) < 0.5, -1, 1), 0, 0};
    if (dimensions == 2) return Vec(cos_turns(draw(1)), sin_turns(draw(1)), 0) * radius;
    return on_cap(2, draw(2), draw(1)) * radius;
  }

  [[nodiscard]] Vec disc() const {
    Expr hole = 0;
    if (shape_.type() == "ring") hole = shape_["inner_radius"] ? hollow() : 1;
    const Vec radii = read("radius");
    return in_basis(basis_about(b_.unit_vector(shape_["axis"])),
                    ball(2, hole) * Vec(radii[0], radii[1], 0));
  }

  /// A cross-section of `width` times the radius, at `depth` times the height.
  [[nodiscard]] Vec along_axis(Expr hollow, Expr width, Expr depth) const {
    const Vec axis = b_.unit_vector(shape_["axis"], b_.flat);
    const Basis basis =
        b_.flat ? Basis{Vec(axis[1], -axis[0], 0), Vec(0, 0, 0), axis} : basis_about(axis);
    const Vec across = ball(dimensions() - 1, hollow) * (read("radius")[0] * width);
    return in_basis(basis, {across[0], across[1], read("height")[0] * depth});
  }

  Builder& b_;
  const Section& shape_;
};

Vec direction(Builder& b) {
  const Vec axis = b.unit_vector(b.layer["direction"], b.flat);
  const Field spread = b.layer["spread"];
  const Expr turns = b.reader.number(spread) * (1.0 / 360);
  const Expr draw = b.draw(hash_with(spread.stream, "out"));
  if (b.flat) {
    const Expr angle = draw * (turns * 2) - turns;
    return axis * cos_turns(angle) + Vec(-axis[1], axis[0], 0) * sin_turns(angle);
  }
  const Expr half_chord = sin_turns(turns * 0.5);
  const Expr around = b.draw(hash_with(spread.stream, "around"));
  return in_basis(basis_about(axis), on_cap(half_chord * half_chord * 2, draw, around));
}

}  // namespace

void emit(Builder& b) {
  Vec position = b.reader.read(b.layer["position"]);
  Birthplace place;
  if (const Field field = b.layer["shape"]) {
    const Section shape = field.section();
    const Sampler sampler(b, shape);
    position = position + sampler.center();
    if (const std::optional<Birthplace> tabled = sample_tabled_shape(b, shape)) {
      place = *tabled;
    } else {
      place.offset = place.outward = sampler.offset();
    }
  }
  const Vec kept(1, 1, b.flat ? 0 : 1);
  b.values.position = position + place.offset * kept;
  b.reader.bind("position", Stage::Birth, b.values.position);
  b.reader.bind("outward", Stage::Birth, normalize(place.outward * kept));
  b.values.velocity = direction(b) * b.reader.number(b.layer["speed"]);
  b.reader.bind("velocity", Stage::Birth, b.values.velocity);
}

}  // namespace virga::particles
