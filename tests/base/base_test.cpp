#include <atomic>
#include <numbers>

#include "base/radix_sort.hpp"
#include "base/text.hpp"
#include "base/vectors.hpp"
#include "support/dice.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;
constexpr double kDegree = std::numbers::pi / 180;

TEST(Geometry, TrigonometryAgreesWithTheStandardLibrary) {
  for (int degrees = -720; degrees <= 720; degrees += 7) {
    const Quat q = Quat::about_z(static_cast<float>(degrees));
    EXPECT_NEAR(q.z, std::sin(degrees * kDegree / 2), 1e-7);
    EXPECT_NEAR(q.w, std::cos(degrees * kDegree / 2), 1e-7);
    EXPECT_NEAR(heading(q.z, q.w), std::atan2(double{q.z}, double{q.w}) / kDegree, 1e-7);
  }
}

TEST(Geometry, PerspectiveShowsTheAskedHeightAtTheTarget) {
  const Camera camera = Camera::look_at({10, 2, 0}, {0, 2, 0}, 6, 2);
  const Mat4 m = multiply(camera.projection, camera.view);
  const auto clip = [&](Vec3 p, std::size_t row) {
    return m[row] * p.x + m[4 + row] * p.y + m[8 + row] * p.z + m[12 + row];
  };
  const Vec3 top_right{0, 5, -6};
  EXPECT_FLOAT_EQ(clip(top_right, 0) / clip(top_right, 3), 1);
  EXPECT_FLOAT_EQ(clip(top_right, 1) / clip(top_right, 3), 1);
}

TEST(RadixSort, IsAStableSort) {
  Dice dice(1);
  for (const std::uint32_t count : {10u, 5000u}) {
    std::vector<std::pair<float, std::uint32_t>> expected;
    Array<std::uint64_t> entries;
    Array<std::uint64_t> scratch;
    for (std::uint32_t i = 0; i < count; ++i) {
      expected.emplace_back(i % 3 == 0 ? std::round(dice.real(-2, 2)) : dice.real(-1e4, 1e4), i);
      entries.push_back(sort_entry(expected.back().first, i));
    }
    std::ranges::sort(expected);
    radix_sort(entries, scratch);
    for (std::size_t i = 0; i < count; ++i) ASSERT_EQ(entries[i] & 0xffffffffu, expected[i].second);
  }
}

TEST(ThreadPool, RunsEveryPartOnce) {
  const auto pool = make_thread_pool(4);
  std::array<std::atomic<int>, 4> runs{};
  for (int i = 0; i < 400; ++i) {
    pool->run(
        1 + i % 4, [](void* context, int part) { ++static_cast<std::atomic<int>*>(context)[part]; },
        runs.data());
  }
  EXPECT_THAT(std::vector<int>(runs.begin(), runs.end()), testing::ElementsAre(400, 300, 200, 100));
}

TEST(Text, QuotesStayShortAndWhole) {
  std::string accents = "a";
  for (int i = 0; i < 500; ++i) accents += "é";
  EXPECT_LT(quote(accents).size(), 80u);
  EXPECT_THAT(quote(accents), testing::EndsWith("é...'"));
  EXPECT_EQ(quote("a\nb"), "'a b'");
}

TEST(Files, FailuresNameTheCause) {
  EXPECT_THAT(read_file(VIRGA_SOURCE_DIR "/nowhere").error().text(), HasSubstr("No such file"));
  EXPECT_THAT(read_file(VIRGA_SOURCE_DIR).error().text(), HasSubstr("directory"));
  EXPECT_THAT(decode_image("not a picture").error().text(), HasSubstr("not a readable"));
}

TEST(Images, AHugeOneIsRefusedByItsHeader) {
  // A TGA header: uncompressed colour, 30000 by 30000 pixels, 32 bits.
  const std::string header{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x30, 0x75, 0x30, 0x75, 32, 8};
  EXPECT_THAT(decode_image(header).error().text(), HasSubstr("30000x30000"));
}

}  // namespace
}  // namespace virga::test
