#include "particles/brood.hpp"

#include "particles/demand.hpp"

namespace virga::particles {
namespace {

/// Whether the host makes a spawn of every single birth.
bool is_spawned_singly(const Program& program) {
  return program.descent().from_spawns && program.descent().on == Trigger::Path;
}

std::uint32_t litter_words(const Program& program) {
  return litter_row::kCounts + static_cast<std::uint32_t>(program.descent().bursts.size());
}

/// Calls `visit(program)` for a layer, and for each ancestor short of the founders.
template <class Visit>
void each_generation(const Program& leaf, const Visit& visit) {
  for (const Program* program = &leaf; program->parent() != nullptr; program = program->parent()) {
    visit(*program);
    if (program->descent().from_spawns) break;
  }
}

/// The most births of a layer within any `seconds`.
double births_within(const Program& program, const Inputs& inputs, double seconds) {
  if (const Program* parent = program.parent()) {
    const Litter litter = Litter::of(program, inputs);
    const Trigger on = program.descent().on;
    const bool at_once = on == Trigger::Birth || on == Trigger::Path;
    const double spread = at_once ? 0 : parent->lives(inputs).longest;
    const double each = std::min(litter.stream, std::floor(litter.rate * seconds) + 1);
    return births_within(*parent, inputs, seconds + spread + litter.latest) *
           (litter.bursts + each);
  }
  const Schedule& schedule = program.schedule();
  const Demand demand = Demand::of(program, inputs);
  const double rate = std::min(demand.rate, Thinning::of(program, inputs, demand).rate);
  const double births =
      round_up(rate * schedule.most_time_on(seconds)) +
      schedule.most_from_bursts(program.highest_demand(inputs).subspan(1), seconds);
  const double shortest = program.shortest_life(inputs);
  if (!schedule.quota || shortest <= 0) return births;
  return std::min(births, *schedule.quota * (std::floor(seconds / shortest) + 1));
}

}  // namespace

Litter Litter::of(const Program& program, const Inputs& inputs) {
  const Descent& descent = program.descent();
  const double limit =
      descent.on == Trigger::Path ? program.parent()->lives(inputs).longest : Descent::kEndless;
  Litter litter{.life = program.lives(inputs).longest, .earliest = Descent::kEndless};
  const auto include = [&](double from, double to) {
    litter.earliest = std::min(litter.earliest, from);
    litter.latest = std::max(litter.latest, std::min(to, limit));
  };
  for (const double count : program.counts(inputs)) litter.bursts += std::round(count);
  for (const double time : descent.bursts) include(time, time);
  const double end = std::min(descent.stop, limit);
  const double rate = std::min(program.rates(inputs)[0], kHighestRate);
  if (rate > 1e-9 && end > descent.start) {
    litter.rate = rate;
    litter.stream = std::max(1.0, round_up((end - descent.start) * rate));
    include(descent.start, end);
  }
  litter.earliest = std::min(litter.earliest, litter.latest);
  return litter;
}

Brood Brood::of(const Program& program, const Inputs& inputs, double hold) {
  Brood brood;
  each_generation(program, [&](const Program& generation) {
    Litter& litter = brood.litters[brood.generations++] = Litter::of(generation, inputs);
    const bool ribbon = generation.layer().ribbon;
    if (&generation == &program) brood.oldest = litter.life + hold;
    if (is_spawned_singly(generation)) {
      // A ribbon's tail runs from a point that is dead by now.
      if (ribbon && litter.rate > 0) brood.oldest += std::min(1 / litter.rate, litter.latest);
      litter = {.life = litter.life, .bursts = 1};
    }
    if (litter.stream > 0) {
      // A ribbon has a head, and a tail. A stepped one cannot move its points between slots.
      const double alive = std::floor(litter.rate * brood.oldest * 1.0001) + (ribbon ? 3 : 2);
      litter.stream += ribbon ? 1 : 0;
      litter.ring = ribbon && program.stepped() ? litter.stream : std::min(litter.stream, alive);
    }
    brood.slots *= litter.bursts + litter.ring;
    brood.ids *= litter.total();
    brood.youngest += litter.earliest;
    brood.oldest += litter.latest;
    if (generation.descent().on == Trigger::Death && !generation.descent().from_spawns) {
      brood.youngest += generation.parent()->shortest_life(inputs);
      brood.oldest += generation.parent()->lives(inputs).longest;
    }
  });
  // The margins are for the rounding of float ages.
  brood.youngest = std::max(0.0, brood.youngest * 0.9999 - 1e-4);
  brood.oldest = brood.oldest * 1.0001 + 1e-4;
  return brood;
}

std::uint32_t Brood::words(const Program& program) {
  std::uint32_t count = 0;
  each_generation(program, [&](const Program& generation) { count += litter_words(generation); });
  return 4 * quads_for(count);
}

void Brood::write(const Program& program, const Inputs& inputs, std::uint32_t* row) const {
  using namespace litter_row;
  const Litter* litter = litters.data();
  each_generation(program, [&](const Program& generation) {
    const double own_slots = litter->bursts + litter->ring;
    row[kSlots] = real_word(own_slots);
    row[kPerSlot] = real_word(1 / own_slots);
    row[kBursts] = real_word(litter->bursts);
    row[kRing] = real_word(litter->ring);
    row[kTotal] = static_cast<std::uint32_t>(std::fmod(litter->total(), 0x1p32));
    row[kRate] = real_word(litter->rate);
    row[kInterval] = real_word(litter->rate > 0 ? 1 / litter->rate : 0);
    row[kRotates] = real_word(program.stepped() ? 1 : 0);
    row[kLife] = real_word(litter->life);
    row[kTail] = real_word(program.stepped() ? Descent::kEndless : litter->life);
    double sum = 0;
    std::uint32_t word = kCounts;
    for (const double count : generation.counts(inputs)) {
      row[word++] = real_word(sum += std::round(count));
    }
    row += litter_words(generation);
    ++litter;
  });
}

Census Census::of(const Program& program, const Inputs& inputs) {
  const Brood brood = Brood::of(program, inputs);
  const Program* eldest = &program;
  each_generation(program, [&](const Program& generation) { eldest = &generation; });
  const Program& parent = *eldest->parent();
  if (!eldest->descent().from_spawns) {
    return {births_within(parent, inputs, brood.oldest - brood.youngest) * brood.slots, 0};
  }
  const double life = eldest->descent().on == Trigger::Birth ? 0 : parent.lives(inputs).longest;
  double spawns = births_within(parent, inputs, brood.oldest + life + to_seconds(kStep));
  if (is_spawned_singly(*eldest)) {
    const Litter litter = Litter::of(*eldest, inputs);
    spawns *= litter.bursts + std::min(litter.stream, std::ceil(litter.rate * brood.oldest)) + 2;
  }
  return {spawns * brood.slots, spawns};
}

}  // namespace virga::particles
