// Virga's CPU path against its peers.
#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>
#include <memory>
#include <string>

#include "common/crowd.hpp"
#include "common/framing.hpp"
#include "fountain.hpp"
#include "subjects.hpp"
#include "tables.hpp"
#include "timing.hpp"
#include "verdict.hpp"

namespace virga::bench {
namespace {

constexpr double kOgreTarget = 25;

struct Heat {
  std::size_t particles;
  double plain_target;
  int rounds;  ///< Fewer where Ogre takes many seconds for each.
};
constexpr Heat kHeats[] = {{1'000, 3, 25}, {10'000, 4, 15}, {100'000, 4, 5}, {1'000'000, 4, 3}};

class VirgaFountain final : public Fountain {
 public:
  explicit VirgaFountain(std::size_t particles) : stage_(warm_fountain(particles)) {}

  void frame() override {
    must(stage_.world.advance(kStep));
    live_ = apps::evaluate_all(stage_.world, stage_.world.draw_list(camera_));
  }

  [[nodiscard]] std::size_t live() const override { return live_; }

 private:
  apps::Stage stage_;
  Camera camera_ = apps::all_seeing_camera();
  std::size_t live_ = 0;
};

struct Contender {
  const char* name;
  std::unique_ptr<Fountain> fountain;
  double best_ns = std::numeric_limits<double>::infinity();

  void run_round(std::size_t particles) {
    const double ns = median_ns([&] { fountain->frame(); }, [&] { return fountain->live(); });
    best_ns = std::min(best_ns, ns);
    const double share = static_cast<double>(fountain->live()) / static_cast<double>(particles);
    if (std::abs(share - 1) > 0.1 || !fountain->output_is_whole()) {
      throw std::runtime_error(fmt::format("{}: particles or vertices are missing", name));
    }
  }
};

/// Contenders take turns and keep their best round, so a noisy spell counts against none of them.
void run_heat(const Heat& heat) {
  const bool has_avx2 = (hwy::SupportedTargets() & HWY_AVX2) != 0;
  Contender ogre{"Ogre", make_ogre_fountain(heat.particles)};
  Contender plain{"plain loop", make_plain_fountain(heat.particles)};
  Contender virga{"Virga", std::make_unique<VirgaFountain>(heat.particles)};
  Contender avx2{"Virga, AVX2", nullptr};
  for (int round = 0; round < heat.rounds; ++round) {
    for (Contender* contender : {&ogre, &plain, &virga}) contender->run_round(heat.particles);
    if (!has_avx2) continue;
    hwy::SetSupportedTargetsForTest(HWY_AVX2);
    if (!avx2.fountain) avx2.fountain = std::make_unique<VirgaFountain>(heat.particles);
    avx2.run_round(heat.particles);
    hwy::SetSupportedTargetsForTest(0);
  }
  fmt::print("| {:>9} | {:6.1f} | {:10.2f} | {:6.2f} | {:>9} | {:>19} | {:>18} |\n",
             fmt::group_digits(heat.particles), ogre.best_ns, plain.best_ns, virga.best_ns,
             has_avx2 ? fmt::format("{:.2f}", avx2.best_ns) : "-",
             verdict(ogre.best_ns / virga.best_ns, kOgreTarget),
             verdict(plain.best_ns / virga.best_ns, heat.plain_target));
  std::fflush(stdout);
}

}  // namespace

void race_fountains() {
  fmt::print(
      "CPU path: fountain.toml on one thread, ns a frame for each live particle\n\n"
      "| Particles |   Ogre | Plain loop |  Virga | AVX2 only |        Against Ogre "
      "|   Against the loop |\n"
      "|----------:|-------:|-----------:|-------:|----------:|--------------------:"
      "|-------------------:|\n");
  for (const Heat& heat : kHeats) run_heat(heat);
}

}  // namespace virga::bench
