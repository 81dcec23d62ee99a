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
#include "lap.hpp"
#include "subjects.hpp"
#include "tables.hpp"
#include "timing.hpp"
#include "verdict.hpp"
#include "virga/plain.hpp"

namespace virga::bench {
namespace {

constexpr double kOgreTarget = 25;
constexpr double kRoughOgreTarget = 15, kRoughPlainTarget = 2;

struct Heat {
  std::size_t particles;
  double plain_target;
  int rounds;  ///< Fewer where Ogre takes many seconds for each.
};
constexpr Heat kHeats[] = {{1'000, 3, 25}, {10'000, 4, 15}, {100'000, 4, 5}, {1'000'000, 4, 3}};

class VirgaFountain final : public Fountain {
 public:
  VirgaFountain(std::size_t particles, Kind kind) : stage_(warm_fountain(particles, kind)) {}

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

/// Writes four vertices for each particle, as the peers do.
class VertexFountain final : public Fountain {
 public:
  explicit VertexFountain(std::size_t particles) : stage_(warm_fountain(particles)) {}

  void frame() override {
    must(stage_.world.advance(kStep));
    live_ = must(builder_.build(stage_.world, camera_, {1920, 1080})).vertices.size() / 4;
  }

  [[nodiscard]] std::size_t live() const override { return live_; }

 private:
  apps::Stage stage_;
  plain::Builder builder_;
  Camera camera_ = Camera::look_at({9, 2, 18}, {0, -4, 0}, 14, 16.0f / 9);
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
void run_heat(const Heat& heat, Kind kind) {
  const bool rough = kind == Kind::Rough;
  const bool has_avx2 = (hwy::SupportedTargets() & HWY_AVX2) != 0;
  Contender ogre{"Ogre", make_ogre_fountain(heat.particles, kind)};
  Contender plain{"plain loop", make_plain_fountain(heat.particles, kind)};
  Contender virga{"Virga", std::make_unique<VirgaFountain>(heat.particles, kind)};
  Contender avx2{"Virga, AVX2", nullptr};
  for (int round = 0; round < heat.rounds; ++round) {
    for (Contender* contender : {&ogre, &plain, &virga}) contender->run_round(heat.particles);
    if (!has_avx2) continue;
    hwy::SetSupportedTargetsForTest(HWY_AVX2);
    if (!avx2.fountain) avx2.fountain = std::make_unique<VirgaFountain>(heat.particles, kind);
    avx2.run_round(heat.particles);
    hwy::SetSupportedTargetsForTest(0);
  }
  fmt::print("| {:>9} | {:6.1f} | {:10.2f} | {:6.2f} | {:>9} | {:>19} | {:>18} |\n",
             fmt::group_digits(heat.particles), ogre.best_ns, plain.best_ns, virga.best_ns,
             has_avx2 ? fmt::format("{:.2f}", avx2.best_ns) : "-",
             verdict(ogre.best_ns / virga.best_ns, rough ? kRoughOgreTarget : kOgreTarget),
             verdict(plain.best_ns / virga.best_ns, rough ? kRoughPlainTarget : heat.plain_target));
  std::fflush(stdout);
}

void run_heats(const char* title, Kind kind) {
  fmt::print(
      "{} on one thread, ns a frame for each live particle\n\n"
      "| Particles |   Ogre | Plain loop |  Virga | AVX2 only |        Against Ogre "
      "|   Against the loop |\n"
      "|----------:|-------:|-----------:|-------:|----------:|--------------------:"
      "|-------------------:|\n",
      title);
  for (const Heat& heat : kHeats) run_heat(heat, kind);
}

}  // namespace

void race_fountains() { run_heats("CPU path: fountain.toml", Kind::Smooth); }

void race_vertices() {
  constexpr double kTarget = 2;
  fmt::print(
      "Plain vertices: fountain.toml on one thread, ns a frame for each live particle\n\n"
      "| Particles | Plain loop |  Virga |   Against the loop |\n"
      "|----------:|-----------:|-------:|-------------------:|\n");
  for (const Heat& heat : kHeats) {
    Contender plain{"plain loop", make_plain_fountain(heat.particles, Kind::Smooth)};
    Contender virga{"Virga", std::make_unique<VertexFountain>(heat.particles)};
    for (int round = 0; round < heat.rounds; ++round) {
      for (Contender* contender : {&plain, &virga}) contender->run_round(heat.particles);
    }
    fmt::print("| {:>9} | {:10.2f} | {:6.2f} | {:>18} |\n", fmt::group_digits(heat.particles),
               plain.best_ns, virga.best_ns, verdict(plain.best_ns / virga.best_ns, kTarget));
    std::fflush(stdout);
  }
}

void race_stepped_fountains() {
  run_heats("Stepped: the fountain with a floor and jitter,", Kind::Rough);
  constexpr std::size_t kParticles = 1'000'000;
  const double before = heap_bytes();
  VirgaFountain fountain(kParticles, Kind::Rough);
  const double state = heap_bytes();
  fountain.frame();
  const auto live = static_cast<double>(fountain.live());
  fmt::print(
      "\nBytes a live particle: {:.1f} of state, and {:.1f} of sprites, which all layers share\n",
      (state - before) / live, (heap_bytes() - state) / live);
}

}  // namespace virga::bench
