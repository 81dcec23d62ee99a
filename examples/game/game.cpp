#include "game.hpp"

#include <algorithm>
#include <cmath>

namespace {

// In metres and seconds. effects/bay.toml fills the same bay.
constexpr float kShore = 7, kSeaLevel = 1.5f, kViewHeight = 5, kViewWidth = kViewHeight * 16 / 9;
constexpr float kDayLength = 60, kStep = Game::kTick;
constexpr int kStars = 20;

virga::Transform place_of(b2Vec2 at, float radians = 0) {
  return {{at.x, at.y, 0}, virga::Quat::about_z(radians * 180 / b2_pi)};
}

}  // namespace

virga::Result<Effects> Effects::load(virga::World& world, const std::string& folder) {
  Effects all;
  for (const auto& [id, name] : {std::pair(&all.bay, "bay"),
                                 {&all.crate, "crate"},
                                 {&all.keg, "keg"},
                                 {&all.tug, "tug"},
                                 {&all.star, "star"},
                                 {&all.splash, "splash"},
                                 {&all.blast, "blast"},
                                 {&all.sparkle, "sparkle"},
                                 {&all.score, "score"}}) {
    const auto effect = world.load(folder + name + ".toml");
    if (!effect) return effect.error();
    *id = *effect;
  }
  return all;
}

Game::Game(virga::World& world, const Effects& effects)
    : world_(world),
      bay_(world.play(effects.bay, {.seed = 5})),
      splash_(world.play(effects.splash)),
      blast_(world.play(effects.blast)),
      sparkle_(world.play(effects.sparkle)),
      score_(world.play(effects.score)),
      water_(**world.liquid(bay_)),
      link_(water_, physics_, {.filter = [](b2Fixture* shape) {
              // The bay has walls of its own for the water, out of sight.
              const bool floats = shape->GetBody()->GetType() == b2_dynamicBody;
              return virga::box2d_v2::Treatment{.solid = floats, .report = true};
            }}) {
  world_.set_host_ticks(water_, true);

  const b2Vec2 corners[] = {{-kShore, 0}, {-kShore, 30}, {kShore, 30}, {kShore, 0}};
  b2ChainShape walls;
  walls.CreateLoop(corners, 4);
  const b2BodyDef fixed;
  physics_.CreateBody(&fixed)->CreateFixture(&walls, 0);

  const b2Vec2 hull[] = {{-0.68f, 0.17f}, {-0.48f, -0.2f}, {0.48f, -0.2f}, {0.68f, 0.17f}};
  b2PolygonShape shape;
  shape.Set(hull, 4);
  tug_ = add_thing(effects.tug, {-1, kSeaLevel + 0.3f}, shape, 0.36f);
  shape.SetAsBox(0.24f, 0.16f, {0, 0.33f}, 0);
  tug_.body->CreateFixture(&shape, 0.08f);

  shape.SetAsBox(0.19f, 0.19f);
  for (const float x : {-5.0f, -3.1f, 2.7f, 3.2f, 6.0f}) {
    crates_.push_back(add_thing(effects.crate, {x, between(1.8f, 3)}, shape, 0.3f));
  }
  b2CircleShape round;
  round.m_radius = 0.17f;
  for (const float x : {-4.0f, 4.3f}) kegs_.push_back(add_thing(effects.keg, {x, 2}, round, 0.4f));

  for (const b2Vec2 at : {b2Vec2{1.2f, 1.85f}, {-2.8f, 3}, {3.6f, 0.8f}}) {
    stars_.push_back({at, world_.play(effects.star, {.position = {at.x, at.y, 0}})});
  }
}

Game::~Game() {
  for (const auto id : {bay_, splash_, blast_, sparkle_, score_, tug_.look}) world_.remove(id);
  for (const Thing& crate : crates_) world_.remove(crate.look);
  for (const Thing& keg : kegs_) world_.remove(keg.look);
  for (const Star& star : stars_) world_.remove(star.look);
}

Game::Thing Game::add_thing(virga::EffectId effect, b2Vec2 place, const b2Shape& shape,
                            float density) {
  b2BodyDef def;
  def.type = b2_dynamicBody;
  def.position = place;
  def.angularDamping = 1;
  b2Body* body = physics_.CreateBody(&def);
  body->CreateFixture(&shape, density);
  return {body, world_.play(effect, {.position = {place.x, place.y, 0}})};
}

float Game::between(float low, float high) {
  return std::uniform_real_distribution(low, high)(random_);
}

virga::Status Game::tick(const Controls& controls) {
  if (virga::Status pushed = link_.push(); !pushed) return pushed;
  if (virga::Status stepped = world_.step(water_); !stepped) return stepped;
  link_.pull();
  steer(controls);
  physics_.Step(kStep, 8, 3);

  splash();
  for (b2ContactEdge* edge = tug_.body->GetContactList(); edge != nullptr; edge = edge->next) {
    const auto keg = std::ranges::find(kegs_, edge->other, &Thing::body);
    if (keg != kegs_.end() && edge->contact->IsTouching()) blow_up(*keg);
  }
  if (gathered_ < kStars && day_ < 1) {
    gather_stars();
    day_ += kStep / kDayLength;
  } else {
    // Night falls either way, but only a winner gets fireworks.
    day_ = std::min(day_ + kStep / 5, 1.2f);
    if (gathered_ >= kStars && between(0, 1) < 0.04f) {
      world_.set(sparkle_, "hue", between(0, 1));
      burst(sparkle_, {eye_ + between(-3.5f, 3.5f), between(3, 4.5f)}, 160);
    }
  }
  show();
  return world_.advance(kTick);
}

