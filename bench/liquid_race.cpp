// The liquid beside LiquidFun.
#include <fmt/format.h>
#include <hwy/targets.h>

#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "lap.hpp"
#include "liquid_play.hpp"
#include "liquid_scenes.hpp"
#include "tables.hpp"
#include "verdict.hpp"

namespace virga::bench {
namespace {

struct Size {
  int particles = 0;
  double target = 0;  ///< Times LiquidFun's speed. 0: LiquidFun would take an hour.
};

constexpr Size kSizes[] = {{2'000, 5}, {10'000, 12}, {50'000, 20}, {100'000, 30}, {1'000'000, 0}};
constexpr int kLeastThreaded = 50'000;
constexpr double kThreadTarget = 1.6, kOtherTarget = 3;
constexpr double kMostBytes = 130, kMostGrowth = 15;

/// Empty in a build without LiquidFun.
constexpr std::string_view kPeerProgram = VIRGA_LIQUIDFUN;

Lap time_virga(const LiquidScene& scene, int frames, Tasks* tasks = nullptr) {
  return run_lap<VirgaPlay>(scene, frames, tasks);
}

std::optional<Lap> time_avx2(const LiquidScene& scene, int frames) {
  if ((hwy::SupportedTargets() & HWY_AVX2) == 0) return std::nullopt;
  hwy::SetSupportedTargetsForTest(HWY_AVX2);
  const Lap lap = time_virga(scene, frames);
  hwy::SetSupportedTargetsForTest(0);
  return lap;
}

Lap time_peer(std::string_view scene, int particles, int frames) {
  const std::string command = fmt::format("'{}' {} {} {}", kPeerProgram, scene, particles, frames);
  std::FILE* output = popen(command.c_str(), "r");
  if (output == nullptr) throw std::runtime_error("cannot start " + command);
  Lap lap;
  const int read =
      std::fscanf(output, "%lg %lg %lg %zu", &lap.ms, &lap.wall_ms, &lap.bytes, &lap.count);
  if (pclose(output) != 0 || read != 4) throw std::runtime_error(command + " failed");
  return lap;
}

struct Heat {
  int particles = 0;
  std::optional<Lap> peer{}, virga{}, avx2{}, threaded{};
};

std::string ms_of(const std::optional<Lap>& lap) {
  return lap ? fmt::format("{:.3f}", lap->ms) : "-";
}

std::string limit_verdict(double value, double most, std::string_view unit) {
  return fmt::format("{:.1f}{} ({} {}{})", value, unit, value <= most ? "meets" : "MISSES", most,
                     unit);
}

class Race {
 public:
  explicit Race(const LiquidOptions& options)
      : options_(options),
        frames_(std::max(1, static_cast<int>(std::lround(options.seconds / kStep)))) {}

  void run() {
    fmt::print("Liquid: ms a frame, the mean of {} frames. Virga's includes reading positions\n",
               frames_);
    if (options_.peer && kPeerProgram.empty()) {
      fmt::print("LiquidFun is left out: VIRGA_LIQUIDFUN_LIBRARY names no copy of it\n");
    }
    fmt::print(
        "\n| Scene     | Particles | LiquidFun |   Virga | On AVX2 | Beside LiquidFun |\n"
        "|:----------|----------:|----------:|--------:|--------:|-----------------:|\n");
    std::vector<Heat> dams;
    const NamedScene& dam = liquid_scenes().front();
    for (const Size& size : kSizes) {
      if (chosen(dam.name, size.particles)) dams.push_back(run_heat(dam, size));
    }
    for (const NamedScene& other : liquid_scenes().subspan(1)) {
      for (const int particles : {2'000, 10'000}) {
        if (chosen(other.name, particles)) run_heat(other, {particles, kOtherTarget});
      }
    }
    if (!dams.empty()) print_scaling(dams);
  }

 private:
  [[nodiscard]] bool chosen(std::string_view scene, int particles) const {
    const auto allows = [](const auto& list, const auto& item) {
      return list.empty() || std::ranges::find(list, item) != list.end();
    };
    return allows(options_.scenes, scene) && allows(options_.sizes, particles);
  }

  /// Contenders take turns and keep their best round, so a noisy spell counts against none of them.
  Heat run_heat(const NamedScene& named, const Size& size) {
    const LiquidScene scene = named.make(size.particles);
    const auto keep = [](std::optional<Lap>& best, const std::optional<Lap>& lap) {
      if (lap && (!best || lap->wall_ms < best->wall_ms)) best = lap;
    };
    Heat heat{size.particles};
    for (int round = 0; round < options_.rounds; ++round) {
      if (options_.peer && !kPeerProgram.empty() && size.target > 0) {
        keep(heat.peer, time_peer(named.name, size.particles, frames_));
      }
      keep(heat.virga, time_virga(scene, frames_));
      keep(heat.avx2, time_avx2(scene, frames_));
      if (size.particles >= kLeastThreaded) {
        keep(heat.threaded, time_virga(scene, frames_, make_thread_pool(2).get()));
      }
    }
    fmt::print("| {:9} | {:>9} | {:>9} | {:>7} | {:>7} | {:>16} |\n", named.name,
               fmt::group_digits(heat.virga->count), ms_of(heat.peer), ms_of(heat.virga),
               ms_of(heat.avx2),
               heat.peer ? verdict(heat.peer->ms / heat.virga->ms, size.target) : "-");
    std::fflush(stdout);
    return heat;
  }

  static void print_scaling(const std::vector<Heat>& dams) {
    fmt::print(
        "\nThe dam break: two threads by the clock, and bytes a particle as the allocator has "
        "them\n\n"
        "| Particles | Two threads |        Beside one | LiquidFun, bytes |      Virga, bytes "
        "| By statistics() |\n"
        "|----------:|------------:|------------------:|-----------------:|------------------:"
        "|----------------:|\n");
    for (const auto& [particles, peer, virga, avx2, threaded] : dams) {
      fmt::print("| {:>9} | {:>11} | {:>17} | {:>16} | {:>17} | {:15.1f} |\n",
                 fmt::group_digits(virga->count),
                 threaded ? fmt::format("{:.3f}", threaded->wall_ms) : "-",
                 threaded ? verdict(virga->wall_ms / threaded->wall_ms, kThreadTarget) : "-",
                 peer ? fmt::format("{:.1f}", peer->bytes) : "-",
                 limit_verdict(virga->bytes, kMostBytes, ""), virga->claimed_bytes);
    }
    const auto tenth = std::ranges::find(dams, 100'000, &Heat::particles);
    const auto million = std::ranges::find(dams, 1'000'000, &Heat::particles);
    if (tenth == dams.end() || million == dams.end()) return;
    fmt::print("\nA million particles beside 100,000: {}\n",
               limit_verdict(million->virga->ms / tenth->virga->ms, kMostGrowth, "x"));
  }

  const LiquidOptions& options_;
  int frames_;
};

}  // namespace

std::vector<std::string> liquid_scene_names() {
  std::vector<std::string> names;
  for (const NamedScene& scene : liquid_scenes()) names.emplace_back(scene.name);
  return names;
}

std::vector<int> liquid_sizes() {
  std::vector<int> sizes;
  for (const Size& size : kSizes) sizes.push_back(size.particles);
  return sizes;
}

void race_liquids(const LiquidOptions& options) { Race(options).run(); }

}  // namespace virga::bench
