// A buried particle takes no part in the flow. It creeps to the nearest way out, so that a solid
// which appears in a pool displaces its water a little at a time.
#include "liquid/solids/burial.hpp"

#include <tuple>

#include "liquid/solids/frames.hpp"

namespace virga::liquid {
namespace {

/// Cells a tick. At one spacing, a layer of particles comes out at a time.
constexpr double kCreep = kSpacing;
/// The nearest and the farthest search for a way out, in cells.
constexpr double kNearSearch = 3, kFarSearch = 48;
/// Beyond this many particles that are yet to be sorted in, sorting is cheaper than searching them.
constexpr std::size_t kManyArrivals = 2048;

bool fixed(const State& state, Tag tag) {
  return state.substances[static_cast<std::size_t>(tag.substance())].form == Form::Fixed;
}

struct Exit {
  double distance = 0;
  Point place{}, normal{};
  std::uint32_t body = 0;
};

/// Finds ways out, for one particle after another.
class Digger {
 public:
  explicit Digger(const Solids& solids) : solids_(solids) {}

  /// False if nothing covers the particle.
  bool start(Point position, SubstanceId substance) {
    position_ = position;
    substance_ = substance;
    covering_.clear();
    std::ignore = solids_.any_solid({position, position}, [&](std::uint32_t index) {
      const Solid& solid = solids_.solid(index);
      if (solid.stops(substance) && solid.encloses(solids_.frame_of(solid).to_local(position))) {
        covering_.push_back(index);
      }
      return false;
    });
    return !covering_.empty();
  }

  std::optional<Exit> nearest_exit() {
    porous_ = false;
    if (const auto exit = search()) return exit;
    // Loose bodies that are packed together still have chinks between them.
    porous_ = true;
    return search();
  }

 private:
  std::optional<Exit> search() {
    double tried = -1;
    std::optional<Point> pressed;
    for (double radius = kNearSearch; radius <= kFarSearch; tried = radius, radius *= 2) {
      list_exits(tried, radius);
      for (const Exit& exit : exits_) {
        // What a body has pressed into a fixed wall must not come out at its back.
        if (pressed && dot(*pressed, exit.normal) < -0.5) continue;
        if (open(exit)) return exit;
        if (!pressed && exit.body == 0 && shut_by_body(exit)) pressed = exit.normal;
      }
    }
    return std::nullopt;
  }

  /// Whether the particle may pass through a solid: one that covers it, or another part of the
  /// same body.
  [[nodiscard]] bool yields(std::uint32_t index) const {
    const Solid& solid = solids_.solid(index);
    if (porous_ && solid.thick && solids_.bodies[solid.body()].mass > 0) return true;
    return std::ranges::any_of(covering_, [&](std::uint32_t cover) {
      return cover == index ||
             (solid.thick && solid.body() != 0 && solid.body() == solids_.solid(cover).body());
    });
  }

  /// Whether a solid for which `counts(index)` holds has an edge on the way.
  template <class Counts>
  [[nodiscard]] bool barred(const Exit& exit, const Counts& counts) const {
    return solids_.any_solid(Segment{position_, exit.place}.bounds(), [&](std::uint32_t index) {
      const Solid& solid = solids_.solid(index);
      const Frame& frame = solids_.frame_of(solid);
      return solid.stops(substance_) && counts(index) &&
             solid.crossed_by({frame.to_local(position_), frame.to_local(exit.place)});
    });
  }

  /// An exit right on another edge is shut, or rounding could put the particle beyond that.
  [[nodiscard]] bool open(const Exit& exit) const {
    return within(exit.place, kWorldReach) && solids_.admits(exit.place, substance_) &&
           !barred(exit, [this](std::uint32_t index) { return !yields(index); });
  }

  [[nodiscard]] bool shut_by_body(const Exit& exit) const {
    return barred(exit, [this](std::uint32_t index) { return solids_.solid(index).body() != 0; });
  }

