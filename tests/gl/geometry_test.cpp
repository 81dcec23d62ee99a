// Ribbons, meshes, wrapped layers and blended frames as they are drawn. `Screen::draw` also holds
// the CPU's picture to the GPU's.
#include <numbers>

#include "gl/screen.hpp"
#include "shapes/files.hpp"

namespace virga::test {
namespace {

/// A world unit is a pixel, and y is up from the middle.
int red_at(const Image& image, double x, double y) {
  return pixel(image, static_cast<int>(std::floor(32 + x)),
               static_cast<int>(std::floor(32 - y)))[0];
}

/// In pixels of full red.
double redness(const Image& image) {
  double sum = 0;
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) sum += image.rgba[i] / 255.0;
  return sum;
}

int reddest(const Image& image) {
  int most = 0;
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) most = std::max<int>(most, image.rgba[i]);
  return most;
}

/// With the images "white", "ramp" (red rises to the right) and "cells" (three of one texel), and
/// with `obj` as the content of any file.
Scene shaped(const std::string& toml, double time = 0.5, const std::string& obj = {}) {
  Effect effect = must(parse_effect(toml, "fx.toml"));
  effect.images["white"] = {1, 1, {255, 255, 255, 255}};
  effect.images["cells"] = {3, 1, {255, 0, 0, 255, 0, 255, 0, 0, 0, 0, 255, 255}};
  Image& ramp = effect.images["ramp"] = {256, 1};
  for (int x = 0; x < 256; ++x) {
    ramp.rgba.insert(ramp.rgba.end(), {static_cast<std::uint8_t>(x), 0, 0, 255});
  }
  Scene scene(effect, serving(obj));
  must(scene.world.seek(scene.id, time));
  return scene;
}

/// So many particles at once, which add a quarter of white wherever they are drawn.
std::string faint_points(int count, const std::string& keys) {
  return layer("bursts = [{ count = " + std::to_string(count) +
               " }]\ntexture = 'white'\nblend = 'add'\ncolor = '#404040'\n" + keys);
}

TEST(Ribbons, FollowACircleBetweenFewPointsWithNoCrackOrOverlap) {
  Screen screen;
  Scene scene = shaped(faint_points(
      10, "position = ['24 * cos(id * pi / 6)', '24 * sin(id * pi / 6)']\nsize = 6\nribbon = {}"));
  const Image image = screen.draw(scene.world);
  EXPECT_EQ(reddest(image), 64);
  EXPECT_NEAR(redness(image) * 255 / 64, 1.5 * std::numbers::pi * 24 * 6, 6);
  for (int degrees = 4; degrees < 267; ++degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    for (const double radius : {22.5, 25.3}) {
      ASSERT_EQ(red_at(image, radius * std::cos(angle), radius * std::sin(angle)), 64) << degrees;
    }
  }
}

TEST(Ribbons, CoverPixelsInPartAtTheirEdgesAndEnds) {
  Screen screen(apps::Api::Gl33);
  for (const double width : {0.3, 2.5}) {
    Scene scene = shaped(faint_points(
        3, "position = ['id * 20.25 - 20', 0.3]\nribbon = {}\nsize = " + std::to_string(width)));
    EXPECT_NEAR(redness(screen.draw(scene.world)) * 255 / 64, 40.5 * width, 0.6);
  }
}

TEST(Ribbons, StayInBoundsAtSharpTurnsAndCoincidentPoints) {
  Screen screen;
  Scene zigzag = shaped(
      faint_points(6, "position = ['id * 10 - 25', '20 * cos(id * pi)']\nsize = 6\nribbon = {}"));
  EXPECT_LE(reddest(screen.draw(zigzag.world)), 66);
  Scene once = shaped(
      faint_points(3, "position = ['id * 20 - 20', 'id == 1 ? 9 : 0']\nsize = 6\nribbon = {}"));
  Scene thrice = shaped(faint_points(9,
                                     "vars.n = 'floor((id + 0.5) / 3)'\nposition = ['n * 20 - 20', "
                                     "'n == 1 ? 9 : 0']\nsize = 6\nribbon = {}"));
  EXPECT_LE(largest_difference(screen.draw(once.world), screen.draw(thrice.world)), 1);
  Scene still = shaped(faint_points(9, "size = 6\nribbon = {}"));
  EXPECT_EQ(reddest(screen.draw(still.world)), 0);
  Scene back =
      shaped(faint_points(3, "position = ['id == 1 ? 20 : -20', 0]\nsize = 6\nribbon = {}"));
  const Image image = screen.draw(back.world);
  EXPECT_EQ(red_at(image, 0, 2), 128);
  EXPECT_LE(redness(image) * 255 / 64, 2 * 40 * 6 + 2);
}

