// A frame's vertices, indices and draws, as they are gathered.
#pragma once

#include "base/memory.hpp"
#include "plain/lens.hpp"
#include "plain/triangles.hpp"

namespace virga::plain {

class Output {
 public:
  explicit Output(bool short_indices) : short_(short_indices) {}

  /// Vertices go to `lent`, unless that is empty.
  void begin(std::span<Vertex> lent);
  /// Whether `lent` was too small, so that the frame must begin again without it.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  /// All the free room, which holds at least `count` vertices; or none after an overflow.
  /// `likely` is how many may be in use before long.
  std::span<Vertex> room(std::size_t count, std::size_t likely = 0);
  /// Takes the first of that room.
  void fill(std::size_t count) { used_ += count; }
  [[nodiscard]] std::size_t used() const { return used_; }

  /// Draws the vertices from `first` on as quads.
  void add_quads(Draw draw, std::size_t first);
  void add(Draw draw, const Triangles& triangles, const Lens& lens);

  /// All but the textures that have retired.
  Frame finish();

 private:
  /// Where a draw's parts lie, in arrays that may yet move.
  struct Extent {
    std::size_t vertices = 0, first_index = 0, indices = 0;
  };
  /// Indices of either size.
  struct Indices {
    Array<std::uint32_t> wide;
    Array<std::uint16_t> narrow;
    [[nodiscard]] std::size_t size() const { return wide.size() + narrow.size(); }
  };

  void push(Indices& indices, std::size_t index) const;
  /// Leaves out those that reach behind the eye, and splits what short indices cannot name.
  void add_one_by_one(Draw draw, const Triangles& triangles, const Lens& lens);
  void close(Draw draw, std::size_t first_vertex, std::size_t first_index);

  bool short_;
  std::span<Vertex> memory_;
  std::size_t used_ = 0;
  bool lent_ = false, overflowed_ = false;
  Array<Vertex> own_;
  Indices indices_, of_quads_;
  Array<Draw> draws_;
  Array<Extent> extents_;
  Array<std::optional<Vec3>> places_;
  Array<std::size_t> copies_;
};

}  // namespace virga::plain
