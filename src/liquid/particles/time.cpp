// Runs ticks, with their hooks and events.
#include "liquid/particles/checks.hpp"
#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

/// One call to `step` or `advance`. It ends properly even if a hook throws.
class Run {
 public:
  explicit Run(State& state) : state_(state) {
    state.running = true;
    state.contacts.clear();
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() {
    state_.running = false;
    state_.removals.publish();
    state_.reacted.publish();
  }

  /// `shown` says whether the host may look back into it.
  void tick(bool shown) {
    call(&Hooks::before);
    views_before_tick(state_, shown);
    state_.solver.tick(state_);
    ++state_.ticks;
    close_gaps(state_);
    views_after_tick(state_);
    trim(state_.contacts);
    trim(state_.removals.gathered);
    trim(state_.reacted.gathered);
    call(&Hooks::after);
  }

 private:
  void call(std::function<void()> Hooks::*which) const {
    // The copy keeps a hook alive that replaces itself.
    const std::shared_ptr<const Hooks> hooks = state_.hooks;
    if (hooks && (*hooks).*which) ((*hooks).*which)();
  }

  State& state_;
};

}  // namespace

Status Liquid::advance(double seconds) {
  const MemoryScope memory(state_->def.allocator);
  State& state = *state_;
  if (state.running) return Error{"'advance' cannot be called from a hook"};
  if (Status status = check_range("seconds", seconds, 0, kMaxAdvance); !status) return status;
  const std::uint64_t due = state.clock.advance(seconds, state.def.tick);
  Run run(state);
  const bool shown = state.clock.fraction < 1 || state.clock.host_shows;
  for (std::uint64_t left = due; left > 0; --left) run.tick(left == 1 && shown);
  return {};
}

void Liquid::step() {
  const MemoryScope memory(state_->def.allocator);
  State& state = *state_;
  if (state.running) return;
  state.clock.lead = 0;
  state.clock.fraction = 1;
  Run(state).tick(state.clock.host_shows);
}

Status Liquid::show(float fraction) {
  if (Status status = check_range("fraction", fraction, 0, 1); !status) return status;
  state_->clock.host_shows = true;
  state_->clock.fraction = fraction;
  return {};
}

float Liquid::shown_fraction() const { return state_->clock.fraction; }

std::uint64_t Liquid::ticks() const { return state_->ticks; }

void Liquid::set_hooks(Hooks hooks) { state_->hooks = std::make_shared<Hooks>(std::move(hooks)); }

const Hooks* Liquid::hooks() const { return state_->hooks.get(); }

Events Liquid::events() const {
  const State& state = *state_;
  if (state.running) return {state.contacts, state.removals.gathered, state.reacted.gathered};
  return {state.contacts, state.removals.published, state.reacted.published};
}

}  // namespace virga::liquid
