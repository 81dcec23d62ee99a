// Plays the effect that it is given, from C.
#include <stdio.h>
#include <virga.h>

int main(int count, char** words) {
  if (count != 2) return 2;
  virga_world* world = virga_world_create(NULL);
  virga_effect effect;
  virga_instance instance;
  const virga_particle* particles = NULL;
  size_t alive = 0;
  if (virga_load(world, words[1], &effect) || virga_play(world, effect, NULL, &instance) ||
      virga_advance(world, 1) || virga_read(world, instance, &particles, &alive)) {
    puts(virga_last_error(world)->text);
  }
  virga_world_destroy(&world);
  return alive > 0 ? 0 : 1;
}