// There are more points than two passes of linking reach, they are uneven, and a third are dead.
TEST(Ribbons, StretchTheirTextureByLength) {
  Screen screen;
  Scene scene =
      shaped(layer("bursts = [{ count = 1201 }]\nlife = 'mod(id, 3) == 1 ? 0.1 : 1'\n"
                   "position = ['64 * pow(id / 1200, 2) - 32', 0]\nsize = 8\n"
                   "texture = 'ramp'\nribbon = { subdivisions = 1 }"));
  const Image image = screen.draw(scene.world);
  for (const double x : {-23.5, 0.5, 20.5}) EXPECT_NEAR(red_at(image, x, 0), (32 - x) * 4 - 0.5, 2);
}

TEST(Ribbons, LeaveARepeatedTextureWhereItWasLaid) {
  Screen screen;
  Scene scene =
      shaped(layer("rate = 10\nlife = 2\nposition = ['20 * (birth - 50000)', 0]\nsize = 8\n"
                   "texture = 'ramp'\nribbon = { repeat = 0.5 }"));
  for (const double time : {50001.0, 50001.73}) {
    must(scene.world.seek(scene.id, time));
    const Image image = screen.draw(scene.world);
    for (const double x : {5.5, 15.5}) EXPECT_NEAR(red_at(image, x, 0), 256 * (1 - x / 40), 2);
  }
}

TEST(Ribbons, SweepTheSectorBetweenASwordsAnchors) {
  Screen screen;
  for (const double hilt : {10.0, -30.0}) {
    Scene scene =
        shaped(layer("rate = 8\nlife = 9\ntexture = 'white'\nribbon = { to = [30, 0], from = [" +
                     std::to_string(hilt) + ", 0] }"),
               0);
    for (int frame = 1; frame <= 32; ++frame) {
      must(scene.world.move(scene.id, {.rotation = Quat::about_z((frame - 1) * 90.0f / 31)}));
      must(scene.world.advance(1.0 / 32));
    }
    const Image image = screen.draw(scene.world);
    const double quarter = std::numbers::pi / 4;
    EXPECT_NEAR(redness(image), quarter * (900 - hilt * std::abs(hilt)), hilt > 0 ? 6 : 25);
    EXPECT_EQ(red_at(image, 20, 20), 255);
    EXPECT_EQ(red_at(image, -15, 15), 0);
  }
}

TEST(Ribbons, KeepInstancesApartAndGiveMaterialsValuesThatVary) {
  Screen screen;
  Scene scene = shaped(
      "[material.m]\nfragment_source = 'void main() { out_color = vec4(a_x, 0, 0, 1); }'\n"
      "attributes = { a_x = 'id' }" +
      layer("bursts = [{ count = 2 }]\nposition = ['id * 40 - 20', 0]\nsize = 4\nmaterial = 'm'\n"
            "ribbon = { subdivisions = 1 }"));
  must(scene.world.seek(must<InstanceId>(scene.world.play(scene.effect, {.position = {0, 20, 0}})),
                        0.5));
  const Image image = screen.draw(scene.world);
  EXPECT_NEAR(red_at(image, 10.5, 20), 255 * 30.5 / 40, 2);
  EXPECT_NEAR(red_at(image, -9.5, 0), 255 * 10.5 / 40, 2);
  EXPECT_EQ(red_at(image, 0, 10), 0);
}

constexpr const char* kLitFromTheFront =
    "bursts = [{ count = 1 }]\nlight = { direction = [0, 0, 1], ambient = '#000000' }\n";

TEST(Meshes, ShowTheirFrontsInMirroredViewsToo) {
  Screen screen;
  Scene scene = shaped(layer(std::string(kLitFromTheFront) +
                             "size = 30\nmesh = { model = 'cube', spin = [0, 60, 0] }"));
  const auto lit = [](double cosine) { return 255 * std::pow(0.5 + 0.5 * cosine, 2); };
  Camera mirrored = Camera::flat({}, 64, 1), flipped = mirrored;
  mirrored.view[0] = -1;
  flipped.projection[0] *= -1;
  for (const auto& [camera, side] :
       {std::pair{Camera::flat({}, 64, 1), 1}, {mirrored, -1}, {flipped, -1}}) {
    const Image image = screen.draw(scene.world, camera);
    EXPECT_NEAR(red_at(image, 8 * side, 0), lit(std::sqrt(0.75)), 1);
    EXPECT_NEAR(red_at(image, -14 * side, 0), lit(0.5), 1);
    EXPECT_EQ(red_at(image, 22, 0), 0);
  }
  // In perspective, only the near face of an unturned cube shows.
  Scene faint = shaped(faint_points(
      1, "size = 30\nmesh.model = 'cube'\nlight = { intensity = 0, ambient = '#ffffff' }"));
  const Image image = screen.draw(faint.world, Camera::look_at({0, 0, 60}, {}, 64, 1));
  EXPECT_EQ(reddest(image), 64);
  EXPECT_NEAR(std::sqrt(redness(image) * 255 / 64), 30 * 60 / 45.0, 1.1);
}

