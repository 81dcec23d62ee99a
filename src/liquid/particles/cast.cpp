// Casts a ray at the particles.
#include "liquid/particles/checks.hpp"
#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

/// Of a particle's disc. A ray cannot slip between the rows of a fill.
constexpr double kRadius = 0.6 * kSpacing;

/// Distances along a ray.
struct Stretch {
  double begin = 0, end = 0;
};

class Ray {
 public:
  Ray(Point from, Point to) : from_(from), way_(unit(to - from)), reach_(length(to - from)) {}

  [[nodiscard]] Point at(double distance) const { return from_ + way_ * distance; }

  /// The part within `bounds`, as far as the nearest hit. It is empty if it ends before it begins.
  [[nodiscard]] Stretch within(const Bounds& bounds) const {
    Stretch stretch{0, reach_};
    for (const auto axis : {&Point::x, &Point::y}) {
      const double low = bounds.min.*axis - from_.*axis, high = bounds.max.*axis - from_.*axis;
      if (const double way = way_.*axis; way != 0) {
        stretch = {std::max(stretch.begin, std::min(low / way, high / way)),
                   std::min(stretch.end, std::max(low / way, high / way))};
      } else if (low > 0 || high < 0) {
        return {1, 0};
      }
    }
    return stretch;
  }

  /// Keeps the nearest hit, and of equal ones the oldest.
  void offer(const Ref& ref) {
    const Point arm = ref.position() - from_;
    const double aside = cross(way_, arm), along = dot(way_, arm);
    if (std::abs(aside) > kRadius) return;
    const double half = std::sqrt(kRadius * kRadius - aside * aside);
    const double distance = std::max(0.0, along - half);
    if (along + half < 0 || distance > reach_) return;
    if (hit_ && distance == reach_ && hit_->tag->index() < ref.tag->index()) return;
    hit_ = ref;
    reach_ = distance;
  }

  [[nodiscard]] const std::optional<Ref>& hit() const { return hit_; }
  [[nodiscard]] double reach() const { return reach_; }
  /// A ray that starts inside a particle meets it head on.
  [[nodiscard]] Point normal() const {
    return reach_ > 0 ? unit(at(reach_) - hit_->position()) : way_ * -1;
  }

 private:
  Point from_, way_;
  double reach_;
  std::optional<Ref> hit_;
};

/// Takes the tiles in about the order that the ray meets them, so that a hit spares those behind
/// it.
template <class Offer>
void search_tiles(Swarm& swarm, const Ray& ray, const Offer& offer) {
  const auto box = [&ray](Stretch stretch) {
    return Segment{ray.at(stretch.begin), ray.at(stretch.end)}.bounds().grown(kRadius);
  };
  const auto search = [&](Tile& tile) {
    const Stretch stretch = ray.within(tile.key.bounds().grown(kRadius));
    if (stretch.begin <= stretch.end) each_in_tile(swarm, tile, box(stretch), offer);
  };
  const Bounds all = box({0, ray.reach()});
  const auto first = std::ranges::lower_bound(swarm.tiles, TileKey::of(all.min), {}, &Tile::key);
  const auto last = std::ranges::upper_bound(swarm.tiles, TileKey::of(all.max), {}, &Tile::key);
  if (TileKey::of(ray.at(0)) <= TileKey::of(ray.at(ray.reach()))) {
    std::for_each(first, last, search);
  } else {
    std::for_each(std::reverse_iterator(last), std::reverse_iterator(first), search);
  }
}

}  // namespace

Result<std::optional<RayHit>> Liquid::cast(Vec2 from, Vec2 to, Substances substances) const {
  const MemoryScope memory(state_->def.allocator);
  State& state = *state_;
  const Status status = all_of({check_place(state, "from", from), check_place(state, "to", to)});
  if (!status) return status.error();
  const Point start = state.scale.place(from), end = state.scale.place(to);
  std::optional<RayHit> hit;
  if (start == end) return hit;

  Ray ray(start, end);
  const auto offer = [&](const Ref& ref) {
    if (substances.has(ref.tag->substance())) ray.offer(ref);
  };
  each_arrival(state.swarm, offer);
  search_tiles(state.swarm, ray, offer);
  if (ray.hit()) {
    hit = {.particle = state.roster.ids[ray.hit()->tag->index()],
           .point = state.scale.host_place(ray.at(ray.reach())),
           .normal = narrow(ray.normal()),
           .fraction = static_cast<float>(ray.reach() / length(end - start))};
  }
  return hit;
}

}  // namespace virga::liquid
