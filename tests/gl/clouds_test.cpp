// Classic clouds against their formula, and lit ones against geometry.
#include "gl/screen.hpp"

namespace virga::test {
namespace {

using Rgba = std::array<double, 4>;

const std::string kCloudSky = "sky = [[0.2, 0.4, 0.8], [0.8, 0.9, 1]]\n";
const std::string kCloudParams = "[params]\ncover = 0.55\nsun = 40\nturn = 180\nblow = 0\n";
const std::string kLitClouds =
    kCloudParams +
    "[[layer]]\ntype = 'clouds'\namount = 'cover'\nsun_elevation = 'sun'\n"
    "sun_azimuth = 'turn'\nwind = ['blow', 0]\n";
const std::string kStillClouds = kLitClouds + "evolve = 0\n";
const Camera kCloudCamera = Camera::flat({}, 64, 1);
constexpr Color kNoBackground{0, 0, 0, 0};

/// Smooth, and different in every channel.
double cloud_texel(int texture, int channel, int x, int y) {
  const double turn = 2 * M_PI / (64 >> texture);
  return std::round(205 + 50 * std::sin(turn * x + texture) * std::cos(turn * y + 0.4 * channel)) /
         255;
}

Effect classic_clouds(const std::string& keys, const std::string& top = "") {
  Effect effect =
      must(parse_effect(top + kCloudParams +
                        "[[layer]]\ntype = 'clouds'\nstyle = 'classic'\namount = 'cover'\n"
                        "speed = 0.7\ntextures = ['0', '1', '2']\n" +
                        keys));
  for (int texture = 0; texture < 3; ++texture) {
    const int side = 64 >> texture;
    Image& image = effect.images[std::to_string(texture)] = {side, side};
    for (int i = 0; i < 4 * side * side; ++i) {
      image.rgba.push_back(static_cast<std::uint8_t>(
          std::lround(255 * cloud_texel(texture, i % 4, i / 4 % side, i / 4 / side))));
    }
  }
  return effect;
}

Rgba classic_formula(int x, int y, double time, double amount) {
  constexpr double kGains[3][2] = {{0.1, 0}, {0.2, 0.2}, {0.05, 0.05}};
  Rgba c{1, 1, 1, 0};
  for (int texture = 0; texture < 3; ++texture) {
    const auto texels = [&](int pixel, double gain) {
      return ((pixel + 0.5) / 64 + std::fmod(gain * 0.7 * time, 1) + 1) * (64 >> texture) - 0.5;
    };
    const double u = texels(x, kGains[texture][0]), v = texels(y, kGains[texture][1]);
    const int left = static_cast<int>(u), top = static_cast<int>(v);
    for (int k = 0; k < 3; ++k) {
      const auto row = [&](int j) {
        return std::lerp(cloud_texel(texture, k, left, j), cloud_texel(texture, k, left + 1, j),
                         u - left);
      };
      c[k] *= std::lerp(row(top), row(top + 1), v - top);
    }
  }
  c[3] = 0.33 * (c[0] + c[1] + c[2]);
  for (double& channel : c)
    channel = amount > 0 ? std::max(channel - (1 - amount), 0.0) / amount : 0;
  return {1 - c[0], 1 - c[1], 1 - c[2], c[3]};
}

double cloud_sky_at(int y, int channel) {
  return std::lerp(std::array{0.2, 0.4, 0.8}[channel], std::array{0.8, 0.9, 1.0}[channel],
                   (y + 0.5) / 64);
}

double mean_of(const Image& image, int channel) {
  double sum = 0;
  for (std::size_t i = channel; i < image.rgba.size(); i += 4) sum += image.rgba[i];
  return sum / (image.width * image.height);
}

/// In one channel of these rows, with `b` moved to the left.
double mean_difference(const Image& a, const Image& b, int channel = 0, int shift = 0, int top = 0,
                       int rows = 64) {
  double sum = 0;
  for (int y = top; y < top + rows; ++y) {
    for (int x = 0; x + shift < 64; ++x) {
      sum += std::abs(pixel(a, x, y)[channel] - pixel(b, x + shift, y)[channel]);
    }
  }
  return sum / (rows * (64 - shift));
}

struct CloudScreen : Screen {
  using Screen::Screen;

