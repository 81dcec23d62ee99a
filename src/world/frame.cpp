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

}  // namespace

const Image& Batch::texture() const { return program->layer().texture->image(); }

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
  for (std::uint32_t layer = 0; layer < it->players().size(); ++layer) {
    const Table& table = table_of(*it, layer);
    const Result<std::vector<std::uint32_t>> words = read_back(*it->effect().layers[layer], table);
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
  return state_->space.to_host(box);
}

const DrawList& World::draw_list(const Camera& camera) {
  world::State& state = *state_;
  DrawList& list = state.draw_list;
  state.space.from_host(camera, list);
  list.linear = state.def.linear;
  state.batches.clear();
  state.batch_tables.clear();
  for (world::LoadedEffect* effect : state.load_order) {
    for (std::size_t layer = 0; layer < effect->layers.size() && !effect->instances.empty();
         ++layer) {
      const particles::Program& program = *effect->layers[layer];
      Table& table = effect->tables[layer];
      table.begin(program);
      for (Instance* instance : effect->instances) {
        if (instance == nullptr) continue;
        particles::Player& player = instance->players()[layer];
        const std::optional<Box> box = player.bounds();
        if (!box || may_be_seen(*box, list.to_clip)) player.list(table);
      }
      if (table.candidates == 0) continue;
      table.finish();
      state.batches.push_back({.index = static_cast<std::uint32_t>(state.batches.size()),
                               .layer = static_cast<std::uint32_t>(layer),
                               .program = &program,
                               .look = program.layer().look,
                               .table = table.words,
                               .runs = static_cast<std::uint32_t>(table.runs.size()),
                               .candidates = table.candidates});
      state.batch_tables.push_back(&table);
    }
  }
  list.batches = state.batches;
  return list;
}

const Sprites& World::evaluate(const Batch& batch) {
  static constexpr Sprites kNone;
  const world::State& state = *state_;
  if (batch.index >= state.batches.size() || state.batches[batch.index].program != batch.program) {
    return kNone;
  }
  return state_->evaluator.sprites(*batch.program, *state.batch_tables[batch.index],
                                   cross(state.draw_list.right, state.draw_list.up));
}

}  // namespace virga
