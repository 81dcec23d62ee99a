#include "import/ogre/timing.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "effect/limits.hpp"

namespace virga::importer::ogre {
namespace {

// In steps. Below it, half a step is over 2% of a life.
constexpr double kShortLife = 24;

// The mean of a draw that is rounded up to whole steps.
double mean_whole_steps(Varied seconds, double step) {
  const double low = std::max(seconds.low(), 0.0) / step, high = seconds.high() / step;
  if (high - low < 1e-3) return whole_steps(seconds.high(), step);
  const auto integral = [](double x) { return (std::floor(x) + 1) * (x - std::floor(x) / 2); };
  return step * (integral(high) - integral(low)) / (high - low);
}

// A `rate` is sampled once a step, so turns that are one step long must not drift against them.
std::string exact_period(const Cycle& cycle) {
  if (std::abs(rounded(cycle.period) - cycle.period) < 1e-9) return text_of(cycle.period);
  return join("(", std::round(cycle.period / cycle.step), " / ", text_of(1 / cycle.step), ")");
}

// The time for which one turn is on. Ogre's turns drift apart, but these keep to their period, so
// none can be longer than that.
std::string time_on(Layer& layer, const Cycle& cycle, const std::string& draw) {
  if (!cycle.on_varies()) return text_of(cycle.mean_on);
  double half = std::abs(cycle.on.variance);
  if (cycle.repeats) half = std::min(half, cycle.period - cycle.mean_on);
  const std::string steps = text_of(1 / cycle.step);
  return layer.var("on_for", join("ceil(", steps, " * mix(", text_of(cycle.on.mean - half), ", ",
                                  text_of(cycle.on.mean + half), ", ", draw, ")) / ", steps));
}

}  // namespace

double whole_steps(double seconds, double step) {
  constexpr double kFewSteps = 50;
  if (seconds > kFewSteps * step) return step * std::ceil(seconds / step - 1e-3);
  // Ogre counts down in floats, by whose rounding 0.1 s is seven steps at 60 Hz.
  int steps = 1;
  for (auto left = static_cast<float>(seconds); (left -= static_cast<float>(step)) > 0;) ++steps;
  return step * steps;
}

Cycle::Cycle(const Source& source, double system_step, double burst_length)
    : step(system_step),
      burst(source.duration.to < 0),
      endless(source.duration.to == 0),
      repeats(!endless && source.delay.to != 0),
      rate(burst ? std::floor(source.rate) / whole_steps(burst_length, step) : source.rate),
      on(burst ? Varied{burst_length} : source.duration.draw()),
      off(source.delay.draw()),
      mean_on(mean_whole_steps(on, step)),
      longest_on(whole_steps(on.high(), step)),
      mean_off(mean_whole_steps(off, step)),
      period(step * std::round(((burst ? step : mean_on) + mean_off) / step)) {}

Varied life_seen(const Source& source, double step) {
  const Varied life = source.life.draw();
  if (life.mean > kShortLife * step) return life;
  if (life.fixed()) return {whole_steps(life.mean, step)};
  return {life.mean + in_decimals(step / 2, 1e3), life.variance};
}

std::string is_on(Layer& layer, const Cycle& cycle, const std::string& clock,
                  const std::string& key, bool fuse) {
  if (!cycle.repeats) return clock + " < " + time_on(layer, cycle, "random(" + key + " + 0.25)");

  // Each turn strays from its place as a sum of delays does, until it fills the room between turns.
  const double room = cycle.off_varies() ? std::max(cycle.period - cycle.longest_on, 0.0) / 2 : 0;
  const double first = (fuse ? cycle.mean_off : 0) - room;
  const std::string period = exact_period(cycle);
  const std::string since =
      first == 0
          ? clock
          : layer.var("in_turns", join(clock, first < 0 ? " + " : " - ", text_of(std::abs(first))));
  layer.var("turn", join("floor(", since, " / ", period, ")"));
  std::string phase = join("mod(", since, ", ", period, ")");
  const std::string own = "random(turn + " + key;
  if (room > 0) {
    const std::string stray = join("min(", text_of(std::abs(cycle.off.variance)), " * sqrt(turn",
                                   fuse ? " + 1" : "", "), ", text_of(room), ")");
    append(phase, " - ", text_of(room), " + ", stray, " * (2 * ", own, " + 0.75) - 1)");
  }
  layer.var("phase", phase);
  return join(fuse ? "turn >= 0 && " : "", room > 0 ? "phase >= 0 && " : "", "phase < ",
              time_on(layer, cycle, own + " + 0.25)"));
}

void add_schedule(Layer& layer, const Source& source, double step, std::size_t index) {
  const Cycle cycle(source, step, step);
  const Varied life = life_seen(source, step);
  layer.set("life", life.value());
  if (cycle.repeats && !cycle.off_varies()) {
    layer.set("repeat", cycle.on_varies() ? Value(exact_period(cycle)) : rounded(cycle.period));
  }
  if (cycle.burst && !cycle.off_varies()) {
    return layer.set("bursts", Value::list({Value::table({{"count", std::floor(source.rate)}})}));
  }

  const bool gated = cycle.on_varies() || cycle.off_varies();
  if (gated) {
    const std::string on = is_on(layer, cycle, "time", join(1000 * (index + 1)), false);
    layer.set("rate", on + " ? " + text_of(cycle.rate) + " : 0");
  } else {
    layer.set("rate", rounded(cycle.rate));
  }
  const double length = cycle.repeats ? std::min(cycle.longest_on, cycle.period) : cycle.longest_on;
  double start = 0;
  // The first particle waits for a whole interval, which shows where there are few.
  if (!gated && cycle.rate > 0 &&
      cycle.rate * (cycle.endless ? life.mean : std::min(life.mean, length)) < kFewAlive) {
    start = std::min(std::floor(1000 / cycle.rate - 0.5) / 1000,
                     cycle.endless ? limits::kSchedule : rounded(length));
  }
  if (start > 0) layer.set("start", start);
  if (!cycle.endless && !cycle.off_varies())
    layer.set("stop", rounded(length + (cycle.repeats ? std::max(start, 0.0) : 0)));
}

}  // namespace virga::importer::ogre
