// A child is a function of its parent, and of its number among its siblings. So its graph holds the
// rules of each ancestor, with that ancestor's own draws, at the age at which it had the next.
#include "particles/family.hpp"

#include "base/hash.hpp"
#include "effect/limits.hpp"
#include "particles/brood.hpp"
#include "particles/motion.hpp"

namespace virga::particles {
namespace {

using effect::Field;
using effect::Section;
using schema::Stage;

constexpr std::string_view kBuiltInNames[] = {
    "time", "birth", "id", "age", "life", "progress", "position", "velocity", "outward", "size",
    "rotation", "color", "pixel",
    // Only a sub-emitter has the rest.
    "parent_id", "parent_age", "parent_life", "sibling", "parent_position", "parent_velocity",
    "parent_size", "parent_rotation", "parent_color", "normal"};
constexpr std::size_t kOrdinaryNames = 13;

/// A layer in the line of descent.
struct Generation {
  const Section* keys = nullptr;
  const LayerGraph* layer = nullptr;
  std::uint64_t salt = 0;
  std::uint32_t word = 0;  ///< Where its `litter_row` starts.
  Expr slot{};
};

/// What sets off a litter: a particle, or a spawn.
struct Forebear {
  Lineage lineage{};
  Expr id{}, key{}, strand{};
  Expr age{}, born{}, took_place{};
  Expr life{};  ///< 0 for a spawn.
};

/// A birth, in seconds after its trigger.
struct Birth {
  Expr number{}, delay{}, took_place{};
  Expr settled = 1;
};

/// All that a child's keys can read of its parent.
struct Portrait {
  Expr id{}, age{}, life{};
  Values values{};
  Vec normal{0, 0, 0};
};

/// A value that the child was born with, whatever it was to the parent.
Vec fixed(const Vec& v) {
  return each([](Expr x) { return assume(x, {}, expr::kParticle); }, v);
}

class Tracer {
 public:
  Tracer(const Context& context, LayerGraph& into)
      : context_(context), reader_(context.reader), table_(into) {}

  Heritage trace(const Section& layer, const Kin& kin) {
    std::vector<Generation> line{{&layer, &table_.result, kin.salt}};
    for (const Kin::Ancestor& ancestor : kin.ancestors) {
      if (line.back().layer->descent->from_spawns) break;
      line.push_back({&ancestor.keys, &ancestor.program->layer(), ancestor.program->salt()});
    }
    const Expr founder = find_slots(line);

    Heritage heritage;
    if (line.back().layer->descent) {
      heritage = from_spawn(founder, line.back(), kin.ancestors[line.size() - 1].program->layer());
    } else {
      heritage.lineage.index = word_add(first_candidate(), founder);
      begin(line.back());
    }
    for (std::size_t i = line.size() - 1; i > 0; --i) {
      heritage = from_particle(line[i], heritage, line[i - 1]);
    }
    return heritage;
  }

  void begin(const Generation& generation) {
    const std::optional<Descent>& descent = generation.layer->descent;
    std::size_t names = std::size(kBuiltInNames);
    if (!descent || descent->on != Trigger::Collision) names = descent ? names - 1 : kOrdinaryNames;
    reader_.begin_layer((*generation.keys)["vars"], std::span(kBuiltInNames).first(names));
  }

 private:
  Expr candidate() { return table_.input(in::kIndex, expr::kParticle, {}, expr::Type::Word); }
  Expr first_candidate() {
    return word_subtract(0xffffffffu, table_.word(table_.run, run_row::kNotFirst));
  }
  Expr brood() { return table_.word(table_.run, run_row::kBrood); }
  Expr litter(const Generation& generation, std::uint32_t word) {
    return table_.real(brood(), generation.word + word);
  }

