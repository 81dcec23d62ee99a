// The liquid. A part of virga.h; see virga/liquid.hpp.

// clang-format off
typedef struct virga_liquid { uint32_t index, generation; } virga_liquid;
typedef struct virga_body { uint32_t index, generation; } virga_body;
typedef struct virga_solid { uint32_t index, generation; } virga_solid;
typedef struct virga_group { uint32_t index, generation; } virga_group;
typedef struct virga_tap { uint32_t index, generation; } virga_tap;
typedef struct virga_drain { uint32_t index, generation; } virga_drain;
typedef struct virga_pump { uint32_t index, generation; } virga_pump;
/// Degrees, from +x towards +y.
typedef struct virga_pose { virga_vec2 position; float angle; } virga_pose;

typedef uint8_t virga_substance_id;
enum { VIRGA_WATER, VIRGA_OIL, VIRGA_HONEY, VIRGA_SLIME, VIRGA_MERCURY, VIRGA_LAVA, VIRGA_PAINT,
       VIRGA_SAND, VIRGA_JELLY, VIRGA_SPRING, VIRGA_ICE, VIRGA_STONE, VIRGA_WALL,
       VIRGA_NO_SUBSTANCE = 255 };
// clang-format on

/// A bit for each substance's id.
typedef uint64_t virga_substances;

typedef int32_t virga_shape_type;
enum { VIRGA_CIRCLE, VIRGA_RECTANGLE, VIRGA_CAPSULE, VIRGA_POLYGON, VIRGA_CHAIN };

typedef struct virga_shape {
  virga_shape_type type;
  virga_vec2 center;         ///< Of a circle or a rectangle.
  virga_vec2 size;           ///< Of a rectangle,
  float angle;               ///< as is this.
  float radius;              ///< Of a circle, a capsule, or a polygon's corners.
  float inner_radius;        ///< Makes a circle a ring.
  const virga_vec2* points;  ///< A capsule has two.
  size_t point_count;
  bool loop;  ///< Of a chain.
} virga_shape;

// Having one.

typedef struct virga_liquid_def {
  float spacing;
  virga_vec2 gravity;
  double tick;
  uint32_t max_count;
  bool displace_oldest;
  bool sleep;
  bool report_removals;
  const virga_shape* bounds;  ///< A rectangle, or null.
} virga_liquid_def;

virga_liquid_def virga_default_liquid_def(void);
/// One that the world advances and draws, and that layers with `pool = name` share.
virga_status virga_add_liquid(virga_world* world, const char* name, const virga_liquid_def* def,
                              virga_liquid* liquid);
virga_status virga_remove_liquid(virga_world* world, const char* name);
virga_status virga_find_liquid(virga_world* world, const char* name, virga_liquid* liquid);
/// That of the named layer, or of the first liquid layer.
virga_status virga_liquid_of(virga_world* world, virga_instance instance, const char* layer,
                             virga_liquid* liquid);
/// One that takes the world's units, threads and memory, and that the host advances and draws.
virga_status virga_liquid_create(virga_world* world, const virga_liquid_def* def,
                                 virga_liquid* liquid);
virga_status virga_liquid_destroy(virga_world* world, virga_liquid liquid);

// What an instance has of it.

typedef struct virga_collider {
  const char* name;
  virga_shape shape;  ///< In the frame of `pose`.
  virga_pose pose;
  bool filters;
  const virga_color* color;  ///< May be null.
} virga_collider;

virga_status virga_colliders(virga_world* world, virga_instance instance,
                             const virga_collider** colliders, size_t* count);
/// Of one substance, or of all if `substance` is empty.
virga_status virga_drained(virga_world* world, virga_instance instance, const char* drain,
                           const char* substance, uint64_t* count);
virga_status virga_group_of(virga_world* world, virga_instance instance, const char* name,
                            virga_group* group);

typedef struct virga_preview_body {
  const char* name;
  virga_shape shape;  ///< Where it starts.
  float density;
  bool motor;  ///< Whether a motor turns it, by `spin` degrees a second.
  float spin;
  const virga_color* color;  ///< May be null.
} virga_preview_body;

/// The rigid bodies with which a tool stands in for a game, in effect units.
virga_status virga_preview_bodies(virga_world* world, virga_effect effect,
                                  const virga_preview_body** bodies, size_t* count);