  Image of(Scene& scene, const Camera& camera = kCloudCamera, Color background = kNoBackground) {
    return picture(canvas, gpu, scene.world, camera, background);
  }
  Image with(Scene& scene, const char* param, float value) {
    must(scene.world.set(scene.id, param, value));
    return of(scene);
  }
};

TEST(ClassicClouds, FollowTheirFormulaOnBothApis) {
  for (const apps::Api api : {apps::Api::Es3, apps::Api::Gl33}) {
    CloudScreen screen(api);
    Scene skied(classic_clouds(kCloudSky)), bare(classic_clouds(""));
    for (const auto& [time, amount] :
         {std::pair{0.0, 1.0f}, {1.7, 0.9f}, {1e6 + 2.3, 0.6f}, {3, 0}}) {
      skied.at(time);
      bare.at(time);
      const Image over_sky = screen.with(skied, "cover", amount),
                  alone = screen.with(bare, "cover", amount);
      // A driver may filter in 8 bits, and the formula magnifies that.
      const double slack = amount > 0 ? 0.6 + 2.2 / amount : 0.6;
      for (int i = 0; i < 64 * 64; i += 13) {
        const int x = i % 64, y = i / 64;
        const Rgba cloud = classic_formula(x, y, time, amount);
        ASSERT_NEAR(pixel(alone, x, y)[3], 255 * cloud[3], slack) << time << " " << x << " " << y;
        for (int k = 0; k < 3; ++k) {
          ASSERT_NEAR(pixel(over_sky, x, y)[k],
                      255 * std::lerp(cloud_sky_at(y, k), cloud[k], cloud[3]), slack);
          ASSERT_NEAR(pixel(alone, x, y)[k] * cloud[3], 255 * cloud[k] * cloud[3], slack);
        }
      }
    }
  }
}

TEST(ClassicClouds, KeepTheirPaceInALoopAndThenDissolveIntoTheNextLap) {
  CloudScreen screen;
  Scene plain(classic_clouds(kCloudSky)),
      looped(classic_clouds(kCloudSky, "duration = 2\nloop = true\n"));
  plain.play(0.5);
  looped.play(0.5);
  const Image early = screen.of(looped);
  EXPECT_LE(largest_difference(screen.of(plain), early), 1);
  Image last = early;
  for (int frame = 0; frame < 40; ++frame) {
    looped.play(0.05);
    const Image now = screen.of(looped);
    ASSERT_LE(largest_difference(std::exchange(last, now), now), 12) << frame;
  }
  EXPECT_LE(largest_difference(last, early), 1);
}

TEST(ClassicClouds, AreThePictureOfTheBenchmarksPlainRecipe) {
  CloudScreen screen;
  Scene plain(must(read_effect(VIRGA_SOURCE_DIR "/bench/pictures/clouds-plain.toml")));
  Scene classic(must(read_effect(VIRGA_SOURCE_DIR "/bench/pictures/clouds-classic.toml")));
  plain.at(9);
  classic.at(9);
  EXPECT_LE(largest_difference(screen.of(plain), screen.of(classic)), 2);
}

TEST(LitClouds, RunFromClearToOvercastAndFromDayToNight) {
  CloudScreen screen;
  Scene scene(kLitClouds + kCloudSky + "horizon = 0");
  const Image clear = screen.with(scene, "cover", 0);
  for (int i = 0; i < 64 * 64 * 3; ++i) {
    const int x = i / 3 % 64, y = i / 3 / 64;
    ASSERT_NEAR(pixel(clear, x, y)[i % 3], 255 * cloud_sky_at(y, i % 3), 1.1) << x << " " << y;
  }
  const auto blueness = [](const Image& image) { return mean_of(image, 2) - mean_of(image, 0); };
  double bluest = blueness(clear);
  for (const float cover : {0.4f, 0.7f, 1.0f}) {
    const double now = blueness(screen.with(scene, "cover", cover));
    EXPECT_LT(now, bluest - 3) << cover;
    bluest = now;
  }
  EXPECT_LT(bluest, 25);

  Image last = screen.with(scene, "cover", 0.55f);
  for (float sun = 39.5f; sun > -25; sun -= 0.5f) {
    const Image now = screen.with(scene, "sun", sun);
    ASSERT_LT(mean_difference(std::exchange(last, now), now), 14) << sun;
    if (sun == 1) {
      EXPECT_LT(blueness(now), -20);
    }
  }
  EXPECT_LT(mean_of(last, 1), 80);
}

TEST(LitClouds, WithNoSkyLeaveGapsAndShadeThemselvesOnDesktopGl) {
  CloudScreen screen(apps::Api::Gl33);
  Scene scene(kLitClouds), other(kLitClouds, {}, {.seed = 1});
  const Image from_behind = screen.of(scene), from_the_left = screen.with(scene, "turn", -90);
  const Image from_the_right = screen.with(scene, "turn", 90);
  EXPECT_EQ(mean_difference(from_behind, from_the_left, 3), 0);
  EXPECT_GT(mean_difference(from_behind, screen.of(other), 3), 30);
  // Where a cloud starts, from left to right, it is lighter with the sun on the left.
  int gaps = 0, solid = 0, starts = 0, ends = 0;
  for (int i = 0; i < 64 * 48; ++i) {
    const auto alpha = [&](int dx) {
      return pixel(from_behind, std::clamp(i % 64 + dx, 0, 63), i / 64)[3];
    };
    gaps += alpha(0) == 0 ? 1 : 0;
    if (alpha(0) < 200) continue;
    ++solid;
    const int lighter =
        pixel(from_the_left, i % 64, i / 64)[0] - pixel(from_the_right, i % 64, i / 64)[0];
    starts += alpha(-3) < 100 ? lighter : 0;
    ends += alpha(3) < 100 ? lighter : 0;
  }
  EXPECT_GT(gaps, 200);
  EXPECT_GT(solid, 200);
  EXPECT_GT(starts, 100);
  EXPECT_LT(ends, -100);
  EXPECT_EQ(mean_of(screen.with(scene, "cover", 0), 3), 0);
}

TEST(LitClouds, MoveWithTheCameraAsWithTheWindAndMoreWhenNear) {
  CloudScreen screen;
  Scene scene(kStillClouds + kCloudSky + "wisps = 0\nsize = 50");
  const Image before = screen.of(scene), panned = screen.of(scene, Camera::flat({-20, 0}, 64, 1));
  const auto shift_of = [&](int top) {
    int best = 0;
    for (int shift = 1; shift < 24; ++shift) {
      const auto error = [&](int by) { return mean_difference(before, panned, 0, by, top, 8); };
      if (error(shift) < error(best)) best = shift;
    }
    return best;
  };
  // From the side, a base 1.7 sizes up is seen at these rows from about 8 and 22 sizes away.
  EXPECT_NEAR(shift_of(28), 64 / 0.42 * 0.4 / 8, 2.5);
  EXPECT_NEAR(shift_of(52), 64 / 0.42 * 0.4 / 22, 1.5);

  // 0.4 sizes in a second.
  must(scene.world.set(scene.id, "blow", 24.0f));
  scene.play(1);
  EXPECT_LT(mean_difference(screen.of(scene), panned), 0.05);
}

TEST(LitClouds, ChangeShapeInStillAirWhateverWasDrawnBefore) {
  CloudScreen screen;
  Scene scene(kLitClouds + kCloudSky), fresh(kLitClouds + kCloudSky);
  scene.at(1e6);
  const Image first = screen.of(scene);
  scene.play(1.0 / 60);
  EXPECT_LT(mean_difference(screen.of(scene), first), 0.1);
  scene.play(60 - 1.0 / 60);
  const Image later = screen.of(scene);
  EXPECT_GT(mean_difference(later, first), 5);
  fresh.at(1e6 + 60);
  EXPECT_LE(
      largest_difference(picture(screen.canvas, screen.cpu, fresh.world, kCloudCamera), later), 1);
}

TEST(LitClouds, PutTheSunWhereAPerspectiveCameraSeesIt) {
  CloudScreen screen;
  Scene scene(kLitClouds + "sky = [[0, 0, 0], [0, 0, 0]]\nview = 'horizon'");
  for (const auto& [name, value] : {std::pair{"cover", 0.0f}, {"sun", 45}, {"turn", 90}}) {
    must(scene.world.set(scene.id, name, value));
  }
  // It looks along +x, and a tenth of a turn up.
  const Vec3 eye{5, 3, 7};
  const double pitch = M_PI / 5;
  const Image image = screen.of(
      scene, Camera::look_at(eye, vec(5 + std::cos(pitch), 3 + std::sin(pitch), 7), 0.5f, 1));
  const int row = static_cast<int>(32 - 128 * std::tan(M_PI / 4 - pitch));
  EXPECT_EQ(pixel(image, 32, row)[2], 255);
  EXPECT_LT(pixel(image, 32, row + 5)[2], 200);
  EXPECT_LT(pixel(image, 27, row)[2], 200);
}

TEST(CloudShadows, StayOnTheGroundAndCoverAboutTheirAmount) {
  CloudScreen screen;
  const std::string text = kStillClouds + "view = 'shadows'\nsize = 8\ncolor = [0, 0, 0, 1]";
  Scene scene(text);
  const Image here = screen.of(scene), aside = screen.of(scene, Camera::flat({-10, 0}, 64, 1));
  EXPECT_LT(mean_difference(here, aside, 3, 10), 0.3);
  EXPECT_GT(mean_difference(here, aside, 3), 30);
  // From straight above, a perspective camera sees the same.
  EXPECT_LT(mean_difference(here, screen.of(scene, Camera::look_at({0, 0, 50}, {}, 64, 1)), 3),
            0.3);
  Scene level(text, {}, {.rotation = Quat::about({1, 0, 0}, -90)});
  EXPECT_LT(mean_difference(here, screen.of(level, Camera::look_at({0, 50, 0}, {}, 64, 1)), 3),
            0.3);
  for (const float cover : {0.0f, 0.3f, 0.7f, 1.0f}) {
    EXPECT_NEAR(mean_of(screen.with(scene, "cover", cover), 3) / 255, cover, cover > 0 ? 0.13 : 0);
  }
  EXPECT_EQ(mean_of(screen.with(scene, "sun", -3), 3), 0);
}

class CloudStyles : public testing::TestWithParam<std::string> {
 protected:
  /// `keys` go in the layer, and may end with other tables.
  [[nodiscard]] static Effect effect(const std::string& keys = "") {
    if (GetParam() == "classic") return classic_clouds(kCloudSky + keys);
    return must(
        parse_effect(kLitClouds + (GetParam() == "lit" ? kCloudSky : "view = 'shadows'\n") + keys));
  }