  /// Takes a candidate's number apart. Returns that of its founder, within the run.
  Expr find_slots(std::span<Generation> line) {
    Expr rest = word_subtract(candidate(), first_candidate());
    std::uint32_t word = 0;
    for (Generation& generation : line) {
      if (!generation.layer->descent) break;
      const Descent& descent = *generation.layer->descent;
      generation.word = word;
      word += litter_row::kCounts + static_cast<std::uint32_t>(descent.bursts.size());
      // A float's quotient can be out by one, which the exact remainder shows.
      const Expr slots = litter(generation, litter_row::kSlots);
      const Expr guess = floor(to_real(rest) * litter(generation, litter_row::kPerSlot));
      const Expr left = to_real(word_subtract(rest, word_multiply(to_word(guess), to_word(slots))));
      const Expr error = (slots <= left) - (left < 0);
      generation.slot = left - error * slots;
      rest = to_word(guess + error);
    }
    return rest;
  }

  /// `elapsed` is the time since the trigger, and nothing is born from `end` on.
  Birth from_bursts(const Generation& child, Expr elapsed, Expr end) {
    const std::vector<double>& times = child.layer->descent->bursts;
    Expr delay = times.back();
    for (std::size_t i = times.size() - 1; i-- > 0;) {
      const Expr count = litter(child, litter_row::kCounts + static_cast<std::uint32_t>(i));
      delay = select(child.slot < count, times[i], delay);
    }
    // With no delay, a child appears at the very age at which its parent is gone.
    const Expr due = delay.value() == 0.0 ? Expr(0) <= elapsed : delay <= generously(elapsed);
    return {child.slot, delay, both(due, delay < end)};
  }

  Birth from_rate(const Generation& child, Expr elapsed, Expr parent_end) {
    const Descent& descent = *child.layer->descent;
    const bool ribbon = child.layer->ribbon;
    const Expr bursts = descent.bursts.empty() ? 0 : litter(child, litter_row::kBursts);
    const Expr ring = max(litter(child, litter_row::kRing), 1);
    const Expr interval = litter(child, litter_row::kInterval);
    const Expr end = min(parent_end, descent.stop);
    const Expr newest =
        newest_birth<Expr>(elapsed, end, descent.start, litter(child, litter_row::kRate));
    const Expr last = newest + (ribbon ? 1 : 0);
    const Expr first = max(last - ring + 1, 0);
    const Expr turned = child.slot - bursts - first * litter(child, litter_row::kRotates);
    const Expr number = first + (turned - floor((turned + 0.5) / ring) * ring);
    Birth birth{number + bursts, number * interval + descent.start,
                both(number <= last, Expr(0) <= newest)};
    if (!ribbon) return birth;

    // The next birth is the head, and the last one that has died is the tail.
    const Expr tail = elapsed - litter(child, litter_row::kTail);
    birth.took_place = both(birth.took_place, tail < birth.delay + interval);
    birth.delay = min(max(birth.delay, tail), min(elapsed, end));
    birth.settled = either(number < last, end <= elapsed);
    return birth;
  }

  Birth find_birth(const Generation& child, Expr elapsed, Expr end) {
    const Descent& descent = *child.layer->descent;
    if (descent.from_spawns && descent.on == Trigger::Path) return {0, 0, 1};
    if (descent.bursts.empty()) return from_rate(child, elapsed, end);
    const Birth burst = from_bursts(child, elapsed, end);
    if (!descent.streams) return burst;
    const Birth stream = from_rate(child, elapsed, end);
    const Expr test = child.slot < litter(child, litter_row::kBursts);
    return {select(test, burst.number, stream.number), select(test, burst.delay, stream.delay),
            select(test, burst.took_place, stream.took_place)};
  }

