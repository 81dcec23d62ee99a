// The history of a layer's params, and of the forces and rates that all its particles share. With
// it a particle keeps the values of its birth, and feels each later force for just as long as that
// force was on.
#pragma once

#include "base/memory.hpp"
#include "particles/history.hpp"
#include "particles/program.hpp"

namespace virga::particles {

class Records {
 public:
  /// The params have always been `inputs`. Forces that vary with time are known back to `oldest`.
  void reset(const Program& program, Inputs& inputs, Ticks oldest);
  /// Samples forces that vary with time up to `now`, and forgets what ended before `oldest`.
  /// Returns whether the params that it remembers are now fewer.
  bool advance(Inputs& inputs, Ticks oldest, Ticks now);
  void params_changed(Inputs& inputs, Ticks now, std::uint32_t stamp, std::uint32_t last_burst);

  /// Whether it has one record, and will have no other until the params change.
  [[nodiscard]] bool is_steady() const { return next_sample_ == kNever && history_.size() == 1; }
  [[nodiscard]] const History<double>& history() const { return history_; }
  /// The params of a record: the inputs from `in::kParam` on.
  [[nodiscard]] std::span<const double> params(std::size_t record) const;

  /// Writes `rows` as they stand at `now`, at which the last of them must be in force.
  void write(Rows rows, Ticks now, std::uint32_t* table) const;

 private:
  void add(Inputs& inputs, Ticks time, std::uint32_t stamp);
  void write_past(std::size_t past, Rows rows, Ticks now, std::uint32_t* table) const;
  [[nodiscard]] Ticks cell_start(Ticks time) const {
    return program_->schedule().cell_start(time, cell_);
  }

  const Program* program_ = nullptr;
  /// A row is the record's words as they were made, then the drivers, the last of which are
  /// those of past forces, and then the params.
  History<double> history_;
  std::size_t drivers_ = 0, pasts_ = 0, params_ = 0;  ///< Where those start in a row.
  Ticks cell_ = kStep;                                ///< How often forces that vary are sampled.
  Ticks next_sample_ = kNever;
  Array<std::uint32_t> words_;
  mutable Array<double> sums_;
};

}  // namespace virga::particles
