// Marching squares: from samples on the fine grid to rings and triangles.
#pragma once

#include "liquid/skin/grid.hpp"
#include "virga/liquid/tracer.hpp"

namespace virga::liquid::skin {

class Marcher {
 public:
  /// Samples, which are above 0 inside, of the cells from `left`, `bottom` of the world's fine
  /// grid. There is one more row and column before the cells' own, and two after.
  struct Band {
    std::int64_t left, bottom;
    int columns, rows;
    const float* samples;

    [[nodiscard]] float at(int x, int y) const { return samples[(y + 1) * (columns + 3) + x + 1]; }
    [[nodiscard]] bool full(int x, int y) const {
      return at(x, y) > 0 && at(x + 1, y) > 0 && at(x, y + 1) > 0 && at(x + 1, y + 1) > 0;
    }
  };

  /// `cell` is the coarse grid's.
  void begin(double cell, Point shifted);
  /// Nothing at its left or right end may be inside.
  void march(const Band& band);
  Silhouette finish();

 private:
  /// From a node to the next: the axis along which, and the first one's row and column.
  using Link = std::array<std::int64_t, 3>;
  /// A piece of outline across one cell.
  struct Piece {
    Link from, to;
    Vec2 start;
    bool leaves;           ///< Whether the node at which `from` begins is inside.
    std::uint32_t island;  ///< From 1, once it is in a ring.
  };
  /// Its island, and where its points begin and end.
  using Ring = std::array<std::size_t, 3>;

  [[nodiscard]] Vec2 place(const Band& band, double x, double y) const;
  void cut_cell(const Band& band, int x, int y);
  void fill_run(const Band& band, int begin, int end, int y);

  double cell_ = 1;
  Point shifted_;
  Array<Piece> pieces_;
  Array<Ring> rings_;
  Array<Vec2> points_, triangles_;
  Array<std::span<const Vec2>> holes_;
  Array<Island> islands_;
};

}  // namespace virga::liquid::skin