  /// Works out who the child is. Also gives the forebear's age at the trigger, or on its path.
  std::pair<Lineage, Expr> beget(const Forebear& forebear, const Generation& child) {
    const Descent& descent = *child.layer->descent;
    const bool follows = descent.on == Trigger::Path && !descent.from_spawns;
    const Expr trigger = descent.on == Trigger::Death ? forebear.life : 0;
    const Expr elapsed = forebear.age - trigger;
    const Birth birth = find_birth(child, elapsed, follows ? forebear.life : Descent::kEndless);

    const Expr number = to_word(birth.number);
    const Expr total = table_.word(brood(), child.word + litter_row::kTotal);
    const Expr family = hash(word_add(forebear.key, static_cast<std::uint32_t>(child.salt)));
    const Expr lateness = trigger + birth.delay;
    Lineage lineage = forebear.lineage;
    ++lineage.generation;
    lineage.identity = {.id = word_add(word_multiply(forebear.id, total), number),
                        .salted_id = word_add(family, number),
                        .age = max(elapsed - birth.delay, 0),
                        .born = forebear.born + lateness,
                        .longest_life = litter(child, litter_row::kLife),
                        .took_place = both(forebear.took_place, birth.took_place),
                        .sibling = birth.number};
    lineage.lateness = lineage.lateness + lateness;
    lineage.settled = birth.settled;
    lineage.strand = !descent.from_spawns || descent.on != Trigger::Path
                         ? word_subtract(candidate(), to_word(child.slot))
                         : forebear.strand;
    if (!follows) return {lineage, trigger};
    const Expr any = table_.input(in::kAnyLifeDraw, expr::kParticle, {0, 1});
    return {lineage, table_.bounded_as(forebear.life * any, birth.delay)};
  }

  /// Starts on the child's keys.
  Heritage hand_down(const Lineage& lineage, const Portrait& parent, const Generation& child) {
    const Heritage heritage{lineage,
                            Parent{fixed(parent.values.velocity), fixed(parent.values.color)}};
    begin(child);
    const auto bind = [this](std::string_view name, const Vec& value) {
      reader_.bind(name, Stage::Birth, fixed(value));
    };
    bind("parent_id", to_real(word_and(parent.id, 0xffffff)));
    bind("parent_age", parent.age);
    bind("parent_life", parent.life);
    bind("parent_position", lineage.origin);
    bind("parent_velocity", parent.values.velocity);
    bind("parent_size", parent.values.size);
    bind("parent_rotation", parent.values.rotation);
    bind("parent_color", parent.values.color);
    if (child.layer->descent->on == Trigger::Collision) bind("normal", parent.normal);
    return heritage;
  }

  Heritage from_particle(const Generation& parent, const Heritage& heritage,
                         const Generation& child) {
    LayerGraph& result = table_.result;
    Lineage own = heritage.lineage;
    own.rationed = parent.layer->schedule.quota.has_value();
    Builder b(*parent.keys, context_, result, own);
    auto [lineage, age] = beget(
        {own, b.id, b.key, 0, b.age, b.born, both(b.took_place, Expr(0) < b.life), b.life}, child);
    b.look_back(age);
    give_birth(b, heritage);
    const std::vector<Section> affectors = (*parent.keys)["affector"].sections();
    recall_motion(b, affectors);
    for (const Section& affector : affectors) apply_affector(b, affector);
    result.look = {};

    const Vec offset = fixed(b.values.position);
    lineage.origin = lineage.origin + offset;
    lineage.stance = {b.frame, b.roll};
    lineage.stance.frame.position = b.frame.place(offset);
    b.values.color = each(expr::saturate, b.values.color);
    b.values.size = each([](Expr x) { return max(x, 0); }, b.values.size);
    return hand_down(lineage, {b.id, b.age, b.life, b.values}, child);
  }

