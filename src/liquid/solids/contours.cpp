// Marching squares, with the pieces joined into paths and then straightened.
#include "liquid/solids/contours.hpp"

#include <tuple>

namespace virga::liquid {
namespace {

constexpr int kChunk = Contours::kChunk, kSamples = Contours::kSamples;
/// No sample equals it, so the outline never runs through one.
constexpr double kLevel = 127.5;
/// How far a straightened path may stray: in cells, and in samples.
constexpr double kStray = 0.03, kStraySamples = 0.1;

bool solid(std::uint8_t sample) { return sample > kLevel; }

/// A gate is the way from a sample to its neighbour along +x, or along +y. Paths run through gates.
using Gate = std::int16_t;
constexpr Gate kNoGate = -1;
constexpr int kGates = 2 * kSamples * kSamples;

Gate gate_at(int x, int y, bool upright) {
  return static_cast<Gate>(2 * (y * kSamples + x) + (upright ? 1 : 0));
}

/// Where the field passes its level. Both chunks at a border get the same bits.
Point crossing(const Contours::Samples& samples, Gate gate) {
  const int dy = gate % 2, dx = 1 - dy, x = gate / 2 % kSamples, y = gate / 2 / kSamples;
  const double from = samples[y][x], to = samples[y + dy][x + dx];
  const double part = (kLevel - from) / (to - from);
  return {x + dx * part, y + dy * part};
}

struct Links {
  std::array<Gate, kGates> next;
  std::array<bool, kGates> entered{};
};

void link_square(const Contours::Samples& samples, int x, int y, Links& links) {
  // Corners, and the sides that follow them, with the square on the left.
  const std::array corners{samples[y][x], samples[y][x + 1], samples[y + 1][x + 1],
                           samples[y + 1][x]};
  const std::array sides{gate_at(x, y, false), gate_at(x + 1, y, true), gate_at(x, y + 1, false),
                         gate_at(x, y, true)};
  const auto inside = [&](int i) { return solid(corners[i % 4]); };
  // At a saddle, a solid middle joins the two solid corners.
  const int turn = corners[0] + corners[1] + corners[2] + corners[3] >= 4 * kLevel ? 1 : 3;
  for (int from = 0; from < 4; ++from) {
    if (!inside(from) || inside(from + 1)) continue;
    int to = from + turn;
    while (inside(to) || !inside(to + 1)) to += turn;
    links.next[sides[from]] = sides[to % 4];
    links.entered[sides[to % 4]] = true;
  }
}

/// Douglas and Peucker (1973). It keeps both ends, so chunks still meet.
void straighten(std::span<const Point> path, double stray, Array<Segment>& edges) {
  const Segment chord{path.front(), path.back()};
  std::size_t farthest = 0;
  double most = stray * stray;
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    const Point gap = path[i] - chord.nearest(path[i]);
    if (dot(gap, gap) <= most) continue;
    most = dot(gap, gap);
    farthest = i;
  }
  if (farthest > 0) {
    straighten(path.first(farthest + 1), stray, edges);
    straighten(path.subspan(farthest), stray, edges);
  } else if (chord.a != chord.b) {
    edges.push_back(chord);
  }
}

/// In samples from the chunk's first.
Array<Segment> march(const Contours::Samples& samples, double stray) {
  Links links;
  links.next.fill(kNoGate);
  for (int y = 0; y < kChunk; ++y) {
    for (int x = 0; x < kChunk; ++x) link_square(samples, x, y, links);
  }
  Array<Segment> edges;
  Array<Point> path;
  // Paths that start at the border come first. All that is left then is loops.
  for (const bool loops : {false, true}) {
    for (Gate start = 0; start < kGates; ++start) {
      if (links.next[start] == kNoGate || links.entered[start] != loops) continue;
      path.clear();
      for (Gate gate = start; gate != kNoGate; gate = std::exchange(links.next[gate], kNoGate)) {
        path.push_back(crossing(samples, gate));
      }
      straighten(path, stray, edges);
    }
  }
  return edges;
}

bool uniform(const Contours::Samples& samples) {
  std::uint8_t differs = 0;
  for (const auto& row : samples) {
    for (const std::uint8_t sample : row) differs |= sample ^ samples[0][0];
  }
  return !solid(differs);
}

}  // namespace

int Contours::crossings(const Samples& samples) {
  int count = 0;
  for (int y = 0; y < kChunk; ++y) {
    for (int x = 0; x < kChunk; ++x) {
      // A sample's top bit says whether it is solid.
      count +=
          (samples[y][x] ^ samples[y][x + 1]) / 128 + (samples[y][x] ^ samples[y + 1][x]) / 128;
    }
  }
  return count;
}

Point Contours::place(TileKey key, Point sample) const {
  return origin_ + (Point{1.0 * kChunk * key.x, 1.0 * kChunk * key.y} + sample) * pitch_;
}

TileKey Contours::key_of(Point p) const {
  const auto along = [this](double offset) {
    return static_cast<std::int32_t>(std::clamp(std::floor(offset / (kChunk * pitch_)), -1e9, 1e9));
  };
  return {along(p.y - origin_.y), along(p.x - origin_.x)};
}

Bounds Contours::bounds_of(TileKey key) const {
  return {place(key, {}), place(key, {kChunk, kChunk})};
}

void Contours::trace(TileKey key, const Samples& samples) {
  Array<Segment> edges;
  if (!uniform(samples)) edges = march(samples, std::min(kStray / pitch_, kStraySamples));
  for (Segment& edge : edges) edge = {place(key, edge.a), place(key, edge.b)};
  std::erase_if(edges, [](const Segment& edge) { return edge.a == edge.b; });
  if (edges.empty() && !solid(samples[0][0])) {
    chunks_.erase(key);
  } else {
    chunks_[key] = {edges.empty() ? Outline() : Outline(std::move(edges)), solid(samples[0][0])};
  }
}

// Counts the edges on the way from the chunk's corner, so the answer agrees with them exactly.
bool Contours::encloses(Point p) const {
  const auto found = chunks_.find(key_of(p));
  if (found == chunks_.end()) return false;
  const Chunk& chunk = found->second;
  const Bounds box = bounds_of(found->first);
  const Bounds inner = box.grown(-1e-4 * std::min(pitch_, 1.0));  // Paths end on the border.
  const Segment way{
      box.min,
      {std::clamp(p.x, inner.min.x, inner.max.x), std::clamp(p.y, inner.min.y, inner.max.y)}};
  bool inside = chunk.solid_corner;
  std::ignore = chunk.outline.any(way.bounds(), [&](const Segment& edge) {
    if ((way.side(edge.a) > 0) != (way.side(edge.b) > 0) &&
        (edge.side(way.a) > 0) != (edge.side(way.b) > 0)) {
      inside = !inside;
    }
    return false;
  });
  return inside;
}

std::size_t Contours::bytes() const {
  constexpr std::size_t kNode = sizeof(decltype(chunks_)::value_type) + 4 * sizeof(void*);
  std::size_t bytes = 0;
  for (const auto& [key, chunk] : chunks_) bytes += kNode + chunk.outline.bytes();
  return bytes;
}

}  // namespace virga::liquid