  /// Lists the exits that are farther than `from` and no farther than `to`, nearest first.
  void list_exits(double from, double to) {
    exits_.clear();
    std::ignore = solids_.any_solid(Bounds::around(position_, to), [&](std::uint32_t index) {
      if (yields(index)) add_exits(solids_.solid(index), from, to);
      return false;
    });
    std::ranges::sort(exits_, {}, [](const Exit& exit) {
      return std::tie(exit.distance, exit.place.x, exit.place.y, exit.normal.x, exit.normal.y,
                      exit.body);
    });
  }

  void add_exits(const Solid& solid, double from, double to) {
    const Frame& frame = solids_.frame_of(solid);
    const Point local = frame.to_local(position_);
    solid.each(Bounds::around(local, to), [&](const Segment& edge) {
      if (edge.side(local) < -1e-6) return;  // It leads in, not out.
      const Point normal = unit(left_of(edge.a - edge.b));
      // Its ends may be open where its nearest point is not.
      for (const Point on : {edge.nearest(local), edge.a, edge.b}) {
        const double distance = length(on - local);
        if (distance <= from || distance > to) continue;
        exits_.push_back({distance, frame.to_world(on + normal * kClearance),
                          rotate(frame.turn, normal), solid.body()});
      }
    });
  }

  const Solids& solids_;
  Point position_{};
  SubstanceId substance_{};
  bool porous_ = false;  ///< Whether all bodies with mass yield.
  Array<std::uint32_t> covering_;
  Array<Exit> exits_;
};

void dig(State& state, Digger& digger, const Ref& ref) {
  const Tag tag = *ref.tag, freed{tag.bits & ~Tag::kBuried};
  const Point position = ref.position();
  if (fixed(state, tag) || !digger.start(position, tag.substance())) {
    return state.swarm.retag(ref, freed);
  }
  const std::optional<Exit> exit = digger.nearest_exit();
  if (!exit) {
    state.swarm.retag(ref, {tag.bits | Tag::kGone});
    return forget(state, tag, position, Cause::Crushed);
  }
  const Body& body = state.solids.bodies[exit->body];
  const Vec2 velocity = narrow(body.velocity.at(exit->place - body.world_center()));
  if (exit->distance <= kCreep) return state.swarm.relocate(ref, exit->place, velocity, freed);
  // Towards the edge itself, so that it stays covered until its last stride.
  const Point way = exit->place - exit->normal * kClearance - position;
  state.swarm.relocate(ref, position + unit(way) * kCreep, velocity, tag);
}

}  // namespace

void wake_about(State& state, const Solid& solid, const Bounds& where) {
  state.swarm.wake(to_world(state.solids.frame_of(solid), where));
}

void bury_under(State& state, const Solid& solid, const Bounds& where) {
  wake_about(state, solid, where);
  if (!solid.thick) return;
  if (state.swarm.arrivals.size() > kManyArrivals) state.solver.settle(state);
  const Frame& frame = state.solids.frame_of(solid);
  state.swarm.each(to_world(frame, where), [&](const Ref& ref) {
    const Tag tag = *ref.tag;
    if (tag.buried() || !solid.stops(tag.substance()) || fixed(state, tag)) return;
    if (solid.encloses(frame.to_local(ref.position()))) {
      state.swarm.retag(ref, {tag.bits | Tag::kBuried});
    }
  });
}

void set_wall_discs(State& state, std::span<const Point> centers) {
  for (const Bounds& where : state.solids.set_wall(centers)) {
    bury_under(state, state.solids.solid(Solids::kWall), where);
  }
}

void dig_out(State& state) {
  Digger digger(state.solids);
  for (Tile& tile : state.swarm.tiles) {
    if (!tile.has_buried) continue;
    for (std::uint32_t i = tile.begin; i < tile.begin + tile.count(); ++i) {
      const Ref ref = state.swarm.at(tile, i);
      if (ref.tag->buried() && !ref.tag->gone()) dig(state, digger, ref);
    }
  }
}

}  // namespace virga::liquid
