#include "import/ogre/copies.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "effect/limits.hpp"
#include "import/ogre/affectors.hpp"
#include "import/ogre/launch.hpp"
#include "import/ogre/timing.hpp"

namespace virga::importer::ogre {
namespace {

struct Flights {
  double slots = 1;
  double volley = 0;    // Slots that start in one turn of the parent; 0 if all do.
  double interval = 0;  // Between the starts of those.
  double turn = 0;      // Between volleys.
  double period = 0;    // Of one slot.
  Varied life{};
  bool checks_parent = false;  // Whether a flight takes place only if the parent is on.
  std::optional<double> last_start{};
};

double rounded_up(double number) { return std::max(1.0, std::ceil(number - 1e-6)); }

Flights plan_flights(const Source& parent, const Cycle& cycle, double copies, Report& report) {
  Flights flights{.interval = cycle.burst ? 0 : 1 / cycle.rate,
                  .life = life_seen(parent, cycle.step)};
  if (flights.life.fixed()) flights.life.mean = whole_steps(parent.life.to, cycle.step);
  if (!cycle.endless && !cycle.repeats) flights.last_start = cycle.mean_on;
  if (cycle.on_varies() || cycle.off_varies()) {
    report.warn(parent.place, "the emitter releases its copies in turns of their mean length");
  }
  if (cycle.endless || cycle.mean_on > flights.life.mean) {
    // Copies come back while it is still on, and each is sent out again at once.
    if (!flights.life.fixed() && cycle.rate * flights.life.mean > copies) {
      flights.life.variance = 0;
      report.warn(parent.place,
                  "`emit_emitter_quota` binds, so each copy flies for the mean `time_to_live`");
    }
    const double births_a_life = rounded_up(cycle.rate * flights.life.high());
    flights.slots = std::min(copies, births_a_life);
    flights.period = births_a_life / cycle.rate;
    flights.checks_parent = !cycle.endless;
    return flights;
  }

  const double wanted = cycle.rate * cycle.mean_on;
  flights.volley = std::clamp(std::round(wanted), 1.0, copies);
  flights.turn = cycle.repeats ? cycle.period * std::max(1.0, flights.volley / wanted)
                               : 2 * (cycle.mean_on + flights.life.high());
  const double turns = rounded_up(flights.life.high() / flights.turn);
  flights.slots = std::min(copies, flights.volley * turns);
  flights.period = flights.turn * turns;
  if (turns == 1) flights.volley = 0;
  return flights;
}

// Declares `flight`, its number, and `flown`, the time since it began. Returns when it is under
// way.
std::string add_flight_vars(Layer& layer, const Flights& flights, const Cycle& parent) {
  const std::string slots = text_of(flights.slots, 9), period = text_of(flights.period);
  layer.var("slot", "mod(id, " + slots + ")");
  std::string since = "birth";
  const std::string volley = text_of(flights.volley, 9);
  if (flights.interval > 0) {
    since += " - " + scaled(flights.interval,
                            flights.volley > 0 ? "(mod(slot, " + volley + ") + 1)" : "(slot + 1)");
  }
  if (flights.volley > 0) since += " - " + scaled(flights.turn, "floor(slot / " + volley + ")");
  layer.var("since", since);
  layer.var("flight", "slot + " + slots + " * floor(since / " + period + ")");
  layer.var("flown", "mod(since, " + period + ")");

  std::string flying = "since >= 0";
  if (flights.checks_parent) {
    const std::string start =
        parent.repeats ? "mod(birth - flown, " + text_of(parent.period) + ")" : "birth - flown";
    append(flying, " && ", start, " <= ", text_of(parent.mean_on));
  }
  return flying;
}

std::string add_path(Draws& draws, const Source& parent, const System& system) {
  const std::string start = draws.var("start", birth_point(draws, parent));
  const std::string velocity = draws.var("velocity", birth_velocity(draws, parent, start));
  const Motion motion = motion_of(system);
  std::string path = start + " + ";
  if (motion.drag > 0) {
    const std::string drift =
                          vector_text(motion.acceleration * static_cast<float>(1 / motion.drag)),
                      drag = text_of(motion.drag);
    append(path, drift, " * flown + (", velocity, " - ", drift, ") * (1 - exp(-", drag,
           " * flown)) / ", drag);
  } else {
    append(path, velocity, " * flown");
    if (motion.acceleration != Vec3{})
      append(path, " + 0.5 * ", vector_text(motion.acceleration), " * flown * flown");
  }
  return path;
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

double add_copies(Layer& layer, const System& system, std::size_t index, double share,
                  Report& report) {
  const Source& parent = system.sources[index];
  const Source& child = *system.copied_by(parent);
  const Varied life = life_seen(child, system.step);
  // The layer's cost goes with the rate, so a burst is spread over a twentieth of a life.
  const Cycle cycle(child, system.step,
                    std::min(life.mean / 20, child.delay.to != 0 ? child.delay.draw().low() : 0.1));
  const Cycle parent_cycle(parent, system.step, system.step);
  const double copies = copies_for(system, parent);
  const Flights flights = plan_flights(parent, parent_cycle, copies, report);

  std::string emitting = add_flight_vars(layer, flights, parent_cycle);
  Draws draws(layer, "copy_",
              layer.var("key", join(Draws::kKeys, " * flight",
                                    index > 0 ? join(" + ", Draws::kKeys * 4096 * index) : "")));
  if (flights.life.low() < flights.period * (1 - 1e-5))
    emitting += " && flown < " + draws.term("life", flights.life);
  add_launch(layer, child, add_path(draws, parent, system));

  const bool fuse = cycle.repeats && child.duration.from != 0 && child.delay.from > 0;
  const bool sparse = cycle.rate > 0 && cycle.rate * flights.life.mean < kFewAlive;
  if (!cycle.endless || sparse) {
    // Ogre does not reset a copy between flights: its clock runs on.
    const std::string count = text_of(copies, 9);
    layer.var("clock", scaled(flights.life.mean, "floor(flight / " + count + ")") + " + flown");
    // A copy's first particle waits for a whole interval, and these come half of one sooner.
    emitting += " && " + (cycle.endless ? "clock > " + text_of(0.5 / cycle.rate, 3)
                                        : is_on(layer, cycle, "clock",
                                                "1000 * mod(flight, " + count + ")", fuse));
  }
  layer.var("emitting", emitting);
  layer.set("life", "emitting ? " + layer.term("lifetime", life) + " : 0");
  layer.set("rate", rounded(flights.slots * cycle.rate * share, 4));

  double stop = flights.last_start ? *flights.last_start + flights.life.high() : limits::kSchedule;
  if (!cycle.endless && !cycle.repeats && !flights.checks_parent) {
    const double rounds =
        std::ceil(copies / flights.slots) * std::ceil(cycle.longest_on / flights.life.mean);
    stop = std::min(stop, (rounds + 1) * flights.period + flights.interval);
  }
  if (stop < limits::kSchedule) layer.set("stop", rounded(stop));

  const Affectors& affectors = system.affectors;
  if (!affectors.planes.empty() || !affectors.randomisers.empty()) {
    report.warn(parent.place,
                "planes and randomisers move the particles, but not the emitted emitters");
  }
  return std::min(flights.interval + (fuse ? cycle.mean_off : 0) + life.mean / 2,
                  limits::kSchedule);
}

}  // namespace virga::importer::ogre
