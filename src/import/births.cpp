#include "import/births.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <queue>
#include <random>

namespace virga::importer {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();
constexpr int kDigits = 4;  // Of a derived rate or time.
// Frames are allowed for only where they change the count by more than this. Elsewhere the effect
// keeps its author's numbers.
constexpr double kNoticeable = 0.02;
// Decides a rounding as exact arithmetic would.
constexpr double kTie = 1e-6;
// The most frames of emission that are written as one burst each.
constexpr double kMostBursts = 15;
// Of a pool that is played out: its most slots, and the births before and while it is measured.
constexpr double kMostSlots = 256;
constexpr int kWarmUp = 1024, kSample = 4096;

using EarliestFirst = std::priority_queue<double, std::vector<double>, std::greater<>>;

double draw_from(Varied life, std::minstd_rand& random) {
  const double draw = static_cast<double>(random()) / std::minstd_rand::modulus;
  return life.mean + std::abs(life.variance) * (2 * draw - 1);
}

// The share of draws that are above `age`.
double share_above(Varied life, double age) {
  if (life.fixed()) return life.mean > age + kTie ? 1 : 0;
  return std::clamp((life.high() - age) / (life.high() - life.low()), 0.0, 1.0);
}

// The draws above 0.
Varied survivors(Varied life) { return life.low() < 0 ? between(0, life.high()) : life; }

// Whether there is time for as many births as there are slots.
bool can_fill(const Pool& pool, double frames) { return frames * kStep + kTie >= pool.life.mean; }

// One burst a frame. A pool that fills just once has no steady rate: its births wait for deaths.
Births as_bursts(const Pool& pool, double per_frame, int frames) {
  Births births{.life = survivors(pool.life)};
  std::vector<double> born;
  double seen = 0, written = 0;
  for (int frame = 0; frame < frames; ++frame) {
    double alive = 0;
    for (int then = 0; then < frame; ++then) {
      alive += born[then] * share_above(pool.life, (frame - then) * kStep);
    }
    born.push_back(std::min(per_frame, pool.capacity - alive));
    seen += born.back() * share_above(pool.life, 0);
    const double count = std::round(seen) - written;
    written += count;
    // The runtime first shows a frame's births at its end, so they come just after its start.
    const double time = frame == 0 ? 0 : (std::floor(frame * 1000.0 / 60) + 1) / 1000;
    if (count > 0) births.bursts.push_back({time, count});
  }
  return births;
}

// The mean share of its capacity that an endless pool has on show. Each particle holds its slot for
// one frame in which it is not drawn, and a full pool earns no credit, which costs a small one up
// to half of its particles. That queue has no formula, so a pool of modest size is played out.
double share_on_show(const Pool& pool, double per_frame) {
  const double slots = std::min(pool.capacity, kMostSlots);
  const double earned = per_frame * slots / pool.capacity;
  EarliestFirst free_from;
  while (free_from.size() < static_cast<std::size_t>(slots)) free_from.push(0);
  std::minstd_rand random;
  double frame = 0, credit = 0, first_frame = 0, frames_drawn = 0;
  for (int birth = -kWarmUp; birth < kSample; ++birth) {
    if (birth == 0) first_frame = frame;
    if (free_from.top() > frame) {
      frame = free_from.top();
      credit += earned;
    }
    const double wait = std::max(0.0, std::ceil((1 - credit) / earned - kTie));
    frame += wait;
    credit += wait * earned - 1;

    const double held = std::max(1.0, std::ceil(draw_from(pool.life, random) / kStep - kTie));
    free_from.pop();
    free_from.push(frame + held);
    if (birth >= 0) frames_drawn += held - 1;
  }
  return frames_drawn / (frame - first_frame) / slots;
}

// A quota stays quite full, so it is lowered to what the pool has on show. Where no whole number is
// near enough, the rate is lowered instead.
void hold_to_pool(Births& births, const Pool& pool, double share) {
  const double shown = pool.capacity * share;
  if (!pool.life.fixed()) births.quota = pool.capacity;
  const double wanted = std::min(pool.capacity, births.rate * births.life.mean);
  if (shown > wanted * (1 - 2 * kNoticeable)) return;
  if (std::abs(std::round(shown) - shown) < 2 * kNoticeable * shown) {
    births.quota = std::round(shown);
  } else {
    births.rate = rounded(shown / births.life.mean, kDigits);
  }
}

Births as_stream(const Pool& pool, double per_frame, double frames) {
  // The runtime ages a particle by a whole frame at its birth: half a frame too much, on average.
  constexpr double kHalfAFrame = 0.008;
  Varied life = pool.life;
  if (kHalfAFrame > kNoticeable * survivors(life).mean) life.mean -= kHalfAFrame;

  Births births{.life = survivors(life)};
  births.rate = rounded(share_above(life, 0) * per_frame / kStep, kDigits);
  // Its first particle waits for a whole interval of credit, which shows where there are few.
  if (per_frame < 10) births.start = std::floor(1000 * kStep / per_frame + kTie) / 1000;
  if (pool.duration) {
    if (frames * per_frame + kTie < 1) return {.life = births.life};
    const bool brief = kStep > kNoticeable * std::min(*pool.duration, births.life.mean);
    births.stop = brief ? rounded(frames * kStep, kDigits) : rounded(*pool.duration);
  }
  if (can_fill(pool, frames)) hold_to_pool(births, pool, share_on_show(pool, per_frame));
  return births;
}

// The same share where a birth that finds no free slot is lost, which leaves slots idle.
double share_despite_losses(const Pool& pool) {
  const double slots = std::min(pool.capacity, kMostSlots);
  const double interval = pool.life.mean / slots;
  EarliestFirst free_from;
  while (free_from.size() < static_cast<std::size_t>(slots)) free_from.push(0);
  std::minstd_rand random;
  double time = 0, first_time = 0, lived = 0;
  for (int birth = -kWarmUp; birth < kSample; ++birth) {
    if (birth == 0) first_time = time;
    time += interval * std::max(1.0, std::ceil((free_from.top() - time) / interval - kTie));
    const double life = std::max(0.0, draw_from(pool.life, random));
    free_from.pop();
    free_from.push(time + life);
    if (birth >= 0) lived += life;
  }
  return lived / (time - first_time) / slots;
}

Births as_spread_stream(const Pool& pool) {
  Births births{.life = survivors(pool.life), .stop = pool.duration};
  births.rate = rounded(share_above(pool.life, 0) * pool.capacity / pool.life.mean, kDigits);
  if (!pool.life.fixed() && pool.duration.value_or(kEndless) > pool.life.mean) {
    hold_to_pool(births, pool, share_despite_losses(pool));
  }
  return births;
}

}  // namespace

Births plan_births(const Pool& pool) {
  if (pool.runtime == Runtime::Starling && pool.capacity > 0) return as_spread_stream(pool);
  if (pool.capacity == 0 || pool.life.mean < 0 || pool.life.high() <= kStep) return {.life = {1}};

  const double per_frame = pool.capacity * kStep / std::max(pool.life.mean, kStep);
  const double frames =
      pool.duration ? std::floor(std::max(*pool.duration, 0.0) * 60 + kTie) + 1 : kEndless;
  if (frames == 1) return as_bursts(pool, std::floor(per_frame + kTie), 1);
  if (frames <= kMostBursts && can_fill(pool, frames)) {
    return as_bursts(pool, per_frame, static_cast<int>(frames));
  }
  return as_stream(pool, per_frame, frames);
}

}  // namespace virga::importer
