#include "world/liquid/waters.hpp"

#include "base/text.hpp"
#include "surface/keys.hpp"
#include "world/liquid/layer_reader.hpp"

namespace virga::world {

std::unique_ptr<Liquids> make_liquids(State& world) { return std::make_unique<Waters>(world); }

void Waters::read_layer(PlanReader& reader, const effect::Section& layer,
                        std::size_t number) const {
  read_liquid_layer(reader, layer, number);
}

looks::Styling Waters::read_styling(const looks::Context& context, const effect::Section& layer,
                                    const LiquidPlan& plan) const {
  return surface::read_styling(context, layer, plan.substances);
}

std::shared_ptr<LiquidLayers> Waters::make_layers() {
  return make_counted<Guests>(pools, world_.space, world_.def.tasks);
}

Status Waters::rehearse(std::span<Cues* const> files) const {
  Pools apart;
  return Guests(apart, world_.space, world_.def.tasks).start(files);
}

Status Waters::check_step(double seconds) const {
  if (pools.all().empty() || seconds <= liquid::kMaxAdvance) return {};
  return Error{join("with liquid, a time step must be within the limit of ", liquid::kMaxAdvance,
                    " seconds, but is ", seconds)};
}

void Waters::advance(double seconds) {
  for (const auto& pool : pools.all()) {
    if (!pool->name.empty()) pool->advance(seconds);
  }
}

Status Waters::shift_origin(Vec2 origin) {
  for (const auto& pool : pools.all()) {
    if (pool->liquid.probe(origin)) continue;
    return Error{join("with liquid, an 'origin' must lie within the limit of ", liquid::kMaxReach,
                      " spacings from the first")};
  }
  for (const auto& pool : pools.all()) pool->shift_origin(origin);
  return {};
}

Status Waters::step(liquid::Liquid& liquid) {
  Pool* pool = pools.find(liquid);
  if (pool == nullptr) return foreign_liquid();
  if (!pool->host_ticks) return Error{"the world ticks this liquid; call set_host_ticks first"};
  world_.drop_draw_list();
  pool->step();
  return {};
}

void Waters::each_loose(const Loose& visit) const {
  for (const auto& pool : pools.all()) {
    if (pool->anchor() != nullptr) continue;
    const liquid::Liquid& liquid = pool->liquid;
    const double time = static_cast<double>(liquid.ticks()) * liquid.def().tick;
    visit(*pool, liquid.count() > 0 ? std::optional(time) : std::nullopt);
  }
}

const looks::Styling& Waters::loose_styling() {
  if (!loose_styling_) {
    Effect effect;
    effect.root.set("layer", Value::list({Value::table({{"type", "liquid"}})}));
    Sources sources;
    loose_styling_ = std::move(compile(effect, world_, sources)->stylings[0]);
  }
  return *loose_styling_;
}

const LiquidBatch& Waters::batch_of(Pool& pool, const Batch& listed) {
  return world::batch_of(pool, world_.space, &listed);
}

const Sprites& Waters::evaluate(const Batch& listed) {
  // The host may have changed the liquid since it was listed, and with it the arrays.
  const auto pool = std::static_pointer_cast<const Pool>(listed.liquid->identity.lock());
  return sprites_.evaluate(batch_of(*pools.find(pool->liquid), listed));
}

}  // namespace virga::world
