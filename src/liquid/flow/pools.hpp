// Connected bodies of liquid, and how much each may swell or shrink in a step. A sealed one cannot
// at all, or the pressure would have no solution; one with a small outlet is let out gently, so
// that crushed or overfilled liquid yields and does not explode.
#pragma once

#include <cstdint>
#include "base/memory.hpp"

#include "liquid/flow/coupling.hpp"
#include "liquid/flow/step.hpp"

namespace virga::liquid {

/// What the pressure equations say of one line. The sets have a bit for each node.
struct LineSummary {
  /// Sources are whole multiples of this, so that their sums are exact.
  static constexpr float kSourceUnit = 1.0f / (1 << 16);

  std::uint16_t liquid = 0;
  std::uint16_t right = 0, up = 0;  ///< Linked to the liquid node there.
  std::uint16_t outlet = 0;         ///< Linked to the air.
  std::int32_t source = 0;          ///< The sum over its nodes.
};

class Pools {
 public:
  struct Equations {
    std::span<const LineSummary> lines;
    std::span<const std::uint16_t> loose;  ///< Nodes that have let go of a wall.
    const float* source = nullptr;         ///< The part of `supply` that restores the density.
    float* supply = nullptr;               ///< The right-hand side.
  };

  struct Verdict {
    std::size_t nodes = 0;  ///< That are liquid.
    /// The most speed that the pressure may give any liquid; 0 if nothing is squeezing any.
    float top_speed = 0;
  };

  /// Takes from each pool's supply what it has no room for.
  Verdict balance(const Step& step, const Coupling& coupling, const Equations& equations);
  [[nodiscard]] std::size_t bytes() const { return bytes_of(first_run_, parents_, pools_); }

 private:
  struct Pool {
    std::uint32_t nodes = 0, outlets = 0;
    bool loose = false;
    std::int64_t source = 0;
    double driven = 0, floated = 0;  ///< What bodies without and with mass sweep into it.
    float wall_speed = 0;
    Vec2 piston{};          ///< The net area of the bodies with mass: zero if they are all under.
    float excess = 0;       ///< To take from each node.
    bool floating = false;  ///< Whether nothing fixes the level of its pressure.
    float least_pressure = 0;

    [[nodiscard]] double swell() const {
      return static_cast<double>(source) * LineSummary::kSourceUnit;
    }
    /// Works out `excess` and `floating`.
    void judge(float pace);
  };

  void label(const Lines& lines, std::span<const LineSummary> summaries);
  std::uint32_t root(std::uint32_t run);
  [[nodiscard]] std::uint32_t run_at(const LineSummary& summary, std::size_t line, int lane) const;
  template <class Visit>
  void each_run(std::span<const LineSummary> summaries, const Visit& visit);
  [[nodiscard]] Verdict verdict(float pace) const;
  void add_walls(const Coupling& coupling, std::span<const LineSummary> summaries);

  /// A run is a stretch of linked nodes within one line.
  Array<std::uint32_t> first_run_;
  Array<std::uint32_t> parents_;  ///< Of each run; in the end, its pool.
  Array<Pool> pools_;
};

}  // namespace virga::liquid
