// Long play holds no more than short play. `./dev soak` sets VIRGA_SOAK_MINUTES.
#include <cstdio>
#include <cstdlib>
#include <set>

#include "common/canvas.hpp"
#include "soak/game.hpp"
#include "soak/ledgers.hpp"
#include "virga/plain.hpp"

namespace virga::test {
namespace {

const Camera kSoakCamera = Camera::flat({0.5f, 1}, 2.5f, 1);

int soak_laps() {
  const char* minutes = std::getenv("VIRGA_SOAK_MINUTES");
  return std::max(minutes != nullptr ? std::atoi(minutes) * 3600 / kLapFrames : 0, 24);
}

Holdings most_of(std::span<const Holdings> laps) {
  Holdings most;
  for (const auto& [bytes, blocks, gl_objects] : laps) {
    most = {std::max(most.bytes, bytes), std::max(most.blocks, blocks),
            std::max(most.gl_objects, gl_objects)};
  }
  return most;
}

/// Plays the laps, and holds the second half to the first. Arrays grow to the busiest frame so far,
/// which leaves a little room; one block or GL object that each lap lost would pass it.
void expect_flat(Game& game, const std::function<void(int lap)>& play) {
  std::vector<Holdings> laps;
  for (int lap = 0; lap < soak_laps(); ++lap) {
    const std::uint64_t events = game.events, drained = game.drained;
    play(lap);
    ASSERT_GT(game.events, events) << "lap " << lap;
    ASSERT_NE(game.drained, drained) << "lap " << lap;
    const Uncounted own;
    laps.push_back(Ledger::holdings());
  }
  const Holdings early = most_of(std::span(laps).first(laps.size() / 2)), all = most_of(laps);
  std::printf(
      "Most at half time, and in all: %zu, %zu bytes; %zu, %zu blocks; %zu, %zu GL objects\n",
      early.bytes, all.bytes, early.blocks, all.blocks, early.gl_objects, all.gl_objects);
  EXPECT_LE(all.bytes, early.bytes + 65'536);
  EXPECT_LE(all.blocks, early.blocks + std::min<std::size_t>(laps.size() / 2 - 1, 32));
  EXPECT_LE(all.gl_objects, early.gl_objects);
}

TEST(Soak, WithGlThatLosesItsContext) {
  apps::Canvas canvas = must(apps::Canvas::create(16, 16));
  const Ledger ledger;
  {
    Game game("", soak_laps() >= 1800);
    gl::Renderer renderer = must(gl::Renderer::create({Ledger::load, gl::Backend::Gpu}));
    expect_flat(game, [&](int lap) {
      // A loss would hide what had leaked, so the last context lasts for most of the play.
      if (lap > 0 && lap < soak_laps() / 4 && lap % std::max(soak_laps() / 40, 4) == 0) {
        {
          const Uncounted driver;
          canvas = must(apps::Canvas::create(16, 16));
        }
        Ledger::forget_objects();
        must(renderer.context_lost());
      }
      game.play_lap(lap, [&] {
        must(renderer.draw(game.world, kSoakCamera));
        const Uncounted driver;
        canvas.finish();
      });
    });
    EXPECT_GT(Ledger::holdings().gl_objects, 20u);
  }
  EXPECT_EQ(Ledger::holdings().gl_objects, 0u);
}

TEST(Soak, WithTriangles) {
  const Ledger ledger;
  Game game("sort = 'depth'\nevents = ['collision', 'death']\n", true);
  plain::Builder builder({.cloud_pixels = 256});
  std::set<std::uint64_t> textures;  // As a host keeps them.
  expect_flat(game, [&](int lap) {
    game.play_lap(lap, [&] {
      const plain::Frame frame = must(builder.build(game.world, kSoakCamera, {64, 64}));
      for (const std::uint64_t id : frame.retired) textures.erase(id);
      for (const plain::Draw& draw : frame.draws) textures.insert(draw.texture->id);
    });
  });
  EXPECT_GT(Ledger::holdings().bytes, 100'000u);
}

}  // namespace
}  // namespace virga::test
