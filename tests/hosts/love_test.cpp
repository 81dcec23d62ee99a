#include "hosts/desktop.hpp"

namespace virga::test {
namespace {

Command lua_paths() {
  return {"LUA_PATH=" + built("../lua/?.lua"), "LUA_CPATH=" + built("../lua/?.so")};
}

TEST(Love, ARaftCarriesATorchAndCratesFloat) {
  const auto is_wood = [](int r, int g, int b) {
    return std::abs(r - 184) + std::abs(g - 128) + std::abs(b - 66) < 4;
  };
  const auto is_water = [](int r, int /*g*/, int b) { return b > r + 50; };
  const Area waterline{0.4, 0.62, 0.6, 0.66};
  const Area right{0.7, 0.6, 1, 0.68};
  Desktop desktop;
  desktop.run({"love", "examples/love"}, lua_paths());
  ASSERT_TRUE(desktop.shows([&](const Image& shot) {
    return share(shot, is_water, {0, 0.75, 1, 1}) > 0.9 && share(shot, is_wood, waterline) > 0.3 &&
           share(shot, is_flame, {0.4, 0.3, 0.6, 0.55}) > 0.01;
  }));
  ASSERT_EQ(share(desktop.shot(), is_wood, right), 0);
  desktop.input({"mousemove", "540", "260", "click", "1"});
  EXPECT_TRUE(desktop.shows([&](const Image& shot) { return share(shot, is_wood, right) > 0.03; }));
}

TEST(Love, TheModulePassesItsOwnChecks) {
  Desktop desktop;
  desktop.run({"love", "tests/hosts/love"}, lua_paths());
  EXPECT_EQ(desktop.exit_status(), 0);
}

}  // namespace
}  // namespace virga::test
