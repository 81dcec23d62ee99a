// Apart from the rest, so that only those who import need the importer's libraries.
#include "virga/import.hpp"

#include "c/shim.hpp"

virga_status virga_import(virga_world* world, const char* path, const char* system,
                          virga_effect* effect) {
  using namespace virga::c;
  return call(world, [&] {
    const auto opened = virga::open_effect(
        std::string(text(path)),
        virga::OpenDef{.system = std::string(text(system)), .reader = world->def.reader});
    return opened ? give(world->world.load(*opened), effect) : opened.error();
  });
}
