#include "particles/records.hpp"

#include "particles/drag.hpp"

namespace virga::particles {
namespace {

using namespace record_row;

constexpr std::size_t kForceDrivers = 4;
/// Long lives sample less often than every step, to keep to about this many records.
constexpr Ticks kMostSamples = 2048;

/// What becomes of a particle between the end of a record and now.
struct Since {
  double keep = 1, coast = 0, unit_speed = 0, unit_travel = 0;
  std::array<double, 3> speed{}, travel{};

  /// Puts `seconds` under this drag and force in front.
  void extend(std::span<const double> drivers, double seconds) {
    const Response<double> r = respond(drivers[0], seconds);
    const double added_speed = r.coast * keep;
    const double added_travel = r.drift + r.coast * coast;
    for (std::size_t i = 0; i < 3; ++i) {
      speed[i] += drivers[i + 1] * added_speed;
      travel[i] += drivers[i + 1] * added_travel;
    }
    unit_speed += added_speed;
    unit_travel += added_travel;
    coast = r.coast + r.keep * coast;
    keep *= r.keep;
  }

  void write(std::uint32_t* row) const {
    std::ranges::transform(std::array{keep, coast, unit_speed, unit_travel}, row + kKeep,
                           real_word);
    std::ranges::transform(speed, row + kSpeed, real_word);
    std::ranges::transform(travel, row + kTravel, real_word);
  }
};

}  // namespace

void Records::reset(const Program& program, Inputs& inputs, Ticks oldest) {
  program_ = &program;
  drivers_ = program.record_words();
  pasts_ = drivers_ + kForceDrivers + program.layer().integrals.size();
  params_ = pasts_ + kForceDrivers * program.layer().past_forces.size();
  history_.reset(params_ + inputs.size() - in::kParam);
  words_.assign(drivers_, 0);
  next_sample_ = kNever;
  if (program.drivers_vary()) {
    cell_ = kStep * (1 + to_ticks(program.lives(inputs).longest) / (kStep * kMostSamples));
  }
  add(inputs, program.drivers_vary() ? cell_start(oldest) : kLongAgo, 0);
}

bool Records::advance(Inputs& inputs, Ticks oldest, Ticks now) {
  if (is_steady()) return false;
  if (next_sample_ < oldest) next_sample_ = cell_start(oldest);
  while (next_sample_ <= now) add(inputs, next_sample_, history_.last_mark().stamp);
  const std::uint32_t first_stamp = history_.mark(0).stamp;
  return history_.forget(oldest) && history_.mark(0).stamp != first_stamp;
}

void Records::params_changed(Inputs& inputs, Ticks now, std::uint32_t stamp,
                             std::uint32_t last_burst) {
  history_.drop_unused(now, last_burst);
  add(inputs, now, stamp);
}

std::span<const double> Records::params(std::size_t record) const {
  return history_.row(record).subspan(params_);
}

void Records::add(Inputs& inputs, Ticks time, std::uint32_t stamp) {
  if (program_->drivers_vary()) {
    next_sample_ = program_->schedule().cell_end(time, cell_);
    inputs[in::kNow] = program_->schedule().clock((cell_start(time) + next_sample_) / 2);
  }
  program_->write_record_columns(inputs, words_.data());
  const std::span<const double> drivers = program_->drivers(inputs);
  std::ranges::transform(drivers.first(kForceDrivers), &words_[kDrag], real_word);
  const std::vector<Column>& integrals = program_->layer().integrals;
  for (std::size_t i = 0; i < integrals.size(); ++i) {
    words_[integrals[i].word] = real_word(drivers[kForceDrivers + i]);
  }
  auto out = std::ranges::copy(words_, history_.add(time, stamp).begin()).out;
  out = std::ranges::copy(drivers, out).out;
  std::copy(inputs.begin() + in::kParam, inputs.end(), out);
}

void Records::write(Rows rows, Ticks now, std::uint32_t* table) const {
  const LayerGraph& layer = program_->layer();
  if (history_.size() == 1 && layer.past_forces.empty()) {
    // Nothing has happened since, and no search reads its age.
    std::ranges::copy(words_, table);
    if (layer.shares_forces) Since().write(table);
    return;
  }
  Since since;
  sums_.assign(layer.integrals.size(), 0);
  Ticks end = now;
  for (std::size_t i = rows.last + 1; i-- > rows.first;) {
    const std::span<const double> record = history_.row(i);
    const Ticks start = history_.mark(i).time;
    std::uint32_t* row = table + (i - rows.first) * drivers_;
    std::ranges::transform(record.first(drivers_), row,
                           [](double word) { return static_cast<std::uint32_t>(word); });
    row[kAge] = real_word(to_seconds(now - start));
    row[kEndAge] = real_word(to_seconds(now - end));
    if (layer.shares_forces) since.write(row);
    for (std::size_t k = 0; k < sums_.size(); ++k)
      row[layer.integrals[k].word + 1] = real_word(sums_[k]);
    if (i == rows.first) break;

    const std::span<const double> drivers = record.subspan(drivers_);
    const double seconds = to_seconds(end - start);
    if (layer.shares_forces) since.extend(drivers, seconds);
    for (std::size_t k = 0; k < sums_.size(); ++k) sums_[k] += drivers[kForceDrivers + k] * seconds;
    end = start;
  }
  for (std::size_t past = 0; past < layer.past_forces.size(); ++past) {
    write_past(past, rows, now, table + layer.past_forces[past].word);
  }
}

void Records::write_past(std::size_t past, Rows rows, Ticks now, std::uint32_t* table) const {
  const auto drivers_of = [&](std::size_t i) {
    return history_.row(i).subspan(pasts_ + kForceDrivers * past, kForceDrivers);
  };
  const auto row_of = [&](std::size_t i) { return table + (i - rows.first) * drivers_; };
  const auto seconds_of = [&](std::size_t i) {
    return to_seconds((i < rows.last ? history_.mark(i + 1).time : now) - history_.mark(i).time);
  };
  std::array<double, past_row::kMoment> moment{};
  for (std::size_t i = rows.first; i <= rows.last; ++i) {
    const std::span<const double> drivers = drivers_of(i);
    std::ranges::transform(drivers, row_of(i) + past_row::kDrag, real_word);
    if (i == rows.first) continue;
    std::ranges::transform(moment, row_of(i) + past_row::kStart, real_word);
    const Response<double> r = respond(drivers[0], seconds_of(i));
    const auto push = [&](std::size_t speed, std::size_t travel, double force) {
      moment[travel] += moment[speed] * r.coast + force * r.drift;
      moment[speed] = moment[speed] * r.keep + force * r.coast;
    };
    moment[past_row::kDamping] += drivers[0] * seconds_of(i);
    push(past_row::kUnitSpeed, past_row::kUnitTravel, 1);
    for (std::size_t k = 0; k < 3; ++k)
      push(past_row::kSpeed + k, past_row::kTravel + k, drivers[k + 1]);
    std::ranges::transform(moment, row_of(i) + past_row::kEnd, real_word);
  }
  double coast = 0;
  for (std::size_t i = rows.last; i > rows.first; --i) {
    const Response<double> r = respond(drivers_of(i)[0], seconds_of(i));
    coast = r.coast + r.keep * coast;
    row_of(i)[past_row::kStart + past_row::kCoast] = real_word(coast);
    row_of(i - 1)[past_row::kEnd + past_row::kCoast] = real_word(coast);
  }
}

}  // namespace virga::particles