TEST(Meshes, HideTheirOwnFarPartsFromEverySide) {
  // Two sheets, one above the other, each of one red.
  const std::string obj =
      "vt 0.25 0.5\nvt 0.75 0.5\nv -4 -4 1\nv 4 -4 1\nv 4 4 1\nv -4 4 1\nf 1/1 2/1 3/1 4/1\n"
      "v -4 -4 -1\nv 4 -4 -1\nv 4 4 -1\nv -4 4 -1\nf 5/2 6/2 7/2 8/2\n";
  Screen screen(apps::Api::Gl33);
  Scene scene =
      shaped(layer("bursts = [{ count = 1 }]\nsize = 40\ntexture = 'ramp'\nmesh.model = 'a.obj'\n"
                   "light = { intensity = 0, ambient = '#ffffff' }"),
             0.5, obj);
  for (const Vec3 eye : {Vec3{0, 0, 90}, {30, 20, 90}, {0, 0, -90}, {-20, 30, -90}}) {
    const Image image = screen.draw(scene.world, Camera::look_at(eye, {}, 64, 1));
    EXPECT_NEAR(red_at(image, 0, 0), eye.z > 0 ? 64 : 192, 1);
  }
}

TEST(Geometry, IsAlikeOnBothSidesWhenSteppedWrappedAndShaded) {
  const std::string spray =
      "rate = 30\nlife = { min = 0.5, max = 1 }\nspread = 70\nspeed = 20\nsize = 5\n";
  const std::string material =
      "[material.m]\nfragment_source = 'void main() { out_color = vec4(v_uv, a_c.z, 1) * v_color; "
      "}'\n"
      "attributes = { a_c = { smooth = true, stops = [[0, [0, 0, 0]], [1, [1, 1, 1]]] } }";
  const std::string stepped = affector("attract", "strength = 9");
  Screen screen;
  for (const std::string& text :
       {layer(spray + "wrap.size = 30\nshape = { type = 'mesh', model = 'gem', size = 9 }") +
            stepped,
        material +
            layer(spray + "material = 'm'\nmesh = { model = 'ring', spin = [90, 0, 50] }\nsort = "
                          "'oldest_on_top'") +
            stepped,
        layer(
            spray +
            "ribbon = {}\nfacing = 'perpendicular'\naxis = [0, 0, 1]\nlight = {}\nsoftness = 1")}) {
    SCOPED_TRACE(text);
    Scene scene = shaped(text, 1.31);
    EXPECT_GT(redness(screen.draw(scene.world, Camera::look_at({9, 9, 60}, {}, 50, 1))), 10);
  }
}

TEST(Flipbook, FadesBetweenFramesInPremultipliedColourAndWraps) {
  Screen screen;
  const std::string keys = "bursts = [{ count = 1 }]\nlife = 9\nsize = 30\ntexture = 'cells'\n";
  const std::string book = affector("flipbook", "columns = 3\nduration = 3\nblend = true");
  const std::string material =
      "[material.m]\nfragment_source = 'void main() { out_color = texture(u_texture, v_uv); }'";
  for (const std::string& text :
       {layer(keys) + book, material + layer(keys + "material = 'm'") + book,
        layer(keys + "blend = ['src_alpha', 'one_minus_src_alpha']") + book}) {
    // The green of the transparent cell must never show.
    for (const auto& [time, expected] : {std::pair{0.25, Pixel{191, 0, 0, 255}},
                                         {1.5, Pixel{0, 0, 128, 255}},
                                         {2.75, Pixel{191, 0, 64, 255}}}) {
      Scene scene = shaped(text, time);
      const Pixel found = pixel(screen.draw(scene.world), 32, 32);
      for (std::size_t i = 0; i < 3; ++i) EXPECT_NEAR(found[i], expected[i], 1) << time << text;
    }
  }
}

}  // namespace
}  // namespace virga::test
