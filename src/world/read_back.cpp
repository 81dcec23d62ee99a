// What a world tells of an instance: its bounds, its particles and its colliders.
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

/// A shader only catches what is too large, as no number is drawn nowhere in any case.
bool is_made_of_numbers(const Particle& p) {
  return std::isfinite(0.0 + p.position.x + p.position.y + p.position.z + p.velocity.x +
                       p.velocity.y + p.velocity.z + p.size.x + p.size.y + p.rotation + p.color.r +
                       p.color.g + p.color.b + p.color.a);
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

}  // namespace

const Table& world::State::table_of(Instance& instance, std::size_t layer) {
  Table& table = evaluator.scratch_table();
  const particles::Program& program = *instance.effect().program_of(layer);
  table.begin(program);
  particles::set_view(program, draw_list, table);
  instance.act_of(layer).players()[instance.effect().ranks[layer]].list(table);
  table.finish();
  return table;
}

Result<std::vector<Particle>> world::State::read(InstanceId instance, const ReadBack& read_back) {
  Instance* it = instances.find(instance);
  if (it == nullptr) return stale_instance();
  const MemoryScope memory(def.allocator);
  std::vector<Particle> all;
  for (std::uint32_t layer = 0; layer < it->effect().ranks.size(); ++layer) {
    if (it->effect().type_of(layer) == LayerType::Liquid) {
      it->liquids()->read(it->act_of(layer).cues, it->effect().ranks[layer], layer, all);
    }
    const particles::Program* program = it->effect().program_of(layer);
    if (program == nullptr || it->act_of(layer).waiting()) continue;
    const Table& table = table_of(*it, layer);
    const Result<std::vector<std::uint32_t>> words =
        read_back(it->effect().stylings[layer], *program, table);
    if (!words) return words.error();
    all.reserve(all.size() + table.candidates);
    for (const Table::Listing& run : table.runs) {
      for (std::size_t i = run.first; i < run.first + run.count; ++i) {
        const auto own = std::span(*words).subspan(i * kReadOutputs.size(), kReadOutputs.size());
        if (own[0] == 0) continue;
        all.push_back(particle_from(own, run));
        all.back().layer = layer;
        space.to_host(all.back());
        if (!is_made_of_numbers(all.back())) all.pop_back();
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
  const MemoryScope memory(state_->def.allocator);
  const world::LoadedEffect& effect = it->effect();
  Box box;
  for (std::size_t layer = 0; layer < effect.ranks.size(); ++layer) {
    world::Act& act = it->act_of(layer);
    const looks::Styling& styling = effect.stylings[layer];
    const Vec2 corner = styling.look.far_corner();
    if (styling.type == LayerType::Liquid) {
      box.include(it->liquids()->bounds(act.cues, effect.ranks[layer]));
    } else if (styling.type == LayerType::Particles && !act.waiting()) {
      const std::optional<Box> known = act.players()[effect.ranks[layer]].bounds();
      box.include(known ? *known
                        : bounds_of(state_->evaluator.sprites(*effect.program_of(layer),
                                                              state_->table_of(*it, layer), {}),
                                    corner));
    } else if (styling.type == LayerType::Sprite && !styling.fills_view && act.shows_scenery()) {
      Batch batch{.look = styling.look};
      state_->next_values.evaluate(styling, act.moment(nullptr));
      state_->next_values.lend(batch);
      box.include(bounds_of(looks::sprite_of(batch), corner));
    }
  }
  return state_->space.to_host(box);
}

Result<std::vector<Collider>> World::colliders(InstanceId instance, std::optional<double> time) {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return world::stale_instance();
  const double seconds = time.value_or(it->time());
  if (Status valid = world::check_time("a time", seconds); !valid) return valid.error();
  std::vector<Collider> all;
  const world::Ticks now = particles::to_ticks(seconds) - it->liquid_lag();
  it->each_act([&](world::Act& act) {
    world::Cues& cues = act.cues;
    if (!cues.plan) return;
    for (const world::ColliderPlan& collider : cues.plan->colliders) {
      const world::Placement& base = collider.solid.in_world ? cues.origin : cues.target;
      all.push_back({collider.name, base.local().place(collider.solid.shape),
                     base.place(cues.pose_of(collider.solid, now - cues.start)),
                     collider.passes != liquid::Substances(), collider.color});
    }
  });
  return all;
}

}  // namespace virga
