// A world's liquids, as its own calls for the host see them.
#pragma once

#include "world/liquid/frame.hpp"
#include "world/liquid/guests.hpp"
#include "world/state.hpp"

namespace virga::world {

class Waters final : public Liquids {
 public:
  explicit Waters(State& world) : world_(world) {}

  void read_layer(PlanReader& reader, const effect::Section& layer,
                  std::size_t number) const override;
  [[nodiscard]] looks::Styling read_styling(const looks::Context& context,
                                            const effect::Section& layer,
                                            const LiquidPlan& plan) const override;
  [[nodiscard]] std::shared_ptr<LiquidLayers> make_layers() override;
  [[nodiscard]] Status rehearse(std::span<Cues* const> files) const override;
  [[nodiscard]] Status check_step(double seconds) const override;
  void advance(double seconds) override;
  Status shift_origin(Vec2 origin) override;
  Status step(liquid::Liquid& liquid) override;
  void each_loose(const Loose& visit) const override;
  const looks::Styling& loose_styling() override;
  const LiquidBatch& batch_of(Pool& pool, const Batch& listed) override;
  const Sprites& evaluate(const Batch& listed) override;

  Pools pools;

 private:
  State& world_;
  LiquidSprites sprites_;
  std::optional<looks::Styling> loose_styling_;
};

/// Null until the world has needed them.
inline Pools* pools_of(const State& world) {
  return world.liquids ? &static_cast<Waters&>(*world.liquids).pools : nullptr;
}

/// Null if it has never had liquid.
inline const Guests* guests_of(const Instance& instance) {
  return static_cast<const Guests*>(instance.liquids());
}

Error foreign_liquid();

}  // namespace virga::world
