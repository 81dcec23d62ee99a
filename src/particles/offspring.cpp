// What a player owes to its children and to the game.
#include "base/vectors.hpp"
#include "particles/lookup.hpp"
#include "particles/player.hpp"

namespace virga::particles {
namespace {

/// `v` turned by a quaternion of unit length.
Vec3 turned_by(Quat q, Vec3 v) {
  const Vec3 axis{q.x, q.y, q.z};
  return v + cross(axis, cross(axis, v) + v * q.w) * 2;
}

/// Calls `visit(report, number of its run)` for each of the last reports.
template <class Visit>
void each_report_of(const Evaluator& evaluator, const Table& table, const Visit& visit) {
  std::size_t run = 0;
  evaluator.each_report([&](const Report& report) {
    while (report.candidate - table.runs[run].first >= table.runs[run].count) ++run;
    visit(report, run);
  });
}

}  // namespace

// Both rise at once, and fall when all who were born with the old params are gone.
void Player::note_reach() {
  const Brood brood = Brood::of(*program_, playback_->inputs);
  const double life = brood.litters[0].life;
  if (playback_->now >= reach_until_) reach_ = life_ = 0;
  reach_ = std::max(reach_, brood.oldest);
  life_ = std::max(life_, life);
  reach_until_ = reach_ == brood.oldest && life_ == life ? kNever : 2 * playback_->now - oldest();
}

void Player::plan_memory(double seconds) {
  memory_ = {};
  if (program_->layer().events.any()) {
    memory_.after_death = seconds + to_seconds(2 * kStep);
  } else if (parent_ != nullptr && program_->stepped()) {
    memory_.after_death = to_seconds(2 * kStep);
  }
}

void Player::bequeath_memory() {
  if (parent_ == nullptr) return;
  double& of_founders = founder_->memory_.after_birth;
  of_founders = std::max(of_founders, reach_ + memory_.after_death);
  if (founder_ != this) return;
  double& of_parents = parent_->memory_.after_death;
  of_parents = std::max(of_parents, of_founders + to_seconds(2 * kStep));
}

void Player::forget() {
  if (parent_ == nullptr) {
    emitter_.set_memory(memory_);
    emitter_.forget(playback_->now);
  } else {
    spawns_.forget(playback_->now - to_ticks(memory_.after_birth));
  }
}

std::size_t Player::record_for(std::uint32_t stamp) const {
  const History<double>& history = records_.history();
  return history.stamped({0, history.size() - 1}, stamp).last;
}

bool Player::recall_params(std::size_t record) {
  const std::span<const double> params = records_.params(record);
  if (!born_with_.empty() &&
      std::ranges::equal(params, std::span(born_with_).subspan(in::kParam))) {
    return false;
  }
  born_with_ = playback_->inputs;
  std::ranges::copy(params, born_with_.begin() + in::kParam);
  if (founder_ == this) {
    litter_ = Litter::of(*program_, born_with_);
    const std::span<const double> counts = program_->counts(born_with_);
    counts_.assign(counts.begin(), counts.end());
  }
  return true;
}

void Player::foresee(Evaluator& evaluator) {
  if (offspring_.empty()) return;
  const Ticks now = playback_->now;
  Table& table = evaluator.step_table();
  table.begin(*program_);
  list(table, track_, {now, track_.time()});
  table.finish();
  table.sources.push_back(source_);
  // With no time since the last step, only a ribbon's head or a burst can be new.
  const bool idle =
      now == track_.time() &&
      std::ranges::none_of(offspring_,
                           [](Player* child) { return child->program_->layer().ribbon; }) &&
      std::ranges::all_of(table.runs, [](const auto& run) { return run.known == run.count; });
  if (idle) table.begin(*program_);
  evaluator.report(*program_, table);
  deliver(evaluator, table, {track_.time(), now, false});
}

void Player::deliver(const Evaluator& evaluator, const Table& table, const Stride& stride) {
  for (Player* child : offspring_) {
    child->spawns_.begin(stride, playback_->now - to_ticks(child->memory_.after_birth));
  }
  const Triggers events = stride.whole ? program_->layer().events : Triggers{};
  each_report_of(evaluator, table, [&](const Report& report, std::size_t number) {
    const Table::Listing& run = table.runs[number];
    for (Player* child : offspring_) {
      child->take_spawns(report, run.serial + (report.candidate - run.first), stride.to);
    }
    const auto tell = [&](const Snapshot& moment) -> Incident& {
      const Ticks time = stride.to - to_ticks(std::clamp<double>(moment.ago, 0, 1e6));
      // A replay starts with particles that are long dead, and takes them to die just then.
      return incidents_.emplace_back(
          incident(report, run, moment,
                   time < stride.from - kStep ? time : std::max(time, stride.from + 1)));
    };
    if (report.hit != 0 && events.has(Trigger::Collision)) {
      Incident& hit = tell(report.contact);
      hit.collision = true;
      hit.normal = program_->layer().local ? turned_by(path().place().rotation, report.normal)
                                           : report.normal;
    }
    if (report.died != 0 && events.has(Trigger::Death)) tell(report.end);
  });
}

void Player::take_spawns(const Report& report, std::uint64_t parent, Ticks now) {
  if (program_->descent().on == Trigger::Path) {
    const double age = double{report.end.age} + report.end.ago + kSettling;
    recall_params(records_.history().at(now - to_ticks(age)));
  }
  spawns_.add(*program_, report, parent, litter_, counts_);
}

Incident Player::incident(const Report& report, const Table::Listing& run, const Snapshot& moment,
                          Ticks time) const {
  const Color tint = playback_->tint;
  const Color color = moment.color;
  const float gain = moment.intensity;
  Incident incident{.time = time,
                    .id = run.least_id + (report.id - static_cast<std::uint32_t>(run.least_id)),
                    .position = moment.position,
                    .velocity = moment.velocity,
                    .color = {color.r * tint.r * gain, color.g * tint.g * gain,
                              color.b * tint.b * gain, color.a * tint.a}};
  if (program_->layer().local) {
    const Transform& place = path().place();
    incident.position = turned_by(place.rotation, moment.position) * place.scale + place.position;
    incident.velocity = turned_by(place.rotation, moment.velocity) * place.scale;
  }
  return incident;
}

bool Player::reports_by_steps() const {
  return program_->layer().events.any() && (program_->stepped() || founder_->parent_ != nullptr);
}

void Player::report(Ticks from, Ticks to, Evaluator& evaluator, Array<Incident>& incidents) {
  for (const Incident& incident : incidents_) {
    if (incident.time > from) incidents.push_back(incident);
  }
  incidents_.clear();
  if (program_->stepped() || !program_->layer().events.any() || to <= from) return;
  Table& table = evaluator.step_table();
  table.begin(*program_);
  list(table, track_, {playback_->now, from - kStep / 8});
  table.finish();
  evaluator.report(*program_, table);
  // A float age would put a death in two frames, or in none. These numbers are the same in each.
  each_report_of(evaluator, table, [&](const Report& report, std::size_t number) {
    const Births& births = births_[number];
    const std::uint32_t founder = (report.candidate - table.runs[number].first) / births.slots;
    const Ticks birth = births.spawns != nullptr
                            ? births.spawns[founder].time
                            : births.start + to_ticks((births.first + founder) * births.interval);
    const Ticks time = birth + to_ticks((double{report.lateness} + report.life) * (1 - 1e-7));
    if (time > from && time <= to) {
      incidents.push_back(incident(report, table.runs[number], report.end, time));
    }
  });
}

}  // namespace virga::particles
