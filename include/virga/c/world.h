// Loading and playing effects. A part of virga.h; see virga/world.hpp.

// clang-format off
typedef struct virga_effect { uint32_t index, generation; } virga_effect;
typedef struct virga_instance { uint32_t index, generation; } virga_instance;
typedef struct virga_checkpoint { uint32_t index, generation; } virga_checkpoint;
// clang-format on

typedef struct virga_world_def {
  float units;  ///< Host units to one of an effect file.
  bool y_down;
  bool linear;
  /// How many parts `host.run_jobs` runs at once. Without that, Virga starts all but one itself.
  int32_t threads;
  virga_host host;
} virga_world_def;

virga_world_def virga_default_world_def(void);
/// Null if memory or threads have run out.
virga_world* virga_world_create(const virga_world_def* def);
/// Frees all that the world holds, and sets the pointer to null, which every call refuses. The
/// context of any renderer that is left must be current. Not from within a callback.
virga_status virga_world_destroy(virga_world** world);

// Effects.

typedef struct virga_named_image {
  const char* name;
  virga_image image;  ///< With straight alpha.
} virga_named_image;

/// An effect in memory.
typedef struct virga_source {
  const char* text;
  const char* path;                 ///< Named in errors. Other files are found from its folder.
  const virga_named_image* images;  ///< These win over files and built-in textures.
  size_t image_count;
} virga_source;

/// Lets effects use files in this folder and below it, besides those in their own.
virga_status virga_allow_folder(virga_world* world, const char* folder);
virga_status virga_load(virga_world* world, const char* path, virga_effect* effect);
virga_status virga_load_source(virga_world* world, const virga_source* source,
                               virga_effect* effect);
/// Also takes a .plist, a .pex, or one `system` of a .particle file. It is in `virga::c_import`.
virga_status virga_import(virga_world* world, const char* path, const char* system,
                          virga_effect* effect);
virga_status virga_unload(virga_world* world, virga_effect effect);
/// From its file, if `source` is null.
virga_status virga_reload(virga_world* world, virga_effect effect, const virga_source* source);
virga_status virga_reload_changed(virga_world* world, int32_t* count);

typedef int32_t virga_layer_type;
enum { VIRGA_PARTICLES, VIRGA_LIQUID, VIRGA_CLOUDS, VIRGA_SPRITE };

typedef struct virga_param_info {
  const char* name;
  const float* value;  ///< The default.
  size_t count;
  float min, max;
} virga_param_info;

typedef struct virga_layer_info {
  const char* name;
  virga_layer_type type;
  bool stepped;
  const char* why_cpu;  ///< Empty if a GPU can play it too.
  uint32_t peak;
  double longest_life;
} virga_layer_info;

typedef struct virga_effect_info {
  double duration;  ///< Seconds; 0 if endless.
  bool loop;
  const virga_param_info* params;
  size_t param_count;
  const virga_layer_info* layers;
  size_t layer_count;
} virga_effect_info;

virga_status virga_info(virga_world* world, virga_effect effect, virga_effect_info* info);

// Instances.

typedef struct virga_play_def {
  virga_transform place;
  virga_color tint;
  bool has_seed;
  uint64_t seed;
  bool keep;
  uint32_t mask;
  float order;
} virga_play_def;

virga_play_def virga_default_play_def(void);
virga_status virga_play(virga_world* world, virga_effect effect, const virga_play_def* def,
                        virga_instance* instance);
virga_status virga_move(virga_world* world, virga_instance instance, const virga_transform* to);
virga_status virga_teleport(virga_world* world, virga_instance instance, const virga_transform* to);
/// Takes one to four numbers.
virga_status virga_set(virga_world* world, virga_instance instance, const char* param,
                       const float* numbers, size_t count);
virga_status virga_set_number(virga_world* world, virga_instance instance, const char* param,
                              float value);
virga_status virga_set_tint(virga_world* world, virga_instance instance, virga_color tint);
virga_status virga_set_mask(virga_world* world, virga_instance instance, uint32_t mask);
/// With a null `mask`, the layer has that of each instance again.
virga_status virga_set_layer_mask(virga_world* world, virga_effect effect, const char* layer,
                                  const uint32_t* mask);
virga_status virga_set_order(virga_world* world, virga_instance instance, float order);
virga_status virga_set_paused(virga_world* world, virga_instance instance, bool paused);
virga_status virga_set_time_scale(virga_world* world, virga_instance instance, double scale);
virga_status virga_set_uniform(virga_world* world, virga_instance instance, const char* name,
                               const float* numbers, size_t count);
/// The elements are not copied, but read at each draw. `stride` may be 0.
virga_status virga_set_attribute(virga_world* world, virga_instance instance, const char* name,
                                 const void* elements, size_t count, size_t stride);
virga_status virga_seek(virga_world* world, virga_instance instance, double seconds);
/// From every layer, if `layer` is empty.
virga_status virga_burst(virga_world* world, virga_instance instance, uint32_t count,
                         const char* layer);
virga_status virga_stop(virga_world* world, virga_instance instance);
virga_status virga_remove(virga_world* world, virga_instance instance);

virga_status virga_checkpoint_create(virga_world* world, virga_instance instance,
                                     virga_checkpoint* checkpoint);
virga_status virga_checkpoint_destroy(virga_world* world, virga_checkpoint checkpoint);
virga_status virga_rewind(virga_world* world, virga_instance instance, virga_checkpoint to);

/// True for an instance that is gone.
bool virga_finished(const virga_world* world, virga_instance instance);
virga_status virga_time(virga_world* world, virga_instance instance, double* seconds);
virga_status virga_bounds(virga_world* world, virga_instance instance, virga_box* bounds);

typedef struct virga_particle {
  uint32_t layer;
  uint64_t id;
  virga_vec3 position, velocity;
  float age;
  virga_vec2 size;
  float rotation;
  virga_color color;
} virga_particle;

virga_status virga_read(virga_world* world, virga_instance instance,
                        const virga_particle** particles, size_t* count);

// The whole world.

virga_status virga_advance(virga_world* world, double seconds);
virga_status virga_set_quality(virga_world* world, float quality);
/// With null `particles`, there is no budget.
virga_status virga_set_budget(virga_world* world, const uint64_t* particles);
virga_status virga_shift_origin(virga_world* world, virga_vec3 origin);

typedef int32_t virga_event_kind;
enum { VIRGA_CUE, VIRGA_COLLISION, VIRGA_DEATH };

typedef struct virga_event {
  virga_event_kind kind;
  virga_instance instance;
  const char* name;  ///< Of the cue or the layer.
  double time;
  virga_vec3 position;
  uint32_t layer;
  uint64_t id;
  virga_vec3 velocity, normal;
  virga_color color;
} virga_event;

/// What the last advance brought. Valid until this is next called, so one may play effects for
/// them.
virga_status virga_events(virga_world* world, const virga_event** events, size_t* count);
