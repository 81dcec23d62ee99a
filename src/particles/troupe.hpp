// The particle layers of one playing instance. All in effect units, with y up.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "base/memory.hpp"
#include "particles/player.hpp"

namespace virga::particles {

using Programs = std::span<const std::shared_ptr<const Program>>;

/// Of a longer advance, only the incidents of this much at its end are given.
inline constexpr Ticks kLongestReported = 60 * kSecond;

/// It must stay at one address. Reusing it for another effect reuses its memory.
class Troupe {
 public:
  /// Takes on an effect's layers. Both must outlive its use, and a restart must follow.
  void assign(Programs programs, Evaluator& evaluator);
  /// As if it had stood at `place` until the playback's time, with the playback's inputs.
  void restart(const Transform& place);
  /// The same, but along the path that it has taken.
  void replay();
  void end();

  /// Time moves on by more than 0, while the emitter travels to `place`.
  void advance(Ticks ticks, const Transform& place);
  /// Its layers have been steady until `now`, and its path has been brought up to then.
  void idle(Ticks now);
  /// Local layers stand there from now on.
  void aim(const Transform& place) {
    if (has_local_) playback.here.reset(place);
  }
  void teleport(const Transform& place);
  /// Whether no layer would pass its limit with this value of a param.
  [[nodiscard]] bool allows(const effect::Param& param, const Inputs& inputs) const;
  /// The playback has a new value of it.
  void param_changed(const effect::Param& param);
  /// At `place`, and from every layer if none is given. Sub-emitters only follow.
  void burst(std::uint32_t count, std::optional<std::size_t> layer, const Transform& place);
  void stop();
  /// Scales emission from now on.
  void set_density(double density);
  /// Adds to every position that it remembers.
  void shift(Vec3 offset);

  /// The troupe at one moment.
  struct Saved;
  [[nodiscard]] std::shared_ptr<const Saved> save() const;
  /// Only for the troupe that was saved, with the same programs.
  void restore(const Saved& saved);

  /// Whether no more births are due, and no particle can be alive.
  [[nodiscard]] bool is_over() const;
  /// No layer needs its path from before this.
  [[nodiscard]] Ticks oldest() const;
  /// What the last `advance` brought, in order of time, layer and id.
  [[nodiscard]] std::span<const Incident> incidents() const { return incidents_; }
  std::span<Player> players() { return std::span(players_).first(programs_.size()); }

  Playback playback;

 private:
  /// Settles how long each layer remembers its past, with deaths of the last `ticks` to report.
  void plan_memory(Ticks ticks);
  void report(Ticks from);
  /// Calls `visit(emitter, layer)` for each layer that has one.
  template <class Visit>
  void each_emitter(const Visit& visit);

  Programs programs_;
  Array<std::size_t> order_;  ///< The layers, each after its parent.
  bool has_local_ = false;
  bool linked_ = false;  ///< Whether any has children or events.
  Evaluator* evaluator_ = nullptr;
  Array<Player> players_;
  Array<Incident> incidents_;
};

}  // namespace virga::particles
