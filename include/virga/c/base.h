// Values, errors, and what a host lends. A part of virga.h.

typedef struct virga_world virga_world;

typedef int32_t virga_status;
enum {
  VIRGA_OK,
  VIRGA_INVALID,       ///< An argument is wrong, or past a limit.
  VIRGA_STALE,         ///< A handle is null, or what it named is gone.
  VIRGA_BAD_FILE,      ///< A file cannot be read, or has a fault.
  VIRGA_DRIVER,        ///< GL lacks something, or refuses it.
  VIRGA_OUT_OF_MEMORY  ///< The world may then only be destroyed.
};

typedef struct virga_error {
  virga_status code;
  int32_t line;         ///< From 1; 0 if there is none.
  const char* message;  ///< The cause.
  const char* file;     ///< Empty if no file is involved.
  const char* text;     ///< "file:line: message".
} virga_error;

/// What the last call that failed has left. Valid until the next one fails. Never null.
const virga_error* virga_last_error(const virga_world* world);
/// Such as "1.2.0".
const char* virga_version(void);

// clang-format off
typedef struct virga_vec2 { float x, y; } virga_vec2;
typedef struct virga_vec3 { float x, y, z; } virga_vec3;
typedef struct virga_quat { float x, y, z, w; } virga_quat;
/// sRGB values with straight alpha, 0..1.
typedef struct virga_color { float r, g, b, a; } virga_color;
/// Empty if `min.x` is above `max.x`.
typedef struct virga_box { virga_vec3 min, max; } virga_box;
/// Column-major, with OpenGL's conventions.
typedef struct virga_camera { float view[16], projection[16]; } virga_camera;
// clang-format on

typedef struct virga_transform {
  virga_vec3 position;
  virga_quat rotation;
  float scale;
} virga_transform;

/// At `position`, unturned and of scale 1.
virga_transform virga_at(virga_vec3 position);
virga_quat virga_quat_about(virga_vec3 axis, float degrees);
virga_camera virga_camera_flat(virga_vec2 center, float height, float aspect);
virga_camera virga_camera_pixels(float width, float height);
virga_camera virga_camera_look_at(virga_vec3 eye, virga_vec3 target, float height, float aspect);

/// 8-bit sRGB pixels, top row first.
typedef struct virga_image {
  int32_t width, height;
  const uint8_t* rgba;
} virga_image;

typedef struct virga_host_texture {
  uint64_t handle;  ///< For a GL renderer, the name of a 2D texture.
  int32_t width, height;
  bool premultiplied;
} virga_host_texture;

/// What the host lends. Each function may be null, and is given `user`.
typedef struct virga_host {
  void* user;
  /// These two go together. They may be called from any of the world's threads, and must not fail.
  void* (*allocate)(void* user, size_t bytes, size_t alignment);
  void (*release)(void* user, void* block, size_t bytes, size_t alignment);
  /// Returns a file's bytes, which are copied at once, or null if there is no such file.
  const void* (*read_file)(void* user, const char* path, size_t* size);
  /// Is asked for each texture file before that is read, and tells whether it has filled one in.
  bool (*lend_texture)(void* user, const char* path, virga_host_texture* texture);
  /// Calls `job(context, part)` for each part below `parts`, on any threads, and waits for them.
  void (*run_jobs)(void* user, int parts, void (*job)(void* context, int part), void* context);
  void (*log)(void* user, const virga_error* warning);
} virga_host;
