// The timeline, play, and the viewport's geometry.
#include <algorithm>
#include <cmath>

#include "common/canvas.hpp"
#include "editor/desk.hpp"
#include "editor/model/cover.hpp"
#include "editor/model/handles.hpp"
#include "editor/model/painter.hpp"
#include "editor/model/view.hpp"

namespace virga::editor {
namespace {

const std::string kPond = R"(
collider = [{ shape = { type = "chain", points = [[0, 3], [0, 0], [2, 0], [2, 3]] } }]
[[layer]]
type = "liquid"
spacing = 0.1
fill = [{ shape = { type = "box", center = [0.6, 0.6], size = [1.2, 1.2] } }]
)";

struct Bench {
  explicit Bench(const std::string& text) {
    EXPECT_TRUE(ok(project.open(desk.write("a.toml", text))));
    project.sync();
    EXPECT_FALSE(project.error());
    session.playing = false;
  }

  void go_to(double seconds) {
    session.playing = false;
    session.seek(seconds);
    while (session.busy()) ASSERT_TRUE(ok(session.update(0, 1e3)));
  }
  void play(int frames) {
    session.playing = true;
    while (frames-- > 0) ASSERT_TRUE(ok(session.update(1.0 / 60, 1e3)));
  }
  void edit(const Path& path, const Value& value) {
    ASSERT_TRUE(ok(project.document.set(path, value)));
    project.sync();
  }
  apps::Stage& stage() { return *session.stage(); }
  liquid::Liquid& water() { return **stage().world.liquid(stage().instance); }

