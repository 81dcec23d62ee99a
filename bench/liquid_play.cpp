#include "liquid_play.hpp"

#include "box2d_tank.hpp"
#include "must.hpp"
#include "timing.hpp"

namespace virga::bench {
namespace {

using liquid::SubstanceId;

SubstanceId substance_of(Matter matter, liquid::Liquid& liquid) {
  switch (matter) {
    case Matter::Oil:
      return SubstanceId::Oil;
    case Matter::Viscous:
      return SubstanceId::Honey;
    case Matter::Tensile:
      return must(liquid.add_substance({.name = "tensile", .tension = 0.5f}));
    case Matter::Powder:
      return SubstanceId::Sand;
    case Matter::Mixing:
      return SubstanceId::Paint;
    case Matter::Repulsive:
      return must(liquid.add_substance({.name = "repulsive", .repulsion = 0.5f}));
    case Matter::Elastic:
      return SubstanceId::Jelly;
    case Matter::Spring:
      return SubstanceId::Spring;
    case Matter::Rigid:
      return SubstanceId::Stone;
    case Matter::Wall:
      return SubstanceId::Wall;
    case Matter::Barrier:
      return must(
          liquid.add_substance({.name = "barrier", .form = liquid::Form::Fixed, .barrier = true}));
    case Matter::Water:
      break;
  }
  return SubstanceId::Water;
}

}  // namespace

VirgaPlay::VirgaPlay(const LiquidScene& scene, Tasks* tasks)
    : liquid_(must(liquid::Liquid::create(
          {.spacing = scene.spacing, .gravity = {0, -kGravity}, .tasks = tasks}))) {
  if (scene.crates.empty()) {
    must(liquid_.add_solid(
        liquid::Chain{{{0, 0}, {kTankSide, 0}, {kTankSide, kTankSide}, {0, kTankSide}}, true}));
  } else {
    world_ = std::make_unique<b2World>(b2Vec2(0, -kGravity));
    add_tank_and_crates<b2BodyDef, b2PolygonShape>(*world_, scene);
    link_.emplace(liquid_, *world_);
  }
  for (std::size_t i = 0; i < scene.lots.size(); ++i) add(scene.lots[i], i % 2 == 0);
  if (const Faucet& faucet = scene.faucet; faucet.lanes > 0) {
    must(liquid_.add_tap({.position = {faucet.mouth.x, faucet.mouth.y},
                          .velocity = {0, -faucet.speed},
                          .rate = faucet.lanes * faucet.speed / scene.spacing,
                          .stuff = {.lifetime = faucet.lifetime}}));
  }
}

void VirgaPlay::add(const Lot& lot, bool red) {
  std::vector<Vec2> points;
  for (const Spot spot : lot.spots) points.push_back({spot.x, spot.y});
  liquid::Stuff stuff{.substance = substance_of(lot.matter, liquid_)};
  if (lot.matter == Matter::Mixing) stuff.color = red ? Color{1, 0, 0, 1} : Color{0, 0, 1, 1};
  if (is_grouped(lot.matter)) stuff.group = liquid_.add_group();
  if (must(liquid_.add(points, {stuff})).count != points.size()) {
    throw std::runtime_error("the liquid left out some of a scene's particles");
  }
}

void VirgaPlay::frame() {
  if (link_) {
    must(link_->step());
    world_->Step(kStep, kVelocityIterations, kPositionIterations);
  } else {
    liquid_.step();
  }
  static_cast<void>(liquid_.positions());
}

}  // namespace virga::bench
