// Three ways to draw a world. A part of virga.h; see virga/gl.hpp, plain.hpp and draw_list.hpp.

typedef int32_t virga_order;
enum { VIRGA_BATCHED, VIRGA_GIVEN, VIRGA_BACK_TO_FRONT };

/// Zero, or null, is everything.
typedef struct virga_selection {
  uint32_t hidden;                  ///< Bits of masks that do not count.
  const virga_instance* instances;  ///< Null: all.
  size_t instance_count;
  virga_order order;
} virga_selection;

// With OpenGL 3.3, OpenGL ES 3.0 or WebGL 2. The renderer's context must be current.

// clang-format off
typedef struct virga_renderer { uint32_t index, generation; } virga_renderer;
typedef struct virga_builder { uint32_t index, generation; } virga_builder;
typedef struct virga_pass_maker { uint32_t index, generation; } virga_pass_maker;
// clang-format on

typedef void (*virga_gl_function)(void);
typedef virga_gl_function (*virga_gl_loader)(const char* name);

typedef int32_t virga_backend;
enum { VIRGA_AUTO, VIRGA_CPU, VIRGA_GPU };

/// Zero is the default, but for `load`.
typedef struct virga_renderer_def {
  virga_gl_loader load;
  virga_backend backend;
  bool leave_state;          ///< Whether to leave GL's state as Virga set it.
  bool still_textures;       ///< Whether lent textures never change.
  const char* cache_folder;  ///< For compiled programs, unless the next two keep them.
  const void* (*load_program)(void* user, const char* key, size_t* size);
  void (*store_program)(void* user, const char* key, const void* bytes, size_t size);
  void* user;
} virga_renderer_def;

typedef struct virga_draw_def {
  uint32_t depth;  ///< The GL name of a texture with the scene's depth, or 0.
  virga_selection selection;
  const virga_color* overdraw;
} virga_draw_def;

typedef struct virga_draw_stats {
  size_t draw_calls, uploaded_bytes, programs, cached_programs;
  const char* device;
} virga_draw_stats;

virga_status virga_renderer_create(virga_world* world, const virga_renderer_def* def,
                                   virga_renderer* renderer);
virga_status virga_renderer_destroy(virga_world* world, virga_renderer renderer);
virga_status virga_prepare(virga_world* world, virga_renderer renderer);
virga_status virga_prepare_for(virga_world* world, virga_renderer renderer, double seconds,
                               float* done);
virga_status virga_draw(virga_world* world, virga_renderer renderer, const virga_camera* camera,
                        const virga_draw_def* def);
virga_status virga_context_lost(virga_world* world, virga_renderer renderer);
virga_status virga_stats(virga_world* world, virga_renderer renderer, virga_draw_stats* stats);
/// Where a layer runs, and why.
virga_status virga_placement(virga_world* world, virga_renderer renderer, virga_effect effect,
                             size_t layer, bool* gpu, const char** why);
/// Like `virga_read`, but from the GPU for layers that run there.
virga_status virga_capture(virga_world* world, virga_renderer renderer, virga_instance instance,
                           const virga_particle** particles, size_t* count);
/// GLSL ES 3.00.
virga_status virga_shader_source(virga_world* world, virga_effect effect, size_t layer,
                                 const char** vertex, const char** fragment);

// As textured triangles, for any renderer.

typedef uint8_t virga_blend_factor;
// clang-format off
enum { VIRGA_ZERO, VIRGA_ONE, VIRGA_SRC_COLOR, VIRGA_ONE_MINUS_SRC_COLOR, VIRGA_SRC_ALPHA,
       VIRGA_ONE_MINUS_SRC_ALPHA, VIRGA_DST_ALPHA, VIRGA_ONE_MINUS_DST_ALPHA, VIRGA_DST_COLOR,
       VIRGA_ONE_MINUS_DST_COLOR, VIRGA_SRC_ALPHA_SATURATE };
// clang-format on

typedef struct virga_blend {
  virga_blend_factor source, destination;
  bool premultiplied;
} virga_blend;

typedef int32_t virga_blend_mode;
enum { VIRGA_BLEND_ALPHA, VIRGA_BLEND_ADD, VIRGA_BLEND_MULTIPLY, VIRGA_BLEND_OTHER };

typedef struct virga_vertex {
  float x, y, z;
  uint32_t rgba;  ///< Four bytes, red lowest.
  float u, v;
} virga_vertex;

/// Upload it when its `id` is new or its `revision` has changed. Free it when it is retired.
typedef struct virga_texture {
  uint64_t id, revision;
  int32_t width, height;
  const uint8_t* rgba;  ///< Null if the host lent it, with this handle.
  uint64_t handle;
  bool smooth, repeats;
  int32_t levels;
} virga_texture;

typedef struct virga_triangles {
  const virga_vertex* vertices;
  size_t vertex_count, first_vertex;
  const void* indices;  ///< Of 32 bits, or 16 if the builder was asked for those.
  size_t index_count;
  const virga_texture* texture;
  virga_blend blend;
  virga_blend_mode mode;
  bool quads, fills_view;
  uint32_t batch;
} virga_triangles;

