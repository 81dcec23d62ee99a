// The header as a C compiler sees it.
#include "virga/virga.h"

size_t count_vertices_from_c(const char* text);

size_t count_vertices_from_c(const char* text) {
  virga_world* world = virga_world_create(NULL);
  const virga_source source = {.text = text};
  const virga_camera camera = virga_camera_flat((virga_vec2){0, 0}, 10, 1);
  const virga_view view = {.width = 64, .height = 64};
  virga_effect effect = {0, 0};
  virga_builder builder = {0, 0};
  virga_frame frame = {0};
  virga_load_source(world, &source, &effect);
  virga_play(world, effect, NULL, NULL);
  virga_advance(world, 0.5);
  virga_builder_create(world, NULL, &builder);
  virga_build(world, builder, &camera, &view, &frame);
  virga_world_destroy(&world);
  return frame.vertex_count;
}
