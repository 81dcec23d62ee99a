// What the web package has beyond virga.h, in the same form, so that it is bound the same way.
#ifndef VIRGA_WEB_H
#define VIRGA_WEB_H

#include "virga/virga.h"

// NOLINTBEGIN: these are C.
extern "C" {

/// How the tools show an effect.
typedef struct virga_framing {
  virga_vec3 center;
  float height;
  bool perspective;
  virga_vec3 eye;
  double time;  ///< The moment for a still picture.
  virga_color background;
  bool outlines;
} virga_framing;

virga_camera virga_camera_framed(const virga_framing* framing, float aspect);
virga_status virga_find_framing(virga_world* world, const virga_source* source, float aspect,
                                virga_framing* framing);
virga_status virga_dump(virga_world* world, const virga_source* source, const double* times,
                        size_t count, const char** csv);
/// The particles of the layers that a camera may see, each evaluated on the CPU.
virga_status virga_count_visible(virga_world* world, const virga_camera* camera, size_t* count);
/// For the WebGL context that is current.
virga_status virga_attach(virga_world* world, virga_backend backend, bool leave_state,
                          virga_renderer* renderer);
}
// NOLINTEND

#endif
