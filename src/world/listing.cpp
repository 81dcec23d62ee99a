// Makes the draw list, and evaluates its batches.
#include "base/vectors.hpp"
#include "looks/quads.hpp"
#include "particles/view.hpp"
#include "world/state.hpp"

namespace virga {
namespace world {
namespace {

/// Adds batches to the world's list. Neighbours that can share one do.
class Lister {
 public:
  Lister(State& state, const virga::Selection& selection)
      : state_(state), selection_(selection), frustum_(state.draw_list.to_clip) {}

  /// Each layer for all of them, which are of one effect. Null ones are passed over.
  void add(const LoadedEffect& effect, std::span<Instance* const> instances) {
    for (std::uint32_t layer = 0; layer < effect.ranks.size(); ++layer) {
      const std::optional<std::uint32_t> own = effect.masks[layer];
      const particles::Program* program = effect.program_of(layer);
      for (Instance* it : instances) {
        if (it == nullptr || (own.value_or(it->mask) & selection_.mask) == 0) continue;
        if (program != nullptr) {
          add_particles(*it, layer, *program);
        } else {
          add_one(*it, layer);
        }
      }
    }
  }

  /// The same for all of an effect's.
  void add_all(LoadedEffect& effect) {
    if (!effect.crowd.is_gathered()) return add(effect, effect.instances);
    for (std::uint32_t layer = 0; layer < effect.ranks.size(); ++layer) {
      const std::optional<std::uint32_t> own = effect.masks[layer];
      if (own && (*own & selection_.mask) == 0) continue;
      const particles::Program& program = *effect.program_of(layer);
      open(effect.stylings[layer], program, layer, &effect.crowd).clear();
      const auto mask = own ? std::nullopt : std::optional(selection_.mask);
      for (std::size_t rank = 0; rank < effect.instances.size(); ++rank) {
        rank = effect.crowd.list(layer, rank, mask, frustum_);
        Instance* it = rank < effect.instances.size() ? effect.instances[rank] : nullptr;
        if (it != nullptr && (!mask || (it->mask & *mask) != 0)) add_particles(*it, layer, program);
      }
    }
  }

  /// Those that no layer draws. They have the default mask, and belong to no instance.
  void add_loose_liquids() {
    if (!state_.liquids || selection_.instances || (selection_.mask & PlayDef{}.mask) == 0) return;
    state_.liquids->each_loose([this](Pool& pool, std::optional<double> time) {
      if (!time) return;
      std::array<double, particles::in::kParam> inputs{};
      inputs[particles::in::kNow] = *time;
      add_liquid(pool, state_.liquids->loose_styling(), 0, {.inputs = inputs, .place = {}});
    });
  }

  /// Ends the batch of particles that is being filled.
  void close() {
    BatchStore* store = std::exchange(open_.store, nullptr);
    if (store == nullptr || store->table->candidates == 0) return;
    store->table->finish();
    Batch& batch = add_batch(*open_.styling, open_.layer);
    batch.program = open_.program;
    batch.table = store->table->words;
    batch.runs = static_cast<std::uint32_t>(store->table->runs.size());
    batch.candidates = store->table->candidates;
  }

 private:
  struct Open {
    BatchStore* store = nullptr;
    const looks::Styling* styling = nullptr;
    const particles::Program* program = nullptr;
    std::uint32_t layer = 0;
  };

  /// What the next batch will point to.
  BatchStore& next_store() {
    if (state_.stores.size() == state_.batches.size()) state_.stores.emplace_back();
    BatchStore& store = state_.stores[state_.batches.size()];
    store.table = &store.own;
    return store;
  }

  /// Gives the next batch the table that its layer had in the last list, if that is near.
  void recall_table(const particles::Program& program) {
    constexpr std::size_t kNear = 32;
    const std::size_t next = state_.batches.size();
    particles::Table& own = state_.stores[next].own;
    if (own.owner == &program) return;
    const std::size_t end = std::min(next + kNear, state_.stores.size());
    for (std::size_t i = next - std::min(next, kNear); i < end; ++i) {
      particles::Table& other = state_.stores[i].own;
      const bool is_free = i > next || (i < next && state_.batches[i].program == nullptr);
      if (is_free && other.owner == &program && other.shelf.id() != 0) return std::swap(own, other);
    }
  }

  Batch& add_batch(const looks::Styling& styling, std::uint32_t layer) {
    Batch batch{.index = static_cast<std::uint32_t>(state_.batches.size()),
                .layer = layer,
                .type = styling.type,
                .styling = &styling,
                .image = styling.texture.get(),
                .look = styling.look,
                .fills_view = styling.fills_view};
    styling.listed = true;
    state_.stores[batch.index].values.lend(batch);
    return state_.batches.emplace_back(batch);
  }

  void add_liquid(Pool& pool, const looks::Styling& styling, std::uint32_t layer,
                  const looks::Moment& moment) {
    close();
    next_store().values.evaluate(styling, moment);
    Batch& batch = add_batch(styling, layer);
    batch.liquid = &state_.liquids->batch_of(pool, batch);
    batch.tint = batch.liquid->tint;
  }

