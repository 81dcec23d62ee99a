// What a world gives out: the draw list, bounds, and particles read back.
#include <bit>

#include "base/vectors.hpp"
#include "world/state.hpp"

namespace virga {
namespace {

using particles::kReadOutputs;
using particles::Table;
using world::Instance;

/// Tests the four sides of the view, and that the box is not behind the camera. Hosts differ too
/// much in their depth ranges for the near and far planes to be safe.
bool may_be_seen(const Box& box, const Mat4& m) {
  const auto reaches = [&](std::size_t row, float sign) {
    const auto plane = [&](std::size_t column) {
      return m[4 * column + 3] + sign * m[4 * column + row];
    };
    const auto most = [](float n, float lo, float hi) {
      return n == 0 ? 0 : n * (n > 0 ? hi : lo);
    };
    return !(most(plane(0), box.min.x, box.max.x) + most(plane(1), box.min.y, box.max.y) +
                 most(plane(2), box.min.z, box.max.z) + plane(3) <
             0);
  };
  return !box.empty() && reaches(0, 1) && reaches(0, -1) && reaches(1, 1) && reaches(1, -1) &&
         reaches(0, 0);
}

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

void add_batch(world::State& state, Batch batch, const Table* table) {
  batch.index = static_cast<std::uint32_t>(state.batches.size());
  state.batches.push_back(batch);
  state.batch_tables.push_back(table);
}

void list_liquid(world::State& state, world::Pool& pool, std::uint32_t layer) {
  if (pool.liquid.count() == 0) return;
  add_batch(state,
            {.layer = layer,
             .liquid = &batch_of(pool, state.space),
             .image = &state.disc,
             .look = {.facing = Facing::Perpendicular}},
            nullptr);
}

void list_liquids(world::State& state, const world::LoadedEffect& effect, std::uint32_t layer) {
  for (Instance* instance : effect.instances) {
    if (instance == nullptr) continue;
    const world::Guest& guest = *instance->liquids().guests()[effect.ranks[layer]];
    if (guest.layer().defines && guest.pool().anchor() == &guest) {
      list_liquid(state, guest.pool(), layer);
    }
  }
}

void list_particles(world::State& state, world::LoadedEffect& effect, std::uint32_t layer) {
  const std::size_t rank = effect.ranks[layer];
  const particles::Program& program = *effect.layers[rank];
  Table& table = effect.tables[rank];
  table.begin(program);
  for (Instance* instance : effect.instances) {
    if (instance == nullptr) continue;
    particles::Player& player = instance->players()[rank];
    const std::optional<Box> box = player.bounds();
    if (!box || may_be_seen(*box, state.draw_list.to_clip)) player.list(table);
  }
  if (table.candidates == 0) return;
  table.finish();
  add_batch(state,
            {.layer = layer,
             .program = &program,
             .image = program.layer().texture.get(),
             .look = program.layer().look,
             .table = table.words,
             .runs = static_cast<std::uint32_t>(table.runs.size()),
             .candidates = table.candidates},
            &table);
}

}  // namespace

const Image& Batch::texture() const { return image->image(); }

const Table& world::State::table_of(Instance& instance, std::size_t layer) {
  Table& table = evaluator.scratch_table();
  table.begin(*instance.effect().layers[layer]);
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
    if (it->effect().is_liquid(layer)) {
      if (const Guest* guest = first_in_pool(*it, rank)) read_liquid(*guest, space, layer, all);
      continue;
    }
    const Table& table = table_of(*it, rank);
    const Result<std::vector<std::uint32_t>> words = read_back(*it->effect().layers[rank], table);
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
  return state_->read(instance, [this](const particles::Program& program, const Table& table) {
    return state_->evaluator.read(program, table);
  });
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
                            program.layer().far_corner()));
    }
  }
  for (const auto& guest : it->liquids().guests()) {
    box.include(world::bounds_of(batch_of(guest->pool(), state_->space)));
  }
  return state_->space.to_host(box);
}

const DrawList& World::draw_list(const Camera& camera) {
  world::State& state = *state_;
  DrawList& list = state.draw_list;
  state.space.from_host(camera, list);
  list.linear = state.def.linear;
  state.drop_draw_list();
  for (world::LoadedEffect* effect : state.load_order) {
    if (effect->instances.empty()) continue;
    for (std::uint32_t layer = 0; layer < effect->ranks.size(); ++layer) {
      if (effect->is_liquid(layer)) {
        list_liquids(state, *effect, layer);
      } else {
        list_particles(state, *effect, layer);
      }
    }
  }
  for (const auto& pool : state.pools.all()) {
    if (pool->anchor() == nullptr) list_liquid(state, *pool, 0);
  }
  list.batches = state.batches;
  return list;
}

const Sprites& World::evaluate(const Batch& batch) {
  static constexpr Sprites kNone;
  const world::State& state = *state_;
  if (batch.index >= state.batches.size()) return kNone;
  const Batch& listed = state.batches[batch.index];
  if (listed.program != batch.program || listed.liquid != batch.liquid) return kNone;
  if (batch.liquid != nullptr) {
    // The host may have changed the liquid since it was listed, and with it the arrays.
    const auto pool = std::static_pointer_cast<const world::Pool>(batch.liquid->identity.lock());
    return state_->liquid_sprites.evaluate(batch_of(*state.pools.find(pool->liquid), state.space));
  }
  return state_->evaluator.sprites(*batch.program, *state.batch_tables[batch.index],
                                   cross(state.draw_list.right, state.draw_list.up));
}

}  // namespace virga
