// LiquidFun at its best: with static pressure, and enough iterations to keep its volume. It is
// a program of its own, because it is a fork of Box2D and has the same symbols.
#include <Box2D/Box2D.h>

#include <cstdio>
#include <cstdlib>

#include "box2d_tank.hpp"
#include "lap.hpp"
#include "liquid_scenes.hpp"

namespace virga::bench {
namespace {

/// Only what flows like water pays for static pressure.
uint32 flags_of(Matter matter) {
  switch (matter) {
    case Matter::Water:
    case Matter::Oil:  // All its particles weigh the same.
      return b2_staticPressureParticle;
    case Matter::Viscous:
      return b2_staticPressureParticle | b2_viscousParticle;
    case Matter::Mixing:
      return b2_staticPressureParticle | b2_colorMixingParticle;
    case Matter::Repulsive:
      return b2_staticPressureParticle | b2_repulsiveParticle;
    case Matter::Tensile:
      return b2_tensileParticle;
    case Matter::Powder:
      return b2_powderParticle;
    case Matter::Elastic:
      return b2_elasticParticle;
    case Matter::Spring:
      return b2_springParticle;
    case Matter::Wall:
      return b2_wallParticle;
    case Matter::Barrier:
      return b2_wallParticle | b2_barrierParticle;
    case Matter::Rigid:
      break;
  }
  return 0;
}

uint32 group_flags_of(Matter matter) {
  if (matter == Matter::Rigid) return b2_solidParticleGroup | b2_rigidParticleGroup;
  return matter == Matter::Elastic || matter == Matter::Spring ? b2_solidParticleGroup : 0;
}

class LiquidFunPlay {
 public:
  explicit LiquidFunPlay(const LiquidScene& scene)
      : spacing_(scene.spacing), iterations_(scene.peer_iterations), faucet_(scene.faucet) {
    add_tank_and_crates<b2BodyDef, b2PolygonShape>(world_, scene);
    b2ParticleSystemDef def;
    def.radius = spacing_ / (2 * b2_particleStride);
    system_ = world_.CreateParticleSystem(&def);
    for (std::size_t i = 0; i < scene.lots.size(); ++i) add(scene.lots[i], i % 2 == 0);
  }

  void frame() {
    pour();
    world_.Step(kStep, kVelocityIterations, kPositionIterations, iterations_);
  }

  [[nodiscard]] std::size_t count() const { return system_->GetParticleCount(); }

 private:
  void add(const Lot& lot, bool red) {
    std::vector<b2Vec2> points;
    for (const Spot spot : lot.spots) points.emplace_back(spot.x, spot.y);
    b2ParticleGroupDef def;
    def.flags = flags_of(lot.matter);
    def.groupFlags = group_flags_of(lot.matter);
    if (lot.matter == Matter::Mixing) def.color.Set(red ? 255 : 0, 0, red ? 0 : 255, 255);
    def.particleCount = static_cast<int32>(points.size());
    def.positionData = points.data();
    system_->CreateParticleGroup(def);
  }

  void pour() {
    b2ParticleDef def;
    def.flags = flags_of(Matter::Water);
    def.velocity.Set(0, -faucet_.speed);
    def.lifetime = faucet_.lifetime;
    for (poured_ += faucet_.speed * kStep; poured_ >= spacing_;) {
      poured_ -= spacing_;
      for (int lane = 0; lane < faucet_.lanes; ++lane) {
        const float across = (lane - (faucet_.lanes - 1) / 2.0f) * spacing_;
        def.position.Set(faucet_.mouth.x + across, faucet_.mouth.y - poured_);
        system_->CreateParticle(def);
      }
    }
  }

  float spacing_;
  int iterations_;
  Faucet faucet_;
  float poured_ = 0;  ///< The length of stream that has no particles yet.
  b2World world_{b2Vec2(0, -kGravity)};
  b2ParticleSystem* system_ = nullptr;
};

}  // namespace
}  // namespace virga::bench

int main(int argc, char** argv) {
  using namespace virga::bench;
  for (const NamedScene& scene : liquid_scenes()) {
    if (argc != 4 || scene.name != argv[1]) continue;
    const int particles = std::atoi(argv[2]), frames = std::atoi(argv[3]);
    if (particles <= 0 || frames <= 0) break;
    const Lap lap = run_lap<LiquidFunPlay>(scene.make(particles), frames);
    std::printf("%g %g %g %zu\n", lap.ms, lap.wall_ms, lap.bytes, lap.count);
    return 0;
  }
  std::fputs("usage: virga_liquidfun SCENE PARTICLES FRAMES\n", stderr);
  return 2;
}