  Desk desk;
  Project project = desk.project();
  Session& session = project.session;
};

std::uint64_t hash_when_played(const Effect& effect, double seconds) {
  apps::Stage stage = *apps::Stage::create(effect);
  stage.seek(seconds);
  return (*stage.world.liquid(stage.instance))->hash();
}

TEST(Session, ScrubsLiquidToWhatPlayingGives) {
  Bench bench(kPond);
  for (const double time : {1.5, 0.6, 1.3, 0.1, 1.6}) {
    bench.go_to(time);
    EXPECT_EQ(bench.water().hash(), hash_when_played(*bench.session.effect(), time)) << time;
  }
  // With no time to replay in, it is one tick past the checkpoint.
  bench.session.seek(1.1);
  bench.session.update(0, 0);
  EXPECT_NEAR(bench.session.reached(), 1 + 1.0 / 60, 1e-6);
}

TEST(Session, ReplaysLiquidOnlyForAnEditThatChangesIt) {
  Bench bench(kPond);
  bench.go_to(1);
  bench.edit(layer_path(0) / "surface" / "gloss", 2);
  EXPECT_EQ(bench.water().ticks(), 60u);
  bench.edit(layer_path(0) / "gravity", Value::list({3, -5}));
  bench.go_to(bench.session.time());
  EXPECT_EQ(bench.water().hash(), hash_when_played(*bench.session.effect(), 1));
}

TEST(Session, ScrubsThroughWhatWasPouredAndDropped) {
  Bench bench(kPond);
  bench.go_to(0.3);
  const std::size_t filled = bench.water().count();
  bench.session.touch(
      Touch{.kind = Touch::Kind::Pour, .at = {1.6f, 2, 0}, .velocity = {0, -3}, .radius = 0.15f});
  bench.play(20);
  bench.session.touch(Touch{.kind = Touch::Kind::Drop, .at = {1, 2.5f, 0}, .radius = 0.2f});
  bench.play(24);
  const double end = bench.session.time();
  const std::uint64_t hash = bench.water().hash();
  ASSERT_EQ(bench.stage().bodies().size(), 1u);
  const float height = bench.stage().bodies()[0].pose.position.y;
  EXPECT_NEAR(height, 2.5 - 5 * 0.4 * 0.4, 0.05) << "it falls freely";
  EXPECT_GT(bench.water().count(), filled + 10);

  bench.go_to(0.28);
  EXPECT_EQ(bench.water().count(), filled);
  EXPECT_TRUE(bench.stage().bodies().empty());
  bench.go_to(end);
  EXPECT_EQ(bench.water().hash(), hash);
  EXPECT_NEAR(bench.stage().bodies().at(0).pose.position.y, height, 1e-5);

  bench.session.restart();
  bench.go_to(end);
  EXPECT_EQ(bench.water().hash(), hash_when_played(*bench.session.effect(), end));
}

TEST(Session, LoopsAnEffectThatEnds) {
  Bench bench("[[layer]]\ntype = 'particles'\nbursts = [{ time = 0.5, count = 9 }]\nlife = 1");
  EXPECT_NEAR(bench.session.length(), 1.55, 0.051);
  bench.go_to(1.4);
  bench.session.speed = 0.5;
  for (int frame = 0; frame < 12; ++frame) {
    bench.edit(layer_path(0) / "size", frame);
    bench.play(1);
  }
  EXPECT_NEAR(bench.session.time(), 1.5, 0.011);
  bench.play(30);
  EXPECT_LT(bench.session.time(), 0.3);
}

TEST(Session, MutesAndSolos) {
  Bench bench(
      "layer = [{ type = 'sprite', name = 'a' }, { type = 'sprite' }, { type = 'sprite' }]");
  const auto drawn = [&bench] {
    std::vector<std::uint32_t> layers;
    for (const Batch& batch :
         bench.stage().world.draw_list({}, {.mask = Session::kShown}).batches) {
      layers.push_back(batch.layer);
    }
    return layers;
  };
  bench.session.toggle_mute("layer2");
  bench.edit(layer_path(0) / "color", "#ff0000");
  EXPECT_THAT(drawn(), testing::ElementsAre(0, 2));
  bench.session.toggle_solo("layer3");
  EXPECT_THAT(drawn(), testing::ElementsAre(2));
  bench.project.document.remove(layer_path(2));
  bench.project.sync();
  EXPECT_THAT(drawn(), testing::ElementsAre(0));
}

TEST(Session, ShowsANumberInTheNextFrameWithNoCompile) {
  Bench bench("[[layer]]\ntype = 'particles'\nrate = 9\nsize = 0.5\ntexture = 'square'");
  Result<apps::Canvas> canvas = apps::Canvas::create(32, 32);
  ASSERT_TRUE(ok(canvas));
  Painter painter(canvas->loader());
  bench.go_to(1);
  const auto covered = [&](gl::Backend backend) {
    bench.session.update(0, 0);
    canvas->clear({0, 0, 0, 0});
    EXPECT_TRUE(ok((*painter.choose(bench.project, backend, true))->draw(bench.stage().world, {})));
    return static_cast<double>(std::ranges::count(canvas->read().rgba, 255)) / 4;
  };
  EXPECT_NEAR(covered(gl::Backend::Gpu), 8 * 8, 30);
  std::size_t programs = painter.programs();
  bench.edit(layer_path(0) / "size", 1.5);
  EXPECT_NEAR(covered(gl::Backend::Gpu), 24 * 24, 100);
  EXPECT_EQ(painter.programs(), programs);

  // Where the CPU may stand in, not even a new affector waits for one.
  covered(gl::Backend::Auto);
  programs = painter.programs();
  bench.edit(layer_path(0) / "affector" / 0,
             *parse_value("{ type = 'set', size = '1 - age / 9' }"));
  EXPECT_NEAR(covered(gl::Backend::Auto), 16 * 16, 70);
  EXPECT_EQ(painter.programs(), programs);
}

TEST(Cover, FollowsAParamWithinItsRange) {
  Bench bench(
      "params.c = { value = 0.5, max = 0.9 }\nlayer = [{ type = 'sprite' }, { type = 'clouds', "
      "amount = 'c' }]");
  const Cover cover = *Cover::of(bench.project, {});
  EXPECT_EQ(Cover::dragged(cover.amount, -600), 0);
  ASSERT_TRUE(ok(cover.set(bench.project, Cover::dragged(cover.amount, 700))));
  EXPECT_THAT(bench.project.document.text(), testing::StartsWith("params.c = { value = 0.9, max"));
}

TEST(View, AgreesWithItsCamera) {
  View view{{.center = {1, 2, 0}, .height = 4}, {300, 200}};
  for (int round = 0; round < 2; ++round) {
    const Vec3 point{1.5f, 2.7f, 0.4f};
    const Camera camera = view.camera();
    std::array<float, 4> clip{point.x, point.y, point.z, 1};
    for (const Mat4& m : {camera.view, camera.projection}) {
      const auto v = clip;
      for (std::size_t i = 0; i < 4; ++i)
        clip[i] = m[i] * v[0] + m[4 + i] * v[1] + m[8 + i] * v[2] + m[12 + i] * v[3];
    }
    const Vec2 pixel = *view.project(point);
    EXPECT_NEAR(pixel.x, 150 * (1 + clip[0] / clip[3]), 0.01);
    EXPECT_NEAR(pixel.y, 100 * (1 - clip[1] / clip[3]), 0.01);
    EXPECT_NEAR(view.flat_point(pixel, point.z)->y, point.y, 1e-4);
    const Vec3 under = view.facing_point({40, 50}, view.framing.center);
    view.zoom(0.7f, {40, 50});
    view.pan({10, 0});
    EXPECT_NEAR(view.project(under)->x, 50, 0.01);
    view.orbit({60, 30});
  }
}

TEST(Handles, WorkInTheirOwnFrame) {
  const Value root = parse_effect(R"(layer = []
[[collider]]
position = [2, 1]
angle = 90
shape = { type = "box", center = [1, 0], size = [4, 2] })")
                         ->root;
  const Path collider = Path() / "collider" / 0;
  const Rigging rigging = rigging_of(root, collider, {}, 1);
  ASSERT_EQ(rigging.handles.size(), 3u);
  const Handle& corner = rigging.handles[2];
  EXPECT_EQ(corner.path, collider / "shape" / "size");
  EXPECT_NEAR(corner.at.x, 1, 1e-5);
  EXPECT_NEAR(corner.at.y, 4, 1e-5);
  EXPECT_EQ(write_value(corner.dragged({1.751f, 5, 0}, 0.01)), "[6, 0.5]");
  EXPECT_EQ(write_value(rigging.handles[1].dragged({3, 1, 0}, 0.01)), "[0, -1]");
}

}  // namespace
}  // namespace virga::editor
