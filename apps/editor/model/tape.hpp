// Lets liquid be scrubbed. It keeps checkpoints, and what the user did at each tick, so that any
// moment is a short replay away.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "common/stage.hpp"

namespace virga::editor {

/// What the user does to a playing effect.
struct Touch {
  enum class Kind : std::uint8_t { Move, Pour, Stir, Drop };

  Kind kind = Kind::Move;
  Vec3 at{};
  Vec2 velocity{};
  float radius = 0;
  liquid::SubstanceId substance{};  ///< For `Pour`.
  bool round = false;               ///< For `Drop`: a ball, or a crate.
  float density = 0.5f;
};

class Tape {
 public:
  /// Brings the stage towards `seconds`, for about `budget` seconds of the clock. `touch` is done
  /// and recorded at each tick, in place of all that came later; a drop is then cleared. `rewound`
  /// is called after a jump.
  Status play_to(apps::Stage& stage, double seconds, double budget, std::optional<Touch>& touch,
                 const std::function<void()>& rewound);

  /// Does it now, and keeps no record.
  Status perform(apps::Stage& stage, const Touch& touch);
  [[nodiscard]] Vec3 emitter() const { return emitter_; }

  void forget_marks();
  /// Drops touches too, and starts the stage again.
  void erase(apps::Stage& stage);

  /// The time of the last checkpoint.
  [[nodiscard]] double marked() const;

 private:
  struct Mark {
    apps::Stage::Moment moment{};
    Vec3 emitter{};
  };

  Status jump(apps::Stage& stage, std::int64_t tick);
  Status begin_tick(apps::Stage& stage, std::int64_t tick, std::optional<Touch>& touch);

  std::map<std::int64_t, Mark> marks_;
  std::map<std::int64_t, Touch> touches_;
  std::int64_t interval_ = 15;  ///< Ticks between checkpoints. It doubles when there are too many.
  Vec3 emitter_{};
};

}  // namespace virga::editor
