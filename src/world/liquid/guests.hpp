// The liquid layers of one instance.
#pragma once

#include <span>

#include "base/memory.hpp"
#include "world/host_space.hpp"
#include "world/liquid/guest.hpp"
#include "world/liquids.hpp"

namespace virga::world {

struct LiquidLayers::Saved {
  Array<std::pair<Pool*, Pool::Saved>> pools;
  Array<Guest> guests;
};

class Guests final : public LiquidLayers {
 public:
  Guests(Pools& pools, const HostSpace& space, Tasks* tasks)
      : pools_(pools), space_(space), tasks_(tasks) {}

  Status start(std::span<Cues* const> files) override;
  Status restart() override;
  Status seek(Ticks time) override;
  void end(bool undo) override;
  void carry_on(std::span<Cues* const> files, const std::function<void()>& recue) override;
  Status recast(std::span<Cues* const> files, Ticks time) override;
  [[nodiscard]] std::shared_ptr<const Saved> save() const override;
  Status restore(const Saved& saved, Ticks time, Vec2 shift) override;
  void advance(double seconds) override;
  void teleport() override;
  void shift_origin(Vec2 origin) override;
  [[nodiscard]] bool has_begun() const override;
  [[nodiscard]] bool finished() const override;
  [[nodiscard]] Pool* drawn_by(const Cues& file, std::size_t rank) const override;
  [[nodiscard]] Box bounds(const Cues& file, std::size_t rank) const override;
  void read(const Cues& file, std::size_t rank, std::uint32_t layer,
            std::vector<Particle>& into) const override;

  /// File by file, in the order of the layers.
  [[nodiscard]] std::span<const Owned<Guest>> guests() const { return guests_; }
  [[nodiscard]] const Guest& guest(const Cues& file, std::size_t rank) const;
  /// Whether none before it is in the same pool.
  [[nodiscard]] bool is_first_in_pool(const Guest& guest) const;

 private:
  struct Role {
    Cues* cues = nullptr;
    std::size_t layer = 0;

    [[nodiscard]] const LiquidLayerPlan& keys() const { return cues->plan->layers[layer]; }
  };

  void assign(std::span<Cues* const> files);
  /// Makes a role's guest anew. `pool` is the one it had, if any; `afresh` empties that if no one
  /// else has a share in it.
  Status seat(std::size_t role, Pool* pool, bool afresh, std::optional<Ticks> time = {});
  /// For each role with a liquid of its own, the one that it takes over from `old`, or null.
  Array<Pool*> inherit(std::span<const Owned<Guest>> old) const;
  [[nodiscard]] bool is_alone_in(const Pool& pool) const;

  Pools& pools_;
  const HostSpace& space_;
  Tasks* tasks_;
  Array<Role> roles_;
  Array<Owned<Guest>> guests_;
  Array<Pool*> kept_;  ///< Those that the host may hold, but that no layer is in any more.
};

}  // namespace virga::world
