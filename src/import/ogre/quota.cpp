#include "import/ogre/quota.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "import/ogre/copies.hpp"
#include "import/ogre/timing.hpp"

namespace virga::importer::ogre {
namespace {

// Bounds on the work: a long play takes longer steps, and one copy may stand for several.
constexpr double kMostSteps = 20000, kMostMoves = 2e6, kMostCopies = 32;
constexpr double kLivesPlayed = 60;

// An emitter, or a copy of one.
struct Tap {
  const Source* source = nullptr;
  std::size_t owner = 0;
  double weight = 1;
  bool on = true;
  double left = 0, credit = 0, request = 0;
  double flight_left = 0;  // Of a copy.
  double launches = 0;     // Of a parent: copies still to release in this step.
};

class QuotaPlay {
 public:
  explicit QuotaPlay(const System& system)
      : system_(system), usage_(system.sources.size()), alive_(usage_.size()) {
    double span = 0;
    for (std::size_t i = 0; i < usage_.size(); ++i) {
      const Source& source = system.sources[i];
      span = std::max(
          {span, source.life.draw().high(), source.duration.to + std::max(source.delay.to, 0.0)});
      if (!system.is_copied(source)) add_taps(source, i);
    }
    const double most = std::min(kMostSteps, kMostMoves / static_cast<double>(taps_.size() + 1));
    // Fewer lives are played before steps are made longer.
    step_ = std::max(system.step, 4 * span / most);
    steps_ = std::clamp(std::ceil(kLivesPlayed * span / step_), 100.0, most);
    rows_ = static_cast<std::size_t>(std::min(steps_, std::ceil((span + system.step) / step_))) + 1;
    deaths_.resize(rows_ * usage_.size());
  }

  std::vector<Usage> play() && {
    const double settled = std::floor(steps_ / 2);
    for (; now_ < steps_; ++now_) {
      step();
      for (std::size_t i = 0; i < usage_.size(); ++i) {
        if (system_.sources[i].duration.to != 0) {
          usage_[i].alive = std::max(usage_[i].alive, alive_[i]);
        } else if (now_ >= settled) {
          usage_[i].alive += alive_[i] / (steps_ - settled);
        }
      }
    }
    return std::move(usage_);
  }

 private:
  // Drawn, and rounded up to whole steps.
  double seconds(Range range) {
    const double draw = static_cast<double>(random_()) / std::minstd_rand::modulus;
    return whole_steps(std::lerp(range.from, range.to, draw), system_.step);
  }

  // A parent comes just before its copies.
  void add_taps(const Source& source, std::size_t owner) {
    taps_.push_back({.source = &source, .owner = owner, .left = seconds(source.duration)});
    const Source* child = system_.copied_by(source);
    if (child == nullptr || !child->emits.empty()) return;
    const double copies =
        std::min(copies_for(system_, source),
                 std::ceil(source.rate * std::max(source.life.draw().high(), 1.0)));
    const double played = std::min(copies, kMostCopies);
    const bool fuse = child->duration.from != 0 && child->delay.from > 0;
    for (int i = 0; i < played; ++i) {
      taps_.push_back(
          {child, owner, copies / played, !fuse, seconds(fuse ? child->delay : child->duration)});
    }
  }

  void ask(Tap& tap) {
    const Source& source = *tap.source;
    if (tap.on) tap.credit += source.rate * tap.weight * (source.duration.to < 0 ? 1 : step_);
    tap.request = std::floor(tap.credit);
    tap.credit -= tap.request;
    if ((tap.on ? source.duration.to : source.delay.to) == 0) return;
    if ((tap.left -= step_) > 1e-3 * step_) return;
    tap.on = !tap.on;
    tap.left = seconds(tap.on ? source.duration : source.delay);
  }

  // A few lives stand for all that begin in one step.
  void give_birth(const Tap& tap, double count) {
    usage_[tap.owner].wanted += tap.request;
    usage_[tap.owner].born += count;
    alive_[tap.owner] += count;
    total_ += count;
    for (int parts = 4; count > 0; --parts) {
      const double part = std::ceil(count / parts);
      const double life = std::round(std::max(1.0, seconds(tap.source->life) / step_));
      deaths_at(now_ + std::min(life, static_cast<double>(rows_)))[tap.owner] += part;
      count -= part;
    }
  }

  // For each emitter, how many die in a step that is at most `rows_` ahead.
  double* deaths_at(double step) {
    return deaths_.data() + static_cast<std::size_t>(step) % rows_ * usage_.size();
  }

  void step() {
    double* dying = deaths_at(now_);
    for (double& alive : alive_) {
      alive -= *dying;
      total_ -= std::exchange(*dying++, 0);
    }
    double requested = 0;
    for (Tap& tap : taps_) {
      tap.flight_left -= step_;
      tap.request = 0;
      if (tap.source == &system_.sources[tap.owner] || tap.flight_left > 1e-3 * step_) ask(tap);
      requested += tap.request;
    }
    const double ratio = std::min(1.0, (system_.quota - total_) / std::max(requested, 1.0));
    Tap* parent = nullptr;
    for (Tap& tap : taps_) {
      const Source& owner = system_.sources[tap.owner];
      const double count = std::floor(tap.request * ratio + 1e-9);
      if (!tap.source->emits.empty()) {
        parent = &tap;
        tap.launches = count + std::min(tap.launches, 0.0);
        continue;
      }
      give_birth(tap, count);
      if (tap.source == &owner || tap.flight_left > 1e-3 * step_ || parent->launches <= 0) continue;
      tap.flight_left = seconds(owner.life);
      parent->launches -= tap.weight;
    }
  }

  const System& system_;
  std::vector<Usage> usage_;
  std::vector<double> alive_;
  std::vector<Tap> taps_;
  std::vector<double> deaths_;
  std::size_t rows_ = 1;
  std::minstd_rand random_;
  double step_ = 0, steps_ = 0, now_ = 0, total_ = 0;
};

}  // namespace

std::vector<Usage> play_quota(const System& system) { return QuotaPlay(system).play(); }

}  // namespace virga::importer::ogre
