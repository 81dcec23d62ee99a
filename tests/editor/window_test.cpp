// The real window, driven as a user would drive it.
#include "editor/desk.hpp"
#include "hosts/desktop.hpp"

namespace virga::editor {
namespace {

using test::Command;

/// Whether much of the viewport has this channel, and only this, at full strength.
auto viewport_of(int channel) {
  return [channel](const Image& shot) {
    const auto is_pure = [channel](int red, int green, int blue) {
      return std::array{red, green, blue}[channel] > 200 && red + green + blue < 320;
    };
    return test::share(shot, is_pure, {0.3, 0.25, 0.55, 0.7}) > 0.3;
  };
}
constexpr int kRed = 0, kGreen = 1, kBlue = 2;

class Window : public testing::Test {
 protected:
  void edit(const std::string& path) {
    desktop.run(
        {test::built("virga-edit"), path, "--size", "800x480", "--scale", "1", "--time", "1"},
        {"XDG_STATE_HOME=" + desk.path("state")});
  }
  void press(Command keys) {
    keys.insert(keys.begin(), "key");
    desktop.input(keys);
  }
  void enter(const std::string& text) {
    desktop.input({"type", "--delay", "2", "--", text});
    press({"Return"});
  }
  void find(const std::string& name) {
    press({"ctrl+k"});
    enter(name);
  }
  testing::AssertionResult saved(const std::string& name, const std::string& text) {
    return desktop.shows([&](const Image&) {
      return desk.read(name).find(text) != std::string::npos;
    }) << desk.read(name);
  }

  Desk desk;
  test::Desktop desktop{800, 480};
};

TEST_F(Window, EditsAnImportAndKeepsComments) {
  edit(desk.write_plist());
  ASSERT_TRUE(desktop.shows(viewport_of(kRed)));
  find("color");
  enter("#00ff00");
  ASSERT_TRUE(desktop.shows(viewport_of(kGreen)));
  find("add sprite layer");
  find("add clouds layer");
  press({"ctrl+z", "ctrl+s"});
  enter("green");
  ASSERT_TRUE(saved("art/green.toml", "sprite"));
  press({"ctrl+q"});
  ASSERT_EQ(desktop.exit_status(), 0);
  EXPECT_THAT(desk.read("art/green.toml"), testing::Not(testing::HasSubstr("clouds")));

  std::string text = "# Grüne Punkte.\n" + desk.read("art/green.toml");
  const std::size_t color = text.find("\"#00ff00\"");
  ASSERT_NE(color, std::string::npos);
  edit(desk.write("art/green.toml", text.insert(color + 9, "  # as the lawn")));
  ASSERT_TRUE(desktop.shows(viewport_of(kGreen)));
  find("color");
  enter("#0000ff");
  // Closing asks, and Enter saves.
  press({"ctrl+q", "Return"});
  ASSERT_EQ(desktop.exit_status(), 0);
  EXPECT_EQ(desk.read("art/green.toml"), text.replace(color, 9, "\"#0000ff\""));
}

TEST_F(Window, FollowsTheFileAndSurvivesBeingKilled) {
  const std::string clouds = "[[layer]]\ntype = 'clouds'\nstyle = 'classic'\namount = 0.1\n";
  const auto file = [&](const std::string& color) {
    return clouds + "[[layer]]\ntype = 'sprite'\ncolor = '" + color + "'\n";
  };
  edit(desk.write("a.toml", file("#ff0000")));
  ASSERT_TRUE(desktop.shows(viewport_of(kRed)));
  desk.write("a.toml", file("#00ff00ff"));
  ASSERT_TRUE(desktop.shows(viewport_of(kGreen)));

  press({"6"});
  desktop.input({"mousemove", "350", "300", "mousedown", "1", "mousemove", "360", "250",
                 "mousemove", "350", "177", "mouseup", "1"});
  press({"Down"});
  find("color");
  enter("#0000ff");
  ASSERT_TRUE(desktop.shows(viewport_of(kBlue)));

  // Starting another ends the first with a signal.
  edit(desk.path("a.toml"));
  ASSERT_TRUE(desktop.shows(viewport_of(kBlue)));
  EXPECT_EQ(desk.read("a.toml"), file("#00ff00ff"));
  press({"ctrl+s"});
  EXPECT_TRUE(saved("a.toml", "amount = 0.223\n"));
}

}  // namespace
}  // namespace virga::editor
