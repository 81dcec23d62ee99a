// Shapes of many pieces: a particle picks a triangle, an edge or a pixel, and then a point of that.
#include "base/hash.hpp"
#include "base/vectors.hpp"
#include "effect/mesh.hpp"
#include "effect/triangulate.hpp"
#include "particles/alias_table.hpp"
#include "particles/builder.hpp"

namespace virga::particles {
namespace {

using effect::Field;
using effect::Section;

/// An image with more visible pixels is sampled in blocks, since the table is sent in each frame.
constexpr std::size_t kMostImageCells = 32768;

Expr piece_draw(Builder& b, const Section& shape, std::uint64_t n) {
  return b.draw(hash_with(shape.stream(), n));
}

/// Triangles or edges, each as a corner and two vectors.
class Pieces {
 public:
  void add_triangle(Vec3 a, Vec3 b, Vec3 c) {
    const float area = length(cross(b - a, c - a));
    add(area, {a, b - a, c - a});
    for (const Vec3 corner : {a, b, c}) box_.include({corner, corner});
    moment_ = moment_ + (a + b + c) * (area / 3);
    area_ += area;
  }

  void add_edge(Vec3 a, Vec3 b, Vec3 normal) {
    add(length(b - a), {a, b - a, normal});
    for (const Vec3 corner : {a, b}) box_.include({corner, corner});
  }

  [[nodiscard]] bool empty() const { return table_.empty(); }
  [[nodiscard]] Vec3 centroid() const { return moment_ * (1 / area_); }

  /// A point and the normal there.
  Birthplace sample(Builder& b, const Section& shape) && {
    const Expr row = std::move(table_).pick(b, piece_draw(b, shape, 0), piece_draw(b, shape, 1));
    const Vec first = b.vector(row, AliasTable::kOwn + 3);
    const Vec second = b.vector(row, AliasTable::kOwn + 6);
    const Expr u = piece_draw(b, shape, 2), v = piece_draw(b, shape, 3);
    // Two draws cut 0..1 into three parts, which are uniform weights for the corners.
    const Vec in_triangle = first * min(u, v) + second * abs(u - v);
    Vec point = (area_ > 0 ? in_triangle : first * u) + b.vector(row, AliasTable::kOwn);
    point = {assume(point[0], {box_.min.x, box_.max.x}), assume(point[1], {box_.min.y, box_.max.y}),
             assume(point[2], {box_.min.z, box_.max.z})};
    return {point, area_ > 0 ? cross(first, second) : second};
  }

 private:
  void add(float weight, const std::array<Vec3, 3>& vectors) {
    table_.add(weight, std::bit_cast<std::array<std::uint32_t, 9>>(vectors));
  }

  AliasTable table_{9};
  Box box_;
  Vec3 moment_;
  float area_ = 0;
};

Birthplace on_mesh(Builder& b, const Section& shape) {
  const auto mesh = effect::load_mesh(b.reader, b.textures, shape["model"], !!shape["size"]);
  Pieces pieces;
  for (std::size_t i = 0; i < mesh->corners.size(); i += 3) {
    const auto corners = std::span(mesh->corners).subspan(i, 3);
    pieces.add_triangle(corners[0].position, corners[1].position, corners[2].position);
  }
  if (pieces.empty()) {
    b.reader.fail(shape["model"], "has no area");
    return {};
  }
  Birthplace place = std::move(pieces).sample(b, shape);
  if (shape["size"]) place.offset = place.offset * b.reader.number(shape["size"]);
  return place;
}

std::vector<Vec3> points_of(Builder& b, const Field& field) {
  std::vector<Vec3> points;
  for (const Vec& point : b.reader.points(field)) {
    const auto at = [&](std::size_t i) { return static_cast<float>(point[i].range().lo); };
    points.push_back({at(0), at(1), b.flat ? 0 : at(2)});
    if (!(length(points.back()) <= 1e9f)) b.reader.fail(field, "must lie within the limit of 1e9");
  }
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

bool crosses_itself(std::span<const Vec3> points) {
  const Vec3 normal = normalize(effect::area_vector(points), {0, 0, 1});
  const auto end_of = [&](std::size_t side) { return points[(side + 1) % points.size()]; };
  const auto parts = [&](std::size_t side, std::size_t other) {
    const Vec3 across = cross(normal, end_of(side) - points[side]);
    const auto way = [&](Vec3 p) {
      return p == end_of(side) ? 0.0 : dot(across, p - points[side]);
    };
    return way(points[other]) * way(end_of(other)) < 0;
  };
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (parts(i, j) && parts(j, i)) return true;
    }
  }
  return false;
}

Birthplace in_polygon(Builder& b, const Section& shape) {
  const Field field = shape["points"];
  std::vector<Vec3> points = points_of(b, field);
  if (points.size() > 1 && points.front() == points.back()) points.pop_back();
  if (crosses_itself(points)) b.reader.fail(field, "must not have sides that cross");
  Pieces pieces;
  for (const auto& [i, j, k] : effect::triangulate(points)) {
    pieces.add_triangle(points[i], points[j], points[k]);
  }
  if (pieces.empty()) b.reader.fail(field, "must be three or more that enclose an area");
  if (b.reader.failed()) return {};
  const Vec3 middle = pieces.centroid();
  const Vec offset = std::move(pieces).sample(b, shape).offset;
  return {offset, offset - Vec(middle.x, middle.y, middle.z)};
}

Birthplace on_chain(Builder& b, const Section& shape) {
  std::vector<Vec3> points = points_of(b, shape["points"]);
  if (shape["loop"].value().flag() && !points.empty()) points.push_back(points.front());
  // Out of a loop, whichever way it is wound; and to the left of an open chain.
  const bool closed = points.size() > 1 && points.front() == points.back();
  const Vec3 normal = normalize(closed ? effect::area_vector(points) : Vec3{}, {0, 0, -1});
  Pieces pieces;
  for (std::size_t i = 1; i < points.size(); ++i) {
    pieces.add_edge(points[i - 1], points[i], cross(points[i] - points[i - 1], normal));
  }
  if (pieces.empty()) b.reader.fail(shape["points"], "must be two or more that differ");
  return b.reader.failed() ? Birthplace{} : std::move(pieces).sample(b, shape);
}

/// An image in blocks of about `side` pixels, which divide it evenly.
struct ImageCells {
  AliasTable table{2};
  std::size_t columns = 0, rows = 0, visible = 0;

