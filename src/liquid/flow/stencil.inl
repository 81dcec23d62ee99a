// A node's links, as the pressure equations and their result both see them. Included after
// sites.inl.

/// The pressure falls to zero at the surface, between a liquid node and its neighbour. This limits
/// the slope where the surface is very near the node.
constexpr float kSteepest = 100;
/// The tension between two liquids, as a part of that towards the air.
constexpr float kBetween = 0.4f;

struct Fields {
  explicit Fields(Grid& grid)
      : mass(grid[Grid::Mass]),
        u(grid[Grid::U]),
        v(grid[Grid::V]),
        level(grid[Grid::Level]),

        open_x(grid[Grid::OpenX]),
        open_y(grid[Grid::OpenY]),
        wall_u(grid.wall(0)),
        wall_v(grid.wall(1)),
        pressure(grid.kept(Grid::Pressure)),
        density(grid.mixed ? grid[Grid::Density] : nullptr),
        viscosity(grid.mixed ? grid[Grid::Viscosity] : nullptr),
        tension(grid.tense ? grid[Grid::Tension] : nullptr),
        cohesion(grid.tense ? grid[Grid::Cohesion] : nullptr) {}

  const float *mass, *u, *v, *level, *open_x, *open_y, *wall_u, *wall_v, *pressure;
  const float *density, *viscosity, *tension, *cohesion;
};

/// A vector of nodes and their links. What it says holds only for those that are liquid.
struct Stencil {
  HWY_INLINE Stencil(const Fields& fields, const Site& site)
      : level(load(fields.level + site.at)),
        u(load(fields.u + site.at)),
        v(load(fields.v + site.at)),
        levels(neighbours(fields.level, site)),
        open(each_way([](Real width) HWY_ATTR { return only(width > kLeastOpen, width); },
                      links(fields.open_x, fields.open_y, site))),
        flow(flows(fields, site)),
        ease(each_way(
            [this, depth = 1.0f / max(level - kSurface, 1e-6f)](Real other) HWY_ATTR {
              // Towards liquid, the slope would be below 1.
              return clamp((level - other) * depth, 1.0f, kSteepest);
            },
            levels)),
        wall_x(open.left - open.right),
        wall_y(open.down - open.up) {
    if (fields.density == nullptr) return;
    const Real density = load(fields.density + site.at);
    if (fields.tension != nullptr) pull = pulls(fields, site, density);
    ease = each_way(
        [&](Real plain, Real other_level, Real other) HWY_ATTR {
          return 2.0f * plain / (density + pick(other_level > kSurface, other, density));
        },
        ease, levels, neighbours(fields.density, site));
  }

  /// Cohesion acts only where the tension changes; the rest of it is as good as pressure.
  [[nodiscard]] HWY_INLINE Around pulls(const Fields& fields, const Site& site,
                                        Real density) const {
    const Real tension = load(fields.tension + site.at);
    const Real cohesion = load(fields.cohesion + site.at);
    return each_way(
        [&](Real other_level, Real other_tension, Real other, Real other_density,
            Real steepness) HWY_ATTR {
          const Real at_surface = cohesion + (other - cohesion) / max(steepness, 1.0f);
          return pick(other_level > kSurface,
                      (kBetween * 0.5f) * min(density, other_density) * (other_tension - tension) *
                          (tension + other_tension - cohesion - other),
                      density * tension * (at_surface - 0.5f * tension));
        },
        levels, neighbours(fields.tension, site), neighbours(fields.cohesion, site),
        neighbours(fields.density, site), ease);
  }

  /// Along each link's axis, weighted by the mass at its ends.
  [[nodiscard]] HWY_INLINE Around flows(const Fields& fields, const Site& site) const {
    const Real mass = load(fields.mass + site.at);
    const Around own{u, u, v, v};
    const Around others{load(fields.u + site.at - 1), load(fields.u + site.at + 1),
                        load(fields.v + site.down), load(fields.v + site.up)};
    return each_way(
        [&](Real velocity, Real other, Real other_mass) HWY_ATTR {
          return (mass * velocity + other_mass * other) / max(mass + other_mass, 1e-9f);
        },
        own, others, neighbours(fields.mass, site));
  }

  Real level, u, v;
  Around levels;
  Around open;  ///< Each link's width.
  Around flow;
  Around ease;  ///< The outward velocity that a unit of the node's pressure gives each link.
  Around pull{0.0f, 0.0f, 0.0f, 0.0f};  ///< Surface tension, as an outward pressure.
  Real wall_x, wall_y;                  ///< The area of wall, pointing into it.
};