/// Valid until its builder's next build.
typedef struct virga_frame {
  const virga_triangles* draws;
  size_t draw_count;
  const virga_vertex* vertices;
  size_t vertex_count;
  const uint64_t* retired;
  size_t retired_count;
} virga_frame;

typedef struct virga_builder_def {
  bool pixels;  ///< Whether vertices are projected already, or in the host's coordinates.
  bool premultiplied;
  bool short_indices;
  bool repeating_textures;
  bool surfaces;  ///< False leaves clouds and liquids to `virga_passes`.
  int32_t brightest, cloud_pixels, cloud_frames;
} virga_builder_def;

typedef struct virga_view {
  int32_t width, height;
  virga_selection selection;
  virga_vertex* vertices;  ///< The host's own memory for them, or null.
  size_t vertex_count;
} virga_view;

virga_builder_def virga_default_builder_def(void);
virga_status virga_builder_create(virga_world* world, const virga_builder_def* def,
                                  virga_builder* builder);
virga_status virga_builder_destroy(virga_world* world, virga_builder builder);
virga_status virga_build(virga_world* world, virga_builder builder, const virga_camera* camera,
                         const virga_view* view, virga_frame* frame);

// As batches, for a host with shaders of its own. All is in effect units with y up, and valid until
// the world next changes or makes another list.

typedef struct virga_uniform {
  const char* name;  ///< It does not end in 0.
  size_t name_size;
  const float* numbers;
  size_t count;
} virga_uniform;

typedef struct virga_batch {
  uint32_t layer;
  virga_layer_type type;
  int32_t geometry, facing;  ///< In the order of `virga::Geometry` and `virga::Facing`.
  virga_blend blend;
  virga_vec2 origin;
  int32_t columns, rows;
  bool fills_view;
  virga_color tint;
  const virga_uniform* uniforms;  ///< Its settings, and then its material's.
  size_t uniform_count;
} virga_batch;

typedef struct virga_list {
  const virga_batch* batches;
  size_t batch_count;
  float to_clip[16], fill_to_clip[16];
  virga_vec3 right, up, eye;
  bool perspective;
} virga_list;

// clang-format off
enum { VIRGA_X, VIRGA_Y, VIRGA_Z, VIRGA_WIDTH, VIRGA_HEIGHT, VIRGA_ROTATION, VIRGA_RGBA,
       VIRGA_INTENSITY, VIRGA_FRAME, VIRGA_AXIS_X, VIRGA_AXIS_Y, VIRGA_AXIS_Z, VIRGA_UP_X,
       VIRGA_UP_Y, VIRGA_UP_Z, VIRGA_AGE, VIRGA_PROGRESS, VIRGA_ID, VIRGA_ATTRIBUTES,
       VIRGA_FIELDS = VIRGA_ATTRIBUTES + 16 };
// clang-format on

/// The bits of a float for each sprite or, if `words` is null, one for all.
typedef struct virga_column {
  const uint32_t* words;
  uint32_t constant;
} virga_column;

typedef struct virga_sprites {
  size_t count;
  virga_column fields[VIRGA_FIELDS];
} virga_sprites;

virga_status virga_draw_list(virga_world* world, const virga_camera* camera,
                             const virga_selection* selection, virga_list* list);
/// A batch's particles or splats. Valid until this is next called.
virga_status virga_evaluate(virga_world* world, size_t batch, virga_sprites* sprites);
/// With straight alpha. Empty for a batch that has none.
virga_status virga_batch_texture(virga_world* world, size_t batch, virga_image* image);

// A batch of liquid or clouds as shaders and their inputs; see virga/passes.hpp for the numbers.

typedef struct virga_pass_image {
  uint32_t id;
  uint64_t revision;
  int32_t width, height;
  uint8_t format, filter, wrap;
  const void* texels;
} virga_pass_image;

typedef struct virga_pass_sampler {
  const char* name;  ///< It does not end in 0.
  size_t name_size;
  const virga_pass_image* image;
} virga_pass_sampler;

typedef struct virga_pass {
  uint32_t program;
  const char* vertex;
  const char* fragment;
  const virga_pass_image* target;
  const virga_pass_image* scene;
  const virga_blend* blend;
  bool tests_depth;
  const virga_uniform* uniforms;
  size_t uniform_count;
  const virga_pass_sampler* samplers;
  size_t sampler_count;
  uint8_t shape;
  size_t vertices;
  const virga_vec2* corners;
  size_t corner_count;
} virga_pass;

/// For GLSL 3.30 if `core`, and else for GLSL ES 3.00.
virga_status virga_pass_maker_create(virga_world* world, bool core, virga_pass_maker* maker);
virga_status virga_pass_maker_destroy(virga_world* world, virga_pass_maker maker);
/// Valid until the maker's next call.
virga_status virga_passes(virga_world* world, virga_pass_maker maker, size_t batch, int32_t width,
                          int32_t height, const virga_pass** passes, size_t* count);