typedef struct virga_mask_def {
  virga_vec2 origin;
  float pixel;
  int32_t columns, rows;
} virga_mask_def;

typedef struct virga_mask {
  const char* name;
  virga_liquid liquid;
  virga_solid solid;
  virga_mask_def def;
  virga_pose pose;
  const virga_color* color;  ///< May be null.
} virga_mask;

virga_status virga_masks(virga_world* world, virga_instance instance, const virga_mask** masks,
                         size_t* count);

// Time.

/// For one of `virga_liquid_create`.
virga_status virga_liquid_shift_origin(virga_world* world, virga_liquid liquid, virga_vec2 origin);
virga_status virga_liquid_set_gravity(virga_world* world, virga_liquid liquid, virga_vec2 gravity);
/// For one of `virga_liquid_create`.
virga_status virga_liquid_advance(virga_world* world, virga_liquid liquid, double seconds);
/// Whether `virga_advance` leaves it to the host's steps.
virga_status virga_liquid_set_host_ticks(virga_world* world, virga_liquid liquid, bool host_ticks);
virga_status virga_liquid_step(virga_world* world, virga_liquid liquid);
virga_status virga_liquid_show(virga_world* world, virga_liquid liquid, float fraction);
/// Either may be null.
virga_status virga_liquid_set_hooks(virga_world* world, virga_liquid liquid,
                                    void (*before)(void* user), void (*after)(void* user),
                                    void* user);

typedef struct virga_liquid_state {
  size_t count;
  uint64_t ticks;
  double tick;
  float spacing;
  virga_vec2 gravity;
  uint32_t awake, iterations;
  size_t bytes;
} virga_liquid_state;

virga_status virga_liquid_get_state(virga_world* world, virga_liquid liquid,
                                    virga_liquid_state* state);

typedef struct virga_contact {
  uint64_t particle;
  virga_substance_id substance;
  virga_solid solid;
  virga_vec2 point, normal;
  float speed;
} virga_contact;

typedef uint8_t virga_cause;
// clang-format off
enum { VIRGA_REMOVED, VIRGA_EXPIRED, VIRGA_DRAINED, VIRGA_DISPLACED, VIRGA_REACTED, VIRGA_CRUSHED,
       VIRGA_LOST };
// clang-format on

typedef struct virga_removal {
  uint64_t particle;
  virga_substance_id substance;
  virga_cause cause;
  virga_drain drain;
  virga_vec2 position;
  uint64_t user;
} virga_removal;

typedef struct virga_meeting {
  uint32_t reaction;
  uint64_t a, b;
  virga_vec2 position;
} virga_meeting;

typedef struct virga_liquid_events {
  const virga_contact* contacts;
  size_t contact_count;
  const virga_removal* removals;
  size_t removal_count;
  const virga_meeting* meetings;
  size_t meeting_count;
} virga_liquid_events;

/// Valid until the liquid next advances or steps.
virga_status virga_liquid_get_events(virga_world* world, virga_liquid liquid,
                                     virga_liquid_events* events);

// Substances.

typedef int32_t virga_form;
enum { VIRGA_FLUID, VIRGA_ELASTIC, VIRGA_RIGID, VIRGA_FIXED };

typedef struct virga_substance {
  const char* name;
  virga_color color;
  virga_form form;
  float density, viscosity, tension, friction, mixing, repulsion, stiffness, damping;
  bool barrier;
} virga_substance;

typedef struct virga_reaction {
  virga_substance_id a, b;
  virga_substance_id a_becomes, b_becomes;  ///< `VIRGA_NO_SUBSTANCE`: it is removed.
  float rate;
} virga_reaction;

/// Start a new one from what this gives for the most like it.
virga_status virga_liquid_get_substance(virga_world* world, virga_liquid liquid,
                                        virga_substance_id id, virga_substance* substance);
virga_status virga_liquid_add_substance(virga_world* world, virga_liquid liquid,
                                        const virga_substance* substance, virga_substance_id* id);
virga_status virga_liquid_redefine(virga_world* world, virga_liquid liquid, virga_substance_id id,
                                   const virga_substance* substance);
