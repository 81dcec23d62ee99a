#include "import/ogre/copies.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "import/ogre/timing.hpp"

namespace virga::importer::ogre {
namespace {

double rounded_up(double number) { return std::max(1.0, std::ceil(number - 1e-6)); }

// A copy emits for whole steps, however long it flies.
Varied life_of(const Source& source, double step) {
  Varied life = life_seen(source, step);
  if (life.fixed() && !source.emits.empty()) life.mean = whole_steps(source.life.to, step);
  return life;
}

// The part of the time for which an emitter is on, within `life` if it is on only once.
double duty_of(const Cycle& cycle, double life) {
  if (cycle.endless) return 1;
  return std::min(1.0, cycle.mean_on / (cycle.repeats ? cycle.period : std::max(life, cycle.step)));
}

// A layer's cost goes with its rate, so a burst is spread over a twentieth of a life.
Cycle cycle_of_copy(const Source& source, double step) {
  const double pause = source.delay.to != 0 ? source.delay.draw().low() : 0.1;
  return {source, step, std::min(life_seen(source, step).mean / 20, pause)};
}

// The first `count` births of each turn.
void add_volley(Layer& layer, const Cycle& cycle, double count) {
  if (cycle.burst) return layer.set("bursts", Value::list({Value::table({{"count", count}})}));
  layer.set("rate", cycle.rate);
  layer.set("start", std::min(1 / cycle.rate, limits::kSchedule));
  layer.set("stop", std::min((count + 1) / cycle.rate, limits::kSchedule));
}

void set_life(Layer& layer, const std::string& when, Varied life) {
  layer.set("life", when.empty() ? life.value()
                                 : Value(when + " ? " + layer.term("lifetime", life) + " : 0"));
}

}  // namespace

double copies_for(const System& system, const Source& parent) {
  std::set<std::string_view> names;
  double rivals = 0;
  for (const Source& source : system.sources) {
    if (!source.emits.empty()) names.insert(source.emits);
    if (source.emits == parent.emits && !system.is_copied(source)) ++rivals;
  }
  return std::ceil(std::floor(system.copy_quota / static_cast<double>(names.size())) /
                   std::max(rivals, 1.0));
}

Fleet add_fleet(Layer& layer, const System& system, std::size_t index, Report& report) {
  const Source& parent = system.sources[index];
  const Cycle cycle(parent, system.step, system.step);
  const double copies = copies_for(system, parent);
  Fleet fleet{.life = life_of(parent, system.step), .round = copies};
  const double life = fleet.life.mean;
  fleet.flying = std::min(copies, cycle.rate * duty_of(cycle, life) * life);

  // Whether copies come back while it is still on. If not, it sends them out in volleys.
  const bool steady = cycle.endless || cycle.mean_on > life;
  const double wanted = steady ? cycle.rate * life : std::round(cycle.rate * cycle.mean_on);
  const double turns = !steady && cycle.repeats ? rounded_up(fleet.life.high() / cycle.period) : 1;
  std::string flies;
  if (wanted * turns <= copies) {
    add_schedule(layer, parent, system.step, index);
    set_life(layer, flies, fleet.life);
    return fleet;
  }

  if (cycle.on_varies() || cycle.off_varies()) {
    report.warn(parent.place, "the emitter releases its copies in turns of their mean length");
  }
  const double volley = std::min(wanted, copies);
  add_volley(layer, cycle, volley);
  if (steady) {
    // Each is sent out again as soon as it is back.
    if (!fleet.life.fixed()) {
      report.warn(parent.place,
                  "`emit_emitter_quota` binds, so each copy flies for the mean `time_to_live`");
    }
    fleet.life.variance = 0;
    layer.set("repeat", rounded_up(wanted) / cycle.rate);
    if (!cycle.endless) {
      flies = (cycle.repeats ? "mod(birth, " + text_of(cycle.period) + ")" : "birth") +
              " <= " + text_of(cycle.mean_on);
    }
  } else if (cycle.repeats) {
    layer.set("repeat", cycle.period);
    fleet.round = volley * turns;
    if (turns > 1) flies = "mod(id, " + text_of(fleet.round, 9) + ") < " + text_of(copies, 9);
  }
  set_life(layer, flies, fleet.life);
  return fleet;
}

Fleet add_fleet(Layer& layer, const System& system, const Source& source, const Fleet& carriers) {
  const double copies = copies_for(system, source);
  const double wanted = wanted_by(system, source, carriers);
  add_copies(layer, system, source, carriers, wanted > copies ? copies / wanted : 1);
  return {
      .life = life_of(source, system.step), .round = copies, .flying = std::min(wanted, copies)};
}

double wanted_by(const System& system, const Source& source, const Fleet& carriers) {
  const Cycle cycle = cycle_of_copy(source, system.step);
  return carriers.flying * cycle.rate * duty_of(cycle, carriers.life.mean) *
         life_seen(source, system.step).mean;
}

double add_copies(Layer& layer, const System& system, const Source& source, const Fleet& carriers,
                  double share) {
  const Varied life = life_of(source, system.step);
  const Cycle cycle = cycle_of_copy(source, system.step);
  const double flight = carriers.life.mean;
  const double rate = cycle.rate * share;
  const double births = rate * flight;
  const bool fuse = cycle.repeats && source.duration.from != 0 && source.delay.from > 0;
  layer.set("parent", Value::table({{"layer", carriers.name}, {"on", "path"}}));

  // Ogre does not reset a copy between flights: its clock runs on.
  const std::string round = text_of(carriers.round, 9);
  const std::string flown = "floor(parent_id / " + round + ")";
  const bool few = births > 0 && births < kFewAlive;
  std::string emitting;
  double wait = 0.5;  // Intervals, until the first birth of a flight.
  if (few && cycle.endless && carriers.life.fixed()) {
    // So does the fraction of a birth that one flight leaves to the next.
    const double fraction = births - (rounded_up(births - 1e-3) - 1);
    wait = fraction / 2;
    if (fraction < 0.999) {
      emitting = join("parent_age > ", text_of(0.75 / rate, 3), " || fract(", text_of(fraction, 3),
                      " * (", flown, " + 1)) < ", text_of(fraction, 3));
    }
  } else if (few || !cycle.endless) {
    layer.var("clock", scaled(flight, flown) + " + parent_age");
    // A copy's first particle waits for a whole interval, and these come half of one sooner.
    emitting = cycle.endless
                   ? "clock > random() * " + text_of(1 / rate, 3)
                   : is_on(layer, cycle, "clock", "1000 * mod(parent_id, " + round + ")", fuse);
  }
  layer.set("rate", rounded(rate, 4));
  if (few) layer.set("start", rounded(std::min(wait / rate, limits::kSchedule), 3));
  set_life(layer, emitting.empty() ? emitting : layer.var("emitting", emitting), life);
  return std::min((fuse ? cycle.mean_off : 0) + life.mean / 2, limits::kSchedule);
}

}  // namespace virga::importer::ogre
