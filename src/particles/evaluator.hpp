// Runs a layer's kernels over a table, on one thread or several.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/memory.hpp"
#include "expr/kernel.hpp"
#include "particles/memo.hpp"
#include "particles/program.hpp"
#include "particles/table.hpp"
#include "virga/draw_list.hpp"
#include "virga/host.hpp"

namespace virga::particles {

/// The outputs that a read-back holds for each candidate, in order.
inline constexpr std::array<std::uint8_t, 16> kReadOutputs{
    out::kAlive,    out::kId,           out::kAge,          Sprites::Rotation,
    Sprites::X,     Sprites::Y,         Sprites::Z,         Sprites::Width,
    out::kVelocity, out::kVelocity + 1, out::kVelocity + 2, Sprites::Height,
    out::kColor,    out::kColor + 1,    out::kColor + 2,    out::kColor + 3};

class Evaluator {
 public:
  explicit Evaluator(Tasks* tasks) : tasks_(tasks) {}

  /// The world has advanced.
  void next_frame() { memo_.next_frame(); }

  /// The live particles in drawing order, valid until the next call. `to_eye` is the direction in
  /// which depth falls.
  const Sprites& sprites(const Program& program, const Table& listed, Vec3 to_eye);
  /// Gives the same to `take` a block at a time, while that is in the cache; its arrays can be read
  /// in whole groups. False, with nothing done, if they must be sorted or threads would share them.
  bool stream(const Program& program, const Table& listed, Memo& memo,
              const std::function<void(const Sprites&)>& take);
  /// Takes every candidate's state through the table's elapsed time, at its run's `place`.
  void step(const Program& program, const Table& table, State& state);
  /// Gives reports, as a step of a layer that has any does too.
  void report(const Program& program, const Table& table);
  /// Calls `visit` with each of the last that is wanted, in the order of the candidates.
  template <class Visit>
  void each_report(const Visit& visit) const {
    for (const Part& part : std::span(parts_).first(used_parts_)) {
      for (const ReportWords& words : part.reports) visit(std::bit_cast<Report>(words));
    }
  }
  /// `kReadOutputs` of the first candidate, then of the second, and so on.
  std::vector<std::uint32_t> read(const Program& program, const Table& listed);

  /// For tables that are evaluated as soon as they are made.
  Table& scratch_table() { return scratch_table_; }
  Table& step_table() { return step_table_; }

 private:
  using Sink = expr::Machine::Sink;
  using ReportWords = std::array<std::uint32_t, kReportWords + 1>;

  /// Runs that one kernel serves.
  struct Stretch {
    std::size_t first_run;
    std::uint32_t first, end;  ///< Candidates.
    std::uint32_t needs;
    const expr::Kernel* kernel = nullptr;
  };

  /// One thread's share of the candidates.
  struct Part {
    expr::Machine machine;
    std::uint32_t first = 0, end = 0;
    std::size_t run = 0;            ///< The first in the present block.
    std::size_t at = 0, limit = 0;  ///< Its share of the output.
    Array<ReportWords> reports;

    /// From the block that has just been run, whose first candidate is `start`.
    void take_reports(std::uint32_t start);
  };

  /// Is called when a block of candidates has been run.
  using Take = std::function<void(Part& part, std::uint32_t first, std::uint32_t end)>;

  /// The table itself, or one like it after the steps that were left to a renderer.
  const Table& up_to_date(const Program& program, const Table& table);
  void plan(const Table& table);
  void run(const Program& program, const Table& table, Purpose purpose, const Take& take);
  void run_stretch(Part& part, const Program& program, const Table& table, const Stretch& stretch,
                   const Take& take, Memo* memo = nullptr) const;
  std::size_t keep_alive(const Program& program, const Table& table);
  void reorder(const Program& program, Vec3 to_eye);

  Tasks* tasks_;
  Array<Stretch> stretches_;
  Array<Part> parts_;
  std::size_t used_parts_ = 1;
  Array<Sink> sinks_;
  Array<std::uint32_t> planes_;
  Array<std::uint64_t> order_, order_scratch_;
  Array<std::uint32_t> plane_scratch_;
  Sprites sprites_;
  Memo memo_;
  Table scratch_table_, step_table_, caught_up_;
};

}  // namespace virga::particles
