// All that a world asks of its liquids. Only `WorldDef::liquid` leads to the code behind these, in
// world/liquid, so a program that leaves that null links neither it nor the solver.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "looks/styling_reader.hpp"
#include "world/cues.hpp"

namespace virga::world {

class PlanReader;
class Pool;

/// The liquid layers of one instance. A layer is known by its file's cues and its rank there.
class LiquidLayers {
 public:
  /// The liquids that are the instance's alone, and its layers in them.
  struct Saved;

  LiquidLayers() = default;
  LiquidLayers(const LiquidLayers&) = delete;
  LiquidLayers& operator=(const LiquidLayers&) = delete;
  virtual ~LiquidLayers() = default;

  /// Joins the pools at time 0, with the layers of each of `files`, which must outlive their use.
  /// After a failure it must still `end`.
  virtual Status start(std::span<Cues* const> files) = 0;
  /// The same again, for layers that have not begun.
  virtual Status restart() = 0;
  /// Plays the liquids that are the instance's alone from the start. In others its clock jumps.
  virtual Status seek(Ticks time) = 0;
  /// Leaves the pools. If `undo`, it takes along what it made before any tick.
  virtual void end(bool undo) = 0;

  // After a reload, one of these two.
  /// Liquid that flows on keeps its scale. `recue` gives `files` their new plans.
  virtual void carry_on(std::span<Cues* const> files, const std::function<void()>& recue) = 0;
  /// Its own liquids start again, each at the address that it had. It joins others at `time`.
  virtual Status recast(std::span<Cues* const> files, Ticks time) = 0;

  [[nodiscard]] virtual std::shared_ptr<const Saved> save() const = 0;
  /// The origin has since moved by `shift`. In the liquids that it shares, its clock jumps.
  virtual Status restore(const Saved& saved, Ticks time, Vec2 shift) = 0;

  /// Advances those that are not shared.
  virtual void advance(double seconds) = 0;
  virtual void teleport() = 0;
  /// The pools have been shifted already.
  virtual void shift_origin(Vec2 origin) = 0;

  [[nodiscard]] virtual bool has_begun() const = 0;
  [[nodiscard]] virtual bool finished() const = 0;

  /// Null unless it is this layer that draws the pool, and the pool has particles.
  [[nodiscard]] virtual Pool* drawn_by(const Cues& file, std::size_t rank) const = 0;
  /// In effect units.
  [[nodiscard]] virtual Box bounds(const Cues& file, std::size_t rank) const = 0;
  /// Appends its particles, in the host's coordinates, unless an earlier layer has its pool.
  virtual void read(const Cues& file, std::size_t rank, std::uint32_t layer,
                    std::vector<Particle>& into) const = 0;
};

/// A world's liquids.
class Liquids {
 public:
  /// Is given a liquid that no layer draws, and its time in seconds, or nothing if it is empty.
  using Loose = std::function<void(Pool&, std::optional<double>)>;

  Liquids() = default;
  Liquids(const Liquids&) = delete;
  Liquids& operator=(const Liquids&) = delete;
  virtual ~Liquids() = default;

  // Loading.
  virtual void read_layer(PlanReader& reader, const effect::Section& layer,
                          std::size_t number) const = 0;
  [[nodiscard]] virtual looks::Styling read_styling(const looks::Context& context,
                                                    const effect::Section& layer,
                                                    const LiquidPlan& plan) const = 0;

  [[nodiscard]] virtual std::shared_ptr<LiquidLayers> make_layers() = 0;
  /// Whether `files` could start, in pools of their own.
  [[nodiscard]] virtual Status rehearse(std::span<Cues* const> files) const = 0;

  /// Fails for a time step that is too long.
  [[nodiscard]] virtual Status check_step(double seconds) const = 0;
  /// Advances those that are shared.
  virtual void advance(double seconds) = 0;
  /// Fails, and does nothing, for an origin that is out of a liquid's reach.
  virtual Status shift_origin(Vec2 origin) = 0;
  /// As `World::step`.
  virtual Status step(liquid::Liquid& liquid) = 0;

  virtual void each_loose(const Loose& visit) const = 0;
  /// How those are drawn.
  virtual const looks::Styling& loose_styling() = 0;
  /// Valid until the pool's next. `listed` is its place in a draw list, which has its settings.
  virtual const LiquidBatch& batch_of(Pool& pool, const Batch& listed) = 0;
  /// A batch of the draw list as discs. Valid until the next call, or until the liquid changes.
  virtual const Sprites& evaluate(const Batch& listed) = 0;
};

/// What `WorldDef::liquid` makes by default.
std::unique_ptr<Liquids> make_liquids(State& world);

/// For a call or a layer that needs what the world was made without.
Error no_liquid();

}  // namespace virga::world