  ImageCells(const Image& image, std::size_t side) {
    const auto width = static_cast<std::size_t>(image.width);
    const auto height = static_cast<std::size_t>(image.height);
    columns = (width + side - 1) / side;
    rows = (height + side - 1) / side;
    std::vector<Sum> sums;
    for (std::size_t row = 0; row < rows; ++row) {
      sums.assign(columns, {});
      for (std::size_t y = row * height / rows; y < (row + 1) * height / rows; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
          sums[x * columns / width].add(&image.rgba[4 * (y * width + x)]);
        }
      }
      for (std::size_t column = 0; column < columns; ++column) add(sums[column], column, row);
    }
  }

 private:
  struct Sum {
    std::array<std::uint64_t, 3> light{};
    std::uint64_t alpha = 0, pixels = 0;

    void add(const std::uint8_t* rgba) {
      for (std::size_t i = 0; i < 3; ++i) light[i] += std::uint64_t{rgba[i]} * rgba[3];
      alpha += rgba[3];
      ++pixels;
    }
  };

  void add(const Sum& sum, std::size_t column, std::size_t row) {
    if (sum.alpha == 0 || ++visible > kMostImageCells) return;
    std::array words{static_cast<std::uint32_t>(column | row << 16), 0u};
    for (std::size_t i = 0; i < 3; ++i) {
      words[1] |= static_cast<std::uint32_t>((sum.light[i] + sum.alpha / 2) / sum.alpha << 8 * i);
    }
    table.add(static_cast<double>(sum.alpha) / static_cast<double>(sum.pixels), words);
  }
};

Birthplace in_image(Builder& b, const Section& shape) {
  const auto texture = b.textures.load(shape["image"]);
  const Image& image = texture->image();
  ImageCells cells(image, 1);
  for (double side = 1; cells.visible > kMostImageCells;) {
    side = std::ceil(side * std::sqrt(static_cast<double>(cells.visible) / kMostImageCells));
    cells = {image, static_cast<std::size_t>(side)};
  }
  if (cells.table.empty()) {
    b.reader.fail(shape["image"], "is transparent all over");
    return {};
  }
  Vec size = b.reader.read(shape["size"]);
  const double longest = std::max(image.width, image.height);
  if (size.size == 1) size = size * Vec(image.width / longest, image.height / longest);

  const Expr row = std::move(cells.table).pick(b, piece_draw(b, shape, 0), piece_draw(b, shape, 1));
  const auto bits_of = [&](std::uint32_t word, std::uint32_t mask, int shift) {
    const Expr masked = word_and(b.word(row, AliasTable::kOwn + word), mask << shift);
    return to_real(masked) * std::ldexp(1.0, -shift);
  };
  const auto part = [&](int shift, std::uint64_t draw, std::size_t count) {
    const Expr cell = bits_of(0, 0x7fff, shift) + piece_draw(b, shape, draw);
    return assume(cell * (1 / static_cast<double>(count)), {0, 1});
  };
  const auto channel = [&](int i) { return assume(bits_of(1, 255, 8 * i) / 255, {0, 1}); };
  b.reader.bind("pixel", schema::Stage::Birth, {channel(0), channel(1), channel(2), 1});
  const Vec offset((part(0, 2, cells.columns) - 0.5) * size[0],
                   (0.5 - part(16, 3, cells.rows)) * size[1], 0);
  return {offset, offset};
}

}  // namespace

std::optional<Birthplace> sample_tabled_shape(Builder& b, const Section& shape) {
  if (shape.type() == "mesh") return on_mesh(b, shape);
  if (shape.type() == "polygon") return in_polygon(b, shape);
  if (shape.type() == "chain") return on_chain(b, shape);
  if (shape.type() == "image") return in_image(b, shape);
  return std::nullopt;
}

}  // namespace virga::particles