  /// For the layers that have a batch for each instance.
  void add_one(Instance& instance, std::uint32_t layer) {
    const looks::Styling& styling = instance.effect().stylings[layer];
    Act& act = instance.act_of(layer);
    if (styling.type == LayerType::Liquid) {
      Pool* pool = instance.liquids()->drawn_by(act.cues, instance.effect().ranks[layer]);
      if (pool != nullptr) add_liquid(*pool, styling, layer, act.moment(&instance.overrides));
      return;
    }
    if (!act.shows_scenery()) return;
    close();
    looks::BatchValues& values = next_store().values;
    values.evaluate(styling, act.moment(&instance.overrides));
    if (styling.type == LayerType::Clouds) {
      act.drift(instance.effect().ranks[layer]).write(values.settings);
    }
    add_batch(styling, layer).tint = act.told.stand.tint;
  }

  void add_particles(Instance& instance, std::uint32_t layer, const particles::Program& program) {
    const looks::Styling& styling = instance.effect().stylings[layer];
    Act& act = instance.act_of(layer);
    particles::Player& player = act.players()[instance.effect().ranks[layer]];
    if (act.waiting()) return;
    // A vertex shader may put a particle anywhere.
    const bool bounded = !styling.use.material || !styling.use.material->vertex;
    const std::optional<Box> box = bounded ? player.bounds() : std::nullopt;
    if (box && !frustum_.may_see(*box)) return;
    const bool all_alike = !styling.use.material && styling.settings.slots.empty();
    if (!all_alike) state_.next_values.evaluate(styling, act.moment(&instance.overrides));
    // A sort would mix the particles of instances that have been put in order.
    const bool may_share =
        open_.store != nullptr && open_.styling == &styling &&
        (selection_.order == Order::Batched || program.layer().sort == particles::Sort::None);
    if (!may_share || !(all_alike || open_.store->values == state_.next_values)) {
      looks::BatchValues& values = open(styling, program, layer);
      if (all_alike) {
        values.clear();
      } else {
        values = state_.next_values;
      }
    }
    player.list(*open_.store->table);
  }

  /// Begins a batch of particles, and returns its values to be set.
  looks::BatchValues& open(const looks::Styling& styling, const particles::Program& program,
                           std::uint32_t layer, Crowd* crowd = nullptr) {
    close();
    BatchStore& store = next_store();
    open_ = {&store, &styling, &program, layer};
    if (crowd != nullptr) {
      store.table = &crowd->open(layer, state_.shelves);
    } else {
      recall_table(program);
      store.own.resume(program, state_.shelves);
    }
    particles::set_view(program, state_.draw_list, *store.table);
    return store.values;
  }

  State& state_;
  const virga::Selection& selection_;
  Frustum frustum_;
  Open open_;
};

}  // namespace
}  // namespace world

const Image& Batch::texture() const { return image->image(); }

std::span<const float> Batch::setting(std::string_view name) const {
  const auto found = std::ranges::find(settings, name, &Uniform::name);
  return found != settings.end() ? found->numbers : std::span<const float>();
}

const DrawList& World::draw_list(const Camera& camera, const virga::Selection& selection) {
  world::State& state = *state_;
  const MemoryScope memory(state.def.allocator);
  DrawList& list = state.draw_list;
  state.space.from_host(camera, list);
  list.linear = state.def.linear;
  state.drop_draw_list();
  world::Lister lister(state, selection);
  if (selection.order == Order::Batched && !selection.instances) {
    for (world::LoadedEffect* effect : state.load_order) {
      if (!effect->instances.empty()) lister.add_all(*effect);
    }
  } else {
    for (auto rest = state.picks.make(state, selection); !rest.empty();) {
      const world::LoadedEffect& effect = rest[0]->effect();
      std::size_t count = 1;
      while (selection.order == Order::Batched && count < rest.size() &&
             &rest[count]->effect() == &effect) {
        ++count;
      }
      lister.add(effect, rest.first(count));
      rest = rest.subspan(count);
    }
  }
  lister.add_loose_liquids();
  lister.close();
  list.batches = state.batches;
  return list;
}

const Sprites& World::evaluate(const Batch& batch) {
  static constexpr Sprites kNone;
  world::State& state = *state_;
  const MemoryScope memory(state.def.allocator);
  if (batch.index >= state.batches.size()) return kNone;
  const Batch& listed = state.batches[batch.index];
  if (listed.styling != batch.styling || listed.liquid != batch.liquid) return kNone;
  switch (batch.type) {
    case LayerType::Particles:
      return state.evaluator.sprites(*batch.program, *state.stores[batch.index].table,
                                     cross(state.draw_list.right, state.draw_list.up));
    case LayerType::Liquid:
      return state.liquids->evaluate(listed);
    case LayerType::Sprite:
      return state.sprite = looks::sprite_of(listed);
    default:
      return kNone;
  }
}

}  // namespace virga
