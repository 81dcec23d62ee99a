// Senseless numbers through every key of the schema.
#include "support/places.hpp"
#include "support/scene.hpp"
#include "support/trial.hpp"

namespace virga::test {
namespace {

/// An effect in which the table at `place` matters, and so does its `key`.
Value effect_around(const Place& place, std::string_view key) {
  const std::string name = name_of(place);
  Value root = Value::table({});
  add_keys(root, "params = { k = 1 }");
  const std::string liquid =
      "{ type = 'liquid', spacing = 0.2, fill = [{ shape = { type = 'box', center = [0, 0.6] }, "
      "substance = '" +
      std::string(name == "substance/" ? "own" : "water") + "' }] }";
  const std::string first = "{ type = 'particles', name = 'first', rate = 200, speed = 1";
  if (name.starts_with("collider")) {
    add_keys(root, "layer = [" + first + ", affector = [{ type = 'collide' }] }" +
                       (key == "axis" ? "" : ", " + liquid) + "]");
  }
  if (name == "substance/") add_keys(root, "layer = [" + liquid + "]");
  if (name.ends_with("collide/")) add_keys(root, "collider = [{ shape = { type = 'sphere' } }]");
  if (name.starts_with("material")) add_keys(root, "layer = [" + first + ", material = 'own' }]");
  if (!name.starts_with("layer")) add_keys(root, "layer = [" + first + " }]");
  if (name.ends_with("parent/") || key == "inherit_color") {
    add_keys(root, "layer = [" + first + " }, { type = 'particles', rate = 99 }]");
  }

  // What keys need beside them, by the end of their place and name.
  static const std::pair<std::string, std::string> kNeeds[] = {
      {"particles/inherit_color", "parent = { layer = 'first', on = 'path' }"},
      {"particles/axis", "facing = 'axis'"},
      {"particles/up", "facing = 'perpendicular'"},
      {"particles/stretch", "facing = 'velocity'"},
      {"line/from", "to = [1, 2]"},
      {"line/to", "from = [1, 2]"},
      {"wind/shape:ring/center", "inner_radius = 0.5"},
      {"wind/shape:ring/radius", "inner_radius = 0.5"},
      {"ribbon/from", "to = [1, 2]"},
      {"ribbon/to", "from = [1, 2]"},
      {"effect/axis", "rotation = 30"},
      {"wind/softness", "shape = { type = 'sphere' }"},
      {"light/range", "position = [1, 1]"},
      {"clouds/horizon", "view = 'horizon'"},
      {"clouds/sunset_sky", "sky = ['#00f']"},
      {"clouds/night_sky", "sky = ['#00f']"},
      {"clouds/wisps", "sky = ['#00f']"},
      {"surface/size", "style = 'particles'"},
      {"surface/blur", "style = 'classic'"},
      {"surface/buffer_scale", "style = 'classic'"},
      {"surface/threshold", "style = 'classic'"},
      {"surface/border", "style = 'classic'"},
      {"surface/border_color", "style = 'classic'"},
      {"surface/fill_color", "style = 'classic'"},
  };
  if (name.starts_with("preview/body")) add_keys(reach(root, {place[0], place[1]}), "spin = 1");
  Value& table = reach(root, place);
  for (const auto& [where, keys] : kNeeds) {
    if ((name + std::string(key)).ends_with(where)) add_keys(table, keys);
  }
  return root;
}

constexpr const char* kAlwaysRefused[] = {"wind/shape:chain/", "wind/shape:line/",
                                          "fill/shape:plane/", "body/shape:plane/"};

class Numbers : public testing::TestWithParam<const char*> {};

TEST_P(Numbers, ThroughEveryKeyGiveAnErrorOrADefinedResultAndSpareANeighbour) {
  // `k` is 1, so the last three are infinite or no number only once they play.
  const Value senseless[] = {NAN,
                             INFINITY,
                             0,
                             -1,
                             1e-30,
                             1e9,
                             1e30,
                             -1e30,
                             "1 / (k - 1)",
                             "-1e30 * k * 1e30",
                             "(k - 1) / (k - 1)"};
  const std::string fountain =
      layer("rate = 99\nspeed = 2\nspread = 20") + affector("jitter", "strength = 1");
  Scene scene(fountain, {.reader = read_inner}), control(fountain);
  plain::Builder builder({.cloud_pixels = 64});
  int keys = 0;
  for (const Place& place : places_below()) {
    const std::string name = name_of(place), group = GetParam();
    if (group.empty() ? name.starts_with("layer:particles") || name.starts_with("layer:liquid")
                      : !name.starts_with(group)) {
      continue;
    }
    const auto is_here = [&](const char* end) { return name.ends_with(end); };
    if (std::ranges::any_of(kAlwaysRefused, is_here)) continue;
    for (const schema::Key& key : table_at(place).keys) {
      if (made_of(key, 0, 0).is(Value::Kind::None) || key.type == schema::Type::Params) continue;
      if (key.name == "region" && !name.ends_with("sprite/texture/")) continue;
      ++keys;
      Effect effect{effect_around(place, key.name)};
      const auto load = [&](const Value& x) {
        reach(effect.root, place).set(key.name, made_of(key, x, x));
        return scene.world.load(effect);
      };
      const Result<EffectId> sane = load(std::clamp(1.0, key.min, key.max));
      EXPECT_TRUE(sane) << name << key.name << ": " << sane.error().message;
      if (sane) must(scene.world.unload(*sane));

      for (const Value& x : senseless) {
        const std::string trace = name + std::string(key.name) + " = " + effect::write_value(x);
        const Result<EffectId> loaded = load(x);
        EXPECT_TRUE(!loaded || std::isfinite(x.number())) << trace;
        EXPECT_LT(loaded.error().message.size(), 300u) << trace;
        if (!loaded) continue;
        if (is_modest(*scene.world.info(*loaded), effect)) {
          EXPECT_EQ(try_out(scene.world, *loaded, builder), "") << trace;
          control.play(3 / 40.0, 40);
        }
        must(scene.world.unload(*loaded));
      }
      ASSERT_EQ(scene.read(), control.read()) << name << key.name;
    }
  }
  EXPECT_GT(keys, 100);
}

INSTANTIATE_TEST_SUITE_P(Senseless, Numbers,
                         testing::Values("layer:particles", "layer:liquid", ""));

}  // namespace
}  // namespace virga::test
