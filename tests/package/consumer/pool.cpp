// Lets a drop fall, with the liquid library alone.
#include <virga/liquid.hpp>

int main() {
  auto pool = virga::liquid::Liquid::create({.spacing = 0.05f});
  if (!pool || !pool->fill(virga::liquid::Rectangle{.center = {0, 0}, .size = {0.2f, 0.2f}})) {
    return 1;
  }
  for (int tick = 0; tick < 30; ++tick) pool->step();
  return !pool->positions().empty() && pool->positions()[0].y < -0.5f ? 0 : 1;
}
