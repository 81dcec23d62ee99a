// Seeded games played through the public API, with every kind of call and extreme settings. Set
// VIRGA_GAMES to play more of them.
#include <cstdlib>

#include "flow_support.hpp"

namespace virga::liquid::test {
namespace {

/// Everything happens in a closed tank of no thickness. Lengths are drawn in spacings, and speeds
/// in spacings a tick. Braces keep the order of the draws the same for every compiler.
class Game {
 public:
  /// `half` is half the tank's side.
  Game(std::uint64_t seed, float half, Tasks* tasks)
      : dice_(seed), half_(half), liquid_(must(Liquid::create(random_def(tasks)))) {
    if (chance(3)) center_ = dice_.within(2e5 * spacing_);
    const Vec2 low = center_ - Vec2{half, half} * spacing_;
    const Vec2 high = center_ + Vec2{half, half} * spacing_;
    must(liquid_.add_solid(walls(low.x, low.y, high.x, high.y), {.report = true}));
    for (int i = 0; i < 5; ++i) must(liquid_.add_substance(random_substance(std::to_string(i))));
    with_blobs_ = chance(3);
    const float depth = dice_.between(0.3, 1) * (high.y - low.y);
    must(liquid_.fill(
        box(low.x + spacing_, low.y + spacing_, high.x - spacing_, low.y + depth - spacing_),
        {stuff()}));
  }

  Liquid& liquid() { return liquid_; }

  /// It asks the liquid nothing, so that a game can be played with no query at all.
  void turn() {
    while (chance(2)) {
      constexpr std::array kMoves{&Game::make,  &Game::plumb, &Game::edit, &Game::regroup,
                                  &Game::build, &Game::drive, &Game::dig};
      (this->*pick(kMoves))();
    }
    liquid_.step();
  }

  /// Far from the origin, a float is coarser than the gap that particles keep from a wall.
  [[nodiscard]] bool in_tank(Vec2 p) const {
    const float reach = (half_ + 0.05f) * spacing_;
    return std::abs(p.x - center_.x) <= reach && std::abs(p.y - center_.y) <= reach;
  }
  [[nodiscard]] const std::vector<BodyId>& bodies() const { return bodies_; }
  Vec2 place(Dice& dice) const { return center_ + dice.within(0.7 * half_ * spacing_); }

 private:
  bool chance(int one_in) { return dice_.below(one_in) == 0; }
  template <class List>
  typename List::value_type pick(const List& list) {
    return list.empty() ? typename List::value_type{} : list[dice_.below(list.size())];
  }
  float one_of(std::initializer_list<float> values) { return pick(std::vector(values)); }
  template <class Id>
  Id take(std::vector<Id>& ids) {
    const Id id = pick(ids);
    std::erase(ids, id);
    return id;
  }

  LiquidDef random_def(Tasks* tasks) {
    spacing_ = one_of({0.02f, 0.02f, 0.05f, 1e-3f, 1, 300});
    tick_ = one_of({1 / 60.f, 1 / 60.f, 1 / 30.f, 1 / 15.f, 1 / 1000.f});
    return {.spacing = spacing_,
            .gravity = gravity(),
            .units = spacing_ / one_of({0.02f, 0.02f, 0.002f, 0.5f}),
            .tick = tick_,
            .max_count = chance(4) ? static_cast<std::uint32_t>(2 * half_ * half_) : kMaxCount,
            .displace_oldest = chance(2),
            .report_removals = true,
            .tasks = tasks};
  }
  Substance random_substance(const std::string& name) {
    return {.name = name,
            .density = one_of({0.05f, 1, 20}),
            .viscosity = one_of({0, 0, 0.01f, 100}),
            .tension = one_of({0, 1}),
            .friction = one_of({0, 0, 2}),
            .mixing = one_of({0, 1}),
            .repulsion = one_of({0, 0, 1})};
  }

  Vec2 gravity() {
    const float strength = one_of({0, 0.14f, 0.14f, 0.14f, 3, 100}) * spacing_ / (tick_ * tick_);
    return (chance(3) ? dice_.within(1) : Vec2{0, -1}) * strength;
  }
  Vec2 place() { return place(dice_); }
  Vec2 velocity() { return dice_.within(one_of({0.1f, 1, 3, 40, 1e4}) * spacing_ / tick_); }
  float spin() { return one_of({0, 0, 2, -20, 1e4}) / tick_; }
  Pose pose() { return {place(), dice_.between(-360, 360)}; }
  SubstanceId substance() {
    constexpr int kFluids = static_cast<int>(Jelly), kBuiltIn = static_cast<int>(Wall) + 1;
    const int id = dice_.below(with_blobs_ ? kBuiltIn + 5 : kFluids + 5);
    return static_cast<SubstanceId>(with_blobs_ || id < kFluids ? id : id - kFluids + kBuiltIn);
  }
  Stuff stuff() {
    return {
        .substance = substance(), .lifetime = chance(5) ? 9 * tick_ : 0, .group = pick(groups_)};
  }