  Heritage from_spawn(Expr number, const Generation& child, const LayerGraph& parent_layer) {
    LayerGraph& result = table_.result;
    const Expr row = word_add(word_multiply(number, quads_for(in_words(sizeof(SpawnRow)))),
                              table_.word(table_.run, run_row::kSpawns));
    const auto word = [&](std::size_t offset) { return table_.word(row, in_words(offset)); };
    const auto real = [&](std::size_t offset, expr::Interval range = {}) {
      return table_.real(row, in_words(offset), range);
    };
    const auto seen = [&](std::size_t offset, std::size_t size, expr::Interval range = {}) {
      const Vec v = table_.vector(row, in_words(offsetof(SpawnRow, parent) + offset), size);
      return each([range](Expr x) { return assume(x, range); }, v);
    };
    const Expr age = real(offsetof(SpawnRow, age), {0, expr::Interval::kInfinity});
    result.records = {table_.find_record(age + kSettling).in(result.graph)};
    Lineage lineage = beget({{},
                             word(offsetof(SpawnRow, id)),
                             word(offsetof(SpawnRow, key)),
                             word(offsetof(SpawnRow, strand)),
                             age,
                             real(offsetof(SpawnRow, born)),
                             1,
                             0},
                            child)
                          .first;

    lineage.stance = table_.find_stance(age, age + kSettling);
    Frame& frame = lineage.stance.frame;
    const Frame base = result.local ? Frame() : frame;
    const Vec position = seen(offsetof(Snapshot, position), 3);
    lineage.origin = base.find(position);
    frame.position = result.local ? frame.place(position) : position;

    const Expr any_age = table_.input(in::kAnyParentAge, expr::kParticle, {0, limits::kLife});
    Portrait parent{
        word(offsetof(SpawnRow, parent_id)),
        table_.bounded_as(any_age, seen(offsetof(Snapshot, age), 1, {0, limits::kLife})[0]),
        table_.bounded_as(any_age, real(offsetof(SpawnRow, parent_life), {0, limits::kLife}))};
    parent.values.velocity =
        base.from_world(seen(offsetof(Snapshot, velocity), 3)) * (1 / base.scale);
    parent.values.size =
        seen(offsetof(Snapshot, size), parent_layer.size_numbers, {0, expr::Interval::kInfinity});
    parent.values.rotation = seen(offsetof(Snapshot, rotation), 1)[0];
    parent.values.color = seen(offsetof(Snapshot, color), 4, {0, 1});
    parent.normal = base.from_world(table_.vector(row, in_words(offsetof(SpawnRow, normal))));
    return hand_down(lineage, parent, child);
  }

  const Context& context_;
  effect::Reader& reader_;
  Lookup table_;
};

/// The emitter's velocity at a particle's birth, in the particle's frame.
Vec emitter_velocity(Builder& b) {
  const Vec in_world = b.find_emitter_velocity(b.present_age + kSettling);
  const Expr any = b.input(in::kAnySpeed, expr::kParticle);
  return each([&](Expr x) { return b.bounded_as(any, x); },
              b.frame.from_world(in_world) * (1 / b.frame.scale));
}

}  // namespace

Heritage trace(const Section& layer, const Context& context, const Kin& kin, LayerGraph& into) {
  Tracer tracer(context, into);
  Heritage heritage;
  if (into.descent) {
    heritage = tracer.trace(layer, kin);
  } else {
    tracer.begin({&layer, &into});
  }
  heritage.lineage.rationed = into.schedule.quota.has_value();
  heritage.lineage.ribbon = into.ribbon;
  return heritage;
}

void give_birth(Builder& b, const Heritage& heritage) {
  emit(b);
  if (const Field field = b.layer["inherit_velocity"]) {
    if (!heritage.parent && b.result.local) {
      b.reader.fail(field, "has no effect where particles go with their emitter");
    }
    const Vec velocity = heritage.parent ? heritage.parent->velocity : emitter_velocity(b);
    b.values.velocity = velocity * b.reader.number(field) + b.values.velocity;
    b.reader.bind("velocity", Stage::Birth, b.values.velocity);
  }
  read_appearance(b);
  if (const Field field = b.layer["inherit_color"]) {
    if (!heritage.parent) return b.reader.fail(field, "has no effect without a 'parent'");
    const Expr share = b.reader.number(field);
    for (std::size_t i = 0; i < 3; ++i) {
      const Expr factor = assume(mix(1, heritage.parent->color[i], share), {0, 1});
      b.values.color[i] = b.values.color[i] * factor;
    }
  }
}

}  // namespace virga::particles