  CloudScreen screen_;
};

INSTANTIATE_TEST_SUITE_P(All, CloudStyles, testing::Values("classic", "lit", "shadows"));

TEST_P(CloudStyles, SuitEveryHostAndTakeAMaterial) {
  const Color gray{0.5f, 0.5f, 0.5f, 1};
  Scene scene(effect());
  const Image plain = screen_.of(scene), on_gray = screen_.of(scene, kCloudCamera, gray);

  Scene in_pixels(effect(), {.units = 2, .y_down = true}, {.position = {64, 64, 0}});
  EXPECT_LE(largest_difference(screen_.of(in_pixels, Camera::pixels(128, 128), gray), on_gray), 1);

  // The second instance covers the first by half.
  Scene two(effect(), {}, {.tint = {0, 0, 0, 1}, .seed = 5});
  const Image under = screen_.of(two, kCloudCamera, gray);
  must<InstanceId>(two.world.play(two.effect, {.tint = {1, 1, 1, 0.5f}, .seed = 0}));
  const Image both = screen_.of(two, kCloudCamera, gray);
  Scene linear(effect(), {.linear = true});
  const Image light = screen_.of(linear, kCloudCamera, kBlack);
  for (int i = 0; i < 64 * 64; ++i) {
    const auto blue = [i](const Image& image) { return pixel(image, i % 64, i / 64)[2]; };
    const double alpha = pixel(plain, i % 64, i / 64)[3] / 255.0;
    ASSERT_NEAR(blue(both), std::lerp(blue(under), blue(plain), alpha / 2), 2);
    ASSERT_NEAR(blue(light), 255 * alpha * std::pow((blue(plain) / 255.0 + 0.055) / 1.055, 2.4), 2);
  }

  const std::string look = must(gl::shader_source(scene.world, scene.effect, 0)).look;
  const auto with_material = [](const std::string& glsl) {
    return effect("material = 'm'\n[material.m]\nfragment_source = '''\n" + glsl + "'''\n");
  };
  Scene copied(with_material(look));
  EXPECT_LE(largest_difference(screen_.of(copied, kCloudCamera, gray), on_gray), 1);
  Scene red(with_material("void main() { out_color = vec4(1, 0, 0, 1); }"));
  EXPECT_EQ(pixel(screen_.of(red), 9, 9), (Pixel{255, 0, 0, 255}));
}

TEST(LitClouds, ATranslucentSkyStaysSoAtEveryHour) {
  Screen screen;
  for (const float sun : {40.0f, 2.0f, -6.0f}) {
    Scene scene(kStillClouds + "wisps = 0\nsky = ['#3d7fd680', '#cfe6fb80']");
    must(scene.world.set(scene.id, "cover", 0.0f));
    must(scene.world.set(scene.id, "sun", sun));
    EXPECT_NEAR(pixel(screen.draw(scene.world, kCloudCamera, kNoBackground), 32, 32)[3], 128, 12);
  }
}

}  // namespace
}  // namespace virga::test
