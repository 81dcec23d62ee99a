// The rules. Box2D moves the bodies, and Virga is the water and all that is seen.
#pragma once

#include <random>
#include <virga/box2d_v2.hpp>
#include <virga/virga.hpp>

struct Effects {
  virga::EffectId bay, crate, keg, tug, star, splash, blast, sparkle, score;

  /// They are drawn in the order loaded.
  static virga::Result<Effects> load(virga::World& world, const std::string& folder);
};

struct Controls {
  int ahead = 0;  ///< -1 is left, and 1 right.
  bool leap = false, dive = false;
};

class Game {
 public:
  static constexpr double kTick = 1 / 60.0;

  Game(virga::World& world, const Effects& effects);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game();

  virga::Status tick(const Controls& controls);
  [[nodiscard]] virga::Camera camera() const;

 private:
  /// A body, and the effect that shows it.
  struct Thing {
    b2Body* body = nullptr;
    virga::InstanceId look{};
  };
  struct Star {
    b2Vec2 place{};
    virga::InstanceId look{};
  };

  Thing add_thing(virga::EffectId effect, b2Vec2 place, const b2Shape& shape, float density);
  float between(float low, float high);
  void steer(const Controls& controls);
  void burst(virga::InstanceId effect, b2Vec2 place, std::uint32_t count, const char* layer = "");
  void splash();
  void blow_up(const Thing& keg);
  void gather_stars();
  void show();

  virga::World& world_;
  virga::InstanceId bay_, splash_, blast_, sparkle_, score_;
  virga::liquid::Liquid& water_;
  b2World physics_{{0, -10}};
  virga::box2d_v2::Link link_;
  Thing tug_;
  std::vector<Thing> crates_, kegs_;
  std::vector<Star> stars_;
  std::mt19937 random_{std::random_device()()};
  int gathered_ = 0;
  float day_ = 0;   ///< From 0 to 1, at sunset.
  float rest_ = 0;  ///< Seconds until it can leap again.
  float heading_ = 1, eye_ = 0;
};
