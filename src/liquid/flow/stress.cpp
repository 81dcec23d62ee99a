#include "liquid/flow/stress.hpp"

#include <algorithm>
#include <cmath>

#include "base/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquid/flow/stress.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::liquid::HWY_NAMESPACE {
namespace {

#include "liquid/flow/lanes.inl"

#include "liquid/flow/sites.inl"

/// The stress that one sweep adds for a unit of shear in a cell, and of slip at a wall. The sweeps
/// converge while four times the first, plus the second, is below 2.
constexpr float kCellRate = 0.35f;
constexpr float kWallRate = 0.5f;
constexpr int kMostSweeps = 16;

/// A value at the corners of the cells whose lower left corners a site holds.
HWY_INLINE Four corners(const float* plane, const Site& site) {
  return {load(plane + site.at), load(plane + site.at + 1), load(plane + site.up),
          load(plane + site.up + 1)};
}
HWY_INLINE Real mean(const Four& at) { return 0.25f * ((at.a + at.b) + (at.c + at.d)); }
HWY_INLINE Real least(const Four& at) { return min(min(at.a, at.b), min(at.c, at.d)); }

struct Pair {
  Real x, y;
};

/// Twice the gradient between four values in a square.
HWY_INLINE Pair slopes(const Four& at) {
  const Real rising = at.d - at.a;
  const Real falling = at.b - at.c;
  return {rising + falling, rising - falling};
}

/// The stress that the law allows, given a trial. `give` is how much of the excess it keeps.
HWY_INLINE Pair allow(const Pair& trial, Real limit, Real give) {
  const Real size = sqrt(trial.x * trial.x + trial.y * trial.y);
  const Real scale = only(size > 1e-9f, give + (1.0f - give) * min(limit / max(size, 1e-9f), 1.0f));
  return {trial.x * scale, trial.y * scale};
}

struct Fields {
  explicit Fields(Grid& grid)
      : level(grid[Grid::Level]),
        density(grid[Grid::Density]),
        viscosity(grid[Grid::Viscosity]),
        friction(grid[Grid::Friction]),
        pressure(grid.kept(Grid::Pressure)),
        open_x(grid[Grid::OpenX]),
        open_y(grid[Grid::OpenY]),
        wall_u(grid.wall(0)),
        wall_v(grid.wall(1)),
        stretch(grid.kept(Grid::Stretch)),
        shear(grid.kept(Grid::Shear)),
        grip_u(grid.kept(Grid::GripU)),
        grip_v(grid.kept(Grid::GripV)) {}

  /// The cells that bear stress: all liquid, and with no wall through them.
  [[nodiscard]] HWY_INLINE Test whole(const Site& site) const {
    const Four widths{load(open_x + site.at), load(open_x + site.up), load(open_y + site.at),
                      load(open_y + site.at + 1)};
    return both(least(corners(level, site)) > kSurface, least(widths) > kLeastOpen);
  }

  /// The area of wall beside each liquid node.
  [[nodiscard]] HWY_INLINE Real wall(const Site& site) const {
    const Around closed =
        each_way([](Real width) HWY_ATTR { return pick(width > kLeastOpen, Real(0.0f), 1.0f); },
                 links(open_x, open_y, site));
    return only(load(level + site.at) > kSurface, sqrt(total(closed)));
  }

  /// What the cells' stress does to each node, times its density.
  [[nodiscard]] HWY_INLINE Pair force(const Site& site) const {
    const auto around = [&](const float* plane) HWY_ATTR {
      return slopes({load(plane + site.down - 1), load(plane + site.down),
                     load(plane + site.at - 1), load(plane + site.at)});
    };
    const Pair along = around(stretch);
    const Pair across = around(shear);
    return {0.5f * (along.x + across.y), 0.5f * (across.x - along.y)};
  }

  const float *level, *density, *viscosity, *friction, *pressure, *open_x, *open_y, *wall_u,
      *wall_v;
  float *stretch, *shear, *grip_u, *grip_v;
};

void recall(const Step& step) {
  Grid& grid = step.grid;
  const Fields fields(grid);
  each_node(step.team, grid.lines, [=](const Site& site) HWY_ATTR {
    const Test whole = fields.whole(site);
    const Test beside = fields.wall(site) > 0.0f;
    for (float* plane : {fields.stretch, fields.shear}) {
      store(only(whole, load(plane + site.at)), plane + site.at);
    }
    for (float* plane : {fields.grip_u, fields.grip_v}) {
      store(only(beside, load(plane + site.at)), plane + site.at);
    }
  });
  const std::array velocity{grid[Grid::U], grid[Grid::V]};
  const std::array gain{grid[Grid::StressU], grid[Grid::StressV]};
  each_node(step.team, grid.lines, [=](const Site& site) HWY_ATTR {
    const Pair force = fields.force(site);
    const Real ease = 1.0f / load(fields.density + site.at);
    const auto act = [&](std::size_t axis, Real total) HWY_ATTR {
      store(total * ease, gain[axis] + site.at);
      store(load(velocity[axis] + site.at) + total * ease, velocity[axis] + site.at);
    };
    act(0, force.x + load(fields.grip_u + site.at));
    act(1, force.y + load(fields.grip_v + site.at));
  });
}

class Relaxation {
 public:
  Relaxation(const Step& step, Coupling& coupling)
      : step_(step), coupling_(coupling), grid_(step.grid), fields_(step.grid) {}

