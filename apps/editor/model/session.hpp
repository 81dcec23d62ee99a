// The effect as it plays: its world, its timeline, and what the user does to it without saving.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/stage.hpp"
#include "editor/model/document.hpp"
#include "editor/model/tape.hpp"

namespace virga::editor {

class Session {
 public:
  /// The bit of the layers that are drawn, and that of the one that is being timed.
  static constexpr std::uint32_t kShown = 1, kAlone = 2;

  explicit Session(int threads = 1) : threads_(threads) {}

  /// Loads the effect, or swaps it in at the present time. After an error the last one plays on.
  Status show(const std::shared_ptr<const Effect>& effect);
  /// Whether a texture, shader or other file that `show` read has changed since.
  [[nodiscard]] bool files_changed() const;

  /// Both are null until an effect has loaded.
  [[nodiscard]] apps::Stage* stage() { return stage_.get(); }
  [[nodiscard]] const Effect* effect() const { return effect_.get(); }
  [[nodiscard]] bool has(LayerType type) const;
  /// Grows whenever the picture may have changed.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  // Time.

  /// Plays on by `seconds` of the clock. Liquid that has to be replayed gets about `budget` seconds
  /// of the clock, and the rest in later calls.
  Status update(double seconds, double budget);
  /// Whether `update` has anything to do.
  [[nodiscard]] bool busy() const { return stage_ && (playing || seeking_); }

  bool playing = true;
  double speed = 1;
  /// Where the timeline stands, and how far the world has come on its way there.
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] double reached() const;
  /// An effect that has played to its end begins again.
  void toggle_playing();
  void seek(double seconds);
  /// Pauses, and goes by whole frames of 1/60 s.
  void step(int frames);
  /// Back to 0, forgetting all touches.
  void restart();

  /// The effect's own, if it has an end. Otherwise it grows as the effect plays.
  [[nodiscard]] double length() const;
  void set_length(std::optional<double> seconds) { own_length_ = seconds; }
  /// Unless it is set, an effect that has an end loops.
  [[nodiscard]] bool loops() const { return loops_.value_or(end_ || own_length_); }
  void set_loops(bool loops) { loops_ = loops; }
  [[nodiscard]] const Tape& tape() const { return tape_; }

  // Play.

  /// Does this at each tick, until the next call. A `Drop` is done once.
  void touch(std::optional<Touch> touch);
  [[nodiscard]] Vec3 emitter() const { return tape_.emitter(); }

  /// Sets a param as a game would. No numbers: back to the file's.
  void set_param(const std::string& name, std::vector<float> numbers);
  [[nodiscard]] const std::vector<float>& param(const ParamInfo& param) const;

  // Layers, by the names of the file's own.

  [[nodiscard]] bool muted(const std::string& layer) const { return muted_.contains(layer); }
  [[nodiscard]] bool soloed(const std::string& layer) const { return soloed_.contains(layer); }
  [[nodiscard]] bool audible(const std::string& layer) const;
  void toggle_mute(const std::string& layer);
  void toggle_solo(const std::string& layer);
  /// Gives `kAlone` to this layer only.
  void single_out(const std::string& layer);

 private:
  [[nodiscard]] std::vector<std::string> layer_names() const;
  void apply_params();
  void find_end();

  int threads_;
  /// The world's reader keeps this up to date.
  std::shared_ptr<std::map<std::string, Stamp>> files_ =
      std::make_shared<std::map<std::string, Stamp>>();
  std::shared_ptr<const Effect> effect_;
  std::unique_ptr<apps::Stage> stage_;
  Tape tape_;
  std::uint64_t version_ = 0;

  double time_ = 0, farthest_ = 0;
  bool seeking_ = false;
  std::optional<double> end_, own_length_;
  std::optional<bool> loops_;
  std::optional<Touch> touch_;
  std::map<std::string, std::vector<float>> params_;
  std::set<std::string> muted_, soloed_;
};

}  // namespace virga::editor
