// What a liquid flows around. A part of virga.h; see virga/liquid/solids.hpp and physics_link.hpp.

// Bodies and solids of the host's own. In each of these structs, zero is the default.

typedef struct virga_motion {
  virga_pose pose;
  virga_vec2 velocity;
  float spin;  ///< Degrees a second.
} virga_motion;

typedef struct virga_mass {
  float mass, inertia;
  virga_vec2 center;
} virga_mass;

typedef struct virga_body_def {
  virga_motion motion;
  virga_mass mass;
  uint64_t user;
} virga_body_def;

typedef struct virga_push {
  virga_vec2 impulse;
  float angular_impulse;
  bool resting;
} virga_push;

typedef struct virga_solid_def {
  virga_body body;
  virga_substances passes;
  bool report;
  uint64_t user;
} virga_solid_def;

typedef struct virga_known_body {
  virga_body body;
  uint64_t user;
} virga_known_body;

virga_status virga_mass_of(virga_world* world, const virga_shape* shape, float density,
                           virga_mass* mass);
virga_status virga_liquid_add_body(virga_world* world, virga_liquid liquid,
                                   const virga_body_def* def, virga_body* body);
virga_status virga_liquid_remove_body(virga_world* world, virga_liquid liquid, virga_body body);
virga_status virga_liquid_set_motion(virga_world* world, virga_liquid liquid, virga_body body,
                                     const virga_motion* motion);
virga_status virga_liquid_move(virga_world* world, virga_liquid liquid, virga_body body,
                               virga_pose to);
virga_status virga_liquid_teleport(virga_world* world, virga_liquid liquid, virga_body body,
                                   virga_pose to);
virga_status virga_liquid_set_mass(virga_world* world, virga_liquid liquid, virga_body body,
                                   const virga_mass* mass);
virga_status virga_liquid_get_motion(virga_world* world, virga_liquid liquid, virga_body body,
                                     virga_motion* motion);
virga_status virga_liquid_get_push(virga_world* world, virga_liquid liquid, virga_body body,
                                   virga_push* push);
virga_status virga_liquid_bodies(virga_world* world, virga_liquid liquid,
                                 const virga_known_body** bodies, size_t* count);
virga_status virga_liquid_solids(virga_world* world, virga_liquid liquid, virga_body body,
                                 const virga_solid** solids, size_t* count);

virga_status virga_liquid_add_solid(virga_world* world, virga_liquid liquid,
                                    const virga_shape* shape, const virga_solid_def* def,
                                    virga_solid* solid);
virga_status virga_liquid_add_mask(virga_world* world, virga_liquid liquid,
                                   const virga_mask_def* mask, const uint8_t* pixels, size_t count,
                                   const virga_solid_def* def, virga_solid* solid);
virga_status virga_liquid_remove_solid(virga_world* world, virga_liquid liquid, virga_solid solid);
virga_status virga_liquid_set_passes(virga_world* world, virga_liquid liquid, virga_solid solid,
                                     virga_substances passes);
virga_status virga_liquid_get_solid(virga_world* world, virga_liquid liquid, virga_solid solid,
                                    virga_solid_def* def);
virga_status virga_liquid_carve(virga_world* world, virga_liquid liquid, virga_solid mask,
                                const virga_shape* shape);
virga_status virga_liquid_build(virga_world* world, virga_liquid liquid, virga_solid mask,
                                const virga_shape* shape);
virga_status virga_liquid_write_mask(virga_world* world, virga_liquid liquid, virga_solid mask,
                                     int32_t column, int32_t row, int32_t columns,
                                     const uint8_t* pixels, size_t count);
virga_status virga_liquid_mask_pixels(virga_world* world, virga_liquid liquid, virga_solid mask,
                                      const uint8_t** pixels, size_t* count);
/// The two ends of each straight piece, in its body's frame.
virga_status virga_liquid_outline(virga_world* world, virga_liquid liquid, virga_solid solid,
                                  const virga_vec2** ends, size_t* count);

// A link to any physics engine. Before each tick the host lists the engine's bodies, and after it
// gives them the liquid's forces. The link works out what was added, removed and changed. All
// figures are in the engine's units, and angles are in radians.

// clang-format off
typedef struct virga_link { uint32_t index, generation; } virga_link;
// clang-format on

/// All within `radius` of the hull of the points, or a `line` along them. In its body's frame.
typedef struct virga_link_shape {
  uint64_t key;  ///< Any number that stays its own.
  const virga_vec2* points;
  size_t point_count;
  float radius;
  bool line;
  virga_substances passes;
  bool report;
  float margin;
} virga_link_shape;

typedef struct virga_link_body {
  uint64_t key;  ///< Any number that stays its own.
  virga_vec2 position;
  double angle;
  virga_vec2 velocity;  ///< Of the centre of mass.
  float spin;
  virga_mass mass;  ///< Zero unless the body is dynamic.
  const virga_link_shape* shapes;
  size_t shape_count;
} virga_link_body;

/// For the engine's next step.
typedef struct virga_link_force {
  size_t body;       ///< Its place in the last list.
  virga_vec2 force;  ///< At the centre of mass.
  float torque;
  bool wake;
} virga_link_force;

/// `scale` is the liquid's units to one of the engine's. A shape of `water_density` just floats.
virga_status virga_link_create(virga_world* world, virga_liquid liquid, float scale,
                               float water_density, virga_link* link);
/// Takes its bodies out of the liquid.
virga_status virga_link_destroy(virga_world* world, virga_link link);
virga_status virga_link_push(virga_world* world, virga_link link, const virga_link_body* bodies,
                             size_t count);
virga_status virga_link_pull(virga_world* world, virga_link link, const virga_link_force** forces,
                             size_t* count);
/// Call it after `virga_liquid_restore`.
virga_status virga_link_reconnect(virga_world* world, virga_link link);
/// The key of the shape that a contact's solid stands for.
virga_status virga_link_shape_of(virga_world* world, virga_link link, virga_solid solid,
                                 uint64_t* key);