  void run(int sweeps) {
    set_up();
    set_up_bodies();
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      update_cells();
      update_nodes();
      drag_bodies();
    }
    hand_over();
  }

 private:
  // The velocity as the sweeps stand, and without any stress. The mass has done its work.
  static constexpr int kU = Grid::Spare + 4, kV = Grid::Spare + 5, kBareU = Grid::U,
                       kBareV = Grid::V;
  static constexpr int kRate = Grid::Spare + 6, kLimit = Grid::Spare + 7, kGive = Grid::Spare + 8;
  static constexpr int kGripRate = Grid::Mass, kGripped = Grid::Gripped;

  void set_up() {
    const Fields fields = fields_;

    Grid* grid = &grid_;
    each_node(step_.team, grid_.lines, [=](const Site& site) HWY_ATTR {
      const auto at = [&](int field) HWY_ATTR { return (*grid)[field] + site.at; };
      for (const int axis : {0, 1}) {
        const Real velocity = load(at(Grid::U + axis)) + load(at(Grid::kChangeU + axis));
        store(velocity, at(kU + axis));
        store(velocity - load(at(Grid::StressU + axis)), at(kBareU + axis));
      }
      const Test whole = fields.whole(site);
      const Real rate = kCellRate * least(corners(fields.density, site));
      const Real viscosity = mean(corners(fields.viscosity, site));
      // The sine of the angle of friction, from its tangent.
      const Real friction = mean(corners(fields.friction, site));
      const Real limit = friction / sqrt(1.0f + friction * friction) *
                         max(mean(corners(fields.pressure, site)), 0.0f);
      store(only(whole, 0.5f * rate), at(kRate));
      store(only(whole, limit), at(kLimit));
      store(only(whole, viscosity / max(viscosity + rate, 1e-9f)), at(kGive));
      const Real wall = fields.wall(site);
      store(wall, at(kGripped));
      store(only(wall > 0.0f, kWallRate * load(fields.density + site.at)), at(kGripRate));
    });
  }

  /// Calls `visit(body, member)` for each dynamic body.
  template <class Visit>
  void each_body(const Visit& visit) {
    for (Coupling::Member& member : coupling_.members()) {
      if (member.dynamic) visit(step_.solids.bodies[member.body], member);
    }
  }

  /// A node has a face for each cell and axis; those that are closed share its grip.
  static double share_of(const Face& face, float wall) {
    return std::abs(face.area) == 0.5f && !face.seeps && wall > 0 ? 0.5 / (wall * wall) : 0;
  }

  void set_up_bodies() {
    const float* walls = grid_[kGripped];
    float* rates = grid_[kGripRate];
    each_body([&](const Body& body, const Coupling::Member& member) {
      // A light body gives way, so its nodes must pull more gently for the sweeps to converge.
      double give = 0;
      for (const Face& face : coupling_.faces(member)) {
        give += share_of(face, walls[face.node]) *
                ((body.mass > 0 ? 1 / body.mass : 0) +
                 (body.inertia > 0 ? dot(face.arm, face.arm) / body.inertia : 0));
      }
      const auto most = static_cast<float>(1 / (give + 1e-9));
      for (const Face& face : coupling_.faces(member)) {
        rates[face.node] = std::min(rates[face.node], most);
      }
    });
    drag_bodies();
  }

  /// Gives the bodies the grips as they stand, in place of what they had.
  void drag_bodies() {
    const float* walls = grid_[kGripped];
    each_body([&](Body& body, Coupling::Member& member) {
      Twist drag{};
      for (const Face& face : coupling_.faces(member)) {
        const Point grip{fields_.grip_u[face.node], fields_.grip_v[face.node]};
        drag = drag - Twist::acting(grip, wide(face.arm)) * share_of(face, walls[face.node]);
      }
      body.take(drag - member.drag);
      member.drag = drag;
      coupling_.mark_wall(step_, member);
    });
  }