void Game::steer(const Controls& controls) {
  b2Body& tug = *tug_.body;
  const auto push = water_.push(link_.id_of(&tug));
  const bool afloat = push && push->impulse.y > 2 * tug.GetMass() * kStep;
  const auto ahead = static_cast<float>(controls.ahead);
  const float thrust = std::abs(tug.GetLinearVelocity().x) < 3.5f ? (afloat ? 9.0f : 3.0f) : 0.0f;
  tug.ApplyForceToCenter(tug.GetMass() * b2Vec2{thrust * ahead, controls.dive ? -30.0f : 0}, true);
  // It rights itself, with its bow a little up.
  const float lean = std::remainder(tug.GetAngle() - 0.2f * ahead, 2 * b2_pi);
  tug.ApplyTorque(-tug.GetInertia() * (60 * lean + 6 * tug.GetAngularVelocity()), true);

  rest_ -= kStep;
  if (controls.leap && afloat && rest_ < 0) {
    rest_ = 0.8f;
    tug.SetLinearVelocity({tug.GetLinearVelocity().x, 7});
    burst(splash_, tug.GetPosition() - b2Vec2{0, 0.15f}, 40, "drops");
  }
  if (controls.ahead != 0) heading_ = ahead;
  world_.set(tug_.look, "heading", heading_);
  world_.set(tug_.look, "throttle", std::abs(ahead));
}

void Game::burst(virga::InstanceId effect, b2Vec2 place, std::uint32_t count, const char* layer) {
  world_.teleport(effect, place_of(place));
  world_.burst(effect, count, layer);
}

void Game::splash() {
  const auto hits = water_.events().contacts;
  const auto hardest = std::ranges::max_element(hits, {}, &virga::liquid::ContactEvent::speed);
  if (hardest == hits.end() || hardest->speed < 1.5f || hardest->point.y < kSeaLevel - 0.3f) return;
  const b2Vec2 at{hardest->point.x, hardest->point.y};
  burst(splash_, at, static_cast<std::uint32_t>(3 * hardest->speed), "drops");
  burst(splash_, at, 1, "mist");
}

void Game::blow_up(const Thing& keg) {
  const b2Vec2 at = keg.body->GetPosition();
  burst(blast_, at, 14, "smoke");
  burst(blast_, at, 24, "fire");
  burst(blast_, at, 90, "sparks");
  const auto thrown = water_.explode({at.x, at.y - 0.3f}, 1, 7);
  if (thrown) burst(splash_, at, *thrown / 8, "drops");
  for (b2Body* body = physics_.GetBodyList(); body != nullptr; body = body->GetNext()) {
    const b2Vec2 away = body->GetPosition() - at;
    if (away.Length() < 1.5f) body->SetLinearVelocity({2 * away.x, 8});
  }
  // The next one falls from the sky, on the other side of the bay.
  keg.body->SetTransform({std::copysign(between(2, kShore - 1), -at.x), 9}, 0);
  keg.body->SetLinearVelocity({0, 0});
  world_.teleport(keg.look, place_of(keg.body->GetPosition()));
}

void Game::gather_stars() {
  const b2Vec2 tug = tug_.body->GetWorldPoint({0, 0.1f});
  for (Star& star : stars_) {
    if (b2Distance(star.place, tug) > 0.65f) continue;
    ++gathered_;
    burst(sparkle_, star.place, 60);
    while (b2Distance(star.place, tug) < 2) {
      star.place = {between(0.8f - kShore, kShore - 0.8f), between(0.6f, 3.5f)};
    }
    world_.teleport(star.look, place_of(star.place));
  }
}

void Game::show() {
  const float dusk = std::clamp(2.5f * day_ - 1.8f, 0.0f, 1.0f);
  const virga::Color light{1 - 0.35f * dusk, 1 - 0.5f * dusk, 1 - 0.35f * dusk};
  const auto place = [&](const Thing& thing) {
    world_.move(thing.look, place_of(thing.body->GetPosition(), thing.body->GetAngle()));
    world_.set_tint(thing.look, light);
  };
  place(tug_);
  std::ranges::for_each(crates_, place);
  std::ranges::for_each(kegs_, place);
  world_.set(bay_, "day", day_);
  world_.set(bay_, "light", light);

  constexpr float kPan = kShore - kViewWidth / 2;
  eye_ += (std::clamp(tug_.body->GetPosition().x, -kPan, kPan) - eye_) * 3 * kStep;
  world_.teleport(score_, place_of({eye_, kViewHeight - 0.35f}));
  world_.set(score_, "stars", static_cast<float>(gathered_));
  world_.set(score_, "day", day_);
}

virga::Camera Game::camera() const {
  return virga::Camera::flat({eye_, kViewHeight / 2}, kViewHeight, kViewWidth / kViewHeight);
}