virga_status virga_liquid_find_substance(virga_world* world, virga_liquid liquid, const char* name,
                                         virga_substance_id* id);
virga_status virga_liquid_add_reaction(virga_world* world, virga_liquid liquid,
                                       const virga_reaction* reaction, uint32_t* number);

// Making particles. In each of these structs, zero is the default.

typedef struct virga_stuff {
  virga_substance_id substance;
  const virga_color* color;  ///< Null: the substance's.
  float lifetime;
  virga_group group;
  uint64_t user;
} virga_stuff;

typedef struct virga_fill_def {
  virga_stuff stuff;
  virga_vec2 velocity;
  float spin;
} virga_fill_def;

typedef struct virga_made {
  uint64_t first;
  uint32_t count;
} virga_made;

typedef struct virga_tap_def {
  virga_vec2 position, velocity;
  float rate;
  virga_stuff stuff;
} virga_tap_def;

typedef struct virga_drain_def {
  virga_shape shape;
  virga_substances except;
} virga_drain_def;

typedef struct virga_pump_def {
  virga_shape shape;
  virga_vec2 acceleration;
  float max_speed;
  virga_substances except;
} virga_pump_def;

virga_status virga_liquid_fill(virga_world* world, virga_liquid liquid, const virga_shape* shape,
                               const virga_fill_def* def, virga_made* made);
virga_status virga_liquid_add(virga_world* world, virga_liquid liquid, const virga_vec2* points,
                              size_t count, const virga_fill_def* def, virga_made* made);
virga_status virga_liquid_add_tap(virga_world* world, virga_liquid liquid, const virga_tap_def* def,
                                  virga_tap* tap);
virga_status virga_liquid_set_tap(virga_world* world, virga_liquid liquid, virga_tap tap,
                                  const virga_tap_def* def);
virga_status virga_liquid_remove_tap(virga_world* world, virga_liquid liquid, virga_tap tap);
virga_status virga_liquid_add_drain(virga_world* world, virga_liquid liquid,
                                    const virga_drain_def* def, virga_drain* drain);
virga_status virga_liquid_set_drain(virga_world* world, virga_liquid liquid, virga_drain drain,
                                    const virga_drain_def* def);
virga_status virga_liquid_remove_drain(virga_world* world, virga_liquid liquid, virga_drain drain);
virga_status virga_liquid_drained(virga_world* world, virga_liquid liquid, virga_drain drain,
                                  virga_substances except, uint64_t* count);
virga_status virga_liquid_add_pump(virga_world* world, virga_liquid liquid,
                                   const virga_pump_def* def, virga_pump* pump);
virga_status virga_liquid_set_pump(virga_world* world, virga_liquid liquid, virga_pump pump,
                                   const virga_pump_def* def);
virga_status virga_liquid_remove_pump(virga_world* world, virga_liquid liquid, virga_pump pump);

// All particles, oldest first. Valid until the liquid next changes.

virga_status virga_liquid_ids(virga_world* world, virga_liquid liquid, const uint64_t** ids,
                              size_t* count);
virga_status virga_liquid_positions(virga_world* world, virga_liquid liquid,
                                    const virga_vec2** positions, size_t* count);
virga_status virga_liquid_shown_positions(virga_world* world, virga_liquid liquid,
                                          const virga_vec2** positions, size_t* count);
virga_status virga_liquid_velocities(virga_world* world, virga_liquid liquid,
                                     const virga_vec2** velocities, size_t* count);
virga_status virga_liquid_colors(virga_world* world, virga_liquid liquid, const uint32_t** colors,
                                 size_t* count);
virga_status virga_liquid_particle_substances(virga_world* world, virga_liquid liquid,
                                              const virga_substance_id** substances, size_t* count);

// Queries.

/// Some particles: those of at most one of a shape, a group and a list. Zero, or null, is all.
typedef struct virga_which {
  const virga_shape* shape;
  const virga_group* group;
  const uint64_t* ids;
  size_t id_count;
  virga_substances except;
  float older_than;
} virga_which;

typedef struct virga_liquid_particle {
  uint64_t id;
  virga_vec2 position, velocity;
  virga_substance_id substance;
  virga_color color;
  float age;
  virga_group group;
  uint64_t user;
} virga_liquid_particle;

