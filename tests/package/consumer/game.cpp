// Plays the effect that it is given, and would draw it if it had a GL context.
#include <cstdio>
#include <virga/virga.hpp>

// tools/size.sh also measures it with ".liquid = nullptr".
#ifndef LIQUID
#define LIQUID
#endif

namespace {

void* no_gl(const char* /*name*/) { return nullptr; }

}  // namespace

int main(int count, char** words) {
  if (count != 2) return 2;
  virga::World world(virga::WorldDef{LIQUID});
  const auto effect = world.load(words[1]);
  if (!effect) {
    std::puts(effect.error().text().c_str());
    return 1;
  }
  const virga::InstanceId instance = world.play(*effect, {.position = {3, 0, 0}});
  if (!world.set(instance, "wind", 2.0f) || !world.advance(1)) return 1;

  if (auto renderer = virga::gl::Renderer::create({.load = no_gl, LIQUID})) {
    renderer->prepare(world);
    renderer->draw(world, virga::Camera::flat({0, 0}, 10, 1));
    return 1;
  }
  const auto particles = world.read(instance);
  return particles && !particles->empty() ? 0 : 1;
}