  void update_cells() {
    const Fields fields = fields_;
    const std::array<const float*, 5> of{grid_[kU], grid_[kV], grid_[kRate], grid_[kLimit],
                                         grid_[kGive]};
    each_node(step_.team, grid_.lines, [=](const Site& site) HWY_ATTR {
      const Pair u = slopes(corners(of[0], site));
      const Pair v = slopes(corners(of[1], site));
      const Real rate = load(of[2] + site.at);
      const Pair stress = allow({load(fields.stretch + site.at) + rate * (u.x - v.y),
                                 load(fields.shear + site.at) + rate * (u.y + v.x)},
                                load(of[3] + site.at), load(of[4] + site.at));
      store(stress.x, fields.stretch + site.at);
      store(stress.y, fields.shear + site.at);
    });
  }

  void update_nodes() {
    const Fields fields = fields_;
    const std::array<const float*, 4> of{grid_[kBareU], grid_[kBareV], grid_[kGripRate],
                                         grid_[kGripped]};
    float* u = grid_[kU];
    float* v = grid_[kV];
    each_node(step_.team, grid_.lines, [=](const Site& site) HWY_ATTR {
      Pair force = fields.force(site);
      const Real rate = load(of[2] + site.at);
      if (any(rate > 0.0f)) {
        const Real wall = load(of[3] + site.at);
        // The wall is half a cell away.
        const Real viscosity = 2.0f * wall * load(fields.viscosity + site.at);
        const Real limit =
            wall * load(fields.friction + site.at) * max(load(fields.pressure + site.at), 0.0f);
        const auto trial = [&](const float* grip, const float* to, const float* own) HWY_ATTR {
          return load(grip + site.at) + rate * (load_if(to, site.at) - load(own + site.at));
        };
        const Pair grip =
            allow({trial(fields.grip_u, fields.wall_u, u), trial(fields.grip_v, fields.wall_v, v)},
                  limit, viscosity / max(viscosity + rate, 1e-9f));
        store(grip.x, fields.grip_u + site.at);
        store(grip.y, fields.grip_v + site.at);
        force = {force.x + grip.x, force.y + grip.y};
      }
      const Real ease = 1.0f / load(fields.density + site.at);
      store(load(of[0] + site.at) + force.x * ease, u + site.at);
      store(load(of[1] + site.at) + force.y * ease, v + site.at);
    });
  }

  void hand_over() {
    const Fields fields = fields_;
    Grid* grid = &grid_;
    each_node(step_.team, grid_.lines, [=](const Site& site) HWY_ATTR {
      const auto at = [&](int field) HWY_ATTR { return (*grid)[field] + site.at; };
      // Stiff liquid moves with its own nodes, which is what the stress holds still. Thin liquid
      // moves with the links, where the pressure leaves it free of divergence.
      const Real stiffness =
          min(4.0f * (load(fields.viscosity + site.at) + load(fields.friction + site.at)), 1.0f);
      const Test liquid = load(fields.level + site.at) > kSurface;
      for (const int axis : {0, 1}) {
        const Real by_pressure = load(at(Grid::kChangeU + axis));
        const Real bare = load(at(kBareU + axis));
        const Real by_links = load(at(Grid::kFlowU + axis)) - load(at(Grid::StressU + axis));
        store(by_links + stiffness * (bare - by_pressure - by_links), at(Grid::kFlowU + axis));
        store(only(liquid, by_pressure + (load(at(kU + axis)) - bare)), at(Grid::kChangeU + axis));
      }
    });
  }

  const Step& step_;
  Coupling& coupling_;
  Grid& grid_;
  Fields fields_;
};

/// Friction takes all the sweeps; viscosity as many as the cells that it spreads over in a step.
int sweeps_for(const Step& step) {
  if (overlap(step.grid.present, step.materials.powders)) return kMostSweeps;
  float most = 0;
  for (std::size_t i = 0; i < kMaxSubstances; ++i) {
    if (!step.grid.present.has(static_cast<SubstanceId>(i))) continue;
    most = std::max(most, step.materials.viscosity[i] / step.materials.density[i]);
  }
  return std::min(kMostSweeps, 1 + static_cast<int>(6 * std::sqrt(most)));
}

void relax(const Step& step, Coupling& coupling) {
  Relaxation(step, coupling).run(sweeps_for(step));
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

HWY_EXPORT(recall);
HWY_EXPORT(relax);

void recall_stress(const Step& step) { HWY_DYNAMIC_DISPATCH(recall)(step); }

void relax_stress(const Step& step, Coupling& coupling) {
  HWY_DYNAMIC_DISPATCH(relax)(step, coupling);
}

}  // namespace virga::liquid
#endif
