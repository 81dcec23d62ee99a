// Makes the draw list, and evaluates its batches.
#include "base/vectors.hpp"
#include "looks/quads.hpp"
#include "particles/view.hpp"
#include "world/state.hpp"

namespace virga {
namespace world {
namespace {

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

/// What the next batch will point to.
BatchStore& next_store(State& state) {
  if (state.stores.size() == state.batches.size()) state.stores.emplace_back();
  return state.stores[state.batches.size()];
}

Batch& add_batch(State& state, const looks::Styling& styling, std::uint32_t layer) {
  Batch batch{.index = static_cast<std::uint32_t>(state.batches.size()),
              .layer = layer,
              .type = styling.type,
              .styling = &styling,
              .image = styling.texture.get(),
              .look = styling.look,
              .fills_view = styling.fills_view};
  next_store(state).values.lend(batch);
  return state.batches.emplace_back(batch);
}

void list_liquid(State& state, Pool& pool, const looks::Styling& styling, std::uint32_t layer,
                 const looks::Moment& moment) {
  if (pool.liquid.count() == 0) return;
  next_store(state).values.evaluate(styling, moment);
  Batch& batch = add_batch(state, styling, layer);
  batch.liquid = &batch_of(pool, state.space, &batch);
  batch.tint = batch.liquid->tint;
}

/// For the layers that have a batch for each instance.
void list_one(State& state, Instance& instance, std::uint32_t layer) {
  const looks::Styling& styling = instance.effect().stylings[layer];
  const std::size_t rank = instance.effect().ranks[layer];
  if (styling.type == LayerType::Liquid) {
    const Guest& guest = *instance.liquids().guests()[rank];
    if (guest.layer().defines && guest.pool().anchor() == &guest) {
      list_liquid(state, guest.pool(), styling, layer, instance.moment());
    }
    return;
  }
  if (instance.has_ended()) return;
  looks::BatchValues& values = next_store(state).values;
  values.evaluate(styling, instance.moment());
  if (styling.type == LayerType::Clouds) instance.drift(rank).write(values.settings);
  add_batch(state, styling, layer).tint = instance.tint();
}

void list_particles(State& state, LoadedEffect& effect, std::uint32_t layer) {
  const looks::Styling& styling = effect.stylings[layer];
  const std::size_t rank = effect.ranks[layer];
  const particles::Program& program = *effect.layers[rank];
  BatchStore* open = nullptr;
  const auto close = [&] {
    if (open == nullptr || open->table.candidates == 0) return;
    open->table.finish();
    Batch& batch = add_batch(state, styling, layer);
    batch.program = &program;
    batch.table = open->table.words;
    batch.runs = static_cast<std::uint32_t>(open->table.runs.size());
    batch.candidates = open->table.candidates;
  };
  const bool all_alike = !styling.use.material && styling.settings.slots.empty();
  for (Instance* instance : effect.instances) {
    if (instance == nullptr) continue;
    particles::Player& player = instance->players()[rank];
    // A vertex shader may put a particle anywhere.
    const bool bounded = !styling.use.material || !styling.use.material->vertex;
    const std::optional<Box> box = bounded ? player.bounds() : std::nullopt;
    if (box && !may_be_seen(*box, state.draw_list.to_clip)) continue;
    if (!all_alike) state.next_values.evaluate(styling, instance->moment());
    if (open == nullptr || !(all_alike || open->values == state.next_values)) {
      close();
      open = &next_store(state);
      if (all_alike) {
        open->values.clear();
      } else {
        open->values = state.next_values;
      }
      open->table.begin(program);
      particles::set_view(program, state.draw_list, open->table);
    }
    player.list(open->table);
  }
  close();
}

}  // namespace
}  // namespace world

const Image& Batch::texture() const { return image->image(); }

std::span<const float> Batch::setting(std::string_view name) const {
  const auto found = std::ranges::find(settings, name, &Uniform::name);
  return found != settings.end() ? found->numbers : std::span<const float>();
}

const DrawList& World::draw_list(const Camera& camera, const Selection& /*selection*/) {
  world::State& state = *state_;
  DrawList& list = state.draw_list;
  state.space.from_host(camera, list);
  list.linear = state.def.linear;
  state.drop_draw_list();
  for (world::LoadedEffect* effect : state.load_order) {
    if (effect->instances.empty()) continue;
    for (std::uint32_t layer = 0; layer < effect->ranks.size(); ++layer) {
      if (effect->type_of(layer) == LayerType::Particles) {
        world::list_particles(state, *effect, layer);
        continue;
      }
      for (world::Instance* instance : effect->instances) {
        if (instance != nullptr) world::list_one(state, *instance, layer);
      }
    }
  }
  for (const auto& pool : state.pools.all()) {
    if (pool->anchor() != nullptr) continue;
    std::array<double, particles::in::kParam> inputs{};
    inputs[particles::in::kNow] =
        static_cast<double>(pool->liquid.ticks()) * pool->liquid.def().tick;
    world::list_liquid(state, *pool, state.plain_liquid(), 0, {.inputs = inputs, .place = {}});
  }
  list.batches = state.batches;
  return list;
}

const Sprites& World::evaluate(const Batch& batch) {
  static constexpr Sprites kNone;
  world::State& state = *state_;
  if (batch.index >= state.batches.size()) return kNone;
  const Batch& listed = state.batches[batch.index];
  if (listed.styling != batch.styling || listed.liquid != batch.liquid) return kNone;
  switch (batch.type) {
    case LayerType::Particles:
      return state.evaluator.sprites(*batch.program, state.stores[batch.index].table,
                                     cross(state.draw_list.right, state.draw_list.up));
    case LayerType::Liquid: {
      // The host may have changed the liquid since it was listed, and with it the arrays.
      const auto pool = std::static_pointer_cast<const world::Pool>(batch.liquid->identity.lock());
      return state.liquid_sprites.evaluate(
          batch_of(*state.pools.find(pool->liquid), state.space, &listed));
    }
    case LayerType::Sprite:
      return state.sprite = looks::sprite_of(listed);
    default:
      return kNone;
  }
}

}  // namespace virga