  /// It lies within `reach` spacings of `at`.
  Shape shape(Vec2 at, float reach) {
    const float size = reach * spacing_;
    const auto point = [&] { return at + dice_.within(size / 2); };
    switch (dice_.below(5)) {
      case 0:
        return Circle{at, size, chance(3) ? size * 0.8f : 0};
      case 1:
        return Rectangle{at, {size, size * dice_.between(0.05, 1)}, dice_.between(0, 180)};
      case 2:
        return Capsule{point(), point(), size / 4};
      case 3:
        return Polygon{{point(), point(), point()}};
      default:
        return Chain{{point(), point(), point(), point()}, chance(2)};
    }
  }
  Shape shape() {
    const Vec2 at = place();
    return shape(at, dice_.between(0.05, 0.28) * half_);
  }

  /// A call may be refused, for a stale id or a degenerate shape. That is part of the game.
  template <class Outcome>
  static void attempt(const Outcome& /*outcome*/) {}
  template <class Id>
  static void keep(std::vector<Id>& ids, const Result<Id>& made) {
    if (made) ids.push_back(*made);
  }

  void make() {
    const FillDef def{stuff(), chance(2) ? velocity() : Vec2{}, spin()};
    if (chance(5)) return attempt(liquid_.add(std::array{place(), place(), place()}, def));
    attempt(liquid_.fill(shape(), def));
  }

  void plumb() {
    switch (dice_.below(6)) {
      case 0:
        return keep(taps_,
                    liquid_.add_tap({place(), velocity(), one_of({0.3f, 20}) / tick_, stuff()}));
      case 1:
        return keep(drains_, liquid_.add_drain({shape(), ~Substances(substance())}));
      case 2:
        return keep(pumps_, liquid_.add_pump({shape(), velocity() * (0.2f / tick_)}));
      case 3:
        return attempt(liquid_.remove_tap(take(taps_)));
      case 4:
        return attempt(liquid_.remove_drain(take(drains_)));
      default:
        return attempt(liquid_.remove_pump(take(pumps_)));
    }
  }

  void edit() {
    const Shape where = shape();
    const Selection which = chance(4) ? Selection(pick(groups_)) : Selection(where);
    switch (dice_.below(9)) {
      case 0:
        return attempt(liquid_.remove(which));
      case 1:
        return attempt(liquid_.set_substance(which, substance()));
      case 2:
        return attempt(liquid_.set_velocity(which, velocity()));
      case 3:
        return attempt(liquid_.apply_impulse(which, velocity() * (spacing_ * spacing_)));
      case 4:
        return attempt(liquid_.set_lifetime(which, 4 * tick_));
      case 5:
        return attempt(liquid_.explode(place(), half_ * spacing_ / 2, 20 * spacing_ / tick_));
      case 6:
        return attempt(liquid_.set_gravity(gravity()));
      case 7:
        return attempt(liquid_.redefine(*liquid_.find_substance("0"), random_substance("0")));
      default:
        return attempt(liquid_.add_reaction(
            {substance(), substance(), substance(), {}, one_of({0, 0.1f}) / tick_}));
    }
  }

  void regroup() {
    const GroupId group = pick(groups_);
    switch (dice_.below(6)) {
      case 0:
        return attempt(liquid_.set_group(shape(), group));
      case 1:
        return attempt(liquid_.join(group, take(groups_)));
      case 2:
        return attempt(liquid_.split(group));
      case 3:
        return attempt(liquid_.remove_group(take(groups_)));
      default:
        return groups_.push_back(liquid_.add_group());
    }
  }

  void build() {
    if (chance(4)) return attempt(liquid_.remove_solid(take(solids_)));
    const Substances passes = chance(4) ? substance() : Substances();
    if (chance(4)) return keep(solids_, liquid_.add_solid(shape(), {.passes = passes}));
    const Shape form = shape({}, one_of({0.1f, 2, half_ / 4, half_ / 4, half_}));
    const auto mass = mass_of(form, one_of({1e-4f, 0.05f, 0.5f, 3, 1e4}));
    const BodyId body = must(liquid_.add_body(
        {{pose(), chance(2) ? velocity() : Vec2{}, spin()}, mass && !chance(3) ? *mass : Mass{}}));
    bodies_.push_back(body);
    keep(solids_, liquid_.add_solid(form, {body, passes, chance(2)}));
  }