typedef struct virga_measure {
  uint32_t count;
  float area, mass, inertia;
  virga_vec2 center, velocity;
  float spin;
  virga_vec2 min, max;
} virga_measure;

typedef struct virga_probe {
  float amount, depth;
  virga_vec2 flow;
  virga_substance_id substance;
} virga_probe;

typedef struct virga_ray_hit {
  uint64_t particle;  ///< 0 if the ray meets none.
  virga_vec2 point, normal;
  float fraction;
} virga_ray_hit;

typedef struct virga_ring {
  const virga_vec2* points;
  size_t count;
  bool hole;  ///< Of the last ring that is not one.
} virga_ring;

typedef struct virga_silhouette {
  const virga_ring* rings;
  size_t ring_count;
  const virga_vec2* corners;  ///< Three for each triangle.
  size_t corner_count;
} virga_silhouette;

virga_status virga_liquid_get_particle(virga_world* world, virga_liquid liquid, uint64_t id,
                                       virga_liquid_particle* particle);
/// Valid until this is next called, so the list can be given to other calls.
virga_status virga_liquid_find(virga_world* world, virga_liquid liquid, const virga_which* which,
                               const uint64_t** ids, size_t* count);
virga_status virga_liquid_measure(virga_world* world, virga_liquid liquid, const virga_which* which,
                                  virga_measure* measure);
virga_status virga_liquid_probe(virga_world* world, virga_liquid liquid, virga_vec2 point,
                                virga_probe* probe);
virga_status virga_liquid_cast(virga_world* world, virga_liquid liquid, virga_vec2 from,
                               virga_vec2 to, virga_substances except, virga_ray_hit* hit);
virga_status virga_liquid_trace(virga_world* world, virga_liquid liquid, virga_substances except,
                                virga_silhouette* silhouette);

// Changing particles. Each tells how many it changed.

virga_status virga_liquid_remove(virga_world* world, virga_liquid liquid, const virga_which* which,
                                 uint32_t* count);
virga_status virga_liquid_set_substance(virga_world* world, virga_liquid liquid,
                                        const virga_which* which, virga_substance_id substance,
                                        uint32_t* count);
virga_status virga_liquid_set_color(virga_world* world, virga_liquid liquid,
                                    const virga_which* which, virga_color color, uint32_t* count);
virga_status virga_liquid_set_user(virga_world* world, virga_liquid liquid,
                                   const virga_which* which, uint64_t user, uint32_t* count);
virga_status virga_liquid_set_lifetime(virga_world* world, virga_liquid liquid,
                                       const virga_which* which, float seconds, uint32_t* count);
virga_status virga_liquid_set_velocity(virga_world* world, virga_liquid liquid,
                                       const virga_which* which, virga_vec2 velocity,
                                       uint32_t* count);
virga_status virga_liquid_apply_impulse(virga_world* world, virga_liquid liquid,
                                        const virga_which* which, virga_vec2 impulse,
                                        uint32_t* count);
virga_status virga_liquid_apply_force(virga_world* world, virga_liquid liquid,
                                      const virga_which* which, virga_vec2 force, uint32_t* count);
virga_status virga_liquid_explode(virga_world* world, virga_liquid liquid, virga_vec2 center,
                                  float radius, float speed, uint32_t* count);

// Groups.

virga_status virga_liquid_add_group(virga_world* world, virga_liquid liquid, virga_group* group);
virga_status virga_liquid_set_group(virga_world* world, virga_liquid liquid,
                                    const virga_which* which, virga_group group, uint32_t* count);
virga_status virga_liquid_join(virga_world* world, virga_liquid liquid, virga_group group,
                               virga_group other);
virga_status virga_liquid_split(virga_world* world, virga_liquid liquid, virga_group group,
                                const virga_group** parts, size_t* count);
virga_status virga_liquid_remove_group(virga_world* world, virga_liquid liquid, virga_group group);

// Snapshots.

virga_status virga_liquid_save(virga_world* world, virga_liquid liquid, const char** bytes,
                               size_t* size);
virga_status virga_liquid_restore(virga_world* world, virga_liquid liquid, const char* bytes,
                                  size_t size);
virga_status virga_liquid_hash(virga_world* world, virga_liquid liquid, uint64_t* hash);
