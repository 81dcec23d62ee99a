// What a world tells of an instance: its bounds, and its particles.
#include <bit>

#include "base/vectors.hpp"
#include "looks/quads.hpp"
#include "particles/view.hpp"
#include "world/state.hpp"

namespace virga {
namespace {

using particles::kReadOutputs;
using particles::Table;
using world::Instance;

Box bounds_of(const Sprites& sprites, Vec2 far_corner) {
  Box box;
  for (std::size_t i = 0; i < sprites.count; ++i) {
    const Vec3 center{sprites.get(Sprites::X, i), sprites.get(Sprites::Y, i),
                      sprites.get(Sprites::Z, i)};
    const float reach = length(Vec2{sprites.get(Sprites::Width, i) * far_corner.x,
                                    sprites.get(Sprites::Height, i) * far_corner.y});
    box.include({center - Vec3{reach, reach, reach}, center + Vec3{reach, reach, reach}});
  }
  return box;
}

/// `words` are `kReadOutputs`.
Particle particle_from(std::span<const std::uint32_t> words, const Table::Listing& run) {
  const auto real = [&](std::size_t i) { return std::bit_cast<float>(words[i]); };
  return {.id = run.least_id + (words[1] - static_cast<std::uint32_t>(run.least_id)),
          .position = {real(4), real(5), real(6)},
          .velocity = {real(8), real(9), real(10)},
          .age = real(2),
          .size = {real(7), real(11)},
          .rotation = real(3),
          .color = {real(12), real(13), real(14), real(15)}};
}

/// A shared liquid is given out once, for the first of an instance's layers in it.
const world::Guest* first_in_pool(Instance& instance, std::size_t rank) {
  const world::Guest& guest = *instance.liquids().guests()[rank];
  return guest.layer().first_in_pool ? &guest : nullptr;
}

}  // namespace

const Table& world::State::table_of(Instance& instance, std::size_t layer) {
  Table& table = evaluator.scratch_table();
  table.begin(*instance.effect().layers[layer]);
  particles::set_view(*instance.effect().layers[layer], draw_list, table);
  instance.players()[layer].list(table);
  table.finish();
  return table;
}

Result<std::vector<Particle>> world::State::read(InstanceId instance, const ReadBack& read_back) {
  Instance* it = instances.find(instance);
  if (it == nullptr) return stale_instance();
  std::vector<Particle> all;
  for (std::uint32_t layer = 0; layer < it->effect().ranks.size(); ++layer) {
    const std::size_t rank = it->effect().ranks[layer];
    if (it->effect().type_of(layer) == LayerType::Liquid) {
      if (const Guest* guest = first_in_pool(*it, rank)) read_liquid(*guest, space, layer, all);
    }
    if (it->effect().type_of(layer) != LayerType::Particles) continue;
    const Table& table = table_of(*it, rank);
    const Result<std::vector<std::uint32_t>> words =
        read_back(it->effect().stylings[layer], *it->effect().layers[rank], table);
    if (!words) return words.error();
    all.reserve(all.size() + table.candidates);
    for (const Table::Listing& run : table.runs) {
      for (std::size_t i = run.first; i < run.first + run.count; ++i) {
        const auto own = std::span(*words).subspan(i * kReadOutputs.size(), kReadOutputs.size());
        if (own[0] == 0) continue;
        all.push_back(particle_from(own, run));
        all.back().layer = layer;
        space.to_host(all.back());
      }
    }
  }
  return all;
}

Result<std::vector<Particle>> World::read(InstanceId instance) {
  return state_->read(
      instance, [this](const looks::Styling&, const particles::Program& program,
                       const Table& table) { return state_->evaluator.read(program, table); });
}

Result<Box> World::bounds(InstanceId instance) {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return world::stale_instance();
  Box box;
  for (std::size_t layer = 0; layer < it->players().size(); ++layer) {
    if (const std::optional<Box> known = it->players()[layer].bounds()) {
      box.include(*known);
    } else {
      const particles::Program& program = *it->effect().layers[layer];
      box.include(bounds_of(state_->evaluator.sprites(program, state_->table_of(*it, layer), {}),
                            program.layer().look.far_corner()));
    }
  }
  for (const auto& guest : it->liquids().guests()) {
    box.include(world::bounds_of(batch_of(guest->pool(), state_->space)));
  }
  for (const looks::Styling& styling : it->effect().stylings) {
    if (styling.type != LayerType::Sprite || styling.fills_view || it->has_ended()) continue;
    Batch batch{.look = styling.look};
    looks::Moment moment = it->moment();
    moment.overrides = nullptr;
    state_->next_values.evaluate(styling, moment);
    state_->next_values.lend(batch);
    box.include(bounds_of(looks::sprite_of(batch), styling.look.far_corner()));
  }
  return state_->space.to_host(box);
}

}  // namespace virga
