#include "plain/output.hpp"

#include <algorithm>
#include <bit>

namespace virga::plain {
namespace {

/// Whole quads, below the index that restarts a strip.
constexpr std::size_t kMostShort = 65532;
/// Some of the first eight vertices of any array begins a cache line.
constexpr std::size_t kLine = 64, kSlack = 8;
constexpr std::size_t kNotCopied = ~std::size_t{0};

std::span<Vertex> from_a_line(std::span<Vertex> all) {
  std::size_t skip = 0;
  while (skip + 1 < kSlack && std::bit_cast<std::uintptr_t>(&all[skip]) % kLine != 0) ++skip;
  return all.subspan(skip);
}

}  // namespace

void Output::begin(std::span<Vertex> lent) {
  lent_ = !lent.empty();
  memory_ = lent_ || own_.empty() ? lent : from_a_line(own_);
  used_ = 0;
  overflowed_ = false;
  indices_.wide.clear();
  indices_.narrow.clear();
  draws_.clear();
  extents_.clear();
}

std::span<Vertex> Output::room(std::size_t count, std::size_t likely) {
  if (used_ + count > memory_.size()) {
    overflowed_ = lent_;
    if (!lent_) {
      const std::size_t needed = used_ + count;
      Array<Vertex> larger(std::clamp(likely, needed / 4 * 5 + 4, 8 * needed + 4) + kSlack);
      std::ranges::copy(memory_.first(used_), from_a_line(larger).begin());
      own_ = std::move(larger);
      memory_ = from_a_line(own_);
    }
  }
  return overflowed_ ? std::span<Vertex>() : memory_.subspan(used_);
}

void Output::push(Indices& indices, std::size_t index) const {
  if (short_) {
    indices.narrow.push_back(static_cast<std::uint16_t>(index));
  } else {
    indices.wide.push_back(static_cast<std::uint32_t>(index));
  }
}

void Output::add_quads(Draw draw, std::size_t first) {
  draw.quads = true;
  while (first < used_) {
    const std::size_t count = short_ ? std::min(used_ - first, kMostShort) : used_ - first;
    // There are to spare, so that a count that wavers does not allocate.
    const std::size_t wanted = std::min(count / 4 * 5, short_ ? kMostShort : kNotCopied);
    if (of_quads_.size() / 6 * 4 < count) {
      for (std::size_t at = of_quads_.size() / 6 * 4; at < wanted; at += 4) {
        for (const std::size_t corner : {0, 1, 2, 2, 1, 3}) push(of_quads_, at + corner);
      }
    }
    draw.first_vertex = first;
    draws_.push_back(draw);
    extents_.push_back({count, 0, count / 4 * 6});
    first += count;
  }
}

void Output::close(Draw draw, std::size_t first_vertex, std::size_t first_index) {
  if (indices_.size() == first_index) return;
  draw.first_vertex = first_vertex;
  draws_.push_back(draw);
  extents_.push_back({used_ - first_vertex, first_index, indices_.size() - first_index});
}

void Output::add(Draw draw, const Triangles& triangles, const Lens& lens) {
  const std::size_t count = triangles.vertices.size();
  if (lens.divides || (short_ && count > kMostShort)) return add_one_by_one(draw, triangles, lens);
  const std::span<Vertex> free = room(count);
  if (free.empty()) return;
  for (std::size_t i = 0; i < count; ++i) {
    const Vertex& given = triangles.vertices[i];
    const Vec3 at = lens.times({given.x, given.y, given.z});
    free[i] = {at.x, at.y, at.z, given.rgba, given.u, given.v};
  }
  const std::size_t first_index = indices_.size();
  if (short_) {
    indices_.narrow.insert(indices_.narrow.end(), triangles.indices.begin(),
                           triangles.indices.end());
  } else {
    indices_.wide.insert(indices_.wide.end(), triangles.indices.begin(), triangles.indices.end());
  }
  used_ += count;
  close(draw, used_ - count, first_index);
}

void Output::add_one_by_one(Draw draw, const Triangles& triangles, const Lens& lens) {
  places_.clear();
  for (const Vertex& v : triangles.vertices) places_.push_back(lens.place({v.x, v.y, v.z}));
  // Each vertex is copied when a triangle of this draw first names it.
  copies_.assign(places_.size(), kNotCopied);
  std::size_t first_vertex = used_, first_index = indices_.size();
  for (std::size_t i = 0; i < triangles.indices.size(); i += 3) {
    const std::span corners(&triangles.indices[i], 3);
    if (!places_[corners[0]] || !places_[corners[1]] || !places_[corners[2]]) continue;
    if (short_ && used_ - first_vertex + 3 > kMostShort) {
      close(draw, first_vertex, first_index);
      first_vertex = used_;
      first_index = indices_.size();
    }
    for (const std::uint32_t corner : corners) {
      if (copies_[corner] == kNotCopied || copies_[corner] < first_vertex) {
        if (used_ == memory_.size() && room(1).empty()) return;
        const Vertex& given = triangles.vertices[corner];
        const Vec3 at = places_[corner].value_or(Vec3{});
        memory_[used_] = {at.x, at.y, at.z, given.rgba, given.u, given.v};
        copies_[corner] = used_++;
      }
      push(indices_, copies_[corner] - first_vertex);
    }
  }
  close(draw, first_vertex, first_index);
}

Frame Output::finish() {
  for (std::size_t i = 0; i < draws_.size(); ++i) {
    Draw& draw = draws_[i];
    const auto [vertices, first, count] = extents_[i];
    const Indices& indices = draw.quads ? of_quads_ : indices_;
    draw.vertices = memory_.subspan(draw.first_vertex, vertices);
    if (short_) {
      draw.short_indices = std::span(indices.narrow).subspan(first, count);
    } else {
      draw.indices = std::span(indices.wide).subspan(first, count);
    }
  }
  return {draws_, memory_.first(used_)};
}

}  // namespace virga::plain