  void drive() {
    const BodyId body = pick(bodies_);
    switch (dice_.below(5)) {
      case 0:
        return attempt(liquid_.move(body, pose()));
      case 1:
        return attempt(liquid_.teleport(body, pose()));
      case 2:
        return attempt(liquid_.set_motion(body, {pose(), velocity(), spin()}));
      case 3:
        return attempt(liquid_.set_passes(pick(solids_), substance()));
      default:
        return attempt(liquid_.remove_body(take(bodies_)));
    }
  }

  void dig() {
    if (mask_ == SolidId{}) {
      const float side = 2.2f * half_ * spacing_;
      mask_ = must(liquid_.add_mask({center_ - Vec2{side, side} * 0.5f, side / 48, 48, 48}));
    }
    if (chance(2)) return attempt(liquid_.carve(mask_, shape()));
    if (chance(2)) return attempt(liquid_.build(mask_, shape()));
    std::array<std::uint8_t, 64> noise{};
    for (std::uint8_t& pixel : noise) pixel = static_cast<std::uint8_t>(dice_.below(256));
    const int corner = dice_.below(40);
    must(liquid_.write_mask(mask_, corner, dice_.below(40), 8, noise));
  }

  Dice dice_;
  float half_, spacing_ = 0, tick_ = 0;
  Liquid liquid_;
  Vec2 center_{};
  bool with_blobs_ = false;
  std::vector<GroupId> groups_;
  std::vector<TapId> taps_;
  std::vector<DrainId> drains_;
  std::vector<PumpId> pumps_;
  std::vector<BodyId> bodies_;
  std::vector<SolidId> solids_;
  SolidId mask_{};
};

void expect_sane(Game& game) {
  const Liquid& liquid = game.liquid();
  const auto positions = copy(liquid.positions());
  const auto substances = copy(liquid.particle_substances());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    ASSERT_TRUE(game.in_tank(positions[i])) << "substance " << static_cast<int>(substances[i]);
  }
  ASSERT_LT(top_speed(liquid), kInfinity);
  for (const BodyId body : game.bodies()) {
    const Motion motion = must(liquid.motion(body));
    const Push push = must(liquid.push(body));
    ASSERT_TRUE(std::isfinite(motion.pose.position.x + motion.pose.position.y + motion.spin +
                              motion.velocity.x + push.impulse.x + push.angular_impulse));
  }
}

/// Each particle that has been seen is either still there, or the subject of one removal.
void expect_accounted_for(const Liquid& liquid, std::vector<ParticleId>& living) {
  std::vector<ParticleId> all = copy(liquid.ids());
  ASSERT_EQ(all.size(), liquid.count());
  ASSERT_LE(all.size(), liquid.def().max_count);
  for (const RemovalEvent& event : liquid.events().removals) all.push_back(event.particle);
  std::ranges::sort(all);
  ASSERT_EQ(std::ranges::adjacent_find(all), all.end());
  ASSERT_TRUE(std::ranges::includes(all, living));
  living = copy(liquid.ids());
}

/// Does what must change nothing.
void meddle(Game& game, Dice& dice) {
  Liquid& liquid = game.liquid();
  const Vec2 from = game.place(dice);
  const Vec2 to = game.place(dice);
  must(liquid.probe(from));
  must(liquid.cast(from, to));
  const Circle circle{from, length(to - from)};
  ASSERT_EQ(found(liquid, circle).size(), count(liquid, circle));
  if (dice.below(8) > 0) return;
  const std::string snapshot = liquid.save();
  if (dice.below(2) == 0) must(liquid.restore(snapshot));
}

/// Plays one game twice: left alone, and then watched, meddled with and on `tasks`.
void play(std::uint64_t seed, float half, int turns, Tasks* tasks) {
  Game alone(seed, half, nullptr);
  Game watched(seed, half, tasks);
  Dice dice(~seed);
  std::vector<ParticleId> living;
  for (int turn = 0; turn < turns && !testing::Test::HasFatalFailure(); ++turn) {
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", turn " << turn);
    alone.turn();
    watched.turn();
    ASSERT_EQ(watched.liquid().hash(), alone.liquid().hash());
    expect_sane(watched);
    expect_accounted_for(watched.liquid(), living);
    meddle(watched, dice);
  }
}

class RandomPlay : public testing::TestWithParam<int> {};

int games() {
  const char* const wanted = std::getenv("VIRGA_GAMES");
  return wanted != nullptr ? static_cast<int>(std::strtol(wanted, nullptr, 10)) : 12;
}
INSTANTIATE_TEST_SUITE_P(Seeds, RandomPlay, testing::Range(0, games()));

TEST_P(RandomPlay, StaysSaneAndExact) {
  // One game in twelve has enough particles for several threads.
  if (GetParam() % 12 == 0) return play(GetParam(), 70, 12, make_thread_pool(3).get());
  play(GetParam(), 16, 60, nullptr);
}

}  // namespace
}  // namespace virga::liquid::test
